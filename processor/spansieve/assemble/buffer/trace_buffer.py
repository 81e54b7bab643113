"""A trace's spans wait here for their root. What assembly knows of a trace stays for a while after they leave."""

import logging
import sqlite3
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing, suppress
from typing import NamedTuple

from opentelemetry.proto.collector.trace.v1.trace_service_pb2 import ExportTraceServiceRequest

from spansieve.assemble.buffer import mixed
from spansieve.assemble.buffer.batches import MixedBatch, SpanBatch, TraceBatch
from spansieve.assemble.buffer.resent import remembering, without_resent
from spansieve_exporters.spool.batch import UNREADABLE, Batch, in_batches
from spansieve_exporters.spool.database import Database
from spansieve_model.record import is_local_root
from spansieve_model.signals import TRACES

log = logging.getLogger(__name__)

# A larger trace is assembled in parts, like one that outlasts the hold.
MAX_ASSEMBLY_BYTES = 128 * 2**20
_TRACES_PER_TURN = 500

# Changes a trace's spans in place, given its batches' facts and the state that it returned for the trace last time.
# It returns None if it failed, and the spans then leave as they came.
Assemble = Callable[[ExportTraceServiceRequest, list[bytes], bytes | None], bytes | None]


class BufferLimits(NamedTuple):
    grace_seconds: float
    hold_seconds: float
    held_traces: int
    held_mb: float
    remember_seconds: float
    remembered_traces: int


class Flush(NamedTuple):
    batches: Sequence[Batch] = ()
    assembled: ExportTraceServiceRequest | None = None
    # Assembly adds spans for late scores, and folds others into the span that they judge.
    spans_gained: int = 0


