"""Finds people's names in free text. Each language's `names.py` says how its tagger is loaded."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cache
from importlib import import_module
from importlib.util import find_spec
from typing import NamedTuple

from spansieve.detect import languages
from spansieve.detect.language_id import LanguageIdentifier


class Name(NamedTuple):
    start: int
    end: int
    is_confident: bool  # if False, the name is masked where it stands but is not propagated


Tagger = Callable[[str], list[Name]]


@dataclass(frozen=True)
class Names:
    """A language's tagger, which gets the segments in that language."""

    reads: Callable[[str], object]  # a cheap test of whether a text could hold a name at all
    load: Callable[[float], Tagger]  # called with a bias for its scores, when the tagger is first needed


class NameFinder:
    def __init__(self, is_on: bool, bias: float = 0) -> None:
        from spansieve.detect.names.by_language import names_by_language

        self._names_by_language = names_by_language
        modules = {code: f"{languages.__name__}.{code}.names" for code in languages.CODES if is_on}
        every = {code: import_module(name).NAMES for code, name in modules.items() if find_spec(name)}
        self._taggers: dict[str | None, Tagger] = {code: _on_first_need(each, bias) for code, each in every.items()}

    def find(self, text: str, identifier: LanguageIdentifier) -> list[Name]:
        return self._names_by_language(text, identifier.segments(text), self._taggers) if self._taggers else []


def _on_first_need(names: Names, bias: float) -> Tagger:
    tagger = cache(names.load)
    return lambda text: tagger(bias)(text) if names.reads(text) else []


load_names = cache(NameFinder)  # all the detectors of a process share one finder
