"""The question words of all languages, merged because a one-word reply does not reveal its language."""

import re
from collections.abc import Iterator, Mapping
from itertools import product

from ahocorasick_rs import AhoCorasick

from spansieve.detect import data
from spansieve_model.escapes import without_surrogates

# Scripts from U+1100 up join words without spaces.
SPACED = "a-zß-öø-\u10ff"
JOINED = "\u1100-\u11ff\u3005\u3040-\ud7a3"
_IN_A_WORD = re.compile(f"[0-9_{SPACED}]{{2}}")


def lower(text: str) -> str:
    """The text in lower case, with its length unchanged so that offsets stay valid."""
    return without_surrogates(text).replace("İ", "i").replace("’", "'").lower()


def either(*parts: str, joined: bool) -> str:
    """A pattern for lower-case text that matches the lists' entries in unspaced scripts (`joined`), or the others."""
    words = {word for part in parts for word in data.words(part) if (word[0] >= "\u1100") == joined}
    longest_first = sorted(words, key=lambda word: (-len(word), word))
    return "(?:" + ("|".join(re.escape(word).replace("\\ ", " ?") for word in longest_first) or "(?!)") + ")"


def whole_word(*parts: str) -> str:
    return f"(?:(?<![{SPACED}']){either(*parts, joined=False)}(?![{SPACED}'])|{either(*parts, joined=True)})"


class PhraseFinder:
    """Finds the entries of several named lists in one pass."""

    def __init__(self, lists: Mapping[str, list[str]]) -> None:
        names = {form: name for name, entries in lists.items() for entry in entries for form in _forms(entry)}
        self._names = list(names.values())
        self._automaton = AhoCorasick(list(names))

    def find(self, text: str) -> Iterator[tuple[int, int, str]]:
        """Searches lower-case text. If two matches overlap, the earlier one wins, and then the longer one."""
        done = 0
        matches = self._automaton.find_matches_as_indexes(text, overlapping=True)
        for index, start, end in sorted(matches, key=lambda match: (match[1], -match[2])):
            is_cut = (start and _IN_A_WORD.match(text, start - 1)) or _IN_A_WORD.match(text, end - 1)
            if start >= done and not is_cut:
                done = end
                yield start, end, self._names[index]


def _forms(entry: str) -> Iterator[str]:
    first, *rest = lower(entry).split(" ")
    for gaps in product((" ", ""), repeat=len(rest)):
        yield first + "".join(gap + word for gap, word in zip(gaps, rest, strict=True))


def topic_words() -> dict[str, list[str]]:
    topics: dict[str, list[str]] = {}
    for name, text, _ in sorted(data.entries("questions"), key=lambda entry: entry[0]):
        topics.setdefault(name, []).extend(data.listed(text))
    return topics
