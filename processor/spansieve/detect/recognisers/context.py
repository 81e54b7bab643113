"""Helpers that judge a number by the words around it, shared by the recognisers of numbers."""

import re
import unicodedata
from collections.abc import Callable

from spansieve.detect import rule
from spansieve.detect.context_words import CONTEXT
from spansieve.detect.fields.values import count_digits
from spansieve.detect.fields.vocabulary import ACCENTED, EXCLUDED_KEYWORDS, EXCLUDED_WITH_ID, SCRIPTS
from spansieve.detect.language_id import language_identifier
from spansieve.detect.rule import FILLER, QUOTES, Match, Matcher, Regex, any_of, value_of

_LETTER = rf"[\w{ACCENTED}]"
_LONG_WORD = 8
_REACH = 120


def by_script(words: str) -> tuple[str, str]:
    """Splits the words into those with Latin letters and the rest, which need no spaces around them."""
    latin = [word for word in words.split() if re.search("[A-Za-z]", word)]
    return " ".join(latin), " ".join(word for word in words.split() if word not in latin)


def context_words(*words: str, start: bool = True, end: bool = True) -> str:
    """A regex for the words, usable as a prefilter and as a pattern. Latin words match as whole words, in any case.

    Hyperscan ignores look-arounds, and takes seven times as long to compile `\\b`. So only short words, which would
    often match inside other words, get `\\b`."""
    latin, other = by_script(" ".join(words))
    short = [word for word in latin.split() if len(word) < _LONG_WORD and word.isascii()]
    long = [_any_accents(word) for word in latin.split() if word not in short]
    edge = r"\b"
    forms = (
        short and f"{edge * start}(?i:{any_of(' '.join(short))}){edge * end}",
        long and f"(?i:{any_of(' '.join(long))})",
    )
    spaced = "|".join(form for form in forms if form)
    spaced = spaced and f"{f'(?<!{_LETTER})' * start}(?:{spaced}){f'(?!{_LETTER})' * end}"
    return f"(?:{'|'.join(filter(None, (spaced, other and any_of(other)))) or '(?!)'})"


def _any_accents(word: str) -> str:
    """Matches each accented letter in both cases, and in a long word also without its accent, as people often type."""

    def spellings(letter: Match) -> str:
        plain = f"|{unicodedata.normalize('NFD', letter[0])[0]}" if len(word) > 5 else ""
        return f"(?:{letter[0]}|{letter[0].upper()}{plain})"

    return re.sub("[à-ÿ]", spellings, word)


def is_in(match: Match, language: str) -> bool:
    """Whether the text around a match is in this language. It supports shapes that are too weak on their own."""
    around = match.string[max(0, match.start() - _REACH) : match.end() + _REACH]
    return any(each.language == language for each in language_identifier(None).segments(around))


ASIDE = any_of(CONTEXT.listed("asides"))
# One step of the gap between a context word and its value.
GAP = rf"(?:[^\d{FILLER}]|{ASIDE})"
# Not inside a longer word, decimal or hyphenated number.
START = r"(?<![A-Za-z0-9])(?<!\d[-.])"
END = r"(?![A-Za-z0-9]|[-.]\d)"
# Digits in groups. A space cannot follow a hyphenated group, so the next number in a sentence is left out.
NUMBER = (
    r"(?:\+?\d{1,3}[ -]?(?=\()|\+)?(?:\(\d{1,5}\)[ -]?)?"
    r"(?:(?:\d{1,5}[ /]){0,2}\d{1,12}(?:[-.]\d{1,12}){1,6}|\d{1,20}(?: - \d{2,8}){1,4}|\d{1,20}(?: \d{2,10}){0,6})"
)
# A code of letters and digits, such as a passport's.
CODE = (
    r"(?:[A-Za-z]{1,5}[ -]?(?<![a-z] ))?(?:\d{1,3}(?:\.\d{3}){2}(?:-?[A-Z\d]{1,2})?|\d{7,17}[a-z]"
    r"|\d[A-Z0-9]{0,19}(?:-[A-Z0-9]{1,10}){0,6}(?:/\d{2,8}){0,2}(?: \d{2,8}){0,6}(?: [A-D]\b)?)"
)

