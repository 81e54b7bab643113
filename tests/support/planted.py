"""A value of every type, and every place where one has been seen to hide."""

import json
import re
from typing import NamedTuple

from spansieve_model.values import add_pairs
from support import otlp


class Planted(NamedTuple):
    type: str
    value: str
    core: str  # a part that must not be left either
    field: str
    sentence: str  # gives it away without a field
    question: str = ""


VALUES = (
    Planted("PERSON", "Ingrid Solvang", "Solvang", "full_name", "My name is {}.", "What is your name?"),
    Planted("PERSON", "한서윤", "서윤", "성명", "제 이름은 {}입니다.", "성함이 어떻게 되세요?"),
    Planted("EMAIL_ADDRESS", "chaos.canary@example.org", "canary", "email", "Write to {} today", "Your email?"),
    Planted("PHONE_NUMBER", "010-7391-4620", "1-4620", "mobile", "Call me on {} today", "연락처를 알려주세요"),
    Planted("CREDIT_CARD", "4539 1488 0343 6467", "1488 0343", "card_number", "Pay by {} today", "Card number?"),
    Planted("IBAN_CODE", "DE89370400440532013000", "0532013000", "iban", "Send it to {} today", "Your IBAN?"),
    Planted("BANK_ACCOUNT", "7704192658", "04192658", "account_number", "My account number is {}", "Account number?"),
    Planted("US_SSN", "527-41-8836", "41-8836", "ssn", "My SSN is {}", "And your social security number?"),
    Planted("KR_RRN", "900101-1234568", "-1234568", "주민번호", "주민번호는 {}입니다", "주민번호를 입력해 주세요"),
    Planted("KR_FRN", "900101-5234569", "-5234569", "외국인등록번호", "외국인등록번호는 {}입니다"),
    Planted("PASSPORT", "X44182073", "44182073", "passport_number", "My passport is {}", "Passport number?"),
    Planted("DRIVER_LICENSE", "D55209147", "55209147", "drivers_license", "Driver's license {}", "Licence number?"),
    Planted("ID_NUMBER", "9434765919", "34765919", "nhs_number", "My NHS number is {}", "Your NHS number?"),
    Planted("DEVICE_ID", "356938035643809", "035643809", "imei", "The IMEI is {} now"),
    Planted("VEHICLE_ID", "1HGCM82633A004352", "82633A004", "vin", "Her VIN is {} now"),
    Planted("BIOMETRIC_ID", "FP88410277", "88410277", "fingerprint_id", "My fingerprint id is {} now"),
    Planted("COORDINATES", "37.566535, 126.977969", "566535", "coordinates", "I am at {} now"),
    Planted("STREET_ADDRESS", "418 Kestrel Avenue", "Kestrel", "address", "I live at {}.", "What is your address?"),
    Planted("DATE_OF_BIRTH", "1979-12-02", "79-12-02", "dob", "I was born on {}.", "Your date of birth?"),
    Planted("USER_ID", "marram_77", "marram", "username", "See /home/{}/notes", "What is your username?"),
    Planted("IP_ADDRESS", "203.0.113.77", "0.113.77", "client_ip", "Login from {} failed"),
    Planted("SECRET", "Elk3Tulip77", "Tulip77", "password", "My password is {} now", "비밀번호를 입력해 주세요"),
    Planted("SECRET", "73914628", "73914628", "pin", "My PIN is {} now", "What is your PIN?"),
)


def _said(planted):
    return planted.sentence.format(planted.value)


def _pieces(planted):
    return re.findall(".{1,3}", _said(planted))


def _messages(planted):
    return [otlp.message("assistant", planted.question), otlp.message("user", planted.value)]


def _html(*rows):
    return "<table>" + "".join(f"<tr><{tag}>7</{tag}><{tag}>{cell}</{tag}></tr>" for tag, cell in rows) + "</table>"


# Each gives a text, or nothing if the place does not suit the value.
PLACES = {
    "sentence": _said,
    "field": lambda each: json.dumps({each.field: each.value}),
    "answer": lambda each: each.question and json.dumps(_messages(each)),
    "transcript": lambda each: each.question and f"Agent: {each.question}\nCustomer: {each.value}",
    "columns and rows": lambda each: json.dumps({"columns": ["id", each.field], "rows": [[None, each.value]]}),
    "list of lists": lambda each: json.dumps([["id", "plan", each.field], [7, "gold", each.value]]),
    "tuples": lambda each: repr([("id", each.field), (7, each.value)]),
    "markdown": lambda each: f"| id | {each.field} |\n|---|---|\n| 7 | {each.value} |",
    "html": lambda each: _html(("th", each.field), ("td", each.value)),
    "bound": lambda each: f"[SQL: UPDATE t SET plan = ?, {each.field} = ?]\n[parameters: ('gold', {each.value!r})]",
    "tokens": lambda each: json.dumps([{"token": piece} for piece in _pieces(each)]),
    "sse": lambda each: "".join(f"data: {json.dumps({'delta': piece})}\n\n" for piece in _pieces(each)),
    "colours": lambda each: each.sentence.format(f"\x1b[1;32m{each.value}\x1b[0m"),
    "arguments": lambda each: each.field.isascii() and json.dumps(["tool", f"--{each.field}", each.value]),
    "validation": lambda each: (
        each.field.isascii()
        and f"1 validation error for User\n{each.field}\n  Too short [type=short, input_value={each.value!r}]"
    ),
    "next line": lambda each: each.field == "password" and f"password:\n  {each.value}",
    "redis": lambda each: each.field == "password" and f"AUTH {each.value}",
    "link": lambda each: each.field == "password" and f"https://example.org/reset-password/{each.value}x9Qw7Zt5Lm2Pv8",
    "digit by digit": lambda each: each.value.isdigit() and each.sentence.format(" ".join(each.value)),
}


def readable(text):
    """As someone would read it who joins the pieces and the digits."""
    text = re.sub(r"\\+u([0-9a-f]{4})", lambda match: chr(int(match[1], 16)), re.sub(r"_[0-9a-f]{12}>", ">", text))
    pieces = re.findall(r'(?:token|delta)\\*": \\*"(.*?)\\*"', text)
    return "\n".join([text, "".join(pieces), re.sub(r"(?<=\b\d) (?=\d\b)", "", text)])


def spans(planted, text, root):
    """Two model calls, the second streamed, and a plain span."""
    calls = [otlp.chat(text, parent=root), otlp.chat("Hello", _said(planted), parent=root)]
    for piece in _pieces(planted):
        add_pairs(calls[1].events.add(name="chunk").attributes, {"chunk": json.dumps({"delta": piece})})
    return [*calls, otlp.span(_said(planted), {"app.note": text}, root)]
