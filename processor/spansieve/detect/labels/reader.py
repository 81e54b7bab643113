"""Proposes the value of each label. It looks ever farther from the label, and stops at the first place that has one:

1. the cells below it, if it is a heading;
2. right after it, past any marks and filler words;
3. under a key such as `value` in its record;
4. later in its sentence, or before it, if the value is distinctive enough;
5. in the only string literal of its line.
"""

from bisect import bisect_right
from collections.abc import Iterator
from operator import itemgetter

from spansieve.detect import data
from spansieve.detect.data import FILLER, Regex
from spansieve.detect.finding import Candidate, Evidence
from spansieve.detect.labels import link, tables
from spansieve.detect.labels.before import value_before
from spansieve.detect.labels.finder import Label
from spansieve.detect.labels.kinds import KINDS, Link
from spansieve.detect.labels.link import Value
from spansieve.detect.labels.values import Values, is_ordinary
from spansieve.detect.scan import Scan
from spansieve.detect.shapes import value_of

_NO_LABEL_AFTER = Regex(r"(?:{NO_LABEL_AFTER})\Z")
_IN_HEX, _ONE_WORD = Regex("{IN_HEX}"), Regex(r"[\w.@+-]+")
_ENDS_NAME, _VALUE_KEY, _NAMING_KEY = Regex("{ENDS_NAME}"), Regex("{VALUE_KEY}"), Regex("{NAMING_KEY}")
_END_OF_RECORD, _REVERSED_PARENT = Regex("{END_OF_RECORD}"), Regex("{REVERSED_PARENT}")
_NEW_SENTENCE, _NEW_FIELD = Regex("{NEW_SENTENCE}"), Regex("{NEW_FIELD}")
_NUMBER, _NEXT_ITEM = Regex(r"(?<!\d)(?!{aside})\d"), Regex(r"[{QUOTES}],\s{0,32}(?=[{QUOTES}])")
_LITERAL, _NO_DATA = Regex("{LITERAL}"), Regex("{NO_DATA}")
_CODE_LINE = Regex(r"(?:[=(:,\[{]|\b[A-Z]{2,}) ?\W?.\Z")
_COMPLETED_BY_PARENT = data.words("completed_by_parent")
_RECORD, _LINE, _BACK, _LONG_VALUE = 320, 160, 48, 256


class LabelReader:
    def __init__(self, values: Values) -> None:
        self._values, self._finder = values, values.finder

    def candidates(self, scan: Scan) -> Iterator[Candidate]:
        text, done, in_table = scan.text, 0, 0
        cells: list[Candidate] = []
        for index, label in enumerate(scan.labels):
            if label.start < done or not _may_have_a_type(text, label) or (cells and _is_in_a_word(text, label, cells)):
                continue
            if not ((may_be_field := link.may_be_a_field(text, label)) or _may_be_near(text, label)):
                continue
            if _NO_LABEL_AFTER.search(text, max(0, label.start - 32), label.start) or _IN_HEX.match(text, label.start):
                continue
            if may_be_field and label.start >= in_table:
                table = tables.under_heading(text, label, self._finder)
                in_table = table.read_to
                yield from (cells := list(self._values.of_cells(text, table.headings, table.rows)))
                if table.is_certain and label.start < (done := table.heading_end):
                    continue
            label = self._in_context(text, label) if may_be_field else label
            for each in self._of_label(scan, label, index) if label.kind.type else ():
                done = each.end if each.end - each.start > _LONG_VALUE else done
                yield each

    def may_have_a_value(self, text: str, label: Label) -> bool:
        """A quick test that treats all digits alike."""
        if label.kind.type:
            return link.may_be_a_field(text, label) or _may_be_near(text, label)
        return _may_have_a_type(text, label) and bool(
            self._in_context(text, label).kind.type or tables.under_heading(text, label, self._finder).headings
        )

    def _of_label(self, scan: Scan, label: Label, index: int) -> list[Candidate]:
        text, kind = scan.text, label.kind
        if kind.least_digits and not kind.least_digits.search(text, max(0, label.start - _RECORD), label.end + _RECORD):
            return []
        value = link.follow(text, label)
        found = list(self._after(text, label, value)) if label.is_name else []
        if kind.is_list:
            return [*found, *_near(scan, label, index, value)]
        if found or text.startswith(FILLER, value.start):  # its value may be masked already
            return found
        ends_name = label.is_name and _ENDS_NAME.match(text, label.end)
        if ends_name and (found := self._in_record(text, label)):
            return found
        near = _near(scan, label, index, value)
        found = [each for each in near if not self._values.is_a_fields_name(text[each.start : each.end])]
        may_be_far = not found and (value.link < Link.FIELD or value.must_fill)
        before = value_before(text, label, self._values, may_be_far)
        found += [each for each in before if not found or each.evidence >= Evidence.STRONG]
        return found or (self._only_literal(text, label) if ends_name and _is_plain(label, text) else [])

    def _after(self, text: str, label: Label, value: Value) -> Iterator[Candidate]:
        in_list = "[" in text[label.end : value.start]
        while found := self._values.at(text, label, value):
            yield from found
            if not (in_list and value.end and (gap := _NEXT_ITEM.match(text, value.end))):
                return
            value = link.value_at(text, gap.end(), Link.FIELD)

    def _in_record(self, text: str, label: Label) -> list[Candidate]:
        """In `name="password" value="x"` and in most validation errors, the label is itself a value."""
        low = max(0, label.start - _RECORD)
        edge = _END_OF_RECORD.search(text, label.end, label.end + _RECORD)
        high = edge.start() if edge else label.end + _RECORD
        if not _VALUE_KEY.search(text, low, high):
            return []
        low = max((edge.end() for edge in _END_OF_RECORD.finditer(text, low, label.start)), default=low)
        if naming := _NAMING_KEY.search(text, max(low, label.start - _BACK), label.start):
            again = text.find(naming["key"], label.end, high)  # the next record starts with the same key
            high = again if again >= 0 else high
        keys = list(_VALUE_KEY.finditer(text, label.end, high))[:2]
        keys = keys or (list(_VALUE_KEY.finditer(text, low, naming.start()))[-1:] if naming else [])
        values = (link.after_separator(text, key.end()) for key in keys)
        return next(filter(None, (self._values.at(text, label, each._replace(must_fill=False)) for each in values)), [])

    def _only_literal(self, text: str, label: Label) -> list[Candidate]:
        """Code has too many ways to tie a value to a name, but most put both on one line, and the value in quotes."""
        low = max(0, label.start - _LINE)
        low, high = text.rfind("\n", low, label.start) + 1 or low, text.find("\n", label.end, label.end + _LINE)
        line = _LITERAL.finditer(text, low, high if high >= 0 else label.end + _LINE)
        others = [each.span("text") for each in line if not each.start() < label.start < each.end()]
        if (
            len(others) != 1
            or not _CODE_LINE.search(text, low, others[0][0])
            or _NO_DATA.match(text, others[0][0])
            or self._values.is_a_fields_name(text[slice(*others[0])])
        ):
            return []
        found = self._values.whole(text, *others[0], label.kind)
        ordinary = is_ordinary(text, *others[0], label.kind)
        return [] if ordinary else [each._replace(evidence=Evidence.WEAK, rule=label.kind.near_rule) for each in found]

    def _in_context(self, text: str, label: Label) -> Label:
        """A short name means what its object makes it, as in `Customer(name=…)` or `user: {id: …}`."""
        name = text[label.start : label.end]
        if label.kind.as_suffix and text[max(0, label.start - 2) : label.start].rstrip(" _-.")[-1:].isalpha():
            return label._replace(kind=KINDS[label.kind.as_suffix])
        if name not in _COMPLETED_BY_PARENT:
            return label
        parent = _REVERSED_PARENT.match(text[max(0, label.start - 200) : label.start][::-1])
        return label._replace(kind=(parent and self._finder.kind(name, parent[1][::-1])) or label.kind)


