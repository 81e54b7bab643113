from spansieve.detect.recognisers.context import END, START, lacks_excluded_keyword
from spansieve.detect.recognisers.local import Local
from spansieve.detect.recognisers.phones import EXTENSION, phone
from spansieve.detect.rule import Match, Regex, any_of

_AREA_AND_EXCHANGE = r"\(\d{3}\)[ -]?\d{3}[ .-]?|\d{3}[ /-]\d{3}-|\d{3}\.\d{3}\.|\d{3}-\d{3} |\d{3} - \d{3} - "
_NORTH_AMERICAN = rf"(?=[(\d]){START}(?:(?:00)?1[ .-]?)?(?:{_AREA_AND_EXCHANGE})\d{{4}}{EXTENSION}{END}"
_SPACED = rf"(?=\d){START}(?<!\d[ ,])(?:1 )?(?P<area>[2-9]\d\d) (?P<exchange>[2-9]\d\d) (?P<line>\d{{4}}){END}(?! \d)"
_ROUND_NUMBERS = Regex(r"\d00\D\d00\D\d\d00")
_DIGIT = "(?:double |triple )?" + any_of("zero oh one two three four five six seven eight nine")
_IN_WORDS = rf"(?i)\b{_DIGIT}(?:[ ,-]{{1,2}}{_DIGIT}\b)"


def _is_north_american(match: Match) -> bool:
    return "(" in match[0] or (not _ROUND_NUMBERS.fullmatch(match[0]) and lacks_excluded_keyword(match))


def _is_no_series(match: Match) -> bool:
    """False for a rising series such as `256 512 1024`, which is more often sizes or timings than a phone number."""
    rises = match["area"] <= match["exchange"] and match["line"][0] != "0"
    return not (rises or match[0].endswith("00")) and lacks_excluded_keyword(match)


def _is_no_count(match: Match) -> bool:
    said = match[0].lower().replace(",", "")
    return len(said.replace("-", " ").split()) > 6 and "one two three four five" not in said


PHONES = Local(
    shapes=(
        phone("phone_north_american", _NORTH_AMERICAN, _is_north_american),
        phone("phone_spaced", _SPACED, _is_no_series),
        phone("phone_in_words", _IN_WORDS + "{5,18}", _is_no_count, prefilter=_IN_WORDS + "{2}"),
    ),
    is_loose=True,
)
