"""Splits a long JSON text into the segments that agents resend, so that each can be looked up in the cache."""

import re
from itertools import groupby

from spansieve.mask.columns import HEADER_KEYS, PARAMETER_KEYS, ROWS
from spansieve.mask.fields import NO_FIELD, VALUE_KEYS, Field, is_program_key
from spansieve_model.json_values import raw_items, raw_members

SHORTEST = 512
_DEEPEST = 5
_LIST_OF_CONTAINERS = re.compile(r"\s*\[\s*[\[{]")
_OBJECT = re.compile(r"\s*\{")
_MEMBER = re.compile(r'\s*[{,]\s*("([^"\\]*)"\s*:)\s*')
_CHUNK = re.compile(r'"(?:token|word|delta|done|candidates|chunk|start)"\s*:|Chunk"')
_ROLE = re.compile(r'"role"\s*:\s*"(?:(?:user|tool)"|(\w+))')  # the group is a role whose text may be streamed
_SHORTEST_ITEM = 48  # on average

# Punctuation, or a fragment of JSON with its field. Joining the texts gives the original.
Part = str | tuple[str, Field]


def split(text: str, field: Field, depth: int = _DEEPEST) -> list[Part] | None:
    """Split a list into its items, and an object that holds a list into its members. Returns None for anything else.

    Tables and streams stay whole, because a row needs its header and a chunk needs its neighbours.
    """
    if len(text) < SHORTEST or not depth:
        return None
    try:
        if _LIST_OF_CONTAINERS.match(text) and not ROWS.match(text):
            return _split_list(text, field, depth)
        if _OBJECT.match(text) and "[" in text:
            return _split_object(text, field, depth)
    except (ValueError, RecursionError):  # not strict JSON: the lexer takes it whole
        pass
    return None


def _split_list(text: str, field: Field, depth: int) -> list[Part] | None:
    items = raw_items(text)
    middle = str(items[len(items) // 2], "utf-8")
    if len(items) > 1 and middle[0] == "{" and (_CHUNK.search(middle) or len(text) < _SHORTEST_ITEM * len(items)):
        return None
    at = done = text.index("[") + 1
    parts: list[Part] = [text[:at]]
    for role, run in groupby((str(raw, "utf-8") for raw in items), _streamed_role):
        places = []
        for item in run:
            places.append((start := text.index(item[0], at), at := start + len(item)))
        for start, end in [(places[0][0], at)] if role else places:  # the messages of one turn may be its chunks
            item = text[start:end]
            parts += [text[done:start], *((item[0] == "[" and split(item, field, depth - 1)) or [(item, field)])]
            done = end
    return [*parts, text[at:]]


def _streamed_role(item: str) -> str | None:
    return match[1] if item[0] == "{" and (match := _ROLE.search(item)) else None


def _split_object(text: str, field: Field, depth: int) -> list[Part] | None:
    members = raw_members(text)
    siblings = frozenset(members)
    if siblings & VALUE_KEYS or not all(is_program_key(key) and "." not in key for key in members):
        return None
    is_table = not siblings.isdisjoint(HEADER_KEYS) and ROWS.search(text)
    is_query = not siblings.isdisjoint(PARAMETER_KEYS) and not siblings.isdisjoint(("sql", "query", "statement"))
    if is_table or is_query or "role" in siblings:
        return None
    parts: list[Part] = []
    at = 0
    for key, raw in members.items():
        value, head = str(raw, "utf-8"), _MEMBER.match(text, at)
        # The decoder keeps only one of two equal keys, so each member is checked against the text.
        if not head or head[2] != key or not text.startswith(value, head.end()):
            return None
        inner = Field(key, field.key, siblings)
        parts += [text[at : head.start(1)], (head[1], NO_FIELD), text[head.end(1) : head.end()]]
        parts += split(value, inner, depth - 1) or [(value, inner)]
        at = head.end() + len(value)
    return [*parts, text[at:]] if text[at:].strip() == "}" else None
