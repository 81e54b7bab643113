"""Makes input counts include cached tokens and output counts include reasoning. Only model calls keep their counts."""

from collections.abc import Iterable
from itertools import combinations

from spansieve.normalise.dialects import names
from spansieve.normalise.mapping import Dialect, Use
from spansieve.normalise.shapes.usage import CACHE_APART
from spansieve_model import Record
from spansieve_semconv import attributes as attr

USAGE = "gen_ai.usage."
REPEATED_USAGE = f"{attr.SPANSIEVE_REPEATED}.usage."
_TOTALS = names(Use.TOTAL_TOKENS)
_INPUT, _OUTPUT = attr.GEN_AI_USAGE_INPUT_TOKENS, attr.GEN_AI_USAGE_OUTPUT_TOKENS
_REASONING = attr.GEN_AI_USAGE_REASONING_OUTPUT_TOKENS
PART_OF = {  # each count, and the total that includes it
    attr.GEN_AI_USAGE_CACHE_READ_INPUT_TOKENS: _INPUT,
    attr.GEN_AI_USAGE_CACHE_WRITE_INPUT_TOKENS: _INPUT,
    _REASONING: _OUTPUT,
}


def is_set_aside(record: Record) -> bool:
    return f"{REPEATED_USAGE}input_tokens" in record.attributes or f"{REPEATED_USAGE}output_tokens" in record.attributes


def set_aside(record: Record) -> None:
    """Moves the counts to `spansieve.repeated.usage.*`, so that a sum over all spans counts each token once."""
    for key, count in record.take(record.keys(USAGE)).items():
        record.put(REPEATED_USAGE + key.removeprefix(USAGE), count)


def make_inclusive(record: Record, dialects: Iterable[Dialect]) -> None:
    """Anthropic leaves cached tokens out of the input and Gemini reasoning out of the output. Some libraries add them.

    So parts are added only on proof: they exceed their whole, they sum to what the total has above input plus output,
    or the dialect knows. If the total is still higher after that, the rest counts as reasoning tokens.
    """

    def count(key: str) -> int:
        value = record.attributes.get(key)
        return value if type(value) is int else 0

    parts = {key: count(key) for key, whole in PART_OF.items() if count(key) > 0 and record.number(whole) is not None}
    surplus = max(map(count, _TOTALS)) - count(_INPUT) - count(_OUTPUT)
    groups = (group for size in range(len(parts), 0, -1) for group in combinations(parts, size))
    apart = set(next((group for group in groups if sum(parts[key] for key in group) == surplus), ()))
    cache_apart = bool(parts) and any(each.cache_apart(record) for each in dialects if each.cache_apart)
    for whole in (_INPUT, _OUTPUT):
        its_parts = {key: part for key, part in parts.items() if PART_OF[key] == whole}
        added = sum(part for key, part in its_parts.items() if key in apart)
        if sum(its_parts.values()) > count(whole) + added or (cache_apart and whole == _INPUT):
            added = sum(its_parts.values())
        if added:
            record.replace(whole, count(whole) + added)
            surplus -= added
    if surplus > 0 and count(_INPUT) and count(_OUTPUT) > 0 and not count(_REASONING):
        called = (record.text(attr.GEN_AI_PROVIDER_NAME), record.text(attr.GEN_AI_REQUEST_MODEL))
        if not any(map(CACHE_APART.search, called)):  # or else the surplus is cached tokens
            record.replace(_OUTPUT, count(_OUTPUT) + surplus)
            record.replace(_REASONING, surplus)
