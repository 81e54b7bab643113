"""OpenAI's Codex CLI. The span with a call's usage names no model: assembly takes it from a span above."""

from spansieve.normalise import events, payloads
from spansieve.normalise.convert import milliseconds
from spansieve.normalise.mapping import Advice, AttributeMapping, Dialect, Use
from spansieve_model import Record
from spansieve_model.kind import CALLS, Role
from spansieve_semconv import attributes as attr
from spansieve_semconv.enums import Operation

_OWN = "codex."
_TOTAL, _REASONING = f"{_OWN}usage.total_tokens", f"{_OWN}usage.reasoning_output_tokens"
_TURN = "session_task.turn"
_REQUEST, _STREAM_EVENT, _TOOL = (_OWN + name for name in ("api_request", "sse_event", "tool_result"))


def _operation(record: Record) -> str | None:
    name, values = events.own_name(record), record.attributes
    if name == _TURN:
        return Operation.INVOKE_AGENT
    # Only one event of a stream has the counts or the error, and that event is the call. So is a failed request.
    if name in (_REQUEST, _STREAM_EVENT):
        ends_a_call = name == _REQUEST or values.get("event.kind") == "response.completed"
        return Operation.CHAT if "input_token_count" in values or (ends_a_call and _failed(record)) else None
    if _TOTAL in values or _REASONING in values:
        return Operation.CHAT
    is_run = name == _TOOL or (not name.startswith(_OWN) and "tool_name" in values and "call_id" in values)
    return Operation.EXECUTE_TOOL if is_run else None


def _failed(record: Record) -> bool:
    status = record.text("http.response.status_code")
    return payloads.is_false(record, "success") or "error.message" in record or status.startswith(("4", "5"))


DIALECT = Dialect(
    signature_keys=frozenset({_TOTAL, _REASONING, "event.name", "call_id", "model", "turn.id"}),
    confirms=lambda record: events.own_name(record).startswith(_OWN) or _operation(record) is not None,
    implies=_operation,
    logged_calls=(_REQUEST, _STREAM_EVENT, _TOOL),
    role=lambda record: Role.LOGGED if record.kind in CALLS else Role.NONE,
    mappings=(
        AttributeMapping(attr.GEN_AI_REQUEST_MODEL, "model"),
        AttributeMapping(attr.GEN_AI_USAGE_INPUT_TOKENS, "input_token_count"),
        AttributeMapping(attr.GEN_AI_USAGE_OUTPUT_TOKENS, "output_token_count"),
        AttributeMapping(attr.GEN_AI_USAGE_CACHE_READ_INPUT_TOKENS, "cached_token_count"),
        AttributeMapping(attr.GEN_AI_USAGE_CACHE_WRITE_INPUT_TOKENS, "cache_write_token_count"),
        AttributeMapping(attr.GEN_AI_USAGE_REASONING_OUTPUT_TOKENS, "reasoning_token_count", _REASONING),
        AttributeMapping(attr.GEN_AI_RESPONSE_TIME_TO_FIRST_CHUNK, "ttft_ms", via=milliseconds),
        AttributeMapping(attr.GEN_AI_AGENT_NAME, lambda _: "codex"),
        AttributeMapping(
            attr.GEN_AI_CONVERSATION_ID,
            "conversation.id",
            lambda record: events.own_name(record) == _TURN and record.get("thread.id"),
        ),
        AttributeMapping(attr.USER_ID, "user.account_id"),
        AttributeMapping(attr.GEN_AI_TOOL_NAME, "tool_name"),
        AttributeMapping(attr.GEN_AI_TOOL_CALL_ID, "call_id"),
        AttributeMapping(attr.GEN_AI_TOOL_CALL_ARGUMENTS, "arguments"),
        AttributeMapping(attr.GEN_AI_TOOL_CALL_RESULT, "output"),
    ),
    failed=_failed,
    # Its content is under `prompt`, `arguments` and `output`. Other software uses those keys too, so none is listed.
    metadata=r"model slug originator tool_name call_id success event.(kind|timestamp) turn(.|_)id \w+_token_count",
    identifiers="slug originator tool_name event.kind",
    user_ids="user.account_id",
    names={Use.DURATION_MS: "duration_ms", Use.SESSION_ID: "conversation.id", Use.ASSISTANT_EVENT: "agent_message"},
    advice=Advice(no_content="Codex records little by default. docs/guides/first-trace.md has its settings."),
)
