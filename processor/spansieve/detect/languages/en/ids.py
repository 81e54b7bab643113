"""US social security numbers. Presidio rejects numbers that are never issued, but after a context word those count."""

from spansieve.detect.finding import US_SSN
from spansieve.detect.presidio import recogniser
from spansieve.detect.recognisers import context
from spansieve.detect.recognisers.context import END, NUMBER, START, context_words, has_digits
from spansieve.detect.recognisers.local import Local
from spansieve.detect.rule import Match, Matcher, shape, value_of

_SSN = rf"{START}(?:\d{{3}}-\d\d-\d{{4}}|(?<![\d)+] )(?<!\+)[1-8]\d\d \d\d \d{{4}}(?! \d)){END}"


def _is_ssn(match: Match) -> bool:
    return not recogniser("UsSsn").invalidate_result(match[0]) and context.lacks_excluded_keyword(match)


def _after(words: str, gap: int) -> Matcher:
    return context.after_context_word(
        "us_ssn_after_context_word", US_SSN, context_words(words), NUMBER, has_digits(9, 9), gap
    )


IDS = Local(
    shapes=(shape("us_ssn", _SSN, value_of(US_SSN, _is_ssn), longest=12),),
    with_context=(_after("ssns? social_security my_social", gap=32), _after("ss social tin", gap=5)),
)
