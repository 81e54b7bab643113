"""Recognises content that is written as numbers: token ids, embedding vectors, and bytes in lists, reprs or hex."""

import re
from array import array
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from opentelemetry.proto.common.v1.common_pb2 import AnyValue

from spansieve_model.json_lexer import Container, Lexed
from spansieve_model.placeholders import CUT

TOKEN_IDS = "application/x-token-ids"
EMBEDDING = "application/x-embedding"
BYTES = ""  # their first few tell the media type
BUFFER = "Buffer"  # the label of a list that its syntax declares to be bytes


class Encoded(NamedTuple):
    media_type: str
    size: int  # in tokens, dimensions or bytes
    data: bytes  # the same however the numbers were written


Found = tuple[int, int, Encoded]

_LONG = 32  # a shorter list needs a label, unless it spells a text
_LARGEST_TOKEN = 300_000
_TOKENS_LABEL = re.compile(
    r"(?:^|[._])(?:inputs?|prompts?)(?:\.value|\.\d+)?$|^tokens$|(?i:token|input|output)_?[iI]ds$"
)
_VECTOR_LABEL = re.compile(r"(?i)(?:embedding|vector)s?$")
_SIZES_LABEL = re.compile(r"(?i)shape|dim|size|count|length|ind(?:ex|ices)|status")

_NUMBER = r"-?\d{1,20}+(?:\.\d*+)?+(?:[eE][+-]?\d{1,3})?+"
_GAP = r"(?:[\s,]|\\++n)"
_ITEM = re.compile(_NUMBER)
_MEMBER = re.compile(r":\s*(-?\d+)")
# What follows the bracket of a list, or of a typed array as JavaScript writes it in JSON. It may be cut short.
_INSIDE = (
    rf"""{_GAP}*+(?:(?P<items>{_NUMBER}(?:{_GAP}++{_NUMBER})*+)"""
    rf"""|(?P<members>(?=\\*+["']?0\b)(?:{_GAP}*+(?:\\*+["'])?\d++(?:\\*+["'])?:\s*+-?\d{{1,3}}+(?![\d.]))++))"""
    rf"""(?:{_GAP}*+(?P<closer>[\])}}])|(?={_GAP}*+(?:\Z|(?:"\d+":\s*)?"?{CUT}|\.\.\.|…)))"""
)
_IN_JSON = re.compile(_INSIDE, re.ASCII)
_IN_PROSE = re.compile(rf"[\[({{]{_INSIDE}", re.ASCII)
_LABEL = re.compile(r"""(\w+)(?:\\*["']: ?| ?= ?)(?:[\w.]+\()?[\[\s]*\Z""")
_BETWEEN_ROWS = re.compile(rf"{_GAP}*")
_DECLARES_BYTES = re.compile(r"""["']Buffer\\*["']|Uint8Array|bytes\(|bytearray\(|byte\[\]""")

_REPR = re.compile(r"""b(?<!\wb)(['"])((?:\\.|(?!\1)[^\\\n])*+)""")
_ESCAPE = re.compile(rb"\\(?:x([0-9a-fA-F]{2})|(.))")
_SINGLY_ESCAPED = re.compile(r"(?<!\\)\\x")
_ESCAPED = {b"n": b"\n", b"r": b"\r", b"t": b"\t"}
_HEX = "[0-9a-fA-F]"
_DUMP = re.compile(
    rf"(?<![\w.:-])(?:(?P<lines>(?:{_HEX}{{7,8}}:? {{1,2}}(?:{_HEX}{{2}} {{0,2}}){{16}}[^\n]{{0,20}}+(?:\n|\Z)){{2,}}+"
    rf"(?:{_HEX}{{7,8}}:? [^\n]{{1,70}}+)?)|(?:0x)?{_HEX}{{2}}(?:[\s,]{{1,12}}+(?:0x)?{_HEX}{{2}}\b){{{_LONG - 1},}}+"
    rf"|(?<=<Buffer ){_HEX}{{2}}(?: {_HEX}{{2}}\b)*+|(?:0x)?{_HEX}{{200,}}+(?![\w+/=]))"
)
_DUMP_LINE = re.compile(rf"^\w+:? {{1,2}}((?:{_HEX}{{2}} {{0,2}}){{1,16}})", re.MULTILINE)
_HEX_AS_ZEROS = bytes.maketrans(b"123456789abcdefABCDEF", b"0" * 21)
_SIGNS_OF_A_DUMP = re.compile(rb"00(?: 00 00 00|00 0000 0000 0000 0000|,\s*0x00,|0{198})")


def may_be_in(text: str) -> bool:
    """A quick test. Where it is False, `in_prose` finds nothing."""
    return "\\x" in text or _IN_PROSE.search(text) is not None or _may_hold_a_dump(text)


