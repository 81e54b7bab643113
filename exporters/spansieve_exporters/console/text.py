"""Formats text and numbers for a terminal. Span text is never read as markup, and control characters are escaped."""

import re
from collections.abc import Iterable

from rich.cells import cell_len
from rich.console import Console
from rich.segment import Segment, Segments
from rich.style import Style
from rich.text import Text

Line = list[tuple[str, str]]  # (text, style) pairs

EXCERPT_LENGTH = 160
_LEAST_ROOM = 12
# Control characters, line separators, bidirectional overrides and surrogates are not safe to print.
UNSAFE = re.compile("[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff\ufffe\uffff]")


def printable(text: str) -> str:
    return UNSAFE.sub(lambda match: match[0].encode("unicode_escape").decode(), text)


def excerpt(text: str, length: int = EXCERPT_LENGTH) -> str:
    short = " ".join(text[: length * 4].split())
    return short if len(short) <= length and len(text) <= length * 4 else short[: length - 1] + "…"


def duration(seconds: float | None) -> str:
    if seconds is None:
        return "-"
    if abs(seconds) >= 1:
        return f"{seconds:,.2f} s" if abs(seconds) < 100 else f"{seconds:,.0f} s"
    return f"{seconds * 1000:.0f} ms" if abs(seconds) >= 0.01 else f"{seconds * 1000:.1f} ms"


def dollars(cost: float | None, unpriced: int = 0) -> str:
    """A plus sign says that calls to a model without a price are missing from the sum."""
    if cost is None:
        return "-"
    digits = 2 if abs(cost) >= 1 or not cost else 4 if abs(cost) >= 0.001 else 6
    return f"{'-' * (cost < 0)}${abs(cost):,.{digits}f}{'+' * bool(unpriced)}"


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'s' * (count != 1)}"


def render(console: Console, lines: Iterable[Line]) -> str:
    segments = []
    for line in lines:
        for row in _wrapped(console, [(printable(text), style) for text, style in line]):
            segments += [Segment(text, Style.parse(style) if style else None) for text, style in row]
            segments.append(Segment.line())
    with console.capture() as captured:
        console.print(Segments(segments), crop=False)
    return captured.get().encode(console.encoding, "replace").decode(console.encoding)


def _wrapped(console: Console, line: Line) -> list[Line]:
    """In a terminal, wraps the last text of a long line with a hanging indent, so that the tree stays intact."""
    if not line or not console.is_terminal:
        return [line]
    *lead, (text, style) = line
    before = "".join(each for each, _ in lead)
    room = console.width - cell_len(before)
    if room < _LEAST_ROOM or cell_len(text) <= room:
        return [line]
    margin = "".join("│" if char in "│├" else " " * cell_len(char) for char in before)
    first, *rest = (row.plain.rstrip() for row in Text(text).wrap(console, room))
    return [[*lead, (first, style)], *([(margin, "dim"), (row, style)] for row in rest)]
