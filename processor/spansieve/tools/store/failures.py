"""The index of each trace's failures, and their groups."""

import hashlib
import sqlite3
from dataclasses import dataclass, field, replace

from spansieve.tools.store.clock import DAY
from spansieve.tools.store.filters import Filter
from spansieve.tools.store.rows import read_flags
from spansieve_model import Kind, Record
from spansieve_model.placeholders import DIGITS
from spansieve_semconv import attributes as attr
from spansieve_semconv.enums import AgentStopReason as Stop

_KEYS = (attr.SPANSIEVE_FAILURE_ID, attr.SPANSIEVE_FAILURE_CAUSE, attr.SPANSIEVE_FAILURE_TOOL, attr.SPANSIEVE_SEVERITY)
_EXAMPLES = 3


@dataclass(slots=True)
class FailureGroup:
    """Counts are of traces. `first_seen` and `change` look back beyond the filter's `since`."""

    id: str
    flag: str
    tool: str | None
    severity: str | None  # None if no sidecar judged the runs
    count: int
    share: float
    first_seen: int
    last_seen: int
    period_count: int
    previous_count: int
    change: float | None  # the share of runs in the period, less that in the one before, if both had runs
    is_new: bool
    prompt_versions: dict[str, int] = field(default_factory=dict)
    examples: list[str] = field(default_factory=list)  # trace ids, newest first
    title: str = ""
    advice: str = ""


@dataclass(frozen=True, slots=True)
class Failures:
    groups: list[FailureGroup]
    left_out: int
    runs: int
    period: tuple[int, int]  # compared with the equally long period before it


def add(database: sqlite3.Connection, trace: int, spans: list[Record]) -> None:
    """A trace that no sidecar judged, as one from an older release, is grouped by its flags and its flagged tool."""
    found = [[span.text(key) or None for key in _KEYS] for span in spans if attr.SPANSIEVE_FAILURE_CAUSE in span]
    known = database.execute("SELECT tool, severity FROM failures WHERE trace = ? LIMIT 1", [trace]).fetchall()
    if not found and not any(severity for _, severity in known):
        query = "SELECT flags, failed AND stop_reason IS NOT ? FROM traces WHERE id = ? AND llm"
        flags, failed = next(database.execute(query, [Stop.NEEDS_INPUT, trace]), ("", False))
        if flags or failed:
            tools = [span.subject for span in spans if span.counts_as is Kind.TOOL and span.flags]
            tool = min(filter(None, [*tools, *(tool for tool, _ in known)]), default=None)
            found = [[None, "+".join(read_flags(flags)), tool, None]]
    if found:
        database.execute("DELETE FROM failures WHERE trace = ? AND severity IS NULL", [trace])
    for id, cause, tool, severity in found:
        id = id or hashlib.sha256(f"{cause}\0{tool}".encode()).hexdigest()[:DIGITS]
        row = [trace, id, cause or Stop.ERROR, tool, severity]
        database.execute("INSERT OR IGNORE INTO failures VALUES (?, ?, ?, ?, ?)", row)


def grouped(database: sqlite3.Connection, chosen: Filter, limit: int) -> Failures:
    """The largest groups. Without `since`, the period is the traces' last week, or their later half if shorter."""
    run, since = database.execute, chosen.since or 0
    where, values = replace(chosen, since=None, failure=None).where()
    run("DROP TABLE IF EXISTS temp.runs")
    run("CREATE TEMP TABLE runs (trace INTEGER PRIMARY KEY, start)")
    run(f"INSERT INTO runs SELECT id, start FROM traces WHERE llm AND {where}", values)
    [(first, last)] = run("SELECT coalesce(min(start), 0), coalesce(max(start), 0) FROM runs")
    length = min(7 * DAY, (last - first) // 2) if last - first >= DAY else last - first  # hours differ too much
    start, end = chosen.since or last - length, chosen.until or last
    times = {"since": since, "start": start, "before": max(0, 2 * start - end), "id": chosen.failure, "limit": limit}
    counts = "sum(start >= :since) AS count, sum(start >= :start), sum(start >= :before AND start < :start)"
    [(runs, runs_now, runs_before)] = run(f"SELECT {counts} FROM runs", times)
    rows = run(
        f"SELECT *, count(*) OVER () FROM (SELECT id, min(cause), min(tool), min(severity) AS severity, {counts},"
        " min(start), max(start) FROM failures JOIN runs USING (trace) WHERE :id IS NULL OR id = :id GROUP BY id)"
        " WHERE count ORDER BY count DESC, severity IS NOT 'error', id LIMIT :limit",
        times,
    ).fetchall()
    groups = []
    for id, cause, tool, severity, count, now, before, earliest, latest, _ in rows:
        change = now / runs_now - before / runs_before if runs_now and runs_before else None
        seen = earliest, latest, now, before, change, first < start <= earliest
        groups.append(group := FailureGroup(id, cause, tool, severity, count, count / runs, *seen))
        members = "SELECT trace FROM failures CROSS JOIN runs USING (trace) WHERE id = ? AND start >= ?"
        prompts = f"SELECT value, count(*) FROM ({members}) CROSS JOIN labels USING (trace) WHERE +name = 'prompt'"
        group.prompt_versions = dict(run(f"{prompts} GROUP BY 1 ORDER BY 2 DESC, 1 LIMIT 10", [id, since]))
        newest = f"SELECT trace_id FROM traces WHERE id IN ({members}) ORDER BY +start DESC, id DESC LIMIT ?"
        group.examples = [trace_id for (trace_id,) in run(newest, [id, since, _EXAMPLES])]
    return Failures(groups, rows[0][-1] - len(rows) if rows else 0, runs or 0, (start, end))
