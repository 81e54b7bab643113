"""Gives each failure group a title and advice, from its newest traces."""

import re
from dataclasses import asdict
from typing import Any

from spansieve.tools.report.confusions import advice
from spansieve.tools.report.sessions import last_error
from spansieve.tools.store.failures import FailureGroup, Failures, grouped
from spansieve.tools.store.filters import Filter
from spansieve.tools.store.store import Store
from spansieve_exporters.console.text import excerpt
from spansieve_model import Record
from spansieve_model.json_values import first, open_json
from spansieve_model.placeholders import BRACKETED
from spansieve_model.summary import moment

_VALUE = re.compile(rf"{BRACKETED.pattern}|(?<!\S)(?![45]\d\d\b(?! ?ms))\S*\d\S*")  # but not an HTTP status


def failure_groups(store: Store, chosen: Filter, limit: int) -> Failures:
    found = grouped(store.database, chosen, limit)
    for group in found.groups:
        group.title = _title(group, store.spans(group.examples[0]))
        group.advice = advice(store, group, chosen)
    return found


def _title(group: FailureGroup, spans: list[Record]) -> str:
    title = group.flag.replace("_", " ").replace("+", ", ").capitalize() + (f" in {group.tool}" if group.tool else "")
    ids = {span.id for span in spans if span.subject == group.tool} if group.tool else None
    at_fault = [span for span in spans if ids is None or span.id in ids or span.parent_id in ids]
    said = (last_error(at_fault) or "").partition(": ")[2] if re.search("error|loop", group.flag) else ""
    while isinstance(opened := open_json(said), dict):
        said = first(opened, "error", "message", "detail") or ""
    said = said or next(filter(None, (span.reasons().get(group.flag) for span in (*at_fault, *spans))), "")
    said = excerpt(_VALUE.sub("…", excerpt(str(said), 400)), 100)
    return f"{title}: {said}" if said.strip("… ") else title


def described(group: FailureGroup) -> dict[str, Any]:
    times = {name: moment(getattr(group, name)).isoformat(timespec="seconds") for name in ("first_seen", "last_seen")}
    return asdict(group) | times | {"trace_id": group.examples[0]}
