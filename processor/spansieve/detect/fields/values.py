"""Tests whether a value fits its field. `"email": "string"` and `password=None` hold nothing personal."""

import re
from ipaddress import IPv6Address, ip_address, ip_network

from spansieve.detect.context_words import CONTEXT
from spansieve.detect.fields.vocabulary import FIELDS, SCRIPTS, pattern
from spansieve.detect.rule import FILLER, Regex, any_of, words

_NOTHING = words(FIELDS.listed("nothing")) | words(
    """none null nil nan undefined true false string str int integer number float bool boolean object array list dict
    any bytes text date secretstr emailstr include omit same-origin"""
)
_NOT_IN_NAMES = words(FIELDS.listed("not_in_names"))
_PARTICLES = words(FIELDS.listed("name_particles"))
_IN_MESSAGES = words(FIELDS.listed("in_messages"))
_SHARED_ACCOUNTS = words(
    """root admin administrator user users username guest system assistant agent bot app api service postgres mysql
    redis ubuntu ec2-user runner node nobody www-data shared public me you self test dev jovyan vscode appuser site"""
)
_UNSPACED = Regex(f"[{SCRIPTS}]")
_UNSPACED_NAME = Regex(pattern("name"))
_UNSPACED_ADDRESS = Regex(pattern("address"))
_NOT_A_NAME = re.compile(pattern("not_a_name"))
_NAME = re.compile(r"[^\W\d_](?:[^\W\d_]|[ .,'’/*○-]){0,79}")
_QUALIFIED = re.compile(r"[a-z]{2,}\.(?:[a-z]{2,}\.[A-Za-z]|[A-Z])")  # a package's or a class's full name
_WORD = re.compile(r"[^\W\d_]+")
_TEMPLATE = re.compile(
    r"\$\{[^{}]*\}|\$[A-Z_]+|\$\(.*|\{\{?[\w .\[\]'!:-]*\}\}?|<[^<>\d]*>|\[[A-Za-z _]*\]|%s|%\(\w+\)s|[\W_xX]*"
    rf"|(?:[A-Z]+_)+(?:KEY|TOKEN|PASSWORD|SECRET)|.{{0,12}}(?:\.\.\.|…|\*{{4}})|{pattern('stand_in')}"
)
_CODE = re.compile(
    r"[A-Za-z_][\w.]*(?:\(.*|\[[^\]]*\]?)|[a-z_]+(?:\.[A-Za-z_]+)+|[A-Z][A-Za-z]+<[\w&<>]+>"
    r"|[A-Za-z_]*(?i:password|passwd|pwd|secret|token|key|user|name|email)(?:_?(?i:id|hash)|\$\d)?"
    r"|[*&]?[a-z]\w*(?:\.\w+)*\.\w*(?i:password|secret|token|key|username)"
)
_SENTENCE = Regex(rf"(?s)(?:[A-Za-z'’]+,? ){{2,}}.*|.*[{SCRIPTS}] .*[{SCRIPTS}].*")
_SENTENCE_START = Regex(pattern("sentence_start"))
_RANDOM_WORDS = re.compile(r"[a-z]{3,}(?: [a-z]{3,}){2,7}")
_PROSE = re.compile(r"\D*?(?: [a-z]+\b){5}")
_JOINERS = str.maketrans("", "", "_-./' ")
_PATH = re.compile(r"~?(?:/[a-z_.][\w.-]*)+/?")
_HANDLE = re.compile(r"(?!-|\d+\.\d+$)@?[\w.+|:@=-]{1,128}")
_RANDOM = re.compile(r"(?=.{0,64}?[A-Za-z0-9]{16})[\w+/=-]{20,}")
_PHRASE = re.compile(f"[:(]|{pattern('phrase')}")
_STREET = re.compile(r"(?=.*\d)(?=.*[^\W\d_]{2})(?=.*\s)(?!.*://).{6,200}", re.DOTALL)
_CODE_NUMBER = Regex(rf"[A-Za-z{SCRIPTS}]{{0,6}}[ -]?[+(]{{0,2}}\d[\dA-Z ()./*xX-]{{1,40}}")
_AMOUNT_OR_DATE = r"\d{1,3}[+-]?(?:-?[a-z]+|-\d+)?|\d{4}-\d\d-\d\d"
_METHOD = r"(?:sha|aes|md|utf|base)-?\d+|2fa|argon2\w*|pbkdf2\S*|oauth2\S*"
_REMARK = r"https?://.*|[a-z]+(?:[/'-][a-z]+)?[!?]+|[a-z]+[/'-][a-z]+|[(\[<].*"
# Text that describes a password, as in "the password is case-sensitive".
PROPERTY = Regex(f"(?i){_AMOUNT_OR_DATE}|{_METHOD}|{_REMARK}|{pattern('property')}")
TECHNICAL = Regex(r"(?i)pass|auth|hash|sha\d|error|exception|base\d|utf|argon|windows|office|^[$%#@]|_v\d")
# A password of the kind that sites demand: a word, a digit, and a capital or a symbol.
_TYPED = r"[\w!#-&*@^-]"
STRONG_PASSWORD = Regex(
    rf"(?<![!#-&*+\--9@-Z^_a-z])(?={_TYPED}{{8,32}}+(?![=(/]|[.:]\w))(?={_TYPED}*?[a-z]{{3}})"
    rf"(?={_TYPED}*?\d)(?:[A-Z]|(?=\w*+[!#-&@^])){_TYPED}++(?<![*-])"
)
_YEAR, _MONTH, _DAY = r"(?:19|20)\d\d", r"[01]?\d", r"[0-3]?\d"
_PUNCTUATED = rf"{_YEAR}[-/.] ?{_MONTH}[-/.] ?{_DAY}|\d\d?[-/.]\d\d?[-/.](?:{_YEAR}|\d\d)"
_BARE = rf"{_DAY} {_DAY} {_YEAR}|[0-3]\d[0-3]\d{_YEAR}|{_YEAR} {_MONTH} {_DAY}"
_COMPACT = rf"(?:{_YEAR}|\d\d)(?:0[1-9]|1[0-2])[0-3]\d"
_ARGUMENTS = rf"(?<=\(){_YEAR}, \d\d?, \d\d?"
# A date, written in digits or in any language's words.
DATE = rf"(?:{_PUNCTUATED}|{_BARE}|{any_of(CONTEXT.listed('dates'))}|{_COMPACT}|{_ARGUMENTS})(?!\d)"
_DOCUMENTATION = [ip_network(each) for each in ("192.0.2.0/24", "198.51.100.0/24", "203.0.113.0/24")]
_GLOBAL_UNICAST = ip_network("2000::/3")


