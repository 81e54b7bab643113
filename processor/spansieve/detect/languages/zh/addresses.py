"""Chinese addresses, down to the room: "南京市青石路21号3栋402室", "台北市大安區和平東路二段106號5樓"."""

from spansieve.detect.finding import STREET_ADDRESS
from spansieve.detect.languages.zh.context_words import HAN
from spansieve.detect.recognisers.local import Local
from spansieve.detect.rule import Matcher, value_of

# Chinese has no spaces, so an address starts after the last character that does not occur in place names.
_NAME = f"(?:(?![在是到至往于於为為的我你您请請了址寄送住改从從把给給和与與坐乘搭])[{HAN}]|和(?=平))"
_NUMERAL = r"(?:\d{1,5}|[一二三四五六七八九十]{1,3})"
_AREAS = f"(?:{_NAME}{{1,7}}?(?:省|市|区|區|县|縣|镇|鎮|乡|鄉) ?){{0,4}}"
_ROAD = rf"{_NAME}{{1,8}}?(?<![线線电電网網思铁鐵])(?:路|街|大道|道|巷|胡同|弄|村)(?:{_NUMERAL}段)?"
_NUMBER = r" ?(?:\d{1,4} ?[巷弄] ?){0,2}\d{1,5}(?:[-之]\d{1,3})? ?[号號](?![线線])院?(?:之\d{1,3})?"
_PART = rf" ?(?:{_NUMERAL}|[A-Z]) ?(?:号楼|號樓|栋|棟|幢|座|单元|單元|楼|樓|层|層|室)(?:之\d{{1,3}})?"
_ESTATE = f"{_NAME}{{1,10}}?(?:小区|小區|社區|花园|花園|大厦|大廈|公寓|广场|廣場|中心|苑|园|城)"
_INSIDE = rf"(?:{_PART}){{1,4}}(?:\d{{3,4}}(?![\d-]))?"
_ADDRESS = (
    f"{_AREAS}(?:{_ROAD}{_NUMBER}(?:(?:{_ESTATE})?{_INSIDE})?|{_ESTATE}(?=(?:{_PART}){{2}}|{_PART}\\d{{3}}){_INSIDE})"
)
_NUMBERED = r"\d ?(?:号|號)|栋|棟|幢|座|单元|單元|楼|樓|室"

ADDRESSES = Local(shapes=(Matcher("address_chinese", _NUMBERED, _ADDRESS, value_of(STREET_ADDRESS), 64, 16),))
