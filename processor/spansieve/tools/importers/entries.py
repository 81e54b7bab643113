"""Readers of formats other than OTLP produce entries, and this module gathers the entries into OTLP requests."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from itertools import groupby
from typing import NamedTuple

from opentelemetry.proto.common.v1.common_pb2 import InstrumentationScope
from opentelemetry.proto.logs.v1.logs_pb2 import LogRecord
from opentelemetry.proto.resource.v1.resource_pb2 import Resource
from opentelemetry.proto.trace.v1.trace_pb2 import Span

from spansieve_model.json_values import Object, dig
from spansieve_model.otlp_json import InvalidOtlp
from spansieve_model.signals import LOGS, TRACES, Request, Signal
from spansieve_model.values import add_pairs

_BATCH = 512  # the SDKs' default batch size


class Entry(NamedTuple):
    item: Span | LogRecord
    resource: Resource
    scope: InstrumentationScope


def entry(item: Span | LogRecord, attributes: Object | None, resource: Object | None, scope: Object | None) -> Entry:
    made = Entry(item, Resource(), InstrumentationScope(name=dig(scope, "name"), version=dig(scope, "version")))
    add_pairs(item.attributes, attributes or {})
    add_pairs(made.resource.attributes, resource or {})
    return made


def gathered(entries: Iterable[Entry]) -> Iterator[tuple[Signal, Request]]:
    waiting: dict[Signal, list[Entry]] = {TRACES: [], LOGS: []}
    for each in entries:
        signal = TRACES if isinstance(each.item, Span) else LOGS
        waiting[signal].append(each)
        if len(waiting[signal]) == _BATCH:
            yield signal, _request(signal, waiting[signal])
            waiting[signal] = []
    yield from ((signal, _request(signal, rest)) for signal, rest in waiting.items() if rest)


def _request(signal: Signal, entries: list[Entry]) -> Request:
    request = signal.request()
    for resource, of_resource in groupby(entries, lambda each: each.resource):
        scopes = getattr(getattr(request, signal.resources_field).add(resource=resource), signal.scopes_field)
        for scope, of_scope in groupby(of_resource, lambda each: each.scope):
            getattr(scopes.add(scope=scope), signal.items_field).extend(each.item for each in of_scope)
    return request


def hex_id(text: str | None, size: int) -> bytes:
    """Jaeger leaves out leading zeros, and Python writes `0x`. All zeros stand for no id."""
    number = int(text or "0", 16)
    return number.to_bytes(size) if number else b""


@contextmanager
def reading(what: str) -> Iterator[None]:
    """Turn a conversion error into InvalidOtlp, because Python's own message would quote the raw value."""
    try:
        yield
    except (LookupError, TypeError, ValueError, AttributeError, OverflowError):
        raise InvalidOtlp(f"{what} lacks a field, or has an id, time or other value of the wrong type") from None
