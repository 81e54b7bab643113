"""One Hyperscan pass tells which recognisers need to look at a text, and where.

Triggers with a sign are compiled on first need, and have a pass of their own over the texts that show it."""

import re
import threading
from collections.abc import Sequence
from functools import cached_property, lru_cache
from typing import Any

import hyperscan

from spansieve.detect.rule import Hit, Matcher, Recogniser

# A prefilter accepts what Hyperscan cannot match exactly, such as look-arounds, by matching more.
_ANY_REGEX = (
    hyperscan.HS_FLAG_PREFILTER
    | hyperscan.HS_FLAG_SINGLEMATCH
    | hyperscan.HS_FLAG_CASELESS
    | hyperscan.HS_FLAG_DOTALL
    | hyperscan.HS_FLAG_MULTILINE
)
_LOOK_AROUND = re.compile(r"\(\?<?[=!]")
_CONTINUATION_BYTES = bytes(range(0x80, 0xC0))


_Trigger = tuple[bytes, int, int]  # an expression, its number and its flags


class _Database:
    def __init__(self, triggers: tuple[_Trigger, ...]) -> None:
        self._triggers = triggers
        self._thread = threading.local()

    @cached_property
    def _database(self) -> hyperscan.Database:
        return hyperscan.loadb(_compiled(self._triggers), hyperscan.HS_MODE_BLOCK)

    def scan(self, data: bytes) -> list[tuple[int, int]]:
        """Where each match ends, and its trigger's number."""
        events: list[tuple[int, int]] = []
        if not hasattr(self._thread, "scratch"):  # two scans cannot share one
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
        # Hyperscan's Unicode mode takes seconds to compile a pattern, so a team's are filtered on ASCII text only.
        self._beyond_ascii = [rank for rank, each in ranked if not each.is_local]
        by_sign: dict[str, list[_Trigger]] = {"": []}
        for rank, each in ranked:
            if rank not in self._always:
                sign = each.sign if isinstance(each, Matcher) else ""
                by_sign.setdefault(sign, []).append((str(each.prefilter).encode(), rank, _flags(each)))
        first = by_sign.pop("")
        signs = dict(enumerate(by_sign, len(recognisers)))  # they are numbered after the ranks
        first += [(sign.encode(), number, hyperscan.HS_FLAG_SINGLEMATCH) for number, sign in signs.items()]
        self._first = _Database(tuple(first))
        self._later = {number: _Database(tuple(by_sign[sign])) for number, sign in signs.items()}
        self._first.scan(b"")  # compiled now, not on the first span

    def hits(self, text: str) -> list[Hit]:
        data = text.encode(errors="replace")  # a lone surrogate becomes one character
        events = self._first.scan(data)
        for sign in [event for event in events if event[1] in self._later] if events else ():
            events.remove(sign)
            events += self._later[sign[1]].scan(data)
        unfiltered = self._always if text.isascii() else self._beyond_ascii
        if not events and not unfiltered:
            return []
        places: dict[int, list[int]] = {rank: [] for rank in unfiltered}
        events.sort()
        for end, rank in events if len(data) == len(text) else _in_characters(events, data):
            places.setdefault(rank, []).append(end)
        return [
            Hit(*span, self._recognisers[rank].name, rank)
            for rank, ends in places.items()
            for span in self._recognisers[rank].spans(text, ends)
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
def _compiled(triggers: tuple[_Trigger, ...]) -> bytes:
    """It takes a second, so the detectors of one process share the result."""
    expressions, ranks, flags = zip(*triggers, strict=True)
    database = hyperscan.Database()
    database.compile(expressions=expressions, ids=ranks, flags=flags)
    return hyperscan.dumpb(database)
