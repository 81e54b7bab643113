"""Replaces pseudonyms with fake values, so that a case reads naturally and passes an app's own validation."""

import json
import re
from collections.abc import Callable
from datetime import date
from typing import TYPE_CHECKING, Any

from spansieve.config.errors import UsageError
from spansieve.tools.experiments.fake_formats import IDS, PHONES
from spansieve_model.placeholders import DIGEST, DIGITS, PSEUDONYM

if TYPE_CHECKING:
    from faker import Faker

_TEXT_FIELDS = ("input", "history", "tool_results", "output")
_BORN_BETWEEN = date(1950, 1, 1), date(2000, 12, 31)  # not Faker's default, which moves with today's date
# These read a case as JSON text, in which a tool's result may be JSON again.
_PERSON = f"(<PERSON_{DIGEST}>)"
_INTRODUCED = re.compile(
    rf"(?i:\b(?:i['’]?m|i am|my name is|this is)|저는|제 이름은) {_PERSON}|{_PERSON} ?(?:here|입니다)"
)
_GREETED = re.compile(
    rf"(?i:(?:\b|\\n)(?:hi|hello|hey|dear|thanks|you|back),?) {_PERSON}|, {_PERSON}[,.!?]|{_PERSON} ?(?:고객)?님"
)
_TITLED = re.compile(rf"\b(?:Mrs?|Ms|Miss)\.? {_PERSON}")
_NAME_FIELDS = [
    re.compile(rf'(?i:{key})[\\":\s]+{_PERSON}') for key in ("(?:first|given).?name", "(?:last|family|sur).?name")
]


def _phone(fake: "Faker") -> str:
    forms = PHONES.get(fake.locales[0])
    return fake.numerify(fake.random_element(forms)) if forms else fake.phone_number()


def _id_number(fake: "Faker") -> str:
    """Draw random numbers until one has valid check digits."""
    template, is_valid = IDS.get(fake.locales[0], ("%########", bool))
    while not is_valid(number := fake.bothify(template).upper()):
        pass
    return number


def _name(fake: "Faker") -> str:
    """A name without the titles, such as "Dr.", that Faker adds in some locales."""
    has_titles = fake.locales[0].startswith(("en", "de", "es", "pt"))
    return f"{fake.first_name()} {fake.last_name()}" if has_titles else fake.name()


def _korean_number(fake: "Faker", sex_digits: str) -> str:
    digits = (
        f"{fake.date_between_dates(*_BORN_BETWEEN):%y%m%d}{fake.random_element(sex_digits)}{fake.numerify('0####')}"
    )
    total = sum(int(digit) * weight for digit, weight in zip(digits, (2, 3, 4, 5, 6, 7, 8, 9, 2, 3, 4, 5), strict=True))
    return f"{digits[:6]}-{digits[6:]}{((11 if sex_digits == '12' else 13) - total % 11) % 10}"


# A type that is not here, such as one of a team's own, keeps its pseudonym.
_MAKERS: dict[str, Callable[["Faker"], str]] = {
    "PERSON": _name,
    "EMAIL_ADDRESS": lambda fake: f"{fake.user_name()}{fake.numerify('%#')}@{fake.safe_domain_name()}",
    "PHONE_NUMBER": _phone,
    "CREDIT_CARD": lambda fake: fake.credit_card_number("visa16"),
    "IBAN_CODE": lambda fake: fake.iban(),
    "BANK_ACCOUNT": lambda fake: fake.numerify("%###########"),
    "US_SSN": lambda fake: fake.numerify("%0%-%#-%###").replace("9", "4", 1),
    "KR_RRN": lambda fake: _korean_number(fake, "12"),
    "KR_FRN": lambda fake: _korean_number(fake, "56"),
    "PASSPORT": lambda fake: fake.bothify("?########").upper(),
    "DRIVER_LICENSE": lambda fake: fake.bothify("?#######").upper(),
    "ID_NUMBER": _id_number,
    "DEVICE_ID": lambda fake: fake.numerify("35#############"),
    "VEHICLE_ID": lambda fake: fake.license_plate(),
    "BIOMETRIC_ID": lambda fake: fake.bothify("??########").upper(),
    "COORDINATES": lambda fake: f"{fake.latitude()}",
    "STREET_ADDRESS": lambda fake: fake.street_address(),
    "DATE_OF_BIRTH": lambda fake: fake.date_between_dates(*_BORN_BETWEEN).isoformat(),
    "IP_ADDRESS": lambda fake: f"203.0.113.{fake.random_int(1, 254)}",
    "USER_ID": lambda fake: f"{fake.user_name()}{fake.numerify('%#')}",
    "SECRET": lambda fake: fake.password(20, special_chars=False),
}


