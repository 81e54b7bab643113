"""A trace's spans and logs wait here for their root, and are then assembled and flushed. Its state is kept longer.

The traces of a coding agent's session wait as one, under the session's digest, because its logs may name no trace.
"""

import sqlite3
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import msgspec

from spansieve.assemble import state as memory
from spansieve.assemble.assembler import END_OF_TIME, Assembler, Held
from spansieve.assemble.buffer import conversations, mixed, retention, rows
from spansieve.assemble.buffer.batches import HeldBatch, MixedBatch, TraceBatch
from spansieve.assemble.buffer.resent import append_digests, without_resent
from spansieve.config.counters import Count, Counters
from spansieve.config.keys import Key
from spansieve.config.settings import Settings
from spansieve.config.sidecar import MIB
from spansieve_exporters.spool.batch import Batch, in_batches
from spansieve_exporters.spool.database import Database
from spansieve_model.record import is_local_root
from spansieve_model.signals import LOGS, TRACES, Request
from spansieve_model.splitting import ANY_SIZE, split

_TRACES_PER_FLUSH = 500


class Flush(NamedTuple):
    batches: Sequence[Batch] = ()
    assembled: Request | None = None
    # The change in the number of spans. Assembly merges some spans, such as evaluation spans, into others.
    spans_gained: int = 0


class TraceBuffer:
    def __init__(self, database: Database, settings: Settings, key: Key | None) -> None:
        self.counters = Counters()
        self.assembler = Assembler(settings, self.counters, key)
        self._database, self._key = database, key
        self._limits = settings.spool
        self._swept = 0  # No `held` row up to this id belongs to an ended trace.

    def add(self, batch: HeldBatch, now: float) -> int:
        """Store the batch's new records, and return the number of resent spans that were left out."""
        with self._database.transaction() as db:
            if isinstance(batch, MixedBatch):
                return mixed.add(db, batch, now, self._limits)
            assert isinstance(batch, TraceBatch)
            return self._add_trace(db, batch, now)

    def _add_trace(self, db: sqlite3.Connection, batch: TraceBatch, now: float) -> int:
        known = db.execute("SELECT seen, session FROM traces WHERE id = ?", (batch.trace_id,)).fetchone()
        seen, session = known or (b"", None)
        new, digests = without_resent(batch, seen)
        if batch.digests and not digests:
            return batch.items
        joins_session, session = bool(batch.session and not session), session or batch.session or None
        touch = (
            "INSERT INTO traces (id, is_llm, has_ended, touched, seen, session) "
            "VALUES (?1, 1, ?2, ?3, coalesce(?4, x''), ?5) "
            "ON CONFLICT (id) DO UPDATE SET (is_llm, has_ended, touched, seen, session) = "
            "(1, has_ended OR ?2, max(touched, ?3), coalesce(?4, seen), ?5)"
        )
        db.execute(touch, (batch.trace_id, batch.has_root, now, append_digests(seen, digests), session))
        if self._key and not session:  # A coding agent's user may well say "run the tests" three times.
            conversations.note(db, batch, self._key)
        if session:
            db.execute(touch, (session, True, now, None, session))  # Only assembly can tell if its turns have ended.
        if joins_session and session != batch.trace_id:
            db.execute("UPDATE held SET trace = ? WHERE trace = ?", (session, batch.trace_id))
            db.execute("UPDATE traces SET due = NULL, held_since = NULL WHERE id = ?", (batch.trace_id,))
        limits, key = self._limits, session or batch.trace_id
        db.execute(
            "UPDATE traces SET held_since = coalesce(held_since, ?2), due = min(coalesce(held_since, ?2) + ?3, "
            "touched + CASE WHEN has_ended THEN min(?4, ?5) ELSE ?5 END) WHERE id = ?1",
            (key, now, limits.longest_hold, limits.grace_seconds, limits.hold_seconds),
        )
        _insert(db, key, new, batch.facts)
        return batch.items - new.items

    def flushes(self, now: float, *, everything: bool = False) -> Iterator[Flush]:
        """Flush the traces that are due. While the buffer is over its limits, also flush those that are due next."""
        # These go first, because they may contain an LLM trace's root.
        while flush := self._flush_mixed(now, everything or self._is_over_limits(0)):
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
            yield self.flush(trace_id, now, is_forced=is_forced)

    def _in_order(self, db: sqlite3.Connection) -> list[tuple[bytes, float]]:
        """The order for flushing everything: ended traces first, then the rest, each by arrival and not by clock."""
        ended = (
            "SELECT held.id, trace FROM held CROSS JOIN traces ON traces.id = trace "
            "WHERE held.id > ? AND has_ended ORDER BY held.id LIMIT ?"
        )
        if found := db.execute(ended, (self._swept, _TRACES_PER_FLUSH)).fetchall():
            self._swept = found[0][0] - 1
        else:
            [(self._swept,)] = db.execute("SELECT coalesce(max(id), 0) FROM held")
            found = db.execute("SELECT id, trace FROM held ORDER BY id LIMIT ?", (_TRACES_PER_FLUSH,)).fetchall()
        return [(trace, 0) for trace in dict.fromkeys(trace for _, trace in found)]

    def _is_over_limits(self, traces: int) -> bool:
        with self._database.locked() as db:
            held_bytes = db.execute("SELECT total(bytes) FROM depth WHERE place = 'held'").fetchone()[0]
        return traces > self._limits.held_traces or bool(held_bytes > self._limits.held_mb * MIB)

    def items(self, signal: str | None = None) -> int:
        return sum(items for _, name, items in self._database.depth("held") if signal in (None, name))

    def age(self, now: float) -> float:
        with self._database.locked() as db:
            [(traces,)] = db.execute("SELECT min(held_since) FROM traces WHERE due IS NOT NULL")
            [(batches,)] = db.execute("SELECT min(since) FROM held WHERE due IS NOT NULL")
        return max(0.0, *(now - since for since in (traces, batches, now) if since))

    def resume(self, now: float) -> None:
        """After a restart, no trace leaves before clients have had time to resend what they could not deliver."""
        with self._database.transaction() as db:
            db.execute("UPDATE traces SET due = ?1 WHERE due < ?1", (now + self._limits.grace_seconds,))

    def forget(self, now: float) -> None:
        with self._database.transaction() as db:
            retention.forget(db, now, self._limits)

    def _flush_mixed(self, now: float, is_forced: bool) -> Flush | None:
        with self._database.transaction() as db:
            if not (taken := mixed.take(db, now, self._limits, is_forced=is_forced)):
                return None
            for batch in taken.of_llm_traces:
                self._add_trace(db, batch, taken.since)
            return Flush(taken.ordinary)

    def flush(self, trace_id: bytes, now: float, *, is_forced: bool) -> Flush:
        """Unless it is forced, a trace that evidently goes on waits for `hold_seconds`."""
        with self._database.transaction() as db:
            known = "SELECT coalesce(session, id), touched, coalesce(held_since, touched) FROM traces WHERE id = ?"
            key, touched, held_since = db.execute(known, (trace_id,)).fetchone()
            deadline = min(touched + self._limits.hold_seconds, held_since + self._limits.longest_hold)
            found = rows.read(db, key)
            try:
                held = _held(db, key, found)
                if not (is_forced or found.has_more) and now < deadline and held.goes_on():
                    db.execute("UPDATE traces SET due = ? WHERE id = ?", (deadline, key))
                    return Flush()
                flush = self._assemble(db, key, held, found)
            except sqlite3.Error:
                raise
            except Exception:  # The records are still delivered, and the trace's root will get no totals.
                self.counters.add(Count.STAGE_ERRORS, "assemble")
                db.execute("INSERT OR REPLACE INTO forgotten VALUES (?, ?)", (key, END_OF_TIME))
                flush = Flush(found.batches)
            db.execute("DELETE FROM held WHERE trace = ? AND id <= ?", (key, found.last_id))
            done = "" if found.has_more else ", due = NULL, held_since = NULL"
            db.execute(
                f"UPDATE traces SET touched = max(touched, ?){done} WHERE id = ?", (now * (not found.has_more), key)
            )
            return flush

    def _assemble(self, db: sqlite3.Connection, key: bytes, held: Held, found: rows.Rows) -> Flush:
        before = TRACES.count(held.spans)
        state, open_until = self.assembler.assemble(held, self._database.created_nanos())
        batches = [*in_batches(TRACES, held.spans), *in_batches(LOGS, held.logs), *found.unreadable]
        db.execute("UPDATE traces SET state = NULL, open_until = NULL WHERE session = ?", (key,))
        db.execute("UPDATE traces SET state = ?, open_until = ? WHERE id = ?", (state, open_until, key))
        if held.deferred:
            facts = {
                id.hex(): found.facts[id] for each in TRACES.items(held.deferred) if (id := each.span_id) in found.facts
            }
            _insert(db, key, Batch.of(TRACES, held.deferred), msgspec.json.encode(facts))
        return Flush([each for each in batches if each.items], held.spans, TRACES.count(held.spans) - before)


