"""A team's own recognisers and exceptions, from the `detect` section."""

import re

import regex

from spansieve.config.detect import DetectSettings
from spansieve.config.errors import UsageError
from spansieve.detect.decoding import decode
from spansieve.detect.finding import BUILT_IN_TYPES
from spansieve.detect.labels.finder import key_words
from spansieve.detect.presidio import PATTERN_SECONDS, registry
from spansieve.detect.suppressions import SUPPRESSIONS


class Custom:
    def __init__(self, settings: DetectSettings) -> None:
        known = set(BUILT_IN_TYPES | settings.deny.keys()) | {type for type in settings.fields.values() if type}
        known |= {each.type for each in settings.patterns} | set(settings.nlp.types if settings.nlp else ())
        for each in settings.patterns:
            _compile(each.regex, "detect.patterns")
        self.recognisers, known = registry.load(settings, known)
        self._context = sorted({word.lower() for each in self.recognisers for word in each.source.context or ()})
        lenient = (id for id, each in SUPPRESSIONS.items() if each.is_lenient and settings.strict)
        self.disabled = frozenset(settings.disable).union(lenient)
        self.types = frozenset(known | settings.types.keys())
        self.off = frozenset(type for type, is_on in settings.types.items() if not is_on)
        allowed = [decode(word).text for word in settings.allow]
        self._allowed = frozenset(word.casefold() for word in allowed)
        self._phrases = [re.compile(re.escape(each), re.IGNORECASE) for each in allowed if " " in each]
        self._patterns = [_compile(each, "detect.allow_patterns") for each in settings.allow_patterns]
        self.has_exceptions = bool(self._allowed or self._patterns)

    def context_in(self, *keys: str) -> str:
        """The context words of the team's recognisers that occur in these keys."""
        if not self._context:
            return ""
        names = " ".join([*keys, *(word for key in keys for word in key_words(key))]).lower()
        return " ".join(word for word in self._context if word in names)

    def allows(self, text: str, start: int, end: int) -> bool:
        """Whether the value is listed, or is part of a listed phrase, as "Morgan" is of "Morgan Stanley"."""
        value = text[start:end]
        if value.casefold() in self._allowed:
            return True
        if any(pattern.fullmatch(value, timeout=PATTERN_SECONDS) for pattern in self._patterns):
            return True
        for phrase in self._phrases:
            reach = len(phrase.pattern)
            around = phrase.finditer(text, max(0, end - reach), start + reach)
            if any(match.start() <= start and end <= match.end() for match in around):
                return True
        return False


def _compile(source: str, key: str) -> "regex.Pattern[str]":
    try:
        return regex.compile(source, regex.IGNORECASE)
    except regex.error as error:
        raise UsageError(f"{key}: `{source}` is not a regular expression: {error}") from None
