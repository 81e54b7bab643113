"""Turns filters on traces into SQL conditions. Values reach SQL only as parameters."""

import json
from collections.abc import Iterator
from dataclasses import dataclass

from spansieve.tools.store.attributes import NONE, path
from spansieve_model.mentions import Mention

OPERATORS = ("<=", ">=", "<", ">", "=")
# For each filter, the names that it looks up in the `labels` table.
_INDEX_NAMES = {
    "service": "'service'",
    "model": "'model', 'response_model'",
    "prompt_version": "'prompt_version', 'prompt'",
    "session": "'session'",
    "experiment": "'experiment'",
}
_MENTIONING = (
    "SELECT trace FROM json_each(?) AS wanted CROSS JOIN mentions ON digest = json_extract(wanted.value, '$[1]')"
    " WHERE mentions.type = json_extract(wanted.value, '$[0]')"
)
_BROAD = ("service", "model", "prompt_version")


@dataclass(frozen=True, slots=True)
class ScoreTest:
    name: str
    operator: str
    value: float

    def __post_init__(self) -> None:
        if self.operator not in OPERATORS:
            raise ValueError("unknown operator")


@dataclass(frozen=True, slots=True)
class Filter:
    """Every condition must hold for some span of the trace. Times are nanoseconds since 1970."""

    flagged: bool = False
    failed: bool = False
    flags: tuple[str, ...] = ()
    scores: tuple[ScoreTest, ...] = ()
    service: str | None = None
    model: str | None = None
    prompt_version: str | None = None
    session: str | None = None
    experiment: str | None = None
    live_only: bool = False  # no runs of experiments
    users: tuple[str, ...] | None = None  # every pseudonym of one user
    mentions: tuple[Mention, ...] | None = None  # a trace needs only one of these
    or_ids: tuple[str, ...] = ()  # traces that match `mentions` even without such a mention
    attributes: tuple[tuple[str, str], ...] = ()  # keys and values, of a span or its resource
    failure: str | None = None
    search: str | None = None
    since: int | None = None
    until: int | None = None

    def where(self) -> tuple[str, list[object]]:
        """A condition on the table `traces`, and its parameters."""
        conditions = list(self._conditions())
        text = " AND ".join(condition for condition, *_ in conditions)
        return text or "1", [value for _, *values in conditions for value in values]

    def _conditions(self) -> Iterator[tuple[str, *tuple[object, ...]]]:
        if self.flagged:
            yield ("flags != ''",)
        if self.failed:
            yield ("errors > 0",)
        if self.live_only:
            yield ("experiment IS NULL",)
        for flag in self.flags:
            yield _indexed("'flag'", "= ?"), flag
        for field, names in _INDEX_NAMES.items():
            if (value := getattr(self, field)) is not None:
                yield (_indexed_for_many(names) if field in _BROAD else _indexed(names, "= ?")), value
        if self.users is not None:
            yield _indexed("'user'", "IN (SELECT value FROM json_each(?))"), json.dumps(self.users)
        if self.mentions is not None:
            listed = "SELECT id FROM traces WHERE trace_id IN (SELECT value FROM json_each(?))"
            yield f"traces.id IN ({_MENTIONING} UNION {listed})", json.dumps(self.mentions), json.dumps(self.or_ids)
        for test in self.scores:
            # Tested trace by trace, so that a query for the newest traces can stop early.
            scored = f"trace = traces.id AND value {test.operator} ? AND name = ? COLLATE NOCASE"
            yield f"EXISTS (SELECT 1 FROM scores WHERE {scored})", test.value, test.name
        if self.since is not None:
            yield "start >= ?", self.since
        if self.until is not None:
            yield "start < ?", self.until
        if self.failure is not None:
            yield "traces.id IN (SELECT trace FROM failures WHERE failures.id = ?)", self.failure
        for key, value in self.attributes:
            has = "EXISTS (SELECT 1 FROM attributes WHERE trace = traces.id AND json_extract(body, ?)"
            yield (f"NOT {has} NOT NULL)", path(key)) if value == NONE else (f"{has} = ?)", path(key), value)
        if self.search is not None:  # last, as it opens each trace
            yield "EXISTS (SELECT 1 FROM parts WHERE trace = traces.id AND says(body, ?))", self.search


def _indexed(names: str, test: str) -> str:
    return f"traces.id IN (SELECT trace FROM labels WHERE name IN ({names}) AND value {test})"


def _indexed_for_many(names: str) -> str:
    """For a value that many traces have, testing each trace is faster than listing all matches first."""
    return f"EXISTS (SELECT 1 FROM labels WHERE trace = traces.id AND name IN ({names}) AND value = ?)"
