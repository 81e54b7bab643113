"""The spool moves masked batches through the trace buffer to each destination's queue, and counts every item."""

import logging
import time
from collections.abc import Sequence

from spansieve.assemble.buffer.batches import HeldBatch
from spansieve.assemble.buffer.clock import Clock
from spansieve.assemble.buffer.trace_buffer import Flush, TraceBuffer
from spansieve.config.keys import Key
from spansieve.config.settings import Settings
from spansieve.server.metrics.health import Health
from spansieve_exporters.spool.batch import Batch
from spansieve_exporters.spool.database import Database
from spansieve_exporters.spool.queue import Queue
from spansieve_exporters.spool.sender import Sender
from spansieve_model.signals import TRACES

log = logging.getLogger(__name__)

# A flush locks the database and so delays acknowledgements. This limit keeps each flush short.
_BYTES_PER_FLUSH = 8 * 2**20
_BYTES_PER_TRACE = 16 * 1024  # Looking at a trace takes time, even if nothing leaves.


class Spool:
    def __init__(self, database: Database, settings: Settings, health: Health, key: Key | None = None) -> None:
        """The key is needed to mask across the spans of a trace. A spool that only queues batches needs none."""
        self.database = database
        self.count = health.count
        self._health = health
        self.clock = Clock(database)
        self.buffer = TraceBuffer(database, settings, key)
        self.queues: list[Queue] = []
        self.senders: list[Sender] = []

    def accept(self, batches: Sequence[Batch]) -> None:
        """When this returns, the batches are on disk and may be acknowledged."""
        held = [batch for batch in batches if isinstance(batch, HeldBatch)]
        others = [batch for batch in batches if not isinstance(batch, HeldBatch)]
        now = self.clock.now()
        with self.database.locked():
            with self.database.transaction():
                duplicates = sum(self.buffer.add(batch, now) for batch in held)
                self.enqueue(others)
            self.count("duplicate_spans", duplicates)
            for batch in batches:
                if isinstance(batch, HeldBatch) and batch.is_generated:
                    self.count("generated_spans", batch.items)
                else:
                    self.count("received_items", batch.items, batch.signal)
            self._count_unrouted(others)

    def flush(self, stored_until: float | None = None, *, everything: bool = False) -> list[Flush]:
        """Move some due traces from the trace buffer to the queues. Call it again until it returns nothing.

        Every request that came before `stored_until`, on the monotonic clock, is in the spool.
        """
        now = self.clock.at(stored_until or time.monotonic())
        start, flushes, size = time.perf_counter(), [], 0
        with self.database.locked():
            with self.database.transaction():
                for flush in self.buffer.flushes(now, everything=everything):
                    self.enqueue(flush.batches, are_assembled=flush.assembled is not None)
                    flushes.append(flush)
                    size += sum(batch.size for batch in flush.batches) + _BYTES_PER_TRACE
                    if size > _BYTES_PER_FLUSH:
                        break
            self._health.add(self.buffer.counters.drain())
            for flush in flushes:
                self.count("generated_spans" if flush.spans_gained > 0 else "folded_spans", abs(flush.spans_gained))
                self._count_unrouted(flush.batches)
        self.count("stage_seconds", time.perf_counter() - start, "assemble")
        for queue in self.queues:
            self._drop_overflow(queue)
        self._wake_senders()
        return flushes

    def enqueue(self, batches: Sequence[Batch], *, are_assembled: bool = False) -> None:
        for queue in self.queues:
            own = [batch for batch in batches if batch.items and batch.signal in queue.signals]
            if are_assembled and queue.rewrite and (spans := [each for each in own if each.signal == TRACES.name]):
                own = [*queue.rewrite(spans), *(each for each in own if each.signal != TRACES.name)]
            queue.put(own)

    def full_signals(self) -> set[str]:
        """The signals whose requests must be refused, because a queue that takes them is full."""
        return {name for queue in self.queues if not queue.drops_oldest and queue.is_full() for name in queue.signals}

    def waiting(self) -> int:
        return sum(queue.waiting() for queue in self.queues)

    def start_senders(self) -> None:
        known = {queue.destination for queue in self.queues}
        for destination, signal, items in self.database.depth("queue"):
            if items and destination not in known:
                log.warning(
                    "the spool has data for a destination that is not configured; add a destination with this `name`",
                    extra={"destination": destination, "signal": signal, "items": items},
                )
        for sender in self.senders:
            sender.start()

    def drain(self, deadline: float) -> bool:
        """Wait for the queues to empty, and return whether they have."""
        self._wake_senders()
        while self.waiting() and time.monotonic() < deadline:
            time.sleep(0.02)
        return not self.waiting()

    def stop_senders(self) -> None:
        for sender in self.senders:
            sender.stop()
        deadline = time.monotonic() + 1
        for sender in self.senders:
            sender.join(max(0, deadline - time.monotonic()))

    def _wake_senders(self) -> None:
        if self.senders and self.waiting():
            for sender in self.senders:
                sender.wake()

    def _drop_overflow(self, queue: Queue) -> None:
        while queue.drops_oldest:
            with self.database.locked():
                if not queue.is_full():
                    return
                signal, items = queue.drop_oldest()
                self.count("dropped_items", items, queue.destination, signal, "queue_full")

    def _count_unrouted(self, batches: Sequence[Batch]) -> None:
        for batch in batches:
            if not any(batch.signal in queue.signals for queue in self.queues):
                self.count("dropped_items", batch.items, "", batch.signal, "no_destination")
