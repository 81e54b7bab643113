"""Tables in tool results: Markdown, CSV, HTML and printed rows. A column's heading is treated as a field's name."""

from collections.abc import Iterator
from itertools import chain

from spansieve.detect.fields import kinds
from spansieve.detect.fields.reader import FieldReader
from spansieve.detect.fields.vocabulary import ACCENTED, SCRIPTS
from spansieve.detect.recognisers.rows import Cell, rows, typed_cells
from spansieve.detect.rule import NOT_PERSONAL, Match, Matcher, Regex, TextRange

_LETTERS = f"A-Za-z{ACCENTED}{SCRIPTS}"
_HEADING = rf'[ "*]{{0,12}}+[{_LETTERS}][\d_{_LETTERS} .()/#-]{{0,40}}+[ "*]{{0,12}}+'
# A header must follow a blank line, a title or a sentence, so that the prefilter does not match every row.
_LINE_BEFORE = r"(?:^|(?:(?:^|\n)[^\n|,;\t]*|[:.`]\r?)\n)"
_NEXT_LINE = r"[^\n|,;\t]*[|,;\t+]"
_PREFILTER = rf"{_LINE_BEFORE}[^\n]*[|,;\t][^\n]*[^\n.?!:]\n{_NEXT_LINE}"
_HEADINGS = rf"{_HEADING}(?P<gap>[|,;\t]){_HEADING}(?:(?P=gap){_HEADING}){{0,40}}+"
_HEADER = rf"(?m)^(?! *SELECT )\|?{_HEADINGS}\|?\r?(?<!\.)\n(?={_NEXT_LINE})"
_FOLLOWS = Regex(rf"{_LINE_BEFORE}\Z")
_ROW = Regex(r"([^\r\n]{1,4096}+)(?:\r?\n|\Z)")
_CELLS = {gap: Regex(rf'(?:^|[{gap}])[ *]*+(?:"([^"]*+)"|([^{gap}]*+))') for gap in "|,;\t"}
_RULER = Regex(r"[-|:+= ]+")
_ONE_HEADING = Regex(rf"[{_LETTERS}][_{_LETTERS} .()/#-]{{0,40}}\d?")

_HTML_ROW = Regex(r"(?i)<tr\b|</?table\b")
_HTML_CELL = Regex(r"(?i)<t([dh])\b[^<>]{0,400}+>(?:\s|<(?!/?t[dhr]\b)[^<>]{0,400}+>){0,64}+([^<]*+)")
_SPANNED = Regex(r"(?i)colspan=\W?(\d\d?)")
_TUPLES = r"""[\[(]\s{0,8}[\[(](?:['"]|\d+,)"""
_NAMED_ROWS = Regex(r"""(?:columns|cols|headers?|fields|keys)['"]?[:=] ?(?=[\[(])""")


def is_heading(text: str) -> bool:
    return _ONE_HEADING.fullmatch(text) is not None and len(text.split()) <= 3


def _html_rows(text: str, at: int) -> Iterator[tuple[list[Cell], str]]:
    """Yields each row's cells and the last letters of their tags: `hd` means a `th` and then a `td`."""
    while text[at : at + 3].lower() == "<tr":
        following = _HTML_ROW.search(text, at + 1)
        start, at = at, following.start() if following else len(text)
        cells: list[Cell] = []
        tags = ""
        for cell in _HTML_CELL.finditer(text, start, at):
            spanned = _SPANNED.search(cell[0])
            cells.append((cell.start(2), cell.start(2) + len(cell[2].rstrip(" \t\r\n:")), True))
            cells += [(0, 0, False)] * (int(spanned[1]) - 1 if spanned else 0)
            tags += cell[1].lower()
        yield cells, tags


def _texts(text: str, row: list[Cell]) -> list[str]:
    return [text[start:end] for start, end, _ in row]


def _read_html(fields: FieldReader, text: str, at: int) -> Iterator[TextRange]:
    """Reads a table whose headings are either above their columns or each beside a single cell."""
    headings: list[str] = []
    for index, (row, tags) in enumerate(_html_rows(text, at)):
        texts = _texts(text, row)
        is_named = all(is_heading(each) for each in texts) and (len(row) > 2 or all(map(fields.kind, texts)))
        if "d" not in tags or (not index and "h" not in tags and is_named):
            headings = texts
        elif headings and headings[-1].lower() != "value":
            yield from typed_cells(fields, text, headings, [row])
        elif tags in ("dd", "hd" * (len(tags) // 2)):
            yield from typed_cells(fields, text, [each[:64] for each in texts[::2]], [row[1::2]])


def _read_tuples(fields: FieldReader, text: str, at: int) -> Iterator[TextRange]:
    """Headings are the first row or a list just before. Without any, phone numbers beside an email are found."""
    table = rows(text, at)
    first = next(table, [])
    named = list(_NAMED_ROWS.finditer(text, max(at - 600, 0), at))
    if named:
        header, table = next(rows(text, named[-1].end()), []), chain([first], table)
    elif len(first) > 1 and all(cell[2] for cell in first) and all(map(is_heading, _texts(text, first))):
        header = first
    else:
        for row in chain([first], table):
            if any(map(kinds.EMAIL.fits, texts := _texts(text, row))):
                quoted = (cell for cell, each in zip(row, texts, strict=True) if kinds.LOOSE_PHONE.fits(each))
                yield from ((start, end, kinds.PHONE.type) for start, end, _ in quoted if text[end] in "'\"")
        return
    yield from typed_cells(fields, text, _texts(text, header), table)


def rules(fields: FieldReader) -> tuple[Matcher, ...]:
    def read(match: Match) -> Iterator[TextRange]:
        text, cells = match.string, _CELLS[match["gap"]]
        headings = [(cell[1] or cell[2] or "").strip(" *") for cell in cells.finditer(match[0].rstrip())]
        columns = [fields.kind(heading) if len(heading.split()) <= 3 else None for heading in headings]
        personal = [(place, kind) for place, kind in enumerate(columns) if kind and kind.type != NOT_PERSONAL]
        if not personal:
            return
        if not _FOLLOWS.search(text[max(0, match.start() - 256) : match.start()]):
            return
        at, misses = match.end(), 0
        # Eight rows without a value end the table, because each row may be rescanned as a header.
        while misses < 8 and (row := _ROW.match(text, at)):
            at, misses = row.end(), misses + 1
            if _RULER.fullmatch(row[1]):
                continue
            found = list(cells.finditer(row[1]))
            if len(found) != len(columns):
                return
            for place, kind in personal:
                group = found[place].lastindex or 0
                if type := fields.type_of(kind, value := found[place][group].rstrip(" *"), headings):
                    start, misses = row.start() + found[place].start(group), 0
                    yield start, start + len(value), type

    def read_html(match: Match) -> Iterator[TextRange]:
        return _read_html(fields, match.string, match.end() - len("<tr"))

    def read_tuples(match: Match) -> Iterator[TextRange]:
        return _read_tuples(fields, match.string, match.start())

    html = r"(?i)<table\b(?:[^<]|<(?!tr\b|table\b)){0,2000}+<tr\b"
    return (
        Matcher("table", _PREFILTER, _HEADER, read, before=1024, after=0),
        Matcher("html_table", r"(?i)<table", html, read_html, before=6, after=2010),
        Matcher("row_tuples", _TUPLES, _TUPLES, read_tuples, before=32, after=0),
    )
