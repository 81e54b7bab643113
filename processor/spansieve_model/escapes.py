"""The one unescaper. It also maps a position in the unescaped text back to the text as it was sent."""

import html
import re
from bisect import bisect_right
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import NamedTuple

# An escaped quote becomes one of these marks, so that `"a\"b"` still reads as one quoted value.
ESCAPED_QUOTES = "″‴′"
_ROUNDS = 3  # escapes nest, such as an entity in a URL in a JSON string
_SURROGATE = re.compile("[\ud800-\udfff]")

Change = tuple[int, int, str]  # a range, and the text that replaces it
# A rule runs only on a text that contains its string. An empty string stands for any character outside ASCII.
Rule = tuple[str, Callable[[str], Iterable[Change]]]


class Offsets:
    """Maps positions in a changed text back to the text before the changes, which are sorted and disjoint."""

    def __init__(self, changes: list[Change]) -> None:
        self._changes = changes
        self._starts, shift = [], 0
        for start, end, new in changes:
            self._starts.append(start + shift)
            shift += len(new) - (end - start)

    def source(self, index: int) -> tuple[int, int]:
        """The range that the character at `index` came from."""
        at = bisect_right(self._starts, index) - 1
        if at < 0:
            return index, index + 1
        start, end, new = self._changes[at]
        past = index - self._starts[at] - len(new)
        return (start, end) if past < 0 else (end + past, end + past + 1)

    def __call__(self, index: int) -> int:
        return self.source(index)[0]


class Decoded(NamedTuple):
    text: str
    layers: Sequence[Offsets] = ()

    def original(self, start: int, end: int) -> tuple[int, int]:
        """The same range in the text as it was sent. It never splits an escape."""
        for layer in reversed(self.layers):
            start, end = layer(start), layer.source(end - 1)[1]
        return start, end


def apply_changes(text: str, changes: Iterable[Change]) -> str:
    parts: list[str] = []
    done = 0
    for start, end, new in changes:
        parts += text[done:start], new
        done = end
    return "".join([*parts, text[done:]])


def without_surrogates(text: str) -> str:
    return text if text.isascii() else _SURROGATE.sub("\ufffd", text)


def _utf8(start: int, data: bytes, width: int, other: str = "") -> Iterator[Change]:
    """Decode escaped bytes, each `width` characters wide. A byte that is not UTF-8 is read as `other`, if given."""
    for character in data.decode(errors="surrogateescape"):
        is_stray = "\udc80" <= character <= "\udcff"
        end = start + width * (1 if is_stray else len(character.encode()))
        if not is_stray:
            yield start, end, character
        elif other:
            yield start, end, bytes([ord(character) & 0xFF]).decode(other)
        start = end


_BACKSLASH = re.compile(
    r"\\(\\*+)(?:u([0-9a-fA-F]{4})|U(000[0-9a-fA-F]{5})|(x[0-9a-fA-F]{2}(?:\\\1x[0-9a-fA-F]{2})*+)"
    r"""|(Users\\++)|([nrtbf/"'_@]))?"""
)
# The last two are Markdown's escapes; the others are those of JSON and Python.
_SIMPLE = {"n": "\n", "r": "\r", "t": "\t", "b": " ", "f": " ", "/": "/", "'": "′", "_": "_", "@": "@"}


def backslashes(text: str) -> Iterator[Change]:
    """Any number of backslashes starts an escape, since each level of JSON in JSON doubles them."""
    for match in _BACKSLASH.finditer(text):
        start, end = match.span()
        more, short, long, data, users, letter = match.groups()
        if short or long:
            yield start, end, chr(int(short or long, 16))
        elif data:
            yield from _utf8(start, bytes.fromhex(data.replace("\\", "").replace("x", "")), len(more) + 4, "latin-1")
        elif users:  # the n of C:\Users\nancy is no escape
            yield start, match.start(5), "/"
            yield match.start(5) + len("Users"), end, "/"
        elif letter == '"':
            yield (start, end - 1, "\\") if len(more) % 2 else (start, end, "‴" if more else "″")
        elif letter:
            yield start, end, _SIMPLE[letter]
        elif more:
            yield start, end, "\\"


_PERCENT = re.compile(r"%[0-9a-fA-F]{2}(?:%[0-9a-fA-F]{2})*+")


def percents(text: str) -> Iterator[Change]:
    for match in _PERCENT.finditer(text):
        yield from _utf8(match.start(), bytes.fromhex(match[0].replace("%", "")), 3)


_ENTITY = re.compile(r"&(?:#[0-9]{1,7}|#[xX][0-9a-fA-F]{1,6}|[A-Za-z]{2,14});")


def entities(text: str) -> Iterator[Change]:
    for match in _ENTITY.finditer(text):
        if len(character := html.unescape(match[0])) == 1:
            yield *match.span(), character


def unescape(text: str, rules: Sequence[Rule] = (("\\", backslashes), ("%", percents), ("&", entities))) -> Decoded:
    """For text whose syntax is unknown, such as a repr, a stack trace or a URL. `json_lexer` reads JSON exactly."""
    layers: list[Offsets] = []
    for _ in range(_ROUNDS):
        before = len(layers)
        for mark, find_changes in rules:
            if (mark in text if mark else not text.isascii()) and (changes := list(find_changes(text))):
                text = apply_changes(text, changes)
                layers.append(Offsets(changes))
        if len(layers) == before:
            break
    return Decoded(text, layers)


def readings(text: str) -> list[Decoded]:
    """The text as sent and, if that differs, unescaped. A search needs both: `\\f` in `CORP\\fred` is no escape."""
    if "\\" not in text and "%" not in text and "&" not in text:
        return [Decoded(text)]
    decoded = unescape(text)
    return [Decoded(text), decoded._replace(text=without_surrogates(decoded.text))] if decoded.layers else [decoded]
