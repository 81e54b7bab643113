"""Finds where a model picked a tool that looks like the one it needed, from the calls in stored traces."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from typing import Any

from spansieve.tools.experiments.tool_calls import of_span
from spansieve.tools.store.failures import FailureGroup
from spansieve.tools.store.filters import Filter
from spansieve.tools.store.store import Store
from spansieve_model import Kind, Record
from spansieve_model.json_values import Object, dig, objects
from spansieve_model.placeholders import PLACEHOLDER, is_hidden
from spansieve_semconv import attributes as attr

_ALIKE = 0.3  # below this likeness, a success after a failure is taken for the next step, such as a look-up
_NEXT_CALLS = 3
# The store keeps definitions and arguments only inside its spans, so just a group's newest traces are opened.
_MAX_TRACES, _MAX_SPANS = 50, 1000
_WORD = re.compile(r"[A-Z]?[a-z]+|[A-Z]+(?![a-z])|[^\W\d_]+")
_FILLER = re.compile(
    "and|any|are|based|but|can|for|from|given|has|have|into|its|not|only|specifi(c|ed)|such|that|the|their|this"
    "|us(e|ed|ing)|when|which|will|with|your?"
)


@dataclass(frozen=True, slots=True)
class Definition:
    words: dict[str, str]  # the description's words, by stem
    parameters: frozenset[str]


def advice(store: Store, group: FailureGroup, chosen: Filter) -> str:
    """Name the tool that most often succeeded, with the same ids, just after the group's tool failed."""
    swaps: Counter[tuple[str, str]] = Counter()
    traces = opened = 0
    members = replace(chosen, failure=group.id, search=None)  # a search would open the whole group again
    for summary in store.traces(members, _MAX_TRACES) if group.tool else ():
        spans = store.spans(summary.trace_id)
        swaps.update(set(_swaps(spans, group.tool)))
        traces, opened = traces + 1, opened + len(spans)
        if opened > _MAX_SPANS:
            break
    for (other, shared), count in swaps.most_common(1):
        seen = f"In {count} of the newest {traces} runs, {other} then succeeded with the same ids."
        return f"{seen}{f' Both tools say: {shared}.' * bool(shared)} Say in each tool's description when to use it."
    return ""


def definition(tool: Object) -> Definition:
    parameters = dig(tool, "parameters", "properties")
    description = tool.get("description")
    words = _words(description if isinstance(description, str) else "")
    return Definition(words, frozenset(parameters if isinstance(parameters, dict) else ()))


def likeness(one: Definition, other: Definition) -> float:
    return (_overlap(one.words.keys(), other.words.keys()) + _overlap(one.parameters, other.parameters)) / 2


def _swaps(spans: list[Record], tool: str | None) -> Iterator[tuple[str, str]]:
    """Each tool that replaced this one, with the words that the two share."""
    runs = sorted((span for span in spans if span.counts_as is Kind.TOOL), key=lambda span: span.start)
    for at, failed in enumerate(runs):
        if failed.subject != tool or not _went_wrong(failed) or not (ids := _ids((call := of_span(failed))["args"])):
            continue
        for later in runs[at + 1 : at + 1 + _NEXT_CALLS]:
            if _went_wrong(later) or ids.isdisjoint(_ids((then := of_span(later))["args"])):
                continue
            if then["tool"] == call["tool"]:  # the retry worked, so the tool was the right one
                break
            one, other = _definitions(spans, call, then)
            if likeness(one, other) >= _ALIKE:
                yield then["tool"], ", ".join([word for stem, word in one.words.items() if stem in other.words][:12])
                return


def _definitions(spans: list[Record], *calls: Object) -> list[Definition]:
    for span in spans:
        offered = {str(each.get("name")): each for each in objects(span.parsed(attr.GEN_AI_TOOL_DEFINITIONS))}
        if all(each["tool"] in offered for each in calls):
            return [definition(offered[each["tool"]]) for each in calls]
    # Without definitions, compare the tools' names and arguments.
    return [definition({"description": each["tool"], "parameters": {"properties": each["args"]}}) for each in calls]


def _went_wrong(span: Record) -> bool:
    return span.failed or not {"tool_error_silent", "tool_args_invalid"}.isdisjoint(span.flags)


def _ids(args: Any) -> set[str]:
    """The argument values that look like ids: they have a digit and no space. Most pseudonyms qualify."""
    found, stack = set(), [args]
    while stack:
        value = stack.pop()
        if isinstance(value, dict | list):
            stack += value.values() if isinstance(value, dict) else value
        elif type(value) in (str, int) and re.fullmatch(r"(?=\S*\d)\S{2,64}", str(value)) and not is_hidden(value):
            found.add(str(value).lower())
    return found


def _words(text: str) -> dict[str, str]:
    """Map rough stems to words. A stem is the first five letters, or the first two in Chinese, Japanese and Korean."""
    words = (word.lower() for word in _WORD.findall(PLACEHOLDER.sub(" ", text)))
    found: dict[str, str] = {}
    for word in words:
        if word[0] >= "\u3040":
            found.setdefault(word[:2], word)
        elif len(word) > 2 and not _FILLER.fullmatch(word):
            found.setdefault(word.removesuffix("s")[:5], word)
    return found


def _overlap(one: Iterable[str], other: Iterable[str]) -> float:
    both = len(set(one).intersection(other))
    return both / len({*one, *other}) if both else 0