_LONGEST_CONTEXT_WORD = 32
_REVERSED_LINK = any_of(" ".join(f"{word[::-1]}_" for word in CONTEXT.listed("links").split()))
_REVERSED_WORDS = rf"(?:\.(?=o[Nn]\b))?[A-Za-z{SCRIPTS}][A-Za-z{SCRIPTS} _.-]*"
_REVERSED_KEY = Regex(rf"[ {QUOTES}:=#(*\[]{{0,6}}+{_REVERSED_LINK}?({_REVERSED_WORDS})")
_SPACED, _JOINED = map(any_of, by_script(CONTEXT.listed("number_words")))
_NUMBER_WORD = Regex(
    rf"(?:[ _.-](?i:{_SPACED})|Number|No|I[dD]s?|Code| ?{_JOINED})?{any_of(CONTEXT.listed('particles'))}?\Z"
)
_LAST_WORD = Regex(rf"(?:[A-Z]?[a-z]+|[A-Z]+|[{SCRIPTS}]+)\Z")
_CODE_OR_MONEY = Regex(r"(?:[$€£¥₩] ?|(?<!TEL)(?<!FAX)(?<!SSN)(?<=[A-Z]{2})-|[0-9a-f]{4}-|(?:USD|EUR|KRW) ?)\Z")
UNIT = Regex(rf" ?(?:[%€]|{context_words(CONTEXT.listed('units'), start=False)})|,\d{{3}}\b")
is_date_or_decimal = Regex(
    r"(?:19|20)\d\d([-./ ])[01]?\d\1[0-3]?\d(?:[ -].*)?|[0-3]?\d([-./ ])[0-3]?\d\2(?:19|20)\d\d(?: .*)?"
    r"|(?:19|20)\d\d(?: ?[- ] ?(?:19|20)\d\d)+|\+?\d+\.\d+|\d{1,3}(?:\.\d{3})*\.000|\d{1,3}(?:\.\d{1,3}){3}"
).fullmatch
is_compact_time = Regex(r"1[5-9]\d{8}(?:\d{3}){0,3}|20[0-3]\d(?:0[1-9]|1[0-2])[0-3]\d(?:-?\d{4,7})?").fullmatch
_NEW_FIELD = rf"[,;\n&]\s*[{QUOTES}]?[\w{SCRIPTS}]+[{QUOTES}]?[:=]"
_NEW_CLAUSE = Regex(rf"{any_of(CONTEXT.listed('sentence_ends'))}[.!]\s|。|\n\s*\n|{_NEW_FIELD}|[{{}}]")


def has_digits(least: int, most: int) -> Callable[[str], bool]:
    return lambda value: least <= count_digits(value) <= most


def lacks_excluded_keyword(match: Match, group: int | str = 0) -> bool:
    """False if a unit, a currency or an excluded keyword such as "order" touches the number."""
    text, (start, end) = match.string, match.span(group)
    return not (
        UNIT.match(text, end)
        or _CODE_OR_MONEY.search(text, max(0, start - 5), start)
        or ((key := _REVERSED_KEY.match(text[max(0, start - 32) : start][::-1])) and _is_excluded(key[1][::-1]))
    )


def may_be_personal(match: Match, group: int | str = 0) -> bool:
    return not is_date_or_decimal(match[group]) and lacks_excluded_keyword(match, group)


def _is_excluded(key: str) -> bool:
    ending = _NUMBER_WORD.search(key, max(0, len(key) - 9))
    end = ending.start() if ending else len(key)
    last = _LAST_WORD.search(key, max(0, end - 14), end)
    if not last:
        return False
    word = last[0].lower()
    if word in EXCLUDED_WITH_ID and key[end:].lstrip(" _.-").lower() in ("id", "ids"):
        return True
    if word == "account" and key[: last.start()].lower().endswith(("aws ", "aws_", "cloud.")):
        return True
    if word.isascii():
        return word in EXCLUDED_KEYWORDS or word.removesuffix("s") in EXCLUDED_KEYWORDS or key.endswith(("_at", "At"))
    return any(word[-length:] in EXCLUDED_KEYWORDS for length in range(2, 6))


def after_context_word(
    name: str, type: str, context: str, value: str, fits: Callable[[str], object], gap: int = 32
) -> Matcher:
    """A matcher for the first number after a context word, within the same clause."""

    def check(match: Match) -> bool:
        if not fits(match["value"]) or _NEW_CLAUSE.search(match.string, match.start(), match.start("value")):
            return False
        return may_be_personal(match, "value")

    pattern = rf"(?:{context})(?={GAP}{{0,{gap}}}?{START}(?P<value>{value}){END}(?![:/]\d))"
    read = value_of(type, check)
    return Matcher(name, context, pattern, read, before=_LONGEST_CONTEXT_WORD, after=gap + 24, needs_number=True)


def from_words(field: str, build: Callable[[str], Matcher]) -> tuple[Matcher, ...]:
    """A matcher for each language that has words in this field of its `ContextWords`."""
    matchers = rule.per_language(
        CONTEXT.by_language, lambda own: [build(words)] if (words := getattr(own, field)) else []
    )
    return rule.with_preconditions(matchers)


def after_words(
    name: str, type: str, field: str, value: str, fits: Callable[[str], object], gap: int = 32
) -> tuple[Matcher, ...]:
    return from_words(field, lambda words: after_context_word(name, type, context_words(words), value, fits, gap))
