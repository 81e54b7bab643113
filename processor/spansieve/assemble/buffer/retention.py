"""Deletes the state of traces that were flushed long ago, or that there is no room for."""

import sqlite3

from spansieve.config.sidecar import MIB, SpoolSettings

# A run that is forgotten before its root has come leaves its id behind, so that the root states no wrong total.
_IDS_PER_REMEMBERED_TRACE = 10
_IDLE = "FROM traces WHERE due IS NULL AND is_llm = ?1"


def forget(db: sqlite3.Connection, now: float, limits: SpoolSettings) -> None:
    """LLM traces have their own cap, so other traffic cannot evict a long run."""
    for is_llm in (False, True):
        past_cap = f"SELECT touched {_IDLE} ORDER BY touched DESC LIMIT 1 OFFSET ?2"
        rows = [*db.execute(past_cap, (is_llm, limits.remembered_traces)), (now - limits.remember_seconds,)]
        [until] = max([*rows, *(_past_size(db, limits) if is_llm else ())])
        old = f"{_IDLE} AND touched <= ?2"
        if is_llm:
            db.execute(
                "INSERT OR REPLACE INTO forgotten SELECT id, "
                "max(open_until, coalesce((SELECT until FROM forgotten WHERE forgotten.id = traces.id), 0)) "
                f"{old} AND open_until IS NOT NULL",
                (is_llm, until),
            )
        db.execute(f"DELETE {old}", (is_llm, until))
    most = max(limits.remembered_traces, SpoolSettings().remembered_traces) * _IDS_PER_REMEMBERED_TRACE
    db.execute("DELETE FROM forgotten WHERE rowid <= (SELECT max(rowid) FROM forgotten) - ?", (most,))


def _past_size(db: sqlite3.Connection, limits: SpoolSettings) -> list[tuple[float]]:
    """When the newest trace that does not fit was last touched."""
    [(file_bytes,)] = db.execute("SELECT page_count * page_size FROM pragma_page_count, pragma_page_size")
    if file_bytes <= (room := limits.remembered_mb * MIB):
        return []
    sizes = f"SELECT touched, total(length(state)) OVER (ORDER BY touched DESC) AS newer {_IDLE}"
    return db.execute(f"SELECT touched FROM ({sizes}) WHERE newer > ?2 LIMIT 1", (True, room)).fetchall()
