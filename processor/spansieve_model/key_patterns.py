import fnmatch
import re
from collections.abc import Sequence

from spansieve_model.values import Pairs, delete_where


class KeyPatterns:
    """Attribute keys, where `*` stands for any text."""

    def __init__(self, patterns: Sequence[str]) -> None:
        self._match = re.compile("|".join(map(fnmatch.translate, patterns))).match if patterns else None

    def __contains__(self, key: object) -> bool:
        return self._match is not None and self._match(str(key)) is not None

    def remove_from(self, pairs: Pairs) -> None:
        if self._match:
            delete_where(pairs, lambda pair: pair.key in self)

    def __bool__(self) -> bool:
        return self._match is not None
