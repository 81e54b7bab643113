"""Runs the sidecar's stages and assembly in the calling process, for saved files and experiments."""

from collections.abc import Iterator
from contextlib import AbstractContextManager

from spansieve.config.errors import Failure
from spansieve.config.keys import load_key
from spansieve.config.settings import Settings
from spansieve.server.metrics.health import Health
from spansieve.server.refusals import Refusal
from spansieve.server.spool import Spool
from spansieve.server.worker.batches import Batcher
from spansieve_exporters.console.text import counted
from spansieve_exporters.spool.database import Database
from spansieve_exporters.spool.queue import Queue
from spansieve_model.signals import SIGNALS, Request, Signal


class InProcess(AbstractContextManager["InProcess"]):
    """Masked spans wait in a temporary file until `results` is called, so they may be added in any order."""

    def __init__(self, settings: Settings) -> None:
        key = load_key(settings)
        self._health = Health(logs_failed_checks=False)  # `summary` lists them instead.
        self._batcher = Batcher(settings, key)
        self._spool = Spool(Database(), settings, self._health, key)
        self._results = Queue(self._spool.database, "results", SIGNALS)
        self._spool.queues.append(self._results)

    def __exit__(self, *_: object) -> None:
        self._spool.database.close()

    def add(self, signal: Signal, request: Request) -> None:
        try:
            self._spool.accept(list(self._batcher.masked_batches(signal, request)))
        except Refusal as refusal:
            raise Failure(f"a request is too large: {refusal}") from None
        self._health.add(self._batcher.counters.drain())

    def results(self) -> Iterator[tuple[Signal, Request]]:
        while True:
            flushed = self._spool.flush(everything=True)
            for signal in SIGNALS.values():
                while rows := self._results.peek(signal, 0):
                    yield signal, rows[0].batch.request()
                    self._results.remove(rows)
            if not flushed:
                return

    def summary(self) -> str:
        total = self._health.total
        line = f"{total('received_items'):,} records, {total('masked_values'):,} values masked"
        remarks = {
            "duplicate_spans": "resent spans left out",
            "cut_values": "values cut to size",
            "unmaskable_values": "values that could not be masked",
            "stage_errors": "stage errors",
            "check_errors": "rules or scorers failed",
        }
        line += "".join(f", {total(name):,} {words}" for name, words in remarks.items() if total(name))
        return "\n  ".join([line, *self.failed_checks()])

    def failed_checks(self) -> list[str]:
        failed = sorted(self._health.failed_checks.items())
        return [f"{what} ({counted(times, 'time')})" for what, times in failed]
