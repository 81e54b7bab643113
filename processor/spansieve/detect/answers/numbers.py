"""Finds the numbers and dates of a reply, written in digits or spelled out by a speech recogniser."""

import re
from collections.abc import Iterator, Sequence

from spansieve.detect.answers.topics import Asked, Topic
from spansieve.detect.answers.vocabulary import JOINED, SPACED, either, whole_word
from spansieve.detect.data import Regex, words
from spansieve.detect.finding import Candidate

Mention = tuple[int, int, Topic]


def _said(*parts: str) -> str:
    spaced = f"(?<![{SPACED}']){either(*parts, joined=False)}(?![{SPACED}'])"
    ending = f"(?={either('endings', joined=True)}?(?![{JOINED}]))"
    return f"{spaced}|(?<![{JOINED}]){either(*parts, joined=True)}{{1,24}}?{ending}"


_DIGIT = rf"(?:\d++|{_said('said_numbers')})"
_GAP = r"(?:[ /()-]{1,3}|\.|(?<=\D), ?|(?<=\b\d)[,.] ?(?=\d\b))"
_NUMBER = Regex(rf"\+?\(?{_DIGIT}(?:{_GAP}{_DIGIT})*+")
_IN_DATE = rf"(?:\d++|{_said('said_numbers', 'said_dates')})"
_DATE = Regex(rf"{_IN_DATE}(?:(?!(?<=\d{{4}}),)[ ,./'-]{{0,3}}(?:{whole_word('in_dates')} ){{0,3}}{_IN_DATE})*+")
_DATE_HINT = Regex(rf"{whole_word('said_dates')}|\b(?:\d\d?|\d{{4}})([./ -]) ?\d\d?\1 ?(?:\d{{4}}|\d\d?)\b")
_PART = Regex(rf"\d+|[{SPACED}]+|[{JOINED}]")
_ONE_DIGIT = Regex(rf"\d|[{SPACED}]+|[{JOINED}]")
_UNIT = Regex(rf" ?{whole_word('reply_units')}|:\d\d|,\d{{3}}\b")
_NO_VALUE_AFTER = Regex(r"(?:[$€£₩¥] ?|\d[:,])\Z")
_DECIMAL = Regex(r"\d+\.\d\d?")
_OWNED = Regex(rf"{whole_word('mine')} (?:\S+ )?\Z")
_IS_MINE = Regex(rf" {whole_word('introductions')} {whole_word('mine')} ")
_LETTERS_BEFORE = Regex(r"\b(?:[A-Z]{1,5}[ -]?|[a-z]{1,2})\Z")
_LETTERS_AFTER = Regex(r"(?:[A-Z][A-Z\d]*| [A-D])\b")
_YEAR = Regex(r"\b(?:19|20)\d\d\W*\Z")
_EVERYDAY = words("everyday")
_WITH_LETTERS = (Topic.PASSPORT, Topic.LICENCE, Topic.ID_NUMBER)
_REACH, _REACH_OF_OTHER = 80, 14
_FEW_WORDS = 8


def dates(text: str, asked: Asked, mentioned: Sequence[Mention]) -> Iterator[Candidate]:
    """If the only number asked for is a date of birth, any digits count as part of it, even if they are garbled."""
    is_alone = all(topic is Topic.BIRTH or not topic.digits for topic in asked) and Topic.ADDRESS not in asked
    for match in _DATE.finditer(text):
        parts = [part[0] for part in _PART.finditer(match[0])]
        has_digits = any(map(str.isdigit, parts))
        is_amount = _is_amount(text, match) and not (is_alone and _YEAR.search(text))
        if is_amount or not (has_digits or len(parts) > 2 - _EVERYDAY.isdisjoint(parts)):
            continue
        named = _named_topic(text, match, mentioned)
        is_garbled = is_alone and named in (None, Topic.BIRTH) and sum(map(str.isdigit, match[0])) <= 12
        if is_garbled or (named is not Topic.OTHER and len(parts) > 1 and _DATE_HINT.search(match[0])):
            yield Topic.BIRTH.answer(*match.span())


def numbers(reply: str, text: str, asked: Asked, mentioned: Sequence[Mention]) -> Iterator[Candidate]:
    """A number's type comes from a context word in the reply, else from the order of the questions, else its length."""
    wanted = [topic for topic in asked if topic.digits]
    found = [match for match in _runs(text, len(wanted)) if _digits(match) > 2 and not _is_amount(text, match)]
    in_order = len(found) == len(wanted) and all(_digits(a) in b.digits for a, b in zip(found, wanted, strict=True))
    for index, match in enumerate(found):
        named, digits = _named_topic(text, match, mentioned), _digits(match)
        if not asked:
            named = named if named is Topic.PIN and _is_owned(text, mentioned) else None
        choices = [*([named] if named else []), *([wanted[index]] if in_order else sorted(wanted, key=_is_other))]
        topic = next((each for each in choices if digits in each.digits), None)
        if topic is None and wanted and digits > 3 and len(text.split()) <= _FEW_WORDS:
            topic = wanted[0]  # the last four digits of the value, or a typo
        if topic and topic.type:
            start, end = match.span()
            before = _LETTERS_BEFORE.search(reply, max(start - 8, 0), start)
            if topic in _WITH_LETTERS:
                after = _LETTERS_AFTER.match(reply, end)
                start, end = before.start() if before else start, after.end() if after else end
            yield topic.answer(start, end)


def _runs(text: str, wanted: int) -> Iterator[re.Match[str]]:
    """The numbers of the text. If two values were asked for, "68318931 7402" counts as two numbers."""
    for match in _NUMBER.finditer(text):
        parts = list(re.compile(r"\S+").finditer(text, *match.span()))
        if 1 < len(parts) <= wanted and all(len(part[0]) > 3 for part in parts) and _digits(match) > 8:
            yield from parts
        else:
            yield match


def _is_other(topic: Topic) -> bool:
    return topic is Topic.OTHER


def _digits(match: re.Match[str]) -> int:
    return sum(1 for _ in _ONE_DIGIT.finditer(match[0]))


def _is_amount(text: str, match: re.Match[str]) -> bool:
    is_priced = _NO_VALUE_AFTER.search(text, max(match.start() - 2, 0), match.start())
    if is_priced and is_priced[0].endswith(",") and len(match[0]) != 3:
        is_priced = None  # the comma separates values, not thousands
    return bool(is_priced or _UNIT.match(text, match.end()) or _DECIMAL.fullmatch(match[0]))


def _named_topic(text: str, match: re.Match[str], mentioned: Sequence[Mention]) -> Topic | None:
    """The topic that the reply itself names for the number, as in "my PIN is 4821" or "4821 is my PIN"."""
    for start, _, topic in mentioned:
        if match.end() < start <= match.end() + _REACH_OF_OTHER and _IS_MINE.fullmatch(text, match.end(), start):
            return topic
    for _, end, topic in reversed(mentioned):
        if end <= match.start() and topic.digits:
            gap = text[end : match.start()]
            is_near = len(gap) <= _REACH_OF_OTHER and not re.search(r"[\d,.;?!\n]", gap)
            return topic if is_near or (topic.type and len(gap) <= _REACH) else None
    return None


def _is_owned(text: str, mentioned: Sequence[Mention]) -> bool:
    return any(topic is Topic.PIN and _OWNED.search(text, max(start - 24, 0), start) for start, _, topic in mentioned)
