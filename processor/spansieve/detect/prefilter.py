"""One Hyperscan pass over all the prefilters decides which rules read a text, and where.

Prefilters with a precondition are compiled on first need, and get their own pass over the texts that meet it."""

import threading
from collections.abc import Sequence
from functools import cached_property, lru_cache
from typing import Any

import hyperscan

# In prefilter mode Hyperscan accepts syntax that it cannot match exactly, such as look-arounds, by matching more.
_INEXACT = hyperscan.HS_FLAG_PREFILTER
_ANY_REGEX = _INEXACT | hyperscan.HS_FLAG_CASELESS | hyperscan.HS_FLAG_DOTALL | hyperscan.HS_FLAG_MULTILINE
_CONTINUATION_BYTES = bytes(range(0x80, 0xC0))

_Expression = tuple[bytes, int, int]  # an expression, its number and its flags


class _Database:
    def __init__(self, expressions: tuple[_Expression, ...]) -> None:
        self._expressions = expressions
        self._thread = threading.local()

    @cached_property
    def _database(self) -> hyperscan.Database:
        return hyperscan.loadb(_compiled(self._expressions), hyperscan.HS_MODE_BLOCK)

    def scan(self, data: bytes) -> list[tuple[int, int]]:
        """The end of each match, with the number of its expression."""
        events: list[tuple[int, int]] = []
        if not hasattr(self._thread, "scratch"):  # concurrent scans cannot share scratch space
            self._thread.scratch = hyperscan.Scratch(self._database)
        self._database.scan(data, _note, 0, events, self._thread.scratch)
        return events


def _note(number: int, start: int, end: int, flags: int, events: Any) -> None:
    events.append((end, number))


class Prefilter:
    """`local` has an expression and a precondition for each rule that reads around every match. `whole` has an
    expression, or None, for each rule that reads the whole text. The rules are numbered in that order."""

    def __init__(self, local: Sequence[tuple[str, str]], whole: Sequence[str | None] = ()) -> None:
        numbered = dict(enumerate(whole, len(local)))
        self._always = [number for number, each in numbered.items() if not _can_compile(each)]
        # Hyperscan's Unicode mode compiles too slowly, so a team's patterns are prefiltered on ASCII text only.
        self._beyond_ascii = list(numbered)
        grouped: dict[str, list[_Expression]] = {"": []}
        self._sharing: dict[int, list[int]] = {}  # rules with the same expression share its matches
        for number, (expression, precondition) in enumerate(local):
            if (same := local.index((expression, precondition))) < number:
                self._sharing.setdefault(same, []).append(number)
                continue
            grouped.setdefault(precondition, []).append((expression.encode(), number, _INEXACT))
        first = grouped.pop("")
        once = hyperscan.HS_FLAG_SINGLEMATCH
        first += [
            (str(each).encode(), at, _ANY_REGEX | once) for at, each in numbered.items() if at not in self._always
        ]
        preconditions = dict(enumerate(grouped, len(local) + len(whole)))
        self._first = _Database((*first, *((each.encode(), at, once) for at, each in preconditions.items())))
        self._later = {number: _Database(tuple(grouped[each])) for number, each in preconditions.items()}
        self._first.scan(b"")  # compiled now, not on the first span

    def places(self, text: str) -> dict[int, list[int]]:
        """For each rule that must read the text, where the matches of its expression end."""
        data = text.encode(errors="replace")  # a lone surrogate becomes one character
        events = self._first.scan(data)
        for precondition in [event for event in events if event[1] in self._later] if events else ():
            events.remove(precondition)
            events += self._later[precondition[1]].scan(data)
        places: dict[int, list[int]] = {each: [] for each in (self._always if text.isascii() else self._beyond_ascii)}
        events.sort()
        for end, number in events if len(data) == len(text) else _in_characters(events, data):
            places.setdefault(number, []).append(end)
        return places | {other: ends for at, ends in places.items() for other in self._sharing.get(at, ())}


def _in_characters(events: list[tuple[int, int]], data: bytes) -> list[tuple[int, int]]:
    converted, done, characters = [], 0, 0
    for end, number in events:
        characters += len(data[done:end].translate(None, _CONTINUATION_BYTES))
        done = end
        converted.append((characters, number))
    return converted


def _can_compile(regex: str | None) -> bool:
    if regex is None:
        return False
    try:
        hyperscan.Database().compile(expressions=[regex.encode()], flags=[_ANY_REGEX | hyperscan.HS_FLAG_SINGLEMATCH])
    except hyperscan.error:
        return False
    return True


@lru_cache(maxsize=24)
def _compiled(numbered: tuple[_Expression, ...]) -> bytes:
    """Compiling takes a second, so the detectors of one process share the result."""
    expressions, numbers, flags = zip(*numbered, strict=True)
    database = hyperscan.Database()
    database.compile(expressions=expressions, ids=numbers, flags=flags)
    return hyperscan.dumpb(database)
