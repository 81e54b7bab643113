"""Fields inside free text: `key: value`, `key=value`, `'key': 'value'`, `--key value`, `<key>value` and forms."""

from collections.abc import Iterator

from spansieve.detect.fields import kinds, values
from spansieve.detect.fields.kinds import FieldKind
from spansieve.detect.fields.reader import FieldReader
from spansieve.detect.fields.vocabulary import ACCENTED, SCRIPTS
from spansieve.detect.finding import PERSON, SECRET, USER_ID
from spansieve.detect.recognisers.local import without_city
from spansieve.detect.rule import FILLER, NOT_PERSONAL, QUOTES, Regex, TextRange

_KEY = rf"[\w{ACCENTED}{SCRIPTS}.-]"
# Matched backwards from the end of a prefilter match. A form's caption may have four words and a remark in brackets.
_REVERSED_KEY = Regex(
    r"=\)(?P<column>\w{1,40})\( yeK"  # PostgreSQL's `Key (column)=(value)`
    rf"|[:=][ *\]{QUOTES}]{{0,4}}+(?:\)[^()\n]{{1,12}}\( ?)?(?P<field>{_KEY}{{1,64}}+(?: {_KEY}{{1,16}}+){{0,3}})"
    rf"|(?: |,[{QUOTES}])(?P<flag>[\w-]{{1,40}}[a-z])--|>(?P<element>{_KEY}{{2,40}}+)(?::\w{{1,16}})?<"
)
_OPENING = Regex(
    rf"(?:>|(?<=:)=|(?<=\)=)\(|<!\[CDATA\[)?(?:\*\*)?[ \t]{{0,8}}(?:\*\*)?(?:[A-Z]\w{{0,16}}\((?=[{QUOTES}])|\[ ?)?"
    rf"(?:[bur]?(?P<quote>[{QUOTES}]))?"
)
# A YAML block, a continued line, an open bracket or a code fence may lead to a value that has a line to itself.
_NEXT_LINE = Regex(
    r"(?:\*\*)?[ \t]{0,8}(?P<block>[|>][+-]?|\\)?\(?[ \t]{0,8}(?:\r?\n){1,2}(?:```\w{0,12}\r?\n)?[ \t]{0,64}"
    rf"[{QUOTES}]?(?P<value>[^\r\n{QUOTES}<]{{0,255}}[^\s{QUOTES}<:,])(?:[{QUOTES}],?)?[ \t]{{0,8}}(?:[\r\n<]|\Z)"
)
_CODE_AFTER_A_PROMPT = Regex(r"\)[:;,]?(?:\s|\Z)")  # in `input("Password: ")` the quote closes a string
_CLOSING = {"“": "”", "‘": "’"}
_NEXT_ITEM = Regex(rf"[{QUOTES}], ?[{QUOTES}]")
_KEYS = Regex(rf"(?<!{_KEY})({_KEY}{{1,40}}+)[{QUOTES}*]{{0,2}} ?[:=]")
_REVERSED_PARENT = Regex(rf"[^{{}}()]*+(?:\{{\[? ?[:=][{QUOTES}]?|\()({_KEY}{{1,40}}+)")
_REST_OF_TOKEN = Regex(rf"[^\s{QUOTES}{FILLER}<>&{SCRIPTS}]*")
_NEXT_PAIR = Regex(rf"[&;,][\w.-]{{1,40}}=|[{SCRIPTS}]")
_COUNT = Regex(rf"\d\d?(?:[-~]\d\d?)?[{SCRIPTS}]")  # "8 characters or more", with no space
_ENDS_FIELD = Regex(r"[ \t]*(?:$|[\r\n,;&|()}\]</]|\.(?:\s|$))| [\w.-]{1,40}[:=]| --?[a-z]|  | - ")
_TYPE_OR_LINK = Regex(
    r"[A-Za-z]*(?:Auth|Token|Secret|Key|Credential|Password)(?:[A-Z][a-z]+)*s?|(?:\w+\.){2,}[A-Z][A-Za-z]+"
    r"|[&*]?\w+(?:\.\w+)?\{|(?:Optional|List|Dict|Union|Annotated)\[.*|\[?\][a-z]+\(.*|.*\]\(.*"
)
_GENERIC_OR_REMARK = Regex(r"[A-Z][A-Za-z]{1,30}<[\w&'<>, ]{1,60}>|\([a-z]+(?: [a-z]+){1,4}\)")
_OBJECTS = ("self", "this", "user", "request", "req", "args", "config", "settings", "options", "models")
_REACH = 200
_LONGEST_QUOTED = 8192


