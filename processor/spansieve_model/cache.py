"""Caches that share one limit in bytes, so that memory goes to whichever has traffic."""

import random
from collections.abc import Callable, Hashable
from dataclasses import dataclass
from hashlib import sha256
from typing import Any, Generic, TypeVar

T = TypeVar("T")
_ENTRY_BYTES = 280
_LONGEST_KEY = 64
_LIVES = 4


@dataclass(slots=True)
class _Entry:
    table: dict[Hashable, "_Entry"]
    key: Hashable
    value: Any
    size: int
    lives: int


class Budget:
    """Evicts a random entry. One that was used is spared the next few times that it is picked.

    Conversations take turns, so the least recently used entry is the one needed next. Evicting that one would turn
    every hit into a miss as soon as they no longer fit."""

    def __init__(self, max_bytes: float) -> None:
        self._max_bytes = max_bytes
        self._used = 0
        self._entries: list[_Entry] = []
        self._random = random.Random(0).random

    def add(self, entry: _Entry) -> None:
        if entry.size > self._max_bytes / 2:
            return
        entries = self._entries
        self._used += entry.size
        while self._used > self._max_bytes:
            victim = entries[at := int(self._random() * len(entries))]
            if victim.lives:
                victim.lives -= 1
                continue
            entries[at] = entries[-1]
            entries.pop()
            del victim.table[victim.key]
            self._used -= victim.size
        entry.table[entry.key] = entry
        entries.append(entry)


class Cache(Generic[T]):
    def __init__(self, budget: Budget) -> None:
        self._budget = budget
        self._table: dict[Hashable, _Entry] = {}

    def get(self, key: Hashable) -> T | None:
        if (entry := self._table.get(key)) is None:
            return None
        entry.lives = _LIVES
        value: T = entry.value
        return value

    def put(self, key: Hashable, value: T, size: int, *, is_likely: bool = False) -> None:
        """A value that replaces another must have about its size. One that `is_likely` to be used counts as used."""
        if entry := self._table.get(key):
            entry.value = value
        else:
            self._budget.add(_Entry(self._table, key, value, size + _ENTRY_BYTES, _LIVES * is_likely))


def key_of(text: str) -> str | bytes:
    """A long text is looked up by its digest, so that the cache need not hold it."""
    return text if len(text) <= _LONGEST_KEY else sha256(text.encode("utf-8", "surrogatepass")).digest()


def remembered(compute: Callable[[str], T], size: Callable[[T], int], max_bytes: int) -> Callable[[str], T]:
    """A function of a text, with a cache of its own."""
    cache: Cache[T] = Cache(Budget(max_bytes))

    def look_up(text: str) -> T:
        if (value := cache.get(key := key_of(text))) is None:
            cache.put(key, value := compute(text), size(value))
        return value

    return look_up
