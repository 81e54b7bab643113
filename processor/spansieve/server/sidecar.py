"""Everything behind the receivers: workers, spool, assembly and delivery. It runs on threads of its own."""

import logging
import shutil
import sqlite3
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from types import SimpleNamespace
from typing import Any

from opentelemetry.proto.collector.trace.v1.trace_service_pb2 import ExportTraceServiceRequest
from prometheus_client import CollectorRegistry, ProcessCollector, disable_created_metrics

from spansieve.assemble import Assembler
from spansieve.checks.judge import Judge
from spansieve.config.errors import Failure
from spansieve.config.folders import mount_of
from spansieve.config.keys import Key
from spansieve.config.settings import RELOADED, Settings
from spansieve.config.sidecar import MIB
from spansieve.server.destinations.plan import Route, add_routes
from spansieve.server.garbage import Sweeper
from spansieve.server.metrics.health import Health
from spansieve.server.metrics.llm import LlmMetrics
from spansieve.server.metrics.spool_gauges import SpoolGauges
from spansieve.server.refusals import TryLater
from spansieve.server.request import RawRequest
from spansieve.server.spool import Spool
from spansieve.server.workers import Workers
from spansieve_exporters.spool.batch import Batch
from spansieve_exporters.spool.database import Database
from spansieve_model.signals import TRACES, Request

log = logging.getLogger(__name__)

TICK_SECONDS = 0.2
TIDY_SECONDS = 10
_CANNOT_WRITE = "the sidecar cannot write to its disk"
# Free space on the disk and in the queues is measured at each tick, and also after storing this many bytes.
_MEASURE_EVERY_BYTES = 16 * 1024


