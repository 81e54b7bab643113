"""Rules that find a value by its shape: a prefilter says where to look, and a pattern reads the text there."""

from collections.abc import Callable, Iterator, Mapping
from functools import cache
from typing import Any

from spansieve.detect import data
from spansieve.detect.checks import check
from spansieve.detect.data import File, Match, Regex
from spansieve.detect.finding import Candidate, Evidence, Rule
from spansieve.detect.language_id import language_identifier
from spansieve.detect.presidio import predefined

_REACH = 48
_LANGUAGE_REACH = 120
_MOST_FOLLOWERS = 64
_CASELESS_LETTER = Regex("[{SCRIPTS}]")

Judge = Callable[[str], bool]
# Tests that need the detector, by the name of the pattern's group that they apply to, such as `name` or `name2`.
Judges = Mapping[str, Judge]


def rule_of(id: str, entry: dict[str, Any], is_label: bool = False) -> Rule:
    suppressions, confirmed_by = (tuple(entry.get(part, ())) for part in ("suppressions", "confirmed_by"))
    return Rule(id, entry["rank"], suppressions, confirmed_by, is_label, entry.get("guess", False))


def digits_in(value: str) -> int:
    return sum(map(str.isdigit, value))


class Shape:
    def __init__(self, id: str, entry: dict[str, Any], file: File) -> None:
        self.rule, self.type, self.language = rule_of(id, entry), entry["type"], file.language
        self.evidence = Evidence[entry.get("evidence", "weak").upper()]
        self.is_strict: bool = entry.get("strict", False)
        self.presidio: str = entry.get("presidio", "")
        self.prefilter = data.expand(entry.get("prefilter") or entry["pattern"], file)
        self.precondition = data.expand(entry.get("precondition", ""), file)
        self.before, self.after = entry.get("reach", (_REACH, _REACH))
        self._pattern = Regex(entry.get("pattern", ""), file)
        self._followers = [Regex(each, file) for each in entry.get("then", ())]
        self._most_followers = _MOST_FOLLOWERS if entry.get("repeat") else int(bool(self._followers))
        self._check = check(entry["check"]) if "check" in entry else None
        self._digits: list[int] = entry.get("digits", [])
        self._needs_language: bool = entry.get("in_language", False)

    def candidates(self, text: str, places: list[int], judges: Judges) -> Iterator[Candidate]:
        """`places` lists, in order, where the prefilter's matches end."""
        for start, end in self._of_presidio(text, places) if self.presidio else self._ranges(text, places, judges):
            yield Candidate(start, end, self.type, self.evidence, self.rule)

    def _ranges(self, text: str, places: list[int], judges: Judges) -> Iterator[tuple[int, int]]:
        at = 0
        for low, high in self._windows(places):
            at = max(at, low)
            while at < high and (seen := self._pattern.search(text, at, high)):
                # The window's edge may have cut the match short, or have passed for the end of a word.
                match = seen if high >= len(text) else self._pattern.match(text, seen.start())
                at = seen.start() + 1
                if match:
                    at = max(at, match.end())
                    if self._passes(match, judges):
                        for start, end in self._with_followers(match):
                            at = max(at, end)
                            yield start, end

    def _passes(self, match: Match, judges: Judges) -> bool:
        value = match.string[slice(*value_of(match))]
        if self._digits and not self._digits[0] <= digits_in(value) <= self._digits[1]:
            return False
        if self._check and not self._check(match.groupdict().get("checked") or value):
            return False
        for group, text in match.groupdict().items():
            if text and (judge := judges.get(group.rstrip("23"))) and not judge(text):
                return False
        around = match.string[max(0, match.start() - _LANGUAGE_REACH) : match.end() + _LANGUAGE_REACH]
        segments = language_identifier(None).segments(around) if self._needs_language else ()
        return not self._needs_language or any(each.language == self.language for each in segments)

    def _with_followers(self, match: Match) -> Iterator[tuple[int, int]]:
        """A follower that touches the value extends it, as a flat does a street. Any other is a value of its own."""
        (start, end), at = value_of(match), max(match.end(), value_of(match)[1])
        for _ in range(self._most_followers):
            if not (more := next(filter(None, (each.match(match.string, at) for each in self._followers)), None)):
                break
            if value_of(more)[0] != end:
                yield start, end
                start = value_of(more)[0]
            end, at = value_of(more)[1], more.end()
        yield start, end

    def _of_presidio(self, text: str, places: list[int]) -> Iterator[tuple[int, int]]:
        """Letters without case would hide Presidio's word boundaries, and so would a window that cuts a word."""
        recogniser = predefined(self.presidio)
        for low, high in self._windows(places):
            low = max(low, 0)
            window = " ".join(_CASELESS_LETTER.split(text[low:high]))
            for each in recogniser.analyze(window, recogniser.supported_entities):
                start, end = low + each.start, low + each.end
                if not (_is_joined(text[start - 1 : start]) or _is_joined(text[end : end + 1])):
                    yield start, end

    def _windows(self, places: list[int]) -> Iterator[tuple[int, int]]:
        """Overlapping windows are merged, so that no character is read twice however often the prefilter matches."""
        start, end = places[0] - self.before, places[0] + self.after
        for place in places:
            if place - self.before > end:
                yield start, end
                start = place - self.before
            end = place + self.after
        yield start, end


def value_of(match: Match) -> tuple[int, int]:
    """The group `value` if it took part in the match, or else the whole match."""
    return match.span("value" if "value" in match.re.groupindex and match["value"] is not None else 0)


def _is_joined(character: str) -> bool:
    return character.isascii() and character.isalnum()


@cache
def built_in() -> tuple[Shape, ...]:
    return tuple(Shape(*each) for each in data.entries("rules"))