def _given_and_family(name: str, locale: str) -> tuple[str, str]:
    *before, last = name.split()
    if not before:
        return (name[1:], name[0]) if locale.startswith(("ko", "zh")) else (name, name)
    return (last, before[0]) if locale.startswith(("ja", "hu")) else (before[-1], last)


def _short_names(line: dict[str, Any]) -> dict[str, tuple[str, int]]:
    """Map the user's given (0) and family (1) name to their full name. All three have unrelated pseudonyms."""
    asked = [each for each in line.get("history", []) if each["role"] == "user"]
    told = json.dumps(
        [asked, line["input"], [call["result"] for call in line.get("tool_results", [])]], ensure_ascii=False
    )
    text = json.dumps([line.get(key) for key in _TEXT_FIELDS], ensure_ascii=False)
    fields = [pattern.findall(text) for pattern in _NAME_FIELDS]
    short = {name: (name, part) for part, names in enumerate(fields) for name in names}
    full = dict.fromkeys(name for name in re.findall(_PERSON, told) if name not in short)
    user = next((name for name in (*map("".join, _INTRODUCED.findall(told)), *full) if name in full), None)
    for part, pattern in enumerate((_GREETED, _TITLED)):
        # Nobody told the assistant this name in this form, so it is short for one that it was told.
        names = [name for name in map("".join, pattern.findall(text)) if name not in full] + fields[part]
        short |= {names[0]: (user or names[0], part)} if names else {}
    return short


class FakeValues:
    """The pseudonym seeds its fake value, so one customer gets the same value in every case and in every later run."""

    def __init__(self, locale: str) -> None:
        from faker import Faker
        from faker.config import AVAILABLE_LOCALES

        known = {name.lower(): name for name in AVAILABLE_LOCALES}
        if (name := known.get(locale.lower().replace("-", "_"))) is None:
            raise UsageError("--locale must be one of Faker's, such as en_US, en_GB or ko_KR")
        self._fake = Faker(name)
        self._short_names: dict[str, tuple[str, int]] = {}

    def case(self, line: dict[str, Any]) -> dict[str, Any]:
        """`user` keeps its pseudonym, which is how `erase` finds the case's runs."""
        self._short_names = _short_names(line)
        return {key: self._swap(value) if key in _TEXT_FIELDS else value for key, value in line.items()}

    def _swap(self, value: Any) -> Any:
        if isinstance(value, list):
            return [self._swap(item) for item in value]
        if isinstance(value, dict):
            return {self._swap(key): self._swap(item) for key, item in value.items()}
        return PSEUDONYM.sub(self._fake_for, value) if isinstance(value, str) else value

    def _fake_for(self, pseudonym: re.Match[str]) -> str:
        if pseudonym[1] not in _MAKERS:
            return pseudonym[0]
        whole, part = self._short_names.get(pseudonym[0], (pseudonym[0], None))
        self._fake.seed_instance(int(whole[-DIGITS - 1 : -1], 16))
        value = re.sub(r'["\\\s]+', " ", _MAKERS[pseudonym[1]](self._fake))  # it may be inside a JSON string
        return value if part is None else _given_and_family(value, self._fake.locales[0])[part]
