from spansieve.detect.recognisers.context import END, lacks_excluded_keyword
from spansieve.detect.recognisers.local import Local
from spansieve.detect.recognisers.phones import phone

_GAP = "(?: - |[-. ])"
_ODD_GAP = "(?:[_/~]|ㅡ|·)"
_MOBILE = rf"(?:82[ -]?0?|\(?0)1[016789](?:\) ?|{_GAP})[\d*]{{3,4}}{_GAP}?\d{{4}}"
_RUN_TOGETHER = rf"(?<![A-Za-z])(?:(?:010|8210){_ODD_GAP}?\d{{4}}(?:[- ]|{_ODD_GAP})?\d{{4}}|01[16789]\d{{7,8}})"
_LANDLINE = rf"\(?0(?:2|[3-6][1-5]|70|80|50\d?)(?:\) ?|{_GAP})\d{{3,4}}{_GAP}\d{{4}}"
_START = r"(?=[(08])(?<!\d)(?:(?<!\d[-.])|(?<=\b\d\.)(?=0\d\d?-))"  # or in a numbered list
_NUMBER = f"{_START}(?:{_MOBILE}|{_RUN_TOGETHER}|{_LANDLINE}){END}"
# Nationwide service numbers look like a range of years, so they count only in Korean text.
_AFTER_HANGUL = "(?:(?<=[가-힣])|(?<=[가-힣][ (])|(?<=[가-힣][ :][ (]))"
_SERVICE = rf"{_AFTER_HANGUL}1[568](?:00|11|22|33|44|55|66|77|88|99|61|68|70)-\d{{4}}{END}(?![년원])"
_SPOKEN_010 = "(?:공|영)일(?:공|영)"

PHONES = Local(
    shapes=(
        phone("phone_korean", _NUMBER, lambda match: not match[0].isdigit() or lacks_excluded_keyword(match)),
        phone("phone_korean_service", _SERVICE, lacks_excluded_keyword),
        phone("phone_spoken", rf"{_SPOKEN_010}(?:[ -]?[\d공영일이삼사오육칠팔구]){{7,8}}", prefilter=_SPOKEN_010),
    )
)
