"""Traceloop's OpenLLMetry, old and new. LiteLLM uses its older keys."""

from spansieve.normalise import payloads
from spansieve.normalise.mapping import ANY_KIND, Advice, AttributeMapping, Dialect, Flat, Holds, Use
from spansieve.normalise.shapes import tools
from spansieve_model import Record
from spansieve_model.json_values import as_text
from spansieve_semconv import attributes as attr
from spansieve_semconv.enums import Operation

_KIND = "traceloop.span.kind"
_INPUT, _OUTPUT = "traceloop.entity.input", "traceloop.entity.output"
_PROPERTY = "traceloop.association.properties.{}"


def _unwrap_tool(record: Record) -> None:
    """With LangChain, the standard keys hold a copy of the callback's whole record."""
    for key, source, unwrap in (
        (attr.GEN_AI_TOOL_CALL_ARGUMENTS, _INPUT, tools.arguments),
        (attr.GEN_AI_TOOL_CALL_RESULT, _OUTPUT, tools.output),
    ):
        value = record.attributes.get(key)
        if isinstance(value, str) and value == record.attributes.get(source):
            record.replace(key, as_text(unwrap(value)))


DIALECT = Dialect(
    signature_keys=frozenset({_KIND, "llm.request.type"}),
    context=frozenset(
        {"traceloop.prompt.key", "traceloop.prompt.version", "traceloop.prompt.template", "traceloop.workflow.name"}
        | set(map(_PROPERTY.format, payloads.METADATA_NAMES))
    ),
    operations={
        "llm.request.type": {
            **dict.fromkeys(("chat", "acompletion", "responses", "aresponses", "anthropic_messages"), Operation.CHAT),
            **dict.fromkeys(("completion", "text_completion", "atext_completion"), Operation.TEXT_COMPLETION),
            **dict.fromkeys(("embedding", "aembedding"), Operation.EMBEDDINGS),
        },
        _KIND: {"tool": Operation.EXECUTE_TOOL, "agent": Operation.INVOKE_AGENT, "workflow": Operation.INVOKE_WORKFLOW},
    },
    mappings=(
        AttributeMapping(attr.GEN_AI_REQUEST_MODEL, "llm.request.model"),
        AttributeMapping(attr.GEN_AI_RESPONSE_MODEL, "llm.response.model"),
        AttributeMapping(attr.GEN_AI_PROVIDER_NAME, "llm.vendor"),
        AttributeMapping(attr.GEN_AI_USAGE_INPUT_TOKENS, "llm.usage.prompt_tokens", on=ANY_KIND),
        AttributeMapping(attr.GEN_AI_USAGE_OUTPUT_TOKENS, "llm.usage.completion_tokens", on=ANY_KIND),
        AttributeMapping(attr.GEN_AI_USAGE_REASONING_OUTPUT_TOKENS, "llm.usage.reasoning_tokens", on=ANY_KIND),
        AttributeMapping(attr.GEN_AI_REQUEST_STREAM, "llm.is_streaming"),
        AttributeMapping(attr.GEN_AI_REQUEST_TOP_K, "llm.top_k"),
        AttributeMapping(attr.GEN_AI_REQUEST_FREQUENCY_PENALTY, "llm.frequency_penalty"),
        AttributeMapping(attr.GEN_AI_REQUEST_PRESENCE_PENALTY, "llm.presence_penalty"),
        AttributeMapping(attr.GEN_AI_RESPONSE_FINISH_REASONS, "llm.response.finish_reason", "llm.response.stop_reason"),
        AttributeMapping(attr.GEN_AI_INPUT_MESSAGES, Flat("llm.prompts")),
        AttributeMapping(attr.GEN_AI_OUTPUT_MESSAGES, Flat("llm.completions")),
        AttributeMapping(attr.GEN_AI_TOOL_DEFINITIONS, Flat("llm.request.functions")),
        AttributeMapping(attr.GEN_AI_PROMPT_NAME, "traceloop.prompt.key"),
        AttributeMapping(attr.GEN_AI_PROMPT_VERSION, "traceloop.prompt.version"),
        AttributeMapping(attr.SPANSIEVE_PROMPT_TEMPLATE, "traceloop.prompt.template"),
        AttributeMapping(attr.GEN_AI_PROMPT_VARIABLES, Flat("traceloop.prompt.template_variables").fields),
        AttributeMapping(attr.GEN_AI_TOOL_NAME, "traceloop.entity.name"),
        AttributeMapping(attr.GEN_AI_AGENT_NAME, "traceloop.entity.name"),
        *payloads.metadata(_PROPERTY.format),
        AttributeMapping(attr.USER_ID, "llm.user", "metadata.user_api_key_end_user_id"),
        *payloads.input_and_output(_INPUT, _OUTPUT, tools.output),
    ),
    repair=_unwrap_tool,
    failed=payloads.tool_message_failed(_OUTPUT),
    content={
        Holds.SYSTEM: "traceloop.prompt.template",
        Holds.VARIABLES: "traceloop.prompt.template_variables.*",
        Holds.ANYTHING: f"{_INPUT} {_OUTPUT}",
    },
    metadata=f"{_KIND} llm.request.type traceloop.(entity.(name|path)|workflow.name|prompt.(key|version))",
    user_ids="llm(.request|.openai.request)?.user",
    names={
        Use.USAGE_PREFIX: "llm.usage.",
        Use.TOTAL_TOKENS: "llm.usage.total_tokens",
        Use.HISTORY: f"{_INPUT} gen_ai.task.input",
        Use.FLAT_SETUP: "llm.request.functions",
        Use.FRAMEWORK_PREFIX: _KIND,
    },
    advice=Advice(no_content="To record it, set TRACELOOP_TRACE_CONTENT=true."),
)
