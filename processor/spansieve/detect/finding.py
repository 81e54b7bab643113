"""What a rule proposes (a candidate), what is then masked (a finding), and the types that both can have."""

from enum import IntEnum
from typing import NamedTuple

PERSON = "PERSON"
EMAIL_ADDRESS = "EMAIL_ADDRESS"
PHONE_NUMBER = "PHONE_NUMBER"
CREDIT_CARD = "CREDIT_CARD"
IBAN_CODE = "IBAN_CODE"
BANK_ACCOUNT = "BANK_ACCOUNT"
US_SSN = "US_SSN"
KR_RRN = "KR_RRN"
KR_FRN = "KR_FRN"
PASSPORT = "PASSPORT"
DRIVER_LICENSE = "DRIVER_LICENSE"
ID_NUMBER = "ID_NUMBER"
DEVICE_ID = "DEVICE_ID"
VEHICLE_ID = "VEHICLE_ID"
BIOMETRIC_ID = "BIOMETRIC_ID"
STREET_ADDRESS = "STREET_ADDRESS"
COORDINATES = "COORDINATES"
DATE_OF_BIRTH = "DATE_OF_BIRTH"
USER_ID = "USER_ID"
IP_ADDRESS = "IP_ADDRESS"
SECRET = "SECRET"

NUMBER_TYPES = frozenset(
    {CREDIT_CARD, IBAN_CODE, BANK_ACCOUNT, US_SSN, KR_RRN, KR_FRN, PASSPORT, DRIVER_LICENSE, ID_NUMBER}
    | {DEVICE_ID, VEHICLE_ID, BIOMETRIC_ID}
)
# These have so few possible values that a pseudonym could be guessed from how often it occurs.
SPECIAL_CATEGORIES = frozenset(
    {"HEALTH_CONDITION", "MEDICATION", "RELIGION", "ETHNICITY"}
    | {"SEXUAL_ORIENTATION", "POLITICS", "UNION_MEMBERSHIP", "CRIMINAL_RECORD"}
)
BUILT_IN_TYPES = (NUMBER_TYPES | SPECIAL_CATEGORIES).union(
    {PERSON, EMAIL_ADDRESS, PHONE_NUMBER, STREET_ADDRESS, COORDINATES, DATE_OF_BIRTH, USER_ID, IP_ADDRESS, SECRET}
)


class Evidence(IntEnum):
    NONE = 0  # a checksum that many numbers pass, which counts only with a label in its sentence
    WEAK = 1  # a shape, a tagger's score, or a token that looks random
    STRONG = 2  # a label beside a value that fits it, or a known credential format
    TEAM = 3  # the team's own settings


class Rule(NamedTuple):
    """What the decision needs to know about the source of a candidate."""

    id: str
    rank: int  # where candidates overlap, the lowest gives the type
    suppressions: tuple[str, ...] = ()
    confirmed_by: tuple[str, ...] = ()  # kinds of label that make the evidence strong from anywhere in the sentence
    is_label: bool = False  # a label or a question gave the type
    is_guess: bool = False  # the value is masked where it stands, but not propagated


class Candidate(NamedTuple):
    start: int
    end: int
    type: str
    evidence: Evidence
    rule: Rule

    def moved(self, start: int, end: int) -> "Candidate":
        return Candidate(start, end, *self[2:])


class Finding(NamedTuple):
    """`start` and `end` count code points. `normal` is equal for all spellings of one value."""

    start: int
    end: int
    type: str
    rule: Rule
    normal: str
