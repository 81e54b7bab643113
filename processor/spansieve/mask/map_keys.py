"""The keys of attributes and of JSON objects."""

from collections.abc import Sequence


class UniqueKeys:
    """Keeps the keys of one map apart when masking makes two of them equal."""

    def __init__(self, raw_keys: Sequence[str]) -> None:
        self._taken = set(raw_keys)
        self._counts: dict[str, int] = {}
        self._suffixes: dict[str, str] = {}

    def suffix(self, raw: str, masked: str) -> str:
        if raw not in self._suffixes:
            suffix = ""
            while masked + suffix in self._taken:
                self._counts[masked] = self._counts.get(masked, 1) + 1
                suffix = f"#{self._counts[masked]}"
            self._taken.add(masked + suffix)
            self._suffixes[raw] = suffix
        return self._suffixes[raw]
