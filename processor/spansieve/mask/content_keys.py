"""Looks up what an attribute holds, by its key. A key that no dialect lists may hold anything."""

import re
from functools import lru_cache

from spansieve.normalise.dialects import ALL, pattern
from spansieve.normalise.mapping import Holds

CLASSES = Holds.ANYTHING
_LONGEST_KEY = 256


_METADATA = pattern(dialect.metadata for dialect in ALL)
_CONTENT = [(pattern([keys]), classes) for dialect in ALL for classes, keys in dialect.content.items()]
LABEL = pattern(dialect.identifiers for dialect in ALL)
USER_ID = pattern((dialect.user_ids for dialect in ALL), re.IGNORECASE)


def is_metadata(key: str) -> bool:
    return len(key) <= _LONGEST_KEY and _look_up(key)[0]


def known_classes(key: str) -> tuple[str, ...] | None:
    """None for a key that is not known to hold content."""
    return _look_up(key)[1] if len(key) <= _LONGEST_KEY else None


@lru_cache(maxsize=4096)
def _look_up(key: str) -> tuple[bool, tuple[str, ...] | None]:
    if _METADATA.fullmatch(key):
        return True, None
    return False, next((classes for keys, classes in _CONTENT if keys.fullmatch(key)), None)
