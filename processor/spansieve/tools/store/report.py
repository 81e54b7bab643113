"""The figures of a report. SQLite sorts and sums in temporary files, so memory does not grow with the store."""

import json
import math
import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from itertools import islice

from spansieve.tools.store.filters import Filter
from spansieve.tools.store.rows import read_flags
from spansieve_exporters.console.text import dollars


@dataclass(frozen=True, slots=True)
class _Grouping:
    unit: str
    # key, trace, seconds, first_chunk, input_tokens, output_tokens, cost, unpriced, steps, failed, flags
    units: str
    # key, name, total, count
    scores: str
    order: str = "cost DESC, count DESC, key"


_UNPRICED = "(s.cost IS NULL AND s.input_tokens + s.output_tokens > 0)"


def _scores_on_spans(key: str, source: str) -> str:
    """`key` is NULL for a score on a whole trace. Such a score counts once for each group in that trace."""
    once = "MATERIALIZED" * (sqlite3.sqlite_version_info >= (3, 35))  # only a hint, which older versions lack
    return (
        f"WITH judged AS {once} (SELECT {key} AS key, iif({key} IS NULL, c.trace, NULL) AS trace, name,"
        " sum(value) AS total, count(*) AS count FROM scores c LEFT JOIN spans s USING (trace, span)"
        f" {source} AND c.trace IN chosen GROUP BY 1, 2, 3)"
        " SELECT key, name, total, count FROM judged WHERE trace IS NULL UNION ALL"
        " SELECT member.key, name, total, count FROM judged JOIN"
        " (SELECT DISTINCT key, trace FROM units WHERE trace IN (SELECT trace FROM judged)) member USING (trace)"
    )


def _of_traces(key: str, where: str = "1", order: str = "cost DESC, count DESC, key") -> _Grouping:
    return _Grouping(
        "traces",
        f"SELECT {key}, id, (finish - start) / 1e9, first_chunk, input_tokens, output_tokens, cost, unpriced, steps,"
        f" failed, flags FROM traces WHERE id IN chosen AND {where}",
        "SELECT key, name, total, count FROM units CROSS JOIN trace_scores USING (trace)",
        order,
    )


def _of_spans(kind: str, key: str) -> _Grouping:
    """A score or flag that judges a whole trace counts for every model, prompt and tool in it."""
    return _Grouping(
        "calls",
        f"SELECT coalesce(s.{key}, '(none)'), trace, s.seconds, s.first_chunk, s.input_tokens, s.output_tokens, s.cost,"
        f" {_UNPRICED}, steps, s.failed, coalesce(w.flags || char(10) || s.flags, s.flags)"
        " FROM spans s CROSS JOIN traces ON id = trace LEFT JOIN whole_flags w USING (trace)"
        f" WHERE trace IN chosen AND kind = '{kind}'",
        _scores_on_spans(
            f"iif(kind = '{kind}', coalesce({key}, '(none)'), NULL)",
            f"WHERE (kind IS NULL OR kind IN ('{kind}', 'agent'))",
        ),
    )


_OF_AGENTS = _Grouping(
    "runs",
    "SELECT subject, trace, seconds, own.first_chunk, tokens_in, tokens_out, own.cost, unpriced, steps, failed,"
    " coalesce(own.flags, '') FROM (SELECT trace, run AS span, min(first_chunk) AS first_chunk, sum(input_tokens) AS"
    f" tokens_in, sum(output_tokens) AS tokens_out, sum(cost) AS cost, sum({_UNPRICED}) AS unpriced, sum(is_step) AS"
    " steps, group_concat(nullif(flags, ''), char(10)) AS flags FROM spans s WHERE trace IN chosen AND run IS NOT NULL"
    " AND (span = run OR kind = 'model' OR flags != '' OR input_tokens + output_tokens > 0 OR cost NOT NULL)"
    " GROUP BY trace, run) own CROSS JOIN spans USING (trace, span)",
    _scores_on_spans("a.subject", "LEFT JOIN spans a ON (a.trace, a.span) = (s.trace, s.run) WHERE 1"),
)
_GROUPINGS = {
    "all": _of_traces("'all'"),
    "model": _of_spans("model", "subject"),
    "prompt-version": _of_spans("model", "prompt"),
    "tool": _of_spans("tool", "subject"),
    "agent": _OF_AGENTS,
    "session": _of_traces("coalesce(session, '(none)')"),
    "hour": _of_traces("strftime('%Y-%m-%d %H:00', start / 1000000000, 'unixepoch')", order="key DESC"),
    "day": _of_traces("date(start / 1000000000, 'unixepoch')", order="key DESC"),
    "cost": _of_traces("(SELECT caption FROM bands WHERE top >= cost ORDER BY top)", "cost NOT NULL", "cost / count"),
}
IN_TIME = ("hour", "day")


