"""Measures recall and false positives on labelled texts."""

import math
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from spansieve.tools.importers.texts import Labelled
from spansieve.tools.report.tables import Table
from spansieve.tools.scan.trial import FAILED, MaskedRange

_Z = 1.96
_TITLES = {
    "misses": "Misses",
    "false_hits": "False positives",
    "mended_misses": "Fixed misses",
    "mended_false_hits": "Fixed false positives",
}


class Fault(NamedTuple):
    """A miss or a false positive."""

    line: int
    start: int
    end: int
    value: str


@dataclass
class Figures:
    labelled: int = 0
    hits: int = 0
    misses: list[Fault] = field(default_factory=list)
    false_positives: list[Fault] = field(default_factory=list)

    @property
    def found(self) -> int:
        return self.labelled - len(self.misses)

    @property
    def recall(self) -> float | None:
        return self.found / self.labelled if self.labelled else None

    @property
    def false_share(self) -> float | None:
        return len(self.false_positives) / self.hits if self.hits else None


class Measurement:
    """A value is found if all its letters and digits are masked, as any type. A false positive overlaps no label."""

    def __init__(self) -> None:
        self.by_type: defaultdict[str, Figures] = defaultdict(Figures)
        self.failures = 0

    def add(self, row: Labelled, hits: list[MaskedRange]) -> None:
        self.failures += any(hit.type == FAILED for hit in hits)
        hits, text = [hit for hit in hits if hit.type != FAILED], row.text
        masked, labelled = bytearray(len(text)), bytearray(len(text))
        for start, end, *_ in hits:
            masked[start:end] = b"\1" * (end - start)
        for type, places in row.labels:
            self.by_type[type].labelled += 1
            for start, end in places:
                labelled[start:end] = b"\1" * (end - start)
            if left := next((place for place in places if _is_left(text, masked, *place)), None):
                self.by_type[type].misses.append(Fault(row.line, *left, text[slice(*left)]))
        for start, end, type, _ in hits:
            self.by_type[type].hits += 1
            if not any(labelled[start:end]):
                self.by_type[type].false_positives.append(Fault(row.line, start, end, text[start:end]))

    def shortfalls(self, min_recall: float | None, max_false_share: float | None) -> Iterator[str]:
        if min_recall is not None and not any(each.labelled for each in self.by_type.values()):
            yield "no value is labelled, so recall is unknown"
        for type, figures in sorted(self.by_type.items()):
            if min_recall is not None and figures.recall is not None and figures.recall < min_recall:
                yield f"the recall of {type} is {figures.recall:.3f}, below {min_recall:g}"
            if max_false_share is not None and (figures.false_share or 0) > max_false_share:
                yield f"the share of false positives for {type} is {figures.false_share:.3f}, above {max_false_share:g}"


def _is_left(text: str, masked: bytearray, start: int, end: int) -> bool:
    return not any(masked[start:end]) or any(text[at].isalnum() and not masked[at] for at in range(start, end))


def interval(count: int, size: int) -> tuple[float, float] | None:
    """The 95% Wilson interval of a share."""
    if not size:
        return None
    middle, margin = count + _Z**2 / 2, _Z * math.sqrt(count * (size - count) / size + _Z**2 / 4)
    return round(abs(middle - margin) / (size + _Z**2), 4), round((middle + margin) / (size + _Z**2), 4)


def lines(now: Measurement, before: Measurement | None, show_values: bool) -> list[dict[str, Any]]:
    """One result for each type. With `before`, only the types and faults that differ from that measurement."""

    def listed(faults: list[Fault], but: list[Fault]) -> list[dict[str, Any]]:
        shown, known = Fault._fields if show_values else Fault._fields[:-1], set(but)
        return [dict(zip(shown, each, strict=False)) for each in faults if each not in known]

    found = []
    for type in sorted({*now.by_type, *(before.by_type if before else ())}):
        new, old = now.by_type[type], before.by_type[type] if before else Figures()
        faults = {
            "misses": listed(new.misses, old.misses),
            "false_hits": listed(new.false_positives, old.false_positives),
        }
        if before:
            faults["mended_misses"] = listed(old.misses, new.misses)
            faults["mended_false_hits"] = listed(old.false_positives, new.false_positives)
        if not before or any(faults.values()):
            found.append({"type": type, **_figures(new), **({"before": _figures(old)} if before else {}), **faults})
    return found


def _figures(figures: Figures) -> dict[str, Any]:
    return {
        "labelled": figures.labelled,
        "found": figures.found,
        "recall": figures.recall,
        "recall_interval": interval(figures.found, figures.labelled),
        "hits": figures.hits,
        "false": len(figures.false_positives),
        "false_share": figures.false_share,
        "false_share_interval": interval(len(figures.false_positives), figures.hits),
    }


def tables(found: list[dict[str, Any]]) -> list[Table]:
    def cells(line: dict[str, Any], count: str, size: str, share: str) -> list[str]:
        sides = [line["before"], line] if "before" in line else [line]
        low_and_high = line[f"{share}_interval"] or ()
        return [
            " -> ".join(f"{side[count]}/{side[size]}" for side in sides),
            " -> ".join("-" if side[share] is None else f"{side[share]:.2f}" for side in sides),
            " to ".join(f"{each:.2f}" for each in low_and_high),
        ]

    rows = [
        [line["type"], *cells(line, "found", "labelled", "recall"), *cells(line, "false", "hits", "false_share")]
        for line in found
    ]
    result = [Table("", ["Type", ">Found", ">Recall", "95%", ">False positives", ">Share", "95%"], rows)]
    for name, title in _TITLES.items():
        faults = sorted(((each, line["type"]) for line in found for each in line.get(name, ())), key=_in_order)
        rows = [
            [str(each["line"]), f"{each['start']}-{each['end']}", type, each.get("value", "")] for each, type in faults
        ]
        result.append(Table(title, [">Line", "Characters", "Type", "Value"], rows).without_empty_columns())
    return result


def _in_order(fault: tuple[dict[str, Any], str]) -> tuple[int, int]:
    return fault[0]["line"], fault[0]["start"]
