"""Stops the raw text that the mask stage cannot handle: text in ids, and records on which masking fails."""

from typing import Any

from opentelemetry.proto.trace.v1.trace_pb2 import Span

from spansieve.config.keys import Key
from spansieve_model import walk
from spansieve_model.placeholders import UNMASKABLE
from spansieve_model.signals import LOGS, TRACES, Request, Signal
from spansieve_model.values import add_pairs

_KEPT_OF_SPANS = ("parent_span_id", "flags", "kind", "start_time_unix_nano", "end_time_unix_nano")
_ID_BYTES = {"trace_id": 16, "span_id": 8, "parent_span_id": 8}
_USUAL_SIZES = ((16, 8, 8), (16, 8, 0))
_KEPT_OF_LOGS = ("severity_number", "time_unix_nano", "observed_time_unix_nano")


def repair_ids(signal: Signal, request: Request, key: Key) -> None:
    """Protobuf lets an id hold any bytes, even text. An id of the wrong length is replaced by a digest of it."""
    for item in signal.items(request):
        is_span = signal is TRACES
        if is_span and _id_sizes(item) in _USUAL_SIZES and not item.links:
            continue
        if signal is LOGS and (len(item.trace_id), len(item.span_id)) in ((0, 0), (16, 8)):
            continue
        for part in walk.parts(item):
            for field, size in _ID_BYTES.items():
                if (value := getattr(part, field, b"")) and len(value) != size:
                    setattr(part, field, bytes.fromhex(key.digest("id", value))[:size])


def _id_sizes(span: Span) -> tuple[int, int, int]:
    return len(span.trace_id), len(span.span_id), len(span.parent_span_id)


def without_text(signal: Signal, request: Request) -> Request:
    """The same items with only their ids and times, so that their traces keep their shape."""
    blank = signal.request()
    resource = getattr(blank, signal.resources_field).add()
    add_pairs(resource.resource.attributes, {"service.name": UNMASKABLE})
    items = getattr(getattr(resource, signal.scopes_field).add(), signal.items_field)
    for item in signal.items(request):
        if signal is TRACES:
            items.add(name=UNMASKABLE, status={"code": item.status.code}, **_fields(item, _KEPT_OF_SPANS))
        elif signal is LOGS:
            items.add(body={"string_value": UNMASKABLE}, **_fields(item, _KEPT_OF_LOGS))
        else:
            items.add(name=UNMASKABLE)
    return blank


def _fields(item: Any, names: tuple[str, ...]) -> dict[str, Any]:
    return {name: getattr(item, name) for name in ("trace_id", "span_id", *names)}
