"""A trace's spans wait here for their root, and are then assembled and flushed. The trace's state is kept longer."""

import logging
import sqlite3
from collections.abc import Iterator, Sequence
from contextlib import closing, suppress
from typing import NamedTuple

import msgspec
from opentelemetry.proto.collector.trace.v1.trace_service_pb2 import ExportTraceServiceRequest

from spansieve.assemble.assembler import Assembler
from spansieve.assemble.buffer import mixed
from spansieve.assemble.buffer.batches import MixedBatch, SpanBatch, TraceBatch
from spansieve.assemble.buffer.resent import append_digests, without_resent
from spansieve.config.counters import Count, Counters
from spansieve.config.keys import Key
from spansieve.config.settings import Settings
from spansieve_exporters.spool.batch import UNREADABLE, Batch, in_batches
from spansieve_exporters.spool.database import Database
from spansieve_model import Facts
from spansieve_model.record import is_local_root
from spansieve_model.signals import TRACES

log = logging.getLogger(__name__)

# A larger trace is assembled in parts, as is a trace that lasts longer than `hold_seconds`.
MAX_ASSEMBLY_BYTES = 128 * 2**20
_TRACES_PER_FLUSH = 500


class Flush(NamedTuple):
    batches: Sequence[Batch] = ()
    assembled: ExportTraceServiceRequest | None = None
    # The change in the number of spans. Assembly adds spans for late scores, and merges other evaluation spans away.
    spans_gained: int = 0


class TraceBuffer:
    def __init__(self, database: Database, settings: Settings, key: Key | None) -> None:
        self.counters = Counters()
        self.assembler = Assembler(settings, self.counters, key)
        self._database = database
        self._limits = settings.spool
        self._swept = 0  # No `held` row up to this id belongs to an ended trace.

    def add(self, batch: SpanBatch, now: float) -> int:
        """Store the batch's new spans, and return the number of resent spans that were left out."""
        with self._database.transaction() as db:
            if isinstance(batch, MixedBatch):
                return mixed.add(db, batch, now)
            assert isinstance(batch, TraceBatch)
            return self._add_trace(db, batch, now)

    def _add_trace(self, db: sqlite3.Connection, batch: TraceBatch, now: float) -> int:
        known = "SELECT is_llm, has_ended, held_since, due, seen FROM traces WHERE id = ?"
        row = db.execute(known, (batch.trace_id,)).fetchone()
        was_llm, has_ended, held_since, due, seen = row or (False, False, None, None, b"")
        new, digests = without_resent(batch, seen)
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
            (has_ended, now, held_since, due, append_digests(seen, digests), batch.trace_id),
        )
        db.execute(
            "INSERT INTO held (trace, items, size, facts, body) VALUES (?,?,?,?,?)",
            (batch.trace_id, new.items, new.size, batch.facts, new.compressed),
        )
        return batch.items - new.items

    def flushes(self, now: float, *, everything: bool = False) -> Iterator[Flush]:
        """Flush the traces that are due. While the buffer is over its limits, also flush those that are due next."""
        while flush := self._flush_mixed():  # These go first, because they may contain an LLM trace's root.
            yield flush
        with self._database.locked() as db:
            count = db.execute("SELECT count(*) FROM traces WHERE due IS NOT NULL").fetchone()[0]
            query = "SELECT id, due FROM traces WHERE due IS NOT NULL ORDER BY due LIMIT ?"
            waiting = self._in_order(db) if everything else db.execute(query, (_TRACES_PER_FLUSH,)).fetchall()
        is_forced = True
        for flushed, (trace_id, due) in enumerate(waiting):
            # Flushing only makes room, so the limits are not checked again once they are met.
            is_forced = everything or (is_forced and self._is_over_limits(count - flushed))
            if due > now and not is_forced:
                return
            yield self._flush(trace_id, now, is_forced)

    def _in_order(self, db: sqlite3.Connection) -> list[tuple[bytes, float]]:
        """The order for flushing everything: ended traces first, then the rest, each by arrival and not by clock."""
        ended = (
            "SELECT held.id, trace FROM held CROSS JOIN traces ON traces.id = trace "
            "WHERE held.id > ? AND has_ended ORDER BY held.id LIMIT ?"
        )
        if rows := db.execute(ended, (self._swept, _TRACES_PER_FLUSH)).fetchall():
            self._swept = rows[0][0] - 1
        else:
            [(self._swept,)] = db.execute("SELECT coalesce(max(id), 0) FROM held")
            rows = db.execute("SELECT id, trace FROM held ORDER BY id LIMIT ?", (_TRACES_PER_FLUSH,)).fetchall()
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
        """Delete the state of old traces. LLM traces have their own cap, so other traffic cannot evict a long run."""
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

    def _flush(self, trace_id: bytes, now: float, is_forced: bool) -> Flush:
        with self._database.transaction() as db:
            known = "SELECT is_llm, has_ended, held_since, state FROM traces WHERE id = ?"
            is_llm, has_ended, held_since, state = db.execute(known, (trace_id,)).fetchone()
            last_row, batches, facts, is_all = self._held(trace_id)
            flush = Flush(batches)
            if is_llm:
                request, unreadable = _joined(batches)
                deadline = held_since + self._limits.hold_seconds
                if not (is_forced or has_ended) and now < deadline and _awaits_a_parent(request):
                    db.execute("UPDATE traces SET due = ? WHERE id = ?", (deadline, trace_id))
                    return Flush()
                before = TRACES.count(request)
                if before and (new_state := self._assemble(request, facts, state)) is not None:
                    state = new_state
                    assembled = [*in_batches(TRACES, request), *unreadable]
                    flush = Flush(assembled, request, TRACES.count(request) - before)
            db.execute("DELETE FROM held WHERE trace = ? AND id <= ?", (trace_id, last_row))
            done = ", due = NULL, held_since = NULL" if is_all else ""
            db.execute(f"UPDATE traces SET state = ?, touched = ?{done} WHERE id = ?", (state, now, trace_id))
            return flush

    def _assemble(self, request: ExportTraceServiceRequest, stored: list[bytes], state: bytes | None) -> bytes | None:
        """Change the spans in place and return the trace's new state, or None if assembly failed."""
        try:
            rows = (msgspec.json.decode(row, type=dict[str, Facts]) for row in stored)
            facts = {bytes.fromhex(span_id): each for row in rows for span_id, each in row.items()}
            return self.assembler.assemble(request, facts, state)
        except Exception:  # The spans are still delivered, without steps and totals.
            self.counters.add(Count.STAGE_ERRORS, "assemble")
            return None

    def _held(self, trace_id: bytes) -> tuple[int, list[Batch], list[bytes], bool]:
        """The id of the last row read, the batches, their facts, and whether they are the whole trace."""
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
    """The readable batches as one request, and the unreadable batches, which the senders will dead-letter."""
    with suppress(*UNREADABLE):
        return ExportTraceServiceRequest.FromString(b"".join(each.body() for each in batches)), []
    bodies, unreadable = [], []
    for batch in batches:
        try:
            bodies.append(batch.request().SerializeToString())
        except UNREADABLE:
            log.warning("cannot read some buffered spans; flushing them without assembly", extra={"spans": batch.items})
            unreadable.append(batch)
    return ExportTraceServiceRequest.FromString(b"".join(bodies)), unreadable


def _awaits_a_parent(request: ExportTraceServiceRequest) -> bool:
    """True if a span still lacks its parent, as when a called service's root arrives before the caller's root."""
    spans = list(TRACES.items(request))
    present = {span.span_id for span in spans}
    return any(span.parent_span_id not in present and not is_local_root(span) for span in spans)
