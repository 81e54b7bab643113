"""OpenLIT. The shared dialect reads most of its keys."""

from typing import Any

from spansieve.normalise.mapping import AttributeMapping, Dialect, Json, Use
from spansieve_model import Record
from spansieve_model.json_values import first
from spansieve_semconv import attributes as attr


def _time_to_first_chunk(record: Record) -> Any:
    """Without streaming, OpenLIT puts the whole call's duration under this key."""
    streamed = first(record.attributes, attr.GEN_AI_REQUEST_STREAM, "gen_ai.request.is_stream") is True
    return record.attributes.get("gen_ai.server.time_to_first_token") if streamed else None


DIALECT = Dialect(
    context=frozenset({"gen_ai.sdk.version", "gen_ai.application_name", "gen_ai.request.is_stream"}),
    mappings=(
        AttributeMapping(attr.GEN_AI_RESPONSE_TIME_TO_FIRST_CHUNK, _time_to_first_chunk),
        AttributeMapping(attr.GEN_AI_INPUT_MESSAGES, Json("gen_ai.content.prompt")),
        AttributeMapping(attr.GEN_AI_OUTPUT_MESSAGES, "gen_ai.content.completion"),
    ),
    failed=lambda record: record.attributes.get("gen_ai.tool.execution.success") is False,
    names={Use.HISTORY: "gen_ai.content.prompt"},
)
