"""The phrases of all languages, put together by topic."""

import re
from collections.abc import Callable, Collection, Iterator, Sequence

from spansieve.checks.phrases import en, ko
from spansieve.checks.phrases.language import Phrases

LANGUAGES = (en.PHRASES, ko.PHRASES)
SCRIPTS = tuple(each.script for each in LANGUAGES if each.script)
MEANINGS = {word: meaning for each in LANGUAGES for word, meaning in each.meanings.items()}


def words(topic: Callable[[Phrases], Collection[str]]) -> frozenset[str]:
    """The words of all languages on a topic."""
    return frozenset(word for each in LANGUAGES for word in topic(each))


def plain(text: str) -> str:
    """As the phrases are written."""
    return text.lower().replace("’", "'")


class Pattern:
    """The phrases of all languages on a topic. ASCII text pays nothing for those in other scripts."""

    def __init__(self, topic: Callable[[Phrases], str], form: str = "{}", flags: int = 0) -> None:
        def either(among: Sequence[Phrases]) -> re.Pattern[str]:
            phrases = "|".join(filter(None, map(topic, among))) or "(?!)"
            return re.compile(form.format(f"(?:{phrases})"), re.VERBOSE | flags)

        self._any, self._latin = either(LANGUAGES), either([each for each in LANGUAGES if not each.script])

    def found_in(self, text: str) -> bool:
        return (self._latin if text.isascii() else self._any).search(text) is not None

    def matches(self, text: str) -> Iterator[re.Match[str]]:
        return (self._latin if text.isascii() else self._any).finditer(text)

    def split(self, text: str) -> list[str]:
        return (self._latin if text.isascii() else self._any).split(text)

    def opens(self, text: str) -> bool:
        return (self._latin if text.isascii() else self._any).match(text) is not None
