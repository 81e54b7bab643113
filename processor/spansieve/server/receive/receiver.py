"""Admission control for gRPC and HTTP. It limits the requests in memory, and refuses new ones past the limit."""

import asyncio
import logging
import time
from collections.abc import Callable, Iterator
from concurrent.futures import Future
from contextlib import contextmanager
from dataclasses import dataclass

from spansieve.config.sidecar import MIB, LimitSettings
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
        self,
        limits: LimitSettings,
        access: Access,
        health: Health,
        submit: Callable[[RawRequest], Future[None]],
        check_room: Callable[[str], None],
    ) -> None:
        self.max_request_bytes = int(limits.request_mb * MIB)
        self.pending: dict[Reservation, None] = {}  # in order of arrival
        self.is_closing = False
        self._pending_bytes = 0
        self._next_report: dict[str, float] = {}
        self._limits = limits
        self._access = access
        self._health = health
        self._submit = submit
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
                raise TryLater("the sidecar is behind", "overloaded")
            self.reserve(reservation, 0)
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
        total = self._pending_bytes - reservation.size + size
        # The oldest request that has sent any bytes always fits. Otherwise one over `pending_mb` could never be
        # accepted.
        holders = (each for each in self.pending if each.size or each is reservation)
        if total > self._limits.pending_mb * MIB and next(holders) is not reservation:
            raise TryLater("the sidecar is behind", "overloaded")
        self._pending_bytes, reservation.size = total, size

    async def submit(self, reservation: Reservation, request: RawRequest) -> None:
        """Hand the request to a worker. It is still processed if its client hangs up and this call is cancelled."""
        self.reserve(reservation, len(request.body))
        outcome = asyncio.wrap_future(self._submit(request))
        reservation.is_submitted = True
        outcome.add_done_callback(lambda _: self._free(reservation))
        await asyncio.shield(outcome)

    def _free(self, reservation: Reservation) -> None:
        self._pending_bytes -= reservation.size
        del self.pending[reservation]
