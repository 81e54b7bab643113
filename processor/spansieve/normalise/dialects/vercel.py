"""The Vercel AI SDK's own `ai.*` keys."""

from typing import Any

from spansieve.normalise import payloads
from spansieve.normalise.convert import milliseconds
from spansieve.normalise.mapping import Advice, AttributeMapping, Dialect, Holds, Json, Use
from spansieve.normalise.shapes import parts, tools, usage
from spansieve_model import Kind, Record
from spansieve_model.json_values import dig, first
from spansieve_semconv import attributes as attr
from spansieve_semconv.enums import Operation

_KIND = "ai.operationId"
_PROVIDER = "ai.response.providerMetadata"
_CALLS = ("generatetext.dogenerate", "streamtext.dostream", "generateobject.dogenerate", "streamobject.dostream")
_RUNS = ("generatetext", "streamtext", "generateobject", "streamobject")
_CONTEXT = ("ai.settings.context.", "ai.settings.runtimeContext.", "ai.telemetry.metadata.")


def _answer(record: Record) -> list[Any]:
    values = record.attributes
    thought = values.get("ai.response.reasoning")
    content = [{"type": "reasoning", "text": thought}] if thought else []
    content += parts.parts(first(values, "ai.response.text", "ai.response.object", "ai.result.text"))
    return [{"role": "assistant", "content": content, "tool_calls": record.parsed("ai.response.toolCalls")}]


def _provider_metadata(record: Record) -> Any:
    """What the provider adds to the response, under its own name. An agent's span has only its last call's."""
    metadata = record.parsed(_PROVIDER) if record.kind is Kind.MODEL else None
    return next((each for name, each in metadata.items() if name != "gateway"), None) if metadata else None


def _cache_apart(record: Record) -> bool:
    """Versions that predate the raw usage object pass Anthropic's input count on as it is."""
    metadata = dig(record.parsed(_PROVIDER), "anthropic")
    is_recent = bool(record.keys("ai.usage.inputTokenDetails."))
    return record.kind is Kind.MODEL and isinstance(metadata, dict) and "usage" not in metadata and not is_recent


def _usage(*names: str) -> list[str]:
    return [f"ai.usage.{name}" for name in names]


DIALECT = Dialect(
    signature_keys=frozenset({_KIND}),
    context=frozenset(prefix + name for prefix in _CONTEXT for name in payloads.METADATA_NAMES),
    operations={
        _KIND: {
            **{f"ai.{name}": Operation.CHAT for name in _CALLS},
            **{f"ai.{name}": Operation.INVOKE_AGENT for name in _RUNS},
            **dict.fromkeys(("ai.embed.doembed", "ai.embedmany.doembed"), Operation.EMBEDDINGS),
            "ai.toolcall": Operation.EXECUTE_TOOL,
        }
    },
    mappings=(
        AttributeMapping(attr.GEN_AI_PROVIDER_NAME, "ai.model.provider"),
        AttributeMapping(attr.GEN_AI_REQUEST_MODEL, "ai.model.id"),
        AttributeMapping(attr.GEN_AI_RESPONSE_MODEL, "ai.response.model"),
        AttributeMapping(attr.GEN_AI_RESPONSE_ID, "ai.response.id"),
        *(
            AttributeMapping(target, *(f"ai.settings.{name}" for name in names))
            for target, names in payloads.PARAMETERS.items()
        ),
        AttributeMapping(attr.GEN_AI_USAGE_INPUT_TOKENS, *_usage("inputTokens", "promptTokens", "tokens")),
        AttributeMapping(attr.GEN_AI_USAGE_OUTPUT_TOKENS, *_usage("outputTokens", "completionTokens")),
        AttributeMapping(
            attr.GEN_AI_USAGE_CACHE_READ_INPUT_TOKENS,
            *_usage("inputTokenDetails.cacheReadTokens", "cachedInputTokens"),
            Json(_PROVIDER, "anthropic", "cacheReadInputTokens"),
        ),
        AttributeMapping(
            attr.GEN_AI_USAGE_CACHE_WRITE_INPUT_TOKENS,
            *_usage("inputTokenDetails.cacheWriteTokens"),
            Json(_PROVIDER, "anthropic", "cacheCreationInputTokens"),
        ),
        AttributeMapping(attr.SPANSIEVE_COST_BILLED_USD, Json(_PROVIDER, "gateway", "cost"), on={Kind.MODEL}),
        AttributeMapping(
            attr.GEN_AI_USAGE_REASONING_OUTPUT_TOKENS, *_usage("outputTokenDetails.reasoningTokens", "reasoningTokens")
        ),
        AttributeMapping(attr.SPANSIEVE_COST_RESPONSE_SERVICE_TIER, _provider_metadata, via=usage.served_tier),
        *payloads.token_counts(_provider_metadata, within=usage.in_response),
        AttributeMapping(attr.GEN_AI_RESPONSE_FINISH_REASONS, "ai.response.finishReason", "ai.finishReason"),
        AttributeMapping(attr.GEN_AI_RESPONSE_TIME_TO_FIRST_CHUNK, "ai.response.msToFirstChunk", via=milliseconds),
        AttributeMapping(attr.GEN_AI_INPUT_MESSAGES, Json("ai.prompt.messages")),
        AttributeMapping(attr.GEN_AI_OUTPUT_MESSAGES, _answer),
        AttributeMapping(attr.GEN_AI_TOOL_DEFINITIONS, Json("ai.prompt.tools")),
        AttributeMapping(attr.GEN_AI_TOOL_NAME, "ai.toolCall.name"),
        AttributeMapping(attr.GEN_AI_TOOL_CALL_ID, "ai.toolCall.id"),
        AttributeMapping(attr.GEN_AI_TOOL_CALL_ARGUMENTS, "ai.toolCall.args", "ai.toolCall.input"),
        AttributeMapping(attr.GEN_AI_TOOL_CALL_RESULT, "ai.toolCall.result", "ai.toolCall.output", via=tools.result),
        AttributeMapping(attr.GEN_AI_AGENT_NAME, "ai.telemetry.functionId"),
        *(mapping for prefix in _CONTEXT for mapping in payloads.metadata(prefix.__add__)),
    ),
    cache_apart=_cache_apart,
    content={
        Holds.SYSTEM: "ai.prompt.tools",
        Holds.HISTORY: "ai.prompt ai.prompt.messages",
        Holds.OUTPUT: "ai.response.(text|object|reasoning)",
        Holds.ARGUMENTS: "ai.toolCall.args ai.response.toolCalls",
        Holds.RESULTS: "ai.toolCall.result",
    },
    metadata=f"""{_KIND} operation.name ai.(model.(id|provider)|telemetry.functionId|toolCall.(id|name))
        ai.response.(id|model|finishReason|timestamp)""",
    identifiers=r"ai.model.\w+ ai.toolCall.name",
    names={
        Use.TOTAL_TOKENS: "ai.usage.totalTokens",
        Use.HISTORY: "ai.prompt ai.prompt.messages",
        Use.SETUP: "ai.prompt.tools",
    },
    advice=Advice(no_content="To record it, leave `recordInputs` and `recordOutputs` on."),
)
