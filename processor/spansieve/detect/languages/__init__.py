"""Each language has a folder with one file per topic. The code that reads a topic defines that file's type."""

from importlib import import_module
from importlib.util import find_spec
from pkgutil import iter_modules
from typing import TypeVar

T = TypeVar("T")

CODES = tuple(sorted(each.name for each in iter_modules(__path__) if each.ispkg))


def load(topic: str, kind: type[T]) -> dict[str, T]:
    """Maps each language code to the one `kind` in its `<topic>.py`, skipping languages without that file."""
    found = {}
    for code in CODES:
        if find_spec(name := f"{__name__}.{code}.{topic}"):
            [found[code]] = [value for value in vars(import_module(name)).values() if isinstance(value, kind)]
    return found
