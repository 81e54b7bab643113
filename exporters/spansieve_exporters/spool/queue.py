"""One destination's rows in the spool: the batches that wait to be sent, and its dead letters."""

import math
import sys
import time
from collections.abc import Callable, Collection, Iterable, Sequence
from contextlib import closing
from dataclasses import dataclass
from typing import NamedTuple

from spansieve_exporters.spool.batch import UNREADABLE, Batch, in_batches
from spansieve_exporters.spool.database import Database
from spansieve_exporters.spool.pace import Pace
from spansieve_model.signals import SIGNALS, TRACES, Signal

_COLUMNS = "destination, signal, since, items, size, body, traces"


class Row(NamedTuple):
    id: int
    batch: Batch
    traces: int = 1


@dataclass(frozen=True, slots=True)
class Queue:
    database: Database
    destination: str
    signals: Collection[str]
    max_bytes: float = math.inf
    # If true, a full queue drops its oldest rows. Otherwise the sidecar refuses new requests.
    drops_oldest: bool = False
    # Changes assembled spans for this destination alone, before they are queued. `history: new` uses it.
    rewrite: Callable[[Sequence[Batch]], Sequence[Batch]] | None = None
    pace: Pace | None = None

    def put(self, batches: Iterable[Batch], since: float | None = None) -> None:
        now = since or time.time()
        rows = [
            (self.destination, part.signal, now, part.items, part.size, part.compressed, traces)
            for batch in batches
            for part, traces in (
                self.pace.rows(batch, is_new=not since)
                if self.pace and batch.signal == TRACES.name
                else [(batch, None)]
            )
        ]
        if rows:
            with self.database.transaction() as db:
                db.executemany(f"INSERT INTO queue ({_COLUMNS}) VALUES (?,?,?,?,?,?,?)", rows)

    def peek(
        self, signal: Signal, max_bytes: int, *, after: int = 0, through: int = sys.maxsize, max_rows: int = -1
    ) -> list[Row]:
        """The oldest rows in that range of ids that fit in `max_bytes`, and at least one."""
        query = (
            "SELECT id, items, size, body, coalesce(traces, items) FROM queue "
            "WHERE destination = ? AND signal = ? AND id > ? AND id <= ? ORDER BY id LIMIT ?"
        )
        values = (self.destination, signal.name, after, through, max_rows)
        rows: list[Row] = []
        with self.database.locked() as db, closing(db.execute(query, values)) as cursor:
            for row_id, items, size, body, traces in cursor:
                max_bytes -= size
                if rows and max_bytes < 0:
                    break
                rows.append(Row(row_id, Batch(signal.name, items, size, body), traces))
        return rows

    def remove(self, rows: Sequence[Row], place: str = "queue") -> int:
        """Returns the items removed: a full queue may have dropped some of the rows meanwhile."""
        query = f"DELETE FROM {place} WHERE id = ? AND destination = ?"
        with self.database.transaction() as db:
            return sum(row.batch.items for row in rows if db.execute(query, (row.id, self.destination)).rowcount)

    def split(self, row: Row) -> int:
        """Split a row and queue its parts at the back. Returns the last part's id, or 0 if it cannot be split."""
        batch = row.batch
        try:
            parts = in_batches(SIGNALS[batch.signal], batch.request(), batch.size // 2) if batch.items > 1 else []
        except UNREADABLE:
            return 0
        if len(parts) < 2:
            return 0
        with self.database.transaction() as db:
            for (since,) in db.execute("SELECT since FROM queue WHERE id = ?", (row.id,)).fetchall():
                self.remove([row])
                self.put(parts, since)
                return int(db.execute("SELECT max(id) FROM queue").fetchone()[0])
        return 0

    def record_accepted(self, signal: Signal) -> None:
        with self.database.transaction() as db:
            db.execute("INSERT OR IGNORE INTO taken VALUES (?, ?)", (self.destination, signal.name))

    def ever_accepted(self) -> set[str]:
        """The signals of which the destination has accepted something, in this run or an earlier one."""
        with self.database.locked() as db:
            return {
                name for (name,) in db.execute("SELECT signal FROM taken WHERE destination = ?", (self.destination,))
            }

    def move_to_dead_letters(self, row: Row, reason: str, message: str = "", is_retryable: bool = False) -> None:
        with self.database.transaction() as db:
            db.execute(
                "INSERT INTO dead (destination, signal, since, reason, message, is_retryable, items, size, body) "
                "SELECT destination, signal, ?, ?, ?, ?, items, size, body FROM queue WHERE id = ?",
                (time.time(), reason, message, is_retryable, row.id),
            )
            self.remove([row])

    def next_retryable(self, after: int = 0) -> Row | None:
        query = "SELECT id, signal, items, size, body FROM dead WHERE destination = ? AND is_retryable AND id > ?"
        with self.database.locked() as db:
            found = db.execute(f"{query} ORDER BY id LIMIT 1", (self.destination, after)).fetchall()
        return Row(found[0][0], Batch(*found[0][1:])) if found else None

    def stop_retrying(self, row: Row, reason: str, message: str) -> None:
        query = "UPDATE dead SET is_retryable = 0, reason = ?, message = ? WHERE id = ? AND destination = ?"
        with self.database.transaction() as db:
            db.execute(query, (reason, message, row.id, self.destination))

    def drop_oldest(self) -> tuple[str, int]:
        """Drop the oldest dead letter, or else the oldest queued row. Returns its signal and number of items."""
        with self.database.transaction() as db:
            oldest = "SELECT min(id) FROM dead WHERE destination = ?"
            place, (row_id,) = "dead", db.execute(oldest, (self.destination,)).fetchone()
            if row_id is None:
                place, row_id = "queue", min(row_id for row_id, _ in self._heads())
            [(signal, items)] = db.execute(f"SELECT signal, items FROM {place} WHERE id = ?", (row_id,))
            db.execute(f"DELETE FROM {place} WHERE id = ?", (row_id,))
            return signal, items

    def bytes_on_disk(self) -> int:
        """Includes dead letters. Otherwise a backend that refuses everything would fill the disk."""
        with self.database.locked() as db:
            return int(
                db.execute("SELECT total(bytes) FROM depth WHERE destination = ?", (self.destination,)).fetchone()[0]
            )

    def is_full(self) -> bool:
        return self.bytes_on_disk() > self.max_bytes

    def waiting(self) -> int:
        return sum(items for destination, _, items in self.database.depth("queue") if destination == self.destination)

    def age(self) -> float:
        return max((time.time() - since for _, since in self._heads()), default=0)

    def _heads(self) -> list[tuple[int, float]]:
        query = "SELECT id, since FROM queue WHERE destination = ? AND signal = ? ORDER BY id LIMIT 1"
        with self.database.locked() as db:
            return [head for name in SIGNALS for head in db.execute(query, (self.destination, name)).fetchall()]
