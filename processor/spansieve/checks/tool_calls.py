"""Reads a tool call: what the tool's name says that it does, and the values of its arguments."""

import re
from collections.abc import Iterator
from functools import lru_cache
from typing import Any

from spansieve.checks.phrases import all_languages
from spansieve.checks.phrases.all_languages import MEANINGS
from spansieve.checks.words import split_camel_case, stem
from spansieve_model.attributes import MAX_NAME_CHARS
from spansieve_model.json_values import Object, open_json

MAX_VALUES = 256

_READING = all_languages.words(lambda language: language.reading)
_CHANGING = all_languages.words(lambda language: language.changing)
_GENERAL = all_languages.words(lambda language: language.general)
_ACTS = all_languages.words(lambda language: (*language.acts, *language.edits, *language.meanings))
_CHANGES = frozenset(map(stem, _CHANGING | _ACTS | {*" ".join(MEANINGS.values()).split()})) - {""}
_VERBS = _CHANGES | frozenset(map(stem, _READING)) - {""}
_WORD = re.compile(r"[^\W\d_]+")
_NAMESPACE = re.compile(r"__|[./:]")
# "check_in" and "check_out" make changes, although "check" alone only reads.
_PHRASAL = re.compile(r"^check (?:in|out)\b(?! (?:status|time|stock))")


def name_words(name: str) -> list[str]:
    return _WORD.findall(split_camel_case(name[:MAX_NAME_CHARS]).lower())


def changes_things(tool: str) -> bool:
    """True unless the name shows that the tool only reads. An unfamiliar tool could have done anything."""
    return _changes_things(tool[:MAX_NAME_CHARS])


@lru_cache(1024)
def _changes_things(tool: str) -> bool:
    words = name_words(_NAMESPACE.split(tool)[-1])
    if not words or _PHRASAL.match(" ".join(words)):
        return True
    if words[0] in _READING and "and" not in words and "or" not in words:
        return False
    # Korean names are written without spaces, and end in the verb.
    reads = any(word in _READING or (not word.isascii() and word[-2:] in _READING) for word in words)
    return not reads or not _CHANGING.isdisjoint(words)


def names_a_change(tool: str) -> bool:
    """True only if the name says what the tool changes. A shell or an unfamiliar tool may change nothing."""
    words = name_words(_NAMESPACE.split(tool)[-1])
    return changes_things(tool) and _GENERAL.isdisjoint(words) and not _CHANGES.isdisjoint(map(stem, words))


def is_tool_verb(word: str) -> bool:
    """True for a verb such as "cancelling" or "check", which a model needs a tool to do."""
    return not _VERBS.isdisjoint(map(stem, (word, re.sub(r"(.)\1ing$", r"\1", word))))


def argument_values(call: Object) -> Iterator[tuple[str, str | int]]:
    """Yield (field name, value) for the strings and integers at any depth of the arguments."""
    found: list[tuple[str, Any]] = [("", open_json(call.get("arguments")))]
    for field, value in found:
        if isinstance(value, dict) and len(found) < MAX_VALUES:
            found += list(value.items())[:MAX_VALUES]
        elif isinstance(value, list) and len(found) < MAX_VALUES:
            found += [(field, each) for each in value[:MAX_VALUES]]
        elif type(value) in (str, int):
            yield str(field), value
