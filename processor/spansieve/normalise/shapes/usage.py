"""A provider's usage object as inclusive counts: input with its cached tokens, output with its reasoning."""

import re
from collections.abc import Callable
from typing import Any

from spansieve_model.json_values import dig, first, objects
from spansieve_model.record import MEDIA_TOKENS
from spansieve_semconv import attributes as attr
from spansieve_semconv.enums import CostSource

# The providers and models whose API leaves cached tokens out of the input count.
CACHE_APART = re.compile("claude|anthropic|bedrock|nova", re.IGNORECASE)

_INPUT = ("input_tokens", "prompt_tokens", "inputTokens", "promptTokens", "prompt_token_count", "promptTokenCount")
_OUTPUT = ("output_tokens", "completion_tokens", "outputTokens", "completionTokens")
_TOTAL = ("total_tokens", "totalTokens", "total")
_INPUT_DETAILS = ("prompt_tokens_details", "input_tokens_details", "input_token_details", "promptTokensDetails")
_OUTPUT_DETAILS = (
    *("completion_tokens_details", "output_tokens_details", "output_token_details"),
    *("candidates_tokens_details", "candidatesTokensDetails"),
)
# Anthropic, Bedrock and Langfuse leave these out of the input count.
_READ_APART = ("cache_read_input_tokens", "cacheReadInputTokens", "input_cache_read", "input_cached_tokens")
_WRITE_APART = ("cache_creation_input_tokens", "cacheWriteInputTokens", "input_cache_creation")
# Gemini and Langfuse leave this out of the output count.
_REASONING_APART = ("thoughts_token_count", "thoughtsTokenCount", "output_reasoning", "output_reasoning_tokens")
_TOOL_INPUT_APART = ("tool_use_prompt_token_count", "toolUsePromptTokenCount")  # what Gemini's own tools read
_READ_WITHIN = ("cached_content_token_count", "cachedContentTokenCount", "prompt_cache_hit_tokens")
# LangChain puts the service tier before the names of the details, as in `flex_cache_read`.
_TIERS = ("flex", "priority")

Reader = Callable[[Any], Any]


def _totals(usage: Any) -> tuple[int | None, int | None]:
    sent = _count(usage, *_INPUT, "input")
    written = _count(usage, *_OUTPUT, "candidates_token_count", "candidatesTokenCount", "output")
    # A total that is just input plus output shows that a library has done the adding.
    if first(usage, *_TOTAL) == (sent or 0) + (written or 0):
        return sent, written
    if sent is not None:
        sent += sum(_count(usage, *keys) or 0 for keys in (_READ_APART, _WRITE_APART, _TOOL_INPUT_APART))
    if (reasoning := _count(usage, *_REASONING_APART)) is not None:
        written = (written or 0) + reasoning
    elif sent and written and first(usage, "completion_tokens"):  # Gemini and Grok behind OpenAI's API
        written = max(written, (_count(usage, *_TOTAL) or 0) - sent)
    return sent, written


def _cache_read(usage: Any) -> int | None:
    beside = _count(usage, *_READ_APART, *_READ_WITHIN)
    within = _detail(first(usage, *_INPUT_DETAILS), "cache_read", "cached_tokens", "cachedTokens")
    return beside or within or (within if beside is None else 0)


def _cache_write(usage: Any) -> int | None:
    details = first(usage, *_INPUT_DETAILS)
    # LangChain gives 0 for the sum when it lists the writes by their lifetime.
    by_lifetime = (_count(details, "ephemeral_5m_input_tokens") or 0) + (_kept_an_hour(usage) or 0)
    within = _detail(details, "cache_creation", "cache_write_tokens", "cache_creation_tokens")
    return _count(usage, *_WRITE_APART) or within or by_lifetime or within


def _kept_an_hour(usage: Any) -> int | None:
    details = first(usage, *_INPUT_DETAILS)
    holder = first(usage, "cache_creation") or first(details, "cache_creation_token_details") or details
    return _count(holder, "ephemeral_1h_input_tokens")


def _reasoning(usage: Any) -> int | None:
    return _count(usage, *_REASONING_APART) or _detail(first(usage, *_OUTPUT_DETAILS), "reasoning", "reasoning_tokens")


