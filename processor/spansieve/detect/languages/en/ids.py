"""Social security numbers. Presidio knows which are never given; after a cue, those count too."""

from spansieve.detect.finding import US_SSN
from spansieve.detect.presidio import recogniser
from spansieve.detect.recognisers.context import (
    END,
    NUMBER,
    START,
    after_context_word,
    context_words,
    has_digits,
    has_excluded_keyword,
)
from spansieve.detect.recognisers.local import Local
from spansieve.detect.rule import shape, value_of

_SSN = rf"{START}(?:\d{{3}}-\d\d-\d{{4}}|(?<![\d)+] )(?<!\+)[1-8]\d\d \d\d \d{{4}}(?! \d)){END}"
_read = value_of(
    US_SSN, lambda match: not recogniser("UsSsn").invalidate_result(match[0]) and has_excluded_keyword(match)
)

IDS = Local(
    shapes=(shape("us_ssn", _SSN, _read, longest=12),),
    cued=(
        after_context_word(
            "us_ssn_after_cue", US_SSN, context_words("ssns? social_security my_social"), NUMBER, has_digits(9, 9)
        ),
        after_context_word("us_ssn_after_cue", US_SSN, context_words("ss social tin"), NUMBER, has_digits(9, 9), gap=5),
    ),
)
