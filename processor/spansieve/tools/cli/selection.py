"""Opening the store and choosing traces, for the commands that do."""

import dataclasses
import inspect
import re
import time
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import UTC, datetime
from typing import Annotated, Any

import typer

from spansieve.config.errors import Failure, UsageError
from spansieve.config.settings import Settings
from spansieve.tools.cli.options import in_place_of
from spansieve.tools.cli.output import remark
from spansieve.tools.erasure.person import Value, audit_mark, pseudonyms, under_other_keys
from spansieve.tools.store.filters import Filter, ScoreTest
from spansieve.tools.store.store import Store, exists, opened
from spansieve_exporters.console.text import counted
from spansieve_model.placeholders import PSEUDONYM
from spansieve_model.summary import Summary

_SCORE_TEST = re.compile(r"\s*([^<>=\s]+)\s*(<=|>=|<|>|=)=?\s*(-?(?:\d+\.?\d*|\.\d+))\s*")
_AGO = re.compile(r"(\d+(?:\.\d+)?) ?([smhdw])")
_SECONDS = {"s": 1, "m": 60, "h": 3600, "d": 86_400, "w": 604_800}


def _option(name: str, metavar: str | None, text: str) -> Any:
    return typer.Option(name, metavar=metavar, help=text)


@dataclasses.dataclass(frozen=True)
class Selection:
    flagged: Annotated[bool, _option("--flagged", None, "Has any flag.")] = False
    failed: Annotated[bool, _option("--failed", None, "Has a span with status ERROR.")] = False
    flag: Annotated[list[str] | None, _option("--flag", "NAME", "Has this flag, such as loop. Repeatable.")] = None
    score: Annotated[list[str] | None, _option("--score", "TEST", "Such as 'groundedness<0.5'. Repeatable.")] = None
    service: Annotated[str | None, _option("--service", "NAME", "Has a span from this service.")] = None
    model: Annotated[str | None, _option("--model", "NAME", "Calls this model.")] = None
    prompt_version: Annotated[str | None, _option("--prompt-version", "VERSION", "VERSION or NAME@VERSION.")] = None
    session: Annotated[str | None, _option("--session", "ID", "Is a turn of this conversation.")] = None
    user: Annotated[str | None, _option("--user", "VALUE", "The raw user id, or its pseudonym.")] = None
    mentions: Annotated[str | None, _option("--mentions", "VALUE", "Has this personal value in any field.")] = None
    experiment: Annotated[str | None, _option("--experiment", "NAME", "Is a run of this experiment.")] = None
    since: Annotated[str | None, _option("--since", "TIME", "Such as 2h, 7d or 2026-03-01T09:00 (UTC).")] = None
    until: Annotated[str | None, _option("--until", "TIME", "Started before this.")] = None

    def given(self) -> dict[str, Any]:
        return {name: value for name, value in dataclasses.asdict(self).items() if value not in (None, False, [])}

    def to_filter(self, settings: Settings, store: Store) -> Filter:
        is_raw = any(value and not PSEUDONYM.fullmatch(value) for value in (self.user, self.mentions))
        if is_raw and (missed := under_other_keys(settings, store).total()):
            remark(f"Not searched: {counted(missed, 'stored trace')} masked with another key. Try that key too.")
        return dataclasses.replace(
            Filter() if self.mentions is None else Value.of(settings, self.mentions).filter(store),
            flagged=self.flagged,
            failed=self.failed,
            flags=tuple(flag.strip().removeprefix("spansieve.flag.") for flag in self.flag or ()),
            scores=tuple(map(_score_test, self.score or ())),
            service=self.service,
            model=self.model,
            prompt_version=self.prompt_version,
            session=self.session,
            experiment=self.experiment,
            users=None if self.user is None else pseudonyms(settings, self.user),
            since=None if self.since is None else read_time("--since", self.since),
            until=None if self.until is None else read_time("--until", self.until),
        )

    def to_live_filter(self, settings: Settings, store: Store) -> Filter:
        """Runs of experiments would skew figures and come back as cases, so they count only when asked for."""
        chosen = self.to_filter(settings, store)
        if self.experiment is not None or not store.label_values("experiment", 1):
            return chosen
        remark("Runs of experiments are left out; --experiment NAME chooses them.")
        return dataclasses.replace(chosen, live_only=True)

    def for_audit(self, settings: Settings) -> dict[str, Any]:
        """What someone types for a user or a session may well be personal."""
        given = self.given()
        if self.user is not None:
            given["user"] = audit_mark(settings, self.user)
        if self.mentions is not None:
            given["mentions"] = audit_mark(settings, self.mentions)
        if self.session is not None:
            given["session"] = "(given)"
        return given


_FILTERS = inspect.signature(Selection).parameters
with_filters = in_place_of(
    "selection", _FILTERS.values(), lambda values: Selection(**{name: values[name] for name in _FILTERS})
)


def read_time(option: str, text: str) -> int:
    if ago := _AGO.fullmatch(text.strip().lower()):
        seconds = time.time() - float(ago[1]) * _SECONDS[ago[2]]
    else:
        try:
            moment = datetime.fromisoformat(text.strip().upper())
        except ValueError:
            raise UsageError(
                f"write {option} as an age (30m, 2h, 7d) or a date (2026-03-01, 2026-03-01T09:00)"
            ) from None
        seconds = moment.replace(tzinfo=moment.tzinfo or UTC).timestamp()
    return min(int(max(seconds, 0) * 1000) * 10**6, 2**63 - 1)


def _score_test(text: str) -> ScoreTest:
    if not (test := _SCORE_TEST.fullmatch(text)):
        raise UsageError("write --score as a name, one of < <= = >= > and a number, in quotes: 'groundedness<0.5'")
    return ScoreTest(test[1].lower().removeprefix("spansieve.score."), test[2], float(test[3]))


@contextmanager
def filled_store(settings: Settings, *, status_if_empty: int = 1) -> Iterator[Store]:
    if exists(settings.data_dir):
        with opened(settings.data_dir) as store:
            if not store.is_empty():
                yield store
                return
    remark(
        f"The store in {settings.data_dir} is empty. Send traces to `spansieve serve --export store`, "
        "import saved ones with `spansieve process FILE --export store`, or give another --data-dir."
    )
    raise typer.Exit(status_if_empty)


def find_trace(store: Store, prefix: str) -> Summary:
    prefix = prefix.strip().lower().removeprefix("0x").replace("-", "")
    if not re.fullmatch("[0-9a-f]{1,32}", prefix):
        raise UsageError("a trace id is up to 32 hex digits; `spansieve traces` lists them")
    found = store.starting_with(prefix, 4)
    if not found:
        raise Failure(f"no stored trace starts with {prefix}; `spansieve traces` lists them")
    if len(found) > 1:
        raise UsageError(f"several traces start with {prefix}, such as {', '.join(each.trace_id for each in found)}")
    return found[0]
