"""Makes candidates disjoint, while every letter and digit that one of them covered stays covered."""

import re
from collections.abc import Iterator

from spansieve.detect.finding import Candidate

_FREE = re.compile(b"\0+")
_CORE = re.compile(r"[^\W_](?:.*[^\W_])?", re.DOTALL)


def disjoint(candidates: list[Candidate], text: str) -> Iterator[Candidate]:
    cluster: list[Candidate] = []
    end = 0
    for candidate in sorted(candidates):
        if cluster and candidate.start >= end:
            yield from _settle(cluster, end, text)
            cluster = []
        cluster.append(candidate)
        end = max(end, candidate.end)
    yield from _settle(cluster, end, text)


def _settle(cluster: list[Candidate], end: int, text: str) -> list[Candidate]:
    """The best-ranked candidate stays whole. The others keep the letters and digits that are left."""
    if len(cluster) < 2:
        return cluster
    if len(cluster) == 2 and cluster[0][:3] == cluster[1][:3]:  # such as a cell found by both heading and shape
        return [cluster[cluster[1].rule.rank < cluster[0].rule.rank]]
    offset, settled = cluster[0].start, []
    taken = bytearray(end - offset)
    for candidate in sorted(_joined(cluster), key=lambda each: each.rule.rank):
        first, last = candidate.start - offset, candidate.end - offset
        for start, stop in [free.span() for free in _FREE.finditer(taken, first, last)]:
            if (start, stop) == (first, last):
                settled.append(candidate)
            elif core := _CORE.search(text, start + offset, stop + offset):
                settled.append(candidate._replace(start=core.start(), end=core.end()))
        taken[first:last] = b"\1" * (last - first)
    return sorted(settled)


def _joined(cluster: list[Candidate]) -> list[Candidate]:
    """Merges overlapping candidates of the same type into one."""
    joined: list[Candidate] = []
    latest: dict[str, int] = {}
    for candidate in cluster:
        at = latest.get(candidate.type)
        if at is not None and candidate.start < joined[at].end:
            earlier = joined[at]
            best = earlier if earlier.rule.rank <= candidate.rule.rank else candidate
            joined[at] = best._replace(start=earlier.start, end=max(earlier.end, candidate.end))
        else:
            latest[candidate.type] = len(joined)
            joined.append(candidate)
    return joined
