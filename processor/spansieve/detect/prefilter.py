"""One Hyperscan pass over all the prefilters decides which rules read a text, and where.

Prefilters with a precondition are compiled on first need, and get their own pass over the texts that meet it. A team's
patterns get a pass of their own too, so that all detectors can share the built-in databases."""

import threading
from collections.abc import Sequence
from contextlib import suppress
from functools import cache
from hashlib import sha256
from importlib.metadata import version
from pathlib import Path
from tempfile import NamedTemporaryFile
from typing import Any

import hyperscan
import platformdirs

from spansieve_model.lazy import cached_property

# In prefilter mode Hyperscan accepts syntax that it cannot match exactly, such as look-arounds, by matching more.
_INEXACT = hyperscan.HS_FLAG_PREFILTER
_ANY_REGEX = _INEXACT | hyperscan.HS_FLAG_CASELESS | hyperscan.HS_FLAG_DOTALL | hyperscan.HS_FLAG_MULTILINE
_FIRST_PRECONDITION = 2**24  # above the number of any rule
_CONTINUATION_BYTES = bytes(range(0x80, 0xC0))

_Expression = tuple[bytes, int, int]  # an expression, its number and its flags


class _Database:
    def __init__(self, expressions: tuple[_Expression, ...]) -> None:
        self._expressions = expressions
        self._thread = threading.local()

    @cached_property
    def _database(self) -> hyperscan.Database:
        return self._build()

    def _build(self) -> hyperscan.Database:
        expressions, numbers, flags = zip(*self._expressions, strict=True)
        database = hyperscan.Database()
        database.compile(expressions=expressions, ids=numbers, flags=flags)
        return database

    def scan(self, data: bytes) -> list[tuple[int, int]]:
        """The end of each match, with the number of its expression."""
        events: list[tuple[int, int]] = []
        try:
            scratch = self._thread.scratch
        except AttributeError:  # concurrent scans cannot share scratch space
            scratch = self._thread.scratch = hyperscan.Scratch(self._database)
        self._database.scan(data, _note, 0, events, scratch)
        return events


class _SavedDatabase(_Database):
    """Compiling takes seconds, so the result is kept on disk. Not so for a team's patterns, which may list names."""

    may_write = False  # inside an app, spansieve writes no files

    def _build(self) -> hyperscan.Database:
        name = sha256(repr((version("hyperscan"), self._expressions)).encode()).hexdigest()[:32]
        # Hyperscan checks the file's checksum, version and processor. A user without a home gives a RuntimeError.
        with suppress(OSError, RuntimeError, hyperscan.error):
            return hyperscan.loadb(_saved(name).read_bytes(), hyperscan.HS_MODE_BLOCK)
        database = super()._build()
        if not self.may_write:
            return database
        with suppress(OSError, RuntimeError):
            _saved(name).parent.mkdir(mode=0o700, parents=True, exist_ok=True)
            with NamedTemporaryFile(dir=_saved(name).parent, delete=False) as draft:
                draft.write(hyperscan.dumpb(database))
            Path(draft.name).replace(_saved(name))
        return database


_shared = cache(_SavedDatabase)


def save_compiled_patterns() -> None:
    _SavedDatabase.may_write = True


def _saved(name: str) -> Path:
    return platformdirs.user_cache_path("spansieve") / f"{name}.hsdb"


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
        own = [(str(each).encode(), at, _ANY_REGEX | once) for at, each in numbered.items() if at not in self._always]
        self._own = _Database(tuple(own)) if own else None
        preconditions = dict(enumerate(grouped, _FIRST_PRECONDITION))
        self._first = _shared((*first, *((each.encode(), at, once) for at, each in preconditions.items())))
        self._later = {at: _shared(tuple(grouped[each])) for at, each in preconditions.items()}
        self.places("")  # compiled now, not on the first span

    def places(self, text: str) -> dict[int, list[int]]:
        """For each rule that must read the text, where the matches of its expression end."""
        data = text.encode(errors="replace")  # a lone surrogate becomes one character
        events = self._first.scan(data) + self._own.scan(data) if self._own else self._first.scan(data)
        for event in events[:]:
            if event[1] >= _FIRST_PRECONDITION:
                events.remove(event)
                events += self._later[event[1]].scan(data)
        if not (events or self._beyond_ascii):
            return {}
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
