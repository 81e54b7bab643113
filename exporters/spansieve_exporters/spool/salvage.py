"""Copies the readable rows of a damaged spool into an empty one."""

import sqlite3
import time
from collections.abc import Iterator
from contextlib import suppress
from typing import Any

_TABLES = ("traces", "held", "queue", "dead", "taken", "forgotten")
_LAST_ID = 2**62


def is_damage(error: BaseException) -> bool:
    return getattr(error, "sqlite_errorcode", 0) & 0xFF in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB)


def salvage(damaged: sqlite3.Connection, new: sqlite3.Connection) -> None:
    for table in _TABLES:
        for row in _readable_rows(damaged, table):
            with suppress(sqlite3.IntegrityError):
                new.execute(f"INSERT INTO {table} VALUES ({', '.join('?' * len(row))})", row)
    # Spans whose `traces` row was lost are due at once. `seen` is cleared, so that a lost span can be sent again.
    new.execute(
        "INSERT OR IGNORE INTO traces (id, is_llm, has_ended, touched, held_since, due, seen) "
        "SELECT DISTINCT trace, 1, 0, 0, 0, 0, x'' FROM held WHERE due IS NULL"
    )
    new.execute("UPDATE traces SET due = NULL, held_since = NULL WHERE id NOT IN (SELECT trace FROM held)")
    new.execute("UPDATE traces SET seen = x''")
    # Senders rely on increasing row ids, and the highest id may have been lost. Continue from the clock.
    new.execute("DELETE FROM sqlite_sequence")
    new.execute(
        "INSERT INTO sqlite_sequence SELECT 'queue', max(?, coalesce(max(id), 0)) FROM queue", (time.time_ns() // 1000,)
    )


def _readable_rows(db: sqlite3.Connection, table: str) -> Iterator[list[Any]]:
    def first_from(row_id: int) -> list[Any] | None:
        """A list with the next row, an empty list at the end of the table, or None if the row is damaged."""
        try:
            query = f"SELECT rowid, * FROM {table} WHERE rowid >= ? ORDER BY rowid LIMIT 1"
            found = db.execute(query, (row_id,)).fetchall()
        except sqlite3.DatabaseError as error:
            if is_damage(error) or not hasattr(error, "sqlite_errorcode"):  # No code means invalid UTF-8.
                return None
            raise
        return None if found and found[0][0] < row_id else found

    def past_damage(start: int) -> int:
        """The next readable row id. Steps grow slowly, to avoid skipping good pages; a binary search follows."""
        bad, good = start, start + 1
        while good < _LAST_ID and first_from(good) is None:
            bad, good = good, good + 1 + (good - start) // 64
        while good - bad > 1:
            middle = (bad + good) // 2
            bad, good = (middle, good) if first_from(middle) is None else (bad, middle)
        return good

    at = 0
    while at < _LAST_ID and (found := first_from(at)) != []:
        if found is None:
            at = past_damage(at)
        else:
            row_id, *row = found[0]
            at = row_id + 1
            yield row
