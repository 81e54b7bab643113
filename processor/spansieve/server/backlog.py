"""The requests that wait for a worker, and how long a new one would have to wait."""

import threading
import time
from concurrent.futures import Future
from typing import NamedTuple

from spansieve.server.request import RawRequest

# A job has a fixed cost, which is about that of masking this much. Smaller requests share a job.
SMALL_BYTES = 16 * 1024
_GATHER_SECONDS, _GATHER_BYTES = 0.02, 256 * 1024
_DECAY = 0.9  # The speed is that of about the last ten jobs.


class Waiting(NamedTuple):
    request: RawRequest
    since: float
    outcome: Future[None]


class Backlog:
    def __init__(self, workers: int) -> None:
        self._workers = workers
        self._changed = threading.Condition()
        self._waiting: dict[Future[None], Waiting] = {}
        self._unstored: dict[Future[None], float] = {}  # when each request came, oldest first
        self._bytes = 0
        self._past_seconds, self._past_bytes = 0.0, float(SMALL_BYTES)
        self._has_many_senders = False

    def put(self, request: RawRequest) -> Future[None]:
        """The future is done once the items are in the spool. It can be cancelled until a worker takes it."""
        outcome: Future[None] = Future()
        outcome.add_done_callback(self._remove)
        with self._changed:
            self._has_many_senders |= bool(self._waiting)
            self._unstored[outcome] = now = time.monotonic()
            self._waiting[outcome] = Waiting(request, now, outcome)
            self._bytes += len(request.body)
            self._changed.notify()
        return outcome

    def take(self, timeout: float) -> list[Waiting]:
        """The next job: the oldest request and, if it is small, the other small ones of its kind."""
        with self._changed:
            if not self._changed.wait_for(self._waiting.__len__, timeout):
                return []
            first = next(iter(self._waiting.values())).request
            pause = _GATHER_SECONDS * (self._has_many_senders and len(first.body) < SMALL_BYTES)
        time.sleep(pause)  # A lone sender would gain nothing from this, since it waits for each answer.
        with self._changed:
            job: list[Waiting] = []
            room = _GATHER_BYTES
            for each in self._waiting.values():
                if not job or (_go_together(job[0].request, each.request) and room > 0):
                    job.append(each)
                    room -= len(each.request.body)
            self._has_many_senders = len(job) > 1
            for each in job:
                self._bytes -= len(self._waiting.pop(each.outcome).request.body)
            return [each for each in job if each.outcome.set_running_or_notify_cancel()]

    def note_speed(self, size: int, seconds: float) -> None:
        self._past_seconds = self._past_seconds * _DECAY + seconds
        self._past_bytes = self._past_bytes * _DECAY + size + SMALL_BYTES

    def expected_wait(self) -> float:
        return self._bytes * self._past_seconds / self._past_bytes / self._workers

    def oldest_arrival(self) -> float | None:
        """When the oldest request came that is not yet in the spool, on the monotonic clock."""
        with self._changed:
            return next(iter(self._unstored.values()), None)

    def _remove(self, outcome: Future[None]) -> None:
        with self._changed:
            del self._unstored[outcome]
            if cancelled := self._waiting.pop(outcome, None):
                self._bytes -= len(cancelled.request.body)


def _go_together(one: RawRequest, other: RawRequest) -> bool:
    return max(len(one.body), len(other.body)) < SMALL_BYTES and one.kind == other.kind