class TraceBuffer:
    def __init__(self, database: Database, limits: BufferLimits, assemble: Assemble) -> None:
        self._database = database
        self._limits = limits
        self.assemble = assemble
        self._swept = 0  # no row up to this one is of an ended trace

    def add(self, batch: SpanBatch, now: float) -> int:
        """Returns how many of its spans had come before."""
        with self._database.transaction() as db:
            if isinstance(batch, MixedBatch):
                return mixed.add(db, batch, now)
            assert isinstance(batch, TraceBatch)
            return self._add_trace(db, batch, now)

    def _add_trace(self, db: sqlite3.Connection, batch: TraceBatch, now: float) -> int:
        known = "SELECT is_llm, has_ended, held_since, due, seen FROM traces WHERE id = ?"
        row = db.execute(known, (batch.trace_id,)).fetchone()
        was_llm, has_ended, held_since, due, seen = row or (False, False, None, None, b"")
        fresh, digests = without_resent(batch, seen)
        if batch.digests and not digests:
            return batch.items
        has_ended = has_ended or batch.has_top_root
        held_since = now if held_since is None else held_since
        due = due if was_llm and due is not None else held_since + self._limits.hold_seconds
        if has_ended or batch.has_local_root:
            due = min(due, now + self._limits.grace_seconds)
        db.execute(
            "INSERT INTO traces (is_llm, has_ended, touched, held_since, due, seen, id) "
            "VALUES (1,?1,?2,?3,?4,?5,?6) ON CONFLICT (id) "
            "DO UPDATE SET (is_llm, has_ended, touched, held_since, due, seen) = (1,?1,?2,?3,?4,?5)",
            (has_ended, now, held_since, due, remembering(seen, digests), batch.trace_id),
        )
        db.execute(
            "INSERT INTO held (trace, items, size, facts, body) VALUES (?,?,?,?,?)",
            (batch.trace_id, fresh.items, fresh.size, batch.facts, fresh.compressed),
        )
        return batch.items - fresh.items

    def flushes(self, now: float, *, everything: bool = False) -> Iterator[Flush]:
        """Take out the traces that are due, and the next in line while the hold is over its limits."""
        while flush := self._flush_mixed():  # first, since they may have an LLM trace's root
            yield flush
        with self._database.locked() as db:
            count = db.execute("SELECT count(*) FROM traces WHERE due IS NOT NULL").fetchone()[0]
            query = "SELECT id, due FROM traces WHERE due IS NOT NULL ORDER BY due LIMIT ?"
            waiting = self._in_order(db) if everything else db.execute(query, (_TRACES_PER_TURN,)).fetchall()
        must_go = True
        for gone, (trace_id, due) in enumerate(waiting):
            must_go = everything or (must_go and self._is_over_limits(count - gone))  # releasing only makes room
            if due > now and not must_go:
                return
            yield self._flush(trace_id, now, must_go)

    def _in_order(self, db: sqlite3.Connection) -> list[tuple[bytes, float]]:
        """Ended traces first, as when running, and then by arrival, whatever the clock said."""
        ended = (
            "SELECT held.id, trace FROM held CROSS JOIN traces ON traces.id = trace "
            "WHERE held.id > ? AND has_ended ORDER BY held.id LIMIT ?"
        )
        if rows := db.execute(ended, (self._swept, _TRACES_PER_TURN)).fetchall():
            self._swept = rows[0][0] - 1
        else:
            [(self._swept,)] = db.execute("SELECT coalesce(max(id), 0) FROM held")
            rows = db.execute("SELECT id, trace FROM held ORDER BY id LIMIT ?", (_TRACES_PER_TURN,)).fetchall()
        return [(trace, 0) for trace in dict.fromkeys(trace for _, trace in rows)]

    def _is_over_limits(self, traces: int) -> bool:
        with self._database.locked() as db:
            held_bytes = db.execute("SELECT total(bytes) FROM depth WHERE place = 'held'").fetchone()[0]
        return traces > self._limits.held_traces or bool(held_bytes > self._limits.held_mb * 2**20)

    def spans(self) -> int:
        return sum(items for _, _, items in self._database.depth("held"))

    def age(self, now: float) -> float:
        with self._database.locked() as db:
            [(since,)] = db.execute("SELECT min(held_since) FROM traces WHERE due IS NOT NULL")
        return max(0.0, now - (since or now))

    def forget(self, now: float) -> None:
        """LLM traces are capped apart from the rest, so that other traffic cannot push out a long run's counters."""
        idle = "FROM traces WHERE due IS NULL AND is_llm = ?1"
        last_kept = f"SELECT touched {idle} ORDER BY touched DESC LIMIT 1 OFFSET ?3"
        with self._database.transaction() as db:
            for is_llm in (False, True):
                db.execute(
                    f"DELETE {idle} AND touched <= max(?2, coalesce(({last_kept}), ?2))",
                    (is_llm, now - self._limits.remember_seconds, self._limits.remembered_traces),
                )

    def _flush_mixed(self) -> Flush | None:
        with self._database.transaction() as db:
            if not (taken := mixed.take(db)):
                return None
            ordinary, of_llm_traces = taken
            for batch, arrival in of_llm_traces:
                self._add_trace(db, batch, arrival)
            return Flush(ordinary)

    def _flush(self, trace_id: bytes, now: float, must_go: bool) -> Flush:
        with self._database.transaction() as db:
            known = "SELECT is_llm, has_ended, held_since, state FROM traces WHERE id = ?"
            is_llm, has_ended, held_since, state = db.execute(known, (trace_id,)).fetchone()
            last_row, batches, facts, is_all = self._held(trace_id)
            flush = Flush(batches)
            if is_llm:
                request, unreadable = _joined(batches)
                deadline = held_since + self._limits.hold_seconds
                if not (must_go or has_ended) and now < deadline and _awaits_a_parent(request):
                    db.execute("UPDATE traces SET due = ? WHERE id = ?", (deadline, trace_id))
                    return Flush()
                before = TRACES.count(request)
                if before and (new_state := self.assemble(request, facts, state)) is not None:
                    state = new_state
                    assembled = [*in_batches(TRACES, request), *unreadable]
                    flush = Flush(assembled, request, TRACES.count(request) - before)
            db.execute("DELETE FROM held WHERE trace = ? AND id <= ?", (trace_id, last_row))
            done = ", due = NULL, held_since = NULL" if is_all else ""
            db.execute(f"UPDATE traces SET state = ?, touched = ?{done} WHERE id = ?", (state, now, trace_id))
            return flush

    def _held(self, trace_id: bytes) -> tuple[int, list[Batch], list[bytes], bool]:
        """The last row read, the batches, their facts, and whether that is all of the trace."""
        batches: list[Batch] = []
        facts: list[bytes] = []
        last_row, room = 0, MAX_ASSEMBLY_BYTES
        query = "SELECT id, items, size, facts, body FROM held WHERE trace = ? ORDER BY id"
        with self._database.locked() as db, closing(db.execute(query, (trace_id,))) as rows:
            for row_id, items, size, its_facts, body in rows:
                if room <= 0:
                    return last_row, batches, facts, False
                last_row, room = row_id, room - size
                batches.append(Batch(TRACES.name, items, size, body))
                if its_facts:
                    facts.append(its_facts)
        return last_row, batches, facts, True


def _joined(batches: list[Batch]) -> tuple[ExportTraceServiceRequest, list[Batch]]:
    """As one request, but for those that cannot be read. They go on as they are, and their senders set them aside."""
    with suppress(*UNREADABLE):
        return ExportTraceServiceRequest.FromString(b"".join(each.body() for each in batches)), []
    bodies, unreadable = [], []
    for batch in batches:
        try:
            bodies.append(batch.request().SerializeToString())
        except UNREADABLE:
            log.warning("held spans cannot be read, and leave without assembly", extra={"spans": batch.items})
            unreadable.append(batch)
    return ExportTraceServiceRequest.FromString(b"".join(bodies)), unreadable


def _awaits_a_parent(request: ExportTraceServiceRequest) -> bool:
    """True when one service's root has come, while the spans of the service that called it still lack theirs."""
    spans = list(TRACES.items(request))
    present = {span.span_id for span in spans}
    return any(span.parent_span_id not in present and not is_local_root(span) for span in spans)
