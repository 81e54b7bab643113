"""One folder a language, one file a topic. The code that reads a topic defines its type and knows no language."""

from importlib import import_module
from importlib.util import find_spec
from pkgutil import iter_modules
from typing import TypeVar

T = TypeVar("T")

CODES = tuple(sorted(each.name for each in iter_modules(__path__) if each.ispkg))


def load(topic: str, kind: type[T]) -> dict[str, T]:
    """By language, the one `kind` in its file `<topic>.py`. A language without that file has nothing to say on it."""
    found = {}
    for code in CODES:
        if find_spec(name := f"{__name__}.{code}.{topic}"):
            [found[code]] = [value for value in vars(import_module(name)).values() if isinstance(value, kind)]
    return found
