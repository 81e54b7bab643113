"""What the stages count. Workers hand their tally to the main process, which shows it on `/metrics`."""

from collections import defaultdict
from enum import Enum


class Count(Enum):
    """Each is a counter's name, its label (or none) and its help text. A label value is never span text."""

    MASKED = ("masked_values", "type", "Values masked")
    UNMASKABLE = ("unmaskable_values", "", "Values replaced whole because masking them failed")
    UNREAD = ("unread_records", "script", "Records with text in a language whose names are not looked for")
    CUT = ("cut_values", "", "Values cut to the size limit")
    CACHE = ("cache_lookups", "result", "Look-ups in the cache of masked text: hit or miss")
    STAGE_SECONDS = ("stage_seconds", "stage", "Time spent in each stage")
    STAGE_ERRORS = ("stage_errors", "stage", "Records on which a stage raised; the record went on")
    # Added as "check: cause". The metric has the check alone; the cause is for the log.
    CHECK_ERRORS = ("check_errors", "check", "Scorers and rules that raised; the span went on")


Counts = dict[tuple[Count, str], float]


class Counters:
    def __init__(self) -> None:
        self._counts: defaultdict[tuple[Count, str], float] = defaultdict(float)

    def add(self, count: Count, label: str = "", amount: float = 1) -> None:
        self._counts[count, label] += amount

    def merge(self, counts: Counts) -> None:
        for (count, label), amount in counts.items():
            self.add(count, label, amount)

    def drain(self) -> Counts:
        counts, self._counts = self._counts, defaultdict(float)
        return dict(counts)
