"""The kinds of field. Each has an entity type, a test for its values, and a pattern for a value without quotes."""

import re
from collections.abc import Callable
from typing import NamedTuple

from spansieve.detect import finding as types
from spansieve.detect.fields import values
from spansieve.detect.fields.vocabulary import FIELDS, SCRIPTS, pattern
from spansieve.detect.rule import FILLER, NOT_PERSONAL, QUOTES, Regex, any_of


class FieldKind(NamedTuple):
    type: str
    fits: Callable[[str], object]
    bare: Regex | None = None


_ENDS_FIELD = rf"(?=\s*(?:$|[,;|&/()<>\]}}{QUOTES}])| *[\r\n\t]|\.(?:\s|$)| {{2}}| - | [\w.-]+[:=])"
_CAPITALISED = r"(?:[A-Z]\.|[A-ZÀ-ÞĀ-ſ][A-Za-zÀ-ſ'’-]{1,30}+)"
_FULL_NAME = (
    rf"{_CAPITALISED}(?:[ /](?:{any_of(FIELDS.listed('name_particles'))} )*{_CAPITALISED}(?![:=])){{0,3}}(?![\w(@=:])"
)
_LOWER_CASE_NAME = rf"[a-zß-ſ]{{2,20}}(?: [a-zß-ſ]{{2,20}}){{0,2}}(?![(.]\w|\(){_ENDS_FIELD}"
_NAME = Regex(f"{_FULL_NAME}|{_LOWER_CASE_NAME}|{pattern('bare_name')}")
LONGEST_JUDGED = 256  # a token is judged by its start, and then masked to its end
TOKEN = Regex(rf"[^\s{QUOTES}{FILLER}<>]{{1,{LONGEST_JUDGED}}}")
_HANDLE = Regex(r"@?\w[\w.+@|-]{0,127}+(?![(\[])")
_NUMBER = Regex(
    r"(?:[A-Z]{1,4} ?)?[+(]{0,2}\d(?:[\dA-Z]|[.-]\d|\)[ -]?\d| \d"
    r"(?=\d)| \(\d(?=\d{0,3}\))){1,40}+(?:x\d{1,6})?(?![\w:])"
)
_ENDS_LINE = r'(?=\s*(?:$|[;|&<>(){}"])| *[\r\n\t]|(?:(?<=[a-z0-9]{5})|(?<=[A-Z]{3}))\. |,? [\w-]+[:=])'
_LINE = Regex(rf'(?=[A-Z0-9])[^\r\n\t;|&<>(){{}}"{FILLER}{SCRIPTS}]{{4,120}}?{_ENDS_LINE}|{pattern("address")}')
_DATE = Regex(values.DATE)
_CREDENTIALS = re.compile(r"(?i)(?:bearer|basic|token|digest|negotiate|apikey|aws4-\S+) +\S.*", re.DOTALL)


def _number(type: str, least: int, most: int) -> FieldKind:
    return FieldKind(type, lambda value: values.has_digits(value, least, most), _NUMBER)


def _is_phone(value: str) -> bool:
    return values.has_digits(value, 7, 21) and not (_DATE.fullmatch(value) and not value.isdigit())


def own(type: str) -> FieldKind:
    """The kind of a field that the configuration names. Any value fits it."""
    return FieldKind(type, bool, Regex(rf"{_NAME.pattern}|{TOKEN.pattern}") if type == types.PERSON else TOKEN)


