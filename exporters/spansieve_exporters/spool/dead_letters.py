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
                return trace_id(item)
    return ""


def trace_id(item: Any) -> str:
    found = bytes(getattr(item, "trace_id", b""))
    return found.hex() if any(found) else ""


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


def rows(database: Database, place: str = "dead") -> Iterator[tuple[int, Batch, Request | None]]:
    """A damaged row has no request. Rows are read one at a time, so that a running sidecar never waits for long."""
    query, last = f"SELECT id, signal, items, size, body FROM {place} WHERE id > ? ORDER BY id LIMIT 1", 0
    while True:
        with database.locked() as db:
            if not (found := db.execute(query, [last]).fetchall()):
                return
        last, batch, request = found[0][0], Batch(*found[0][1:]), None
        with suppress(*UNREADABLE):
            request = batch.request()
        yield last, batch, request


def items(signal: Signal, request: Request) -> Iterator[tuple[Any, Around]]:
    for resource, scope in signal.scopes(request):
        for item in getattr(scope, signal.items_field):
            yield item, (resource.resource, scope.scope)


def erase(database: Database, unwanted: Callable[[Any, Around], bool]) -> None:
    """Remove the unwanted items from the dead letters, and overwrite their bytes in the file."""
    for row_id, batch, request in rows(database):
        signal = SIGNALS[batch.signal]
        if request and any(matches := [unwanted(*each) for each in items(signal, request)]):
            in_order = iter(matches)
            signal.remove(request, lambda _: next(in_order))  # noqa: B023
            replace(database, "dead", row_id, batch, Batch.of(signal, request))
    database.shrink()


def replace(database: Database, place: str, row_id: int, old: Batch, new: Batch) -> None:
    """Delete and insert, because the `depth` triggers ignore updates. The row may have moved on meanwhile."""
    with database.transaction() as db:
        found = db.execute(f"SELECT * FROM {place} WHERE id = ? AND body = ?", [row_id, old.compressed])
        changes = {"items": new.items, "size": new.size, "body": new.compressed}
        for row in found.fetchall():
            db.execute(f"DELETE FROM {place} WHERE id = ?", [row_id])
            if new.items:
                values = [changes.get(name, value) for (name, *_), value in zip(found.description, row, strict=True)]
                db.execute(f"INSERT INTO {place} VALUES ({','.join('?' * len(row))})", values)
