"""Logfire's instrumentation of the OpenAI and Anthropic clients and of the OpenAI Agents SDK."""

from spansieve.normalise import payloads
from spansieve.normalise.mapping import AttributeMapping, Dialect, Json, Use
from spansieve_model import Kind, Record
from spansieve_model.json_values import Object, listed, objects
from spansieve_model.kind import Role
from spansieve_semconv import attributes as attr
from spansieve_semconv.enums import Operation

_TEMPLATE = "logfire.msg_template"
_MODEL = "{request_data[model]!r}"
_STREAM_END = f"streaming response from {_MODEL} took {{duration:.2f}}s"
_OPERATIONS = {
    f"chat completion with {_MODEL}": Operation.CHAT,
    f"responses api with {_MODEL}": Operation.CHAT,
    f"message with {_MODEL}": Operation.CHAT,
    f"completion with {_MODEL}": Operation.TEXT_COMPLETION,
    f"embedding creation with {_MODEL}": Operation.EMBEDDINGS,
    "chat completion with {gen_ai.request.model!r}": Operation.CHAT,
    "responses api with {gen_ai.request.model!r}": Operation.CHAT,
    "function: {name}": Operation.EXECUTE_TOOL,
    "agent run: {name!r}": Operation.INVOKE_AGENT,
    "openai agents trace: {name}": Operation.INVOKE_WORKFLOW,
    _STREAM_END: Operation.CHAT,
}


def message_events(record: Record) -> list[Object]:
    """Logfire keeps a span's message events as JSON in an attribute. The shared dialect reads them."""
    return objects(listed(record.parsed("events"))) if "logfire.json_schema" in record.attributes else []


DIALECT = Dialect(
    signature_keys=frozenset({_TEMPLATE}),
    confirms=lambda record: record.text(_TEMPLATE).lower() in _OPERATIONS,  # Logfire also traces other work
    role=lambda record: Role.STREAM_END if record.text(_TEMPLATE) == _STREAM_END else Role.NONE,
    context=frozenset({"request_data", "response_data", "raw_input"}),
    operations={_TEMPLATE: _OPERATIONS},
    mappings=(
        AttributeMapping(attr.GEN_AI_TOOL_NAME, "name"),
        AttributeMapping(attr.GEN_AI_AGENT_NAME, "name"),
        AttributeMapping(attr.GEN_AI_CONVERSATION_ID, "group_id", on={Kind.AGENT}),
        AttributeMapping(attr.GEN_AI_INPUT_MESSAGES, Json("raw_input"), Json("input")),
        AttributeMapping(attr.GEN_AI_OUTPUT_MESSAGES, Json("output")),
        AttributeMapping(attr.GEN_AI_TOOL_CALL_ARGUMENTS, "input"),
        AttributeMapping(attr.GEN_AI_TOOL_CALL_RESULT, "output"),
        *payloads.request(Json("request_data")),
        *payloads.parameters(Json("model_settings"), Json("response")),
        *payloads.response(Json("response_data"), Json("response")),
        *payloads.token_counts(Json("usage"), Json("gen_ai.usage.raw")),
    ),
    # Logfire's levels are OpenTelemetry's severity numbers, where errors start at 17.
    failed=lambda record: record.attributes.get("logfire.level_num") in range(17, 25),
    names={Use.HISTORY: "request_data"},
)
