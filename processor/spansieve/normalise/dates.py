"""Finds dates and times of day in a text, as programs format them in the languages that spansieve reads."""

import re
from functools import lru_cache

_MONTHS = """january february march april may june july august september october november december
    jan feb mar apr jun jul aug sept sep oct nov dec januar februar märz mai juni juli oktober dezember
    janvier février mars avril juin juillet août septembre octobre novembre décembre
    enero febrero marzo abril mayo junio julio agosto septiembre octubre noviembre diciembre
    janeiro fevereiro março maio junho julho setembro outubro novembro dezembro"""
_WEEKDAYS = """(?:mon|tues|wednes|thurs|fri|satur|sun)day mon tues? wed thu(?:rs)? fri sat sun
    (?:mon|diens|donners|frei|sams|sonn)tag mittwoch (?:lun|mar|mercre|jeu|vendre|same)di dimanche
    lunes martes miércoles jueves viernes sábado domingo (?:segunda|terça|quarta|quinta|sexta)-feira"""

_MONTH = rf"(?:{'|'.join(_MONTHS.split())})\b\.?"
_WEEKDAY = (
    rf"(?:(?:{'|'.join(_WEEKDAYS.split())})\b|[월화수목금토일]요일|[月火水木金土日]曜日|(?:星期|周)[一二三四五六日天])"
)
_DAY, _YEAR = r"[0-3]?\d(?:st|nd|rd|th|er|\.)?", r"(?:19|20)\d\d"
_DATES = (
    rf"{_YEAR}(?:[-/]|\. ?)[01]?\d(?:[-/]|\. ?)[0-3]?\d",
    rf"[0-3]?\d[-/.][0-3]?\d[-/.]{_YEAR}|[0-3]?\d/[0-3]?\d/\d\d",
    rf"{_DAY}[ -](?:of |de )?{_MONTH}(?:,?[ -](?:de )?{_YEAR})?",
    rf"{_MONTH} {{1,2}}(?:{_YEAR}|{_DAY}(?:,? {_YEAR})?)",
    rf"(?:{_YEAR}[年년] ?)?[01]?\d[月월] ?[0-3]?\d[日일]",
)
_HALF = r"\s?[ap]\.?m\b"
_ZONE = r"(?:Z| ?[+-]\d\d:?\d\d)?(?: (?-i:UTC|GMT|[A-Z]{1,2}[SD]T|CET)\b)?"
_TIMES = (
    rf"[0-2]?\d:[0-5]\d(?::[0-6]\d(?:[.,]\d{{1,9}})?)?(?:{_HALF})?{_ZONE}",
    rf"[01]?\d{_HALF}",
    r"(?:(?:오전|오후|午前|午後|上午|下午) ?)?[0-2]?\d"
    r"(?::[0-5]\d(?::[0-5]\d)?|[時시点](?: ?[0-5]?\d[分분])?(?: ?[0-5]?\d[秒초])?(?![間간]))",
)
_PART = "|".join((*_DATES, *_TIMES))
_IN_BRACKETS = rf" ?[(（](?:{_WEEKDAY}|[월화수목금토일月火水木金土日])[)）]"
_MORE = rf"(?:T|[., ]{{0,2}}(?:at )?)(?:{_PART}|{_WEEKDAY}|{_YEAR})|{_IN_BRACKETS}"
# Looking for a digit first makes it faster. The other look-arounds keep it out of versions and phone numbers.
_MOMENT = re.compile(
    r"(?<![A-Za-z\d])(?<!\d[-./:])(?:(?=\D{0,24}+\d)"
    rf"(?:{_WEEKDAY},? (?:the |de[nr] )?)?(?:{_PART})(?:{_MORE}){{0,4}}(?![-./:]?\d)"
    rf"|(?<=today is ){_WEEKDAY})",
    re.IGNORECASE,
)


@lru_cache(maxsize=16)  # every call of an agent sends the same system prompt
def without_dates(text: str) -> str:
    return _MOMENT.sub("<DATE>", text)
