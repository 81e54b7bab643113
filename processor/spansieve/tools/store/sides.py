"""Computes the figures that compare two prompt versions or two models."""

import sqlite3
from collections.abc import Iterator

from spansieve.tools.store.filters import Filter
from spansieve.tools.store.rows import COLUMNS, from_row
from spansieve_model.summary import Summary

_INDEX_NAMES = {"prompt-version": "'prompt'", "model": "'model', 'response_model'"}
_MEASURES = {
    "failed": "failed",
    "flagged": "flags != ''",
    "cost_usd": "iif(unpriced, NULL, cost)",  # an incomplete cost would make the trace look cheap
    "seconds": "(finish - start) / 1e9",
    "steps": "steps",
    "tokens": "nullif(input_tokens + output_tokens, 0)",
}
_MOMENTS = "count({0}), avg({0}), total(1.0 * ({0}) * ({0})), min(({0}) IN (0, 1))"
_OF_SIDE = "FROM sides CROSS JOIN traces ON id = trace WHERE side = ?"

# A measure's name, count, mean and sum of squares, and whether all its values are 0 or 1.
Moments = tuple[str, int, float, float, bool]


def values(database: sqlite3.Connection, by: str, chosen: Filter) -> list[str]:
    """The prompt versions or models of the chosen traces, the commonest first."""
    where, given = chosen.where()
    query = (
        f"SELECT value FROM labels WHERE name IN ({_INDEX_NAMES[by]})"
        f" AND trace IN (SELECT id FROM traces WHERE {where}) GROUP BY value ORDER BY count(*) DESC, value"
    )
    return [value for (value,) in database.execute(query, given)]


class Sides:
    """Side 0 is the baseline, and 1 the candidate. A trace that uses both is on neither."""

    def __init__(self, database: sqlite3.Connection, by: str, names: tuple[str, str], chosen: Filter) -> None:
        self._run = database.execute
        where, given = chosen.where()
        self._run("CREATE TEMP TABLE sides (trace INTEGER PRIMARY KEY, side INTEGER)")
        self._run(
            "INSERT INTO sides SELECT trace, iif(min(value) = max(value), min(value) = ?, NULL) FROM labels"
            f" WHERE name IN ({_INDEX_NAMES[by]}) AND value IN (?, ?)"
            f" AND trace IN (SELECT id FROM traces WHERE {where}) GROUP BY trace",
            [names[1], *names, *given],
        )
        self._run(
            "CREATE TEMP TABLE side_scores AS SELECT side, trace, name, avg(value) AS mean"
            " FROM sides CROSS JOIN scores USING (trace) GROUP BY trace, name"
        )
        [(self.on_both,)] = self._run("SELECT count(*) FROM sides WHERE side IS NULL")

    def extent(self, side: int) -> tuple[int, int, int]:
        """The side's number of traces, and the start times of its first and last trace."""
        [row] = self._run(f"SELECT count(*), min(start), max(start) {_OF_SIDE}", [side])
        return row[0], row[1], row[2]

    def scores(self, side: int) -> list[Moments]:
        query = f"SELECT name, {_MOMENTS.format('mean')} FROM side_scores WHERE side = ? GROUP BY name"
        return self._run(query, [side]).fetchall()

    def measures(self, side: int) -> Iterator[Moments]:
        [row] = self._run(f"SELECT {', '.join(map(_MOMENTS.format, _MEASURES.values()))} {_OF_SIDE}", [side])
        for at, name in enumerate(_MEASURES):
            count, mean, squares, is_binary = row[4 * at : 4 * at + 4]
            if count:
                yield name, count, mean, squares, is_binary

    def flags(self, side: int) -> dict[str, int]:
        query = (
            "SELECT value, count(*) FROM labels CROSS JOIN sides USING (trace) WHERE name = 'flag' AND side = ?"
            " GROUP BY value"
        )
        return dict(self._run(query, [side]))

    def newest(self, side: int, limit: int) -> list[str]:
        return [each for (each,) in self._run(f"SELECT trace_id {_OF_SIDE} ORDER BY start DESC LIMIT ?", [side, limit])]

    def worst(self, side: int, limit: int) -> list[Summary]:
        """Failed traces come first, then those with the most flags, then those with the lowest score."""
        query = (
            f"SELECT {', '.join(COLUMNS)} FROM sides CROSS JOIN traces ON id = trace"
            " LEFT JOIN (SELECT trace, min(mean) AS lowest FROM side_scores GROUP BY trace) USING (trace)"
            " WHERE side = ? AND (failed OR flags != '' OR lowest < 1) ORDER BY failed DESC,"
            " json_array_length(nullif(flags, '')) DESC, coalesce(lowest, 1), start DESC LIMIT ?"
        )
        return list(map(from_row, self._run(query, [side, limit])))
