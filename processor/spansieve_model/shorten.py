"""Cuts a text to a size and marks the cut. JSON stays valid, even JSON inside a JSON string."""

import re
from collections.abc import Callable
from contextlib import suppress

from spansieve_model.json_lexer import (
    LOOKS_LIKE_JSON,
    STRING_BODY,
    Container,
    Lexed,
    escape_json,
    json_offsets,
    lex,
    unescape_json,
)
from spansieve_model.json_values import raw_items, raw_members
from spansieve_model.placeholders import BRACKETED, CUT

# Takes free text and an offset to cut at, and returns that offset or an earlier one that is safer.
Retreat = Callable[[str, int], int]
LOOK_AROUND = 8192
MAX_LEVELS = 32
_STRING = re.compile(STRING_BODY, re.DOTALL)
_SHORTEST_CUT_STRING = 32
_LONGEST_TOKEN = 64
_MESSAGE = re.compile(r'"(?:role|kwargs)"\s*:|"type"\s*:\s*"(?:human|ai)"')
_CUT_PARTS = f'{{"role":"system","parts":[{{"type":"text","content":"{CUT}"}}]}}'
_CUT_CONTENT = f'{{"role":"system","content":"{CUT}"}}'
_ROOM_FOR_MESSAGES, _HISTORY_LEVELS = 200, 4


def outside_placeholders(text: str, at: int) -> int:
    opening = text.rfind("<", 0, at)
    placeholder = BRACKETED.match(text, opening) if opening >= 0 else None
    return opening if placeholder and placeholder.end() > at else at


def is_over(text: str, max_bytes: int) -> bool:
    return len(text) * 4 > max_bytes and (len(text) if text.isascii() else len(text.encode())) > max_bytes


def shorten(text: str, max_bytes: int, retreat: Retreat = outside_placeholders) -> str:
    """`text` if it fits, else its beginning and the mark `<CUT>`, in at most `max_bytes` of UTF-8.

    A list of messages loses its middle instead, because the newest messages are the ones that the call is about."""
    if not is_over(text, max_bytes):
        return text
    if history := history_in(text, max_bytes):
        before, messages, after = history
        return before + _newest(messages, max_bytes - len((before + after).encode()), retreat) + after
    at = len(text[:max_bytes].encode()[: max_bytes - min(max_bytes // 2, 32)].decode(errors="ignore"))
    while at > 0:
        kept, ending = _cut(text, at, retreat, MAX_LEVELS)
        short = text[:kept] + ending
        size = len(short.encode())
        if size <= max_bytes:
            return short
        at = min(kept * max_bytes // size, at - 1)
    return (f'["{CUT}"]' if LOOKS_LIKE_JSON.match(text) else CUT)[:max_bytes]


def history_in(text: str, max_bytes: int) -> tuple[str, list[str], str] | None:
    """The list of messages that makes up most of a JSON text, if cutting it can bring the text down to `max_bytes`.

    Returns the text before the list, the JSON of each message, and the text after the list."""
    inner = text.strip()
    with suppress(ValueError, RecursionError):
        for _ in range(_HISTORY_LEVELS):
            is_list = inner.startswith("[")
            items = [str(each, "utf-8") for each in (raw_items(inner) if is_list else raw_members(inner).values())]
            if is_list and len(items) > 1 and all(each[0] == "{" for each in items) and _MESSAGE.search(items[-1]):
                before, _, after = text.partition(inner)
                return None if is_over(before + after, max_bytes - _ROOM_FOR_MESSAGES) else (before, items, after)
            inner = max(items, key=len)
    return None


def _newest(messages: list[str], max_bytes: int, retreat: Retreat) -> str:
    """The first message, which often has the instructions, a mark for those left out, and the newest that fit."""
    mark = _CUT_PARTS if '"parts"' in messages[0] else _CUT_CONTENT
    room = max_bytes - len(mark) - len("[,,]")
    first, rest = messages[:1], messages[1:]
    share = max(room // 4, room - sum(len(each.encode()) + 1 for each in rest))
    if share < _ROOM_FOR_MESSAGES // 2:
        first, rest = [], messages[:]
    first = [shorten(each, share, retreat) for each in first]
    room -= len("".join(first).encode())
    kept = [shorten(rest.pop(), room, retreat)]
    room -= len(kept[0].encode())
    while rest and (room := room - len(rest[-1].encode()) - 1) >= 0:
        kept.append(rest.pop())
    return f"[{','.join([*first, *[mark] * bool(rest), *reversed(kept)])}]"


def _cut(text: str, at: int, retreat: Retreat, levels: int) -> tuple[int, str]:
    """Return how many characters to keep (no more than `at`), and the text to append to them."""
    if levels and LOOKS_LIKE_JSON.match(text, 0, at):
        lexed = lex(text[:at])
        if (lexed.leaves or len(lexed.containers) > 1) and _reaches(text, lexed.end, at):
            return _cut_json(text, at, lexed, retreat, levels)
    return retreat(text, at), CUT


def _reaches(text: str, end: int, at: int) -> bool:
    """Whether JSON that lexes up to `end` was stopped only by the cut, in the middle of a word or a number."""
    return end == at or (at - end < _LONGEST_TOKEN and lex(text[: at + _LONGEST_TOKEN], end).end > at)


def _cut_json(text: str, at: int, lexed: Lexed, retreat: Retreat, levels: int) -> tuple[int, str]:
    last = lexed.leaves[-1] if lexed.leaves else None
    kept = lexed.end
    if last and not text[last.end : kept].strip('"\\ \t\r\n'):
        # The cut is in this token, or right after it, where it is not yet known to be whole or to be a value.
        is_value = last.key is not None or last.container.closer != "}"
        if last.is_string and is_value and len(last.text) >= _SHORTEST_CUT_STRING:
            kept, ending = _cut_string(text, last.start, last.end, retreat, levels)
            return kept, f'{ending}"{_closers(last.container)}'
        kept, lexed = last.start - last.is_string, lexed._replace(key=last.key)
    before = text[:kept].rstrip()[-1:]
    if not lexed.innermost.closer and before:
        return kept, CUT
    member = f'"{CUT}":true' if lexed.innermost.closer == "}" and lexed.key is None else f'"{CUT}"'
    return kept, "," * (before not in "[{,:") + member + _closers(lexed.innermost)


def _cut_string(text: str, start: int, at: int, retreat: Retreat, levels: int) -> tuple[int, str]:
    whole = _STRING.match(text, start, at + LOOK_AROUND)
    body = whole[0] if whole else ""
    inner, offsets = unescape_json(body), json_offsets(body)
    place = min(len(unescape_json(text[start:at])), len(inner))
    while start + offsets(place) > at:  # `at` is inside an escape
        place -= 1
    kept, ending = _cut(inner, place, retreat, levels - 1)
    return start + offsets(kept), escape_json(ending)


def _closers(container: Container | None) -> str:
    closers = []
    while container:
        closers.append(container.closer)
        container = container.outer
    return "".join(closers)