class Sidecar:
    def __init__(self, settings: Settings, key: Key, database: Database, routes: list[Route]) -> None:
        disable_created_metrics()  # type: ignore[no-untyped-call]
        self.health = Health()
        self.workers = Workers(settings, key, self.health, self._store)
        self._settings = settings
        self._key = key
        self._publish_config_hash(settings)
        self._database = database
        # True while flushing the trace buffer fails. New requests are then refused.
        self.is_stuck = False
        self._spool = Spool(database, settings, self.health, key)
        add_routes(self._spool, routes, key)
        database.verify()
        try:
            self._repair_if_needed()
        except (sqlite3.Error, OSError) as error:
            raise Failure(f"the spool in {settings.data_dir} is damaged, and cannot be rebuilt: {error}") from None
        self.health.registry.register(SpoolGauges(self._spool))
        self._registry = registry = CollectorRegistry()
        ProcessCollector(registry=registry)
        self._llm_metrics = LlmMetrics(registry, settings.metrics)
        self._judge = Judge(settings.judge, self._submit_evaluation, registry) if settings.judge else None
        self._full_for: set[str] = set()
        self._disk_is_low = self._spool_fails = False
        self._next_full_warning = 0.0
        self._unmeasured = 0
        self._sweeper = Sweeper()
        self._stopping = threading.Event()
        self._flusher = threading.Thread(target=self._run, name="flush", daemon=True)

    def start(self) -> None:
        self._measure_room()
        self._spool.buffer.resume(self._spool.clock.now())
        self._spool.start_senders()
        self._flusher.start()

    def reload(self, settings: Settings) -> str:
        """Returns the configuration's hash. Raises Failure, and changes nothing, if a part of it cannot be built."""
        assembler = Assembler(settings, self._spool.buffer.counters, self._key)
        self.workers.reload(settings)
        self._spool.buffer.assembler = assembler
        for sender in self._spool.senders:
            sender.reopen()
        return self._publish_config_hash(settings)

    def _publish_config_hash(self, settings: Settings) -> str:
        # The hash is keyed, because a policy can list secret words.
        digest = self._key.digest("configuration", settings.model_dump_json(include=set(RELOADED)))[:16]
        self.health.metrics["config_info"].clear()
        self.health.metrics["config_info"].labels(digest).set(1)
        return digest

    def check_room(self, signal: str) -> None:
        """Raise TryLater if there is no room. This runs on the event loop, so it uses the last measurement."""
        if self._disk_is_low:
            raise TryLater("the sidecar's disk is nearly full", "disk_full")
        if self.is_stuck and self._spool_fails:
            raise TryLater(_CANNOT_WRITE, "disk_full")
        if self.is_stuck:
            raise TryLater("the sidecar cannot use its spool", "spool_failed")
        if signal in self._full_for:
            raise TryLater("a destination's queue is full", "queue_full")

    def scrape(self, encode: Callable[[CollectorRegistry], bytes]) -> bytes:
        """Only the few health series are read under the spool's lock, because requests wait for that lock."""
        with self._spool.database.locked():  # No item moves meanwhile, so the counts add up.
            health = list(self.health.registry.collect())
        families: Any = SimpleNamespace(collect=lambda: [*health, *self._registry.collect()])
        return encode(families)

    def hurry(self) -> None:
        for sender in self._spool.senders:
            sender.hurry()

    def stop(self, deadline: float) -> None:
        """Flush every buffered trace and deliver until the deadline. Raises Failure if what is left will be lost."""
        if self._judge:
            self._judge.close()
        self._stopping.set()
        self._flusher.join(max(0, deadline - time.monotonic()))
        self.workers.stop()
        try:
            self._repair_if_needed()
            while time.monotonic() < deadline and self._flush(everything=True):
                pass
        except (sqlite3.Error, OSError):
            log.exception("cannot flush the trace buffer; its traces stay in the spool")
        self._deliver_the_rest(deadline)

    def _deliver_the_rest(self, deadline: float) -> None:
        spool, data_dir, persists = self._spool, self._settings.data_dir, self._settings.spool.persistent
        persists = (mount_of(data_dir)[1] if persists is None else persists) and not self._database.needs_repair()
        for pace in (queue.pace for queue in spool.queues if queue.pace and not persists):
            pace.ends_at = deadline - self._settings.limits.drain_seconds / 4  # Tempo's limit is now the lesser risk.
        spool.drain(deadline)
        while not persists and time.monotonic() < deadline and any(queue.next_retryable() for queue in spool.queues):
            time.sleep(0.05)
        spool.stop_senders()
        left = {place: sum(items for *_, items in self._database.depth(place)) for place in ("held", "queue", "dead")}
        log.info("stopped", extra={"items_left_in_spool": left["held"] + left["queue"]})
        if (lost := sum(left.values())) and not persists:
            log.error("acknowledged data will be lost with the spool", extra={"items_lost": lost, **left})
            raise Failure(f"{lost} items were not delivered, and {data_dir} does not persist: put it on a volume")

    def _store(self, batches: list[Batch]) -> None:
        try:
            self._spool.accept(batches)
        except sqlite3.OperationalError as error:
            self._note_spool_failure(error)
            raise TryLater(_CANNOT_WRITE, "disk_full") from None
        self._spool_fails = False
        self._unmeasured += sum(len(batch.compressed) for batch in batches)
        if self._unmeasured > _MEASURE_EVERY_BYTES:
            with suppress(OSError, sqlite3.Error):  # The batches are already stored, and the next tick retries.
                self._measure_room()

    def _submit_evaluation(self, request: ExportTraceServiceRequest) -> None:
        """The judge's explanation may contain personal data, so a worker masks it like any request."""
        self.workers.backlog.put(RawRequest(TRACES.name, request.SerializeToString(), is_generated=True))

    def _run(self) -> None:
        next_tidy = 0.0
        while not self._stopping.wait(TICK_SECONDS):
            try:
                self._repair_if_needed()
                self._measure_room()
                if time.monotonic() > next_tidy:
                    next_tidy = time.monotonic() + TIDY_SECONDS
                    self._spool.database.shrink()
                    self._spool.buffer.forget(self._spool.clock.now())
                while self._flush() and not self._stopping.is_set():
                    pass
            except sqlite3.OperationalError as error:
                self._note_spool_failure(error)
                self.is_stuck = True
            except Exception:
                if not self.is_stuck:
                    log.exception("refusing requests: flushing the trace buffer failed")
                self.is_stuck = True
            else:
                self.is_stuck = False
            if self.is_stuck:
                self._stopping.wait(1)

    def _repair_if_needed(self) -> None:
        if self._database.needs_repair():
            lost = self._database.repair()
            self.health.count("spool_repairs")
            log.error("the spool was damaged or deleted; rebuilt it from the readable rows", extra={"items_lost": lost})

    def _flush(self, *, everything: bool = False) -> bool:
        # A request that still waits for a worker may belong to any trace, so time stands still at its arrival.
        flushes = self._spool.flush(self.workers.backlog.oldest_arrival(), everything=everything)
        for flush in flushes:
            if flush.assembled:
                self._observe(flush.assembled)
                self._sweeper.count(sum(batch.size for batch in flush.batches))
        return bool(flushes)

    def _observe(self, request: Request) -> None:
        assert isinstance(request, ExportTraceServiceRequest)
        try:
            self._llm_metrics.observe(request)
            if self._judge and not self._stopping.is_set():
                self._judge.offer(request)
        except Exception:
            self.health.count("stage_errors", 1, "observe")

    def _measure_room(self) -> None:
        self._unmeasured = 0
        # Delivery also needs disk space, so requests are refused before the disk is completely full.
        is_low = shutil.disk_usage(self._settings.data_dir).free < self._settings.spool.min_free_mb * MIB
        full_for = self._spool.full_signals()
        if is_low and not self._disk_is_low:
            log.warning("refusing requests: free disk space is below spool.min_free_mb")
        if full_for and not self._full_for and time.monotonic() > self._next_full_warning:
            self._next_full_warning = time.monotonic() + 60
            log.warning("refusing requests: a queue has reached its queue_mb", extra={"signals": sorted(full_for)})
        self._disk_is_low, self._full_for = is_low, full_for

    def _note_spool_failure(self, error: sqlite3.OperationalError) -> None:
        if not self._spool_fails:
            log.error("refusing requests: cannot write to the spool", extra={"cause": error.sqlite_errorname})
        self._spool_fails = True
