"""Paces a backlog of traces. Tempo keeps 10,000 live traces, each for up to 10 seconds, and silently drops the rest."""

import math
import threading
import time
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from itertools import accumulate

from spansieve_exporters.spool.batch import UNREADABLE, Batch, in_batches
from spansieve_model.signals import TRACES

WINDOW_SECONDS, STEADY_SECONDS = 11, 60
# A row holds at most this share of a window's traces, so at most this share of a window goes unused.
_ROW_SHARE = 0.1


class _SlidingSum:
    def __init__(self, seconds: float) -> None:
        self._seconds, self._total, self._lock = seconds, 0, threading.Lock()
        self.entries: deque[tuple[float, int]] = deque()  # (expiry, amount)

    def total(self, now: float, add: int = 0) -> int:
        with self._lock:
            if add:
                self.entries.append((now + self._seconds, add))
                self._total += add
            while self.entries and self.entries[0][0] <= now:
                self._total -= self.entries.popleft()[1]
            return self._total


class Pace:
    """If `is_live`, the pace is lifted while new traces arrive too fast for the queue ever to empty under it."""

    def __init__(self, per_second: float, *, is_live: bool = True, clock: Callable[[], float] = time.monotonic) -> None:
        self.next_room, self.ends_at = 0.0, math.inf
        self._budget, self._clock = per_second * WINDOW_SECONDS, clock
        self._too_many = per_second * STEADY_SECONDS * (1 - _ROW_SHARE) if is_live else math.inf
        self._sent, self._arrived = _SlidingSum(WINDOW_SECONDS), _SlidingSum(STEADY_SECONDS)

    def rows(self, batch: Batch, *, is_new: bool) -> Iterator[tuple[Batch, int]]:
        """The batch in parts that the pace can admit, each with its number of traces."""
        traces = batch.items
        with suppress(*UNREADABLE):
            request = batch.request()
            traces = len({span.trace_id for span in TRACES.items(request)})
            if traces > self._budget * _ROW_SHARE and len(parts := in_batches(TRACES, request, batch.size // 2)) > 1:
                yield from (row for part in parts for row in self.rows(part, is_new=is_new))
                return
        self._arrived.total(self._clock(), add=traces * is_new)
        yield batch, traces

    def admits(self, traces: Sequence[int]) -> int:
        """How many rows, of these numbers of traces, may be sent now."""
        now = self._clock()
        if now >= self.ends_at or self._arrived.total(now) > self._too_many:
            return len(traces)
        sent = self._sent.total(now)
        count = sum(sent + total <= self._budget for total in accumulate(traces))
        if sent and not count:
            self.next_room = self._sent.entries[0][0]
        return count if sent else max(1, count)

    def note_sent(self, traces: int, started: float) -> None:
        self._sent.total(started, add=traces)
