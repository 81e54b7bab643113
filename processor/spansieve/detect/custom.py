"""A team's own recognisers and exceptions, from the `detect` section."""

import re
from collections.abc import Iterator

import regex

from spansieve.config.detect import DetectSettings
from spansieve.config.errors import UsageError
from spansieve.detect.decoding import decode
from spansieve.detect.fields.vocabulary import key_words
from spansieve.detect.finding import BUILT_IN_TYPES
from spansieve.detect.presidio import PATTERN_SECONDS
from spansieve.detect.rule import Matcher, Recogniser, value_of

_WORDS_PER_RULE = 100  # Hyperscan limits the length of one expression


class Custom:
    def __init__(self, settings: DetectSettings) -> None:
        known = set(BUILT_IN_TYPES | settings.deny.keys()) | {type for type in settings.fields.values() if type}
        known |= {each.type for each in settings.patterns} | set(settings.nlp.types if settings.nlp else ())
        for each in settings.patterns:
            _compile(each.regex, "detect.patterns")
        self.recognisers: list[Recogniser] = [rule for each in settings.deny.items() for rule in _deny_rules(*each)]
        self._context: list[str] = []
        if settings.recognizers or settings.presidio_files or settings.patterns or settings.types.keys() - known:
            from spansieve.detect.presidio import registry

            presidios, known = registry.load(settings, known)
            self.recognisers += presidios
            self._context = sorted({word.lower() for each in presidios for word in each.source.context or ()})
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


def _deny_rules(type: str, listed: tuple[str, ...]) -> Iterator[Matcher]:
    decoded = filter(None, (decode(word).text for word in listed))  # decoded, like the text that is scanned
    ordered = sorted(decoded, key=len, reverse=True)
    for at in range(0, len(ordered), _WORDS_PER_RULE):
        some = ordered[at : at + _WORDS_PER_RULE]
        pattern = rf"(?<![A-Za-z0-9])(?iu:{'|'.join(map(re.escape, some))})(?![A-Za-z0-9])"
        prefilter = "|".join("".join(map(_either_case, word[:16])) for word in some)
        yield Matcher(f"deny:{type}", f"(?i){prefilter}", pattern, value_of(type), before=16, after=len(some[0]))


def _either_case(character: str) -> str:
    """Hyperscan reads bytes and folds only ASCII case, so other letters are written out in both cases."""
    if character.isascii() or character.lower() == character.upper():
        return re.escape(character)
    return f"(?:{character.lower()}|{character.upper()})"
