"""The `store` destination."""

from pathlib import Path

from spansieve.config.settings import Settings
from spansieve.tools.store import clock, removal, write
from spansieve.tools.store.database import FILE, StoreError, connect, explained, transaction
from spansieve_exporters.exporter import RetryLater, SignalNotOffered
from spansieve_exporters.spool.inodes import inodes
from spansieve_model.signals import TRACES, Signal

_LOCK_WAIT_SECONDS = 2


class StoreExporter:
    """Raises StoreError if the file is damaged or from a newer version."""

    def __init__(self, data_dir: Path, retention_days: float | None = None, max_mb: float | None = None) -> None:
        self._path = data_dir / FILE
        self._database = connect(data_dir, _LOCK_WAIT_SECONDS)
        self._files = inodes(self._path)
        self._limits = retention_days, max_mb

    def export(self, signal: Signal, body: bytes) -> int:
        if signal is not TRACES:
            raise SignalNotOffered("the store keeps traces only")
        try:
            self._reopen_if_deleted()
            with explained(self._path), transaction(self._database):
                rejected = write.add(self._database, signal.parse(body))
                removal.set_limits(self._database, *self._limits)
                removal.cap(self._database)
        except StoreError as error:
            # Even if the file is damaged, the spans are fine: they wait in their queue until the file is repaired.
            raise RetryLater(str(error)) from None
        return rejected

    def _reopen_if_deleted(self) -> None:
        if inodes(self._path) != self._files:
            self._database.close()
            self._database = connect(self._path.parent, _LOCK_WAIT_SECONDS)
            self._files = inodes(self._path)

    def upkeep(self) -> None:
        try:
            self._reopen_if_deleted()
            with explained(self._path):
                removal.set_limits(self._database, *self._limits)
                removal.expire(self._database, clock.trusted_now(self._path.parent))
                removal.cap(self._database)
                removal.shrink(self._database)
        except OSError:
            return  # the next upkeep tries again, and `export` reports a lasting fault

    def close(self) -> None:
        self.upkeep()  # an import may finish before its first upkeep is due
        self._database.close()


def open_store(settings: Settings) -> StoreExporter:
    return StoreExporter(settings.data_dir, **settings.store.model_dump())