def of_numbers(numbers: Sequence[float], label: str, is_embedding_call: bool = False) -> Encoded | None:
    """What a list encodes, or None for ordinary numbers. `label` is the name of its field."""
    low, high, count, label = min(numbers), max(numbers), len(numbers), label[-64:]
    is_whole = all(float(each).is_integer() for each in numbers)
    is_long = count >= _LONG and sorted(numbers) not in (list(numbers), list(reversed(numbers)))
    if (count >= 8 and _VECTOR_LABEL.search(label)) or (is_long and not is_whole and -16 < low < 0 < high < 16):
        return Encoded(EMBEDDING, count, array("d", numbers).tobytes())
    if not is_whole:
        return None
    if -128 <= low <= high < 256:  # Java's bytes are signed
        data = bytes([int(each) & 0xFF for each in numbers])
        if label == BUFFER or (is_long and (high > 100 or low < -64)) or _is_text(data):
            return Encoded(BYTES, count, data)
    is_named = _TOKENS_LABEL.search(label) or (is_embedding_call and not _SIZES_LABEL.search(label))
    # Token ids range widely, where the ids of records have about the same size.
    if 0 <= low <= high < _LARGEST_TOKEN and (is_named or (is_long and high > max(1000, 4 * low))):
        return Encoded(TOKEN_IDS, count, array("d", numbers).tobytes())
    return None


def of_value(value: AnyValue, label: str, is_embedding_call: bool) -> Encoded | None:
    """For an OTLP array, or a map whose keys count up from 0."""
    items: Sequence[AnyValue] = value.array_value.values
    if (pairs := value.kvlist_value.values) and all(pair.key == str(at) for at, pair in enumerate(pairs)):
        items, label, is_embedding_call = [pair.value for pair in pairs], "", False
    if not items or not all(item.WhichOneof("value") in ("int_value", "double_value") for item in items):
        return None
    return of_numbers([item.int_value or item.double_value for item in items], label, is_embedding_call)


def in_json(text: str, lexed: Lexed, label: str, is_embedding_call: bool) -> dict[Container, Found]:
    """The lists outside the strings of a JSON text, which itself stands under `label`."""
    found = {}
    for container in lexed.containers[1:]:
        if match := _IN_JSON.match(text, container.start):
            named: Container = container
            for _ in range(3):  # the rows of a batch have the name of the batch
                named = named.outer if named.key is None and named.outer else named
            if each := _of_list(match, container.start - 1, named.key or label, is_embedding_call):
                found[container] = each
    return found


def in_prose(text: str, label: str, is_embedding_call: bool) -> Iterator[Found]:
    """The ranges may overlap."""
    at = 0
    for match in _IN_PROSE.finditer(text):
        if not _BETWEEN_ROWS.fullmatch(text, at, start := match.start()):
            label = named[1] if (named := _LABEL.search(text, max(start - 48, at), start)) else ""
        if found := _of_list(match, start, label, is_embedding_call and match["closer"] == "]"):
            yield found
        at = match.end()
    for match in _REPR.finditer(text) if "\\x" in text else ():
        body = match[2] if _SINGLY_ESCAPED.search(match[2]) else match[2].replace("\\\\", "\\")  # a repr in a repr
        if len(body) >= _LONG and body.count("\\x") >= 4 and _is_binary(data := _ESCAPE.sub(_unescaped, body.encode())):
            yield *match.span(2), Encoded(BYTES, len(data), data)
    for match in _DUMP.finditer(text) if _may_hold_a_dump(text) else ():
        digits = re.sub(r"0x|[\s,]", "", "".join(_DUMP_LINE.findall(match[0])) if match["lines"] else match[0])
        if match["lines"] or text.endswith("<Buffer ", 0, match.start()) or not digits.isdigit():
            yield *match.span(), Encoded(BYTES, len(digits) // 2, bytes.fromhex(digits[: len(digits) // 2 * 2]))


def _may_hold_a_dump(text: str) -> bool:
    zeroed = text.encode(errors="replace").translate(_HEX_AS_ZEROS) if len(text) > 64 else b""
    return "<Buffer " in text or _SIGNS_OF_A_DUMP.search(zeroed) is not None


def _of_list(match: re.Match[str], start: int, label: str, is_embedding_call: bool) -> Found | None:
    """A list that was cut short keeps its bracket, since the closing one comes after the mark of the cut."""
    items = _ITEM.findall(match["items"]) if match["items"] else _MEMBER.findall(match["members"])
    around = match.string[max(start - 40, 0) : start] + match.string[match.end() : match.end() + 24]
    label = BUFFER if _DECLARES_BYTES.search(around) else "" if match["members"] else label
    if not (encoded := of_numbers(list(map(float, items)), label, is_embedding_call and not match["members"])):
        return None
    return start + (not match["closer"]), match.end(), encoded


def _is_text(data: bytes) -> bool:
    """Scores and ages are printable as bytes too, but they are not mostly small letters, or a phone number."""
    if len(data) < 10 or _is_binary(data):
        return False
    text = data.decode()
    letters = sum(each.isalpha() and not each.isupper() for each in text)
    return (letters * 2 > len(text) and not text.isalpha()) or bool(re.fullmatch(r"[\d ()+-]+", text))


def _is_binary(data: bytes) -> bool:
    return re.search("[\0-\x08\x0e-\x1a\ufffd]", data.decode(errors="replace")) is not None


def _unescaped(escape: re.Match[bytes]) -> bytes:
    return bytes.fromhex(escape[1].decode()) if escape[1] else _ESCAPED.get(escape[2], escape[2])
