"""The form of a value that all its spellings share, so that they get one pseudonym."""

import ipaddress
import re
import unicodedata
from functools import cache

from spansieve.detect.context_words import listed
from spansieve.detect.decoding import decode
from spansieve.detect.finding import BANK_ACCOUNT, IP_ADDRESS, NUMBER_TYPES, PERSON, PHONE_NUMBER, SECRET, USER_ID

_WORD = re.compile(r"[^\W_]+")
_UNSPACED_NAME = re.compile(f"[{listed('unspaced', '')} ]+")
_BANK_NAME = re.compile(rf"^\D*[{listed('unspaced', '')}] ")
_EXTENSION = re.compile(r"(?<=\d) ?(?:x|ext\.?) ?\d+$")


def normal_form(type: str, value: str) -> str:
    return value if type in (SECRET, USER_ID) else normal_of_plain(type, decode(value).text)


def normal_of_plain(type: str, value: str) -> str:
    """For a value whose disguises are already off."""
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
    """Without country code and trunk prefix, since the national spelling does not say which country it is of."""
    if "x" in value:
        value = _EXTENSION.sub("", value)
    if code := _country_code().match(value):
        value = value[code.end() :]
    digits = "".join(_WORD.findall(value)).lstrip("0")
    return digits.removeprefix("1") if len(digits) == 11 else digits


@cache
def _country_code() -> re.Pattern[str]:
    """No country code starts another, so those of one and two digits settle the length of all."""
    from phonenumbers import COUNTRY_CODE_TO_REGION_CODE

    short = "|".join(str(code) for code in COUNTRY_CODE_TO_REGION_CODE if code < 100)
    return re.compile(rf"^\W*(?:\+|00)\W*(?:{short}|\d{{3}})")


def normal_user(raw: str) -> str:
    """Letter case tells ids apart, but not email addresses."""
    return raw.strip().lower() if "@" in raw else raw.strip()
