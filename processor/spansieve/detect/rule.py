"""The parts of a recogniser: a Hyperscan prefilter, and a pattern that reads the text around each prefilter match."""

import re
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple, Protocol, TypeVar

from spansieve.detect.context_words import has_script
from spansieve_model.escapes import ESCAPED_QUOTES

# Replaces each character of a placeholder. No value contains it, and no context word applies across it.
FILLER = "\x1a"
# The type of a range that is neither masked nor shown to the taggers: a blob, or the value of a field such as `city`.
NOT_PERSONAL = ""
QUOTES = f"\"'`“”‘’{ESCAPED_QUOTES}"

# Preconditions: the first UTF-8 byte of a kana, Han or Hangul letter, and a number of at least five digits.
IN_A_SCRIPT = r"[\xe3-\xed]"
LONG_NUMBER = r"[0-9](?:[ ./()A-Z-]{0,3}[0-9]){4}"

_FIVE_DIGITS = re.compile(LONG_NUMBER)

Match = re.Match[str]
TextRange = tuple[int, int, str]
T = TypeVar("T")


class Regex:
    """A regex that is compiled on first use. Compiling all the patterns takes a second, and most traffic needs few.

    `\\b` and `\\w` have their ASCII meaning, so that a particle in another script ends a word."""

    match: Callable[..., Match | None]
    fullmatch: Callable[..., Match | None]
    search: Callable[..., Match | None]
    split: Callable[..., list[str]]
    finditer: Callable[..., Iterator[Match]]

    def __init__(self, pattern: str) -> None:
        self.pattern = pattern

    def __getattr__(self, name: str) -> object:
        if name not in Regex.__annotations__:
            raise AttributeError(name)
        return vars(self).setdefault(name, getattr(re.compile(self.pattern, re.ASCII), name))


class RankedHit(NamedTuple):
    start: int
    end: int
    type: str
    recogniser: str
    rank: int  # where hits overlap, the lowest wins


class Recogniser(Protocol):
    @property
    def name(self) -> str: ...

    @property
    def prefilter(self) -> str | None:
        """A Hyperscan expression that matches wherever there may be a value. None means anywhere."""

    @property
    def is_local(self) -> bool:
        """True if the recogniser needs every prefilter match. False if it reads the whole text after any match."""

    def ranges(self, text: str, places: list[int]) -> Iterable[TextRange]:
        """The values in the text. `places` lists where the prefilter's matches end, in order."""


@dataclass(frozen=True)
class Matcher:
    """Runs `pattern` in a window from `before` characters before to `after` characters after a prefilter match's end.

    A match must start in the window and be recognisable in it. `read` must do bounded work, or return a range that
    covers what it read. Examples are in `examples/*.txt`, beside the module or in the language's folder."""

    name: str
    prefilter: str
    pattern: str | Callable[[], str]  # a function defers a slow import
    read: Callable[[Match], Iterable[TextRange]]
    before: int = 48
    after: int = 48
    needs_number: bool = False  # skip windows without a long number; for context words that are everyday words
    language: str = ""  # the language that the matcher belongs to; empty means any
    is_local: bool = True
    precondition: str = ""  # a pattern in every text that can match; the prefilter is compiled when it first occurs

    @cached_property
    def _regex(self) -> Regex:
        return Regex(self.pattern if isinstance(self.pattern, str) else self.pattern())

    def ranges(self, text: str, places: list[int]) -> Iterator[TextRange]:
        at, regex = 0, self._regex
        for start, end in self._windows(places):
            at = max(at, start)
            if self.needs_number and not _FIVE_DIGITS.search(text, at, end):
                continue
            while at < end and (seen := regex.search(text, at, end)):
                # The window's edge may have cut the match short, or have passed for the end of a word.
                match = seen if end >= len(text) else regex.match(text, seen.start())
                at = seen.start() + 1
                if match:
                    at = max(at, match.end())
                    for found in self.read(match):
                        yield found
                        if found[1] > at:
                            at = found[1]

    def _windows(self, places: list[int]) -> Iterator[tuple[int, int]]:
        """Overlapping windows are merged, so that no character is read twice however often the prefilter matches."""
        start, end = places[0] - self.before, places[0] + self.after
        for place in places:
            if place - self.before > end:
                yield start, end
                start = place - self.before
            end = place + self.after
        yield start, end


def shape(name: str, pattern: str, read: Callable[[Match], Iterable[TextRange]], longest: int = 48) -> Matcher:
    """A matcher whose pattern is also its prefilter. Hyperscan reads bytes, so character classes must be ASCII."""
    return Matcher(name, pattern, pattern, read, before=longest, after=longest)


def per_language(topic: Mapping[str, T], build: Callable[[T], Iterable[Matcher]]) -> tuple[Matcher, ...]:
    """Calls `build` on each language's words, and marks the resulting matchers with that language."""
    return tuple(replace(each, language=code) for code, own in topic.items() for each in build(own) if each.prefilter)


def with_preconditions(matchers: Iterable[Matcher]) -> tuple[Matcher, ...]:
    """Gives each matcher the precondition that its language allows, so that texts skip matchers that cannot match."""

    def precondition(matcher: Matcher) -> str:
        if has_script(matcher.language):
            return IN_A_SCRIPT
        return LONG_NUMBER if matcher.needs_number else ""

    return tuple(replace(each, precondition=precondition(each)) for each in matchers)


def value_of(type: str, check: Callable[[Match], object] | None = None) -> Callable[[Match], Iterable[TextRange]]:
    """Builds a reader that returns the group `value`, or else the whole match, if the match passes the check."""

    def read(match: Match) -> Iterable[TextRange]:
        if check and not check(match):
            return ()
        return ((*match.span("value" if "value" in match.re.groupindex else 0), type),)

    return read


def words(text: str) -> frozenset[str]:
    return frozenset(text.split())


def any_of(text: str) -> str:
    """A regex group of the words, longest first. An underscore stands for a space. An empty list matches nothing."""
    return "(?:" + ("|".join(sorted(text.split(), key=len, reverse=True)).replace("_", " ") or "(?!)") + ")"
