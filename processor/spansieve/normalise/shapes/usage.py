"""A provider's usage object as inclusive counts: input with its cached tokens, output with its reasoning."""

from collections.abc import Callable
from typing import Any

from spansieve_model.json_values import dig, first, objects
from spansieve_model.record import MEDIA_TOKENS
from spansieve_semconv import attributes as attr
from spansieve_semconv.enums import CostSource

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

Reader = Callable[[Any], Any]


def _totals(usage: Any) -> tuple[int | None, int | None]:
    sent = _count(usage, *_INPUT, "input")
    written = _count(usage, *_OUTPUT, "candidates_token_count", "candidatesTokenCount", "output")
    # A total that is just input plus output shows that a library has done the adding.
    if first(usage, *_TOTAL) == (sent or 0) + (written or 0):
        return sent, written
    if sent is not None:
        sent += (_count(usage, *_READ_APART) or 0) + (_count(usage, *_WRITE_APART) or 0)
    if (reasoning := _count(usage, *_REASONING_APART)) is not None:
        written = (written or 0) + reasoning
    elif sent and written and first(usage, "completion_tokens"):  # Gemini and Grok behind OpenAI's API
        written = max(written, (_count(usage, *_TOTAL) or 0) - sent)
    return sent, written


def _cache_read(usage: Any) -> int | None:
    beside = _count(usage, *_READ_APART, "cached_content_token_count", "cachedContentTokenCount")
    within = _count(first(usage, *_INPUT_DETAILS), "cached_tokens", "cache_read")
    return beside or within or (within if beside is None else 0)


def _cache_write(usage: Any) -> int | None:
    details = first(usage, *_INPUT_DETAILS)
    # LangChain gives 0 for the sum when it lists the writes by their lifetime.
    by_lifetime = (_count(details, "ephemeral_5m_input_tokens") or 0) + (_kept_an_hour(usage) or 0)
    within = _count(details, "cache_creation", "cache_write_tokens", "cache_creation_tokens")
    return _count(usage, *_WRITE_APART) or within or by_lifetime or within


def _kept_an_hour(usage: Any) -> int | None:
    details = first(usage, *_INPUT_DETAILS)
    holder = first(usage, "cache_creation") or first(details, "cache_creation_token_details") or details
    return _count(holder, "ephemeral_1h_input_tokens")


def _reasoning(usage: Any) -> int | None:
    return _count(usage, *_REASONING_APART) or _count(first(usage, *_OUTPUT_DETAILS), "reasoning_tokens", "reasoning")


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
READERS: dict[str, Reader] = {
    attr.GEN_AI_USAGE_INPUT_TOKENS: lambda usage: _totals(usage)[0],
    attr.GEN_AI_USAGE_OUTPUT_TOKENS: lambda usage: _totals(usage)[1],
    attr.GEN_AI_USAGE_CACHE_READ_INPUT_TOKENS: _cache_read,
    attr.GEN_AI_USAGE_CACHE_WRITE_INPUT_TOKENS: _cache_write,
    attr.GEN_AI_USAGE_REASONING_OUTPUT_TOKENS: _reasoning,
    attr.SPANSIEVE_COST_CACHE_WRITE_1H_TOKENS: _kept_an_hour,
    attr.SPANSIEVE_COST_REPORTED_USD: lambda usage: first(usage, "cost", "total_cost"),
    # LangChain reports a cost of 0 for an answer from its response cache.
    attr.SPANSIEVE_COST_SOURCE: lambda usage: CostSource.RESPONSE_CACHE if first(usage, "total_cost") == 0 else None,
    **{
        key: _medium(medium, details_of)
        for medium, keys in MEDIA_TOKENS.items()
        for key, details_of in zip(keys, _DETAILS, strict=True)
    },
}


def in_response(response: Any) -> Any:
    if usage := first(response, "usage", "usage_metadata", "usageMetadata"):
        return usage
    # In LangChain, only the message has the right usage for cached answers and streamed calls.
    message = dig(response, "generations", 0, 0, "message")
    return first(first(message, "kwargs") or message, "usage_metadata") or dig(response, "llm_output", "token_usage")


def _count(holder: Any, *keys: str) -> int | None:
    value = first(holder, *keys)
    if isinstance(value, str) and value.isdecimal():
        return int(value)
    return int(value) if isinstance(value, int | float) and not isinstance(value, bool) else None
