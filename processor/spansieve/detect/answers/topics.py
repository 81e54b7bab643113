"""The kinds of value that a question can ask for."""

from enum import Enum

from spansieve.detect import finding as types
from spansieve.detect.finding import Candidate, Evidence, Rule

ANSWER = Rule("answer", 40, is_label=True)
_NEVER = range(0)


class Topic(Enum):
    """Each topic has the answer's entity type and, if the answer is a number, how many digits it may have."""

    NAME = types.PERSON, _NEVER
    BIRTH = types.DATE_OF_BIRTH, range(6, 9)
    PHONE = types.PHONE_NUMBER, range(7, 16)
    ACCOUNT = types.BANK_ACCOUNT, range(6, 35)
    CARD = types.CREDIT_CARD, range(12, 20)
    PIN = types.SECRET, range(3, 9)
    PASSWORD = types.SECRET, range(3, 65)
    SECURITY_ANSWER = types.SECRET, _NEVER
    SSN = types.US_SSN, range(9, 10)
    RRN = types.KR_RRN, range(6, 14)
    PASSPORT = types.PASSPORT, range(6, 11)
    LICENCE = types.DRIVER_LICENSE, range(5, 17)
    ID_NUMBER = types.ID_NUMBER, range(5, 21)
    ADDRESS = types.STREET_ADDRESS, _NEVER
    POSTCODE = types.STREET_ADDRESS, range(4, 10)
    USER_ID = types.USER_ID, range(4, 21)
    OTHER = "", range(1, 65)  # an order number or an amount, which is not masked

    def __init__(self, type: str, digits: range) -> None:
        self.type, self.digits = type, digits

    def answer(self, start: int, end: int) -> Candidate:
        return Candidate(start, end, self.type, Evidence.STRONG, ANSWER)

    __hash__ = object.__hash__  # topics are part of cache keys, and an enum's default hash is slow


Asked = tuple[Topic, ...]  # in the order of the question
