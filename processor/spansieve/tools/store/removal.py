"""The three ways in which a trace leaves the store: age, the size cap and erasure."""

import sqlite3

from spansieve.tools.store.clock import DAY
from spansieve.tools.store.database import USED_BYTES, StoreUnavailable, transaction

_BATCH = 500  # traces per transaction, so that other writers are not blocked for long


def set_limits(database: sqlite3.Connection, retention_days: float | None, max_mb: float | None) -> None:
    """None keeps the stored limit, so that a command without the sidecar's configuration deletes no extra traces."""
    database.execute(
        "UPDATE limits SET retention_days = coalesce(?, retention_days), max_mb = coalesce(?, max_mb)",
        [retention_days, max_mb],
    )


def expire(database: sqlite3.Connection, now: int) -> None:
    """Delete old traces. Age counts from the time of storing, so that imported old traces are kept."""
    [(days,)] = database.execute("SELECT retention_days FROM limits")
    oldest = int(max(0, now - days * DAY))
    old = "SELECT id FROM traces WHERE stored_at < ? LIMIT ?"
    while database.execute(f"DELETE FROM traces WHERE id IN ({old})", [oldest, _BATCH]).rowcount:
        pass


def cap(database: sqlite3.Connection) -> None:
    """Remove the traces stored first until the rest fit."""
    [(max_bytes,)] = database.execute("SELECT CAST(max_mb * 1048576 AS INTEGER) FROM limits")
    while (used := database.execute(USED_BYTES).fetchone()[0]) > max_bytes:
        [(count,)] = database.execute("SELECT count(*) FROM traces")
        if not count:
            return
        # Delete half of the estimated excess, since the oldest traces may be larger than most.
        batch = max(1, min(_BATCH, count * (used - max_bytes) // used // 2))
        database.execute("DELETE FROM traces WHERE id IN (SELECT id FROM traces ORDER BY id LIMIT ?)", [batch])


def shrink(database: sqlite3.Connection) -> None:
    """Give free pages back to the file system."""
    while database.execute("PRAGMA freelist_count").fetchone()[0]:
        database.executescript("PRAGMA incremental_vacuum(4096)")  # execute() would free one page
    database.execute("PRAGMA wal_checkpoint(PASSIVE)").fetchall()


def scrub(database: sqlite3.Connection) -> bool:
    """If an erasure is unfinished, rewrite the file and empty its log: both keep copies of deleted rows."""
    [(latest,)] = database.execute("SELECT max(at) FROM unfinished_erasures")
    if latest is None:
        return False
    database.execute("VACUUM")
    [(blocked, _, _)] = database.execute("PRAGMA wal_checkpoint(TRUNCATE)")
    if blocked:
        raise StoreUnavailable("another process is still reading the store")
    with transaction(database):
        database.execute("DELETE FROM unfinished_erasures WHERE at <= ?", [latest])
    return True
