"""Finds numbers that no recogniser can read as written, because they are spelled out or joined to a word.

Each such number is rewritten as plain digits and scanned again with its surrounding text."""

import sys
from bisect import bisect_right
from collections.abc import Callable, Iterator

from spansieve.detect.context_words import CONTEXT
from spansieve.detect.finding import EMAIL_ADDRESS
from spansieve.detect.recognisers.context import by_script
from spansieve.detect.rule import LONG_NUMBER, NOT_PERSONAL, Match, Matcher, RankedHit, Regex, any_of, value_of

UNREAD = "?"  # the type of such a number until it is scanned again
_REACH = 64
_DIGITS = dict(each.split("=") for each in CONTEXT.listed("digits").split())
_TIMES = {word: int(count) for word, count in (each.split("=") for each in CONTEXT.listed("repeated_digits").split())}
_SPACED, _JOINED = map(any_of, by_script(" ".join(_DIGITS)))
_GAP = "(?:, ?|[ -]|\\. )"
_ONE = rf"(?:\d|{_SPACED}|{any_of(' '.join(_TIMES))})"
_LETTER = "(?:(?-i:[B-HJ-Z]) )?"  # a leading letter, as in a passport number
_GROUP = r"\d{3,4}"  # people say an area code whole, and then spell the rest
_SPELLED = rf"{_LETTER}{_ONE}(?:{_GAP}{_ONE}\b){{3,19}}|{_GROUP}(?: {_GROUP})?(?: {_ONE}\b){{4,9}}"
_APART = rf"\b(?<!\d[ ,-])(?<!\d, )(?:{_SPELLED})(?!{_GAP}{_ONE}\b|[.:/]\d)"
_SAID = rf"(?i){_APART}|{_JOINED}(?:[ -]?{_JOINED}){{3,19}}"
_SAID_START = rf"(?i)\b{_ONE}(?:{_GAP}{_ONE}){{3}}\b|{_JOINED}(?:[ -]?{_JOINED}){{3}}"
_PART = Regex(rf"(?i)(?:({any_of(' '.join(_TIMES))}) )?(\d|{_SPACED}|{_JOINED})|\b([A-Z]) ")
_WHOLE = Regex(_SAID)
_IN_A_SERIES = Regex(r"[\[({=] ?\Z")
_GROUPS = r"(?:\(\d{2,4}\) ?|\d{2,6}[-.])\d{2,4}[-.]\d{4,8}(?:-\d{1,4})?"
_NUMBER = rf"(?:{_GROUPS}|\d{{8,16}})"
# A whole word, so that no hash or key is taken apart.
_TOUCHING = (
    rf"(?<![\w/.+=-])(?P<before>[A-Za-z]{{2,20}}+)?(?P<value>{_NUMBER})(?P<after>[A-Za-z]{{2,20}}+)?(?![\w/+=-])"
    rf"|(?<=[a-z])(?=\(\d)(?P<bracketed>{_GROUPS})(?=[A-Za-z]{{2}})"
)
_TOUCHING_START = rf"\b[A-Za-z]{{2,}}{_NUMBER}|{_NUMBER}[A-Za-z]{{2,}}\b"  # an upper bound is slow to compile
_HEX = Regex("[A-Fa-f]*")


def said_digits(text: str) -> str:
    """`8841` for "8 8 4 1" or "double eight four one". Any other text is returned as it is."""
    if len(text) > 200 or not _WHOLE.fullmatch(text):
        return text
    parts = (part.groups("") for part in _PART.finditer(text))
    return "".join(
        letter or _DIGITS.get(one.lower(), one) * _TIMES.get(times.lower(), 1) for times, one, letter in parts
    )


def _is_said(match: Match) -> bool:
    in_series = _IN_A_SERIES.search(match.string, max(0, match.start() - 3), match.start())
    return not in_series and not (len(digits := said_digits(match[0])) > 4 and digits in "01234567890")


def _read_touching(match: Match) -> Iterator[tuple[int, int, str]]:
    if match["bracketed"]:
        yield *match.span(), UNREAD
    elif not _HEX.fullmatch(f"{match['before'] or ''}{match['after'] or ''}") or match["before"] in ("acc", "cc"):
        yield *match.span("value"), UNREAD


RULES = (
    Matcher("said_digits", _SAID_START, _SAID, value_of(UNREAD, _is_said), before=64, after=200),
    Matcher("touching_number", _TOUCHING_START, _TOUCHING, _read_touching, before=72, precondition=LONG_NUMBER),
)


def read_again(text: str, hits: list[RankedHit], scan: Callable[[str], list[RankedHit]]) -> list[RankedHit]:
    """The hits, with each unread number given its type or left out."""
    if not (unread := [hit for hit in hits if hit.type == UNREAD]):
        return hits
    # Email addresses often contain a number. Those are skipped, or a long table would be rescanned row by row.
    emails = sorted(hit[:2] for hit in hits if hit.type == EMAIL_ADDRESS)
    apart = (hit for hit in unread if not _is_inside(hit, emails))
    return [hit for hit in hits if hit.type != UNREAD] + [read for hit in apart if (read := _typed(text, hit, scan))]


def _is_inside(hit: RankedHit, ranges: list[tuple[int, int]]) -> bool:
    before = bisect_right(ranges, (hit.start, sys.maxsize))
    return before > 0 and hit.end <= ranges[before - 1][1]


def _typed(text: str, hit: RankedHit, scan: Callable[[str], list[RankedHit]]) -> RankedHit | None:
    def types(before: str, after: str) -> dict[str, str]:
        start = len(before)
        hits = sorted(scan(before + number + after), key=lambda each: each.rank)
        whole = (each for each in hits if each.start <= start and each.end >= start + len(number))
        return {each.recogniser: each.type for each in whole if each.type not in (UNREAD, NOT_PERSONAL)}

    number = said_digits(text[hit.start : hit.end])
    before, after = text[max(0, hit.start - _REACH) : hit.start], text[hit.end : hit.end + _REACH]
    found = types(before + " " * before[-1:].isalpha(), " " * after[:1].isalpha() + after)
    if found and before[-2:].isalpha() and before[-2:].isupper():  # a code's prefix, unless it is a word like SSN
        alone = types("", "")
        found = {name: type for name, type in found.items() if name not in alone}
    return hit._replace(type=next(iter(found.values()))) if found else None
