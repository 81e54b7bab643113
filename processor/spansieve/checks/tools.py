"""What a tool's name and a call's arguments say."""

import re
from collections.abc import Iterator
from functools import lru_cache
from typing import Any

from spansieve.checks.phrases import all_languages
from spansieve.checks.words import split_camel_case
from spansieve_model.attributes import MAX_NAME_CHARS
from spansieve_model.json_values import Object, open_json

MAX_VALUES = 256

_READING = all_languages.words(lambda language: language.reading)
_CHANGING = all_languages.words(lambda language: language.changing)
_WORD = re.compile(r"[^\W\d_]+")
_NAMESPACE = re.compile(r"__|[./:]")
# "check_in" and "get_or_create" begin like a reading.
_PHRASAL = re.compile(r"^check (?:in|out)\b(?! (?:status|time|stock))")


def name_words(name: str) -> list[str]:
    return _WORD.findall(split_camel_case(name[:MAX_NAME_CHARS]).lower())


def changes_things(tool: str) -> bool:
    """True unless the name says that it reads: an unknown tool may back any claim."""
    return _changes_things(tool[:MAX_NAME_CHARS])


@lru_cache(1024)
def _changes_things(tool: str) -> bool:
    words = name_words(_NAMESPACE.split(tool)[-1])
    if not words or _PHRASAL.match(" ".join(words)):
        return True
    if words[0] in _READING and "and" not in words and "or" not in words:
        return False
    # Korean joins its words, and the verb comes last.
    reads = any(word in _READING or (not word.isascii() and word[-2:] in _READING) for word in words)
    return not reads or not _CHANGING.isdisjoint(words)


def argument_values(call: Object) -> Iterator[tuple[str, str | int]]:
    """The strings and integers at any depth, each with the name of its field."""
    found: list[tuple[str, Any]] = [("", open_json(call.get("arguments")))]
    for field, value in found:
        if isinstance(value, dict) and len(found) < MAX_VALUES:
            found += list(value.items())[:MAX_VALUES]
        elif isinstance(value, list) and len(found) < MAX_VALUES:
            found += [(field, each) for each in value[:MAX_VALUES]]
        elif type(value) in (str, int):
            yield str(field), value
