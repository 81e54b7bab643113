"""Google's Agent Development Kit."""

from typing import Any

from spansieve.normalise import payloads
from spansieve.normalise.mapping import AttributeMapping, Dialect, Json, Use
from spansieve_model import Record
from spansieve_semconv import attributes as attr
from spansieve_semconv.enums import Operation

_OWN = "gcp.vertex.agent."


def _captured(value: Any) -> Any:
    return None if value in ("{}", "N/A") else value


def _operation(record: Record) -> str | None:
    """A tool's span also has the key `llm_request`, but its value is empty."""
    is_call = payloads.span_name(record) == "call_llm" or _captured(record.attributes.get(f"{_OWN}llm_request"))
    return Operation.CHAT if is_call else None


DIALECT = Dialect(
    signature_keys=frozenset({f"{_OWN}llm_request", f"{_OWN}tool_call_args", f"{_OWN}event_id"}),
    implies=_operation,
    # After parallel tool calls ADK adds a span with all their results, which is not a tool run.
    not_a_call=lambda record: record.attributes.get(attr.GEN_AI_TOOL_NAME) == "(merged tools)",
    mappings=(
        AttributeMapping(attr.GEN_AI_CONVERSATION_ID, f"{_OWN}session_id"),
        AttributeMapping(attr.GEN_AI_TOOL_CALL_ARGUMENTS, f"{_OWN}tool_call_args", via=_captured),
        AttributeMapping(attr.GEN_AI_TOOL_CALL_RESULT, f"{_OWN}tool_response", via=_captured),
        *payloads.request(Json(f"{_OWN}llm_request")),
        *payloads.response(Json(f"{_OWN}llm_response")),
    ),
    names={Use.HISTORY: f"{_OWN}llm_request", Use.FRAMEWORK_PREFIX: _OWN},
)
