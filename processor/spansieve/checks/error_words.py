"""Reduces an error message to the words that are the same each time that the error happens."""

import re

from spansieve_model.placeholders import BRACKETED

MAX_ERROR_CHARS = 600
# Placeholders, quoted values, and tokens with a digit or the marks of a path or address.
_VALUE = re.compile(rf"""{BRACKETED.pattern}[가-힣]*|(?<!\w)(?:'[^'\s]*'|"[^"\s]*"|`[^`]*`)|(?<!\S)\S*[\d@/\\]\S*""")
_NAME = re.compile(r"\b([a-z]+,?)(?: +[A-Z][A-Za-z-]*+(?![.:]?\w|:))+")  # capitals within a sentence: a place, a code


def error_words(message: str) -> str:
    return " ".join(re.findall(r"\w+", _NAME.sub(r"\1", _VALUE.sub(" ", message[:MAX_ERROR_CHARS])).lower()))
