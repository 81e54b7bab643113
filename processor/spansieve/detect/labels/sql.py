"""Works out which SQL column a bound parameter or a result cell belongs to."""

from collections.abc import Iterator

from spansieve.detect.data import Match, Regex
from spansieve.detect.labels import rows

_LONGEST = 8192
_NAME = r"[\w{ACCENTED}{SCRIPTS}]{1,64}+"
_QUERY = Regex(r"(?i)\s{0,16}(?:```sql\s)?(?:select|insert|update|delete|replace|with)\s")
_SELECT = Regex(r"(?is)\bselect\s+(?:distinct\s+)?(?:top \d+ )?(.{1,1000}?)\sfrom\s")
_LAST_NAME = Regex(rf'({_NAME})[`"\]]?\s*\Z')
_BRACKETS = Regex(r"\([^()]*\)")
_INSERTION = Regex(
    r'(?i)\binto [\w.`"\[\]]{1,64}\s{0,4}\((?P<columns>[\w\s,`"\[\]{ACCENTED}{SCRIPTS}]{1,1200})\)'
    r"\s{0,16}values\s{0,16}(?=\()"
)
_MARK = Regex(r"'[^']*+'|(?P<mark>\?|%s|(?:\$|(?<![:\w]):|@[pP])(?P<number>\d{1,4}))")
_COMPARED = Regex(
    rf'(?i)(?<![\w{{ACCENTED}}{{SCRIPTS}}])({_NAME})[`"\])]{{0,2}}\s*(?:[=<>!]{{1,2}}|i?like|in\s*\([^()]*)\s*(?:\w+\()?\Z'
)
_VERB = Regex(r"(?i)\b(?:insert into|update [\w.`\"]{1,64} set|select|delete from)\s")
PARAMETERS = r"(?i)(?:param(?:eter)?s|args|bindings|binds)['\"]?[:=] ?[\[(]|['\"], ?[\[(]['\"\d]"
_WITH_PARAMETERS = Regex(PARAMETERS)


def is_query(text: str) -> bool:
    return _QUERY.match(text) is not None


def selected_columns(query: str) -> tuple[str, ...]:
    """The column names of the outer query, which after `WITH` is the last SELECT. An expression's name is empty."""
    selects = list(_SELECT.finditer(query[:_LONGEST]))
    if not selects:
        return ()
    listed = selects[-1 if query.lstrip()[:4].lower() == "with" else 0][1]
    for _ in range(3):
        listed = "!".join(_BRACKETS.split(listed))
    return tuple(name[1] if (name := _LAST_NAME.search(each[-70:])) else "" for each in listed.split(","))


def bound_columns(query: str) -> tuple[str, ...]:
    """The column of each positional parameter."""
    query = query[:_LONGEST]
    inserted: dict[int, str] = {}
    if insert := _INSERTION.search(query):
        names = _names(insert)
        for row, _ in rows.in_brackets(query, insert.end(), bare=True):
            inserted |= {at: name for name, cell in zip(names, row, strict=False) for at in range(cell[0], cell[1])}
    columns: dict[int, str] = {}
    for mark in _MARK.finditer(query):
        if mark["mark"]:
            compared = _COMPARED.search(query, max(mark.start() - 96, 0), mark.start())
            place = int(mark["number"]) if mark["number"] else len(columns)
            columns.setdefault(place, inserted.get(mark.start()) or (compared[1] if compared else ""))
    return tuple(columns[place] for place in sorted(columns))


def _names(insert: Match) -> list[str]:
    return [name.strip(' \t\r\n`"[]') for name in insert["columns"].split(",")]


def with_parameters(text: str) -> Iterator[tuple[list[str], list[list[rows.Cell]]]]:
    """The columns and rows of the parameters that a driver's error or log prints after a statement."""
    done = 0
    for match in _WITH_PARAMETERS.finditer(text):
        before, done = text[max(match.start() - 2048, done) : match.start()], match.end()
        if verb := _VERB.search(before):
            opening = match.end() - 1 - (match[0][-1] not in "[(")
            yield list(bound_columns(before[verb.start() :])), [row for row, _ in rows.in_brackets(text, opening)]
