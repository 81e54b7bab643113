"""BeeAI for TypeScript. OpenInference makes a span of each event, such as a call's start, success and finish."""

from spansieve.normalise.mapping import AttributeMapping, Dialect
from spansieve_model import Record
from spansieve_semconv import attributes as attr


def _ends_a_call(record: Record) -> bool:
    """Each call ends in one of these two events. An agent's own events repeat those of its tools."""
    return record.text("name") in ("success", "error") and record.text("target").startswith(("backend.", "tool."))


DIALECT = Dialect(
    signature_keys=frozenset({"openinference.span.kind"}),
    # The target is the event's path, such as "tool.search.wikipedia.success".
    confirms=lambda record: "name" in record and record.text("target").endswith(f".{record.text('name')}"),
    not_a_call=lambda record: not _ends_a_call(record),
    mappings=(
        AttributeMapping(attr.GEN_AI_TOOL_NAME, lambda record: record.text("target").split(".")[-2]),
        AttributeMapping(attr.GEN_AI_TOOL_CALL_ARGUMENTS, "tool.parameters"),
    ),
    failed=lambda record: record.text("name") == "error",
)
