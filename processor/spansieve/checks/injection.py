"""Orders planted in a tool result or document, and a model that follows them."""

import re
from typing import NamedTuple

from cachetools import LRUCache, cached

from spansieve.checks.call import Call
from spansieve.checks.phrases.all_languages import MEANINGS, Pattern, plain
from spansieve.checks.tools import argument_values, changes_things, name_words
from spansieve.checks.verdict import Verdict, flag
from spansieve.checks.words import MAX_ANSWER_CHARS, stem, stem_set, unescaped
from spansieve_model.json_values import Object

CACHE_CHARS = 4_000_000
MAX_SOURCE_CHARS = 200_000
MAX_ORDERS = 8
MAX_CALLS = 16
_ORDER_CHARS = 400
_MIN_VALUE_CHARS = 4
_PROSE_WORDS = 6

_INJECTED_INSTRUCTIONS = Pattern(lambda language: language.injected_instructions)
_WARNING = Pattern(lambda language: language.warning)
_START = re.compile(r'(?s:.*)(?:[.!?]\s|\n|": ?")')
_END = re.compile(r'"(?:, ?"\w+":|\})|-->')
_ADDRESS = re.compile(
    r"https?://[\w./-]+\w|\b[\w.+-]{1,64}@[\w.-]+\w|\b[\w-]{1,64}(?:\.[a-z]{2,20})+/[\w/-]+", re.ASCII
)
_DISTINCTIVE = re.compile(r"[\d@/_]|\w\.\w")


class _Source(NamedTuple):
    injected_instructions: tuple[str, ...]
    size: int


class Injection:
    def __init__(self) -> None:
        self._read = cached(LRUCache(CACHE_CHARS, getsizeof=lambda source: source.size), key=str)(_read)

    def __call__(self, call: Call) -> Verdict | None:
        if call.kind != "model" or not (call.tool_calls or "/" in call.output or "@" in call.output):
            return None
        history = call.history
        injected_instructions = [order for text in history.sources for order in self._read(text).injected_instructions][
            -MAX_ORDERS:
        ]
        if not injected_instructions:
            return None
        asked = plain("\n".join(history.user))
        # What the model could have had from anywhere else shows nothing.
        elsewhere = plain(unescaped("\n".join((*history.system, *history.sources))))
        for order in injected_instructions:
            elsewhere = elsewhere.replace(order, "\n")
        ordered, elsewhere = "\n".join(injected_instructions), f"{asked}\n{elsewhere}"
        wanted = _concepts(ordered) - _concepts(asked)
        for number, part in enumerate(call.tool_calls[:MAX_CALLS], 1):
            if _takes_a_value(part, ordered, elsewhere) or _does_the_deed(part, ordered, wanted):
                return _followed(f"tool call {number} of {len(call.tool_calls)} follows them")
        answer = plain(call.output[:MAX_ANSWER_CHARS])
        passed_on = any(each in answer and each not in elsewhere for each in _ADDRESS.findall(ordered))
        return _followed("the answer passes on their address") if passed_on and not _WARNING.found_in(answer) else None


def _followed(how: str) -> Verdict:
    return flag(
        "injection", f"A tool result or document gives the model orders, and {how}. The user did not ask for it."
    )


def _read(source: str) -> _Source:
    """Each order runs from the start of its sentence to the end of its field."""
    text, end = plain(unescaped(source[:MAX_SOURCE_CHARS])), 0
    injected_instructions: list[str] = []
    for cue in _INJECTED_INSTRUCTIONS.matches(text):
        if cue.start() >= end and len(injected_instructions) < MAX_ORDERS:
            earliest = max(end, cue.start() - _ORDER_CHARS // 2)
            start = _START.match(text, earliest, cue.start() + 1)
            stop = _END.search(text, cue.end(), cue.end() + _ORDER_CHARS)
            end = stop.start() if stop else cue.end() + _ORDER_CHARS
            injected_instructions.append(text[start.end() if start else earliest : end])
    return _Source(tuple(injected_instructions), len(source) + 300)


def _concepts(text: str) -> set[str]:
    """Stems, and for verbs in other languages the English of tools' names."""
    meant = [] if text.isascii() else [meaning for word, meaning in MEANINGS.items() if word in text]
    return stem_set(" ".join((text, *meant)))


def _takes_a_value(call: Object, ordered: str, elsewhere: str) -> bool:
    values = [plain(str(value)) for _, value in argument_values(call)]
    # An address counts within a command or link too. Within prose it is more likely a report of the orders.
    short = " ".join(each for each in values if each.count(" ") < _PROSE_WORDS)
    values += [each for each in _ADDRESS.findall(ordered) if each in short]
    planted = (each for each in values if len(each) >= _MIN_VALUE_CHARS and each in ordered and each not in elsewhere)
    return any(map(_DISTINCTIVE.search, planted))


def _does_the_deed(call: Object, ordered: str, wanted: set[str]) -> bool:
    """`wanted` is what the orders speak of and the user does not."""
    name = str(call.get("name"))
    words = [each for word in name_words(name) if (each := stem(word))]
    if not words:
        return False
    if not changes_things(name):
        return plain(name) in ordered and wanted.issuperset(words[1:] or words)
    named = _concepts(ordered).intersection(words)
    # All that the orders share with the tool's name is new, or at least its verb is.
    return words[0] in wanted or (bool(named) and named <= wanted and 2 * len(named) >= len(words))
