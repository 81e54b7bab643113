"""One personal value in one string, and the types it can have."""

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
STREET_ADDRESS = "STREET_ADDRESS"
DATE_OF_BIRTH = "DATE_OF_BIRTH"
USER_ID = "USER_ID"
IP_ADDRESS = "IP_ADDRESS"
SECRET = "SECRET"

NUMBER_TYPES = frozenset(
    {CREDIT_CARD, IBAN_CODE, BANK_ACCOUNT, US_SSN, KR_RRN, KR_FRN, PASSPORT, DRIVER_LICENSE, ID_NUMBER}
)
_OTHER_TYPES = {PERSON, EMAIL_ADDRESS, PHONE_NUMBER, STREET_ADDRESS, DATE_OF_BIRTH, USER_ID, IP_ADDRESS, SECRET}
# These have so few possible values that a pseudonym could be guessed from how often it occurs.
SPECIAL_CATEGORIES = frozenset(
    {"HEALTH_CONDITION", "MEDICATION", "RELIGION", "ETHNICITY", "SEXUAL_ORIENTATION", "POLITICS"}
    | {"UNION_MEMBERSHIP", "CRIMINAL_RECORD"}
)
BUILT_IN_TYPES = NUMBER_TYPES | _OTHER_TYPES | SPECIAL_CATEGORIES

GUESS = "name_guess"  # the recogniser of a low-confidence name, which is never propagated to other texts


class Finding(NamedTuple):
    """`start` and `end` count code points. `normal` is equal for all spellings of one value."""

    start: int
    end: int
    type: str
    recogniser: str
    normal: str
