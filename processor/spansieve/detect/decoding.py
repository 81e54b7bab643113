"""Takes escapes, colour codes and look-alike characters off a text. Offsets map back without splitting any."""

import html
import re
import unicodedata
from bisect import bisect_right
from collections.abc import Callable, Iterable, Iterator
from typing import NamedTuple

from spansieve.detect.context_words import listed

# Escaped quotes become marks of their own, so that `"a\"b"` still reads as one quoted value.
ESCAPED_QUOTES = "″‴′"
_ROUNDS = 3  # such as an entity in a URL in a JSON string

Change = tuple[int, int, str]


class _Layer(NamedTuple):
    """For each change made, its place in the result and its place in the source."""

    starts: list[int]
    changes: list[Change]

    def source(self, index: int) -> tuple[int, int]:
        """The characters of the source that one character of the result came from."""
        at = bisect_right(self.starts, index) - 1
        if at < 0:
            return index, index + 1
        start, end, new = self.changes[at]
        past = index - self.starts[at] - len(new)
        return (start, end) if past < 0 else (end + past, end + past + 1)


class Decoded(NamedTuple):
    text: str
    layers: tuple[_Layer, ...] = ()

    def original(self, start: int, end: int) -> tuple[int, int]:
        for layer in reversed(self.layers):
            start, end = layer.source(start)[0], layer.source(end - 1)[1]
        return start, end


def decode(text: str) -> Decoded:
    if text.isascii() and not ("\\" in text or "%" in text or "&" in text or "+" in text or _has_escape(text)):
        return Decoded(text)
    layers: list[_Layer] = []
    for _ in range(_ROUNDS):
        before = len(layers)
        for mark, find_changes in _DISGUISES:
            if (mark in text if mark else not text.isascii()) and (changes := list(find_changes(text))):
                text, layer = _apply(text, changes)
                layers.append(layer)
        if len(layers) == before:
            break
    return Decoded(text, tuple(layers))


def _has_escape(text: str) -> bool:
    return "\x1b" in text or "^[" in text


def _apply(text: str, changes: list[Change]) -> tuple[str, _Layer]:
    pieces: list[str] = []
    starts, done, shift = [], 0, 0
    for start, end, new in changes:
        pieces += text[done:start], new
        starts.append(start + shift)
        shift += len(new) - (end - start)
        done = end
    pieces.append(text[done:])
    return "".join(pieces), _Layer(starts, changes)


def _utf8(start: int, data: bytes, width: int, other: str = "") -> Iterator[Change]:
    """A run of escaped bytes, each `width` characters wide. A byte that is not UTF-8 is read as `other`, or left."""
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
# JSON's and Python's, and the last two Markdown's.
_SIMPLE = {"n": "\n", "r": "\r", "t": "\t", "b": " ", "f": " ", "/": "/", "'": "′", "_": "_", "@": "@"}


def _backslashes(text: str) -> Iterator[Change]:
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


# The escape character as it is, as a shell script writes it, and as `cat -v` shows it.
_TERMINAL_CODE = re.compile(r"(?:\x1b|\\(?:033|e(?=\[[\d;]*m))|\^\[)(?:\[[\d;:?]{0,40}(?:([mK])|[A-Za-z])|(\(B))")


def _terminal_codes(text: str) -> Iterator[Change]:
    """A colour may change inside a word. Any other code moves the cursor, and so parts words."""
    for match in _TERMINAL_CODE.finditer(text):
        yield *match.span(), "" if match.lastindex else " "


_PERCENT = re.compile(r"%[0-9a-fA-F]{2}(?:%[0-9a-fA-F]{2})*+")


def _percents(text: str) -> Iterator[Change]:
    for match in _PERCENT.finditer(text):
        yield from _utf8(match.start(), bytes.fromhex(match[0].replace("%", "")), 3)


_ENTITY = re.compile(r"&(?:#[0-9]{1,7}|#[xX][0-9a-fA-F]{1,6}|[A-Za-z]{2,14});")


def _entities(text: str) -> Iterator[Change]:
    for match in _ENTITY.finditer(text):
        if len(character := html.unescape(match[0])) == 1:
            yield *match.span(), character


_FORM_WORD = rf"(?:[A-ZÀ-Þ]?[a-zß-ÿ]++|[A-Z]++|[0-9{listed('script', '')}()-]++)[,.]?"
_FORM_VALUE = re.compile(rf"""={_FORM_WORD}(?:\+{_FORM_WORD}){{1,40}}+(?![^&\s"'″])""")


def _form_spaces(text: str) -> Iterator[Change]:
    """`q=12+Main+St`. Only between plain words, since a plus also belongs to emails and base64."""
    for match in _FORM_VALUE.finditer(text):
        yield from ((at, at + 1, " ") for at in range(*match.span()) if text[at] == "+")


_INVISIBLE = "\u00ad\u034f\u180e\u200b-\u200f\u202a-\u202e\u2060-\u2064\u2066-\u2069\ufe00-\ufe0f\ufeff"
_DASHES = "\u2010\u2011\u2012\u2013\u2212\ufe63"
_WIDE = "\u00a0\u2000-\u200a\u202f\u3000\uff01-\uff5e\U0001d400-\U0001d7ff"
_DIGITS = "\u0660-\u0669\u06f0-\u06f9\u0966-\u096f"
_JOINING = "\u0300-\u036f\u1161-\u1175\u11a8-\u11c2"
_ODD = re.compile(f"[{_INVISIBLE}{_DASHES}{_WIDE}{_DIGITS}]")
_JOINED = re.compile(f"[{_JOINING}][{_JOINING}]{{0,3}}")


def _look_alikes(text: str) -> Iterator[Change]:
    for match in _ODD.finditer(text):
        character = match[0]
        if character in _DASHES:
            yield *match.span(), "-"
        elif character.isdecimal():
            yield *match.span(), str(int(character))
        else:
            plain = unicodedata.normalize("NFKC", character)
            yield *match.span(), "" if plain == character else plain


def _decomposed(text: str) -> Iterator[Change]:
    done = 0
    for match in _JOINED.finditer(text):
        start, end = max(match.start() - 1, done), match.end()
        if len(composed := unicodedata.normalize("NFC", text[start:end])) == 1 < end - start:
            yield start, end, composed
            done = end


# Each with a character that the text must have; none means any beyond ASCII.
_DISGUISES: tuple[tuple[str, Callable[[str], Iterable[Change]]], ...] = (
    ("\\", _backslashes),
    *((mark, _terminal_codes) for mark in ("\x1b", "^[", "\\033", "\\e[")),
    ("%", _percents),
    ("&", _entities),
    ("+", _form_spaces),
    ("", _look_alikes),
    ("", _decomposed),
)
