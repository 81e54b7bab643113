"""Opens the store's SQLite file, and creates or migrates its schema."""

import os
import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from spansieve.config.folders import require_usable
from spansieve.tools.store import indexes, mentions, search

FILE = "store.sqlite"
_APPLICATION_ID = 0x53505354  # "SPST"
_WAL_BYTES = 16 * 2**20
USED_BYTES = (
    "SELECT (page_count - freelist_count) * page_size FROM pragma_page_count, pragma_freelist_count, pragma_page_size"
)

# Times are nanoseconds since 1970. `parts` holds the spans; `traces`, `spans`, `labels` and `scores` index them.
_FORMAT_1 = """
CREATE TABLE traces (
    id INTEGER PRIMARY KEY, stored_at INTEGER NOT NULL, trace_id TEXT NOT NULL UNIQUE,
    start INTEGER NOT NULL, finish INTEGER NOT NULL, rank INTEGER NOT NULL, name TEXT NOT NULL, service TEXT,
    session TEXT, user TEXT, stop_reason TEXT, experiment TEXT, case_id TEXT, repeat INTEGER,
    llm INTEGER NOT NULL, failed INTEGER NOT NULL, flags TEXT NOT NULL, first_chunk REAL,
    spans INTEGER NOT NULL, steps INTEGER NOT NULL, tool_calls INTEGER NOT NULL, errors INTEGER NOT NULL,
    input_tokens INTEGER NOT NULL, output_tokens INTEGER NOT NULL, cost REAL, unpriced INTEGER NOT NULL
);
CREATE INDEX traces_by_start ON traces (start);
CREATE INDEX traces_by_age ON traces (stored_at);
CREATE TABLE parts (trace INTEGER NOT NULL REFERENCES traces ON DELETE CASCADE, body BLOB NOT NULL);
CREATE INDEX parts_by_trace ON parts (trace);
CREATE TABLE spans (
    trace INTEGER NOT NULL REFERENCES traces ON DELETE CASCADE, span BLOB NOT NULL, run BLOB, awaits BLOB,
    kind TEXT, subject TEXT, prompt TEXT, seconds REAL NOT NULL, first_chunk REAL, is_step INTEGER NOT NULL,
    input_tokens INTEGER NOT NULL, output_tokens INTEGER NOT NULL, cost REAL,
    failed INTEGER NOT NULL, flags TEXT NOT NULL, cause TEXT,
    PRIMARY KEY (trace, span)
) WITHOUT ROWID;
CREATE INDEX spans_awaiting ON spans (trace, awaits) WHERE awaits IS NOT NULL;
CREATE TABLE labels (
    trace INTEGER NOT NULL REFERENCES traces ON DELETE CASCADE, name TEXT NOT NULL, value TEXT NOT NULL,
    PRIMARY KEY (trace, name, value)
) WITHOUT ROWID;
CREATE INDEX labels_by_value ON labels (name, value);
CREATE TABLE scores (
    trace INTEGER NOT NULL REFERENCES traces ON DELETE CASCADE, name TEXT NOT NULL, source BLOB NOT NULL,
    span BLOB, value REAL NOT NULL,
    PRIMARY KEY (trace, name, source)
) WITHOUT ROWID;
CREATE TABLE feedback (
    trace INTEGER NOT NULL REFERENCES traces ON DELETE CASCADE, name TEXT NOT NULL, who TEXT NOT NULL,
    at INTEGER NOT NULL, value REAL NOT NULL, comment TEXT,
    PRIMARY KEY (trace, name, who)
) WITHOUT ROWID;
CREATE TABLE unfinished_erasures (at INTEGER NOT NULL);
CREATE TABLE limits (retention_days REAL NOT NULL, max_mb REAL NOT NULL);
INSERT INTO limits VALUES (30, 2048)
"""
_FORMAT_2 = """
CREATE TABLE mentions (
    trace INTEGER NOT NULL REFERENCES traces ON DELETE CASCADE, digest TEXT NOT NULL, type TEXT NOT NULL,
    PRIMARY KEY (trace, digest, type)
) WITHOUT ROWID;
CREATE INDEX mentions_by_digest ON mentions (digest)
"""
# `attributes` has a JSON object for each resource, and for each set of like spans, which names its `resource`.
_FORMAT_3 = """
CREATE TABLE attributes (
    id INTEGER PRIMARY KEY, trace INTEGER NOT NULL REFERENCES traces ON DELETE CASCADE, resource INTEGER,
    is_root INTEGER NOT NULL, spans INTEGER NOT NULL, body TEXT NOT NULL
);
CREATE INDEX attributes_by_trace ON attributes (trace);
ALTER TABLE spans ADD COLUMN own INTEGER;
CREATE TABLE failures (
    trace INTEGER NOT NULL REFERENCES traces ON DELETE CASCADE, id TEXT NOT NULL, cause TEXT NOT NULL, tool TEXT,
    severity TEXT, PRIMARY KEY (trace, id)
) WITHOUT ROWID;
CREATE INDEX failures_by_id ON failures (id)
"""
# Entry N upgrades format N to N + 1: a script, then a function that fills the new tables. Never edit a released entry.
MIGRATIONS = ((_FORMAT_1, None), (_FORMAT_2, mentions.add_stored), (_FORMAT_3, indexes.add_stored))
FORMAT = len(MIGRATIONS)


