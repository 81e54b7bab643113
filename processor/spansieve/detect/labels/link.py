"""Follows the text between a label and its value. It knows no format, only the marks and words that any may use."""

from collections.abc import Collection
from typing import NamedTuple

from spansieve.detect.data import Regex
from spansieve.detect.labels.finder import Label
from spansieve.detect.labels.kinds import Link
from spansieve.detect.scan import Scan

_END_OF_LABEL = Regex("{END_OF_LABEL}")
_STEP_BEFORE_SEPARATOR, _STEP_AFTER_SEPARATOR = Regex("{STEP_BEFORE_SEPARATOR}"), Regex("{STEP_AFTER_SEPARATOR}")
_OPENING_QUOTE = Regex("{OPENING_QUOTE}")
_ELEMENT = Regex(r"(?<=\w>)(?=\S)[^<>\n]{1,200}(?<=\S)(?=</)")  # its end is known, as a quoted value's is
_FLAG, _MAY_BE_A_FIELD = Regex("{FLAG}"), Regex("{MAY_BE_A_FIELD}")
# These steps are separators only after a label that starts a line, a cell or a heading.
_OPENINGS = {"space": Regex("{STARTS_LINE}"), "cell": Regex("{STARTS_CELL}"), "line": Regex("{STARTS_HEADING}")}
_CLOSING = {"“": "”", "‘": "’", "「": "」", "『": "』"}
_MOST_STEPS = 16
_LONGEST_QUOTED = 8192
_REACH = 64


class Value(NamedTuple):
    """Where a label's value would start. Only a quoted value's end is known before its kind is."""

    start: int
    end: int | None
    link: Link
    must_fill: bool = False  # it counts only if it fills its line, element or bracket
    is_item: bool = False  # it is the next item of a list, so it may be just another field's name
    is_cell: bool = False  # it is the next cell of a row, so it may be just another heading


def follow(text: str, label: Label) -> Value:
    ending = _END_OF_LABEL.match(text, label.end)
    assert ending  # every part of it is optional
    at, link, must_fill, is_item = ending.end(), Link.BESIDE, False, False
    is_cell = False
    for _ in range(_MOST_STEPS):
        if not (step := (_STEP_AFTER_SEPARATOR if link is Link.FIELD else _STEP_BEFORE_SEPARATOR).match(text, at)):
            break
        at, role = step.end(), step.lastgroup
        if role in ("separator", "item", "tag"):
            link, is_item = Link.FIELD, role == "item"
        elif role in ("verb", "bracket"):
            link = Link.STATED
        elif link is Link.BESIDE and role in _OPENINGS:
            low = max(0, label.start - _REACH)
            if _FLAG.search(text, low, label.end):
                link, role = Link.FIELD, None
            elif _OPENINGS[role].search(text, low, label.end if role == "space" else label.start):
                link, is_cell = Link.FIELD, role == "cell"
        must_fill = must_fill or role in ("line", "tag", "bracket") or (role == "space" and link is Link.FIELD)
    if link is Link.FIELD and (content := _ELEMENT.match(text, at)):
        return Value(at, content.end(), link, must_fill=True)
    return value_at(text, at, link)._replace(must_fill=must_fill, is_item=is_item, is_cell=is_cell)


def may_be_a_field(text: str, label: Label) -> bool:
    """A quick test, which most labels in prose fail."""
    if not (label.is_name and (after := _MAY_BE_A_FIELD.match(text, label.end))):
        return False
    low = max(0, label.start - _REACH)
    return not after["spaced"] or bool(
        _FLAG.search(text, low, label.end) or _OPENINGS["space"].search(text, low, label.end)
    )


def after_separator(text: str, at: int) -> Value:
    for _ in range(_MOST_STEPS):
        if not (step := _STEP_AFTER_SEPARATOR.match(text, at)):
            break
        at = step.end()
    return value_at(text, at, Link.FIELD)


def value_at(text: str, at: int, link: Link) -> Value:
    if not (opening := _OPENING_QUOTE.match(text, at)):
        return Value(at, None, link)
    start, quote = opening.end(), opening["quote"]
    limit = min(len(text), start + _LONGEST_QUOTED)  # a text may be cut off before the closing quote
    end = next(
        (each for edge in (_CLOSING.get(quote, quote), "\n") if (each := text.find(edge, start, limit)) >= 0), limit
    )
    return Value(start, end, max(link, Link.STATED))


def named_as(scan: Scan, start: int, end: int, kinds: Collection[str]) -> Link | None:
    """The link by which a label of one of these kinds names the range, or None if none does."""
    text = scan.text
    if scan.field and scan.field.id in kinds and scan.field.fits(text, 0, len(text)):
        return Link.FIELD
    for label in scan.labels_before(start, _REACH):
        kind = label.kind
        if kind.id in kinds and (value := follow(text, label)).start <= start:
            bare = None if value.end or not kind.value else kind.value.match(text, value.start)
            last = value.end or (bare.end() if bare else 0)
            if end <= last and value.link >= kind.link and kind.fits(text, value.start, last):
                return value.link
    return None
