"""Non-LLM spans pass through the trace buffer in whole batches, because handling each small trace would be slow.

Which of a batch's traces have an LLM span is looked up only at the flush, so the order of arrival does not matter.
"""

import sqlite3
from collections.abc import Collection, Iterator
from typing import Any

import msgspec

from spansieve.assemble.buffer.batches import MixedBatch, TraceBatch
from spansieve.assemble.buffer.resent import append_digests, without_resent
from spansieve_exporters.spool.batch import UNREADABLE, Batch
from spansieve_model.signals import TRACES
from spansieve_model.splitting import ANY_SIZE, split

# Mixed batches are all stored under this trace id. No real id has this length.
_MIXED = b"*"
_IDS_PER_QUERY = 512


def add(db: sqlite3.Connection, batch: MixedBatch, now: float) -> int:
    """Store the batch's new spans, and return the number of resent spans that were left out."""
    seen = dict(_of_traces(db, "SELECT id, seen FROM traces WHERE", set(batch.trace_ids)))
    new, digests = without_resent(batch, b"".join(seen.values()))
    if not digests:
        return batch.items
    trace_of = dict(zip(batch.digests, batch.trace_ids, strict=True))
    by_trace: dict[bytes, list[bytes]] = {}
    for digest in digests:
        by_trace.setdefault(trace_of[digest], []).append(digest)
    db.executemany(
        "INSERT INTO traces (id, is_llm, has_ended, touched, seen) VALUES (?1,0,?2,?3,?4) "
        "ON CONFLICT (id) DO UPDATE SET (has_ended, touched, seen) = (has_ended OR ?2, ?3, ?4)",
        [(id, id in batch.ended, now, append_digests(seen.get(id, b""), own)) for id, own in by_trace.items()],
    )
    db.execute("INSERT OR IGNORE INTO traces VALUES (?1, 0, 0, ?2, ?2, ?2, x'', NULL)", (_MIXED, now))
    db.execute(
        "INSERT INTO held (trace, items, size, facts, body) VALUES (?,?,?,?,?)",
        (_MIXED, new.items, new.size, msgspec.msgpack.encode(batch.facts), new.compressed),
    )
    return batch.items - new.items


def take(db: sqlite3.Connection) -> tuple[list[Batch], list[tuple[TraceBatch, float]]] | None:
    """Remove the oldest batch. Returns its spans of other traces, and its spans of LLM traces with arrival times."""
    query = "SELECT id, items, size, facts, body FROM held WHERE trace = ? ORDER BY id LIMIT 1"
    if not (row := db.execute(query, (_MIXED,)).fetchone()):
        db.execute("DELETE FROM traces WHERE id = ?", (_MIXED,))
        return None
    row_id, items, size, stored, body = row
    db.execute("DELETE FROM held WHERE id = ?", (row_id,))
    whole = Batch(TRACES.name, items, size, body)
    try:
        request, facts = whole.request(), msgspec.msgpack.decode(stored, type=dict[bytes, bytes])
    except (*UNREADABLE, msgspec.DecodeError):  # Queue it unchanged; the sender dead-letters unreadable data.
        return [whole], []
    ids = {span.trace_id for span in TRACES.items(request)}
    arrivals = dict(_of_traces(db, "SELECT id, touched FROM traces WHERE +is_llm AND", ids))
    if not arrivals:
        return [whole], []
    ordinary, of_llm_traces = [], []
    for part in split(TRACES, request, ANY_SIZE, lambda span: span.trace_id in arrivals and span.trace_id):
        trace_id = next(TRACES.items(part)).trace_id
        if trace_id in arrivals:
            of_llm_traces.append((TraceBatch.of_trace(part, facts.get(trace_id, b"")), arrivals[trace_id]))
        else:
            ordinary.append(Batch.of(TRACES, part))
    return ordinary, of_llm_traces


def _of_traces(db: sqlite3.Connection, query: str, ids: Collection[bytes]) -> Iterator[tuple[bytes, Any]]:
    listed = list(ids)
    for at in range(0, len(listed), _IDS_PER_QUERY):
        some = listed[at : at + _IDS_PER_QUERY]
        yield from db.execute(f"{query} id IN ({','.join('?' * len(some))})", some).fetchall()