PERSON = FieldKind(types.PERSON, values.can_be_name, _NAME)
ROLE = FieldKind(types.PERSON, values.is_like_name, _NAME)
# A sender may be a company, so the tagger must agree. Unquoted values are skipped, as `Customer:` may precede speech.
PARTY = FieldKind(types.PERSON, values.is_like_full_name)
# A field called just `name`. It is a person's only if the fields around it describe a person.
NAME = FieldKind(types.PERSON, values.is_like_name, _NAME)
EMAIL = FieldKind(types.EMAIL_ADDRESS, re.compile(r"[^\s@,;<>:]{1,128}@[^\s@,;<>]{1,128}").fullmatch)
PHONE = FieldKind(types.PHONE_NUMBER, _is_phone, _NUMBER)
LOOSE_PHONE = FieldKind(types.PHONE_NUMBER, re.compile(r"1?[2-9]\d\d[2-9]\d{6}(?<!000)").fullmatch, _NUMBER)
CARD = _number(types.CREDIT_CARD, 12, 19)
IBAN = _number(types.IBAN_CODE, 8, 32)
ACCOUNT = _number(types.BANK_ACCOUNT, 6, 20)
_WITH_CHECK_DIGIT = re.compile(r"\d{5,7}-[\dX]").fullmatch
LOOSE_ACCOUNT = FieldKind(
    types.BANK_ACCOUNT,
    lambda value: value[0].isdigit() and (values.has_digits(value, 8, 20) or _WITH_CHECK_DIGIT(value)),
    _NUMBER,
)
SSN = _number(types.US_SSN, 4, 11)
RRN = _number(types.KR_RRN, 6, 13)
FRN = _number(types.KR_FRN, 6, 13)
PASSPORT = _number(types.PASSPORT, 4, 12)
LICENCE = _number(types.DRIVER_LICENSE, 4, 16)
ID_NUMBER = _number(types.ID_NUMBER, 5, 20)
ADDRESS = FieldKind(types.STREET_ADDRESS, values.is_like_street, _LINE)
STREET = FieldKind(types.STREET_ADDRESS, values.is_short_line, _LINE)
POSTCODE = FieldKind(
    types.STREET_ADDRESS,
    re.compile(r"\d{4,6}(?:-\d{3,4})?|\d{3}[ -]\d{2,4}|[A-Z]{1,2}\d[A-Z\d]? ?\d[A-Z][A-Z\d]").fullmatch,
    Regex(r"(?:\d{4,6}(?:-\d{4})?|[A-Z]{1,2}\d[A-Z\d]? ?\d[A-Z][A-Z\d])\b"),
)
BIRTH = FieldKind(types.DATE_OF_BIRTH, lambda value: len(value) <= 35 and _DATE.match(value), _DATE)
BIRTH_YEAR = FieldKind(types.DATE_OF_BIRTH, re.compile(r"(?:19|20)\d\d").fullmatch, _NUMBER)
USER_ID = FieldKind(types.USER_ID, values.can_be_handle, _HANDLE)
LOOSE_USER_ID = FieldKind(types.USER_ID, values.is_like_handle, _HANDLE)
IP = FieldKind(types.IP_ADDRESS, values.is_public_ip, Regex(r"[\d.]{6,14}\d"))
PASSWORD = FieldKind(types.SECRET, values.can_be_password, TOKEN)
PASSPHRASE = FieldKind(types.SECRET, bool, TOKEN)
KEY = FieldKind(types.SECRET, lambda value: len(value) > 3 and values.can_be_password(value), TOKEN)
LOOSE_KEY = FieldKind(types.SECRET, values.is_like_token, TOKEN)
RANDOM_KEY = FieldKind(types.SECRET, values.is_random, TOKEN)
CREDENTIALS = FieldKind(types.SECRET, lambda value: values.is_like_token(value) or _CREDENTIALS.fullmatch(value), TOKEN)
COOKIE = FieldKind(types.SECRET, re.compile(r"[\w.-]{1,100}=\S|[^\s]{16}").match, TOKEN)
PIN = FieldKind(types.SECRET, re.compile(r"\d{3,8}").fullmatch, Regex(r"\d{3,8}\b(?![.,-]\d)"))
# The name of something that is not a person, such as a product.
THING = FieldKind(NOT_PERSONAL, values.is_like_title)
# One word from a fixed list, or a place. Two words may be a person, so they are left to the tagger.
CHOICE = FieldKind(NOT_PERSONAL, re.compile(r"[^\W\d_][\w/+-]{0,39}").fullmatch)
EXCLUDED_NUMBER = FieldKind(NOT_PERSONAL, re.compile(r"[A-Za-z#]{0,6}[\d.:_ -]{1,58}").fullmatch)

# A `name` field beside a field of one of these kinds is a person's name.
OF_A_PERSON = (PERSON, EMAIL, PHONE, BIRTH, SSN, RRN, PASSPORT)
