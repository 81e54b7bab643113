"""Finds tools that a model may confuse, from their definitions and from the calls in stored traces."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import asdict, dataclass
from itertools import combinations
from typing import Any

from spansieve.tools.experiments.tool_calls import of_span
from spansieve.tools.store.report import Report
from spansieve.tools.store.store import Store
from spansieve_model import Kind, Record
from spansieve_model.json_values import Object, dig, objects, open_json
from spansieve_model.placeholders import PLACEHOLDER, is_hidden
from spansieve_semconv import attributes as attr

_ALIKE = 0.3  # below this likeness, a success after a failure is taken for the next step, such as a look-up
_LEAST_WORDING = 0.15  # descriptions must overlap too, since many unrelated tools take the same id parameter
_NEXT_CALLS = 3
# The store keeps definitions and arguments only inside its spans, so just the newest traces are opened.
_FOR_DEFINITIONS, _FOR_SWAPS = 100, 1000
_MAX_SPANS = 30_000  # for each of those two searches, in case traces are long
_MAX_TOOLS, _MAX_PAIRS = 512, 300_000  # tools per call, and pairs in total: pairs grow quadratically
_WORD = re.compile(r"[A-Z]?[a-z]+|[A-Z]+(?![a-z])|[^\W\d_]+")
_FILLER = re.compile(
    "and|any|are|based|but|can|for|from|given|has|have|into|its|not|only|specifi(c|ed)|such|that|the|their|this"
    "|us(e|ed|ing)|when|which|will|with|your?"
)


@dataclass(frozen=True, slots=True)
class Definition:
    words: dict[str, str]  # the description's words, by stem
    parameters: frozenset[str]


@dataclass(slots=True)
class Confusion:
    """`swaps` counts the traces in which `tool` failed, and `look_alike` then succeeded with the same ids."""

    tool: str
    look_alike: str
    likeness: float | None
    swaps: int
    shared_words: list[str]
    shared_parameters: list[str]
    trace_id: str

    def as_json(self) -> dict[str, Any]:
        return {"twin" if name == "look_alike" else name: value for name, value in asdict(self).items()}


def confusions(store: Store, figures: Report, limit: int) -> list[Confusion]:
    """Return the pairs of confusable tools. Pairs that were swapped in real traces come first."""
    offered = _Offered()
    found: dict[tuple[str, str], Confusion] = {}
    for trace_id, spans in _opened(store, figures.with_a_failed_tool_and_another(_FOR_SWAPS)):
        offered.read(trace_id, spans)
        for pair in set(_swaps(spans, offered)):
            if pair not in found:
                found[pair] = offered.compare(*pair, trace_id)
            found[pair].swaps += 1
    for trace_id, spans in _opened(store, figures.newest_of_each_kind(_FOR_DEFINITIONS)):
        offered.read(trace_id, spans)
    for (tool, look_alike), trace_id in offered.alike.items():
        if (tool, look_alike) not in found and (look_alike, tool) not in found:
            found[tool, look_alike] = offered.compare(tool, look_alike, trace_id)
    return sorted(found.values(), key=lambda each: (-each.swaps, -(each.likeness or 0), each.tool, each.look_alike))[
        :limit
    ]


def _opened(store: Store, trace_ids: list[str]) -> Iterator[tuple[str, list[Record]]]:
    left = _MAX_SPANS
    for trace_id in trace_ids:
        yield trace_id, (spans := store.spans(trace_id))
        if (left := left - len(spans)) <= 0:
            return


def definition(tool: Object) -> Definition:
    parameters = dig(tool, "parameters", "properties")
    description = tool.get("description")
    words = _words(description if isinstance(description, str) else "")
    return Definition(words, frozenset(parameters if isinstance(parameters, dict) else ()))


def likeness(one: Definition, other: Definition) -> float:
    return (_overlap(one.words.keys(), other.words.keys()) + _overlap(one.parameters, other.parameters)) / 2


def look_alikes(tools: dict[str, Definition]) -> set[tuple[str, str]]:
    """Pair each tool with its most similar tool, since a wrong choice is usually that one."""
    nearest: dict[str, tuple[float, tuple[str, str]]] = {}
    for pair in combinations(sorted(tools), 2):
        one, other = tools[pair[0]], tools[pair[1]]
        if _overlap(one.words, other.words) >= _LEAST_WORDING and (alike := likeness(one, other)) >= _ALIKE:
            for name in pair:
                nearest[name] = max(nearest.get(name, (0, pair)), (alike, pair))
    return {pair for _, pair in nearest.values()}


class _Offered:
    """The tools that were offered to models. If a name has several definitions, the first one read is used."""

    def __init__(self) -> None:
        self.definitions: dict[str, Definition] = {}
        self.alike: dict[tuple[str, str], str] = {}  # each pair, with the id of a trace that offers both tools
        self._uses: Counter[str] = Counter()  # how many definitions use each stem
        self._seen: set[int] = set()
        self._pairs_left = _MAX_PAIRS

    def read(self, trace_id: str, spans: Iterable[Record]) -> None:
        for span in spans:
            text = span.get(attr.GEN_AI_TOOL_DEFINITIONS)
            if text is None or (digest := hash(str(text))) in self._seen:
                continue
            self._seen.add(digest)
            tools = {str(each["name"]): each for each in objects(open_json(text))[:_MAX_TOOLS] if "name" in each}
            if (
                digest := hash(frozenset(tools))
            ) in self._seen:  # the same tools, but with a date in a description, say
                continue
            self._seen.add(digest)
            for name in tools.keys() - self.definitions.keys():
                self.definitions[name] = definition(tools[name])
                self._uses.update(self.definitions[name].words.keys())
            self._pairs_left -= len(tools) ** 2 // 2
            for pair in look_alikes({name: self.definitions[name] for name in tools}) if self._pairs_left > 0 else ():
                self.alike.setdefault(pair, trace_id)

    def compare(self, tool: str, look_alike: str, trace_id: str) -> Confusion:
        one, other = self.definitions.get(tool), self.definitions.get(look_alike)
        if not one or not other:
            return Confusion(tool, look_alike, None, 0, _shared(_words(tool), _words(look_alike)), [], trace_id)
        parameters = sorted(one.parameters & other.parameters)
        # List first the words that few other tools use.
        words = dict(sorted(one.words.items(), key=lambda word: self._uses[word[0]]))
        return Confusion(tool, look_alike, likeness(one, other), 0, _shared(words, other.words), parameters, trace_id)


def _swaps(spans: list[Record], offered: _Offered) -> Iterator[tuple[str, str]]:
    runs = sorted((span for span in spans if span.counts_as is Kind.TOOL), key=lambda span: span.start)
    for at, failed in enumerate(runs):
        if not _went_wrong(failed) or not (ids := _ids((call := of_span(failed))["args"])):
            continue
        for later in runs[at + 1 : at + 1 + _NEXT_CALLS]:
            if _went_wrong(later) or ids.isdisjoint(_ids((then := of_span(later))["args"])):
                continue
            if then["tool"] == call["tool"]:  # the retry worked, so the tool was the right one
                break
            if _are_related(call, then, offered):
                yield call["tool"], then["tool"]
                break


def _are_related(call: Object, then: Object, offered: _Offered) -> bool:
    one, other = (offered.definitions.get(each["tool"]) for each in (call, then))
    if not one or not other:  # without definitions, compare the tools' names and arguments
        one, other = (
            Definition(_words(each["tool"]), frozenset(each["args"] if isinstance(each["args"], dict) else ()))
            for each in (call, then)
        )
    return likeness(one, other) >= _ALIKE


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


def _shared(one: dict[str, str], other: dict[str, str]) -> list[str]:
    return [word for stem, word in one.items() if stem in other]


def _overlap(one: Iterable[str], other: Iterable[str]) -> float:
    both = len(set(one).intersection(other))
    return both / len({*one, *other}) if both else 0
