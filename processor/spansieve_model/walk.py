"""The one walker over the text in OTLP data. Code that must reach all of a record's text goes through it."""

from collections.abc import Iterator, Sequence
from typing import Any

from opentelemetry.proto.common.v1.common_pb2 import AnyValue, InstrumentationScope
from opentelemetry.proto.logs.v1.logs_pb2 import LogRecord
from opentelemetry.proto.metrics.v1.metrics_pb2 import Exemplar, Metric
from opentelemetry.proto.trace.v1.trace_pb2 import Span

from spansieve_model.values import Pairs

# The string fields of each kind of part, with the location that `spansieve scan` prints for them.
_TEXT_FIELDS: dict[type, dict[str, str]] = {
    InstrumentationScope: {"name": "scope name", "version": "scope version"},
    Span: {"name": "span name", "trace_state": "trace state"},
    Span.Event: {"name": "event name"},
    Span.Link: {"trace_state": "trace state"},
    LogRecord: {"severity_text": "severity", "event_name": "event name"},
    Metric: {"name": "metric name", "description": "metric description", "unit": "metric unit"},
}
_ATTRIBUTES_FIELDS: dict[type, str] = {Metric: "metadata", Exemplar: "filtered_attributes"}


def parts(item: Any) -> list[Any]:
    """The item, and then every message inside it that has attributes: events and links, or points and exemplars."""
    if isinstance(item, Span):
        return [item, *item.events, *item.links]
    if isinstance(item, Metric):
        return [item, *(part for point in data_points(item) for part in parts(point))]
    return [item, *getattr(item, "exemplars", ())]


def data_points(metric: Metric) -> Sequence[Any]:
    kind = metric.WhichOneof("data")
    return getattr(metric, kind).data_points if kind else ()


def attributes(part: Any) -> Pairs:
    pairs: Pairs = getattr(part, _ATTRIBUTES_FIELDS.get(type(part), "attributes"))
    return pairs


def text_fields(part: Any) -> list[tuple[Any, str, str]]:
    """(message, field name, location) of each string field that is set, outside the attributes and the log body."""
    found = [
        (part, name, location) for name, location in _TEXT_FIELDS.get(type(part), {}).items() if getattr(part, name)
    ]
    if type(part) is Span and part.status.message:
        found.append((part.status, "message", "status message"))
    return found


def values(item: Any) -> Iterator[tuple[str, AnyValue]]:
    """The key and value of each attribute of each part. A log record's body comes last, with an empty key."""
    for part in parts(item):
        for pair in attributes(part):
            yield pair.key, pair.value
    if isinstance(item, LogRecord):
        yield "", item.body


def leaves(value: AnyValue, path: tuple[str, ...] = ()) -> Iterator[tuple[tuple[str, ...], AnyValue]]:
    """Each scalar inside nested lists and maps, with the keys of the maps that lead to it."""
    kind = value.WhichOneof("value")
    if kind == "array_value":
        for item in value.array_value.values:
            yield from leaves(item, path)
    elif kind == "kvlist_value":
        for pair in value.kvlist_value.values:
            yield from leaves(pair.value, (*path, pair.key))
    else:
        yield path, value
