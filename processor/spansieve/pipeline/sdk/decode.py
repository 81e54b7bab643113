"""Turns masked OTLP back into the SDK's own objects, so that any exporter can take it. The SDK only encodes."""

from collections.abc import Iterator
from typing import Any

from opentelemetry.attributes import BoundedAttributes
from opentelemetry.proto.trace.v1.trace_pb2 import SPAN_FLAGS_CONTEXT_IS_REMOTE_MASK
from opentelemetry.sdk.resources import Resource
from opentelemetry.sdk.trace import Event, ReadableSpan
from opentelemetry.sdk.util import BoundedList
from opentelemetry.sdk.util.instrumentation import InstrumentationScope
from opentelemetry.trace import (
    Link,
    SpanContext,
    SpanKind,
    Status,
    StatusCode,
    TraceFlags,
    TraceState,
)

from spansieve_model.signals import TRACES, Request, Signal
from spansieve_model.values import read_pairs


def spans(request: Request) -> Iterator[ReadableSpan]:
    for resource, scope, span in items_of(TRACES, request):
        trace_id = int.from_bytes(span.trace_id)
        state = TraceState.from_header([span.trace_state]) if span.trace_state else None
        code = StatusCode(span.status.code)
        events = [Event(each.name, attributes_of(each), each.time_unix_nano) for each in span.events]
        links = [Link(_context(each, each.span_id), attributes_of(each)) for each in span.links]
        yield ReadableSpan(
            span.name,
            SpanContext(trace_id, int.from_bytes(span.span_id), False, TraceFlags(span.flags & 0xFF), state),
            _context(span, span.parent_span_id) if span.parent_span_id else None,
            resource,
            attributes_of(span),
            _counting(events, span.dropped_events_count),
            _counting(links, span.dropped_links_count),
            SpanKind(max(span.kind - 1, 0)),  # OTLP counts from "unspecified"
            status=Status(code, span.status.message or None if code is StatusCode.ERROR else None),
            start_time=span.start_time_unix_nano,
            end_time=span.end_time_unix_nano,
            instrumentation_scope=scope,
        )


def items_of(signal: Signal, request: Request) -> Iterator[tuple[Resource, InstrumentationScope, Any]]:
    for group, scoped in signal.scopes(request):
        resource, named = Resource(read_pairs(group.resource.attributes), group.schema_url), scoped.scope
        scope = InstrumentationScope(named.name, named.version, scoped.schema_url, read_pairs(named.attributes))
        yield from ((resource, scope, item) for item in getattr(scoped, signal.items_field))


def _context(holder: Any, span_id: bytes) -> SpanContext:
    is_remote = bool(holder.flags & SPAN_FLAGS_CONTEXT_IS_REMOTE_MASK)
    return SpanContext(int.from_bytes(holder.trace_id), int.from_bytes(span_id), is_remote)


def attributes_of(holder: Any) -> BoundedAttributes:
    attributes = BoundedAttributes(attributes=read_pairs(holder.attributes))
    attributes.dropped = holder.dropped_attributes_count
    return attributes


def _counting(items: list[Any], dropped: int) -> BoundedList[Any]:
    counted = BoundedList.from_seq(None, items)
    counted.dropped = dropped
    return counted
