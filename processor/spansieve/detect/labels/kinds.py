"""The kinds of label, from `rules/kinds.yaml`. A kind says which values could belong to its labels."""

from enum import IntEnum
from typing import Any

from spansieve.detect import data
from spansieve.detect.checks import check
from spansieve.detect.data import FILLER, File, Regex
from spansieve.detect.finding import PERSON, SPECIAL_CATEGORIES, Evidence, Rule
from spansieve.detect.shapes import digits_in, rule_of

_NOTHING, _YES_OR_NO = data.words("nothing"), data.words("yes_or_no")
_STAND_IN = Regex("{STAND_IN}")
_LONGEST_STAND_IN = 100
_JUDGED = 512  # a longer value is judged by its start


class Link(IntEnum):
    """How closely a value is tied to its label."""

    NEAR = 0  # other words stand between them
    BESIDE = 1  # only spaces do
    STATED = 2  # a verb, a bracket or markup does
    FIELD = 3  # a separator does, such as a colon; or the label is a field's name or a heading


class Kind:
    """A kind without a type is harmless: it says that a value is an order number or a city, for example."""

    def __init__(self, id: str, entry: dict[str, Any], file: File | None = None) -> None:
        def regex(part: str) -> Regex | None:
            return Regex(entry[part], file) if part in entry else None

        self.id, self.type = id, entry.get("type", "")
        self.evidence = Evidence[entry.get("evidence", "strong").upper()]
        self.rule = rule_of(entry.get("rule", f"{id}_label"), {"rank": 40} | entry, entry.get("is_label", True))
        self.near_rule = self.rule._replace(rank=entry.get("near_rank", 60))
        self.link = Link[entry.get("link", "stated").upper()]  # the loosest link at which any fitting value counts
        self.value, self.near, self.part = regex("value"), regex("near"), regex("part")
        self.reach: int = entry.get("reach", 0)  # how far after the label `near` is searched for
        self.is_around: bool = entry.get("around", False)  # whether `near` also counts before the label
        self.is_list: bool = entry.get("list", False)  # whether every match of `near` counts
        self.as_suffix: str = entry.get("as_suffix", "")  # the kind that the label has at the end of a longer name
        self.is_of_a_person: bool = entry.get("of_a_person", False)
        self.needs: str = entry.get("needs", "")
        self.first_try: list[str] = entry.get("first_try", [])  # kinds that take the value if it fits them
        self.is_teams = id == "team"
        self._fits = regex("fits") or self.value
        self._digits: list[int] = entry.get("digits", [])
        self.least_digits = Regex(rf"\d(?:\D{{0,12}}\d){{{self._digits[0] - 1}}}") if self._digits else None
        self._check = check(entry["check"]) if "check" in entry else None

    def fits(self, text: str, start: int, end: int) -> bool:
        """Whether this range of the text could be a value of the kind."""
        if start >= end or not self._fits or not self._fits.fullmatch(text, start, min(end, start + _JUDGED)):
            return False
        if FILLER in (value := text[start:end]):
            return False
        if self._digits and not self._digits[0] <= digits_in(value) <= self._digits[1]:
            return False
        return not self._check or bool(self._check(value))


KINDS = {id: Kind(id, entry, file) for id, entry, file in data.entries("kinds")}


def of_team(type: str | None) -> Kind:
    """The kind of a field that the configuration names. Any value fits it."""
    bare = "{NAME}|{TOKEN}" if type == PERSON else "{TOKEN}"
    kind = Kind(
        "team", {"type": type, "evidence": "team", "link": "field", "value": bare, "fits": "(?s).+"} if type else {}
    )
    kind.rule = Rule("detect.fields", 0, is_label=True)
    return kind


def is_no_value(value: str, type: str = "") -> bool:
    """True for a value that is plainly none: a null, a type's name, a variable or a stand-in."""
    if len(value) >= _LONGEST_STAND_IN:
        return False
    lower = value.lower()
    return (
        lower in _NOTHING
        or (lower in _YES_OR_NO and type not in SPECIAL_CATEGORIES)
        or bool(_STAND_IN.fullmatch(value))
    )
