"""The thread that empties one destination's queue, and what it does about each kind of failure."""

import logging
import sqlite3
import threading
import time
from collections.abc import Callable
from typing import Protocol

from spansieve_exporters.exporter import (
    Exporter,
    ExportError,
    NotAuthorised,
    RefusedForGood,
    RetryLater,
    SignalNotOffered,
    SlowDown,
    TimedOut,
    TooLarge,
    Unavailable,
)
from spansieve_exporters.spool.bisection import Lane, Lanes
from spansieve_exporters.spool.queue import Queue, Row
from spansieve_model.signals import SIGNALS, Signal

log = logging.getLogger(__name__)

LONGEST_PEER_DELAY = 300.0
AUTH_PAUSE = 15.0
UPKEEP_EVERY = 60.0
REPORT_EVERY = 600.0
# Smaller batches do not help against a rate limit, unless one batch is more than it ever allows.
TRIES_UNDER_A_RATE_LIMIT = 4
SMALLEST_AFTER_TIMEOUT = 64 * 1024


class AddToCounter(Protocol):
    def __call__(self, name: str, amount: float, *labels: str) -> None: ...


class Sender(threading.Thread):
    def __init__(
        self,
        queue: Queue,
        open_exporter: Callable[[], Exporter],
        prepare: Callable[[Signal, bytes], bytes],
        count: AddToCounter,
        clock: Callable[[], float] = time.monotonic,
    ) -> None:
        super().__init__(name="sender", daemon=True)
        self.queue = queue
        self.last_error = ""
        self._open_exporter = open_exporter
        self._exporter: Exporter | None = None
        self._prepare = prepare
        self._count = count
        self._clock = clock
        # Apart for each signal, so that a backend's trouble with logs does not hold up its traces.
        self._signals = [Lanes(queue, signal) for signal in SIGNALS.values()]
        self._failing: dict[str, ExportError] = {}
        self._reported: dict[tuple[str, str], float] = {}
        self._warned: set[str] = set()  # the signals whose last word in the log is a failure
        self._wake = threading.Event()
        self._stopping = self._is_stale = False

    def wake(self) -> None:
        self._wake.set()

    def reopen(self) -> None:
        """Before the next batch, so that it reads its certificates again."""
        self._is_stale = True

    def stop(self) -> None:
        self._stopping = True
        self._wake.set()

    def run(self) -> None:
        next_upkeep = 0.0
        while not self._stopping:
            self._wake.clear()
            busy = False
            try:
                busy = self.turn()
                if time.monotonic() > next_upkeep:
                    next_upkeep = time.monotonic() + UPKEEP_EVERY
                    self._opened().upkeep()
            except Exception:
                log.exception("delivery failed", extra={"destination": self.queue.destination})
            if not busy:
                # At most a second, to notice dead letters that another process has put back.
                waits = [lane.not_before - self._clock() for lanes in self._signals for lane in lanes.each()]
                self._wake.wait(min([1.0, *(wait for wait in waits if wait > 0)]))
        if self._exporter:
            self._exporter.close()

    def _opened(self) -> Exporter:
        if self._is_stale and self._exporter:
            stale, self._exporter = self._exporter, None
            stale.close()
        self._is_stale = False
        self._exporter = self._exporter or self._open_exporter()
        return self._exporter

    def turn(self) -> bool:
        """Send one batch of each lane that is due. Returns whether more may follow at once."""
        attempts = [self._attempt(lanes, lane) for lanes in self._signals for lane in lanes.each()]
        return any(attempts)

    def _attempt(self, lanes: Lanes, lane: Lane) -> bool:
        signal = lanes.signal
        if self._stopping or not (rows := lanes.next_rows(lane, self._clock())):
            return False
        try:
            rejected = self._send(signal, rows)
        except ExportError as error:
            self._report(signal, error)
            self._recover(lanes, lane, rows, error)
            return True
        self._failing.pop(signal.name, None)
        if lane.failures and signal.name in self._warned:
            self._warned.remove(signal.name)
            log.info("delivery resumed", extra={"destination": self.queue.destination, "signal": signal.name})
        self._settle(signal, rows, rejected, "rejected_by_peer")
        if not lanes.taken:
            self.queue.note_taken(signal)
        lanes.delivered(lane, rows)
        return True

    def _send(self, signal: Signal, rows: list[Row]) -> int:
        try:
            exporter = self._opened()
        except Exception as error:
            raise RetryLater(f"cannot open it: {type(error).__name__}") from None
        try:
            # Serialised requests, joined, are one request.
            return exporter.export(signal, self._prepare(signal, b"".join(row.batch.body() for row in rows)))
        except ExportError:
            raise
        except OSError as error:
            raise RetryLater(type(error).__name__) from None
        except Exception as error:  # our own fault, on this data: it must not block what is behind it
            raise RefusedForGood(type(error).__name__) from None

    def _recover(self, lanes: Lanes, lane: Lane, rows: list[Row], error: ExportError) -> None:
        now, half = self._clock(), sum(row.batch.size for row in rows) // 2
        if isinstance(error, SignalNotOffered) and self._does_not_offer(lanes.signal):
            self._settle(lanes.signal, rows, sum(row.batch.items for row in rows), "signal_not_offered")
            return
        if isinstance(error, TooLarge | TimedOut) and len(rows) > 1:
            lanes.max_bytes = half if isinstance(error, TooLarge) else max(half, SMALLEST_AFTER_TIMEOUT)
        if isinstance(error, TooLarge | RefusedForGood):
            if not lanes.narrow(lane, rows):
                self._bury(lanes.signal, rows[0], error)
            return
        lanes.back_off(lane, now)
        if isinstance(error, NotAuthorised):
            lanes.pause(now + AUTH_PAUSE)
        elif isinstance(error, RetryLater) and error.delay:
            lanes.pause(now + min(error.delay, LONGEST_PEER_DELAY))
        limit_persists = isinstance(error, SlowDown) and lane.failures >= TRIES_UNDER_A_RATE_LIMIT
        if not (isinstance(error, Unavailable | TimedOut) or limit_persists):
            lanes.pause(lane.not_before)  # it has nothing to do with the data
        elif not lanes.narrow(lane, rows) and lanes.suspect(
            rows[0], now, may_be_its_fault=isinstance(error, Unavailable)
        ):
            self._bury(lanes.signal, rows[0], error)

    def _bury(self, signal: Signal, row: Row, error: ExportError) -> None:
        self.queue.move_to_dead_letters(row, str(error))
        self._report(signal, RefusedForGood(str(error)))

    def _does_not_offer(self, signal: Signal) -> bool:
        """Otherwise "not found" may be a wrong URL or a proxy's fault, and the data is kept."""
        ever_taken = self.queue.ever_taken()
        if signal.name in ever_taken:
            return signal.name not in self.queue.signals
        # A full queue keeps out the other signals, which would show that the URL is right.
        others = ever_taken if self.queue.is_full() else {lanes.signal.name for lanes in self._signals if lanes.taken}
        return any(not isinstance(self._failing.get(name), SignalNotOffered) for name in others)

    def _settle(self, signal: Signal, rows: list[Row], dropped: int, reason: str) -> None:
        """Take answered rows off the queue. On a full disk that is tried again, instead of the sending."""
        while True:
            try:
                with self.queue.database.locked():
                    items = self.queue.remove(rows)
                    dropped = min(dropped, items)
                    self._count("delivered_items", items - dropped, self.queue.destination, signal.name)
                    self._count("dropped_items", dropped, self.queue.destination, signal.name, reason)
                return
            except sqlite3.OperationalError:
                if self._stopping:
                    return
                time.sleep(0.5)

    def _report(self, signal: Signal, error: ExportError) -> None:
        self.last_error, self._failing[signal.name] = str(error), error
        kind = signal.name, f"{error.advice}: {error}"
        if self._clock() >= self._reported.get(kind, 0):
            self._reported[kind] = self._clock() + REPORT_EVERY
            fields = {"destination": self.queue.destination, "signal": signal.name, "cause": self.last_error}
            log.warning(error.advice, extra=fields)
            self._warned.add(signal.name)
