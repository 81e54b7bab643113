"""Retry with bisection: chooses the queue rows to send next, so that one bad item does not block the others.

Some backends always answer "try again" to a span that they cannot store (a poison message), just as in an outage.
So the queue is divided by row id into three phases, each with its own backoff. A restart forgets the division.

    isolated: single items that failed | bisecting: failed batches, retried in halves | untried: sent in full batches
"""

import random
import sys
from dataclasses import dataclass, field

from spansieve_exporters.spool.batch import BATCH_BYTES
from spansieve_exporters.spool.queue import Queue, Row
from spansieve_model.signals import Signal

FIRST_BACKOFF, LONGEST_BACKOFF = 0.25, 10.0
# An item is a poison message after this many failures (about three minutes) while the backend accepts other data.
MAX_FAILED_ATTEMPTS = 10
FIRST_ITEM_DELAY, LONGEST_ITEM_DELAY = 0.5, 60.0
# A failure counts against an item only after this many successes in a row, which a flaky backend does not reach.
HEALTHY_STREAK = 3
_ALL = sys.maxsize


@dataclass(eq=False, slots=True)
class Phase:
    not_before: float = 0
    failures: int = 0


@dataclass(slots=True)
class _IsolatedRow:
    # The number of requests that the backend had accepted when this row last failed.
    accepted: int
    failed_attempts: int = 0
    not_before: float = 0


@dataclass(eq=False, slots=True)
class Bisector:
    queue: Queue
    signal: Signal
    untried: Phase = field(default_factory=Phase)
    bisecting: Phase = field(default_factory=Phase)
    isolated: Phase = field(default_factory=Phase)
    max_bytes: int = BATCH_BYTES
    accepted: int = 0
    _streak: int = 0
    _isolated_rows: dict[int, _IsolatedRow] = field(default_factory=dict)
    _bisecting_after: int = 0
    _untried_after: int = 0
    # The number of rows to send while bisecting, and the id of the last row in the smallest batch that failed.
    _window: int = _ALL
    _failed_through: int = 0

    def phases(self) -> tuple[Phase, ...]:
        return self.isolated, self.bisecting, self.untried

    def next_rows(self, phase: Phase, now: float) -> list[Row]:
        if now < phase.not_before:
            return []
        if phase is self.untried:
            return self.queue.peek(self.signal, self.max_bytes, after=self._untried_after)
        if phase is self.bisecting and self._bisecting_after < self._untried_after:
            ids = {"after": self._bisecting_after, "through": self._untried_after}
            if rows := self.queue.peek(self.signal, self.max_bytes, max_rows=self._window, **ids):
                return rows
            self._bisecting_after = self._untried_after
        while phase is self.isolated and (row_id := self._due_isolated_row(now)):
            if rows := self.queue.peek(self.signal, self.max_bytes, after=row_id - 1, through=row_id):
                return rows
            del self._isolated_rows[row_id]
        return []

    def _due_isolated_row(self, now: float) -> int:
        return next((row_id for row_id, item in self._isolated_rows.items() if item.not_before <= now), 0)

    def delivered(self, phase: Phase, rows: list[Row]) -> None:
        self.accepted += 1
        self._streak += 1
        self.max_bytes = min(BATCH_BYTES, self.max_bytes * 5 // 4 + 1)
        for each in self.phases():
            each.not_before = each.failures = 0
        if phase is not self.bisecting:
            return
        if not self._failed_through:
            self._window = min(_ALL, self._window * 2)
        elif rows[-1].id < self._failed_through:
            self._window = max(1, len(rows) // 2)
        else:  # The whole failed batch has now been delivered, so its data did not cause the failure.
            self._window, self._failed_through = _ALL, 0

    def back_off(self, phase: Phase, now: float) -> None:
        # Bisecting is expected to fail a few times in a row, so its backoff is shorter.
        first = FIRST_BACKOFF / 8 if phase is self.bisecting else FIRST_BACKOFF
        phase.not_before = now + min(LONGEST_BACKOFF, first * 2 ** min(phase.failures, 20)) * random.uniform(0.8, 1.2)
        phase.failures += 1
        if phase is not self.isolated:
            self._streak = 0

    def pause(self, until: float) -> None:
        for phase in self.phases():
            phase.not_before = max(phase.not_before, until)

    def wait_no_longer_than(self, until: float) -> None:
        waiting: list[Phase | _IsolatedRow] = [*self.phases(), *self._isolated_rows.values()]
        for each in waiting:
            each.not_before = min(each.not_before, until)

    def narrow(self, phase: Phase, rows: list[Row]) -> bool:
        """Send a smaller part of these rows next time. Returns False if they are one item, which cannot be split."""
        if phase is self.isolated:
            return False
        if phase is self.untried:
            was_bisecting = self._bisecting_after < self._untried_after
            self._untried_after = rows[-1].id
            if was_bisecting:
                return True
        if len(rows) > 1:
            self._window, self._failed_through = len(rows) // 2, rows[-1].id
            return True
        self._window, self._failed_through, self._bisecting_after = 2, 0, rows[0].id
        last_part = self.queue.split(rows[0])
        self._untried_after = max(self._untried_after, last_part)
        return bool(last_part)

    def isolate(self, row: Row, now: float, *, may_be_poison: bool) -> bool:
        """Put a failed item behind the other isolated items. Returns True once it counts as a poison message."""
        item = self._isolated_rows.pop(row.id, None) or _IsolatedRow(self.accepted)
        self._isolated_rows[row.id] = item
        if item.accepted < self.accepted and self._streak >= HEALTHY_STREAK:
            item.not_before = now + min(LONGEST_ITEM_DELAY, FIRST_ITEM_DELAY * 2**item.failed_attempts)
            limit = MAX_FAILED_ATTEMPTS if may_be_poison else MAX_FAILED_ATTEMPTS - 1
            item.failed_attempts = min(item.failed_attempts + 1, limit)
        item.accepted = self.accepted
        return item.failed_attempts == MAX_FAILED_ATTEMPTS
