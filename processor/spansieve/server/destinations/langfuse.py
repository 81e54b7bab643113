"""Langfuse knows cache writes by a name of its own. Under the standard name it adds them to the input again."""

from collections.abc import Callable

from spansieve_model.signals import TRACES, Signal
from spansieve_semconv.attributes import GEN_AI_USAGE_CACHE_WRITE_INPUT_TOKENS

_PATH, _CACHE_WRITES = "/api/public/otel", "gen_ai.usage.input_cache_creation"


def is_at(url: str) -> bool:
    return _PATH in url


def prepared(then: Callable[[Signal, bytes], bytes], signal: Signal, body: bytes) -> bytes:
    if signal is TRACES and GEN_AI_USAGE_CACHE_WRITE_INPUT_TOKENS.encode() in body:
        request = TRACES.parse(body)
        for pair in (pair for span in TRACES.items(request) for pair in span.attributes):
            if pair.key == GEN_AI_USAGE_CACHE_WRITE_INPUT_TOKENS:
                pair.key = _CACHE_WRITES
        body = request.SerializeToString()
    return then(signal, body)
