"""Older and unofficial spellings of the `gen_ai.*` keys, and messages sent as events. Many libraries share them."""

from spansieve.normalise import events, payloads
from spansieve.normalise.mapping import ANY_KIND, AttributeMapping, Dialect, Flat, Holds, Json
from spansieve_model import Record
from spansieve_model.json_values import listed
from spansieve_model.record import MEDIA_TOKENS
from spansieve_semconv import attributes as attr
from spansieve_semconv.enums import Operation

_OUTPUT_TYPES = {"json_object": "json", "json_schema": "json", "text": "text"}


def _usage(*names: str) -> list[str]:
    return [f"gen_ai.usage.{name}" for name in names]


def _media(medium: str) -> list[AttributeMapping]:
    names = (
        (f"details.input_{medium}_tokens", f"details.{medium}_prompt_tokens", f"input_{medium}_tokens"),
        (f"details.cache_{medium}_read_tokens", f"details.{medium}_cache_tokens"),
        (f"details.output_{medium}_tokens", f"details.{medium}_candidates_tokens", f"output_{medium}_tokens"),
    )
    return [
        AttributeMapping(key, *_usage(*spellings)) for key, spellings in zip(MEDIA_TOKENS[medium], names, strict=True)
    ]


def _amount(record: Record) -> object:
    in_dollars = record.attributes.get("gen_ai.usage.cost.currency", "USD") == "USD"
    return record.attributes.get("gen_ai.usage.cost.amount") if in_dollars else None


def _span_name(record: Record) -> str:
    return payloads.span_name(record).removeprefix(Operation.EXECUTE_TOOL).strip()


