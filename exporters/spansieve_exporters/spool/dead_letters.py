"""Dead letters are items that a destination refused. These functions are safe while a sidecar runs."""

import time
from collections.abc import Callable, Iterator
from contextlib import suppress
from typing import Any, NamedTuple

from spansieve_exporters.spool.batch import UNREADABLE, Batch
from spansieve_exporters.spool.database import Database
from spansieve_model.signals import SIGNALS, Request, Signal

_CHOSEN = "(:destination IS NULL OR destination = :destination)"
Around = tuple[Any, Any]  # an item's resource and scope


class DeadLetters(NamedTuple):
    destination: str
    signal: str
    reason: str
    items: int
    first: float
    last: float
    message: str
    is_retried: bool


def summarise(database: Database, destination: str | None = None) -> list[DeadLetters]:
    query = (
        "SELECT destination, signal, reason, sum(items), min(since), max(since), message, is_retryable "
        f"FROM dead WHERE {_CHOSEN} GROUP BY 1, 2, 3, 7, 8"
    )
    with database.locked() as db:
        return [DeadLetters(*row) for row in db.execute(query, {"destination": destination})]


def example(database: Database, letters: DeadLetters) -> str:
    """The trace id of the first item in this group of dead letters, or "" if it has none."""
    group = "(destination, signal, reason, message) = (?, ?, ?, ?)"
    query = f"SELECT signal, items, size, body FROM dead WHERE {group} ORDER BY id LIMIT 1"
    with database.locked() as db:
        rows = db.execute(query, (*letters[:3], letters.message)).fetchall()
    with suppress(*UNREADABLE):
        for batch in (Batch(*row) for row in rows):
            for item in SIGNALS[batch.signal].items(batch.request()):
                return bytes(getattr(item, "trace_id", b"")).hex()
    return ""


def resend(database: Database, destination: str | None = None) -> int:
    """Move dead letters back to their queues, and return the number of items moved."""
    with database.transaction() as db:
        db.execute(
            "INSERT INTO queue (destination, signal, since, items, size, body) "
            f"SELECT destination, signal, :now, items, size, body FROM dead WHERE {_CHOSEN} ORDER BY id",
            {"destination": destination, "now": time.time()},
        )
        return discard(database, destination)


def discard(database: Database, destination: str | None = None) -> int:
    with database.transaction() as db:
        items = sum(letters.items for letters in summarise(database, destination))
        db.execute(f"DELETE FROM dead WHERE {_CHOSEN}", {"destination": destination})
        return items


def readable(database: Database) -> Iterator[tuple[int, Batch, Request]]:
    """Yield each undamaged row. Rows are read one at a time, so that a running sidecar never waits for long."""
    query, last = "SELECT id, signal, items, size, body FROM dead WHERE id > ? ORDER BY id LIMIT 1", 0
    while True:
        with database.locked() as db:
            if not (rows := db.execute(query, [last]).fetchall()):
                return
        last, batch, request = rows[0][0], Batch(*rows[0][1:]), None
        with suppress(*UNREADABLE):
            request = batch.request()
        if request is not None:
            yield last, batch, request


def items(signal: Signal, request: Request) -> Iterator[tuple[Any, Around]]:
    for resource, scope in signal.scopes(request):
        for item in getattr(scope, signal.items_field):
            yield item, (resource.resource, scope.scope)


def erase(database: Database, unwanted: Callable[[Any, Around], bool]) -> None:
    """Remove the unwanted items from the dead letters, and overwrite their bytes in the file."""
    with database.locked() as db:
        db.execute("PRAGMA secure_delete = ON")
    for row_id, batch, request in readable(database):
        signal = SIGNALS[batch.signal]
        if any(matches := [unwanted(*each) for each in items(signal, request)]):
            in_order = iter(matches)
            signal.remove(request, lambda _: next(in_order))  # noqa: B023
            _replace(database, row_id, batch, Batch.of(signal, request))
    database.shrink()


def _replace(database: Database, row_id: int, old: Batch, new: Batch) -> None:
    """Delete and insert, because the `depth` triggers ignore updates. The row may have been resent meanwhile."""
    with database.transaction() as db:
        for row in db.execute("SELECT * FROM dead WHERE id = ? AND body = ?", [row_id, old.compressed]).fetchall():
            db.execute("DELETE FROM dead WHERE id = ?", [row_id])
            if new.items:
                values = [*row[:5], new.items, new.size, new.compressed, *row[8:]]
                db.execute("INSERT INTO dead VALUES (?,?,?,?,?,?,?,?,?,?)", values)
