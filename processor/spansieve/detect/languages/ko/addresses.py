"""Korean road and lot addresses, from the province to the flat's number."""

from collections.abc import Iterator

from spansieve.detect.finding import STREET_ADDRESS
from spansieve.detect.recognisers.local import Local
from spansieve.detect.rule import Match, Matcher, Regex, TextRange, any_of, value_of

_PROVINCE = any_of(
    """서울 부산 대구 인천 광주 대전 울산 세종 경기 강원 충북 충남 전북 전남 경북 경남 제주 충청[남북] 전라[남북]
    경상[남북]"""
)
_REGION = Regex(
    rf"(?:(?P<province>{_PROVINCE}(?:특별자치[시도]|특별시|광역시|시|도)?) ?|(?<![가-힣]))"
    r"(?P<districts>(?:(?:[가-힣]{2,4}[시군구]|[중동서남북]구) ?){0,3})(?:[가-힣]{1,5}\d?[읍면동] )?\Z"
)
_BUILDING = any_of(
    """아파트 APT 빌라 빌딩 타워 오피스텔 맨션 주택 하우스 센터 플라자 프라자 상가 타운 단지 마을 캐슬 자이 래미안
    푸르지오 힐스테이트 파크 스퀘어 회관 청사 빌 사무실 회의실"""
)
_UNIT = r"(?:(?:지하 ?|제)?[A-Z]?\d{1,4}(?:-\d{1,4})? ?(?:동|층|호(?!선))|[A-Z가나다라]동(?= ?\d)|B\d\b)"
_NAME = r"(?:\d{1,2}[단차]|[가-힣A-Za-z])[가-힣A-Za-z0-9]{1,14}(?<![은는을를에서의고며])"
# A word counts as a building's name if a unit follows and it has no particle, or if it ends like one.
_DETAIL = Regex(
    rf"[,-]? ?{_UNIT}|,? (?:{_NAME} ){{1,3}}{_UNIT}"
    rf"|,? [가-힣A-Za-z0-9]{{0,12}}{_BUILDING}|, \d{{1,4}}-\d{{3,4}}(?![\d-])"
    r"|,? ?\((?:[가-힣]{1,6}\d?[동가](?:, ?[가-힣A-Za-z0-9 ]{2,20})?"
    rf"|(?:{_NAME} ?)?(?:{_BUILDING}(?: {_UNIT})?|{_UNIT}))\)"
)
_MOST_DETAILS = 6
_COUNTER = any_of(
    """개 명 원 월 일 시 분 초 장 회 년 만 천 억 건 대 배 점 위 차 세 살 주 박 인 권 잔 병 곳 가지 종 등 단계 퍼센트
    프로 코스 구간 달러 도(?![가-힣]) 중(?![가-힣]) _대_\\d 번(?!지) 호선 승 패 골 편 부(?!터|근) 여 kg km"""
)
_HOUSE = (
    r"\d{1,5}+(?:-\d{1,4}+)?+(?![A-Za-z%:/~]|[.,]\d|-\d++(?!호))"
    rf"(?:(?P<lot> ?번지)|(?=인데|일대|인근)|(?!{_COUNTER}|가 \d))"
)
_ROAD = r"(?P<road>[가-힣一-龥][가-힣一-龥\d·.]{0,11}?(?:로|길))(?P<side> ?\d{1,4}(?:-\d{1,3})? ?[가-힣]?길)?+"
_LOT = r"(?P<village>[가-힣]{1,7}(?:\d?[동리읍면]|\d가))(?P<lane> \d{1,4}번?길)? (?:산 ?)?"
_ADDRESS = rf"(?<![가-힣])(?:{_ROAD},? ?(?:지하 ?)?|{_LOT})(?:{_HOUSE}|(?<=\d길)|(?<=\d번길))"
_JOINED_REGION = Regex(rf"{_PROVINCE}[가-힣]{{1,5}}[시군구]|[가-힣]{{2,3}}구[가-힣]{{3}}")
_EVERYDAY_WORD = Regex(
    r"(?:경|통|진|근|도|카드|코드|번호|계좌|주소|산책|등산|활주|그대|제대"
    r"|[는은한된던음서정]대)로\Z|(?:하|는|시|되|주|오|근)길\Z"
)
_CONTEXT = Regex(r"(?:주소|배송지|거주지|소재지|수령지|사는 곳)[^\n.]{0,8}\Z")
_AS_PLACE = Regex(
    r"(?<!\d{4})(?:에 ?(?:살|사는|있|위치|거주)|에서|으?로 ?(?:와|오|보내|배송|배달|이사)| ?(?:앞|인근|근처))"
)
_RIEUL = 8


def _is_road_by_itself(road: str) -> bool:
    """The particle 로 follows only a vowel or ㄹ. After any other consonant, 로 is part of a road's name."""
    if len(road) < 3 or not "가" <= road[-2] <= "힣" or _EVERYDAY_WORD.search(road):
        return False
    return road.endswith(("길", "대로")) or (ord(road[-2]) - ord("가")) % 28 not in (0, _RIEUL)


def _is_address_by_itself(match: Match, details: str) -> bool:
    if match["side"] or match["lane"] or match["lot"] or "호" in details:
        return True
    if road := match["road"]:
        is_a_place = len(road) > 3 and not _EVERYDAY_WORD.search(road) and _AS_PLACE.match(match.string, match.end())
        return bool(is_a_place or _is_road_by_itself(road) or _JOINED_REGION.match(road))
    village = match["village"]
    is_lot = "-" in match[0] or _AS_PLACE.match(match.string, match.end())
    return bool(is_lot) and village[-1] in "동가" and "동" in village and len(village) > 2


def _is_placed(region: Match) -> bool:
    """Whether the words name a region. One word that ends in 시 is not enough, since it often means "when"."""
    districts = region["districts"].split()
    return bool(region["province"]) or len(districts) > 1 or any(each[-1] != "시" for each in districts)


def _read(match: Match) -> Iterator[TextRange]:
    text, (start, end) = match.string, match.span()
    if (match["road"] or "").endswith(("으로", "고속도로")):
        return
    for _ in range(_MOST_DETAILS):
        if not (detail := _DETAIL.match(text, end)):
            break
        end = detail.end()
    if region := _REGION.search(text, max(0, start - 32), start):
        start = region.start()
    if (
        (region and _is_placed(region))
        or _is_address_by_itself(match, text[match.end() : end])
        or _CONTEXT.search(text, max(0, start - 16), start)
    ):
        yield start, end, STREET_ADDRESS


_HOMES = any_of("아파트 빌라 오피스텔")
_BLOCK = rf"(?:[가-힣A-Za-z0-9]{{0,12}}{_BUILDING}(?:{_NAME})? ?)?(?:\d{{1,4}}|[A-Z가나다라])동"
_DOOR = r" ?\d{1,4} ?호"
_FLAT = rf"(?<![가-힣A-Za-z0-9])(?:{_BLOCK}|[가-힣A-Za-z0-9]{{1,12}}{_HOMES}){_DOOR}(?!선)"
_ROAD_OR_LOT = r"(?:로|길),? ?(?:지하 ?)?\d|(?:동|리|읍|면|\d가) (?:산 ?)?\d"

ADDRESSES = Local(
    shapes=(
        Matcher("address_korean", _ROAD_OR_LOT, _ADDRESS, _read, before=20, after=20),
        Matcher("address_korean_flat", f"(?:동|{_HOMES}){_DOOR}", _FLAT, value_of(STREET_ADDRESS), before=36, after=4),
    )
)
