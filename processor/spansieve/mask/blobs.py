"""Replaces base64 media and content written as numbers, which no recogniser can read, with a type, size and hash."""

import base64
import re
from collections.abc import Iterator

from spansieve.config.keys import Key
from spansieve.mask.edits import Edit
from spansieve_model.encoded import Encoded
from spansieve_model.placeholders import MEDIA_TYPE

OPAQUE = "application/octet-stream"
SHORTEST = 200
# These patterns also run on raw JSON, where a slash or a line break may be escaped.
_SLASH = r"(?:\\*+/)"
_BREAK = r"(?:\r?\n|(?:\\++r)?\\++n)"
_RUN = rf"[A-Za-z0-9+/_-]*+(?:{_SLASH}[A-Za-z0-9+/_-]*+)*+={{0,2}}"
_LINES = rf"(?:[A-Za-z0-9+/]{{60,76}}+{_BREAK}){{3,}}+(?:[A-Za-z0-9+/]{{4}})*+(?:[A-Za-z0-9+/]{{2,3}}={{1,2}})?"
_BLOB = re.compile(
    rf"data:(?P<type>[\w.+-]{{1,20}}{_SLASH}[\w.+-]{{1,80}})?(?:;[\w=.-]{{1,60}}){{0,4}};base64,(?P<uri>{_LINES}|{_RUN})"
    rf"|(?:(?<![\w+/.\\-])|(?<=\\[nrt])|(?<=\\u[0-9a-f]{{4}}))"
    rf"(?=[A-Za-z0-9+/_-]{{24}})(?![\w+/-]*+(?<=data):)(?P<bare>{_LINES}|{_RUN})",
    re.ASCII,
)
_IN_A_RUN = bytes(bool(re.match(rb"[\w+/=\\\r\n-]", bytes([each]))) for each in range(256))
_LONG_RUN = b"\1" * SHORTEST
_PACKING = re.compile(r"\\+[rn]?|[\r\n]")
_WHOLE = re.compile(r"[A-Za-z0-9+/_-]{16,}+={0,2}")
_SIGNATURES = {
    "iVBORw0KGg": "image/png",
    "/9j/": "image/jpeg",
    "R0lGOD": "image/gif",
    "JVBERi": "application/pdf",
    "SUQz": "audio/mpeg",
    "T2dnUw": "audio/ogg",
    "UEsDB": "application/zip",
}


def find_blobs(text: str, key: Key) -> Iterator[Edit]:
    if ";base64," not in text and (len(text) < SHORTEST or _LONG_RUN not in _marked(text)):
        return
    for match in _BLOB.finditer(text):
        start, end = match.span()
        if match["uri"]:
            yield Edit(start, end, describe(match["uri"], key, match["type"] or ""))
        elif end - start >= SHORTEST and _is_base64(match[0]) and not _is_part_of_a_secret(text, start, end):
            yield Edit(start, end, describe(match[0], key))


def _marked(text: str) -> bytes:
    return text.encode(errors="replace").translate(_IN_A_RUN)


def is_whole_blob(text: str) -> bool:
    """Whether the whole text is base64. It is asked only of fields that hold media, so a short text counts too."""
    return _WHOLE.fullmatch(text) is not None and _is_base64(text)


def describe(encoded: str, key: Key, declared: str = "") -> str:
    data = (_PACKING.sub("", encoded) if "\\" in encoded or "\n" in encoded else encoded).rstrip("=")
    media_type = declared.replace("\\", "").lower()
    if not re.fullmatch(MEDIA_TYPE, media_type):
        media_type = next((type for start, type in _SIGNATURES.items() if data.startswith(start)), OPAQUE)
    return key.blob(media_type, len(data) * 3 // 4, data)


def of_encoded(encoded: Encoded, key: Key) -> str:
    """A file gets the same placeholder as it does in base64."""
    return key.blob(*encoded) if encoded.media_type else describe(base64.b64encode(encoded.data).decode(), key)


def _is_base64(run: str) -> bool:
    """Tell base64 from a hex dump, a path or a row of dashes. Silence and padding are encoded as a row of A."""
    sample = run[:1024]
    if run.startswith(tuple(_SIGNATURES)) or "AAAAAAAA" in sample:
        return True
    capitals = sum(map(str.isupper, sample))
    return 0.2 * len(sample) < capitals < 0.8 * len(sample) and sample != sample.upper()


def _is_part_of_a_secret(text: str, start: int, end: int) -> bool:
    """Whether this is a segment of a JWT or the body of a private key, which the detector masks as secrets."""
    is_token = text.startswith("eyJ", start) and text.startswith(".", end)
    return is_token or "KEY-----" in text[max(start - 16, 0) : start]
