"""The pool of worker processes. Each worker has a thread here that sends it requests and replaces it if it dies."""

import logging
import threading
import time
from collections.abc import Callable
from concurrent.futures import Future, wait
from dataclasses import replace

from spansieve.config.errors import Failure
from spansieve.config.keys import Key
from spansieve.config.settings import Settings
from spansieve.server.backlog import Backlog, Waiting
from spansieve.server.metrics.health import Health
from spansieve.server.refusals import Refusal, TryLater
from spansieve.server.request import RawRequest
from spansieve.server.worker_process import Result, WorkerLost, WorkerProcess
from spansieve_exporters.spool.batch import Batch

log = logging.getLogger(__name__)

MAX_TRIES = 5


class Workers:
    def __init__(self, settings: Settings, key: Key, health: Health, store: Callable[[list[Batch]], None]) -> None:
        self._settings = settings
        self._key = key
        self._health = health
        self._store = store
        self.backlog = Backlog(settings.workers)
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
            self._handle(slot, self.backlog.take(timeout=0.5))  # No variable keeps raw text while idle.

    def _reload_worker(self, slot: int, settings: Settings, done: Future[None]) -> None:
        try:
            self._ensure_alive(slot)
            self._workers[slot].load(settings, self._key)
        except Exception as error:
            done.set_exception(error)
        else:
            done.set_result(None)

    def _handle(self, slot: int, job: list[Waiting]) -> None:
        """Mask the requests together, and store them in one write."""
        if not job:
            self._ensure_alive(slot)
            return
        try:
            self._store(self._mask(slot, job))
        except Exception as error:
            if len(job) > 1:  # One bad body must not fail its neighbours.
                for each in job:
                    self._handle(slot, [each])
                return
            if not isinstance(error, Refusal):
                log.exception("a request failed")
                error = TryLater("the sidecar failed on this request", "internal_error")
            job[0].outcome.set_exception(error)
        else:
            for each in job:
                each.outcome.set_result(None)

    def _mask(self, slot: int, job: list[Waiting]) -> list[Batch]:
        limits, start = self._settings.limits, time.monotonic()
        is_shed = limits.when_behind == "hash" and start - job[0].since > limits.behind_seconds
        bodies = tuple(each.request.body for each in job)
        batches, counts = self._run(slot, replace(job[0].request, hide_content=is_shed, more_bodies=bodies[1:]))
        self._health.add(counts)
        self._health.count("shed_requests", is_shed * len(job))
        self.backlog.note_speed(sum(map(len, bodies)), time.monotonic() - start)
        return batches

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
                if request.more_bodies:  # Too many such parts would blank the rest, which other senders own.
                    break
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
