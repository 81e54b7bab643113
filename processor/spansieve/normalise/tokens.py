"""Makes input counts include cached tokens and output counts include reasoning. Only model calls keep their counts."""

import re

from spansieve.normalise.dialects import names
from spansieve.normalise.mapping import Use
from spansieve_model import Record
from spansieve_semconv import attributes as attr

USAGE = "gen_ai.usage."
_REPEATED = f"{attr.SPANSIEVE_REPEATED}.usage."
_TOTALS = names(Use.TOTAL_TOKENS)
# For these models and providers, a total above input plus output is due to cached tokens, not to reasoning.
_CACHE_APART = re.compile("claude|anthropic|bedrock|nova", re.IGNORECASE)


def is_set_aside(record: Record) -> bool:
    return f"{_REPEATED}input_tokens" in record.attributes or f"{_REPEATED}output_tokens" in record.attributes


def set_aside(record: Record) -> None:
    """Moves the counts to `spansieve.repeated.usage.*`, so that a sum over all spans counts each token once."""
    for key, count in record.take(record.keys(USAGE)).items():
        record.put(_REPEATED + key.removeprefix(USAGE), count)


def make_inclusive(record: Record) -> None:
    """Anthropic leaves cached tokens out of the input and Gemini reasoning out of the output. Some libraries add them.

    So a part is added only on proof: it exceeds its whole, or it equals what the total has above input plus output.
    If the total is still higher after that, the rest counts as reasoning tokens.
    """

    def count(key: str) -> int:
        value = record.attributes.get(key)
        return value if type(value) is int else 0

    sent, written = count(attr.GEN_AI_USAGE_INPUT_TOKENS), count(attr.GEN_AI_USAGE_OUTPUT_TOKENS)
    cached = count(attr.GEN_AI_USAGE_CACHE_READ_INPUT_TOKENS) + count(attr.GEN_AI_USAGE_CACHE_WRITE_INPUT_TOKENS)
    reasoning = count(attr.GEN_AI_USAGE_REASONING_OUTPUT_TOKENS)
    surplus = max(map(count, _TOTALS)) - sent - written
    for key, whole, part in (
        (attr.GEN_AI_USAGE_INPUT_TOKENS, sent, cached),
        (attr.GEN_AI_USAGE_OUTPUT_TOKENS, written, reasoning),
    ):
        if part and type(record.attributes.get(key)) is int and whole >= 0 and (part > whole or part == surplus):
            record.replace(key, whole + part)
            surplus -= part
    if surplus > 0 and sent and written > 0 and not reasoning:
        called = (record.text(attr.GEN_AI_PROVIDER_NAME), record.text(attr.GEN_AI_REQUEST_MODEL))
        if not any(map(_CACHE_APART.search, called)):
            record.replace(attr.GEN_AI_USAGE_OUTPUT_TOKENS, written + surplus)
            record.replace(attr.GEN_AI_USAGE_REASONING_OUTPUT_TOKENS, surplus)
