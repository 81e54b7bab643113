"""Makes hits disjoint, while every letter and digit that a hit covered stays covered."""

import re
from collections.abc import Iterator

from spansieve.detect.rule import RankedHit

_FREE = re.compile(b"\0+")
_CORE = re.compile(r"[^\W_](?:.*[^\W_])?", re.DOTALL)


def disjoint(hits: list[RankedHit], text: str) -> Iterator[RankedHit]:
    cluster: list[RankedHit] = []
    end = 0
    for hit in sorted(hits):
        if cluster and hit.start >= end:
            yield from _settle(cluster, end, text)
            cluster = []
        cluster.append(hit)
        end = max(end, hit.end)
    yield from _settle(cluster, end, text)


def _settle(cluster: list[RankedHit], end: int, text: str) -> list[RankedHit]:
    """The best-ranked hit stays whole. The others keep the letters and digits that are left."""
    if len(cluster) < 2:
        return cluster
    if len(cluster) == 2 and cluster[0][:3] == cluster[1][:3]:  # such as a cell found by both heading and shape
        return [cluster[cluster[1].rank < cluster[0].rank]]
    offset, settled = cluster[0].start, []
    taken = bytearray(end - offset)
    for hit in sorted(_joined(cluster), key=lambda each: each.rank):
        first, last = hit.start - offset, hit.end - offset
        for start, stop in [free.span() for free in _FREE.finditer(taken, first, last)]:
            if (start, stop) == (first, last):
                settled.append(hit)
            elif core := _CORE.search(text, start + offset, stop + offset):
                settled.append(hit._replace(start=core.start(), end=core.end()))
        taken[first:last] = b"\1" * (last - first)
    return sorted(settled)


def _joined(cluster: list[RankedHit]) -> list[RankedHit]:
    """Merges overlapping hits of the same type into one."""
    joined: list[RankedHit] = []
    latest: dict[str, int] = {}
    for hit in cluster:
        at = latest.get(hit.type)
        if at is not None and hit.start < joined[at].end:
            earlier = joined[at]
            best = earlier if earlier.rank <= hit.rank else hit
            joined[at] = best._replace(start=earlier.start, end=max(earlier.end, hit.end))
        else:
            latest[hit.type] = len(joined)
            joined.append(hit)
    return joined
