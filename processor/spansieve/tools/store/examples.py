"""Finds the traces that a page shows. These functions read the temporary tables of an open `Report`."""

import sqlite3

Examples = dict[str, dict[str, str]]
_MEASURES = {
    "costliest": "coalesce(cost, 0)",
    "flagged": "iif(flags != '', trace, NULL)",
    "slowest": "seconds",
}


def of_groups(database: sqlite3.Connection) -> Examples:
    """For each group of the latest breakdown, the ids of its costliest, last flagged and slowest traces."""
    found: Examples = {}
    for name, measure in _MEASURES.items():
        best = f"SELECT key, trace, max({measure}) FROM units WHERE {measure} NOT NULL GROUP BY key"
        for key, trace_id in database.execute(f"SELECT key, trace_id FROM ({best}) CROSS JOIN traces ON id = trace"):
            found.setdefault(key, {})[name] = trace_id
    return found


def latest(database: sqlite3.Connection, limit: int) -> list[str]:
    query = "SELECT trace_id FROM traces WHERE +id IN chosen ORDER BY start DESC LIMIT ?"
    return [trace_id for (trace_id,) in database.execute(query, [limit])]


def turns_of(database: sqlite3.Connection, trace_id: str) -> list[tuple[str, bool]]:
    """The ids of the turns in this trace's session, oldest first, and whether the report covers each."""
    query = (
        "SELECT t.trace_id, t.id IN chosen FROM traces own CROSS JOIN traces t WHERE own.trace_id = ? AND t.id IN"
        " (SELECT own.id UNION SELECT trace FROM labels WHERE name = 'session' AND value = own.session)"
        " AND t.llm AND t.session IS own.session ORDER BY t.start, t.id"
    )
    return database.execute(query, [trace_id]).fetchall()
