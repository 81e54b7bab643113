"""Holds a trace's spans and logs inside the app until their root ends, in the same trace buffer as the sidecar's."""

import os
import threading
import time
from collections.abc import Callable, Iterable
from contextlib import suppress
from contextvars import copy_context

from spansieve.assemble.buffer.batches import TraceBatch
from spansieve.assemble.buffer.trace_buffer import Flush, TraceBuffer
from spansieve.config.keys import Key
from spansieve.config.settings import Settings
from spansieve_exporters.spool.batch import Batch
from spansieve_exporters.spool.database import Database
from spansieve_model.signals import SIGNALS, TRACES, Request

# The buffer is in the app's memory, so it gets less room than the sidecar's.
_MOST = {"held_mb": 64, "remembered_mb": 8, "remembered_traces": 10_000}
_TICK_SECONDS, _TIDY_SECONDS = 1.0, 10.0


class Hold:
    """A span exporter and a log exporter share one, so that a trace's logs are masked with its spans."""

    def __init__(self, settings: Settings, key: Key) -> None:
        limits = {name: min(getattr(settings.spool, name), most) for name, most in _MOST.items()}
        spool = settings.spool.model_copy(update=limits | {"grace_seconds": 0})
        self._settings, self._key = settings.model_copy(update={"spool": spool}), key
        self.exports: dict[str, Callable[[Request], bool]] = {}  # by signal
        self._pid = 0
        self._start()

    def _start(self) -> None:
        """A forked child starts empty, because its parent will send what was held."""
        if self._pid != os.getpid():
            self._buffer = TraceBuffer(Database(in_memory=True), self._settings, self._key)
            self._lock, self._will_wake, self._next_tidy = threading.RLock(), False, 0.0
            self._pid = os.getpid()

    def add(self, batches: Iterable[Batch]) -> bool:
        """Returns False if an exporter failed on what left in this call."""
        self._start()
        with self._lock:
            now, ready, ended = time.monotonic(), [], []
            for batch in batches:
                if isinstance(batch, TraceBatch) and TRACES.name in self.exports:
                    self._buffer.add(batch, now)
                    ended += [batch.trace_id] * batch.has_root
                else:
                    ready.append(batch)
            flushes = [self._buffer.flush(each, now, is_forced=True) for each in dict.fromkeys(ended)]
            flushes += self._take(everything=False)
        return self._export([Flush(ready), *flushes])

    def flush(self, *, everything: bool = False) -> bool:
        self._start()
        with self._lock:
            flushes = self._take(everything)
        return self._export(flushes)

    def _take(self, everything: bool) -> list[Flush]:
        taken: list[Flush] = []
        while flushes := list(self._buffer.flushes(time.monotonic(), everything=everything)):
            taken += flushes
        if time.monotonic() > self._next_tidy:
            self._next_tidy = time.monotonic() + _TIDY_SECONDS
            self._buffer.forget(time.monotonic())
        if not self._will_wake and self._buffer.items():
            # The SDK exports in a context that stops the exporter's own requests from being traced.
            self._will_wake, timer = True, threading.Timer(_TICK_SECONDS, copy_context().run, [self._wake])
            timer.daemon = True
            with suppress(RuntimeError):  # No thread can start while the interpreter shuts down.
                timer.start()
        return taken

    def _wake(self) -> None:
        """Keeps the time limits while the app exports nothing."""
        self._will_wake = False
        self.flush()

    def _export(self, flushes: list[Flush]) -> bool:
        """Never call this under the lock. An exporter may log, and so wait for a thread that is exporting a log."""
        bodies: dict[str, list[bytes]] = {}
        for batch in (batch for flush in flushes for batch in flush.batches):
            bodies.setdefault(batch.signal, []).append(batch.body())
        results = [self.exports[name](SIGNALS[name].parse(b"".join(own))) for name, own in bodies.items()]
        return all(results)
