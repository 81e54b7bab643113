"""OpenTelemetry's instrumentation of the AWS SDKs, which passes Bedrock's counts on as they are."""

from spansieve.normalise.mapping import Dialect
from spansieve_model.json_values import first
from spansieve_semconv import attributes as attr

_RPC = ("rpc.system", "rpc.system.name")

DIALECT = Dialect(
    signature_keys=frozenset(_RPC),
    confirms=lambda record: first(record.attributes, *_RPC) == "aws-api" and attr.GEN_AI_REQUEST_MODEL in record,
    cache_apart=lambda record: "gen_ai.usage.total_tokens" not in record,  # a total shows it by itself
)
