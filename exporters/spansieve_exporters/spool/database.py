"""The spool's database: one SQLite file of masked data that outlives the process.

Invariants:
- An acknowledged item is in `held`, in a destination's `queue`, in its `dead` letters, or has been delivered to it.
- It moves between them in one transaction, and leaves `queue` only after the destination's answer.
- `depth` always equals the sums over those tables, whichever process changed them.
"""

import os
import sqlite3
import threading
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path

from spansieve_exporters.spool.inodes import inodes
from spansieve_exporters.spool.salvage import is_damage, salvage

SPOOL_FILE = "spool.db"

_FORMAT_1 = """
CREATE TABLE traces (
    id BLOB PRIMARY KEY, is_llm INTEGER NOT NULL, has_ended INTEGER NOT NULL, touched REAL NOT NULL,
    held_since REAL, due REAL, seen BLOB NOT NULL, state BLOB);
CREATE INDEX traces_due ON traces (due) WHERE due IS NOT NULL;
CREATE INDEX traces_idle ON traces (is_llm, touched) WHERE due IS NULL;
CREATE TABLE held (
    id INTEGER PRIMARY KEY, trace BLOB NOT NULL, destination TEXT NOT NULL DEFAULT '',
    signal TEXT NOT NULL DEFAULT 'traces', items INTEGER NOT NULL, size INTEGER NOT NULL,
    facts BLOB NOT NULL, body BLOB NOT NULL);
CREATE INDEX held_trace ON held (trace);
CREATE TABLE queue (
    id INTEGER PRIMARY KEY AUTOINCREMENT, destination TEXT NOT NULL, signal TEXT NOT NULL, since REAL NOT NULL,
    items INTEGER NOT NULL, size INTEGER NOT NULL, body BLOB NOT NULL);
CREATE INDEX queue_order ON queue (destination, signal, id);
CREATE TABLE dead (
    id INTEGER PRIMARY KEY, destination TEXT NOT NULL, signal TEXT NOT NULL, since REAL NOT NULL,
    reason TEXT NOT NULL, items INTEGER NOT NULL, size INTEGER NOT NULL, body BLOB NOT NULL);
CREATE TABLE depth (
    place TEXT, destination TEXT, signal TEXT, items INTEGER NOT NULL, bytes INTEGER NOT NULL,
    PRIMARY KEY (place, destination, signal)) WITHOUT ROWID;
""" + "".join(
    f"""
CREATE TRIGGER {place}_grows AFTER INSERT ON {place} BEGIN
    INSERT INTO depth VALUES ('{place}', new.destination, new.signal, new.items, length(new.body))
    ON CONFLICT (place, destination, signal) DO UPDATE SET items = items + new.items, bytes = bytes + length(new.body);
END;
CREATE TRIGGER {place}_shrinks AFTER DELETE ON {place} BEGIN
    UPDATE depth SET items = items - old.items, bytes = bytes - length(old.body)
    WHERE place = '{place}' AND destination = old.destination AND signal = old.signal;
END;"""
    for place in ("held", "queue", "dead")
)
_FORMAT_2 = "CREATE TABLE taken (destination TEXT NOT NULL, signal TEXT NOT NULL, UNIQUE (destination, signal));"
_FORMAT_3 = """
ALTER TABLE traces ADD COLUMN session BLOB;
ALTER TABLE traces ADD COLUMN open_until INTEGER;
ALTER TABLE traces ADD COLUMN conversation BLOB;
ALTER TABLE traces ADD COLUMN asked_at INTEGER;
ALTER TABLE traces ADD COLUMN request TEXT;
CREATE INDEX traces_conversation ON traces (conversation, asked_at, id) WHERE conversation IS NOT NULL;
CREATE INDEX traces_session ON traces (session) WHERE session IS NOT NULL;
UPDATE traces SET open_until = 1 << 62 WHERE state IS NOT NULL AND NOT has_ended;
ALTER TABLE held ADD COLUMN since REAL;
ALTER TABLE held ADD COLUMN due REAL;
CREATE INDEX held_due ON held (due, since) WHERE due IS NOT NULL;
UPDATE held SET since = 0, due = 0 WHERE trace = x'2a';
CREATE TABLE forgotten (id BLOB PRIMARY KEY, until INTEGER NOT NULL);
CREATE TABLE created (nanos INTEGER NOT NULL);
INSERT INTO created SELECT CASE WHEN EXISTS (SELECT 1 FROM traces) THEN 0
    ELSE CAST((julianday('now') - 2440587.5) * 86400e9 AS INTEGER) END;
DELETE FROM traces WHERE id = x'2a';
ALTER TABLE queue ADD COLUMN traces INTEGER;
ALTER TABLE dead ADD COLUMN message TEXT NOT NULL DEFAULT '';
ALTER TABLE dead ADD COLUMN is_retryable INTEGER NOT NULL DEFAULT 0;
UPDATE dead SET is_retryable = 1 WHERE reason GLOB 'HTTP 5*' OR reason IN ('gRPC UNAVAILABLE', 'gRPC INTERNAL',
    'gRPC UNKNOWN', 'gRPC ABORTED', 'gRPC CANCELLED', 'gRPC OUT_OF_RANGE', 'gRPC DATA_LOSS', 'RemoteDisconnected');
CREATE INDEX dead_retryable ON dead (destination) WHERE is_retryable;
"""
# Script N migrates a file from format N to N + 1. Never change a script that has been released.
MIGRATIONS = (_FORMAT_1, _FORMAT_2, _FORMAT_3)


