"""Tells a random or encoded token from words and identifiers."""

import binascii
import re
from functools import lru_cache

_RUN = re.compile(r"[A-Za-z0-9]+")
_PIECE = re.compile(r"[A-Z]?[a-z]+|[A-Z]+(?![a-z])|\d+")
# Letter sequences that English words and their usual abbreviations hardly ever have.
_UNSPEAKABLE = re.compile(r"(?i)\A[^aeiouy]+\Z|[^aeiouy]{6}|q[^ul]|[jvx][bdfgjkqwz]|[bcfghkmpvwz][qx]|[cfghkpvwz][jz]")
_SHORTEST_WORD, _LONG_JUMBLE = 3, 12
_FEWEST_PIECES = 4
_JUDGED = 256
_URL_SAFE = str.maketrans("-_", "+/")
_CONTROL = re.compile(r"[\x00-\x08\x0b\x0c\x0e-\x1a\x1c-\x1f\x7f-\x9f]")
_PROSE = re.compile(r"\w[ :=]+\S+\s+\S|\w: \S|\A\s*[{\[<]|\A\w+:(?:v\d:)?\d+\Z")


@lru_cache(4096)
def _looks_random(token: str) -> bool:
    odd = in_words = in_others = 0
    for run in _RUN.findall(token):
        pieces = _PIECE.findall(run)
        for piece in pieces:
            if len(piece) >= _SHORTEST_WORD and piece.isalpha() and not _UNSPEAKABLE.search(piece):
                in_words += len(piece)
            elif len(pieces) > 2:  # `70B` and `gpt4` are how people write names
                odd, in_others = odd + 1, in_others + len(piece)
            elif len(piece) >= _LONG_JUMBLE and piece.isalpha() and len(_UNSPEAKABLE.findall(piece)) > 1:
                return len(set(piece)) > 8
    return (
        odd >= _FEWEST_PIECES and (odd >= 2 * _FEWEST_PIECES or 2 * in_others >= in_words) and 5 * in_others > in_words
    )


def looks_random(token: str) -> bool:
    """Whether the token falls into many pieces that are no words, where its letter case changes or digits start."""
    return _looks_random(token[:_JUDGED])


def has_words(token: str) -> bool:
    """Whether a part between the token's separators is a real word, as in a model's name."""
    runs = (run.rstrip("0123456789") for run in _RUN.findall(token[:_JUDGED]))
    return any(len(run) > 3 and run.isalpha() and run[1:].islower() and not _UNSPEAKABLE.search(run) for run in runs)


def from_base64(token: str) -> str | None:
    """The text that the token encodes, or None if it is not base64 or encodes binary data."""
    try:
        text = binascii.a2b_base64(token.translate(_URL_SAFE).rstrip("=") + "==").decode()
    except ValueError:
        return None
    return None if _CONTROL.search(text) else text


def is_encoded_prose(token: str) -> bool:
    """Base64 of a sentence or a document, which the rules can read. Base64 of a lone word may be a password."""
    return bool(_PROSE.search(from_base64(token) or ""))
