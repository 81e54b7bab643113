"""Counts what is masked in saved OTLP, or what another configuration would mask differently."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from typing import Any

from spansieve.tools.report.tables import Table
from spansieve.tools.scan.sample import TextSample
from spansieve.tools.scan.trial import FAILED, MaskedRange, MaskedValue, MaskingTrial, other_changes
from spansieve_model.signals import Request, Signal

_EXAMPLES = 3
_RANKED = 20

Place = tuple[str, str, str, str, str]  # change, policy, key, type, recogniser


class Scan:
    def __init__(
        self, trial: MaskingTrial, other: MaskingTrial | None, sample: TextSample | None, show_values: bool
    ) -> None:
        self._trial, self._other, self._sample, self._show_values = trial, other, sample, show_values
        self._counts: Counter[Place] = Counter()
        self._examples: defaultdict[Place, dict[str, None]] = defaultdict(dict)
        # Counts by type and value, then by key and recogniser. Values are case-folded, as `detect.allow` compares them.
        self._values: defaultdict[tuple[str, str], Counter[tuple[str, str]]] = defaultdict(Counter)
        self.remarks: dict[str, None] = {}
        self.records = self.failures = 0

    def add(self, signal: Signal, request: Request) -> None:
        self.records += signal.count(request)
        others = self._other.by_policy(signal, request) if self._other else None
        for policy, part in self._trial.by_policy(signal, request):
            if self._sample:
                self._sample.offer_records(signal, part, policy)
            found = self._trial.found(signal, part, policy)
            if others:
                self._compare(signal, found, policy, *next(others))
                continue
            for each in found:
                self._count("", self._trial, policy, each)
                if each.type != FAILED:
                    self._values[each.type, each.value.casefold()][each.key, each.recogniser] += 1
            if (mode := self._trial.policies[policy].content.default) != "mask":
                said = f"With content: {mode}, conversation text is replaced whole, whatever was found in it."
                self.remarks[said if len(self._trial.policies) == 1 else f"Policy {policy}: {said}"] = None

    def _compare(self, signal: Signal, before: list[MaskedValue], policy: str, new_policy: str, part: Request) -> None:
        assert self._other
        after, dropped = self._other.found(signal, part, new_policy), self._other.dropped(new_policy)
        for each in _only_in(after, before):
            self._count("newly masked", self._other, new_policy, each)
        for each in _only_in(before, after):
            self._count("dropped" if each.key in dropped else "no longer masked", self._trial, policy, each)
        for change in other_changes(self._trial, policy, self._other, new_policy):
            self.remarks[f"Policy {new_policy}: {change}."] = None

    def _count(self, change: str, trial: MaskingTrial, policy: str, found: MaskedValue) -> None:
        key = found.key if self._show_values else trial.to_types(found.key, policy)  # a key can itself be personal
        place = (change, policy if len(trial.policies) > 1 else "", key, found.type, found.recogniser)
        self._counts[place] += 1
        self.failures += found.type == FAILED
        if self._show_values and found.value and len(self._examples[place]) < _EXAMPLES:
            self._examples[place][found.value] = None

    def tables(self) -> list[Table]:
        rows = [
            [*place, str(count), " | ".join(self._examples[place])] for place, count in sorted(self._counts.items())
        ]
        places = Table("", ["Change", "Policy", "Key", "Type", "Recogniser", ">Count", "Values"], rows)
        note = "If one of these is a product or a place, add it to detect.allow."
        note += "" if self._show_values else " --show-values prints the values."
        headings = ["Type", "Recogniser", ">Count", ">Keys", "Value"]
        ranked = Table("Most often masked values", headings, list(self._ranked()), note)
        return [places.without_empty_columns(), ranked.without_empty_columns()]

    def summary(self) -> str:
        total = self._counts.total()
        counted = f"Changes: {total:,}" if self._other else f"Personal values: {total - self.failures:,}"
        return f"Records: {self.records:,}. {counted}."

    def _ranked(self) -> Iterator[list[str]]:
        frequent = ((value, places) for value, places in self._values.items() if places.total() > 1)
        for (type, value), places in sorted(frequent, key=lambda each: -each[1].total())[:_RANKED]:
            keys, recognisers = map(set, zip(*places, strict=True))
            figures = str(places.total()), str(len(keys))
            yield [type, ", ".join(sorted(recognisers)), *figures, value if self._show_values else ""]


def _only_in(found: list[MaskedValue], others: list[MaskedValue]) -> Iterator[MaskedValue]:
    """The values in `found` that are not in `others`, ignoring which recogniser found them."""
    left = Counter(each._replace(recogniser="") for each in others)
    for each in found:
        left[same := each._replace(recogniser="")] -= 1
        if left[same] < 0:
            yield each


def described(text: str, hits: list[MaskedRange], show_values: bool, explain: bool = False) -> list[dict[str, Any]]:
    return [
        {"start": each.start, "end": each.end, "type": each.type}
        | ({"rule": each.recogniser} if explain else {})
        | ({"recogniser": each.recogniser, "value": text[each.start : each.end]} if show_values else {})
        for each in hits
    ]


def without(hits: list[MaskedRange], others: list[MaskedRange]) -> list[MaskedRange]:
    same = {each[:3] for each in others}
    return [each for each in hits if each[:3] not in same]
