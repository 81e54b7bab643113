"""The thread that sends one destination's queue and handles each kind of export failure."""

import logging
import sqlite3
import threading
import time
from collections.abc import Callable, Iterable
from contextlib import suppress
from typing import Protocol

from spansieve_exporters.exporter import (
    BatchTooLarge,
    Exporter,
    ExportError,
    NotAuthorised,
    PermanentRefusal,
    RetryLater,
    SignalNotOffered,
    SlowDown,
    TimedOut,
    Unavailable,
)
from spansieve_exporters.spool.batch import UNREADABLE, Batch
from spansieve_exporters.spool.bisection import Bisector, Phase
from spansieve_exporters.spool.queue import Queue, Row
from spansieve_model.signals import SIGNALS, TRACES, Signal

log = logging.getLogger(__name__)

LONGEST_PEER_DELAY = 300.0
AUTH_PAUSE = 15.0
UPKEEP_EVERY = 60.0
REPORT_EVERY = 600.0
# Under a rate limit, bisect only after this many failures: the batch may be larger than the limit ever allows.
TRIES_UNDER_A_RATE_LIMIT = 4
SMALLEST_AFTER_TIMEOUT = 64 * 1024
DEAD_LETTERS_EVERY = 60.0
LONGEST_WAIT_AT_SHUTDOWN = 0.5
_FINAL = (BatchTooLarge, PermanentRefusal)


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
        shortened: Callable[[Batch], Iterable[Batch]] = lambda _: (),
    ) -> None:
        super().__init__(name="sender", daemon=True)
        self.queue = queue
        self.last_error = ""
        self._open_exporter = open_exporter
        self._exporter: Exporter | None = None
        self._prepare = prepare
        self._shortened = shortened
        self._count = count
        self._clock = clock
        # Each signal is retried separately, so that failing logs do not delay traces.
        self._bisectors = [Bisector(queue, signal) for signal in SIGNALS.values()]
        self._failing: dict[str, ExportError] = {}
        self._reported: dict[tuple[str, str], float] = {}
        self._warned: set[str] = set()  # The signals whose latest log line reports a failure.
        self._wake = threading.Event()
        self._stopping = self._is_stale = self._hurries = False
        # The retryable dead letters are tried in rounds, in the order of their ids.
        self._retry_at, self._retried_through = 0.0, 0

    def wake(self) -> None:
        self._wake.set()

    def reopen(self) -> None:
        """Reopen the exporter before the next batch, so that it reads its certificates again."""
        self._is_stale = True

    def hurry(self) -> None:
        """Shutdown has begun, so no backoff may use up the time that is left."""
        self._hurries = True
        self._wake.set()

    def stop(self) -> None:
        self._stopping = True
        self._wake.set()

    def run(self) -> None:
        next_upkeep = 0.0
        while not self._stopping:
            self._wake.clear()
            busy = False
            try:
                busy = self.send_due()
                if time.monotonic() > next_upkeep:
                    next_upkeep = time.monotonic() + UPKEEP_EVERY
                    self._opened().upkeep()
            except Exception:
                log.exception("delivery failed", extra={"destination": self.queue.destination})
            if not busy:
                # Wait at most a second, to notice dead letters that another process has queued again.
                times = [phase.not_before for each in self._bisectors for phase in each.phases()]
                times += [self._retry_at, self.queue.pace.next_room if self.queue.pace else 0]
                waits = [each - self._clock() for each in times]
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

    def send_due(self) -> bool:
        """Send one batch from each phase that is due. Returns True if anything was tried, so more may be due."""
        if self._hurries:
            until = self._clock() + LONGEST_WAIT_AT_SHUTDOWN
            self._retry_at = min(self._retry_at, until)
            for bisector in self._bisectors:
                bisector.wait_no_longer_than(until)
        attempts = [self._attempt(bisector, phase) for bisector in self._bisectors for phase in bisector.phases()]
        return self._retry_dead_letter() or any(attempts)

    def _paced(self, rows: list[Row]) -> list[Row]:
        if rows and self.queue.pace and rows[0].batch.signal == TRACES.name:
            return rows[: self.queue.pace.admits([row.traces for row in rows])]
        return rows

    def _attempt(self, bisector: Bisector, phase: Phase) -> bool:
        signal = bisector.signal
        if self._stopping or not (rows := self._paced(bisector.next_rows(phase, self._clock()))):
            return False
        try:
            rejected = self._send(signal, rows)
        except ExportError as error:
            self._report(signal, error)
            self._recover(bisector, phase, rows, error)
            return True
        self._failing.pop(signal.name, None)
        if phase.failures and signal.name in self._warned:
            self._warned.remove(signal.name)
            log.info("delivery resumed", extra={"destination": self.queue.destination, "signal": signal.name})
        self._dequeue(signal, rows, rejected, "rejected_by_peer")
        if not bisector.accepted:
            self.queue.record_accepted(signal)
        bisector.delivered(phase, rows)
        return True

    def _send(self, signal: Signal, rows: list[Row]) -> int:
        try:
            exporter = self._opened()
        except Exception as error:
            raise RetryLater(f"cannot open the destination: {type(error).__name__}") from None
        try:
            # Concatenated protobuf requests parse as one request.
            started, body = self._clock(), b"".join(row.batch.body() for row in rows)
            rejected = exporter.export(signal, self._prepare(signal, body))
        except ExportError:
            raise
        except OSError as error:
            raise RetryLater(type(error).__name__) from None
        except Exception as error:  # This data triggers a bug of ours. It must not block the rest of the queue.
            raise PermanentRefusal(type(error).__name__) from None
        if self.queue.pace and signal is TRACES:
            self.queue.pace.note_sent(sum(row.traces for row in rows), started)
        return rejected

    def _recover(self, bisector: Bisector, phase: Phase, rows: list[Row], error: ExportError) -> None:
        now, half = self._clock(), sum(row.batch.size for row in rows) // 2
        if isinstance(error, SignalNotOffered) and self._does_not_offer(bisector.signal):
            self._dequeue(bisector.signal, rows, sum(row.batch.items for row in rows), "signal_not_offered")
            return
        if isinstance(error, BatchTooLarge | TimedOut) and len(rows) > 1:
            bisector.max_bytes = half if isinstance(error, BatchTooLarge) else max(half, SMALLEST_AFTER_TIMEOUT)
        if isinstance(error, _FINAL):
            if not bisector.narrow(phase, rows):
                self._dead_letter(bisector.signal, rows[0], error)
            return
        bisector.back_off(phase, now)
        if isinstance(error, NotAuthorised):
            bisector.pause(now + AUTH_PAUSE)
        elif isinstance(error, RetryLater) and error.delay:
            bisector.pause(now + min(error.delay, LONGEST_PEER_DELAY))
        limit_persists = isinstance(error, SlowDown) and phase.failures >= TRIES_UNDER_A_RATE_LIMIT
        if not (isinstance(error, Unavailable | TimedOut) or limit_persists):
            bisector.pause(phase.not_before)  # The data did not cause this failure, so every phase waits.
        elif not bisector.narrow(phase, rows) and bisector.isolate(
            rows[0], now, may_be_poison=isinstance(error, Unavailable)
        ):
            self._dead_letter(bisector.signal, rows[0], error)

    def _dead_letter(self, signal: Signal, row: Row, error: ExportError) -> None:
        if last := self._send_shortened(signal, row, error, "queue"):
            self.queue.move_to_dead_letters(row, str(last), last.message, not isinstance(last, _FINAL))
            self._report(signal, last, "keeping refused data as a dead letter; see `spansieve dead-letters list`")

    def _send_shortened(self, signal: Signal, row: Row, error: ExportError, place: str) -> ExportError | None:
        """Backends have no common way to say that a value is too long, so try. Returns None once it is delivered."""
        with suppress(*UNREADABLE):
            for batch in self._shortened(row.batch):
                try:
                    rejected = self._send(signal, [row._replace(batch=batch)])
                except ExportError as again:
                    if isinstance(again, (*_FINAL, type(error))):
                        continue
                    return again
                self._dequeue(signal, [row], rejected, "rejected_by_peer", place)
                self._report(signal, error, "destination refused an item, and accepted it with its long values cut")
                return None
        return error

    def _retry_dead_letter(self) -> bool:
        """One at a time and straight from their table, so that a failure neither bisects nor delays the queue."""
        started = self._clock()
        if self._stopping or started < self._retry_at:
            return False
        if not (row := self.queue.next_retryable(self._retried_through)):
            self._retry_at, self._retried_through = started + DEAD_LETTERS_EVERY, 0
            return False
        signal = SIGNALS[row.batch.signal]
        is_paused = any(each.signal is signal and started < each.untried.not_before for each in self._bisectors)
        self._retried_through = row.id
        if is_paused or not self._paced([row]):
            self._retry_at = started + 1
            return False
        try:
            self._dequeue(signal, [row], self._send(signal, [row]), "rejected_by_peer", "dead")
        except ExportError as error:
            last = self._send_shortened(signal, row, error, "dead") if isinstance(error, _FINAL) else error
            if isinstance(last, _FINAL):
                self.queue.stop_retrying(row, str(last), last.message)
            # Failures may take only about a tenth of the sender's time.
            asked = min(getattr(last, "delay", None) or 0, LONGEST_PEER_DELAY)
            self._retry_at = self._clock() + max(1, asked, 10 * (self._clock() - started))
        return True

    def _does_not_offer(self, signal: Signal) -> bool:
        """True if "not found" means that the backend lacks this signal, rather than a wrong URL or a proxy fault."""
        ever_accepted = self.queue.ever_accepted()
        if signal.name in ever_accepted:
            return signal.name not in self.queue.signals
        # Another signal that is accepted proves the URL right. A full queue admits no new data, so earlier runs count.
        others = ever_accepted if self.queue.is_full() else {one.signal.name for one in self._bisectors if one.accepted}
        return any(not isinstance(self._failing.get(name), SignalNotOffered) for name in others)

    def _dequeue(self, signal: Signal, rows: list[Row], dropped: int, reason: str, place: str = "queue") -> None:
        """Remove answered rows from the queue. If the disk is full, retry the removal rather than send them again."""
        while True:
            try:
                with self.queue.database.locked():
                    items = self.queue.remove(rows, place)
                    dropped = min(dropped, items)
                    self._count("delivered_items", items - dropped, self.queue.destination, signal.name)
                    self._count("dropped_items", dropped, self.queue.destination, signal.name, reason)
                return
            except sqlite3.OperationalError:
                if self._stopping:
                    return
                time.sleep(0.5)

    def _report(self, signal: Signal, error: ExportError, advice: str = "") -> None:
        self.last_error, self._failing[signal.name], advice = str(error), error, advice or error.advice
        kind = signal.name, f"{advice}: {error}"
        if self._clock() >= self._reported.get(kind, 0):
            self._reported[kind] = self._clock() + REPORT_EVERY
            fields = {"destination": self.queue.destination, "signal": signal.name, "cause": self.last_error}
            log.warning(advice, extra=fields | {"backend_said": error.message})
            self._warned.add(signal.name)
