"""A cache with a limit in bytes, in which a hit costs one dictionary look-up."""

from collections.abc import Hashable
from typing import Generic, TypeVar

T = TypeVar("T")
_ENTRY_BYTES = 300


class Cache(Generic[T]):
    """Keeps two generations, and drops the old one when the young one is full. A hit makes an entry young again."""

    def __init__(self, max_bytes: float) -> None:
        self._generation_bytes = max_bytes / 2
        self._young: dict[Hashable, tuple[T, int]] = {}
        self._old: dict[Hashable, tuple[T, int]] = {}
        self._used = 0

    def get(self, key: Hashable) -> T | None:
        entry = self._young.get(key)
        if entry is None:
            entry = self._old.pop(key, None)
            if entry is None:
                return None
            self.put(key, *entry)
        return entry[0]

    def takes(self, size: int) -> bool:
        return size + _ENTRY_BYTES <= self._generation_bytes

    def put(self, key: Hashable, value: T, size: int) -> None:
        cost = size + _ENTRY_BYTES
        if cost > self._generation_bytes:
            return
        if self._used + cost > self._generation_bytes:
            self._old, self._young, self._used = self._young, {}, 0
        self._young[key] = (value, size)
        self._used += cost