@dataclass(slots=True)
class GroupFigures:
    """Tokens and cost are sums; steps and scores are means; rates are shares of `count`."""

    group: str
    count: int
    input_tokens: int
    output_tokens: int
    cost_usd: float | None
    unpriced_calls: int
    steps: float
    error_rate: float
    flag_rate: float
    p50_seconds: float | None = None
    p95_seconds: float | None = None
    first_token_p50_seconds: float | None = None
    first_token_p95_seconds: float | None = None
    flags: dict[str, float] = field(default_factory=dict)
    scores: dict[str, float] = field(default_factory=dict)

    @property
    def cost_each(self) -> float | None:
        return None if self.cost_usd is None else self.cost_usd / self.count


@dataclass(frozen=True, slots=True)
class Breakdown:
    by: str
    unit: str
    groups: list[GroupFigures]
    left_out: int


@dataclass(frozen=True, slots=True)
class ToolFailure:
    tool: str
    cause: str
    count: int
    rate: float
    trace_id: str  # the one stored last


class Report:
    """Figures for the chosen traces that have a model call, tool run or agent. Others would skew the latencies."""

    def __init__(self, database: sqlite3.Connection, chosen: Filter) -> None:
        self._run = database.execute
        where, values = chosen.where()
        self._run("CREATE TEMP TABLE chosen (trace INTEGER PRIMARY KEY)")
        self._run(f"INSERT INTO chosen SELECT id FROM traces WHERE llm AND {where}", values)
        self._run(
            "CREATE TEMP TABLE trace_scores (trace INTEGER, name, total, count, PRIMARY KEY (trace, name))"
            " WITHOUT ROWID"
        )
        self._run(
            "INSERT INTO trace_scores SELECT trace, name, sum(value), count(*) FROM scores WHERE trace IN chosen"
            " GROUP BY trace, name"
        )
        # A root span also has its calls' flags. Its other flags, such as a trace rule's, apply to the whole trace.
        self._run("CREATE TEMP TABLE whole_flags (trace INTEGER PRIMARY KEY, flags)")
        self._run(
            "INSERT INTO whole_flags SELECT t.id, json_group_array(f.value)"
            " FROM traces t, json_each(nullif(t.flags, '')) f"
            " WHERE t.id IN chosen AND t.flags != '' AND f.value NOT IN (SELECT value FROM spans,"
            " json_each(nullif(spans.flags, '')) WHERE trace = t.id AND kind IN ('model', 'tool')) GROUP BY t.id"
        )
        self._run("CREATE TEMP TABLE bands (top, caption)")
        self._run(
            "CREATE TEMP TABLE units (key, trace INTEGER, seconds, first_chunk, input_tokens, output_tokens, cost,"
            " unpriced, steps, failed, flags)"
        )
        self.traces, self.start, self.end = self._run(
            "SELECT count(*), min(start), max(start) FROM traces WHERE id IN chosen"
        ).fetchone()

    def by(self, name: str, limit: int) -> Breakdown:
        """The costliest `limit` groups, or the latest for hours and days."""
        grouping = _GROUPINGS[name]
        if name == "cost":
            self._cut_cost_bands()
        self._run("DELETE FROM units")
        self._run(f"INSERT INTO units {grouping.units}")
        rows = self._run(
            "SELECT *, count(*) OVER () FROM (SELECT key, count(*) AS count, sum(input_tokens), sum(output_tokens),"
            " sum(cost) AS cost, sum(unpriced), avg(steps), avg(failed), avg(flags != ''), count(first_chunk)"
            f" FROM units GROUP BY key) ORDER BY {grouping.order} LIMIT ?",
            [limit],
        ).fetchall()
        groups = {row[0]: GroupFigures(*row[:-2]) for row in rows}
        left_out = rows[0][-1] - len(rows) if rows else 0
        if left_out:
            self._run("DELETE FROM units WHERE key NOT IN (SELECT value FROM json_each(?))", [json.dumps(list(groups))])

        for key, p50, p95 in self._percentiles("seconds", {row[0]: row[1] for row in rows}):
            groups[key].p50_seconds, groups[key].p95_seconds = p50, p95
        for key, p50, p95 in self._percentiles("first_chunk", {row[0]: row[-2] for row in rows}):
            groups[key].first_token_p50_seconds, groups[key].first_token_p95_seconds = p50, p95
        self._add_flag_rates(groups)
        means = f"SELECT key, name, sum(total) / sum(count) FROM ({grouping.scores}) GROUP BY 1, 2"
        for key, score, mean in self._run(means):
            if key in groups:
                groups[key].scores[score] = mean
        listed = list(groups.values())
        return Breakdown(name, grouping.unit, listed[::-1] if name in IN_TIME else listed, left_out)

    def _percentiles(self, column: str, counts: dict[str, int]) -> Iterator[tuple[str, float, float]]:
        """Yield each group's exact p50 and p95 by nearest rank, from one sorted pass."""
        ordered = self._run(f"SELECT {column} FROM units WHERE {column} NOT NULL ORDER BY key, {column}")
        for key in sorted(counts):  # by code point, as SQLite orders UTF-8
            if count := counts[key]:
                found, position, value = [], 0, 0.0
                for rank in (math.ceil(count / 2), math.ceil(count * 95 / 100), count):
                    if rank > position:
                        [(value,)] = islice(ordered, rank - position - 1, rank - position)
                    found.append(value)
                    position = rank
                yield key, found[0], found[1]

    def _add_flag_rates(self, groups: dict[str, GroupFigures]) -> None:
        for key, lists, count in self._run("SELECT key, flags, count(*) FROM units WHERE flags != '' GROUP BY 1, 2"):
            group = groups[key]
            for flag in sorted({flag for listed in lists.split("\n") for flag in read_flags(listed)}):
                group.flags[flag] = group.flags.get(flag, 0) + count / group.count

    def _cut_cost_bands(self) -> None:
        """Split the traces into quarters by cost. Equal costs stay together, so there may be fewer than four bands."""
        self._run("DELETE FROM bands")
        tops = self._run(
            "SELECT max(cost) FROM (SELECT cost, ntile(4) OVER (ORDER BY cost) AS band FROM traces"
            " WHERE id IN chosen AND cost NOT NULL) GROUP BY band"
        ).fetchall()
        for (top,) in tops:
            self._run("INSERT INTO bands VALUES (?, ?)", [top, f"up to {dollars(top)}"])

    def tool_failures(self, limit: int) -> list[ToolFailure]:
        rows = self._run(
            "SELECT subject, cause, count, rate, trace_id FROM (SELECT subject, cause, count(*) AS count, max(trace)"
            " AS latest, 1.0 * count(*) / sum(count(*)) OVER (PARTITION BY subject) AS rate FROM spans"
            " WHERE trace IN chosen AND kind = 'tool' GROUP BY subject, cause) JOIN traces ON id = latest"
            " WHERE cause NOT NULL ORDER BY count DESC, subject, cause LIMIT ?",
            [limit],
        )
        return [ToolFailure(*row) for row in rows]

    def with_a_failed_tool_and_another(self, limit: int) -> list[str]:
        """The ids of the most recently stored traces in which one tool failed and a different tool succeeded."""
        query = (
            "SELECT trace_id FROM chosen CROSS JOIN traces ON id = chosen.trace"
            " WHERE tool_calls > 1 AND (errors OR flags != '') AND EXISTS (SELECT 1 FROM spans bad"
            " WHERE bad.trace = id AND cause NOT LIKE 'rule.%' AND EXISTS (SELECT 1 FROM spans WHERE trace = id"
            " AND kind = 'tool' AND NOT failed AND subject != bad.subject)) ORDER BY chosen.trace DESC LIMIT ?"
        )
        return [trace_id for (trace_id,) in self._run(query, [limit])]

    def newest_of_each_kind(self, limit: int) -> list[str]:
        """The ids of the last `limit` traces, plus the last trace of up to `limit` tools, agents and services."""
        query = (
            "SELECT trace_id FROM traces WHERE id IN (SELECT * FROM (SELECT trace FROM chosen ORDER BY 1 DESC LIMIT ?1)"
            " UNION SELECT * FROM (SELECT max(trace) FROM labels WHERE name IN ('tool', 'agent', 'service')"
            " AND +trace IN chosen GROUP BY name, value ORDER BY count(*) DESC LIMIT ?1)) ORDER BY id DESC"
        )
        return [trace_id for (trace_id,) in self._run(query, [limit])]


@contextmanager
def reporting(database: sqlite3.Connection, chosen: Filter) -> Iterator[Report]:
    """Every figure comes from one snapshot of the store."""
    database.execute("PRAGMA temp_store = FILE")
    database.execute("PRAGMA threads = 2")  # for sorting, which is most of the work
    database.execute("BEGIN")
    try:
        yield Report(database, chosen)
    finally:
        database.rollback()
