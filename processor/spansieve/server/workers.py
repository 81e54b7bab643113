"""The pool of worker processes. Each worker has a thread here that sends it requests and replaces it if it dies."""

import logging
import queue
import threading
import time
from collections.abc import Callable, Iterator
from concurrent.futures import Future, wait
from contextlib import contextmanager
from dataclasses import replace

from spansieve.config.errors import Failure
from spansieve.config.keys import Key
from spansieve.config.settings import Settings
from spansieve.server.metrics.health import Health
from spansieve.server.refusals import Refusal, TryLater
from spansieve.server.request import RawRequest
from spansieve.server.worker_process import Result, WorkerLost, WorkerProcess
from spansieve_exporters.spool.batch import Batch

log = logging.getLogger(__name__)

MAX_TRIES = 5
_SMALL_BYTES, _GATHER_SECONDS = 16 * 1024, 0.02
_Job = tuple[RawRequest, float, Future[None]]  # A request, its time of arrival and its outcome.


class Workers:
    def __init__(self, settings: Settings, key: Key, health: Health, store: Callable[[list[Batch]], None]) -> None:
        self._settings = settings
        self._key = key
        self._health = health
        self._store = store
        self._waiting: queue.SimpleQueue[_Job] = queue.SimpleQueue()
        self._workers: dict[int, WorkerProcess] = {}
        self._reloads: dict[int, tuple[Settings, Future[None]]] = {}
        self._unstored: dict[Future[None], float] = {}  # when each request came, oldest first
        self._unstored_lock = threading.Lock()
        self._stopping = False

    def start(self) -> list[Future[None]]:
        """Each future is done when its worker has loaded the models, or has failed to."""
        started: list[Future[None]] = [Future() for _ in range(self._settings.workers)]
        for slot, future in enumerate(started):
            future.set_running_or_notify_cancel()
            threading.Thread(target=self._feed, args=(slot, future), name="worker", daemon=True).start()
        return started

    def submit(self, request: RawRequest) -> Future[None]:
        """The future is done once the items are in the spool. It cannot be cancelled: the client may never resend."""
        outcome: Future[None] = Future()
        outcome.set_running_or_notify_cancel()
        with self._unstored_lock:
            self._unstored[outcome] = now = time.monotonic()
        outcome.add_done_callback(self._note_done)
        self._waiting.put((request, now, outcome))
        return outcome

    def _note_done(self, outcome: Future[None]) -> None:
        with self._unstored_lock:
            del self._unstored[outcome]

    def oldest_arrival(self) -> float | None:
        """When the oldest request came that is not yet in the spool, on the monotonic clock."""
        with self._unstored_lock:
            return next(iter(self._unstored.values()), None)

    def reload(self, settings: Settings) -> None:
        """Reload the workers one at a time, each between two requests, while the rest keep working. Raises Failure."""
        before = self._settings
        self._request_reload(0, settings)  # The first worker validates the settings.
        self._settings = settings
        try:
            for slot in range(1, settings.workers):
                self._request_reload(slot, settings)
        except Failure:
            self._settings = before
            for worker in self._workers.values():  # Their replacements start with the old settings.
                worker.process.kill()
            raise

    def _request_reload(self, slot: int, settings: Settings) -> None:
        done: Future[None] = Future()
        self._reloads[slot] = settings, done
        while not wait([done], timeout=0.2).done:
            if self._stopping:
                raise Failure("the sidecar is shutting down")
        done.result()

    def stop(self) -> None:
        self._stopping = True
        for worker in list(self._workers.values()):
            worker.process.kill()

    def _feed(self, slot: int, started: Future[None]) -> None:
        try:
            self._launch(slot)
        except Exception as error:
            started.set_exception(error)
            return
        started.set_result(None)
        while not self._stopping:
            if slot in self._reloads:
                self._reload_worker(slot, *self._reloads.pop(slot))
            try:
                self._handle(slot, self._waiting.get(timeout=0.5))  # No variable keeps raw text while idle.
            except queue.Empty:
                self._ensure_alive(slot)

    def _reload_worker(self, slot: int, settings: Settings, done: Future[None]) -> None:
        try:
            self._ensure_alive(slot)
            self._workers[slot].load(settings, self._key)
        except Exception as error:
            done.set_exception(error)
        else:
            done.set_result(None)

    def _handle(self, slot: int, job: _Job) -> None:
        """Mask this request and the small ones behind it, then store them in one write, which is the slow step."""
        masked: list[tuple[list[Batch], Future[None]]] = []
        deadline = time.monotonic() + _GATHER_SECONDS
        while True:
            request, since, outcome = job
            if len(request.body) > _SMALL_BYTES:
                self._acknowledge(masked)
            with _failing([outcome]):
                masked.append((self._mask(slot, request, since), outcome))
            if time.monotonic() > deadline:
                break
            try:
                job = self._waiting.get_nowait()
            except queue.Empty:
                break
        self._acknowledge(masked)

    def _mask(self, slot: int, request: RawRequest, since: float) -> list[Batch]:
        limits = self._settings.limits
        if limits.when_behind == "hash" and time.monotonic() - since > limits.behind_seconds:
            request = replace(request, hide_content=True)
            self._health.count("shed_requests")
        batches, counts = self._run(slot, request)
        self._health.add(counts)
        return batches

    def _acknowledge(self, masked: list[tuple[list[Batch], Future[None]]]) -> None:
        outcomes = [outcome for _, outcome in masked]
        with _failing(outcomes):
            if masked:
                self._store([batch for batches, _ in masked for batch in batches])
            for outcome in outcomes:
                outcome.set_result(None)
        masked.clear()

    def _run(self, slot: int, request: RawRequest) -> Result:
        for _ in range(MAX_TRIES):
            if not self._ensure_alive(slot):
                break
            try:
                return self._workers[slot].run(request)
            except WorkerLost as lost:
                self._workers[slot].end()
                if request.one_by_one and lost.part is None:
                    break
                poison = (lost.part,) if request.one_by_one and lost.part is not None else ()
                request = replace(request, one_by_one=True, poison_parts=request.poison_parts + poison)
        raise TryLater("no worker could finish this request", "worker_lost")

    def _ensure_alive(self, slot: int) -> bool:
        """Whether the slot has a live worker, after replacing a dead one."""
        status = self._workers[slot].process.poll()
        if status is None or self._stopping:
            return not self._stopping
        log.warning("replacing a worker that died or hung", extra={"exit_status": status})
        self._health.count("worker_restarts")
        self._workers[slot].end()
        try:
            self._launch(slot)
        except (Failure, OSError) as error:
            log.error("cannot start a worker", extra={"cause": str(error)})
            return False
        return True

    def _launch(self, slot: int) -> None:
        self._workers[slot] = WorkerProcess(self._settings)
        try:
            self._workers[slot].load(self._settings, self._key)
        except Failure:
            self._workers[slot].end()
            raise


@contextmanager
def _failing(outcomes: list[Future[None]]) -> Iterator[None]:
    try:
        yield
    except Exception as error:
        if not isinstance(error, Refusal):
            log.exception("a request failed")
            error = TryLater("the sidecar failed on this request", "internal_error")
        for outcome in outcomes:
            outcome.set_exception(error)
