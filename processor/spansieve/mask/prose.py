"""Turns the detector's findings in free text into edits. Each text is scanned once, before anything is replaced."""

from collections.abc import Iterable, Sequence

from spansieve.config.keys import Key
from spansieve.detect.detector import Detector
from spansieve.detect.finding import USER_ID, Candidate, Finding, Rule
from spansieve.detect.labels.kinds import Kind
from spansieve.detect.normal import normal_form, normal_user
from spansieve.detect.proposals import CONTENT
from spansieve.mask.blobs import find_blobs
from spansieve.mask.edits import EDIT_BYTES, PROPAGATED, Edit, outside
from spansieve.mask.fields import Field
from spansieve.mask.negative_cache import NegativeCache
from spansieve.mask.operators import Operators
from spansieve.mask.propagation.in_span import Occurrence
from spansieve_model.cache import Budget, Cache, key_of
from spansieve_model.shorten import LOOK_AROUND, outside_placeholders

_CONTEXT = 200


class Prose:
    def __init__(self, detector: Detector, operators: Operators, key: Key, budget: Budget) -> None:
        self.detector = detector
        self.operators = operators
        self.key = key
        self.is_clean = NegativeCache(detector, budget)
        self._cache: Cache[Sequence[Edit]] = Cache(budget)

    def edits(self, text: str, names: bool, field: Kind | None) -> Sequence[Edit]:
        edits = self._cache.get(source := (key_of(text), names, field))
        if edits is None:
            taken = self.written(text)
            # An encrypted value is base64 too, and is left alone.
            blobs = [each for each in find_blobs(text, self.key) if any(outside(text, each.start, each.end, taken))]
            taken = _merged([*taken, *(each[:2] for each in blobs)]) if blobs else taken
            edits = sorted(blobs + self.of_findings(text, self.detector.find(text, names, field, taken)))
            self._cache.put(source, edits or (), EDIT_BYTES * len(edits))
        return edits

    def written(self, text: str) -> list[tuple[int, int]]:
        """The ranges that hold what an operator writes, which must not be masked again."""
        return [match.span() for match in self.operators.written.finditer(text)]

    def under(self, field: Field, text: str) -> list[Edit]:
        """The values that a team's own recogniser finds only because the field's name is one of its context words."""
        return self.of_findings(text, self.detector.find_under(field.key, field.parent, text))

    def of_occurrences(self, text: str, occurrences: Iterable[Occurrence]) -> list[Edit]:
        written = self.written(text)
        found = (
            Finding(
                start, end, each.type, PROPAGATED, each.normal if is_whole else normal_form(each.type, text[start:end])
            )
            for start, end, each, is_whole in occurrences
            if list(outside(text, start, end, written)) == [(start, end)]
        )
        return self.of_findings(text, found)

    def of_given(self, text: str, candidates: list[Candidate]) -> list[Edit]:
        """For candidates that come from outside the text: from a question, or from the columns of a query."""
        return (
            self.of_findings(text, self.detector.find_given(text, candidates, self.written(text))) if candidates else []
        )

    def of_findings(self, text: str, findings: Iterable[Finding]) -> list[Edit]:
        edits = [
            Edit(start, end, "", type, rule, text[start:end], normal_user(normal) if type == USER_ID else normal)
            for start, end, type, rule, normal in findings
            if type not in self.operators.kept
        ]
        if not edits:
            return edits
        replacements = self.operators.replacements([(each.type, each.raw, each.normal) for each in edits])
        return [
            Edit(each.start, each.end, self.key.hashed(each.raw))
            if each.type == CONTENT
            else each.moved(each.start, each.end, new)
            for each, new in zip(edits, replacements, strict=True)
        ]

    def edit(self, text: str, start: int, end: int, type: str, rule: Rule, normal: str | None = None) -> Edit:
        raw = text[start:end]
        normal = normal_form(type, raw) if normal is None else normal
        normal = normal_user(normal) if type == USER_ID else normal
        return Edit(start, end, self.operators.replacement(type, raw, normal), type, rule, raw, normal)

    def retreat(self, text: str, at: int) -> int:
        """Where to cut raw text, at or before `at`, so that no personal value is split or loses its context."""
        low = max(at - LOOK_AROUND, 0)
        for separator in ("\n", ". ", " "):
            if (found := text.rfind(separator, max(at - _CONTEXT, 0), at)) >= 0:
                at = found + len(separator)
                break
        for finding in self.detector.find(text[low : at + LOOK_AROUND]):
            if low + finding.start < at < low + finding.end + 32:
                return outside_placeholders(text, low + finding.start)
        return outside_placeholders(text, at)

    def merge(self, text: str, edits: list[Edit]) -> list[Edit]:
        """Where edits overlap, the earlier one wins, then the longer, then a blob. The other keeps what sticks out."""
        merged: list[Edit] = []
        for edit in sorted(edits, key=lambda edit: (edit.start, -edit.end, bool(edit.type))):
            if not merged or edit.start >= merged[-1].end:
                merged.append(edit)
            elif edit.end > merged[-1].end and not edit.type:
                merged.append(edit._replace(start=merged[-1].end))
            elif edit.end > merged[-1].end:
                for start, end in outside(text, edit.start, edit.end, [merged[-1][:2]]):
                    merged.append(self.edit(text, start, end, edit.type, edit.rule))
        return merged


def _merged(ranges: list[tuple[int, int]]) -> list[tuple[int, int]]:
    merged: list[tuple[int, int]] = []
    for start, end in sorted(ranges):
        if merged and start < merged[-1][1]:
            merged[-1] = merged[-1][0], max(end, merged[-1][1])
        else:
            merged.append((start, end))
    return merged
