"""What a recogniser is made of: a trigger for Hyperscan, and a pattern that reads the text around each trigger."""

import re
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple, Protocol, TypeVar

from spansieve.detect.context_words import has_script
from spansieve_model.escapes import ESCAPED_QUOTES

# Stands for each character of a placeholder. No value holds it, and no cue reaches across it.
FILLER = "\x1a"
# The type of text that the name model must not see: a blob, or the value of a field such as `city`.
NO_NAME = ""
QUOTES = f"\"'`“”‘’{ESCAPED_QUOTES}"

# Signs: the first byte of a kana, Han or Hangul letter; and a number of five digits.
IN_A_SCRIPT = r"[\xe3-\xed]"
LONG_NUMBER = r"[0-9](?:[ ./()A-Z-]{0,3}[0-9]){4}"

_FIVE_DIGITS = re.compile(LONG_NUMBER)

Match = re.Match[str]
TextRange = tuple[int, int, str]
T = TypeVar("T")


class Regex:
    """Compiled on first use, since most traffic needs few of the patterns and all of them take a second.

    `\\b` and `\\w` have their ASCII sense, so that a particle in another script ends a word."""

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


class Hit(NamedTuple):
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
        """True: each place where the trigger matches is given. False: it is any regex, and the whole text is read."""

    def spans(self, text: str, places: list[int]) -> Iterable[TextRange]:
        """`places` are where the trigger's matches end, in order."""


@dataclass(frozen=True)
class Matcher:
    """A match of `pattern` must start at most `before` characters before a trigger's end, and be plain to see by
    `after` characters past it. Work for each match must be bounded, or else be covered by a span that it gives.

    Its examples are in `examples/*.txt` beside its module, or in its language's folder."""

    name: str
    prefilter: str
    pattern: str | Callable[[], str]  # a function puts off a slow import
    read: Callable[[Match], Iterable[TextRange]]
    before: int = 48
    after: int = 48
    needs_number: bool = False  # a quick way out for cues that are also everyday words
    language: str = ""  # of the text that it is for; none means any
    is_local: bool = True
    sign: str = ""  # what any text with a match has. The trigger is compiled when the first such text comes

    @cached_property
    def _regex(self) -> Regex:
        return Regex(self.pattern if isinstance(self.pattern, str) else self.pattern())

    def spans(self, text: str, places: list[int]) -> Iterator[TextRange]:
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
                    for span in self.read(match):
                        yield span
                        if span[1] > at:
                            at = span[1]

    def _windows(self, places: list[int]) -> Iterator[tuple[int, int]]:
        """Merged, so that no character is read twice however many triggers there are."""
        start, end = places[0] - self.before, places[0] + self.after
        for place in places:
            if place - self.before > end:
                yield start, end
                start = place - self.before
            end = place + self.after
        yield start, end


def shape(name: str, pattern: str, read: Callable[[Match], Iterable[TextRange]], longest: int = 48) -> Matcher:
    """A pattern that is its own trigger, as Hyperscan's prefilter reads it: in bytes, so its classes must be ASCII."""
    return Matcher(name, pattern, pattern, read, before=longest, after=longest)


def per_language(topic: Mapping[str, T], build: Callable[[T], Iterable[Matcher]]) -> tuple[Matcher, ...]:
    """What `build` makes of each language's words. A language's matchers take the rank of the family that asks."""
    return tuple(replace(each, language=code) for code, own in topic.items() for each in build(own) if each.prefilter)


def with_signs(matchers: Iterable[Matcher]) -> tuple[Matcher, ...]:
    """For matchers made of a language's words, so that a text pays for none that it cannot match."""

    def sign(matcher: Matcher) -> str:
        if has_script(matcher.language):
            return IN_A_SCRIPT
        return LONG_NUMBER if matcher.needs_number else ""

    return tuple(replace(each, sign=sign(each)) for each in matchers)


def value_of(type: str, check: Callable[[Match], object] | None = None) -> Callable[[Match], Iterable[TextRange]]:
    """Reads the group `value`, or else the whole match, if it passes the check."""

    def read(match: Match) -> Iterable[TextRange]:
        if check and not check(match):
            return ()
        return ((*match.span("value" if "value" in match.re.groupindex else 0), type),)

    return read


def words(text: str) -> frozenset[str]:
    return frozenset(text.split())


def any_of(text: str) -> str:
    """A regex group of the words, longest first. An underscore in one stands for a space. No words match nothing."""
    return "(?:" + ("|".join(sorted(text.split(), key=len, reverse=True)).replace("_", " ") or "(?!)") + ")"
