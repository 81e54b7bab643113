"""One decoded text with the labels in it, which rules, suppressions and the decision all share."""

from bisect import bisect_right
from collections.abc import Iterator

from spansieve.detect.data import Regex
from spansieve.detect.finding import Candidate
from spansieve.detect.labels.finder import Label
from spansieve.detect.labels.kinds import Kind

_SENTENCE_END = Regex("{SENTENCE_END}")
_REACH = 200


class Scan:
    """`field` is the kind of the field that holds the whole text, if its name is a label."""

    def __init__(self, text: str, labels: list[Label], field: Kind | None = None) -> None:
        self.text, self.labels, self.field = text, labels, field

    def labels_before(self, at: int, reach: int) -> Iterator[Label]:
        """The labels that end within reach before a position, nearest first."""
        for index in reversed(range(bisect_right(self.labels, at, key=_end))):
            if self.labels[index].end < at - reach:
                return
            yield self.labels[index]

    def has_label_in_sentence(self, candidate: Candidate) -> bool:
        for label in self.labels_before(candidate.end + _REACH, 2 * _REACH + candidate.end - candidate.start):
            if label.kind.id in candidate.rule.confirmed_by and not label.is_field_only:
                between = (
                    (label.start, candidate.start) if label.start < candidate.start else (candidate.end, label.end)
                )
                if not _SENTENCE_END.search(self.text, *between):
                    return True
        return self.field is not None and self.field.id in candidate.rule.confirmed_by


def _end(label: Label) -> int:
    return label.end
