"""Marked cuts of masked text, for backends that would otherwise cut it blindly or refuse the whole request."""

from heapq import nlargest
from typing import Any

from opentelemetry.proto.common.v1.common_pb2 import AnyValue

from spansieve_model.shorten import shorten
from spansieve_model.signals import LOGS, TRACES, Signal

MAX_REQUEST_BYTES = 4_150_000
_SHORTEST_CUT = 1024


def fit(signal: Signal, body: bytes, *, max_value_bytes: int | None, is_remote: bool) -> bytes:
    """Only a single span or log record can be too large here: anything else was split."""
    if max_value_bytes:
        body = _with_values_cut(signal, body, max_value_bytes)
    fitted, limit = body, MAX_REQUEST_BYTES
    while is_remote and len(fitted) > MAX_REQUEST_BYTES and limit > _SHORTEST_CUT:
        limit //= 2
        fitted = _with_values_cut(signal, body, limit)
    if is_remote and len(fitted) > MAX_REQUEST_BYTES and signal in (TRACES, LOGS):
        request = signal.parse(fitted)
        while request.ByteSize() > MAX_REQUEST_BYTES and _thin(max(signal.items(request), key=_size), signal):
            pass
        fitted = request.SerializeToString()
    return fitted


def _size(message: Any) -> int:
    return int(message.ByteSize())


def _thin(item: Any, signal: Signal) -> bool:
    """Drop a tenth of the item's bulkiest list, and add to OTLP's count of what it lacks. False if none is left."""
    lists = ("attributes", "events", "links") if signal is TRACES else ("attributes",)
    name = max(lists, key=lambda each: sum(map(_size, getattr(item, each))))
    entries, counter = getattr(item, name), f"dropped_{name}_count"
    if not entries:
        return False
    count = max(1, len(entries) // 10)
    if name == "attributes":
        for index in sorted(nlargest(count, range(len(entries)), key=lambda at: _size(entries[at])), reverse=True):
            del entries[index]
    else:  # the first and the last say most
        start = (len(entries) - count) // 2
        del entries[start : start + count]
    setattr(item, counter, min(getattr(item, counter) + count, 2**32 - 1))
    return True


def _with_values_cut(signal: Signal, body: bytes, limit: int) -> bytes:
    request = signal.parse(body)
    for resource, scope in signal.scopes(request):
        _cut_attributes(resource.resource, limit)
        _cut_attributes(scope.scope, limit)
    for item in signal.items(request):
        if signal is TRACES:
            for holder in (item, *item.events, *item.links):
                _cut_attributes(holder, limit)
        elif signal is LOGS:
            _cut_attributes(item, limit)
            _cut(item.body, limit)
    return request.SerializeToString()


def _cut_attributes(holder: Any, limit: int) -> None:
    for pair in holder.attributes:
        _cut(pair.value, limit)


def _cut(value: AnyValue, limit: int) -> None:
    if value.ByteSize() <= limit:
        return
    if value.HasField("string_value"):
        value.string_value = shorten(value.string_value, limit)
    for item in value.array_value.values:
        _cut(item, limit)
    for pair in value.kvlist_value.values:
        _cut(pair.value, limit)