DIALECT = Dialect(
    mappings=(
        AttributeMapping(attr.GEN_AI_PROVIDER_NAME, "gen_ai.system"),
        AttributeMapping(attr.GEN_AI_USAGE_INPUT_TOKENS, *_usage("prompt_tokens"), on=ANY_KIND),
        AttributeMapping(attr.GEN_AI_USAGE_OUTPUT_TOKENS, *_usage("completion_tokens"), on=ANY_KIND),
        AttributeMapping(
            attr.GEN_AI_USAGE_CACHE_READ_INPUT_TOKENS,
            *_usage("cache_read_input_tokens", "cached_tokens", "input_tokens.cached"),
            *_usage("prompt_tokens_details.cached_tokens", "details.cache_read_tokens"),
            *_usage("cache_read_tokens", "cached_input_tokens", "input_tokens_details.cached_tokens"),
            *_usage("details.cache_read_input_tokens", "details.cached_tokens", "details.cached_content_tokens"),
        ),
        AttributeMapping(
            attr.GEN_AI_USAGE_CACHE_WRITE_INPUT_TOKENS,
            *_usage("cache_creation.input_tokens", "cache_creation_input_tokens", "cache_write_input_tokens"),
            *_usage("prompt_tokens_details.cache_creation_tokens", "details.cache_write_tokens"),
            *_usage("cache_write_tokens", "cache_creation_tokens", "input_tokens.cache_write"),
            *_usage("details.cache_creation_input_tokens"),
        ),
        AttributeMapping(
            attr.GEN_AI_USAGE_REASONING_OUTPUT_TOKENS,
            *_usage("reasoning_tokens", "completion_tokens_details.reasoning_tokens", "details.reasoning_tokens"),
            *_usage("output_tokens.reasoning", "reasoning_output_tokens", "details.thoughts_tokens"),
        ),
        *(fill for medium in MEDIA_TOKENS for fill in _media(medium)),
        AttributeMapping(
            attr.SPANSIEVE_COST_CACHE_WRITE_1H_TOKENS, *_usage("cache_creation.ephemeral_1h_input_tokens")
        ),
        AttributeMapping(attr.SPANSIEVE_COST_REPORTED_USD, *_usage("cost", "total_cost"), "operation.cost", _amount),
        AttributeMapping(attr.GEN_AI_REQUEST_SEED, "gen_ai.openai.request.seed"),
        AttributeMapping(attr.GEN_AI_REQUEST_STREAM, "gen_ai.is_streaming", "gen_ai.request.is_stream"),
        AttributeMapping(attr.GEN_AI_OUTPUT_TYPE, "gen_ai.openai.request.response_format", via=_OUTPUT_TYPES.get),
        AttributeMapping(
            attr.GEN_AI_RESPONSE_FINISH_REASONS,
            "gen_ai.response.finish_reason",
            "gen_ai.response.stop_reason",
            "gen_ai.completion.0.finish_reason",
            "anthropic.message.stop_reason",
            lambda record: [each["finish_reason"] for each in listed(events.choices(record))],
            via=lambda value: value.split(",") if isinstance(value, str) and "[" not in value else value,
        ),
        AttributeMapping(
            attr.GEN_AI_RESPONSE_TIME_TO_FIRST_CHUNK,
            "gen_ai.client.operation.time_to_first_chunk",
            events.first_chunk("gen_ai.content.completion.chunk", "llm.content.completion.chunk"),
        ),
        AttributeMapping(
            attr.GEN_AI_INPUT_MESSAGES,
            Flat("gen_ai.prompt"),
            events.attribute(attr.GEN_AI_INPUT_MESSAGES),
            events.sent,
            Json("gen_ai.prompt"),
            events.attribute("gen_ai.prompt"),
        ),
        AttributeMapping(
            attr.GEN_AI_OUTPUT_MESSAGES,
            Flat("gen_ai.completion"),
            events.attribute(attr.GEN_AI_OUTPUT_MESSAGES),
            events.choices,
            Json("gen_ai.completion"),
            events.attribute("gen_ai.completion"),
        ),
        AttributeMapping(attr.GEN_AI_SYSTEM_INSTRUCTIONS, events.attribute(attr.GEN_AI_SYSTEM_INSTRUCTIONS)),
        AttributeMapping(attr.GEN_AI_TOOL_DEFINITIONS, events.attribute(attr.GEN_AI_TOOL_DEFINITIONS)),
        AttributeMapping(attr.GEN_AI_PROMPT_VARIABLES, Flat("gen_ai.prompt.variable").fields),
        # Some libraries keep only the name of the model that answered.
        AttributeMapping(attr.GEN_AI_REQUEST_MODEL, attr.GEN_AI_RESPONSE_MODEL),
        AttributeMapping(attr.GEN_AI_TOOL_NAME, _span_name),
        AttributeMapping(attr.GEN_AI_TOOL_CALL_ID, "gen_ai.tool.call_id"),
        AttributeMapping(
            attr.GEN_AI_TOOL_CALL_ARGUMENTS, "gen_ai.tool.args", "gen_ai.tool.input", events.tool_arguments
        ),
        AttributeMapping(attr.GEN_AI_TOOL_CALL_RESULT, "gen_ai.tool.result", "gen_ai.tool.output", events.tool_result),
        AttributeMapping(attr.GEN_AI_RETRIEVAL_QUERY_TEXT, "gen_ai.retrieval.query"),
        AttributeMapping(attr.GEN_AI_AGENT_NAME, "gen_ai.workflow.name"),
        AttributeMapping(attr.GEN_AI_CONVERSATION_ID, attr.SESSION_ID, "gen_ai.session.id"),
        AttributeMapping(attr.USER_ID, "enduser.id", "gen_ai.user.id", "gen_ai.user", "gen_ai.request.user"),
    ),
    content={
        Holds.ARGUMENTS: "gen_ai.(prompt|completion).#.*.arguments",
        Holds.OUTPUT: "gen_ai.completion.#.*",
        Holds.HISTORY: "gen_ai.prompt.#.*",
        Holds.ANYTHING: "gen_ai.(prompt|completion)",
    },
    metadata=f"""gen_ai.(system|user|is_streaming|serialized.name|agent.call.id|aggregated_usage.*) finish_reason
        gen_ai.task.(name|id|parent.id|kind|status) gen_ai.(prompt|completion).{payloads.MESSAGE_METADATA}
        (gen_ai.)?(openai.)?(request|response).(system_fingerprint|service_tier)""",
    labels="gen_ai.system gen_ai.aggregated_usage.*",
    user_ids="gen_ai(.request|.openai.request)?.user",
)
