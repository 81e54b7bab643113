"""Lays a table out for a terminal. A column that does not fit is printed under its row, instead of being cut."""

from collections.abc import Iterator
from itertools import accumulate

from rich.cells import cell_len

from spansieve.tools.report.tables import Table
from spansieve_exporters.console.text import Line, excerpt, printable

_GAP = "  "
_LONGEST_CELL = 400


def table_lines(table: Table, width: float) -> Iterator[Line]:
    headings, rows = table.headings, table.rows
    columns = [
        [printable(excerpt(cell, _LONGEST_CELL)) for cell in (heading.removeprefix(">"), *(row[at] for row in rows))]
        for at, heading in enumerate(headings)
    ]
    widths = [max(map(cell_len, column)) for column in columns]

    def fitting(shown: list[int]) -> int:
        return max(1, sum(end - len(_GAP) <= width for end in accumulate(widths[at] + len(_GAP) for at in shown)))

    shown = list(range(len(headings)))
    for spare in table.spare:
        if fitting(shown) < len(shown) - 1:
            shown = [at for at in shown if headings[at] != spare]
    beside, below = shown[: fitting(shown)], shown[fitting(shown) :]

    def aligned(row: int) -> str:
        cells = ((columns[at][row], " " * (widths[at] - cell_len(columns[at][row])), headings[at]) for at in beside)
        return _GAP.join(pad + cell if heading.startswith(">") else cell + pad for cell, pad, heading in cells).rstrip()

    if table.title:
        yield [(table.title, "bold")]
    yield [(aligned(0), "bold")]
    yield [("─" * int(min(width, sum(widths[at] + len(_GAP) for at in beside) - len(_GAP))), "dim")]
    for row in range(1, len(rows) + 1):
        yield [(aligned(row), "")]
        rest = [at for at in below if columns[at][row] not in ("", "-")]
        if figures := [f"{columns[at][0]} {columns[at][row]}" for at in rest if headings[at].startswith(">")]:
            yield [(_GAP, ""), (", ".join(figures), "")]
        for at in rest:
            if not headings[at].startswith(">"):
                yield [(f"{_GAP}{columns[at][0]}".rstrip() + _GAP, "dim"), (columns[at][row], "")]
    if table.note:
        yield [(table.note, "dim")]
