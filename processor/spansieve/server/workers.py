"""The worker processes. Each has a thread here that feeds it, watches it, and replaces it."""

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
from spansieve.server.worker_process import Lost, Result, WorkerProcess
from spansieve_exporters.spool.batch import Batch

log = logging.getLogger(__name__)

MAX_TRIES = 5
_SMALL_BYTES, _GATHER_SECONDS = 16 * 1024, 0.02
_Job = tuple[RawRequest, float, Future[None]]  # with its time of arrival and its outcome


class Workers:
    def __init__(self, settings: Settings, key: Key, health: Health, store: Callable[[list[Batch]], None]) -> None:
        self._settings = settings
        self._key = key
        self._health = health
        self._store = store
        self._waiting: queue.SimpleQueue[_Job] = queue.SimpleQueue()
        self._workers: dict[int, WorkerProcess] = {}
        self._reloads: dict[int, tuple[Settings, Future[None]]] = {}
        self._stopping = False

    def start(self) -> list[Future[None]]:
        """Each future is done when its worker has loaded the models, or has failed to."""
        started: list[Future[None]] = [Future() for _ in range(self._settings.workers)]
        for slot, future in enumerate(started):
            future.set_running_or_notify_cancel()
            threading.Thread(target=self._feed, args=(slot, future), name="worker", daemon=True).start()
        return started

    def submit(self, request: RawRequest) -> Future[None]:
        """Done once its items are in the spool. It cannot be cancelled: a client that timed out won't resend."""
        outcome: Future[None] = Future()
        outcome.set_running_or_notify_cancel()
        self._waiting.put((request, time.monotonic(), outcome))
        return outcome

    def reload(self, settings: Settings) -> None:
        """Each worker in turn takes them up between two requests, while the others go on. Raises Failure."""
        before = self._settings
        self._load_in(0, settings)  # which shows whether they are valid
        self._settings = settings
        try:
            for slot in range(1, settings.workers):
                self._load_in(slot, settings)
        except Failure:
            self._settings = before
            for worker in self._workers.values():  # their replacements start with the old settings
                worker.process.kill()
            raise

    def _load_in(self, slot: int, settings: Settings) -> None:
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
                self._take_up(slot, *self._reloads.pop(slot))
            try:
                self._handle(slot, self._waiting.get(timeout=0.5))  # no variable keeps raw text while we are idle
            except queue.Empty:
                self._revive(slot)

    def _take_up(self, slot: int, settings: Settings, done: Future[None]) -> None:
        try:
            self._revive(slot)
            self._workers[slot].load(settings, self._key)
        except Exception as error:
            done.set_exception(error)
        else:
            done.set_result(None)

    def _handle(self, slot: int, job: _Job) -> None:
        """Small requests that wait behind this one share its write to disk, which costs more than they do."""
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
            if not self._revive(slot):
                break
            try:
                return self._workers[slot].run(request)
            except Lost as lost:
                self._workers[slot].end()
                if request.one_by_one and lost.part is None:
                    break
                culprit = (lost.part,) if request.one_by_one and lost.part is not None else ()
                request = replace(request, one_by_one=True, poisonous=request.poisonous + culprit)
        raise TryLater("no worker could finish this request", "worker_lost")

    def _revive(self, slot: int) -> bool:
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