def _is_in_a_word(text: str, label: Label, cells: list[Candidate]) -> bool:
    """Whether the label is only a part of a one-word value under a heading, as in `user7@example.org`."""
    cell = cells[bisect_right(cells, label.start, key=itemgetter(0)) - 1]
    return (
        cell.start <= label.start < label.end < cell.end and _ONE_WORD.fullmatch(text, cell.start, cell.end) is not None
    )


def _may_have_a_type(text: str, label: Label) -> bool:
    return bool(label.kind.type) or text[label.start : label.end] in _COMPLETED_BY_PARENT


def _may_be_near(text: str, label: Label) -> bool:
    kind = label.kind
    if not kind.near and kind.link is Link.FIELD:
        return False
    digits = kind.least_digits
    return not digits or digits.search(text, max(0, label.start - _BACK - 16), label.end + _LINE) is not None


def _is_plain(label: Label, text: str) -> bool:
    """Whether the label leaves no doubt about its meaning, and could be a name in a program."""
    kind = label.kind
    return kind.link < Link.FIELD and not (label.is_hint or kind.needs) and text[label.start].isascii()


def _near(scan: Scan, label: Label, index: int, value: Value) -> Iterator[Candidate]:
    """A value that is distinctive enough, such as a long number, belongs to the label from farther away."""
    text, kind = scan.text, label.kind
    high = max(value.start, label.end + kind.reach)
    for match in kind.near.finditer(text[label.end : high + _LINE]) if kind.near else ():
        start, end = (label.end + each for each in value_of(match))
        if start > high + 2 or (not kind.is_list and FILLER in text[label.end : start]):
            return
        if text[label.end : start] == "-" and text[label.start : label.end].isupper():
            start = label.start  # the label is the id's own prefix, as in MRN-4418
        is_beside = start <= value.start + 1
        if not (is_beside or kind.is_list) and _is_apart(scan, label, index, start, value.link):
            return
        if kind.fits(text, start, end):
            is_glued = (
                label.end
                and text[label.end - 1].isascii()
                and text[label.end : label.end + 2].lstrip("_-")[:1].isalpha()
            )
            is_strong = (is_beside and label.is_name) or not (
                label.is_hint or is_glued or _is_claimed(scan, start, end)
            )
            yield Candidate(start, end, kind.type, kind.evidence if is_strong else Evidence.WEAK, kind.near_rule)
            if not kind.is_list:
                return


def _is_apart(scan: Scan, label: Label, index: int, start: int, linked: Link) -> bool:
    """Whether a new sentence, another field or a nearer label comes before the position."""
    text = scan.text
    if _NEW_SENTENCE.search(text, label.start, start):
        return True
    if (label.is_hint or linked is Link.FIELD) and _NEW_FIELD.search(text, label.end, start):
        return True
    nearer = (each for each in scan.labels[index + 1 : index + 9] if each.end <= start and each.kind.near)
    has_other = any(each.is_name and not each.is_hint and each.kind.type != label.kind.type for each in nearer)
    return has_other or bool(label.is_hint and _NUMBER.search(text, label.end, start - 1))


def _is_claimed(scan: Scan, start: int, end: int) -> bool:
    """Whether the value has a label of its own, such as "order number" or `order:`. A bare "order" is not enough."""
    is_named = link.named_as(scan, start, end, ("business_id", "quantity", "machine_id")) is not None
    return is_named or link.named_as(scan, start, end, ("business_word",)) is Link.FIELD
