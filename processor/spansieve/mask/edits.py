"""An edit replaces one range of a text. A list of edits is always sorted, and its ranges never overlap."""

from bisect import bisect_right
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from spansieve.detect.finding import Rule

PROPAGATED = Rule("repeat", 0, is_guess=True)
NO_RULE = Rule("", 0)
EDIT_BYTES = 300


class Edit(NamedTuple):
    """Replace `start` to `end`. `type` is empty where the text is not a personal value, as for a blob."""

    start: int
    end: int
    replacement: str
    type: str = ""
    rule: Rule = NO_RULE
    raw: str = ""
    normal: str = ""

    def moved(self, start: int, end: int, replacement: str) -> "Edit":
        return Edit(start, end, replacement, *self[3:])

    def as_guess(self) -> "Edit":
        return self._replace(rule=self.rule._replace(is_guess=True))


def apply(text: str, edits: Sequence[Edit]) -> str:
    if not edits:
        return text
    parts, at = [], 0
    for edit in edits:
        parts += [text[at : edit.start], edit.replacement]
        at = edit.end
    return "".join([*parts, text[at:]])


def outside(text: str, start: int, end: int, taken: Sequence[tuple[int, int]]) -> Iterator[tuple[int, int]]:
    """The parts of a range that lie outside the sorted ranges `taken`. Parts that are only punctuation are skipped."""
    index = bisect_right(taken, start, key=lambda each: each[1])
    if index == len(taken) or taken[index][0] >= end:
        yield start, end
        return
    while start < end:
        high, resume = taken[index] if index < len(taken) and taken[index][0] < end else (end, end)
        part = text[start:high]
        if any(map(str.isalnum, part)):
            yield high - len(part.lstrip()), start + len(part.rstrip())
        start, index = max(start, resume), index + 1