class StoreError(OSError):
    """The store cannot be used. The message names the cause and the fix."""


def connect(data_dir: Path, wait_seconds: float = 10) -> sqlite3.Connection:
    """Open the store, making or upgrading it if need be."""
    path = data_dir / FILE
    require_usable(data_dir)
    if not path.exists():  # closing a second descriptor would drop this process's locks on the file
        os.close(os.open(path, os.O_CREAT | os.O_WRONLY, 0o600))  # SQLite gives its side files the same mode
    with explained(path):
        database = sqlite3.connect(path, timeout=wait_seconds, isolation_level=None)
        try:
            _prepare(database, path)
        except BaseException:
            database.close()
            raise
    return database


def _prepare(database: sqlite3.Connection, path: Path) -> None:
    database.create_function("says", 2, search.says)
    database.execute("PRAGMA foreign_keys = ON")
    database.execute("PRAGMA secure_delete = ON")
    database.execute(f"PRAGMA journal_size_limit = {_WAL_BYTES}")
    if _format(database, path) == FORMAT:
        return
    database.execute("PRAGMA auto_vacuum = INCREMENTAL")
    database.execute("PRAGMA journal_mode = WAL")
    with transaction(database):
        for script, fill in MIGRATIONS[_format(database, path) :]:  # read again: another process may have been first
            for statement in script.split(";"):
                database.execute(statement)
            if fill:
                fill(database)
        # A full store must not lose its oldest traces to new indexes.
        database.execute(f"UPDATE limits SET max_mb = max(max_mb, ({USED_BYTES}) / 1048576 + 1)")
        database.execute(f"PRAGMA application_id = {_APPLICATION_ID}")
        database.execute(f"PRAGMA user_version = {FORMAT}")


def _format(database: sqlite3.Connection, path: Path) -> int:
    application, version, tables = database.execute(
        "SELECT *, (SELECT count(*) FROM sqlite_master) FROM pragma_application_id, pragma_user_version"
    ).fetchone()
    if application != _APPLICATION_ID and tables:
        raise StoreError(f"{path} is not a spansieve store: move it away, or choose another --data-dir")
    if version > FORMAT:
        raise StoreError(f"{path} has format {version}, and this spansieve reads up to {FORMAT}: upgrade spansieve")
    return int(version)


@contextmanager
def transaction(database: sqlite3.Connection) -> Iterator[None]:
    database.execute("BEGIN IMMEDIATE")
    with database:
        yield


class StoreUnavailable(StoreError):
    """A lock or a full disk: the same call may work later."""


@contextmanager
def explained(path: Path) -> Iterator[None]:
    """Turn SQLite's errors about the file into StoreError. Any other error is a bug, and is raised unchanged."""
    try:
        yield
    except sqlite3.DatabaseError as error:
        match getattr(error, "sqlite_errorcode", 0) & 0xFF:
            case sqlite3.SQLITE_BUSY | sqlite3.SQLITE_LOCKED:
                raise StoreUnavailable(f"{path} is locked by another process: try again") from None
            case sqlite3.SQLITE_FULL | sqlite3.SQLITE_IOERR | sqlite3.SQLITE_CANTOPEN | sqlite3.SQLITE_READONLY:
                raise StoreUnavailable(f"{path}: {error}; check its permissions and the free disk space") from None
            case sqlite3.SQLITE_CORRUPT | sqlite3.SQLITE_NOTADB:
                raise StoreError(f"{path} is damaged ({error}): move it away to start a new store") from None
            case sqlite3.SQLITE_ERROR if "user-defined function" in str(error):  # SQLite hides what `says` raised
                raise StoreError(f"the search of {path} was interrupted, or met a damaged trace") from None
        raise
