"""LiteLLM's SDK and proxy, in both versions of their tracing. OpenLLMetry's dialect reads its older keys."""

import ast
from functools import lru_cache
from typing import Any

from spansieve.normalise import payloads
from spansieve.normalise.mapping import BAD_VALUE, Advice, AttributeMapping, Dialect, Flat, Holds, Json, Use
from spansieve.normalise.shapes import parts
from spansieve_model import Record
from spansieve_model.json_values import dig, listed, objects, to_json
from spansieve_model.placeholders import is_hidden
from spansieve_semconv import attributes as attr
from spansieve_semconv.enums import CostSource

_COST = "gen_ai.cost.total_cost"
_USAGE = "metadata.usage_object"
_LONGEST_REPR = 4_000


def _from_repr(value: Any) -> Any:
    if not isinstance(value, str):
        return value
    try:
        return _literal(value) if len(value) <= _LONGEST_REPR else None
    except (SyntaxError, MemoryError, *BAD_VALUE):
        return None


@lru_cache(maxsize=1)  # each count of a span is read from the same text
def _literal(text: str) -> Any:
    return ast.literal_eval(text)


def _add_tool_calls(record: Record) -> None:
    """LiteLLM leaves tool calls out of the output message, and numbers each under `gen_ai.completion` like a choice."""
    asked = (dig(each, "function_call") for each in listed(Flat("gen_ai.completion")(record)))
    calls = [parts.tool_call(each) for each in asked if isinstance(each, dict)]
    if not calls or is_hidden(record.attributes.get(attr.GEN_AI_OUTPUT_MESSAGES)):
        return
    answer, *others = objects(record.parsed(attr.GEN_AI_OUTPUT_MESSAGES)) or [{"role": "assistant", "parts": []}]
    said = answer.get("parts")
    if isinstance(said, list) and not any(dig(part, "type") == "tool_call" for part in said):
        if not said:
            said = parts.parts(record.attributes.get("gen_ai.completion.0.content") or None)
        record.replace(attr.GEN_AI_OUTPUT_MESSAGES, to_json([answer | {"parts": [*said, *calls]}, *others]))


DIALECT = Dialect(
    signature_keys=frozenset(
        {_USAGE, "litellm.call_id", "litellm.provider.model", "gen_ai.completion.0.function_call.name"}
    ),
    context=frozenset({_COST}),
    mappings=(
        *payloads.token_counts(Json(_USAGE), within=_from_repr),
        AttributeMapping(
            attr.SPANSIEVE_COST_SOURCE,
            "litellm.cache_hit",
            Json("hidden_params", "cache_hit"),
            via=lambda hit: CostSource.RESPONSE_CACHE if hit in (True, "True") else None,
        ),
        AttributeMapping(
            attr.SPANSIEVE_COST_BILLED_USD,
            "litellm.cost.total",
            _COST,
            Json("hidden_params", "response_cost"),
        ),
        AttributeMapping(attr.SPANSIEVE_COST_SELF_HOSTED, payloads.at_local_runner(Json("hidden_params", "api_base"))),
        # The proxy's request names an alias, and a failed or streamed call has no other model.
        AttributeMapping(attr.GEN_AI_RESPONSE_MODEL, "litellm.provider.model"),
        AttributeMapping(attr.GEN_AI_TOOL_DEFINITIONS, Flat("gen_ai.tool", if_whole=True)),
        AttributeMapping(attr.USER_ID, "litellm.end_user.id", "metadata.user_api_key_end_user_id"),
    ),
    repair=_add_tool_calls,
    content={Holds.SYSTEM: "gen_ai.tool.#.(description|parameters) llm.request.functions.#.(description|parameters)"},
    metadata=f"{_USAGE} litellm.(call_id|call_type|provider.model) (gen_ai.tool|llm.request.functions).#.name",
    identifiers="litellm.(call_type|provider.model) (gen_ai.tool|llm.request.functions).#.name",
    user_ids="metadata.user_api_key_(end_)?user_id litellm.end_user.id",
    names={Use.HISTORY: r"llm.\w+.messages", Use.SETUP: r"llm.\w+.(tools|system)", Use.FLAT_SETUP: "gen_ai.tool"},
    advice=Advice(
        no_content="To record it, leave `turn_off_message_logging` off, and set "
        "OTEL_INSTRUMENTATION_GENAI_CAPTURE_MESSAGE_CONTENT=SPAN_ONLY.",
        overwritten="Set USE_OTEL_LITELLM_REQUEST_SPAN=true, so that LiteLLM makes a span for each call.",
        comes_first=True,
    ),
)
