"""Reads rows in brackets, as in Python output and SQL, and types the cells of any table by their headings."""

from collections.abc import Iterable, Iterator, Sequence

from spansieve.detect.fields.reader import FieldReader
from spansieve.detect.rule import NOT_PERSONAL, Regex, TextRange

Cell = tuple[int, int, bool]  # start, end, and whether the cell is a literal
_FIRST = Regex(r"\s{0,64}+(?:[\[(]\s{0,64}+)?[\[(]")
_NEXT = Regex(r"[\s,]{0,64}+[\[(](?![\[(])")
_CELL = Regex(
    r"""\s{0,64}+(?:[bNE]?['′]((?:[^'′\\]|''|\\.){0,4000}+)['′]|["″]((?:[^"″\\]|\\.){0,4000}+)["″]"""
    r"""|(?:datetime\.)?date(?:time)?\((\d+, \d+, \d+)[^()]{0,80}\)|((?:[^,()\[\]'"′]|\([^()]{0,80}\)){0,200}+))"""
    r"(?:::\w+)?\s{0,64}+(?:,?\s{0,64}+([\])])|,)"
)


def rows(text: str, at: int) -> Iterator[list[Cell]]:
    """The consecutive rows from `at`, which may be the position of a bracket around all of them."""
    opening = _FIRST.match(text, at)
    while opening:
        at, row = opening.end(), []
        while cell := _CELL.match(text, at):
            group = next(group for group in (1, 2, 3, 4) if cell[group] is not None)
            at = cell.end()
            row.append((*cell.span(group), group < 4 or cell[4].isdigit()))
            if cell[5]:
                break
        yield row
        opening = _NEXT.match(text, at) if cell else None


def value_of(text: str, cell: Cell) -> str:
    """The arguments of `date(1984, 2, 11)` are read as the date."""
    value = text[cell[0] : cell[1]]
    return value.replace(", ", "-") if text.endswith(("date(", "time("), 0, cell[0]) else value


def typed_cells(
    fields: FieldReader, text: str, headings: Sequence[str], table: Iterable[Sequence[Cell]]
) -> Iterator[TextRange]:
    kinds = [fields.kind(heading) for heading in headings]
    if not any(kind and kind.type != NOT_PERSONAL for kind in kinds):
        return
    for row in table:
        for kind, cell in zip(kinds, row, strict=False):
            if kind and cell[2] and (type := fields.type_of(kind, value_of(text, cell), headings)):
                yield cell[0], cell[1], type
