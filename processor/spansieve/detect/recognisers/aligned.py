"""Tables whose columns are lined up with spaces, as pandas and command-line tools print them."""

from collections.abc import Iterator

from spansieve.detect.fields.reader import FieldReader
from spansieve.detect.fields.vocabulary import ACCENTED, SCRIPTS
from spansieve.detect.rule import NOT_PERSONAL, Match, Matcher, Regex, TextRange

_WORD = rf"[A-Za-z{ACCENTED}{SCRIPTS}][\w{ACCENTED}{SCRIPTS}-]{{0,40}}+"
_HEADING = rf"{_WORD}(?: {_WORD}){{0,2}}+"
_PREFILTER = r"[\w\x80-\xff]  +[A-Za-z\x80-\xff][\w\x80-\xff-]*(?: [\w\x80-\xff-]+)* *\r?\n"
_HEADER = rf"(?m)^ {{0,80}}+{_HEADING}(?: {{2,80}}+{_HEADING}){{1,40}}+ {{0,80}}+\r?\n"
_ROW = Regex(r"([^\r\n]{1,4096}+)(?:\r?\n|\Z)")
_CELL = Regex(r"\S++(?: \S++)*+")
_MOST_MISSES = 8  # this many rows without a value end the table, because each row may be rescanned as a header


def _under(headings: list[Match], cells: list[Match]) -> Iterator[tuple[int, Match]]:
    """Pairs cells with columns by order if the counts match, since wide characters shift lines. Else by position."""
    if len(cells) == len(headings) and cells[0].end() > headings[0].start():
        yield from enumerate(cells)
        return
    for cell in cells[: len(headings) + 1]:
        above = [i for i, each in enumerate(headings) if each.start() < cell.end() and cell.start() < each.end()]
        if len(above) == 1:
            yield above[0], cell


def rules(fields: FieldReader) -> tuple[Matcher, ...]:
    def read(match: Match) -> Iterator[TextRange]:
        headings = list(_CELL.finditer(match[0]))
        names = [heading[0] for heading in headings]
        columns = [kind if (kind := fields.kind(name)) and kind.type != NOT_PERSONAL else None for name in names]
        at, misses = match.end(), 0
        while any(columns) and misses < _MOST_MISSES and (row := _ROW.match(match.string, at)):
            at, misses = row.end(), misses + 1
            if len(cells := list(_CELL.finditer(row[1]))) < 2:
                return
            for index, cell in _under(headings, cells):
                if (kind := columns[index]) and (type := fields.type_of(kind, cell[0], names)):
                    misses = 0
                    yield row.start() + cell.start(), row.start() + cell.end(), type

    return (Matcher("aligned_table", _PREFILTER, _HEADER, read, before=1024, after=0),)
