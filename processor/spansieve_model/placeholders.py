"""The placeholders that masking writes in place of text. Text that already has one of these forms is left alone."""

import re
from collections.abc import Iterable

UNMASKABLE = "<UNMASKABLE>"
CUT = "<CUT>"
DIGITS = 12
DIGEST = f"[0-9a-f]{{{DIGITS}}}"
TYPE = "[A-Z][A-Z0-9_]{0,63}"
MEDIA_TYPE = r"(?:application|audio|font|image|model|text|video)/[a-z0-9][a-z0-9.+-]{0,79}"

PSEUDONYM = re.compile(rf"<({TYPE})_{DIGEST}>")  # the group is the type
PSEUDONYM_END = re.compile(f"_{DIGEST}>")
HASHED = re.compile(f"<CONTENT_{DIGEST}>")
HIDDEN = re.compile(f"{HASHED.pattern}|{UNMASKABLE}")  # nothing of the text is left
PLACEHOLDER = re.compile(rf"{PSEUDONYM.pattern}|<BLOB:{MEDIA_TYPE}:\d{{1,9}}:{DIGEST}>|{UNMASKABLE}|{CUT}")
BRACKETED = re.compile(r"<[A-Z][^<>]*+>")  # any of them, or an operator's `<TYPE:result>`


def pseudonym(type: str, digest: str) -> str:
    return f"<{type}_{digest[:DIGITS]}>"


def hashed(digest: str) -> str:
    return pseudonym("CONTENT", digest)


def blob(media_type: str, size: int, digest: str) -> str:
    return f"<BLOB:{media_type}:{size}:{digest[:DIGITS]}>"


def is_hashed(value: object) -> bool:
    return isinstance(value, str) and HASHED.fullmatch(value) is not None


def is_hidden(value: object) -> bool:
    return isinstance(value, str) and HIDDEN.fullmatch(value) is not None


def of_types(types: Iterable[str]) -> re.Pattern[str]:
    """A pattern for the placeholders of these types, with or without a digest, and for `<UNMASKABLE>`."""
    return re.compile(f"<(?:{'|'.join(sorted(types))})(?:_{DIGEST})?>|{UNMASKABLE}")
