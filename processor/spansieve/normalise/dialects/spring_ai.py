"""Spring AI. Micrometer sends every value, token counts included, as a string."""

from spansieve.normalise.mapping import AttributeMapping, Dialect, Use
from spansieve.normalise.shapes import tools
from spansieve_model import Record
from spansieve_semconv import attributes as attr
from spansieve_semconv.enums import Operation

_KIND, _TOTAL = "spring.ai.kind", "gen_ai.usage.total_tokens"


def _is_own(record: Record) -> bool:
    """A model call's span has no key of Spring's own, so the type of its total is the only sign."""
    return _KIND in record or (isinstance(record.attributes[_TOTAL], str) and "gen_ai.system" in record)


DIALECT = Dialect(
    signature_keys=frozenset({_KIND, _TOTAL}),
    confirms=_is_own,
    operations={_KIND: {"tool_call": Operation.EXECUTE_TOOL, "chat_client": Operation.INVOKE_AGENT}},
    mappings=(
        AttributeMapping(attr.GEN_AI_TOOL_NAME, "spring.ai.tool.definition.name"),
        AttributeMapping(attr.GEN_AI_TOOL_DESCRIPTION, "spring.ai.tool.definition.description"),
        AttributeMapping(attr.GEN_AI_TOOL_CALL_ID, "spring.ai.tool.call.id"),
        AttributeMapping(attr.GEN_AI_TOOL_CALL_ARGUMENTS, "spring.ai.tool.call.arguments"),
        AttributeMapping(attr.GEN_AI_TOOL_CALL_RESULT, "spring.ai.tool.call.result", via=tools.result),
        AttributeMapping(attr.GEN_AI_CONVERSATION_ID, "spring.ai.chat.client.conversation.id"),
    ),
    cache_apart=lambda record: record.text("gen_ai.system") == "anthropic",  # the total leaves them out too
    names={Use.FRAMEWORK_PREFIX: "spring.ai.advisor."},
)
