"""Judges whether the text at a known place could be the value of a label."""

from collections.abc import Iterable, Iterator

from spansieve.detect import data
from spansieve.detect.data import Regex
from spansieve.detect.finding import PERSON, STREET_ADDRESS, Candidate
from spansieve.detect.labels.finder import Label, LabelFinder
from spansieve.detect.labels.kinds import KINDS, Kind, Link
from spansieve.detect.labels.link import Value
from spansieve.detect.labels.rows import Cell
from spansieve.detect.shapes import Judge, value_of

_CODE, _NOT_A_VALUE, _OWNER = Regex("{CODE}"), Regex("{NOT_A_VALUE}"), Regex("{OWNER}")
_ENDS_LINE, _ENDS_VALUE, _ENDS_PAIR = Regex("{ENDS_LINE}"), Regex("{ENDS_VALUE}"), Regex(r"[{QUOTES}]?,? ?[)\]]")
_KEYS = Regex(r"(?<![\w{ACCENTED}{SCRIPTS}.-])([\w{ACCENTED}{SCRIPTS}.-]{1,40}+)[{QUOTES}*]{0,2} ?[:=>]")
_EVERYDAY, _STATES, _IMPERSONAL = data.words("everyday"), data.words("states"), data.words("impersonal")
_MOST_SIBLINGS = 64
_REACH = 200
_TRIED = 512  # a longer value is read to its end only if its start fits, which keeps the time linear


class Values:
    def __init__(self, finder: LabelFinder, may_be_person: Judge) -> None:
        self.finder, self._may_be_person = finder, may_be_person

    def whole(self, text: str, start: int, end: int, kind: Kind, siblings: Iterable[str] = ()) -> list[Candidate]:
        """The candidates for a value whose extent is known, as under a field's name or a column's heading."""
        kind = next((KINDS[id] for id in kind.first_try if KINDS[id].fits(text, start, end)), kind)
        if not kind.type or not kind.fits(text, start, end) or not self._has_support(kind, text[start:end], siblings):
            return []
        part = kind.part and kind.part.fullmatch(text, start, end)
        ranges = [part.span(name) for name in ("value", "more") if part[name]] if part else [(start, end)]
        return [Candidate(*each, kind.type, kind.evidence, kind.rule) for each in ranges]

    def of_cells(self, text: str, headings: list[str], rows: Iterable[Iterable[Cell]]) -> Iterator[Candidate]:
        kinds = [self.finder.kind(heading) for heading in headings]
        for row in rows if any(kind and kind.type for kind in kinds) else ():
            for kind, (start, end) in zip(kinds, row, strict=False):
                if kind and kind.type:
                    yield from self.whole(text, start, end, kind, headings)

    def at(self, text: str, label: Label, value: Value) -> list[Candidate]:
        """The candidates for the value that starts where `link.follow` stopped."""
        kind, start, end = label.kind, value.start, value.end
        is_field = value.link is Link.FIELD
        if value.link < kind.link:
            return []
        if kind.needs == "owner" and not (is_field or _OWNER.search(text, max(0, label.start - 32), label.start)):
            return []
        if end is None:
            patterns = (each.value for each in (*map(KINDS.__getitem__, kind.first_try), kind) if each.value)
            if not (bare := next(filter(None, (each.match(text, start, start + _TRIED) for each in patterns)), None)):
                return []
            if bare.end() == start + _TRIED and kind.fits(text, *value_of(bare)):
                bare = bare.re.match(text, start) or bare
            start, end = value_of(bare)
            is_variable = text[start - 2 : start] == "= " and "_" in bare[0] and self.is_a_fields_name(bare[0])
            if is_variable or _CODE.match(text, start) or (value.must_fill and not _ENDS_LINE.match(text, end)):
                return []
            is_set_off = is_field and not value.must_fill and text[start - 2 : start] != "= "
            if not (is_set_off and _ENDS_VALUE.match(text, end)) and is_ordinary(text, start, end, kind):
                return []
        elif text[start:end].lower() in _STATES and not is_field:
            return []
        elif value.must_fill and text[start - 1] == "`" and " " in text[start:end]:
            return []  # the next command in a manual
        if (value.is_item or value.is_cell or value.must_fill) and self.is_a_fields_name(text[start:end]):
            return []
        if value.is_item and not (_ENDS_PAIR.match(text, end) or text[label.start - 1 : label.start] == "-"):
            return []
        return self.whole(text, start, end, kind, _keys_around(text, start))

    def is_a_fields_name(self, value: str) -> bool:
        """As in a list of fields. "Ann Guest" ends like a label too, but is written like a name."""
        if not value.replace("_", "").replace(" ", "").isalpha():
            return False
        labels = self.finder.find(value)
        is_label = bool(labels) and labels[-1].end == len(value) and not (labels[-1].start and " " in value)
        return is_label or value.lower() in _EVERYDAY

    def _has_support(self, kind: Kind, value: str, siblings: Iterable[str]) -> bool:
        """A `sender` may be a firm, so the tagger must agree. A bare `name` needs fields that only a person has."""
        if kind.needs != "siblings":
            return kind.needs != "tagger" or not value.isascii() or self._may_be_person(value)
        keys = list(siblings)
        if len(keys) > _MOST_SIBLINGS or any(key.lower().replace("_", " ") in _IMPERSONAL for key in keys):
            return False
        beside = set(filter(None, map(self.finder.kind, keys)))
        is_owned = KINDS["user_id"] in beside  # but things that a user owns have a user id too
        return any(each.is_of_a_person for each in beside) or (is_owned and self._may_be_person(value))


def is_ordinary(text: str, start: int, end: int, kind: Kind) -> bool:
    """Whether the value starts with an everyday word, as in "the password is wrong". A name may be one, like Will."""
    is_capitalised = kind.type in (PERSON, STREET_ADDRESS) and not text[start].islower()
    if is_capitalised and (" " in text[start:end] or _ENDS_VALUE.match(text, end)):
        return False
    return _NOT_A_VALUE.match(text, start) is not None


def _keys_around(text: str, at: int) -> Iterator[str]:
    """The other keys of the same object or form."""
    edges, start, end = ("{", "}", "\n\n"), max(0, at - _REACH), at + _REACH
    start = max(start, *(text.rfind(edge, start, at) for edge in edges))
    end = min([end, *(found for edge in edges if (found := text.find(edge, at, end)) >= 0)])
    yield from _KEYS.findall(text, start, end)
