"""Pipecat. Its realtime services name the model on every span, though only a response is a model call."""

from spansieve.normalise import payloads
from spansieve.normalise.mapping import AttributeMapping, Dialect, Json
from spansieve.normalise.shapes.usage import CACHE_APART
from spansieve_model import Record
from spansieve_semconv import attributes as attr

_OPERATION, _RESPONSE = "service.operation", "llm_response"


def _is_own(record: Record) -> bool:
    name = payloads.span_name(record)
    return record.text(_OPERATION).startswith("llm_") or name == _RESPONSE or (name == "llm" and "stream" in record)


DIALECT = Dialect(
    signature_keys=frozenset({_OPERATION, attr.GEN_AI_OUTPUT_TYPE}),
    confirms=_is_own,
    not_a_call=lambda record: record.text(_OPERATION) not in ("", _RESPONSE),
    mappings=(
        AttributeMapping(attr.GEN_AI_INPUT_MESSAGES, Json("input")),
        AttributeMapping(attr.GEN_AI_OUTPUT_MESSAGES, "output", "text_output"),
        AttributeMapping(attr.GEN_AI_TOOL_DEFINITIONS, Json("tools")),
        AttributeMapping(attr.GEN_AI_REQUEST_STREAM, "stream"),
        AttributeMapping(attr.GEN_AI_RESPONSE_TIME_TO_FIRST_CHUNK, "metrics.ttfb"),
    ),
    cache_apart=lambda record: bool(CACHE_APART.search(record.text(attr.GEN_AI_PROVIDER_NAME))),
    # Its content is under `input`, `output` and `transcript`. Other software uses those keys too, so none is listed.
    metadata=_OPERATION,
)
