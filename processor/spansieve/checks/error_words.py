"""Reduces an error message to the words that are the same each time that the error happens."""

import re

from spansieve_model.placeholders import BRACKETED

MAX_ERROR_CHARS = 600
# Values: quoted text, any token with a digit or the marks of a path or address, and names after a sentence's start.
_VALUE = re.compile(
    rf"""{BRACKETED.pattern}[가-힣]*|(?<!\w)(?:'[^'\s]*'|"[^"\s]*"|`[^`]*`)|(?<!\S)\S*[\d@/\\]\S*"""
    r"|(?<=[a-z,] )(?:[A-Z][A-Za-z-]*+(?![.:]?\w|:) ?)+"
)


def error_words(message: str) -> str:
    return " ".join(re.findall(r"\w+", _VALUE.sub(" ", message[:MAX_ERROR_CHARS]).lower()))
