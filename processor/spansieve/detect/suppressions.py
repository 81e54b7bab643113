"""Named reasons to leave a weak candidate readable. `rules/suppressions.yaml` defines them; each rule lists its own."""

from typing import Any

from spansieve.detect import data
from spansieve.detect.checks import check
from spansieve.detect.data import File, Regex
from spansieve.detect.finding import Candidate
from spansieve.detect.labels.link import named_as
from spansieve.detect.scan import Scan

_REACH = 48


class _Condition:
    """Holds if all of its parts do."""

    def __init__(self, entry: dict[str, Any], file: File) -> None:
        def regex(part: str, form: str = "{}") -> Regex | None:
            return Regex(form.format(entry[part]), file) if part in entry else None

        self._value, self._after = regex("value"), regex("after")
        self._before, self._not_before = regex("before", r"(?:{})\Z"), regex("not_before", r"(?:{})\Z")
        self._reach: int = entry.get("reach", _REACH)
        self._check = check(entry["check"]) if "check" in entry else None
        self._is_label: bool = entry.get("is_label", False)
        self._kinds: list[str] = entry.get("label", [])

    def holds(self, scan: Scan, start: int, end: int) -> bool:
        text, low = scan.text, max(0, start - self._reach)
        return not (
            (self._value and not self._value.fullmatch(text[start:end]))
            or (self._after and not self._after.match(text, end))
            or (self._before and not self._before.search(text, low, start))
            or (self._not_before and self._not_before.search(text, low, start))
            or (self._check and not self._check(text[start:end]))
            or (self._is_label and not any(each[:2] == (start, end) for each in scan.labels_before(end, 0)))
            or (self._kinds and named_as(scan, start, end, self._kinds) is None)
        )


class Suppression:
    def __init__(self, entry: dict[str, Any], file: File) -> None:
        self.is_lenient: bool = entry.get("lenient", False)
        self._conditions = [_Condition(each, file) for each in entry["when"]]

    def applies(self, scan: Scan, candidate: Candidate) -> bool:
        return any(each.holds(scan, candidate.start, candidate.end) for each in self._conditions)


SUPPRESSIONS = {id: Suppression(entry, file) for id, entry, file in data.entries("suppressions")}
