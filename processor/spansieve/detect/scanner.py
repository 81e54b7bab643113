"""One Hyperscan pass over all the prefilters decides which recognisers read a text, and where.

Prefilters with a precondition are compiled on first need, and get their own pass over the texts that meet it."""

import re
import threading
from collections.abc import Sequence
from functools import cached_property, lru_cache
from typing import Any

import hyperscan

from spansieve.detect.rule import Matcher, RankedHit, Recogniser

# In prefilter mode Hyperscan accepts syntax that it cannot match exactly, such as look-arounds, by matching more.
_ANY_REGEX = (
    hyperscan.HS_FLAG_PREFILTER
    | hyperscan.HS_FLAG_SINGLEMATCH
    | hyperscan.HS_FLAG_CASELESS
    | hyperscan.HS_FLAG_DOTALL
    | hyperscan.HS_FLAG_MULTILINE
)
_LOOK_AROUND = re.compile(r"\(\?<?[=!]")
_CONTINUATION_BYTES = bytes(range(0x80, 0xC0))


_Prefilter = tuple[bytes, int, int]  # an expression, its number and its flags


class _PrefilterDatabase:
    def __init__(self, prefilters: tuple[_Prefilter, ...]) -> None:
        self._prefilters = prefilters
        self._thread = threading.local()

    @cached_property
    def _database(self) -> hyperscan.Database:
        return hyperscan.loadb(_compiled(self._prefilters), hyperscan.HS_MODE_BLOCK)

    def scan(self, data: bytes) -> list[tuple[int, int]]:
        """The end of each match, with the number of its prefilter."""
        events: list[tuple[int, int]] = []
        if not hasattr(self._thread, "scratch"):  # concurrent scans cannot share scratch space
            self._thread.scratch = hyperscan.Scratch(self._database)
        self._database.scan(data, _note, 0, events, self._thread.scratch)
        return events


def _note(rank: int, start: int, end: int, flags: int, events: Any) -> None:
    events.append((end, rank))


class Scanner:
    def __init__(self, recognisers: Sequence[Recogniser]) -> None:
        self._recognisers = recognisers
        ranked = list(enumerate(recognisers))
        self._always = [rank for rank, each in ranked if not (each.is_local or _can_prefilter(each.prefilter))]
        # Hyperscan's Unicode mode compiles too slowly, so a team's patterns are prefiltered on ASCII text only.
        self._beyond_ascii = [rank for rank, each in ranked if not each.is_local]
        grouped: dict[str, list[_Prefilter]] = {"": []}
        for rank, each in ranked:
            if rank not in self._always:
                precondition = each.precondition if isinstance(each, Matcher) else ""
                grouped.setdefault(precondition, []).append((str(each.prefilter).encode(), rank, _flags(each)))
        first = grouped.pop("")
        numbered = dict(enumerate(grouped, len(recognisers)))  # preconditions take the numbers after the ranks
        first += [(each.encode(), number, hyperscan.HS_FLAG_SINGLEMATCH) for number, each in numbered.items()]
        self._first = _PrefilterDatabase(tuple(first))
        self._later = {number: _PrefilterDatabase(tuple(grouped[each])) for number, each in numbered.items()}
        self._first.scan(b"")  # compiled now, not on the first span

    def hits(self, text: str) -> list[RankedHit]:
        data = text.encode(errors="replace")  # a lone surrogate becomes one character
        events = self._first.scan(data)
        for precondition in [event for event in events if event[1] in self._later] if events else ():
            events.remove(precondition)
            events += self._later[precondition[1]].scan(data)
        unfiltered = self._always if text.isascii() else self._beyond_ascii
        if not events and not unfiltered:
            return []
        places: dict[int, list[int]] = {rank: [] for rank in unfiltered}
        events.sort()
        for end, rank in events if len(data) == len(text) else _in_characters(events, data):
            places.setdefault(rank, []).append(end)
        return [
            RankedHit(*found, self._recognisers[rank].name, rank)
            for rank, ends in places.items()
            for found in self._recognisers[rank].ranges(text, ends)
        ]


def _flags(recogniser: Recogniser) -> int:
    if not isinstance(recogniser, Matcher):
        return 0 if recogniser.is_local else _ANY_REGEX
    is_inexact = recogniser.prefilter == recogniser.pattern or _LOOK_AROUND.search(recogniser.prefilter)
    return hyperscan.HS_FLAG_PREFILTER if is_inexact else 0


def _in_characters(events: list[tuple[int, int]], data: bytes) -> list[tuple[int, int]]:
    converted, done, characters = [], 0, 0
    for end, rank in events:
        characters += len(data[done:end].translate(None, _CONTINUATION_BYTES))
        done = end
        converted.append((characters, rank))
    return converted


def _can_prefilter(regex: str | None) -> bool:
    if regex is None:
        return False
    try:
        hyperscan.Database().compile(expressions=[regex.encode()], flags=[_ANY_REGEX])
    except hyperscan.error:
        return False
    return True


@lru_cache(maxsize=24)
def _compiled(prefilters: tuple[_Prefilter, ...]) -> bytes:
    """Compiling takes a second, so the detectors of one process share the result."""
    expressions, ranks, flags = zip(*prefilters, strict=True)
    database = hyperscan.Database()
    database.compile(expressions=expressions, ids=ranks, flags=flags)
    return hyperscan.dumpb(database)
