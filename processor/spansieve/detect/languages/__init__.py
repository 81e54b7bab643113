"""Each language has a folder with one file per topic. The code that reads a topic defines that file's type."""

from functools import cached_property
from importlib import import_module
from importlib.util import find_spec
from pkgutil import iter_modules
from typing import Generic, TypeVar

T = TypeVar("T")

CODES = tuple(sorted(each.name for each in iter_modules(__path__) if each.ispkg))


def load(topic: str, kind: type[T]) -> dict[str, T]:
    """Maps each language code to the one `kind` in its `<topic>.py`, skipping languages without that file."""
    found = {}
    for code in CODES:
        if find_spec(name := f"{__name__}.{code}.{topic}"):
            [found[code]] = [value for value in vars(import_module(name)).values() if isinstance(value, kind)]
    return found


class Vocabulary(Generic[T]):
    """One topic's words in all languages. They load on first use, because their files import the topic's module."""

    def __init__(self, topic: str, kind: type[T]) -> None:
        self._topic, self._kind = topic, kind

    @cached_property
    def by_language(self) -> dict[str, T]:
        return load(self._topic, self._kind)

    def listed(self, field: str, separator: str = " ") -> str:
        """One field of every language, joined."""
        return separator.join(filter(None, (getattr(each, field) for each in self.by_language.values())))
