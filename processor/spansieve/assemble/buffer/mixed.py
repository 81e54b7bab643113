"""Records that are not LLM records wait in whole batches, because handling each small trace would be slow.

They wait because their trace may yet turn out to be an LLM trace. Those that do are taken out, and join their trace.
"""

import sqlite3
from collections.abc import Collection, Iterator
from typing import Any, NamedTuple

import msgspec

from spansieve.assemble.buffer.batches import MixedBatch, TraceBatch
from spansieve.assemble.buffer.resent import append_digests, without_resent
from spansieve.config.sidecar import SpoolSettings
from spansieve_exporters.spool.batch import UNREADABLE, Batch
from spansieve_model.signals import SIGNALS
from spansieve_model.splitting import ANY_SIZE, split

# Mixed batches are all stored under this trace id. No real id has this length.
MIXED = b"*"
_IDS_PER_QUERY = 512


class Taken(NamedTuple):
    ordinary: list[Batch]
    of_llm_traces: list[TraceBatch]
    since: float


def add(db: sqlite3.Connection, batch: MixedBatch, now: float, limits: SpoolSettings) -> int:
    """Store the batch's new records, and return the number of resent spans that were left out."""
    known = list(_of_traces(db, "is_llm, seen", set(batch.trace_ids)))
    seen = {id: digests for id, _, digests in known}
    new, digests = without_resent(batch, b"".join(seen.values()))
    if batch.digests and not digests:
        return batch.items
    trace_of = dict(zip(batch.digests, batch.trace_ids, strict=False))
    by_trace: dict[bytes, list[bytes]] = {}
    for digest in digests:
        by_trace.setdefault(trace_of[digest], []).append(digest)
    db.executemany(
        "INSERT INTO traces (id, is_llm, has_ended, touched, seen) VALUES (?1,0,?2,?3,?4) "
        "ON CONFLICT (id) DO UPDATE SET (has_ended, touched, seen) = (has_ended OR ?2, ?3, ?4)",
        [(id, id in batch.ended, now, append_digests(seen.get(id, b""), own)) for id, own in by_trace.items()],
    )
    has_llm_trace = any(is_llm for _, is_llm, _ in known)
    _insert(db, new, msgspec.msgpack.encode(batch.facts), now, 0 if has_llm_trace else now + limits.grace_seconds)
    return batch.items - new.items


def take(db: sqlite3.Connection, now: float, limits: SpoolSettings, *, is_forced: bool) -> Taken | None:
    """Take from the batch that is due next whatever need not wait any longer. None if no batch is due."""
    query = (
        "SELECT id, since, signal, items, size, facts, body FROM held "
        "WHERE due IS NOT NULL AND due <= ? ORDER BY due LIMIT 1"
    )
    if not (row := db.execute(query, (float("inf") if is_forced else now,)).fetchone()):
        return None
    row_id, since, name, items, size, stored, body = row
    whole, signal = Batch(name, items, size, body), SIGNALS[name]
    try:
        request, facts = whole.request(), msgspec.msgpack.decode(stored, type=dict[bytes, bytes])
    except (*UNREADABLE, msgspec.DecodeError):  # Queue it unchanged; the sender dead-letters unreadable data.
        request, facts = signal.request(), {}
    ids = {item.trace_id for item in signal.items(request)}
    known = list(_of_traces(db, "is_llm, has_ended", ids))
    llm, has_ended = {id for id, is_llm, _ in known if is_llm}, {id: ended for id, _, ended in known}
    # A log may belong to a trace that is sent elsewhere or is not sampled, so it waits less if no span has come.
    seconds = {None: limits.hold_seconds / 2, False: limits.hold_seconds, True: limits.grace_seconds}
    may_wait = () if is_forced or not limits.grace_seconds else ids - llm
    ends = {id: since + min(seconds[has_ended.get(id)], limits.hold_seconds) for id in may_wait if any(id)}
    waiting = {id for id, end in ends.items() if now < end}
    again = min([now + limits.grace_seconds, *(ends[id] for id in waiting)])
    if waiting and waiting == ids:
        db.execute("UPDATE held SET due = ? WHERE id = ?", (again, row_id))
        return Taken([], [], since)
    db.execute("DELETE FROM held WHERE id = ?", (row_id,))
    if not (llm or waiting):
        return Taken([whole], [], since)
    taken = Taken([], [], since)
    for part in split(signal, request, ANY_SIZE, lambda item: id if (id := item.trace_id) in llm else id in waiting):
        if (trace_id := next(signal.items(part)).trace_id) in llm:
            taken.of_llm_traces.append(TraceBatch.of_trace(signal, part, facts.get(trace_id, b"")))
        elif trace_id in waiting:
            own = {id: each for id, each in facts.items() if id in waiting}
            _insert(db, Batch.of(signal, part), msgspec.msgpack.encode(own), since, again)
        else:
            taken.ordinary.append(Batch.of(signal, part))
    return taken


def _insert(db: sqlite3.Connection, batch: Batch, facts: bytes, since: float, due: float) -> None:
    db.execute(
        "INSERT INTO held (trace, signal, items, size, facts, body, since, due) VALUES (?,?,?,?,?,?,?,?)",
        (MIXED, batch.signal, batch.items, batch.size, facts, batch.compressed, since, due),
    )


def _of_traces(db: sqlite3.Connection, columns: str, ids: Collection[bytes]) -> Iterator[tuple[bytes, Any, Any]]:
    listed = list(ids)
    for at in range(0, len(listed), _IDS_PER_QUERY):
        some = listed[at : at + _IDS_PER_QUERY]
        yield from db.execute(f"SELECT id, {columns} FROM traces WHERE id IN ({','.join('?' * len(some))})", some)
