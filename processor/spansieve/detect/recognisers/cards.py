"""Payment cards, found by issuer prefix and checksum, or by a context word, since a mistyped number is personal too."""

from collections.abc import Iterator

from spansieve.detect.finding import CREDIT_CARD
from spansieve.detect.presidio import recogniser
from spansieve.detect.recognisers.context import END, START, after_words, is_compact_time, lacks_excluded_keyword
from spansieve.detect.rule import Match, Matcher, Regex, TextRange

_GAP = r"(?: - |[ ./_\n-]| {2})"
_GROUPED = rf"\d{{4}}(?P<gap>{_GAP})(?:\d{{4}}(?P=gap)\d{{4}}(?P=gap)\d{{1,4}}|\d{{6}}(?P=gap)\d{{4,5}})"
# Typed carelessly, or taken down from speech.
_UNEVEN = r"\d{4}(?:[ \n-]?\d{4}){3}|\d(?: \d){14,15}(?! \d)"
# A look-ahead, so that a number in front of a card does not use up its first groups.
_CARD = rf"(?=\d)(?:{START}|(?<=(?i:card)))(?=(?P<value>{_GROUPED}|{_UNEVEN}|\d{{12,19}}){END})"
_PREFILTER = (
    r"(?:\b|[_dD])\d{12,19}(?:\b|_)|\d{4}[ ./_\n-]{1,3}\d{4,8}[ ./_\n-]{1,3}\d{4}"
    r"|\d{8}[ \n-]\d{4}|\d{4}[ \n-]\d{8}|\d(?: \d){9}"
)
_ANY_DIGITS = rf"\d{{12,19}}|{_GROUPED}|\d{{4}}(?:[ -]?[\d*xX]{{4}}){{2}}[ -]?\d{{4}}"
# The issuers' prefixes and lengths. No timestamp of this century fits them.
_ISSUED = Regex(
    r"4\d{12}(?:\d{3}){0,2}|(?:5\d|6\d|35|9[47]|81)\d{14}|2[2-7]\d{14}|3[47]\d{13}|3[0689]\d{12}|(?:35|6\d)\d{17}"
    r"|(?:2131|1800)\d{11}|(?:50(?:18|20|38)|5893|6304|6759|676[1-3]|0604)\d{8,15}"
)
_LAST_GROUP = Regex(rf"{_GAP}\d{{3}}{END}")


def _is_issued(number: str) -> bool:
    digits = "".join(filter(str.isdigit, number))
    return bool(_ISSUED.fullmatch(digits) and recogniser("CreditCard").validate_result(digits))


def _read(match: Match) -> Iterator[TextRange]:
    start, end = match.span("value")
    last = _LAST_GROUP.match(match.string, end)
    if last and match["gap"] and _is_issued(match["value"] + last[0]):
        yield start, last.end(), CREDIT_CARD
    elif _is_issued(match["value"]) and (match["gap"] or lacks_excluded_keyword(match, "value")):
        yield start, end, CREDIT_CARD


SHAPES = (Matcher("card", _PREFILTER, _CARD, _read, before=24, after=24),)
WITH_CONTEXT = after_words(
    "card_after_context_word", CREDIT_CARD, "card", _ANY_DIGITS, lambda value: not is_compact_time(value), gap=40
)
