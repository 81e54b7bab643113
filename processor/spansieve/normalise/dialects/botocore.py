"""OpenTelemetry's instrumentation of the AWS SDKs, which passes Bedrock's counts on as they are."""

from spansieve.normalise.convert import count
from spansieve.normalise.mapping import Dialect
from spansieve_model import Record
from spansieve_model.json_values import first
from spansieve_semconv import attributes as attr

_RPC = ("rpc.system", "rpc.system.name")
_READ = (attr.GEN_AI_USAGE_CACHE_READ_INPUT_TOKENS, "gen_ai.usage.cache_read_input_tokens")
_WRITTEN = (
    attr.GEN_AI_USAGE_CACHE_WRITE_INPUT_TOKENS,
    *(f"gen_ai.usage.cache_{name}input_tokens" for name in ("creation.", "creation_", "write_")),
)


def _add_cached(record: Record) -> None:
    values = record.attributes
    sent = count(values.get(attr.GEN_AI_USAGE_INPUT_TOKENS))
    cached = sum(count(first(values, *keys)) or 0 for keys in (_READ, _WRITTEN))
    if sent is not None and cached and "gen_ai.usage.total_tokens" not in values:  # with a total, tokens.py decides
        record.replace(attr.GEN_AI_USAGE_INPUT_TOKENS, sent + cached)


DIALECT = Dialect(
    signature_keys=frozenset(_RPC),
    confirms=lambda record: first(record.attributes, *_RPC) == "aws-api" and attr.GEN_AI_REQUEST_MODEL in record,
    repair=_add_cached,
)