def is_empty(value: str) -> bool:
    """True if there is no value, or only a stand-in such as `null` or `${PASSWORD}`."""
    return value.lower() in _NOTHING or FILLER in value or bool(len(value) < 100 and _TEMPLATE.fullmatch(value))


def is_code(value: str) -> bool:
    """True if an unquoted value is an expression or a variable, as in `token=settings.token`."""
    return bool(_CODE.fullmatch(value))


def can_be_name(value: str) -> bool:
    if not _NAME.fullmatch(value) or _QUALIFIED.match(value) or _NOT_A_NAME.search(value):
        return False
    parts = _WORD.findall(value.lower())
    return len(parts) <= 6 and _NOT_IN_NAMES.isdisjoint(parts)


def is_like_name(value: str) -> bool:
    if not can_be_name(value):
        return False
    if _UNSPACED.match(value):
        return bool(_UNSPACED_NAME.fullmatch(value))
    parts = value.split()
    return not any(part[0].islower() and part not in _PARTICLES for part in parts) and "'s" not in value


def is_like_full_name(value: str) -> bool:
    return is_like_name(value) and (len(value) > 2 if _UNSPACED.match(value) else " " in value)


def can_be_handle(value: str) -> bool:
    return bool(_HANDLE.fullmatch(value)) and value.lower() not in _SHARED_ACCOUNTS


def is_like_handle(value: str) -> bool:
    """True for a possible handle that is more than a plain word, such as `ann42`."""
    return can_be_handle(value) and value.isascii() and len(value) > 3 and not value.replace("-", "").isalpha()


def can_be_password(value: str) -> bool:
    if _RANDOM_WORDS.fullmatch(value):
        return _IN_MESSAGES.isdisjoint(value.split())
    return not (_SENTENCE.fullmatch(value[:200]) or _PATH.fullmatch(value[:200]))


def is_like_token(value: str) -> bool:
    """True if the value is too random to be a word, a count or a language model's token."""
    if len(value) < 8 or " " in value or not value.isascii() or value.startswith(("<", "/", "http")):
        return False
    has_digit, has_letter = any(map(str.isdigit, value)), any(map(str.isalpha, value))
    return has_letter and (has_digit or (len(value) >= 20 and value.isalpha() and not value.islower()))


def is_like_password(value: str) -> bool:
    """True for letters mixed with a digit or a symbol, which rules out words and most variable names."""
    bare = value.rstrip("!?").translate(_JOINERS)
    return 5 < len(value) <= 128 and any(map(str.isalpha, value)) and not (bare.isalpha() or is_empty(value))


def is_random(value: str) -> bool:
    """True if the value is too random to be a map's key, a path or a UUID."""
    return bool(_RANDOM.fullmatch(value)) and is_like_token(value)


def is_like_title(value: str) -> bool:
    """True if the value looks like a product's or a place's name, and not a phrase such as "gift for Ann"."""
    return len(value) <= 64 and len(value.split()) <= 4 and not _PHRASE.search(value)


def is_like_street(value: str) -> bool:
    is_spaced = _STREET.fullmatch(value) and len(value.split()) <= 20 and not _PROSE.match(value)
    return bool(is_spaced or _UNSPACED_ADDRESS.fullmatch(value))


def is_short_line(value: str) -> bool:
    return len(value) <= 120 and len(value.split()) <= 10 and not _SENTENCE_START.match(value)


def count_digits(text: str) -> int:
    return sum(map(str.isdigit, text))


def has_digits(value: str, least: int, most: int) -> bool:
    return bool(_CODE_NUMBER.fullmatch(value)) and least <= count_digits(value) <= most


def is_public_ip(text: str) -> bool:
    """Whether the address could identify a person. Documentation ranges count, since they stand in for public ones."""
    try:
        address = ip_address(text)
    except ValueError:
        return False
    if isinstance(address, IPv6Address):
        return address in _GLOBAL_UNICAST
    return (address.is_global and not address.is_multicast) or any(address in each for each in _DOCUMENTATION)
