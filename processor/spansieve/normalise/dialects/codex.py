"""OpenAI's Codex CLI. It records a call's request and its usage apart, and neither span names the model."""

from spansieve.normalise import events, payloads
from spansieve.normalise.convert import milliseconds
from spansieve.normalise.mapping import Advice, AttributeMapping, Dialect, Use
from spansieve_model import Kind, Record
from spansieve_model.kind import CALLS, Role
from spansieve_semconv import attributes as attr
from spansieve_semconv.enums import Operation

_OWN = "codex."
_TOTAL, _REASONING = f"{_OWN}usage.total_tokens", f"{_OWN}usage.reasoning_output_tokens"
_TURN = "session_task.turn"
_REQUEST_SPAN = "stream_request"
_REQUESTS = (f"{_OWN}api_request", f"{_OWN}websocket_request")
_STREAM_EVENT, _TOOL, _PROMPT, _ANSWER = (
    _OWN + name for name in ("sse_event", "tool_result", "user_prompt", "agent_response")
)
_ROLES = {_TURN: Role.TURN, _PROMPT: Role.PROMPT, _ANSWER: Role.ANSWER, _REQUEST_SPAN: Role.REQUEST}


def _operation(record: Record) -> str | None:
    name, values = events.own_name(record), record.attributes
    if name in (_TURN, _PROMPT):
        return Operation.INVOKE_AGENT
    if name == _STREAM_EVENT:  # Only one event of a stream has the counts or the error, and that event is the call.
        has_failed = values.get("event.kind") == "response.completed" and _failed(record)
        return Operation.CHAT if "input_token_count" in values or has_failed else None
    is_request = name in _REQUESTS or (name == _REQUEST_SPAN and record.text("target").startswith("codex"))
    if is_request or name == _ANSWER or _TOTAL in values or _REASONING in values:
        return Operation.CHAT
    # Other spans name the tool call too. Only the one that runs it says whether it was aborted.
    is_run = name == _TOOL or all(key in values for key in ("tool_name", "call_id", "aborted"))
    return Operation.EXECUTE_TOOL if is_run else None


def _role(record: Record) -> Role:
    name = events.own_name(record)
    if name in _REQUESTS and not _failed(record):  # A request that failed is a whole call.
        return Role.REQUEST
    return _ROLES.get(name, Role.LOGGED if record.kind in CALLS else Role.NONE)


def _failed(record: Record) -> bool:
    status = record.text("http.response.status_code")
    return payloads.is_false(record, "success") or "error.message" in record or status.startswith(("4", "5"))


DIALECT = Dialect(
    signature_keys=frozenset({_TOTAL, _REASONING, "event.name", "call_id", "model", "turn.id", "target"}),
    confirms=lambda record: events.own_name(record).startswith(_OWN) or _operation(record) is not None,
    implies=_operation,
    logged_calls=(*_REQUESTS, _STREAM_EVENT, _TOOL, _PROMPT, _ANSWER),
    role=_role,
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
        AttributeMapping(attr.GEN_AI_INPUT_MESSAGES, "prompt", via=events.unless_redacted, on={Kind.AGENT}),
        AttributeMapping(attr.GEN_AI_OUTPUT_MESSAGES, "response", via=events.unless_redacted),
        AttributeMapping(attr.USER_ID, "user.account_id"),
        AttributeMapping(attr.GEN_AI_TOOL_NAME, "tool_name"),
        AttributeMapping(attr.GEN_AI_TOOL_CALL_ID, "call_id"),
        AttributeMapping(attr.GEN_AI_TOOL_CALL_ARGUMENTS, "arguments"),
        AttributeMapping(attr.GEN_AI_TOOL_CALL_RESULT, "output"),
    ),
    failed=_failed,
    # Its content is under keys such as `prompt` and `output`. Other software uses those too, so none is listed.
    metadata=r"model slug originator tool_name call_id success event.(kind|timestamp) turn(.|_)id \w+_token_count",
    identifiers="slug originator tool_name event.kind",
    user_ids="user.account_id",
    names={
        Use.DURATION_MS: "duration_ms",
        Use.ERROR_MESSAGE: "error.message",
        Use.SESSION_ID: f"conversation.id {attr.GEN_AI_CONVERSATION_ID}",
        Use.ASSISTANT_EVENT: "agent_message",
    },
    advice=Advice(no_content="Codex records little by default. docs/guides/first-trace.md has its settings."),
)
