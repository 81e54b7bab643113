"""The counters that the stages add to. Workers send them to the main process, which shows them on `/metrics`."""

from collections import defaultdict
from enum import Enum


class Count(Enum):
    """Each value is a counter's name, its label (or "") and its help text. Never use span text as a label value."""

    MASKED = ("masked_values", "type", "Personal values that were masked.")
    UNMASKABLE = ("unmaskable_values", "", "Values that were replaced whole because masking them failed.")
    UNREAD = ("unread_records", "script", "Records with text in a language for which name detection is not on.")
    CUT = ("cut_values", "", "Values that were cut to `mask.value_bytes`.")
    CACHE = ("cache_lookups", "result", "Look-ups in the masking cache. The result is `hit` or `miss`.")
    STAGE_SECONDS = ("stage_seconds", "stage", "Time spent in each stage of processing.")
    STAGE_ERRORS = ("stage_errors", "stage", "Exceptions in a stage. The record was still passed on.")
    # Add it with the label "check: cause". The metric shows only the check, and the log shows the cause.
    CHECK_ERRORS = ("check_errors", "check", "Exceptions in a scorer or rule. The span was still passed on.")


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
