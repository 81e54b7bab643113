"""Combines the phrases of all languages, topic by topic. A topic is a field of `CheckPhrases`."""

import re
from collections.abc import Callable, Collection, Iterator, Sequence

from spansieve.checks.phrases import en, ko
from spansieve.checks.phrases.language import CheckPhrases
from spansieve_model.lazy import cached_property

LANGUAGES = (en.PHRASES, ko.PHRASES)
SCRIPTS = tuple(each.script for each in LANGUAGES if each.script)
MEANINGS = {word: meaning for each in LANGUAGES for word, meaning in each.meanings.items()}


def words(topic: Callable[[CheckPhrases], Collection[str]]) -> frozenset[str]:
    """The words of all languages on a topic."""
    return frozenset(word for each in LANGUAGES for word in topic(each))


def lowered(text: str) -> str:
    """Convert text to the form that the phrases are written in: lower case, with straight apostrophes."""
    return text.lower().replace("’", "'")


class Pattern:
    """A regex for one topic in all languages. For speed, ASCII text is matched only against Latin-script phrases."""

    def __init__(self, topic: Callable[[CheckPhrases], str], form: str = "{}", flags: int = 0) -> None:
        self._topic, self._form, self._flags = topic, form, flags

    @cached_property
    def _any(self) -> re.Pattern[str]:
        return self._either(LANGUAGES)

    @cached_property
    def _latin(self) -> re.Pattern[str]:
        return self._either([each for each in LANGUAGES if not each.script])

    def _either(self, among: Sequence[CheckPhrases]) -> re.Pattern[str]:
        phrases = "|".join(filter(None, map(self._topic, among))) or "(?!)"
        return re.compile(self._form.format(f"(?:{phrases})"), re.VERBOSE | self._flags)

    def found_in(self, text: str) -> bool:
        return (self._latin if text.isascii() else self._any).search(text) is not None

    def matches(self, text: str) -> Iterator[re.Match[str]]:
        return (self._latin if text.isascii() else self._any).finditer(text)

    def split(self, text: str) -> list[str]:
        return (self._latin if text.isascii() else self._any).split(text)

    def opens(self, text: str) -> bool:
        return (self._latin if text.isascii() else self._any).match(text) is not None
