"""Spans and log records as the Python SDK's `to_json` writes them. Its spans have no scope and no flags."""

import ast
from collections.abc import Iterator
from datetime import UTC, datetime, timedelta
from typing import Any

from opentelemetry.proto.logs.v1.logs_pb2 import LogRecord
from opentelemetry.proto.trace.v1.trace_pb2 import Span, Status

from spansieve.tools.importers.entries import Entry, entry, hex_id, reading
from spansieve_model.json_values import Object
from spansieve_model.values import add_pairs, write

SIGNATURE = r'"kind": ?"SpanKind\.|"trace_state": ?"\[|"dropped_attributes": ?\d'
_EPOCH = datetime.fromtimestamp(0, UTC)


def entries_in(document: object) -> Iterator[Entry]:
    """Find the records at any depth, since people also save them in a list or under a key of their own."""
    if isinstance(document, dict) and {"context", "kind", "start_time"} <= document.keys():
        with reading("the span"):
            yield _span(document)
    elif isinstance(document, dict) and {"body", "severity_number"} <= document.keys():
        with reading("the log record"):
            yield _log(document)
    elif isinstance(document, dict | list):
        for inner in document.values() if isinstance(document, dict) else document:
            yield from entries_in(inner)


def _span(saved: Object) -> Entry:
    status = saved.get("status") or {}
    span = Span(
        **_ids(saved["context"]),
        parent_span_id=hex_id(saved.get("parent_id"), 8),
        name=saved["name"],
        kind=Span.SpanKind.Value(f"SPAN_KIND_{saved['kind'].removeprefix('SpanKind.').upper()}"),
        start_time_unix_nano=_nanoseconds(saved["start_time"]),
        end_time_unix_nano=_nanoseconds(saved["end_time"]),
        status=Status(code=Status.StatusCode.Value(f"STATUS_CODE_{status.get('status_code', 'UNSET').upper()}")),
    )
    span.status.message = status.get("description") or ""
    for each in saved.get("events") or []:
        event = span.events.add(name=each["name"], time_unix_nano=_nanoseconds(each["timestamp"]))
        add_pairs(event.attributes, each.get("attributes") or {})
    for each in saved.get("links") or []:
        add_pairs(span.links.add(**_ids(each["context"])).attributes, each.get("attributes") or {})
    return entry(span, saved.get("attributes"), _resource(saved), saved.get("instrumentation_scope"))


def _log(saved: Object) -> Entry:
    severity = saved["severity_number"]
    if isinstance(severity, str):  # older SDKs print `<SeverityNumber.INFO: 9>`
        severity = int("".join(filter(str.isdecimal, severity.rpartition(":")[2])) or 0)
    log = LogRecord(
        **_ids(saved),
        time_unix_nano=_nanoseconds(saved.get("timestamp")),
        observed_time_unix_nano=_nanoseconds(saved.get("observed_timestamp")),
        severity_number=severity,
        severity_text=saved.get("severity_text") or "",
        event_name=saved.get("event_name") or "",
        flags=saved.get("trace_flags") or 0,
        dropped_attributes_count=saved.get("dropped_attributes") or 0,
    )
    if saved["body"] is not None:
        write(log.body, saved["body"])
    return entry(log, saved.get("attributes"), _resource(saved), saved.get("instrumentation_scope"))


def _ids(context: Object) -> dict[str, Any]:
    return {"trace_id": hex_id(context["trace_id"], 16), "span_id": hex_id(context["span_id"], 8)}


def _resource(saved: Object) -> Any:
    """Older SDKs print the attributes alone, or for a log record their repr."""
    resource = saved.get("resource") or {}
    if not isinstance(resource, str):
        return resource.get("attributes", resource)
    try:
        return ast.literal_eval(resource[resource.index("{") : resource.rindex("}") + 1])
    except (SyntaxError, MemoryError):
        raise ValueError from None


def _nanoseconds(text: str | None) -> int:
    if not text:
        return 0
    time = datetime.fromisoformat(text)
    return (time.replace(tzinfo=time.tzinfo or UTC) - _EPOCH) // timedelta(microseconds=1) * 1000
