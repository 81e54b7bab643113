"""Japanese addresses, from the prefecture or town to the room: "東京都世田谷区桜丘3-14-8 桜ハイツ201"."""

from spansieve.detect.finding import STREET_ADDRESS
from spansieve.detect.languages.ja.context_words import HAN
from spansieve.detect.recognisers.local import Local
from spansieve.detect.rule import Matcher, value_of

_PLACE = f"[{HAN}ァ-ヺー]"
_NUMERAL = r"(?:\d{1,4}|[一二三四五六七八九十]{1,3})"
_DASH = "[-ー―の]"
_REGION = rf"(?:(?:東京都|北海道|京都府|大阪府|(?:神奈川|和歌山|鹿児島|[{HAN}]{{2}})県) ?)"
_TOWN = f"(?:{_PLACE}{{1,7}}|さいたま|つくば|いわき)[市区町村郡] ?"
_QUARTER = f"(?:{_PLACE}|[ぁ-ゖ]{{0,2}}[がのつ](?={_PLACE})|みなとみらい|あざみ|ひばり){{0,14}}? ?"
_HOUSE = rf"{_NUMERAL}(?:番地?(?:{_DASH}?{_NUMERAL}号?)?|(?:{_DASH}\d{{1,4}}){{1,3}}号?)"
_BLOCK = rf"(?:{_NUMERAL}丁目 ?(?:{_HOUSE}|\d{{1,4}})|(?=\d){_HOUSE})(?![\d年月日時分名人件個円%目線])"
_ROOM = rf"(?: ?[{HAN}ァ-ヺーA-Za-z]{{0,16}} ?\d{{1,4}}(?:号室|階|F\b)| {_PLACE}{{2,16}} ?\d{{3,4}}号?(?![\d-]))?"
_ADDRESS = rf"(?:{_REGION}?{_TOWN}{_QUARTER}|{_PLACE}{{2,8}}?(?={_NUMERAL}丁目)){_BLOCK}{_ROOM}"
_NUMBERS = r"丁目|\d番|[\x80-\xbf] ?\d+(?:-|ー|―|の)\d"
_POSTCODE = r"(?:〒|郵便番号[は:]?) ?(?P<value>\d{3}[-ー]?\d{4})(?!\d)"

ADDRESSES = Local(
    shapes=(
        Matcher("address_japanese", _NUMBERS, _ADDRESS, value_of(STREET_ADDRESS), before=48, after=24),
        Matcher("postcode_after_context_word", "〒|郵便番号", _POSTCODE, value_of(STREET_ADDRESS), before=6, after=14),
    )
)
