"""Korean resident, licence and passport numbers. After a context word, the shape and checksum need not be valid."""

from spansieve.detect.finding import DRIVER_LICENSE, KR_FRN, KR_RRN, PASSPORT
from spansieve.detect.presidio import recogniser
from spansieve.detect.recognisers import context
from spansieve.detect.recognisers.context import END, START, lacks_excluded_keyword
from spansieve.detect.recognisers.local import Local
from spansieve.detect.rule import LONG_NUMBER, Match, Matcher, Regex, any_of, shape, value_of

_BORN = r"\d\d(?:0[1-9]|1[0-2])(?:0[1-9]|[12]\d|3[01])"
_RESIDENT = rf"{_BORN}(?:[ ./_~-]|ㅡ){{0,3}}[1-8]\d{{6}}(?:\b|_)"
_BETWEEN_HALVES = "(?: ?[-.ㅡ~] ?|[ /_])?"
_HALF_HIDDEN = rf"{START}{_BORN} ?- ?[1-8](?:[*xX]|●){{3,6}}"
_AMONG_NUMBERS = Regex(r"(?:[-=\[(/_]|\d,) ?\Z")  # then it is a decimal, or part of a file's name
_PASSPORT = r"\b[MSROD]\d{3}[A-Z]\d{4}\b"  # Presidio's pattern also accepts lower case, and so matches hashes
_WHOLE_OR_PART = r"\d{6}(?:(?: ?- ?|[ ./_])?\d{7}|(?: ?- ?)\d[\d*xX●]{0,6})?"
_FOREIGNER = "frn (?:alien|foreigner)_registration 외국인_?(?:등록|번호) 거소_?신고"
_REGION = any_of("서울 부산 경기 강원 충북 충남 전북 전남 경북 경남 제주 대구 인천 광주 대전 울산")
_LICENCE = rf"{START}(?:\d\d-|(?P<region>{_REGION}) ?)\d\d-\d{{6}}-\d\d{END}"


def _resident(name: str, type: str, presidio: str) -> Matcher:
    """Numbers issued since October 2020 have no check digit, so the shape alone is enough if it has its hyphen."""

    def pattern() -> str:
        return rf"(?<!\d[-.]){recogniser(presidio).patterns[0].regex.replace('(-?)', _BETWEEN_HALVES)}{END}"

    def check(match: Match) -> bool:
        value = match[0]
        if value.isdigit() and (context.is_compact_time(value) or not recogniser(presidio).validate_result(value)):
            return False
        if value[6] in "./_" and _AMONG_NUMBERS.search(match.string, max(0, match.start() - 3), match.start()):
            return False
        return lacks_excluded_keyword(match)

    return Matcher(name, _RESIDENT, pattern, value_of(type, check), before=20, after=4, precondition=LONG_NUMBER)


def _resident_after(name: str, type: str, words: str) -> Matcher:
    return context.after_context_word(
        name, type, context.context_words(words), _WHOLE_OR_PART, context.has_digits(6, 13), gap=20
    )


def _is_licence(match: Match) -> bool:
    is_valid = match["region"] or recogniser("KrDriverLicense").validate_result(match[0])
    return bool(is_valid) and lacks_excluded_keyword(match)


IDS = Local(
    shapes=(
        _resident("kr_rrn", KR_RRN, "KrRrn"),
        _resident("kr_frn", KR_FRN, "KrFrn"),
        shape("kr_rrn_half_hidden", _HALF_HIDDEN, value_of(KR_RRN), longest=16),
        shape("kr_driver_license", _LICENCE, value_of(DRIVER_LICENSE, _is_licence), longest=16),
        shape("kr_passport", _PASSPORT, value_of(PASSPORT, lacks_excluded_keyword), longest=10),
    ),
    with_context=(
        _resident_after(
            "kr_rrn_after_context_word", KR_RRN, "rrn resident_registration 주민_?(?:등록|번호) 민번 앞_?[67]?자리"
        ),
        _resident_after("kr_frn_after_context_word", KR_FRN, _FOREIGNER),
    ),
)
