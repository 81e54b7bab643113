"""Opens the store, and turns the filter options into a choice of traces."""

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
from spansieve.tools.erasure.person import Value, audit_ids, pseudonyms, under_other_keys
from spansieve.tools.store.attributes import SHORT_NAMES, is_indexed
from spansieve.tools.store.filters import Filter, ScoreTest
from spansieve.tools.store.store import Store, exists, opened
from spansieve_exporters.console.text import counted
from spansieve_model.placeholders import PSEUDONYM
from spansieve_model.summary import Summary

_SCORE_TEST = re.compile(r"\s*([^<>=\s]+)\s*(<=|>=|<|>|=)=?\s*(-?(?:\d+\.?\d*|\.\d+))\s*")
_AGO = re.compile(r"(\d+(?:\.\d+)?) ?([smhdw])")
_SECONDS = {"s": 1, "m": 60, "h": 3600, "d": 86_400, "w": 604_800}


def _filter(metavar: str | None, condition: str, *names: str) -> Any:
    return typer.Option(*names, metavar=metavar, help=f"Choose traces that {condition}.")


@dataclasses.dataclass(frozen=True)
class Selection:
    flagged: Annotated[bool, _filter(None, "have any flag", "--flagged")] = False
    failed: Annotated[bool, _filter(None, "have a span with status ERROR", "--failed")] = False
    flag: Annotated[
        list[str] | None, _filter("NAME", "have this flag, such as loop. If you give several, all must hold")
    ] = None
    score: Annotated[
        list[str] | None, _filter("TEST", "pass a test like 'answered<0.5'. If you give several, all must hold")
    ] = None
    service: Annotated[str | None, _filter("NAME", "have a span from this service")] = None
    model: Annotated[str | None, _filter("NAME", "call this model")] = None
    prompt_version: Annotated[str | None, _filter("VERSION", "use this prompt VERSION or NAME@VERSION")] = None
    session: Annotated[str | None, _filter("ID", "are turns of this conversation")] = None
    user: Annotated[str | None, _filter("VALUE", "have this user id, given raw or as its pseudonym")] = None
    mentions: Annotated[str | None, _filter("VALUE", "have this personal value in any field")] = None
    experiment: Annotated[str | None, _filter("NAME", "are runs of this experiment")] = None
    where: Annotated[
        list[str] | None, _filter("KEY=VALUE", "have this attribute on a span or resource. You can give several")
    ] = None
    search: Annotated[str | None, _filter("TEXT", "have this text in their masked conversation, in any case")] = None
    failure: Annotated[str | None, _filter("ID", "are in this group of `spansieve failures`")] = None
    since: Annotated[str | None, _filter("TIME", "started since TIME, such as 2h, 7d or 2026-03-01T09:00 (UTC)")] = None
    until: Annotated[str | None, _filter("TIME", "started before TIME")] = None

    def given(self) -> dict[str, Any]:
        return {name: value for name, value in dataclasses.asdict(self).items() if value not in (None, False, [])}

    def to_filter(self, settings: Settings, store: Store) -> Filter:
        if any(text is not None and not text.strip() for text in (self.search, self.failure)):
            raise UsageError("--search and --failure cannot be empty")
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
            attributes=tuple(_attribute_test(settings, store, each) for each in self.where or ()),
            search=self.search,
            failure=self.failure and self.failure.strip().lower(),
            since=None if self.since is None else read_time("--since", self.since),
            until=None if self.until is None else read_time("--until", self.until),
        )

    def to_live_filter(self, settings: Settings, store: Store) -> Filter:
        """Like `to_filter`, but leave out experiment runs unless asked for: they would skew reports and datasets."""
        chosen = self.to_filter(settings, store)
        if self.experiment is not None or not store.distinct_values("experiment", 1):
            return chosen
        remark("Runs of experiments are left out; --experiment NAME chooses them.")
        return dataclasses.replace(chosen, live_only=True)

    def for_audit(self, settings: Settings) -> dict[str, Any]:
        """The filters as the audit log records them, without the values that may be personal."""
        given = self.given()
        if self.user is not None:
            given["user"] = audit_ids(settings, self.user)[0]
        if self.mentions is not None:
            given["mentions"] = audit_ids(settings, self.mentions)[0]
        if self.where:
            given["where"] = [f"{each.partition('=')[0]}=(given)" for each in self.where]
        return given | dict.fromkeys(given.keys() & {"session", "search"}, "(given)")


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


def attribute_key(name: str) -> str:
    if not is_indexed(key := SHORT_NAMES.get(name.strip(), name.strip())):
        raise UsageError(
            "give the key of an attribute that names something, not of a message, measurement or list item"
        )
    return key


def _attribute_test(settings: Settings, store: Store, text: str) -> tuple[str, str]:
    name, _, value = text.partition("=")
    if not (value := value.strip()):
        raise UsageError("write --where as KEY=VALUE, such as team=retail")
    if (key := attribute_key(name)) == SHORT_NAMES["user"]:  # the store has the pseudonym
        value = next((each for each in pseudonyms(settings, value) if store.count(Filter(users=(each,)))), value)
    return key, value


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
