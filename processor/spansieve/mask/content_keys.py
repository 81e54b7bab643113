"""What the dialects say of an attribute's key. One that none of them lists may hold anything."""

import re
from collections.abc import Iterable
from functools import lru_cache

from spansieve.normalise.dialects import DIALECTS, SHARED, STANDARD, Holds

CLASSES = Holds.ANYTHING
_ALL = (STANDARD, SHARED, *DIALECTS)
_LONGEST_KEY = 256


def _pattern(lists: Iterable[str], flags: int = 0) -> re.Pattern[str]:
    """See `Dialect` for how keys are listed."""
    either = "|".join(key for keys in lists for key in keys.split())
    return re.compile(either.replace(".", r"\.").replace("*", ".+").replace("#", r"\d+"), flags)


_METADATA = _pattern(dialect.metadata for dialect in _ALL)
_CONTENT = [(_pattern([keys]), classes) for dialect in _ALL for classes, keys in dialect.content.items()]
LABEL = _pattern(dialect.labels for dialect in _ALL)
USER_ID = _pattern((dialect.user_ids for dialect in _ALL), re.IGNORECASE)


def is_metadata(key: str) -> bool:
    return len(key) <= _LONGEST_KEY and _look_up(key)[0]


def known_classes(key: str) -> tuple[str, ...] | None:
    """None for a key that is not known to hold content."""
    return _look_up(key)[1] if len(key) <= _LONGEST_KEY else None


@lru_cache(maxsize=4096)
def _look_up(key: str) -> tuple[bool, tuple[str, ...] | None]:
    if _METADATA.fullmatch(key):
        return True, None
    return False, next((classes for pattern, classes in _CONTENT if pattern.fullmatch(key)), None)
