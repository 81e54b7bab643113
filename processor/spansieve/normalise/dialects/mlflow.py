"""MLflow Tracing, which encodes every value as JSON."""

from spansieve.normalise import events, payloads
from spansieve.normalise.mapping import AttributeMapping, Dialect, Json, Use
from spansieve_semconv import attributes as attr
from spansieve_semconv.enums import Operation

_KIND = "mlflow.spanType"
_CALLS = {"chat_model": Operation.CHAT, "llm": Operation.CHAT}
_RUNS = {"agent": Operation.INVOKE_AGENT, "workflow": Operation.INVOKE_WORKFLOW}

DIALECT = Dialect(
    signature_keys=frozenset({_KIND}),
    operations={_KIND: payloads.COMMON_KINDS | _CALLS | _RUNS},
    mappings=(
        AttributeMapping(attr.GEN_AI_PROVIDER_NAME, Json("mlflow.llm.provider")),
        AttributeMapping(attr.GEN_AI_TOOL_DEFINITIONS, Json("mlflow.chat.tools")),
        AttributeMapping(attr.GEN_AI_AGENT_NAME, payloads.span_name),
        AttributeMapping(attr.GEN_AI_RESPONSE_TIME_TO_FIRST_CHUNK, events.first_chunk("mlflow.chunk.item.0")),
        AttributeMapping(attr.GEN_AI_CONVERSATION_ID, Json(attr.SESSION_ID), Json("mlflow.trace.session")),
        AttributeMapping(attr.USER_ID, Json("mlflow.trace.user")),
        *payloads.metadata(lambda name: Json("metadata", name)),
        *payloads.parameters(Json("invocation_params")),
        *payloads.input_and_output("mlflow.spanInputs", "mlflow.spanOutputs"),
        *payloads.token_counts(Json("mlflow.chat.tokenUsage")),
        AttributeMapping(attr.SPANSIEVE_COST_REPORTED_USD, Json("mlflow.llm.cost", "total_cost")),
        AttributeMapping(attr.GEN_AI_RESPONSE_MODEL, Json("mlflow.llm.model")),
    ),
    failed=payloads.tool_message_failed("mlflow.spanOutputs"),
    names={
        Use.HISTORY: "mlflow.spanInputs mlflow.chat.messages",
        Use.SETUP: "mlflow.chat.tools tools",
        Use.FRAMEWORK_PREFIX: _KIND,
    },
)
