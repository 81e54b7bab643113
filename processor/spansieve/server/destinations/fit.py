"""Cuts masked values, with a marker, to fit a backend that would otherwise truncate them or refuse the request."""

from collections.abc import Iterator
from heapq import nlargest
from typing import Any

from spansieve_exporters.spool.batch import Batch
from spansieve_model import walk
from spansieve_model.shorten import shorten
from spansieve_model.signals import LOGS, METRICS, SIGNALS, TRACES, Signal

MAX_REQUEST_BYTES = 4_150_000
_SHORTEST_CUT = 1024
# Each is a little under a common limit, such as a proxy's 1 MiB, or 64 KB in Badger and Loki.
_CUTS_AFTER_REFUSAL = (1_000_000, 250_000, 60_000, 15_000, 4_000, 1_000)


def fit(signal: Signal, body: bytes, *, max_value_bytes: int | None, is_remote: bool) -> bytes:
    """A request that is too large here has a single span or log record, because larger batches were split."""
    if max_value_bytes:
        body = _with_values_cut(signal, body, max_value_bytes)
    fitted, limit = body, MAX_REQUEST_BYTES
    while is_remote and len(fitted) > MAX_REQUEST_BYTES and limit > _SHORTEST_CUT:
        limit //= 2
        fitted = _with_values_cut(signal, body, limit)
    if is_remote and len(fitted) > MAX_REQUEST_BYTES and signal in (TRACES, LOGS):
        request = signal.parse(fitted)
        while request.ByteSize() > MAX_REQUEST_BYTES and _drop_entries(max(signal.items(request), key=_size), signal):
            pass
        fitted = request.SerializeToString()
    return fitted


def shortened(batch: Batch) -> Iterator[Batch]:
    """Ever shorter forms of a refused item. There are none if it has no long value."""
    signal, whole, size = SIGNALS[batch.signal], batch.body(), batch.size
    for limit in _CUTS_AFTER_REFUSAL:
        if limit < batch.size and len(body := _with_values_cut(signal, whole, limit)) < size:
            size = len(body)
            yield Batch.of(signal, signal.parse(body))


def _size(message: Any) -> int:
    return int(message.ByteSize())


def _drop_entries(item: Any, signal: Signal) -> bool:
    """Drop a tenth of the item's largest list, and add to OTLP's dropped count. Returns False if nothing is left."""
    lists = ("attributes", "events", "links") if signal is TRACES else ("attributes",)
    name = max(lists, key=lambda each: sum(map(_size, getattr(item, each))))
    entries, counter = getattr(item, name), f"dropped_{name}_count"
    if not entries:
        return False
    count = max(1, len(entries) // 10)
    if name == "attributes":
        for index in sorted(nlargest(count, range(len(entries)), key=lambda at: _size(entries[at])), reverse=True):
            del entries[index]
    else:  # Drop from the middle, because the first and last entries are the most useful.
        start = (len(entries) - count) // 2
        del entries[start : start + count]
    setattr(item, counter, min(getattr(item, counter) + count, 2**32 - 1))
    return True


def _with_values_cut(signal: Signal, body: bytes, limit: int) -> bytes:
    request = signal.parse(body)
    for resource, scope in signal.scopes(request):
        items = () if signal is METRICS else getattr(scope, signal.items_field)
        values = (value for each in (resource.resource, scope.scope, *items) for _, value in walk.values(each))
        for value in (each for each in values if each.ByteSize() > limit):
            for _, leaf in walk.leaves(value):
                if leaf.string_value:
                    leaf.string_value = shorten(leaf.string_value, limit)
    return request.SerializeToString()
