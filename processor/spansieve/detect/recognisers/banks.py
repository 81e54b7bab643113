"""IBANs, found by Presidio's formats and checksum, and other account numbers, which need a context word."""

from collections.abc import Iterator

from spansieve.detect.fields.values import count_digits
from spansieve.detect.finding import BANK_ACCOUNT, IBAN_CODE
from spansieve.detect.presidio import recogniser
from spansieve.detect.recognisers.context import NUMBER, after_context_word, after_words, context_words, is_compact_time
from spansieve.detect.rule import Match, Matcher, Regex, TextRange

_IBAN = r"[A-Za-z]{2}\d\d(?:[ -]?[A-Za-z0-9]){11,30}"
_IBAN_START = r"(?:\b|IBAN)[A-Za-z]{2}\d\d(?:[ -]?[A-Za-z0-9]){6}[ -]?\d"
_UNCHECKED_IBAN = r"[A-Z]{2}\d\d(?: ?[A-Z0-9]{4}){2,7}(?: ?[A-Z0-9]{1,3})?"
_SHORTEST_IBAN = 15
_GROUP_END = Regex(r"[ -]|\Z")
_ROUND_SUM_OR_HOURS = Regex(r"\d+00000|[01]\d[03]0-[012]\d[03]0")


def _read_iban(match: Match) -> Iterator[TextRange]:
    """The match may have run on into the next word, so each shorter prefix is tried too."""
    from presidio_analyzer.predefined_recognizers.generic.iban_patterns import regex_per_country

    value = match["value"].upper()
    if value[:2] not in regex_per_country:
        return
    for end in reversed([gap.start() for gap in _GROUP_END.finditer(value, _SHORTEST_IBAN)]):
        if recogniser("Iban", exact_match=True).validate_result(value[:end]):
            yield match.start(), match.start() + end, IBAN_CODE
            return


def is_account(value: str) -> bool:
    is_sort_code = len(value) == 8 and value[2::3] == "--"
    is_other = is_compact_time(value) or _ROUND_SUM_OR_HOURS.fullmatch(value)
    least = 8 if value.isdigit() else 7
    return is_sort_code or (least <= count_digits(value) <= 20 and not is_other)


SHAPES = (
    Matcher("iban", _IBAN_START, rf"(?:\b|(?<=IBAN))(?=(?P<value>{_IBAN})\b)", _read_iban, before=18, after=16),
    after_context_word(
        "iban_after_context_word",
        IBAN_CODE,
        context_words("iban"),
        _UNCHECKED_IBAN,
        lambda value: count_digits(value) > 7,
    ),
)
WITH_CONTEXT = after_words("account_after_context_word", BANK_ACCOUNT, "account", NUMBER, is_account, gap=28)
