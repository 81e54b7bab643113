"""Phone numbers, found by a distinctive shape or a context word. Neither needs a valid number, since people mistype."""

from collections.abc import Callable
from dataclasses import replace

from spansieve.detect.context_words import has_script
from spansieve.detect.fields.values import count_digits
from spansieve.detect.finding import PHONE_NUMBER
from spansieve.detect.recognisers import context
from spansieve.detect.recognisers.context import END, NUMBER, START, is_date_or_decimal, may_be_personal
from spansieve.detect.rule import IN_A_SCRIPT, LONG_NUMBER, Match, Matcher, value_of

EXTENSION = r"(?: ?(?:x|ext\.? ?)\d{1,6})?"
_PLUS = r"(?<![\d+])(?:\(\+\d{1,3}\) ?|\+(?=[1-9])|(?<![\d)] )\+ (?=[1-9]\d? ))"
_BRACKETED_AREA = r"(?:\d{1,3}[ .-]?(?=\())?(?:\(\d{1,4}\)[ .-]?)?"
_GROUPS = r"(?:(?:\d{1,4} ){0,2}\d{1,6}(?:[.-]\d{1,10}){1,5}|\d{9,15}|\d{1,6}(?: \d{1,10}){1,5})"
_INTERNATIONAL = f"{_PLUS}{_BRACKETED_AREA}{_GROUPS}{EXTENSION}{END}"
# Most countries write a trunk zero first, or the area code in brackets.
_AREA_FIRST = r"\(\d{2,5}\) ?\d{3,5}(?:[ -]\d{2,5}){1,2}"
_TRUNK, _FIVE_MORE = r"00?[1-9]\d{0,3}", r"\d\d(?:[ .-]?\d){3}"
_ZERO_FIRST = rf"07[1-9]\d{{8}}|{_TRUNK}(?P<gap>[ .-])(?={_FIVE_MORE})\d{{2,8}}(?:(?P=gap)\d{{2,6}}){{0,4}}"
_NATIONAL = rf"(?=[(0]){START}(?<!\d[ :,/])(?:{_AREA_FIRST}|{_ZERO_FIRST}){END}(?![:/]\d)"
_NATIONAL_START = rf"(?:\b|_)(?:07\d{{9}}|{_TRUNK}[ .-]{_FIVE_MORE})|{_AREA_FIRST}"


def phone(name: str, pattern: str, check: Callable[[Match], bool] | None = None, prefilter: str = "") -> Matcher:
    return Matcher(name, prefilter or pattern, pattern, value_of(PHONE_NUMBER, check), before=36, after=28)


def national(name: str, pattern: str, regions: str, language: str = "") -> Matcher:
    """A matcher for an ambiguous shape. The number must be valid in a region, and the text in `language` if given."""

    def check(match: Match) -> bool:
        if not may_be_personal(match) or (language and not context.is_in(match, language)):
            return False
        from phonenumbers import is_valid_number, parse

        return any(is_valid_number(parse(match[0], region)) for region in regions.split())

    matcher = phone(
        name, rf"{START}(?<!\d[ ,/])(?:{pattern}){END}(?![ ,:/]\d)", check, rf"(?:^|\D)(?:{pattern})(?:\D|$)"
    )
    return replace(matcher, precondition=IN_A_SCRIPT if has_script(language) else LONG_NUMBER)


def _has_phone_length(value: str) -> bool:
    return 7 <= count_digits(value.partition("x")[0]) <= 15 and not context.is_compact_time(value)


def _is_written_as_phone(value: str) -> bool:
    """After a word such as "message", a bare run of digits is more often an id."""
    return _has_phone_length(value) and (not value.isdigit() or len(value) in (10, 11) or value[0] == "0")


def _is_international(match: Match) -> bool:
    has_unit = context.UNIT.match(match.string, match.end())
    return 8 <= count_digits(match[0]) <= 21 and not (is_date_or_decimal(match[0]) or has_unit)


def _is_national(match: Match) -> bool:
    least = 8 if match[0][0] == "(" else 9 if match[0][-4:].isdigit() else 10
    return least <= count_digits(match[0]) <= 15 and may_be_personal(match)


def _precedes_context(match: Match) -> bool:
    return _is_written_as_phone(match[0]) and may_be_personal(match)


def _before_context(words: str) -> Matcher:
    context_word = f"[ -]?{context.context_words(words, start=False)}"
    pattern = rf"{START}{NUMBER}(?={context_word})"
    matcher = phone("phone_before_context_word", pattern, _precedes_context, prefilter=rf"\d{context_word}")
    return replace(matcher, needs_number=True)


INTERNATIONAL = phone("phone_international", _INTERNATIONAL, _is_international, r"\+ ?\d(?:[ .()-]{0,3}\d){4}")
NATIONAL = phone("phone_national", _NATIONAL, _is_national, _NATIONAL_START)
WITH_CONTEXT = (
    *context.after_words("phone_after_context_word", PHONE_NUMBER, "phone", NUMBER + EXTENSION, _has_phone_length),
    *context.after_words("phone_after_verb", PHONE_NUMBER, "phone_verbs", NUMBER + EXTENSION, _is_written_as_phone, 24),
    *context.from_words("after_phone", _before_context),
)
