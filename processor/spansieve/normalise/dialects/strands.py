"""Strands Agents. Its messages are span events, which the shared dialect reads."""

from spansieve.normalise.convert import milliseconds
from spansieve.normalise.mapping import AttributeMapping, Dialect
from spansieve.normalise.shapes import parts
from spansieve_model import Record
from spansieve_model.json_values import as_text, first
from spansieve_semconv import attributes as attr


def _unwrap_result(record: Record) -> None:
    """The standard key holds Bedrock's content blocks."""
    blocks = record.parsed(attr.GEN_AI_TOOL_CALL_RESULT)
    if isinstance(blocks, list) and (inner := parts.tool_output(blocks)) is not blocks and inner is not None:
        record.replace(attr.GEN_AI_TOOL_CALL_RESULT, as_text(inner))


DIALECT = Dialect(
    signature_keys=frozenset({"gen_ai.event.start_time"}),
    mappings=(
        AttributeMapping(
            attr.GEN_AI_RESPONSE_TIME_TO_FIRST_CHUNK, "gen_ai.server.time_to_first_token", via=milliseconds
        ),
    ),
    repair=_unwrap_result,
    failed=lambda record: first(record.attributes, "gen_ai.tool.status", "tool.status") == "error",
)
