"""The commands' access to the store. A sidecar may be writing to it at the same time."""

import json
import sqlite3
import time
from collections.abc import Iterable, Iterator
from contextlib import closing, contextmanager
from dataclasses import dataclass
from pathlib import Path

from opentelemetry.proto.collector.trace.v1.trace_service_pb2 import ExportTraceServiceRequest

from spansieve.tools.store import audit, mentions, removal, write
from spansieve.tools.store.database import FILE, connect, explained, transaction
from spansieve.tools.store.filters import Filter
from spansieve.tools.store.rows import COLUMNS, from_row, to_row
from spansieve_model import Record
from spansieve_model.compression import zstd
from spansieve_model.mentions import Mention
from spansieve_model.signals import Request
from spansieve_model.summary import Summary

_TRACE = "(SELECT id FROM traces WHERE trace_id = ?)"


@dataclass(frozen=True, slots=True)
class Feedback:
    name: str
    value: float
    who: str
    at: int
    comment: str | None


class Store:
    def __init__(self, database: sqlite3.Connection, data_dir: Path) -> None:
        self.database = database
        self.data_dir = data_dir

    def log(self, action: audit.Action, command: str, **what: object) -> None:
        audit.record(self.data_dir, action, command, **what)

    def count(self, chosen: Filter) -> int:
        where, values = chosen.where()
        return int(self.database.execute(f"SELECT count(*) FROM traces WHERE {where}", values).fetchone()[0])

    def stored_between(self, since: int, until: int) -> int:
        query = "SELECT count(*) FROM traces WHERE stored_at >= ? AND stored_at < ?"
        return int(self.database.execute(query, [since, until]).fetchone()[0])

    def is_empty(self) -> bool:
        return self.database.execute("SELECT 1 FROM traces").fetchone() is None

    def traces(self, chosen: Filter, limit: int | None = None) -> Iterator[Summary]:
        """Newest first."""
        where, values = chosen.where()
        query = f"SELECT {', '.join(COLUMNS)} FROM traces WHERE {where} ORDER BY start DESC, id DESC LIMIT ?"
        return map(from_row, self.database.execute(query, [*values, -1 if limit is None else limit]))

    def starting_with(self, prefix: str, limit: int) -> list[Summary]:
        query = f"SELECT {', '.join(COLUMNS)} FROM traces WHERE trace_id >= ? AND trace_id < ? LIMIT ?"
        return [from_row(row) for row in self.database.execute(query, [prefix, prefix + "g", limit])]

    def short_id(self, trace_id: str) -> str:
        """The shortest prefix that `show` can find the trace by. Some id generators start with the time."""
        unique = (length for length in range(12, 32, 4) if len(self.starting_with(trace_id[:length], 2)) < 2)
        return trace_id[: next(unique, 32)]

    def spans(self, trace_id: str) -> list[Record]:
        return list(Record.spans_of(self.request(trace_id)))

    def request(self, trace_id: str) -> ExportTraceServiceRequest:
        parts = self.database.execute(f"SELECT body FROM parts WHERE trace = {_TRACE} ORDER BY rowid", [trace_id])
        return ExportTraceServiceRequest.FromString(b"".join(zstd.decompress(body) for (body,) in parts))

    def parts(self) -> Iterator[tuple[str, bytes]]:
        """Every stored request with its trace's id, for a search that no index serves."""
        rows = self.database.execute("SELECT trace_id, body FROM parts JOIN traces ON id = trace")
        return ((trace_id, zstd.decompress(body)) for trace_id, body in rows)

    def mentioned(self, digests: Iterable[str]) -> list[Mention]:
        """The stored mentions that have one of these digests."""
        query = "SELECT DISTINCT type, digest FROM mentions WHERE digest IN (SELECT value FROM json_each(?))"
        return sorted(Mention(*row) for row in self.database.execute(query, [json.dumps(list(digests))]))

    def scores(self, trace_id: str) -> dict[str, float]:
        """The mean of each score over the trace's spans, feedback included."""
        query = f"SELECT name, avg(value) FROM scores WHERE trace = {_TRACE} GROUP BY name"
        return dict(self.database.execute(query, [trace_id]))

    def feedback(self, trace_id: str) -> list[Feedback]:
        query = f"SELECT name, value, who, at, comment FROM feedback WHERE trace = {_TRACE} ORDER BY at"
        return [Feedback(*row) for row in self.database.execute(query, [trace_id])]

    def add_feedback(self, trace_id: str, name: str, value: float, comment: str | None) -> bool:
        """Store a score, replacing this person's earlier one of that name. Return False if the trace is gone."""
        who = audit.who()
        with transaction(self.database):
            found = self.database.execute("SELECT id FROM traces WHERE trace_id = ?", [trace_id]).fetchone()
            if found is None:
                return False
            self._put_feedback(found[0], Feedback(name, value, who, time.time_ns(), comment))
            self.log("feedback", "feedback", trace_id=trace_id, name=name)
        return True

    def _put_feedback(self, trace: int, given: Feedback) -> None:
        row = [trace, given.name, given.who, given.at, given.value, given.comment]
        self.database.execute("REPLACE INTO feedback VALUES (?, ?, ?, ?, ?, ?)", row)
        self.database.execute("REPLACE INTO scores VALUES (?, ?, ?, NULL, ?)", [*row[:3], given.value])
        mentions.add(self.database, trace, (given.comment or "").encode())

    def rewrite(self, trace_id: str, spans: Request, feedback: Iterable[Feedback]) -> None:
        """Store a trace anew, in the caller's transaction. It keeps its age, and `scrub` must remove its old bytes."""
        [kept] = self.database.execute("SELECT id, stored_at FROM traces WHERE trace_id = ?", [trace_id])
        self.remove(Filter(mentions=(), or_ids=(trace_id,)))
        empty = f"INSERT INTO traces (id, stored_at, {', '.join(COLUMNS)}) VALUES (?, ?{', ?' * len(COLUMNS)})"
        self.database.execute(empty, [*kept, *to_row(Summary(trace_id))])
        write.add(self.database, spans)
        for each in feedback:
            self._put_feedback(kept[0], each)
        self.database.execute("INSERT INTO unfinished_erasures VALUES (?)", [time.time_ns()])

    def distinct_values(self, name: str, limit: int) -> list[str]:
        query = "SELECT DISTINCT value FROM labels WHERE name = ? LIMIT ?"
        return [value for (value,) in self.database.execute(query, [name, limit])]

    def remove(self, chosen: Filter) -> int:
        """Delete traces with their rows in every table. Call this within a transaction."""
        where, values = chosen.where()
        return self.database.execute(f"DELETE FROM traces WHERE {where}", values).rowcount

    def erase(self, chosen: Filter) -> int:
        """Delete traces, and record that `scrub` must still remove their bytes from the file."""
        with transaction(self.database):
            count = self.remove(chosen)
            if count:
                self.database.execute("INSERT INTO unfinished_erasures VALUES (?)", [time.time_ns()])
        return count

    def scrub(self) -> bool:
        with explained(self.data_dir / FILE):
            return removal.scrub(self.database)


def exists(data_dir: Path) -> bool:
    return (data_dir / FILE).exists()


@contextmanager
def opened(data_dir: Path) -> Iterator[Store]:
    with closing(connect(data_dir)) as database, explained(data_dir / FILE):
        # Rewriting the file takes a temporary copy of it, and a container's /tmp is small.
        folder = str(data_dir.resolve()).replace("'", "''")
        database.execute(f"PRAGMA temp_store_directory = '{folder}'")
        yield Store(database, data_dir)
