"""Splits text into rows of cells: lines with a delimiter, HTML rows, and rows in brackets as in Python and SQL."""

from collections.abc import Iterator
from functools import cache

from spansieve.detect.data import Regex

Cell = tuple[int, int]
EMPTY = (0, 0)
ALIGNED = "  "  # the delimiter of columns that are lined up with spaces

_FIRST = Regex(r"\s{0,64}+(?:[\[(]\s{0,64}+)?[\[(]")
_NEXT = Regex(r"[\s,]{0,64}+[\[(](?![\[(])")
_IN_BRACKETS = Regex(
    r"""\s{0,64}+(?:[bNE]?['′]((?:[^'′\\]|''|\\.){0,4000}+)['′]|["″`]((?:[^"″`\\]|\\.){0,4000}+)["″`]"""
    r"""|(?:datetime\.)?date(?:time)?\((\d+, \d+, \d+)[^()]{0,80}\)|((?:[^,()\[\]'"′]|\([^()]{0,80}\)){0,200}+))"""
    r"(?:::\w+)?\s{0,64}+(?:,?\s{0,64}+([\])])|,)"
)
_HTML_ROW = Regex(r"(?i)<tr\b|</?table\b")
_HTML_CELL = Regex(r"(?i)<t[dh]\b[^<>]{0,400}+>(?:\s|<(?!/?t[dhr]\b)[^<>]{0,400}+>){0,64}+([^<]*+)")
_SPANNED = Regex(r"(?i)colspan=\W?(\d\d?)")
_ALIGNED_CELL = Regex(r"\S++(?: \S++)*+")


def in_brackets(text: str, at: int, bare: bool = False) -> Iterator[tuple[list[Cell], int]]:
    """The consecutive rows from `at`, each with its end. Unless `bare`, only strings and numbers count as cells."""
    opening = _FIRST.match(text, at)
    while opening:
        at, row = opening.end(), []
        while cell := _IN_BRACKETS.match(text, at):
            group = next(group for group in (1, 2, 3, 4) if cell[group] is not None)
            at = cell.end()
            row.append(cell.span(group) if bare or group < 4 or cell[4].isdigit() else EMPTY)
            if cell[5]:
                break
        yield row, at
        opening = _NEXT.match(text, at) if cell else None


def in_html(text: str, at: int) -> Iterator[tuple[list[Cell], int]]:
    while text[at : at + 3].lower() == "<tr":
        following = _HTML_ROW.search(text, at + 1)
        start, at = at, following.start() if following else len(text)
        cells: list[Cell] = []
        for cell in _HTML_CELL.finditer(text, start, at):
            spanned = _SPANNED.search(cell[0])
            cells.append((cell.start(1), cell.start(1) + len(cell[1].rstrip(" \t\r\n:"))))
            cells += [EMPTY] * (int(spanned[1]) - 1 if spanned else 0)
        yield cells, at


def in_line(text: str, start: int, end: int, delimiter: str) -> list[Cell]:
    if delimiter == ALIGNED:
        return [cell.span() for cell in _ALIGNED_CELL.finditer(text, start, end)]
    cells = []
    for cell in _cell(delimiter).finditer(delimiter + text[start:end]):
        group = cell.lastindex or 0
        first = start + cell.start(group) - 1
        cells.append((first, first + len(cell[group].rstrip(" *`\r"))))
    return cells


@cache
def _cell(delimiter: str) -> Regex:
    return Regex(rf"""[{delimiter}][ *`]*+(?:"((?:[^"]|"")*+)"|'([^']*+)'(?![^{delimiter} ])|([^{delimiter}]*+))""")
