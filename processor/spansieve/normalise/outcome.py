"""How a call ended: whether it failed, and why the model stopped."""

from collections.abc import Iterable
from typing import Any

from opentelemetry.proto.trace.v1.trace_pb2 import Span, Status

from spansieve.normalise.dialects import names
from spansieve.normalise.events import exception_type
from spansieve.normalise.mapping import Dialect, Use
from spansieve_model import Kind, Record
from spansieve_model.json_values import dig, listed, objects, to_json
from spansieve_model.messages import TOOL_CALL, parts
from spansieve_semconv import attributes as attr
from spansieve_semconv.enums import StopReason

# If a call has several reasons, such as one for each choice, the reason that is listed first here wins.
_SPELLINGS = {
    StopReason.CONTENT_FILTER: "content_filter content_filtered refusal safety recitation blocklist prohibited_content "
    "spii image_safety guardrail_intervened error_toxic",
    StopReason.LENGTH: "length max_tokens max_output_tokens model_length model_context_window_exceeded token_limit",
    StopReason.ERROR: "error failed malformed_function_call",
    StopReason.TOOL_CALL: "tool_call tool_calls tool_use function_call tool_execution",
    StopReason.STOP: "stop end_turn stop_sequence complete completed finish finished eos eos_token",
}
_REASONS = {word: reason for reason, words in _SPELLINGS.items() for word in words.split()}
_RESULTS = {
    Kind.MODEL: (attr.GEN_AI_OUTPUT_MESSAGES, attr.GEN_AI_RESPONSE_FINISH_REASONS, attr.GEN_AI_USAGE_INPUT_TOKENS),
    Kind.TOOL: (attr.GEN_AI_TOOL_CALL_RESULT,),
}
_CONTROL_FLOW = names(Use.CONTROL_FLOW)


def settle(record: Record, dialects: Iterable[Dialect], *, is_model_call: bool) -> None:
    reason = _stop_reason(record) if is_model_call else None
    if record.attributes.get(attr.ERROR_TYPE) == "":
        record.remove(attr.ERROR_TYPE)
    failed = record.failed
    if isinstance(span := record.message, Span):
        raised = exception_type(record)
        failed = failed or reason is StopReason.ERROR
        if not failed and not (raised or "").endswith(_CONTROL_FLOW):
            seen = any(dialect.failed(record) for dialect in dialects if dialect.failed)
            failed = seen or (raised is not None and _has_no_result(record))
        if failed:
            span.status.code = Status.STATUS_CODE_ERROR
            record.put(attr.ERROR_TYPE, raised or "_OTHER")
    if failed and is_model_call and reason not in (StopReason.CONTENT_FILTER, StopReason.LENGTH):
        reason = StopReason.ERROR
    record.put(attr.SPANSIEVE_STOP_REASON, reason and reason.value)


def add_finish_reasons(record: Record) -> None:
    """Phoenix discards an output message without `finish_reason`. It accepts an empty one, which means unknown."""
    answers = objects(record.parsed(attr.GEN_AI_OUTPUT_MESSAGES))
    if any("finish_reason" not in answer for answer in answers):
        reason = record.text(attr.SPANSIEVE_STOP_REASON)
        filled = [answer | {"finish_reason": answer.get("finish_reason", reason)} for answer in answers]
        record.replace(attr.GEN_AI_OUTPUT_MESSAGES, to_json(filled))


def _has_no_result(record: Record) -> bool:
    """If a call has both an exception and a result, the exception was handled, for example by a retry."""
    return record.kind in _RESULTS and not any(record.attributes.get(key) for key in _RESULTS[record.kind])


def _stop_reason(record: Record) -> StopReason | None:
    answers = listed(record.parsed(attr.GEN_AI_OUTPUT_MESSAGES))
    said = [*listed(record.attributes.get(attr.GEN_AI_RESPONSE_FINISH_REASONS))]
    said += [dig(answer, "finish_reason") for answer in answers]
    found = set(map(_reason, said))
    # Gemini and OpenAI's Responses API have no word for stopping at a tool call.
    if any(part.type == TOOL_CALL for part in parts(answers[-1:])):
        found.add(StopReason.TOOL_CALL)
    return next((reason for reason in _SPELLINGS if reason in found), None)


def _reason(word: Any) -> StopReason | None:
    # Some libraries print an enum: "FinishReason.STOP".
    return _REASONS.get(word.rpartition(".")[2].lower().replace("-", "_")) if isinstance(word, str) else None
