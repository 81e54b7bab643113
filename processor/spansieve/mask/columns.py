"""Tables in JSON. A cell is masked as if its column's heading were its field name."""

import re
from collections.abc import Iterator, Sequence

from spansieve.detect.detector import Detector
from spansieve.detect.finding import EMAIL_ADDRESS, PERSON
from spansieve.detect.labels import sql
from spansieve.detect.labels.tables import is_heading
from spansieve.mask.context import speaker_of
from spansieve.mask.fields import IN_A_PERSONS_ROW, Field
from spansieve_model.json_lexer import STRING_BODY, Container, Leaf, Lexed

HEADER_KEYS = frozenset(
    """columns cols column_names columnNames columnHeaders header headers fields field_names keys schema description
    meta metaData rowType manifest""".split()  # noqa: SIM905
)
ROWS = re.compile(r"\[\s*+\[\s*+[^\[{\]\\]")
PARAMETER_KEYS = frozenset({"params", "parameters", "args", "values", "bindings", "binds"})
_NAME_KEYS = frozenset({"name", "Name", "label", "title", "field", "column", "column_name", "text"})
_PUNCTUATION = re.compile(rf'"{STRING_BODY}"|[\[\]{{}},]')
_LONGEST_PERSON = 64
_LEVELS = 3  # how deep the header or the rows may lie inside the object that holds both
_Cells = dict[Container, dict[int, int]]  # for each row: column number -> index of the leaf


def name_cells(text: str, lexed: Lexed, fields: list[Field], expected: Sequence[str], detector: Detector) -> None:
    """Replace the entries of `fields` that belong to cells. `expected` are the columns of an earlier SQL query."""
    lists = [each for each in lexed.containers if _is_row(each) or (each.key in PARAMETER_KEYS and not each.keys)]
    if not lists:
        return
    leaves, cells = lexed.leaves, _cells(text, lexed, lists)
    headers = _headers(lexed)
    tables: dict[Container, list[Container]] = {}
    for each in cells:
        tables.setdefault(each.outer if each.outer and _is_row(each) else each, []).append(each)
    queries = {leaf.container: leaf.text for leaf in leaves if leaf.key and sql.is_query(leaf.text)}
    for table, rows in tables.items():
        first = [leaves[number].text for number in cells[rows[0]].values()]
        headings = next((headers[each] for each in _above(table) if each in headers), None)
        if table.outer in queries and table.key in PARAMETER_KEYS:
            headings = sql.bound_columns(queries[table.outer])
        elif table is rows[0] or table.key in HEADER_KEYS:
            continue
        elif headings is None and len(expected) == max(cells[rows[0]]) + 1 and first != list(expected):
            headings = expected
        elif headings is None and len(first) > 1 and all(map(is_heading, first)) and speaker_of(first[0]) is None:
            headings, rows = [leaves[at].text if at >= 0 else "" for at in _in_place(cells[rows[0]])], rows[1:]
        siblings = frozenset(headings or ())
        named = [Field(heading, "", siblings) for heading in headings or ()]
        for row in rows:
            if (
                not named
                and len(cells[row]) > 1
                and any(_is_person(leaves[at], detector) for at in cells[row].values())
            ):
                for number in cells[row].values():
                    fields[number] = IN_A_PERSONS_ROW if any(map(str.isdigit, leaves[number].text)) else fields[number]
            for place, number in cells[row].items():
                cell = leaves[number].text
                is_key = len(named) == 2 and not place and cell.islower() and detector.labels.kind(cell)
                if place < len(named) and cell != named[place].key and not is_key:
                    fields[number] = named[place]
            if cells[row].keys() == {0, 1} and len(named) <= 2:
                key, value = (leaves[number] for number in cells[row].values())
                if _is_pair(key, value, detector):
                    fields[cells[row][1]] = Field(key.text)


def _is_pair(key: Leaf, value: Leaf, detector: Detector) -> bool:
    """Whether a row of two cells is a name and its value, like `["password", "tulip"]`, unlike `["pin", "phone"]`."""
    kind = detector.labels.kind(key.text) if is_heading(key.text) and speaker_of(key.text) is None else None
    is_value = "(" not in value.text[1:] and not (value.text.islower() and detector.labels.kind(value.text))
    return bool(kind and is_value and detector.find_whole(value.text, kind))


def _is_person(cell: Leaf, detector: Detector) -> bool:
    found = detector.find(cell.text) if cell.is_string and len(cell.text) <= _LONGEST_PERSON else ()
    return any(each.type in (PERSON, EMAIL_ADDRESS) and each.end - each.start == len(cell.text) for each in found)


def _is_row(container: Container) -> bool:
    return container.closer == "]" and container.outer is not None and container.outer.closer == "]"


def _in_place(row: dict[int, int]) -> list[int]:
    return [row.get(place, -1) for place in range(max(row) + 1)]


def _above(container: Container) -> Iterator[Container]:
    for _ in range(_LEVELS):
        if container.outer is None:
            return
        container = container.outer
        yield container


def _cells(text: str, lexed: Lexed, lists: list[Container]) -> _Cells:
    """Columns are found by counting commas, since the lexer returns no leaf for a null, a fraction or a container."""
    cells: _Cells = {}
    last = {each: (each.start, 0) for each in lists}
    for number, leaf in enumerate(lexed.leaves):
        if leaf.container in last:
            at, place = last[leaf.container]
            place += _commas(text[at : leaf.start - leaf.is_string])
            last[leaf.container] = leaf.end + leaf.is_string, place
            cells.setdefault(leaf.container, {})[place] = number
    return cells


def _commas(between: str) -> int:
    if "[" not in between and "{" not in between:
        return between.count(",")
    depth = count = 0
    for mark in _PUNCTUATION.findall(between):
        depth += (mark in "[{") - (mark in "]}")
        count += mark == "," and not depth
    return count


def _headers(lexed: Lexed) -> dict[Container, Sequence[str]]:
    """Find the lists of column names, and file each under the objects that enclose it."""
    lists: dict[Container, dict[object, str]] = {}
    for leaf in lexed.leaves:
        inner, outer = leaf.container, leaf.container.outer
        if leaf.key is None and inner.key in HEADER_KEYS:
            lists.setdefault(inner, {})[leaf.start] = leaf.text
        elif outer and outer.closer == "]" and outer.key in HEADER_KEYS and (not leaf.key or leaf.key in _NAME_KEYS):
            lists.setdefault(outer, {}).setdefault(inner, leaf.text)
    headers: dict[Container, Sequence[str]] = {}
    for container, headings in lists.items():
        for each in _above(container):
            if each is container.outer or each not in headers:
                headers[each] = list(headings.values())
    return headers
