"""Finds the strings and numbers of a JSON text, with their offsets.

A parser cannot do this job: it forgets offsets, drops repeated keys, rounds numbers, and gives up on text that is
cut short or deeply nested. The lexer asks only that tokens be JSON and that values be set apart by punctuation.
"""

import json
import re
import sys
from json.decoder import scanstring  # type: ignore[attr-defined]
from json.encoder import encode_basestring
from typing import NamedTuple

from spansieve_model.escapes import Offsets, without_surrogates

STRING_BODY = r'[^"\\]*+(?:\\.[^"\\]*+)*+'
LOOKS_LIKE_JSON = re.compile(r'[\s\ufeff]*+[\[{"]')
_ESCAPE = re.compile(r'\\(?:["\\/bfnrt]|u(?i:d[89ab][0-9a-f]{2})\\u(?i:d[c-f][0-9a-f]{2})|u[0-9a-fA-F]{4})')
_LONGEST_ESCAPE = 12  # a surrogate pair
_AFTER_VALUE = r"\s*+(?:,|(?=[\]}])|\Z)"
# One match takes a key together with its value. Fractions hold nothing personal, so a row of them is one token.
_TOKEN = re.compile(
    rf"""[\s\ufeff]*+(?:"(?P<key>{STRING_BODY})"\s*+:\s*+)?+(?:
        "(?P<string>{STRING_BODY})"{_AFTER_VALUE}
      | (?P<open>[\[{{])
      | (?P<close>[\]}}])\s*+,?
      | (?P<number>-?\d++(?:\.0++)?){_AFTER_VALUE}
      | (?P<other>
            (?:-?\d++\.0*+[1-9]\d*+(?:[eE]-\d++)?\s*+,\s*+)++
          | (?:-?\d++(?:\.\d++)?(?:[eE][+-]?\d++)?|true|false|null|NaN|-?Infinity){_AFTER_VALUE}
        )
      | "(?P<unclosed>{STRING_BODY})\\?\Z
      |
    )""",
    re.VERBOSE | re.DOTALL | re.ASCII,
)


class Container:
    """An object or an array. `key` is its name in `outer`, if it has one, and `start` is just inside its bracket."""

    __slots__ = ("closer", "key", "keys", "outer", "start")

    def __init__(self, outer: "Container | None", key: str | None, closer: str, start: int = 0) -> None:
        self.outer = outer
        self.key = key
        self.closer = closer
        self.start = start
        self.keys: list[str] = []


class Leaf(NamedTuple):
    """A string or a whole number. For a string, `start` and `end` are inside the quotes, and `text` is unescaped."""

    start: int
    end: int
    text: str
    is_string: bool
    key: str | None
    container: Container


class Lexed(NamedTuple):
    leaves: list[Leaf]
    keys: list[tuple[str, tuple[int, int], Container]]
    containers: list[Container]  # outer ones first; the first one stands for the whole text
    end: int  # where JSON stopped
    innermost: Container  # the container that is still open at `end`
    key: str | None  # the key that still lacks its value at `end`


def lex(text: str, start: int = 0, *, one_value: bool = False) -> Lexed:
    root = container = Container(None, None, "")
    leaves: list[Leaf] = []
    keys: list[tuple[str, tuple[int, int], Container]] = []
    containers = [root]
    key: str | None = None
    for match in _TOKEN.finditer(text, start):  # the pattern can match nothing, so it never skips
        token = match.lastgroup
        if token is None:
            break
        if (key := match["key"]) is not None:
            key = unescape_json(key) if "\\" in key else key
            container.keys.append(key)
            keys.append((key, match.span("key"), container))
        if token == "string" or token == "unclosed":
            leaves.append(Leaf(*match.span(token), unescape_json(match[token]), True, key, container))
        elif token == "number":
            leaves.append(Leaf(*match.span(token), match[token], False, key, container))
        elif token == "open":
            container = Container(container, key, "]" if match[token] == "[" else "}", match.end())
            containers.append(container)
        elif token == "close":
            container = container.outer or root
            if one_value and container is root:
                key = None
                break
        if token != "key":
            key = None
    return Lexed(leaves, keys, containers, match.end(), container, key)


def unescape_json(body: str) -> str:
    """Decode the inside of a JSON string. A bad escape stays as it is, and a lone surrogate becomes U+FFFD."""
    if "\\" not in body:
        return body
    try:
        text: str = scanstring(body + '"', 0, False)[0]
    except ValueError:
        text = _ESCAPE.sub(lambda match: json.loads(f'"{match[0]}"'), body)
    return without_surrogates(text)


def escape_json(text: str) -> str:
    return encode_basestring(text)[1:-1]


def json_offsets(body: str, last: int = sys.maxsize) -> Offsets:
    """Maps positions up to `last` in `unescape_json(body)` back to `body`. Each escape stands for one character."""
    escapes = _ESCAPE.finditer(body, 0, min(len(body), _LONGEST_ESCAPE * (last + 1)))
    return Offsets([(*match.span(), "?") for match in escapes])
