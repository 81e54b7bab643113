"""Tables in text. A column's heading labels its cells, and a person's row needs no heading to be personal."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from spansieve.detect import data
from spansieve.detect.data import Regex
from spansieve.detect.finding import EMAIL_ADDRESS, PERSON, Candidate
from spansieve.detect.labels import rows
from spansieve.detect.labels.finder import Label, LabelFinder
from spansieve.detect.labels.rows import ALIGNED, EMPTY, Cell

_HEADING, _HEADING_LINE = Regex("{HEADING}"), Regex("{HEADING_LINE}")
_DELIMITER, _RULER, _BEFORE_ROWS = Regex("{DELIMITER}"), Regex("{RULER}"), Regex("{BEFORE_ROWS}")
_BESIDE_A_PERSON = Regex("{BESIDE_A_PERSON}")
_LINE = Regex(r"[^\n]{1,4096}+(?![^\n])")
_WRAPPING = Regex(r"(?i)\w+\(|::\w+|\)")  # as in `lower(username::text)`
_LONGEST_HEADER = 1200
_MOST_ROWS_UP = 32


class Table(NamedTuple):
    read_to: int  # no label before this position starts another table
    headings: list[str] = []  # noqa: RUF012
    rows: Iterable[list[Cell]] = ()
    heading_end: int = 0
    is_certain: bool = False  # False if the first row may instead be a label and its value


def is_heading(text: str) -> bool:
    return _HEADING.fullmatch(text) is not None


def under_heading(text: str, label: Label, finder: LabelFinder) -> Table:
    """The table of which the label is a heading, or an empty one."""
    low = max(0, label.start - _LONGEST_HEADER)
    table = _in_html(text, label, low) or _in_lines(text, label, low) or _in_brackets(text, label, low)
    if not table:
        return Table(label.end)
    if len(table.headings) != 2 or table.is_certain:
        return table._replace(is_certain=True)
    second = table.headings[1]
    if finder.kind(second) or second.lower() in data.words("headings"):
        return table._replace(is_certain=True)
    others = (row for row in table.rows if not finder.kind(text[slice(*row[0])]))
    return table._replace(rows=others, read_to=table.heading_end)


def _headings(text: str, cells: list[Cell], is_marked: bool = False) -> list[str] | None:
    texts = [
        "".join(_WRAPPING.split(text[start:end])) if "::" in text[start:end] else text[start:end]
        for start, end in cells
    ]
    return texts if all(not each or is_heading(each) or (is_marked and each.isdigit()) for each in texts) else None


def _in_html(text: str, label: Label, low: int) -> Table | None:
    if text[label.start - 1 : label.start] not in "> " or (start := text.rfind("<tr", low, label.start)) < 0:
        return None
    found = rows.in_html(text, start)
    first, end = next(found)
    row = text[start:end].lower()
    is_first = "<tr" not in text[max(text.rfind("<table", low, start), low) : start]
    if (
        end < label.end
        or not (headings := _headings(text, first, "<td" not in row))
        or ("<td" in row and ("<th" in row or not is_first))
    ):
        return None
    body = list(found)
    return Table(body[-1][1] if body else end, headings, [cells for cells, _ in body], end, "<td" not in row)


def _in_brackets(text: str, label: Label, low: int) -> Table | None:
    """A list of names that rows follow: `[("id", "pin"), (7, 4821)]`, `(id, pin) VALUES (7, 4821)`."""
    near = text[max(0, label.start - 24) : label.start]
    if not ("," in near or "(" in near or "[" in near):
        return None
    start = max(text.rfind("[", low, label.start), text.rfind("(", low, label.start))
    if start > 0 and text[start - 1].islower() and text.startswith("::", label.end):
        start = text.rfind("(", low, start)
    first, end = next(rows.in_brackets(text, start, bare=True), ([], 0)) if start >= 0 else ([], 0)
    if end < label.end or not (gap := _BEFORE_ROWS.match(text, end)) or not (headings := _headings(text, first)):
        return None
    if gap["listed"] and text[first[0][0] - 1] not in data.QUOTES:
        return None
    body = [cells for cells, _ in rows.in_brackets(text, gap.end(), bare=bool(gap["bare"])) if len(cells) == len(first)]
    return Table(body[-1][-1][1] or end, headings, body, end, not gap["listed"]) if body else None


def _in_lines(text: str, label: Label, low: int) -> Table | None:
    start = text.rfind("\n", low, label.start) + 1 or low
    header = _HEADING_LINE.match(text, start, start + _LONGEST_HEADER)
    if not header or not header.start("cells") <= label.start < header.end():
        return None
    delimiter = _delimiter(header["gap"])
    first = rows.in_line(text, *header.span("cells"), delimiter)
    if not (headings := _headings(text, first)) or _continues_a_table(text, start, header["gap"], len(first)):
        return None
    body: list[list[Cell]] = []
    at, has_ruler = header.end(), False
    while line := _LINE.match(text, at):
        if _RULER.fullmatch(line[0]):
            has_ruler = has_ruler or not body
        else:
            is_aligned = delimiter == ALIGNED
            cells = (
                _lined_up(text, line.span(), first, start)
                if is_aligned
                else rows.in_line(text, *line.span(), delimiter)
            )
            if not cells or len(cells) != len(first):
                break
            body.append(cells)
        at = line.end() + 1
    named = [each for each in headings if each]
    if len(named) == 2 and not has_ruler:
        body = [[cell for cell, each in zip(row, headings, strict=True) if each] for row in body]
        headings = named
    return Table(at, headings, body, header.end(), has_ruler) if body or has_ruler else None


def _delimiter(gap: str) -> str:
    return gap.strip(" \"'*`")[:1] or ALIGNED


def _continues_a_table(text: str, start: int, gap: str, count: int) -> bool:
    """Whether the line before is a row like this one. A sentence with a comma is not, since its spacing differs."""
    low = text.rfind("\n", max(0, start - 4096), max(start - 1, 0)) + 1
    line = text[low : max(start - 1, 0)]
    if _RULER.fullmatch(line):
        return low > 0 and _continues_a_table(text, low, gap, count)
    is_prose = gap.strip("\"'") == "," and ", " in line
    return not is_prose and len(rows.in_line(text, low, low + len(line), _delimiter(gap))) == count


def _lined_up(text: str, line: Cell, headings: list[Cell], header_start: int) -> list[Cell] | None:
    """Pairs cells with columns by order if the counts match, since wide characters shift lines. Else by position."""
    cells, shift = rows.in_line(text, *line, ALIGNED), line[0] - header_start
    if len(cells) < 2:
        return None
    if len(cells) == len(headings) and cells[0][1] - shift > headings[0][0]:
        return cells
    below = ([cell for cell in cells if start < cell[1] - shift and cell[0] - shift < end] for start, end in headings)
    return [each[0] if each else EMPTY for each in below]


def rows_of_people(text: str, candidates: Iterable[Candidate]) -> Iterator[list[Cell]]:
    """The rows of each table that has a person in a cell and no heading to say what its other cells are."""
    done = 0
    for person in sorted(each for each in candidates if each.type in (PERSON, EMAIL_ADDRESS)):
        if person.start >= done and (beside := _BESIDE_A_PERSON.match(text, person.end)):
            yield [beside.span("cell")]
        if person.start >= done and (around := _DELIMITER.match(text, person.end)):
            done, table = _table_around(text, person, around["gap"])
            yield from table


def _table_around(text: str, person: Candidate, gap: str | None) -> tuple[int, list[list[Cell]]]:
    """The end of the table that holds the person's cell, and its rows from that one on if it has no heading."""
    low = max(0, person.start - _LONGEST_HEADER)
    start = text.rfind("\n", low, person.start) + 1 or low
    bracket = max(text.rfind("(", start, person.start), text.rfind("[", start, person.start))
    if bracket >= 0 and text[person.start - 1] in data.QUOTES:
        found = list(rows.in_brackets(text, bracket))
        if found and found[0][1] > person.end:
            has_heading = bracket > 0 and text[max(0, bracket - 24) : bracket].rstrip(" \n,[").endswith(
                (")", "]", "VALUES", "values")
            )
            return found[-1][1], [] if has_heading else [cells for cells, _ in found]
    if not gap and (before := _DELIMITER.search(text, max(start, person.start - 4), person.start + 1)):
        gap = before["gap"]
    line = _LINE.match(text, start)
    if not gap or not line:
        return person.end, []
    delimiter, table, at = _delimiter(gap), [], start
    first = rows.in_line(text, *line.span(), delimiter)
    if len(first) < 3 or not any(
        low >= person.start - 1 and high <= person.end + 1 and low < high for low, high in first
    ):
        return line.end(), []
    while (line := _LINE.match(text, at)) and len(cells := rows.in_line(text, *line.span(), delimiter)) == len(first):
        table.append(cells)
        at = line.end() + 1
    return at, [] if _has_heading(text, start, delimiter, len(first)) else table


def _has_heading(text: str, start: int, delimiter: str, count: int) -> bool:
    for _ in range(_MOST_ROWS_UP):
        if not start:
            break
        end, start = start - 1, text.rfind("\n", max(0, start - 4096), start - 1) + 1
        cells = rows.in_line(text, start, end, delimiter)
        if not _RULER.fullmatch(text, start, end):
            if abs(len(cells) - count) > (delimiter == ALIGNED):
                break
            if _headings(text, cells):
                return True
    return False