def _detail(details: Any, name: str, *others: str) -> int | None:
    return _count(details, name, *others, *(f"{tier}_{name}" for tier in _TIERS)) if details else None


def _service_tier(usage: Any) -> Any:
    named = first(usage, "service_tier", "serviceTier", "traffic_type", "trafficType")
    return named or next((tier for tier in _TIERS if first(first(usage, *_INPUT_DETAILS), tier) is not None), None)


def _billed(usage: Any) -> Any:
    cost = first(usage, "cost")
    if first(usage, "is_byok"):  # OpenRouter's cost is then only its fee, and the provider bills the rest
        return cost + dig(usage, "cost_details", "upstream_inference_cost")
    return first(cost, "total_cost") or cost  # Perplexity itemises it


def _cached_details(usage: Any) -> Any:
    within = first(first(usage, *_INPUT_DETAILS), "cached_tokens_details")
    return within or first(usage, "cache_tokens_details", "cacheTokensDetails")


def _medium(medium: str, details_of: Reader) -> Reader:
    def read(usage: Any) -> int | None:
        details = details_of(usage)
        if isinstance(details, list):  # Gemini
            listed = (each for each in objects(details) if str(each.get("modality")).lower().endswith(medium))
            return _count(next(listed, None), "token_count", "tokenCount")
        return _count(details, f"{medium}_tokens", medium)

    return read


_DETAILS: tuple[Reader, ...] = (
    lambda usage: first(usage, *_INPUT_DETAILS),
    _cached_details,
    lambda usage: first(usage, *_OUTPUT_DETAILS),
)
COUNTS: dict[str, Reader] = {
    attr.GEN_AI_USAGE_INPUT_TOKENS: lambda usage: _totals(usage)[0],
    attr.GEN_AI_USAGE_OUTPUT_TOKENS: lambda usage: _totals(usage)[1],
    attr.GEN_AI_USAGE_CACHE_READ_INPUT_TOKENS: _cache_read,
    attr.GEN_AI_USAGE_CACHE_WRITE_INPUT_TOKENS: _cache_write,
    attr.GEN_AI_USAGE_REASONING_OUTPUT_TOKENS: _reasoning,
    attr.SPANSIEVE_COST_CACHE_WRITE_1H_TOKENS: _kept_an_hour,
    attr.SPANSIEVE_COST_WEB_SEARCHES: lambda usage: _count(
        first(usage, "server_tool_use") or first(usage, *_INPUT_DETAILS), "web_search_requests"
    ),
    **{
        key: _medium(medium, details_of)
        for medium, keys in MEDIA_TOKENS.items()
        for key, details_of in zip(keys, _DETAILS, strict=True)
    },
}
TERMS: dict[str, Reader] = {
    attr.SPANSIEVE_COST_RESPONSE_SERVICE_TIER: _service_tier,
    attr.SPANSIEVE_COST_RESPONSE_SPEED: lambda usage: first(usage, "speed"),
    attr.SPANSIEVE_COST_BILLED_USD: _billed,
    attr.SPANSIEVE_COST_REPORTED_USD: lambda usage: first(usage, "total_cost"),
    # LangChain reports a cost of 0 for an answer from its response cache.
    attr.SPANSIEVE_COST_SOURCE: lambda usage: CostSource.RESPONSE_CACHE if first(usage, "total_cost") == 0 else None,
}


def in_response(response: Any) -> Any:
    if usage := first(response, "usage", "usage_metadata", "usageMetadata"):
        return usage
    # In LangChain, only the message has the right usage for cached answers and streamed calls.
    message = dig(response, "generations", 0, 0, "message")
    return first(first(message, "kwargs") or message, "usage_metadata") or dig(response, "llm_output", "token_usage")


def served_tier(response: Any) -> Any:
    """OpenAI and Bedrock name the tier beside the usage, and not in it."""
    message = dig(response, "generations", 0, 0, "message")
    about = first(first(message, "kwargs") or message or response, "response_metadata")
    holders = (response, about, first(response, "llm_output"))
    return next(filter(None, (first(each, "service_tier", "serviceTier") for each in holders)), None)


def _count(holder: Any, *keys: str) -> int | None:
    value = first(holder, *keys)
    if isinstance(value, str) and value.isdecimal():
        return int(value)
    return int(value) if isinstance(value, int | float) and not isinstance(value, bool) else None