class KeyValues:
    name = "label"
    prefilter = (
        r"(?:[A-Za-z)\x80-\xff]|[a-z]_?\d)[\"'`*\]]{0,2} {0,2}[:=]|--[a-z][\w-]+(?: |[\"'],)|<[\w:.\x80-\xff-]{2,}>"
    )
    is_local = True

    def __init__(self, fields: FieldReader) -> None:
        self._fields = fields

    def ranges(self, text: str, places: list[int]) -> Iterator[TextRange]:
        done, read_key, kind_of = 0, _REVERSED_KEY.match, self._fields.kind
        for at in places:
            key = read_key(text[max(0, at - 72) : at][::-1]) if at > done else None
            if not key:
                continue
            field = key[key.lastindex or 0][::-1]
            kind = kind_of(field)
            if kind is kinds.NAME or (kind is None and field in ("id", "number", "year")):
                start = at - key.end()
                if parent := _REVERSED_PARENT.match(text[max(0, start - _REACH) : start][::-1]):
                    kind = kind_of(field.rpartition(" ")[2], parent[1][::-1])
            if kind is None or kind is kinds.EXCLUDED_NUMBER or text[at - 1 : at + 1] in ("==", "::", ":/"):
                continue
            is_assigned = not key["field"] or (text[at - 1] == "=" and text[at - 2] != " " != text[at : at + 1])
            if is_assigned and kind is kinds.LOOSE_USER_ID:
                kind = kinds.USER_ID
            for start, end in _values(kind, text, at, is_assigned):
                type = self._type(kind, text, start, end)
                if type and kind is kinds.ADDRESS and (parts := without_city(text[start:end])):
                    yield from ((start + low, start + high, type) for low, high, _ in parts)
                elif type is not None:
                    yield start + (type == USER_ID and text[start] == "@"), end, type
                if type or (kind.bare is kinds.TOKEN and end - start >= kinds.LONGEST_JUDGED):
                    done = end
                if not type:
                    break

    def _type(self, kind: FieldKind, text: str, start: int, end: int) -> str | None:
        value = text[start:end]
        if kind.type == NOT_PERSONAL:
            return NOT_PERSONAL if kind.fits(value) else None
        if kind in (kinds.CREDENTIALS, kinds.COOKIE) and (" " in value or "=" in value.rstrip("=")):
            return None  # the rules for headers keep the scheme and the cookies' names
        return self._fields.type_of(kind, value, _keys_around(text, start))


def _values(kind: FieldKind, text: str, at: int, is_assigned: bool) -> Iterator[tuple[int, int]]:
    """The range of the value after a key, or of each value in a list."""
    if below := _NEXT_LINE.match(text, at):
        if _is_value_below(kind, below["value"], bool(below["block"]) or text[at - 1] == ">"):
            yield below.span("value")
        return
    opening = _OPENING.match(text, at)
    assert opening  # every part of it is optional
    start, quote = opening.end(), opening["quote"]
    if not quote:
        if end := _bare_end(kind, text, start, is_assigned):
            yield start, end
        return
    if _CODE_AFTER_A_PROMPT.match(text, start):
        return
    while True:
        limit = min(len(text), start + _LONGEST_QUOTED)
        ends = (text.find(edge, start, limit) for edge in (_CLOSING.get(quote, quote), "\n"))
        end = next((each for each in ends if each >= 0), limit)  # a text may be cut off before the closing quote
        yield start, end
        if "[" not in opening[0] or not (gap := _NEXT_ITEM.match(text, end)):
            return
        start = gap.end()


def _is_value_below(kind: FieldKind, line: str, is_announced: bool) -> bool:
    """Whether the line below a key is its value, rather than code or another field."""
    if kind.type == NOT_PERSONAL or ": " in line or values.is_code(line):
        return False
    if kind.type in (SECRET, USER_ID):
        return " " not in line and (
            is_announced or (values.is_like_password(line) and "=" not in line.rstrip("=")) or line.isdigit()
        )
    return bool(kind.bare and kind.bare.fullmatch(line)) and not line.islower()


def _bare_end(kind: FieldKind, text: str, start: int, is_assigned: bool) -> int | None:
    """Where an unquoted value ends, or None if the key is followed by code or by the start of a sentence."""
    match = kind.bare.match(text, start) if kind.bare else None
    if not match:
        return None
    value = _trimmed(_NEXT_PAIR.split(match[0], 1)[0]) if kind.bare is kinds.TOKEN else match[0]
    if kind.type == SECRET and _COUNT.match(text, start):
        return None
    if kind.type == USER_ID:
        value = value.rstrip(".")
    if kind.type in (SECRET, USER_ID, PERSON) and value.isascii():
        if _TYPE_OR_LINK.fullmatch(value) or _GENERIC_OR_REMARK.match(text, start):
            return None
        if values.is_code(value) and not (kind.type == USER_ID and _is_dotted_login(value)):
            return None
        if value.replace("_", "").isalpha():  # a plain word
            if (kind.type == SECRET and "_" in value) or (
                (value.islower() or kind.type == SECRET) and text[start - 2 : start] == "= "
            ):
                return None
            if not (is_assigned or _ENDS_FIELD.match(text, start + len(value))):
                return None
    if len(match[0]) == kinds.LONGEST_JUDGED and value == _trimmed(match[0]):
        rest = _REST_OF_TOKEN.match(text, start + len(match[0]))
        value = _trimmed(match[0] + rest[0]) if rest else value
    return start + len(value) if value else None


def _is_dotted_login(value: str) -> bool:
    """`ann.lee` is a login; `user.id` and `self.name` are not."""
    first, _, last = value.partition(".")
    return last.isalpha() and first not in _OBJECTS and last not in ("id", "name", "username") and last[1:].islower()


def _trimmed(token: str) -> str:
    closers = "".join(close for opener, close in ("()", "[]", "{}") if opener not in token)
    return token.rstrip(f".,;:\\{closers}").removesuffix("**")


def _keys_around(text: str, at: int) -> Iterator[str]:
    """The other keys of the same object or form."""
    edges, start, end = ("{", "}", "\n\n"), max(0, at - _REACH), at + _REACH
    start = max(start, *(text.rfind(edge, start, at) for edge in edges))
    end = min([end, *(found for edge in edges if (found := text.find(edge, at, end)) >= 0)])
    for key in _KEYS.finditer(text, start, end):
        yield key[1]
