"""The figures of a report. SQLite sorts and sums in temporary files, so memory does not grow with the store."""

import json
import math
import sqlite3
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from itertools import islice
from typing import Any

from spansieve.tools.store.attributes import NONE, SHORT_NAMES, path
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


OTHER = "(other)"
_UNPRICED = "(s.cost IS NULL AND s.input_tokens + s.output_tokens > 0)"
_OF_A_TRACE = (
    "id, (finish - start) / 1e9, first_chunk, input_tokens, output_tokens, cost, unpriced, steps, failed, flags"
)
_SCORES_OF_TRACES = "SELECT key, name, total, count FROM units CROSS JOIN trace_scores USING (trace)"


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


def _of_traces(key: str, order: str = "cost DESC, count DESC, key") -> _Grouping:
    return _Grouping(
        "traces",
        f"SELECT {key}, {_OF_A_TRACE} FROM traces WHERE id IN chosen",
        _SCORES_OF_TRACES,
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


def _of_attribute(key: str) -> _Grouping:
    """A trace counts under each value that it has, with the tokens and cost of the spans that the value applies to."""
    value = "(SELECT value FROM found WHERE id = {})".format
    last = [*(f"t.{name}" for name, known in SHORT_NAMES.items() if known == key), f"'{NONE}'"]
    sources = [
        value("s.own"),
        value("(SELECT own FROM spans WHERE trace = s.trace AND span = s.run)"),
        "(SELECT value FROM found WHERE trace = s.trace AND is_root AND resource = a.resource)",
        "(SELECT value FROM found WHERE trace = s.trace AND is_root)",
        value("a.resource"),
    ]
    whole = f"coalesce(value, {', '.join(last)})"
    return _Grouping(
        "traces",
        f"SELECT {whole}, {_OF_A_TRACE} FROM owners CROSS JOIN traces t ON id = trace WHERE is_sole UNION ALL"
        f" SELECT coalesce({', '.join(sources + last)}), t.id, (finish - start) / 1e9, t.first_chunk,"
        f" sum(s.input_tokens), sum(s.output_tokens), sum(s.cost), sum({_UNPRICED}), steps, t.failed, t.flags"
        " FROM owners o CROSS JOIN traces t ON t.id = o.trace CROSS JOIN spans s ON s.trace = t.id"
        " LEFT JOIN attributes a ON a.id = s.own WHERE NOT is_sole"
        " AND (s.input_tokens + s.output_tokens > 0 OR s.cost NOT NULL OR s.own IN (SELECT id FROM found)"
        " OR (kind NOT NULL AND t.input_tokens + t.output_tokens = 0 AND t.cost IS NULL)) GROUP BY o.trace, 1",
        _SCORES_OF_TRACES,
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
GROUPINGS = {
    "all": _of_traces("'all'"),
    "model": _of_spans("model", "subject"),
    "prompt-version": _of_spans("model", "prompt"),
    "tool": _of_spans("tool", "subject"),
    "agent": _OF_AGENTS,
    "hour": _of_traces("strftime('%Y-%m-%d %H:00', start / 1000000000, 'unixepoch')", order="key DESC"),
    "day": _of_traces("date(start / 1000000000, 'unixepoch')", order="key DESC"),
    "cost": _of_traces(
        "coalesce((SELECT caption FROM bands WHERE top >= cost ORDER BY top), '(none)')", "cost / count"
    ),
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
        return self.cost_usd / self.count if self.count and self.cost_usd is not None else None


@dataclass(frozen=True, slots=True)
class Breakdown:
    by: str
    unit: str
    groups: list[GroupFigures]
    left_out: int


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
        self._run("CREATE TEMP TABLE found (id INTEGER PRIMARY KEY, trace INTEGER, resource, is_root, value)")
        self._run("CREATE TEMP TABLE owners (trace INTEGER PRIMARY KEY, value, is_sole)")
        self._run("CREATE INDEX found_on_roots ON found (trace) WHERE is_root")
        self.traces, self.start, self.end, *self._spent = self._run(
            "SELECT count(*), min(start), max(start), sum(input_tokens), sum(output_tokens), total(cost), sum(unpriced)"
            " FROM traces WHERE id IN chosen"
        ).fetchone()

    def by(self, name: str, limit: int) -> Breakdown:
        """The costliest `limit` groups, or the latest for hours and days. `(other)` and `(none)` hold the rest.

        `name` is one of `GROUPINGS` or `SHORT_NAMES`, or else an attribute's key.
        """
        grouping = GROUPINGS.get(name) or self._find(SHORT_NAMES.get(name, name))
        if name == "cost":
            self._cut_cost_bands()
        self._run("DELETE FROM units")
        self._run(f"INSERT INTO units {grouping.units}")
        figures = (
            "SELECT *, sum(key != :none) OVER () FROM (SELECT key, count(*) AS count, sum(input_tokens),"
            " sum(output_tokens), sum(cost) AS cost, sum(unpriced), avg(steps), avg(failed), avg(flags != ''),"
            " count(first_chunk) FROM units GROUP BY key)"
            f" ORDER BY key = :none, key = :other, {grouping.order} LIMIT :n"
        )
        given = {"none": NONE, "other": OTHER, "n": limit + 2}
        rows = self._run(figures, given).fetchall()
        left_out = max(0, rows[0][-1] - limit) if rows else 0
        # Scores come first, as they need each unit's own key.
        shown, totals, counts = {NONE, *(row[0] for row in rows[:limit])}, Counter[Any](), Counter[Any]()
        sums = f"SELECT key, name, sum(total), sum(count) FROM ({grouping.scores}) WHERE key NOT NULL GROUP BY 1, 2"
        for key, score, total, count in self._run(sums):
            totals[place := (key if key in shown else OTHER, score)] += total
            counts[place] += count
        if left_out:
            cut = "UPDATE units SET key = ? WHERE key NOT IN (SELECT value FROM json_each(?))"
            self._run(cut, [OTHER, json.dumps(list(shown))])
            rows = self._run(figures, given).fetchall()
        groups = {row[0]: GroupFigures(*row[:-2]) for row in rows}

        for key, p50, p95 in self._percentiles("seconds", {row[0]: row[1] for row in rows}):
            groups[key].p50_seconds, groups[key].p95_seconds = p50, p95
        for key, p50, p95 in self._percentiles("first_chunk", {row[0]: row[-2] for row in rows}):
            groups[key].first_token_p50_seconds, groups[key].first_token_p95_seconds = p50, p95
        self._add_flag_rates(groups)
        for (key, score), count in counts.items():
            if key in groups:
                groups[key].scores[score] = totals[key, score] / count
        self._add_the_rest(groups)
        listed = list(groups.values())
        return Breakdown(name, grouping.unit, listed[::-1] if name in IN_TIME else listed, left_out)

    def _find(self, key: str) -> _Grouping:
        self._run("DELETE FROM found")
        self._run("DELETE FROM owners")
        self._run(
            "INSERT INTO found SELECT id, trace, resource, is_root, json_extract(body, ?1) AS value FROM attributes"
            " WHERE (resource IS NULL OR instr(body, substr(?1, 3))) AND +trace IN chosen"
            " AND (resource IS NULL OR value NOT NULL)",
            [path(key)],
        )
        # Most traces have no value, or just one, on a root or on every resource. Their spans need not be read.
        self._run(
            "INSERT INTO owners SELECT trace, min(value), min(value) IS max(value)"
            " AND (max(is_root) OR count(value) IN (0, count(*))) FROM found GROUP BY trace"
        )
        return _of_attribute(key)

    def _add_the_rest(self, groups: dict[str, GroupFigures]) -> None:
        """Put what no group has spent, such as calls outside any agent, into `(none)`. So every table adds up."""
        none = groups.get(NONE) or GroupFigures(NONE, 0, 0, 0, None, 0, 0, 0, 0)
        for name, whole in zip(
            ("input_tokens", "output_tokens", "cost_usd", "unpriced_calls"), self._spent, strict=True
        ):
            if not math.isclose(
                whole or 0, part := sum(getattr(each, name) or 0 for each in groups.values()), rel_tol=1e-11
            ):
                setattr(none, name, (getattr(none, name) or 0) + whole - part)
                groups[NONE] = none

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
