"""Normalises values, so that all spellings of one value get the same pseudonym."""

import ipaddress
import re
import unicodedata
from functools import cache

from spansieve.detect.decoding import decode
from spansieve.detect.finding import BANK_ACCOUNT, IP_ADDRESS, NUMBER_TYPES, PERSON, PHONE_NUMBER, SECRET, USER_ID

_WORD = re.compile(r"[^\W_]+")
_UNSPACED_NAME = re.compile("[가-힣 ]+")
_BANK_NAME = re.compile(r"^\D*[가-힣] ")
_EXTENSION = re.compile(r"(?<=\d) ?(?:x|ext\.?) ?\d+$")


def normal_form(type: str, value: str) -> str:
    return value if type in (SECRET, USER_ID) else normal_of_decoded(type, decode(value).text)


def normal_of_decoded(type: str, value: str) -> str:
    """Like `normal_form`, for a value that is already decoded."""
    if type in (SECRET, USER_ID):
        return value
    value = unicodedata.normalize("NFKC", value).casefold().strip()
    if type == PHONE_NUMBER:
        return _national_number(value)
    if type == BANK_ACCOUNT:  # with or without the bank's name
        value = _BANK_NAME.sub("", value)
    if type in NUMBER_TYPES:
        return "".join(_WORD.findall(value))
    if type == PERSON:  # "Lee, Ann" and "LEE/ANN" are Ann Lee
        return value.replace(" ", "") if _UNSPACED_NAME.fullmatch(value) else " ".join(sorted(_WORD.findall(value)))
    if type == IP_ADDRESS:
        try:
            return str(ipaddress.ip_address(value.removeprefix("::ffff:")))
        except ValueError:
            return value
    return " ".join(value.split())


def _national_number(value: str) -> str:
    """The digits without country code and trunk prefix, since a number in national form does not show its country."""
    if "x" in value:
        value = _EXTENSION.sub("", value)
    if code := _country_code().match(value):
        value = value[code.end() :]
    digits = "".join(_WORD.findall(value)).lstrip("0")
    return digits.removeprefix("1") if len(digits) == 11 else digits


@cache
def _country_code() -> re.Pattern[str]:
    """No country code is a prefix of another, so any code that is not one of the short ones has three digits."""
    from phonenumbers import COUNTRY_CODE_TO_REGION_CODE

    short = "|".join(str(code) for code in COUNTRY_CODE_TO_REGION_CODE if code < 100)
    return re.compile(rf"^\W*(?:\+|00)\W*(?:{short}|\d{{3}})")


def normal_user(raw: str) -> str:
    """User ids are case-sensitive, but email addresses are not."""
    return raw.strip().lower() if "@" in raw else raw.strip()
