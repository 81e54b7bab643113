"""Finds what to replace in free text."""

import sys
from bisect import bisect_right
from collections.abc import Iterable, Iterator, Sequence

from spansieve.config.keys import Key
from spansieve.detect.detector import Detector
from spansieve.detect.finding import USER_ID
from spansieve.detect.normal import normal_user
from spansieve.detect.rule import TextRange
from spansieve.mask.blobs import find_blobs
from spansieve.mask.cache import Cache
from spansieve.mask.edits import ANSWER, EDIT_BYTES, PROPAGATED, Edit, apply, edited, outside
from spansieve.mask.fields import Field
from spansieve.mask.negative_cache import NegativeCache
from spansieve.mask.operators import Operators
from spansieve.mask.propagation.in_span import Occurrence
from spansieve_model.shorten import LOOK_AROUND, outside_placeholders

_MAX_ROUNDS = 4
_CONTEXT = 200


class Prose:
    def __init__(self, detector: Detector, operators: Operators, key: Key, cache_bytes: float) -> None:
        self.detector = detector
        self.operators = operators
        self.key = key
        self.is_clean = NegativeCache(detector, cache_bytes / 4)
        self._cache: Cache[Sequence[Edit]] = Cache(cache_bytes * 3 / 4)

    def edits(self, text: str, names: bool) -> Sequence[Edit]:
        edits = self._cache.get((text, names))
        if edits is None:
            blobs = self._add_blobs(text, [])
            edits = self._settle(text, self._add_findings(text, blobs, names, everywhere=True), names)
            self._cache.put((text, names), edits, sys.getsizeof(text) + EDIT_BYTES * len(edits))
        return edits

    def joined(self, text: str, edits: Sequence[Edit], more: Iterable[Edit], names: bool) -> Sequence[Edit]:
        merged = self.merge(text, [*edits, *more])
        return edits if merged == list(edits) else self._settle(text, merged, names)

    def under(self, field: Field, text: str) -> list[Edit]:
        """The values that a team's own recogniser finds only because the field's name is one of its context words."""
        findings = self.detector.find_under(field.key, field.parent, text)
        wanted = (each for each in findings if each.type not in self.operators.kept)
        return [self.edit(text, each.start, each.end, each.type, each.recogniser, each.normal) for each in wanted]

    def of_occurrences(self, text: str, occurrences: Iterable[Occurrence]) -> Iterator[Edit]:
        written = [match.span() for match in self.operators.written.finditer(text)]
        for start, end, detected, is_whole in occurrences:
            if list(outside(text, start, end, written)) == [(start, end)]:
                yield self.edit(text, start, end, detected.type, PROPAGATED, detected.normal if is_whole else None)

    def of_answers(self, text: str, ranges: Iterable[TextRange]) -> list[Edit]:
        """Turn the values found in a reply into edits, except those that the policy allows, keeps or switches off."""
        detector, written = self.detector, [match.span() for match in self.operators.written.finditer(text)]
        return [
            self.edit(text, start, end, type, ANSWER)
            for start, end, type in ranges
            if not (type in detector.off or type in self.operators.kept or detector.allows(text[start:end]))
            and list(outside(text, start, end, written)) == [(start, end)]
        ]

    def edit(self, text: str, start: int, end: int, type: str, recogniser: str, normal: str | None = None) -> Edit:
        raw = text[start:end]
        if type == USER_ID:
            normal = normal_user(raw if normal is None else normal)
        elif normal is None:
            normal = self.detector.normal(type, raw)
        return Edit(start, end, self.operators.replacement(type, raw, normal), type, recogniser, raw, normal)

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

    def _settle(self, text: str, edits: list[Edit], names: bool) -> list[Edit]:
        """Masking changes the context of the remaining text, so search again until a second pass would find nothing."""
        for _ in range(_MAX_ROUNDS if edits else 0):
            more = self._add_findings(text, self._add_blobs(text, edits), names, everywhere=False)
            if more == edits:
                break
            edits = more
        return edits

    def _add_blobs(self, text: str, edits: list[Edit]) -> list[Edit]:
        """Add the blobs in the text as edited so far. An encrypted value is base64 too, and is left alone."""
        if not (blobs := list(find_blobs(apply(text, edits), self.key))):
            return edits
        masked, changed, shifts = edited(text, edits)
        taken, ends, added = self._taken(masked, changed), [end for _, end in changed], []
        for start, end, placeholder, *_ in blobs:
            is_written = not any(outside(masked, start, end, taken))
            if not is_written and list(outside(masked, start, end, changed)) == [(start, end)]:
                shift = shifts[bisect_right(ends, start)]
                added.append(Edit(start + shift, end + shift, placeholder))
        return sorted(edits + added)

    def _taken(self, masked: str, changed: list[tuple[int, int]]) -> list[tuple[int, int]]:
        return sorted({*changed, *(match.span() for match in self.operators.written.finditer(masked))})

    def _add_findings(self, text: str, edits: list[Edit], names: bool, *, everywhere: bool) -> list[Edit]:
        """Run the detector on the text as edited, and add what it finds outside placeholders."""
        masked, changed, shifts = edited(text, edits)
        findings = [
            (low + finding.start, low + finding.end, finding)
            for low, high in ([(0, len(masked))] if everywhere else _surroundings(masked, changed))
            for finding in self.detector.find(masked[low:high], names)
            if finding.type not in self.operators.kept
        ]
        if not findings:
            return edits
        taken, ends, added = self._taken(masked, changed), [end for _, end in changed], []
        if not taken:
            return [self.edit(text, low, high, *finding[2:]) for low, high, finding in findings]
        for low, high, finding in findings:
            for start, end in outside(masked, low, high, taken):
                shift = shifts[bisect_right(ends, start)]
                normal = finding.normal if (start, end) == (low, high) else None
                added.append(self.edit(text, start + shift, end + shift, finding.type, finding.recogniser, normal))
        return self.merge(text, edits + added) if edits else added

    def merge(self, text: str, edits: list[Edit]) -> list[Edit]:
        """Where edits overlap, the earlier one wins, then the longer one. The other keeps the part that sticks out."""
        merged: list[Edit] = []
        for edit in sorted(edits, key=lambda edit: (edit.start, -edit.end)):
            if not merged or edit.start >= merged[-1].end:
                merged.append(edit)
            elif edit.end > merged[-1].end and not edit.type:
                merged.append(edit._replace(start=merged[-1].end))
            elif edit.end > merged[-1].end:
                for start, end in outside(text, edit.start, edit.end, [merged[-1][:2]]):
                    merged.append(self.edit(text, start, end, edit.type, edit.recogniser))
        return merged


def _surroundings(text: str, changed: list[tuple[int, int]]) -> list[tuple[int, int]]:
    """The whole lines within reach of a change."""
    windows: list[tuple[int, int]] = []
    done = 0
    for start, end in changed:
        if end + _CONTEXT <= done or done == len(text):
            continue
        low = text.rfind("\n", done, max(start - _CONTEXT, done)) + 1 or (windows.pop()[0] if windows else 0)
        high = text.find("\n", end + _CONTEXT)
        windows.append((low, done := high if high >= 0 else len(text)))
    return windows