class NewerSpool(Exception):
    pass


class Database:
    """One connection that threads share under a lock. Without a path, the database is a temporary file."""

    def __init__(self, path: Path | None = None, *, fsync: bool = True, in_memory: bool = False) -> None:
        self._path, self._fsync, self._in_memory = path, fsync, in_memory
        self._lock = threading.RLock()
        self._open()

    def _open(self) -> None:
        self._db = _connect(self._path, self._fsync, self._in_memory)
        self._is_damaged = False
        self._files = inodes(self._path) if self._path else None

    @contextmanager
    def transaction(self) -> Iterator[sqlite3.Connection]:
        """A nested transaction joins the outer one."""
        with self.locked():
            if self._db.in_transaction:
                yield self._db
                return
            self._db.execute("BEGIN IMMEDIATE")
            try:
                yield self._db
                self._db.execute("COMMIT")
            finally:
                self._db.rollback()

    @contextmanager
    def locked(self) -> Iterator[sqlite3.Connection]:
        """Keep other threads out. Update metrics under this lock, so that a scrape sees rows and counters agree."""
        with self._lock:
            try:
                yield self._db
            except sqlite3.DatabaseError as error:
                self._is_damaged |= is_damage(error)
                raise

    def depth(self, place: str) -> list[tuple[str, str, int]]:
        """The number of items in the table `held`, `queue` or `dead`, as (destination, signal, items) rows."""
        with self.locked():
            query = "SELECT destination, signal, items FROM depth WHERE place = ?"
            return self._db.execute(query, (place,)).fetchall()

    def created_nanos(self) -> int:
        """When the file was made. A temporary database sees all that its process does, so it gives 0."""
        with self.locked() as db:
            return int(db.execute("SELECT nanos FROM created").fetchone()[0]) if self._path else 0

    def shrink(self) -> bool:
        """Give free pages back to the disk, and empty the write-ahead log, which still has copies of deleted rows."""
        with self.locked():
            self._db.executescript("PRAGMA incremental_vacuum(20000)")
            return not self._db.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchall()[0][0]  # False if a reader blocks

    def verify(self) -> None:
        """Read every page, so that `needs_repair` knows of damage that nothing has touched yet."""
        with suppress(sqlite3.DatabaseError), self.locked() as db:
            self._is_damaged |= db.execute("PRAGMA quick_check(1)").fetchall() != [("ok",)]

    def needs_repair(self) -> bool:
        """True if the file is damaged, or was deleted. Writes to a deleted file succeed but are lost at restart."""
        return self._is_damaged or bool(self._path and inodes(self._path) != self._files)

    def repair(self) -> int | None:
        """Copy every readable row to a new file and switch to it. Returns the number of items lost, if known."""
        assert self._path
        path, draft = self._path, Path(f"{self._path}.new")
        with self._lock:
            before = None
            with suppress(sqlite3.DatabaseError):
                before = self._items()
            path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
            try:
                _remove(draft, "", "-wal", "-shm")
                with closing(_connect(draft, fsync=True)) as new:
                    new.execute("BEGIN")
                    salvage(self._db, new)
                    new.execute("COMMIT")
                    new.execute("PRAGMA wal_checkpoint(TRUNCATE)")
            except (sqlite3.Error, OSError):
                _remove(draft, "", "-wal", "-shm")
                raise
            self._db.close()
            with suppress(OSError):  # Keep the old file for `sqlite3 .recover`, which may rescue more rows.
                _remove(path, ".damaged")
                os.link(path, f"{path}.damaged")
            _remove(path, "-wal", "-shm")
            draft.replace(path)
            self._open()
            return None if before is None else max(0, before - self._items())

    def _items(self) -> int:
        return int(self._db.execute("SELECT total(items) FROM depth").fetchone()[0])

    def close(self) -> None:
        with self._lock:
            self._db.close()


def _connect(path: Path | None, fsync: bool, in_memory: bool = False) -> sqlite3.Connection:
    if path and not path.exists():
        os.close(os.open(path, os.O_CREAT, 0o600))  # SQLite gives its side files the same permissions
    db = sqlite3.connect(
        path or (":memory:" if in_memory else ""), isolation_level=None, check_same_thread=False, timeout=30
    )
    version = db.execute("PRAGMA user_version").fetchone()[0]
    if version > len(MIGRATIONS):
        db.close()
        raise NewerSpool(f"{path} has format {version}, written by a newer spansieve: upgrade to open it")
    if not version:
        db.execute("PRAGMA auto_vacuum = INCREMENTAL")
    if path:
        db.execute("PRAGMA temp_store = MEMORY")  # Each statement that fires a trigger writes a temporary journal.
    db.execute("PRAGMA secure_delete = ON")  # A held span may have a value that a later span shows to be personal.
    db.execute("PRAGMA journal_mode = WAL")
    db.execute(f"PRAGMA journal_size_limit = {8 * 2**20}")
    db.execute(f"PRAGMA synchronous = {'FULL' if fsync and path else 'NORMAL'}")
    for number, script in enumerate(MIGRATIONS[version:], version + 1):
        db.executescript(f"BEGIN IMMEDIATE; {script} PRAGMA user_version = {number}; COMMIT;")
    return db


def _remove(path: Path, *endings: str) -> None:
    for ending in endings:
        Path(f"{path}{ending}").unlink(missing_ok=True)
