"""Pydantic AI. Its model calls are standard; its runs, and older versions' tool spans, are not."""

from spansieve.normalise import payloads
from spansieve.normalise.mapping import Advice, AttributeMapping, Dialect, Json, Use
from spansieve_semconv import attributes as attr
from spansieve_semconv.enums import Operation

DIALECT = Dialect(
    signature_keys=frozenset({"pydantic_ai.all_messages", "all_messages_events"}),
    context=frozenset({"logfire.json_schema"}),
    mappings=(
        AttributeMapping(attr.GEN_AI_AGENT_NAME, "agent_name"),
        AttributeMapping(attr.GEN_AI_TOOL_CALL_ARGUMENTS, "tool_arguments"),
        AttributeMapping(attr.GEN_AI_TOOL_CALL_RESULT, "tool_response"),
        AttributeMapping(attr.GEN_AI_TOOL_DEFINITIONS, Json("model_request_parameters", "function_tools")),
        *payloads.metadata(lambda name: Json("metadata", name)),
    ),
    implies=Operation.INVOKE_AGENT,
    names={
        Use.RUN_WIDE: "gen_ai.agent.call.id",
        Use.CONTROL_FLOW: "CallDeferred ApprovalRequired",
        Use.HISTORY: "model_request_parameters",
    },
    advice=Advice(no_content="To record it, set `include_content=True` in InstrumentationSettings."),
)