def _held(db: sqlite3.Connection, key: bytes, found: rows.Rows) -> Held:
    members = "SELECT id FROM traces WHERE session = ?1 UNION SELECT ?1"
    states = db.execute(f"SELECT id, state FROM traces WHERE id IN ({members}) AND state NOT NULL", (key,)).fetchall()
    state = memory.load(states)
    [(lost_until,)] = db.execute(f"SELECT coalesce(max(until), -1) FROM forgotten WHERE id IN ({members})", (key,))
    spans, logs, deferred = found.request(TRACES), found.request(LOGS), None
    if found.has_more:  # A root goes with the last part, because it states the totals.
        parts = split(TRACES, spans, ANY_SIZE, is_local_root)
        by_root = {is_local_root(next(TRACES.items(part))): part for part in parts}
        if True in by_root and by_root[True].ByteSize() < rows.MAX_ASSEMBLY_BYTES // 2:
            spans, deferred = by_root.get(False, TRACES.request()), by_root[True]
        found.is_damaged |= True in by_root and not deferred
    state.lost_until = END_OF_TIME if found.is_damaged else max(state.lost_until, lost_until)
    return Held(spans, found.facts, state, logs, found.fingerprints, deferred, conversations.times_asked(db, key))


def _insert(db: sqlite3.Connection, key: bytes, batch: Batch, facts: bytes) -> None:
    db.execute(
        "INSERT INTO held (trace, signal, items, size, facts, body) VALUES (?,?,?,?,?,?)",
        (key, batch.signal, batch.items, batch.size, facts, batch.compressed),
    )
