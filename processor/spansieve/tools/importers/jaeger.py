"""Reads the JSON that Jaeger's UI downloads and /api/traces returns. Some OTLP fields are tags in that format."""

import base64
from collections.abc import Callable
from typing import Any

from opentelemetry.proto.trace.v1.trace_pb2 import Span, Status

from spansieve.tools.importers.entries import Entry, entry, hex_id, reading
from spansieve_model.json_values import Object, dig, listed
from spansieve_model.repair import repair_json
from spansieve_model.values import add_pairs
from spansieve_semconv import attributes as attr

# An integer that JavaScript would round comes as a string.
_FROM_TEXT: dict[str, Callable[[str], object]] = {
    "int64": int,
    "float64": float,
    "bool": lambda text: text.lower() == "true",
    "binary": base64.b64decode,
}
_KINDS = {name.removeprefix("SPAN_KIND_").lower(): kind for name, kind in Span.SpanKind.items()}
_STATUSES = {"OK": Status.STATUS_CODE_OK, "ERROR": Status.STATUS_CODE_ERROR}


def is_jaeger(document: Object) -> bool:
    return any(dig(trace, "spans", 0, "operationName") is not None for trace in _traces(document))


def entries_in(document: Object) -> list[Entry]:
    repair_json(document)
    with reading("a span in Jaeger's JSON"):
        return [_entry(span, trace) for trace in _traces(document) for span in trace["spans"]]


def _traces(document: Object) -> list[Any]:
    return listed(document.get("data", document))


def _entry(saved: Object, trace: Object) -> Entry:
    tags, start = _tags(saved.get("tags")), int(saved["startTime"]) * 1000
    span = Span(
        trace_id=hex_id(saved["traceID"], 16),
        span_id=hex_id(saved["spanID"], 8),
        parent_span_id=hex_id(saved.get("parentSpanID"), 8),
        name=saved["operationName"],
        kind=_KINDS.get(str(tags.pop("span.kind", "")).lower(), Span.SPAN_KIND_INTERNAL),
        trace_state=tags.pop("w3c.tracestate", None),
        start_time_unix_nano=start,
        end_time_unix_nano=start + int(saved["duration"]) * 1000,
        status=_status(tags),
    )
    # As in Jaeger, a span with no CHILD_OF reference becomes the child of a span in its trace that it FOLLOWS_FROM.
    for reference in sorted(saved.get("references") or [], key=lambda each: each["refType"].upper() != "CHILD_OF"):
        trace_id, span_id = hex_id(reference["traceID"], 16), hex_id(reference["spanID"], 8)
        if trace_id == span.trace_id and span.parent_span_id in (b"", span_id):
            span.parent_span_id = span_id
        else:
            span.links.add(trace_id=trace_id, span_id=span_id)
    for log in saved.get("logs") or []:
        fields = _tags(log.get("fields"))
        event = span.events.add(name=str(fields.pop("event", "")), time_unix_nano=int(log["timestamp"]) * 1000)
        add_pairs(event.attributes, fields)
    tags.pop("internal.span.format", None)
    scope = {key: tags.pop(f"otel.scope.{key}", tags.pop(f"otel.library.{key}", None)) for key in ("name", "version")}
    process = saved.get("process") or trace["processes"][saved["processID"]]
    return entry(span, tags, {attr.SERVICE_NAME: process["serviceName"]} | _tags(process.get("tags")), scope)


def _status(tags: Object) -> Status:
    code = _STATUSES.get(str(tags.pop("otel.status_code", "")).upper(), Status.STATUS_CODE_UNSET)
    if tags.get("error") in (True, "true"):
        del tags["error"]
        code = Status.STATUS_CODE_ERROR
    return Status(code=code, message=tags.pop("otel.status_description", None))


def _tags(tags: list[Object] | None) -> Object:
    return {tag["key"]: _typed(tag.get("value"), tag.get("type", "").lower()) for tag in tags or []}


def _typed(value: object, type: str) -> object:
    if isinstance(value, str) and type in _FROM_TEXT:
        return _FROM_TEXT[type](value)
    return float(value) if type == "float64" and isinstance(value, int) else value
