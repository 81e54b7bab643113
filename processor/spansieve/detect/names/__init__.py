"""Person names in free text. Each language's `names.py` says how its tagger is loaded."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cache
from typing import NamedTuple

from spansieve.detect import languages
from spansieve.detect.language_id import LanguageIdentifier, language_identifier


class Name(NamedTuple):
    start: int
    end: int
    is_confident: bool  # else it is masked where it stands, and not looked for elsewhere


Tagger = Callable[[str], list[Name]]


@dataclass(frozen=True)
class Names:
    """A language's tagger, for the text that routing gives it."""

    reads: Callable[[str], object]  # whether a text could hold a name at all; it must be cheap
    load: Callable[[], Tagger]  # called when the tagger is first needed


class NameFinder:
    def __init__(self, tier: str) -> None:
        from spansieve.detect.names.by_language import routed_names

        self._routed_names = routed_names
        every = {} if tier == "off" else languages.load("names", Names)
        self._taggers: dict[str | None, Tagger] = {code: _on_first_need(each) for code, each in every.items()}

    def find(self, text: str, routing: LanguageIdentifier | None = None) -> list[Name]:
        return (
            self._routed_names(text, (routing or language_identifier()).route(text), self._taggers)
            if self._taggers
            else []
        )


def _on_first_need(names: Names) -> Tagger:
    tagger = cache(names.load)
    return lambda text: tagger()(text) if names.reads(text) else []


load_names = cache(NameFinder)  # one for the process, whatever the number of detectors
