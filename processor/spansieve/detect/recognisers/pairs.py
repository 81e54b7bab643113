"""Fields whose name is itself a value: `("x-api-key", "…")`, `name="password" value="…"`."""

from collections.abc import Iterator

from spansieve.detect.fields import kinds, values
from spansieve.detect.fields.reader import FieldReader
from spansieve.detect.finding import SECRET
from spansieve.detect.rule import FILLER, QUOTES, Match, Matcher, TextRange

_QUOTE = f"(?:{'|'.join(QUOTES)})"  # not a class, because a prefilter would read a class as bytes
_QUOTED = rf"[^\n{QUOTES}{FILLER}]{{1,256}}+"
_TUPLE_START = rf"\(b?{_QUOTE}(?P<key>[\w#.-]{{2,48}}){_QUOTE}, ?b?{_QUOTE}"
_TUPLE = rf"{_TUPLE_START}(?P<value>{_QUOTED}){_QUOTE}\)"
_NAME_IS = rf"\b(?:name|key){_QUOTE}?[:=] ?{_QUOTE}?(?P<key>[\w.-]{{2,48}}){_QUOTE}?,?"
_VALUE_IS = rf"\s{_QUOTE}?value{_QUOTE}?[:=]"
_NAMED = rf"{_NAME_IS}\s{{0,23}}{_VALUE_IS} ?(?:{_QUOTE}(?P<value>{_QUOTED})|(?P<bare>[^\s{FILLER}]{{1,256}}+))"


def rules(fields: FieldReader) -> tuple[Matcher, ...]:
    def type_of(key: str, value: str) -> str | None:
        kind = fields.kind(key)
        return fields.type_of(kind, value) if kind else None

    def read_tuple(match: Match) -> Iterator[TextRange]:
        """The tuple may also be two field names, as in `("password", "email")`, or a role and its message."""
        value = match["value"]
        type = type_of(match["key"], value)
        if type == SECRET:  # `Bearer …` and cookies have rules of their own
            is_value = values.is_like_password(value) and " " not in value and "=" not in value.rstrip("=")
        else:
            is_value = not value.islower() and fields.kind(match["key"]) is not kinds.LOOSE_USER_ID
        if type and is_value:
            yield *match.span("value"), type

    def read_named(match: Match) -> Iterator[TextRange]:
        group = "value" if match["value"] else "bare"
        if type := type_of(match["key"], match[group]):
            yield *match.span(group), type

    return (
        Matcher("pair", _TUPLE_START, _TUPLE, read_tuple, before=60, after=264),
        Matcher("named_value", _VALUE_IS, _NAMED, read_named, before=96, after=8),
    )
