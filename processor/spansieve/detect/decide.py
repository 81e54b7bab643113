"""The one function that decides which candidates are masked. Rules, labels and taggers only propose."""

from collections.abc import Iterable
from operator import attrgetter
from typing import NamedTuple

from spansieve.detect.custom import Custom
from spansieve.detect.data import FILLER, Regex
from spansieve.detect.finding import Candidate, Evidence
from spansieve.detect.labels.kinds import is_no_value
from spansieve.detect.overlaps import disjoint
from spansieve.detect.scan import Scan
from spansieve.detect.suppressions import SUPPRESSIONS

NO_VALUE = "no_value"
_EVIDENCE = attrgetter("evidence")
_NOT_FILLER = Regex(r"[^\s{FILLER}](?:[^{FILLER}]*[^\s{FILLER}])?")


class Decision(NamedTuple):
    masked: list[Candidate]  # sorted and disjoint
    suppressed: list[tuple[Candidate, str]]  # each with its reason


def decide(scan: Scan, candidates: Iterable[Candidate], team: Custom) -> Decision:
    masked: list[Candidate] = []
    suppressed: list[tuple[Candidate, str]] = []
    allowed: set[int] = set()
    settled: set[tuple[int, int, str]] = set()
    for each in sorted(_outside_placeholders(scan.text, candidates), key=_EVIDENCE, reverse=True):
        is_settled = each[:3] in settled  # such as a cell that its heading has masked already
        evidence = Evidence.STRONG if is_settled else each.evidence
        if evidence < Evidence.STRONG and each.rule.confirmed_by and scan.has_label_in_sentence(each):
            evidence = Evidence.STRONG
        if evidence is Evidence.NONE:
            continue
        if each.type in team.off:
            reason = "detect.types"
        elif each.rule.id in team.disabled:
            reason = "detect.disable"
        elif team.has_exceptions and team.allows(scan.text, each.start, each.end):
            reason = "detect.allow"
            allowed.update(range(each.start, each.end))
        elif is_settled or (evidence is Evidence.TEAM and not each.rule.is_label):
            reason = ""
        elif NO_VALUE not in team.disabled and is_no_value(scan.text[each.start : each.end], each.type):
            reason = NO_VALUE
        elif evidence >= Evidence.STRONG:
            reason = ""
        else:
            active = (id for id in each.rule.suppressions if id not in team.disabled)
            reason = next((id for id in active if SUPPRESSIONS[id].applies(scan, each)), "")
        if reason:
            suppressed.append((each, reason))
        else:
            masked.append(each)
            settled.add(each[:3])
    if allowed:  # an allowed value stays whole, whatever else is found inside it
        inside = {each for each in masked if allowed.issuperset(range(each.start, each.end))}
        suppressed += [(each, "detect.allow") for each in sorted(inside)]
        masked = [each for each in masked if each not in inside]
    return Decision(list(disjoint(masked, scan.text)), suppressed)


def _outside_placeholders(text: str, candidates: Iterable[Candidate]) -> Iterable[Candidate]:
    if FILLER not in text:
        return candidates
    parts = ((each, part) for each in candidates for part in _NOT_FILLER.finditer(text, each.start, each.end))
    return (each._replace(start=part.start(), end=part.end()) for each, part in parts)
