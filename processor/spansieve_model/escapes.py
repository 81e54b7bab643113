"""Text with its escapes undone, and the way back from a place in it to the place in the text as sent."""

import json
import re
import sys
from bisect import bisect_left
from json.decoder import scanstring  # type: ignore[attr-defined]
from json.encoder import encode_basestring
from urllib.parse import unquote

# In both patterns a match stands for exactly one character.
JSON_ESCAPE = re.compile(r'\\(?:["\\/bfnrt]|u(?i:d[89ab][0-9a-f]{2})\\u(?i:d[c-f][0-9a-f]{2})|u[0-9a-fA-F]{4})')
LOOSE_ESCAPE = re.compile(
    r"\\(?<!\\\\)\\*+(?:[nrt]|u[0-9a-fA-F]{4})|%(?i:[0-7][0-9a-f]|(?:[cd]|e[0-9a-f]%[89ab])[0-9a-f]%[89ab][0-9a-f])"
)
_SURROGATE = re.compile("[\ud800-\udfff]")


def without_surrogates(text: str) -> str:
    return text if text.isascii() else _SURROGATE.sub("\ufffd", text)


def unescape_json(body: str) -> str:
    """The inside of a JSON string. A bad escape stays as it is, and a lone surrogate becomes U+FFFD."""
    if "\\" not in body:
        return body
    try:
        text: str = scanstring(body + '"', 0, False)[0]
    except ValueError:
        text = JSON_ESCAPE.sub(lambda match: json.loads(f'"{match[0]}"'), body)
    return without_surrogates(text)


def escape_json(text: str) -> str:
    return encode_basestring(text)[1:-1]


def unescape_loosely(text: str) -> str:
    """For text that is not JSON: reprs, stack traces and URLs."""
    if "\\" not in text and "%" not in text:
        return text
    return without_surrogates(LOOSE_ESCAPE.sub(_loose_character, text))


def _loose_character(match: re.Match[str]) -> str:
    if match[0][0] == "%":
        return unquote(match[0])[0]
    code = match[0].lstrip("\\")
    return chr(int(code[1:], 16)) if code[0] == "u" else "\n"


class Offsets:
    """Maps an offset in the unescaped text to the offset in `escaped`, for offsets up to `last`."""

    def __init__(self, escaped: str, escape: re.Pattern[str], last: int = sys.maxsize) -> None:
        self._places: list[int] = []
        self._shifts = [0]
        shift = 0
        for match in escape.finditer(escaped):
            start, end = match.span()
            if start - shift >= last:
                break
            self._places.append(start - shift)
            shift += end - start - 1
            self._shifts.append(shift)

    def __call__(self, offset: int) -> int:
        return offset + self._shifts[bisect_left(self._places, offset)]
