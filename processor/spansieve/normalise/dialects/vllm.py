"""The request span of vLLM's server, and of SGLang's, which has its keys. It may name no model."""

from spansieve.normalise.mapping import Advice, AttributeMapping, Dialect
from spansieve_semconv import attributes as attr
from spansieve_semconv.enums import Operation

_LATENCY = "gen_ai.latency."

DIALECT = Dialect(
    signature_keys=frozenset({f"{_LATENCY}e2e", f"{_LATENCY}time_to_first_token", f"{_LATENCY}time_in_queue"}),
    implies=lambda record: (
        Operation.EMBEDDINGS if record.text("gen_ai.request.id").startswith("embd") else Operation.CHAT
    ),
    mappings=(
        AttributeMapping(attr.GEN_AI_PROVIDER_NAME, "gen_ai.system", lambda _: "vllm"),
        AttributeMapping(attr.GEN_AI_RESPONSE_ID, "gen_ai.request.id"),
        AttributeMapping(attr.GEN_AI_REQUEST_CHOICE_COUNT, "gen_ai.request.n"),
        AttributeMapping(attr.GEN_AI_RESPONSE_TIME_TO_FIRST_CHUNK, f"{_LATENCY}time_to_first_token"),
    ),
    metadata="gen_ai.request.id",
    advice=Advice(
        no_content="vLLM records no content, so trace its client too.",
        no_model="Trace vLLM's client too, and pass `traceparent`. The client's span names the model.",
    ),
)
