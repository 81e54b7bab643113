"""Admission control for gRPC and HTTP. It limits the memory that requests take, and the time that they wait."""

import asyncio
import logging
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from heapq import nlargest

from spansieve.config.settings import Settings
from spansieve.config.sidecar import MIB
from spansieve.server.backlog import Backlog
from spansieve.server.metrics.health import Health
from spansieve.server.receive.access import Access
from spansieve.server.refusals import Refusal, RequestTooLarge, TryLater
from spansieve.server.request import RawRequest

log = logging.getLogger(__name__)

REPORT_EVERY = 60
# The time limit for sending a body. A slow client holds memory that other clients need.
READ_SECONDS = 30
# Go clients close idle connections after 90 s. Waiting longer avoids closing one just as a request is sent on it.
IDLE_SECONDS = 100


@dataclass(eq=False, slots=True)
class Reservation:
    """One request's share of the memory."""

    size: int = 0
    is_submitted: bool = False


class Receiver:
    """Not thread-safe: only the event loop may use it."""

    def __init__(
        self, settings: Settings, access: Access, health: Health, backlog: Backlog, check_room: Callable[[str], None]
    ) -> None:
        limits = settings.limits
        self.max_request_bytes = int(limits.request_mb * MIB)
        self.pending: dict[Reservation, None] = {}  # in order of arrival
        self.is_closing = False
        self._pending_bytes = 0
        self._next_report: dict[str, float] = {}
        self._limits = limits
        self._access = access
        self._health = health
        self._backlog = backlog
        self._workers = settings.workers
        # A request has to be late before it is hashed, so that wait comes on top.
        self._longest_wait = limits.wait_seconds + limits.behind_seconds * (limits.when_behind == "hash")
        self._check_room = check_room
        health.metrics["pending_bytes"].set_function(lambda: self._pending_bytes)

    @contextmanager
    def admit(self, signal: str, authorization: str) -> Iterator[Reservation]:
        """Admit a request or raise a Refusal. Enter this before reading the body."""
        reservation, start = Reservation(), time.monotonic()
        self.pending[reservation] = None
        try:
            self._access.check(authorization)
            if self.is_closing:
                raise TryLater("the sidecar is shutting down", "shutting_down")
            if len(self.pending) > self._limits.pending_requests:
                raise _behind()
            self._check_wait()
            self._check_room(signal)
            try:
                yield reservation
            except TimeoutError:
                raise TryLater(f"the body did not arrive within {READ_SECONDS} s", "slow_sender") from None
            self._health.metrics["acknowledge_seconds"].observe(time.monotonic() - start)
        except Refusal as refusal:
            self._health.count("refused_requests", 1, refusal.reason)
            if not isinstance(refusal, TryLater) and start >= self._next_report.get(refusal.reason, 0):
                self._next_report[refusal.reason] = start + REPORT_EVERY
                log.warning("refused a request permanently", extra={"signal": signal, "cause": str(refusal)})
            raise
        finally:
            if not reservation.is_submitted:
                self._free(reservation)

    def check_size(self, size: int) -> None:
        if size > self.max_request_bytes:
            raise RequestTooLarge(
                f"the request is over {self._limits.request_mb:g} MB when decompressed (limits.request_mb)"
            )

    def reserve(self, reservation: Reservation, size: int) -> None:
        self.check_size(size)
        self._pending_bytes += size - reservation.size
        reservation.size = size
        # The largest requests do not count, or one of them could never be accepted, or would keep all others out.
        excess = self._pending_bytes - self._limits.pending_mb * MIB
        if excess > 0 and excess > sum(nlargest(self._workers, (each.size for each in self.pending))):
            raise _behind()

    async def submit(self, reservation: Reservation, request: RawRequest) -> None:
        """Hand the request to a worker. It is still processed if its client hangs up and this call is cancelled."""
        self.reserve(reservation, len(request.body))
        self._check_wait()
        loop, outcome = asyncio.get_running_loop(), self._backlog.put(request)
        reservation.is_submitted = True
        answer: asyncio.Future[None] = loop.create_future()

        def finish() -> None:
            self._free(reservation)
            if not answer.cancelled():
                answer.set_result(None)

        outcome.add_done_callback(lambda _: loop.is_closed() or loop.call_soon_threadsafe(finish))
        # The expected wait can be far off, since new text takes twenty times as long as resent text.
        timer = loop.call_later(self._longest_wait, outcome.cancel)
        try:
            await answer
        finally:
            timer.cancel()
        if outcome.cancelled():
            raise _behind()
        outcome.result()

    def _check_wait(self) -> None:
        if self._backlog.expected_wait() > self._longest_wait:
            raise _behind()

    def _free(self, reservation: Reservation) -> None:
        self._pending_bytes -= reservation.size
        del self.pending[reservation]


def _behind() -> TryLater:
    return TryLater("the sidecar is behind", "overloaded")
