"""Which rows of one signal to send next, so that data which a backend refuses holds up nothing else.

Some backends answer "try again" for ever to a span that they cannot store, just as they answer in an outage. So a
queue is read in three lanes, each with its own backoff. They are ranges of row ids, and a restart forgets them.

    suspects: single items that failed | doubted: failed batches, being bisected | fresh: full batches
"""

import random
import sys
from dataclasses import dataclass, field

from spansieve_exporters.spool.batch import BATCH_BYTES
from spansieve_exporters.spool.queue import Queue, Row
from spansieve_model.signals import Signal

FIRST_BACKOFF, LONGEST_BACKOFF = 0.25, 10.0
# A suspect is guilty once it has failed this often at a backend that was taking other data, over about three minutes.
STRIKES = 10
FIRST_REST, LONGEST_REST = 0.5, 60.0
# Requests taken in a row before a failure counts as a strike. A backend that fails every other one never gets there.
HEALTHY_STREAK = 3
_ALL = sys.maxsize


@dataclass(eq=False, slots=True)
class Lane:
    not_before: float = 0
    failures: int = 0


@dataclass(slots=True)
class _Suspect:
    # The requests that the backend had taken when this last failed.
    taken: int
    strikes: int = 0
    not_before: float = 0


@dataclass(eq=False, slots=True)
class Lanes:
    queue: Queue
    signal: Signal
    fresh: Lane = field(default_factory=Lane)
    doubted: Lane = field(default_factory=Lane)
    suspected: Lane = field(default_factory=Lane)
    max_bytes: int = BATCH_BYTES
    taken: int = 0
    _streak: int = 0
    _suspects: dict[int, _Suspect] = field(default_factory=dict)
    _doubted_after: int = 0
    _fresh_after: int = 0
    # How many doubted rows to send, and the last row of the smallest batch that failed.
    _window: int = _ALL
    _failed_through: int = 0

    def each(self) -> tuple[Lane, ...]:
        return self.suspected, self.doubted, self.fresh

    def next_rows(self, lane: Lane, now: float) -> list[Row]:
        if now < lane.not_before:
            return []
        if lane is self.fresh:
            return self.queue.peek(self.signal, self.max_bytes, after=self._fresh_after)
        if lane is self.doubted and self._doubted_after < self._fresh_after:
            ids = {"after": self._doubted_after, "through": self._fresh_after}
            if rows := self.queue.peek(self.signal, self.max_bytes, most=self._window, **ids):
                return rows
            self._doubted_after = self._fresh_after
        while lane is self.suspected and (row_id := self._rested_suspect(now)):
            if rows := self.queue.peek(self.signal, self.max_bytes, after=row_id - 1, through=row_id):
                return rows
            del self._suspects[row_id]
        return []

    def _rested_suspect(self, now: float) -> int:
        return next((row_id for row_id, suspect in self._suspects.items() if suspect.not_before <= now), 0)

    def delivered(self, lane: Lane, rows: list[Row]) -> None:
        self.taken += 1
        self._streak += 1
        self.max_bytes = min(BATCH_BYTES, self.max_bytes * 5 // 4 + 1)
        for each in self.each():
            each.not_before = each.failures = 0
        if lane is not self.doubted:
            return
        if not self._failed_through:
            self._window = min(_ALL, self._window * 2)
        elif rows[-1].id < self._failed_through:
            self._window = max(1, len(rows) // 2)
        else:  # all of the failed batch has gone through, so the data was not at fault
            self._window, self._failed_through = _ALL, 0

    def back_off(self, lane: Lane, now: float) -> None:
        first = FIRST_BACKOFF / 8 if lane is self.doubted else FIRST_BACKOFF  # a bisection fails a few times in a row
        lane.not_before = now + min(LONGEST_BACKOFF, first * 2 ** min(lane.failures, 20)) * random.uniform(0.8, 1.2)
        lane.failures += 1
        if lane is not self.suspected:
            self._streak = 0

    def pause(self, until: float) -> None:
        for lane in self.each():
            lane.not_before = max(lane.not_before, until)

    def narrow(self, lane: Lane, rows: list[Row]) -> bool:
        """Send less of these rows next time. False if they are one item of a lane that cannot narrow further."""
        if lane is self.suspected:
            return False
        if lane is self.fresh:
            has_doubted = self._doubted_after < self._fresh_after
            self._fresh_after = rows[-1].id
            if has_doubted:
                return True
        if len(rows) > 1:
            self._window, self._failed_through = len(rows) // 2, rows[-1].id
            return True
        self._window, self._failed_through, self._doubted_after = 2, 0, rows[0].id
        last_part = self.queue.split(rows[0])
        self._fresh_after = max(self._fresh_after, last_part)
        return bool(last_part)

    def suspect(self, row: Row, now: float, *, may_be_its_fault: bool) -> bool:
        """Set a failed item aside, behind the other suspects. Returns whether it is found guilty."""
        suspect = self._suspects.pop(row.id, None) or _Suspect(self.taken)
        self._suspects[row.id] = suspect
        if suspect.taken < self.taken and self._streak >= HEALTHY_STREAK:
            suspect.not_before = now + min(LONGEST_REST, FIRST_REST * 2**suspect.strikes)
            suspect.strikes = min(suspect.strikes + 1, STRIKES if may_be_its_fault else STRIKES - 1)
        suspect.taken = self.taken
        return suspect.strikes == STRIKES
