"""Errors that quote a rejected value and name its field somewhere else in the message."""

from collections.abc import Iterator

from spansieve.detect.fields.reader import FieldReader
from spansieve.detect.fields.vocabulary import SCRIPTS
from spansieve.detect.rule import FILLER, Match, Matcher, Regex, TextRange

_Q = "[\"'′″‴`]"
_KEY = rf"(?P<key>[\w.{SCRIPTS}-]{{1,80}}+)"
_VALUE = rf"(?P<value>[^\n\"'′″‴`{FILLER}]{{1,256}}+)"
_BARE = rf"(?P<value>[^\n\"'′″‴`{FILLER},\]}})]{{1,256}}+)"
_ANY = rf"(?P<quote>{_Q})?(?P<value>(?(quote)(?:(?!(?P=quote))[^\n{FILLER}]){{1,256}}+|\d{{1,32}}+))"
_LAST_OF_PATH = rf"{_Q}(?:loc|path){_Q}?: ?[(\[](?:[^()\[\]]{{0,120}}[ ,])?\s*+{_Q}{_KEY}{_Q}[\s,\d]{{0,24}}[)\]]"
_INPUT = rf"{_Q}(?:input|received){_Q}: ?{_ANY}"
_SAME_ERROR = "[^{}]{0,300}?"
# For each kind of message, its prefilter and its pattern.
_MESSAGES = {
    "pydantic": (r"input_value=", rf"(?m)^{_KEY}\r?\n  [^\n]{{1,400}}?\binput_value={_ANY}"),
    "path_then_input": (r"(?:loc|path)[^\w\s]{1,3}: ?[(\[]", rf"{_LAST_OF_PATH}{_SAME_ERROR}{_INPUT}"),
    "input_then_path": (r"(?:loc|path)[^\w\s]{1,3}: ?[(\[]", rf"{_INPUT}{_SAME_ERROR}{_LAST_OF_PATH}"),
    "spring": (r"rejected value \[", rf"field {_Q}{_KEY}{_Q}: rejected value \[{_BARE}"),
    "joi": (" with value ", rf"{_Q}{_KEY}{_Q} with value {_Q}{_VALUE}"),
    "jsonschema": (
        "Failed validating ",
        rf"{_Q}{_VALUE}{_Q} (?:is|does) [^\n]{{1,120}}\s{{1,4}}Failed validating [^\n]{{1,200}}\[{_Q}{_KEY}{_Q}\]:",
    ),
    "field_then_value": (
        "(?i)invalid value for ",
        rf"(?i)invalid value for (?:\w{{1,12}} )?{_Q}-{{0,2}}{_KEY}{_Q}: {_Q}{_VALUE}",
    ),
    "sql_server": (
        "duplicate key value is ",
        rf"(?:constraint|index) {_Q}{_KEY}{_Q}[^\n]{{1,160}}?duplicate key value is \({_BARE}",
    ),
    # MySQL, Mongoose, Go's flags.
    "value_then_field": (
        " (?:for (?:key|column|field|flag)|at path) ",
        rf"{_Q}{_VALUE}{_Q}(?: \(type \w+\))? (?:for (?:key|column|field|flag)|at path) (?:{_Q}|-){_KEY}",
    ),
}
_COLUMNS = r"Key \((?P<keys>[^\n=]{1,200})\)=\((?P<values>[^\n]{1,600}?)\)(?= [a-z]|\.?(?:\n|\Z))"
_INDEX_WORDS = Regex(r"(?i)(?:[._](?:unique|uniq|key|idx|index|uk|uq))+\Z|::\w+")


def rules(fields: FieldReader) -> tuple[Matcher, ...]:
    def type_of(key: str, value: str) -> str | None:
        kind = fields.kind(_INDEX_WORDS.split(key.strip(' ")'))[0].rpartition("(")[2])
        return fields.type_of(kind, value) if kind else None

    def read(match: Match) -> Iterator[TextRange]:
        if type := type_of(match["key"], match["value"]):
            yield *match.span("value"), type

    def read_columns(match: Match) -> Iterator[TextRange]:
        keys, at = match["keys"].split(", "), match.start("values")
        for key, value in zip(keys, match["values"].split(", ", len(keys) - 1), strict=False):
            if type := type_of(key, value):
                yield at, at + len(value), type
            at += len(value) + 2

    return (
        *(Matcher(f"{name}_error", *forms, read, before=640, after=640) for name, forms in _MESSAGES.items()),
        Matcher("postgres_error", r"Key \(", _COLUMNS, read_columns, before=8, after=820),
    )
