"""Writes the HTML pages. The templates hold the layout, and escape every value."""

from collections import Counter
from collections.abc import Mapping
from itertools import chain, zip_longest
from pathlib import Path
from typing import Any

from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup

from spansieve.tools.experiments.comparison import Comparison
from spansieve.tools.report import comparisons, conversations, tables
from spansieve.tools.report.exchanges import Exchange
from spansieve.tools.report.versions import Versions
from spansieve.tools.store.examples import Examples
from spansieve.tools.store.failures import Failures
from spansieve.tools.store.report import IN_TIME, Breakdown
from spansieve.tools.store.store import Store
from spansieve_exporters.console.text import counted, dollars, duration, excerpt, printable
from spansieve_model.json_values import as_shown
from spansieve_model.summary import moment

MAX_BYTES, MAX_CHAT_BYTES, MAX_TURNS = 9_500_000, 6_000_000, 500

_TEMPLATES = Environment(
    loader=PackageLoader(__package__),
    extensions=["jinja2.ext.do"],
    autoescape=True,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
    finalize=lambda value: printable(value) if type(value) is str else value,
)
_TEMPLATES.globals |= {each.__name__: each for each in (as_shown, counted, dollars, duration, excerpt, moment)}
_TEMPLATES.globals |= {"tables": tables, "percent": tables.percent, "IN_TIME": IN_TIME, "chats": {}}
_TEMPLATES.filters["caption"] = tables.caption
_TEMPLATES.tests["prefixed"] = str.startswith


def write_report(
    path: Path, store: Store, breakdowns: list[tuple[Breakdown, Examples]], failures: Failures, **more: Any
) -> None:
    """The first breakdown covers all traces. `more` has `figures`, `filters`, `masking` and `trace_url`."""
    # Every failure group and every chart gets its first examples before any gets more.
    lists = [[trace_id for group in failures.groups for trace_id in group.examples[at : at + 1]] for at in range(3)]
    for each, found in breakdowns:
        groups = each.groups[::-1] if each.by in IN_TIME else each.groups
        lists.append([trace_id for group in groups for trace_id in found.get(group.group, {}).values()])
    examples = list(dict.fromkeys(filter(None, chain(lists[0][:50], *zip_longest(*lists)))))
    chats: dict[str, Markup] = {}
    room = MAX_CHAT_BYTES
    for trace_id in conversations.by_importance(store, examples[: MAX_TURNS * 2 // 3], MAX_TURNS):
        if trace_id not in chats:
            chat = _render("turn.html", turn=conversations.turn(store, trace_id), **more)
            if len(chats) == MAX_TURNS or (room := room - len(chat)) < 0:
                break
            chats[trace_id] = Markup(chat.decode())
    sessions = list(conversations.in_sessions(store, list(chats)))
    more |= {"breakdowns": breakdowns, "failures": failures, "chats": chats, "sessions": sessions}
    most = 1000  # rows of a table
    while len(page := _render("report.html", most=most, **more)) > MAX_BYTES and most > 1:
        most //= 10
    _write(path, page)


def write_comparison(path: Path, comparison: Comparison, cases: Mapping[str, tuple[Exchange, Exchange]]) -> None:
    verdicts = Counter(change.verdict for change in comparison.changes)
    _write(path, _render("experiments.html", comparison=comparison, cases=cases, verdicts=verdicts, say=comparisons))


def write_versions(path: Path, versions: Versions) -> None:
    _write(path, _render("versions.html", versions=versions, say=comparisons))


def _render(template: str, **values: Any) -> bytes:
    return _TEMPLATES.get_template(template).render(values).encode()


def _write(path: Path, page: bytes) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(page)
