"""Groups the spans of a trace into runs, one for each local root."""

from bisect import bisect_right
from collections.abc import Iterable
from dataclasses import dataclass, field

from spansieve.assemble.tree import Node
from spansieve_model import Kind
from spansieve_model.kind import WORK

_MOST_OVERLAPPING = 8  # How many roots are searched for one that was open at a given time. It keeps the search linear.


@dataclass(slots=True)
class Run:
    root: Node | None = None
    nodes: list[Node] = field(default_factory=list)  # parents first
    # False if some of its spans have been forgotten, or are known to be still open.
    is_whole: bool = True

    @property
    def has_work(self) -> bool:
        return any((node.kind in WORK and not node.is_uncounted) or node.has_usage for node in self.nodes)

    @property
    def steps(self) -> list[Node]:
        """Its model calls, tool runs and retrievals, in time order. Embedding calls are left out."""
        found = (node for node in self.nodes if node.kind in WORK and node.kind is not Kind.AGENT)
        return sorted(
            (node for node in found if not (node.is_uncounted or node.is_embedding)), key=lambda node: node.order
        )

    def counted(self, kind: Kind) -> list[Node]:
        """Its model calls or tool runs, in time order."""
        found = (node for node in self.nodes if node.kind is kind and not node.is_uncounted)
        return sorted(found, key=lambda node: node.order)


def split(nodes: list[Node]) -> list[Run]:
    """A span whose parent is late, lost or still open joins the run of its service whose root was open at the time."""
    roots = sorted((node for node in nodes if node.is_root and node.top is node), key=_place)
    runs = {root: Run(root) for root in roots}
    outermost = {_place(root)[:2]: runs[root] for root in roots if not root.parent_id}
    rootless: dict[tuple[bytes, str], Run] = {}
    for node in nodes:
        if node.top not in runs:
            at, where = bisect_right(roots, _place(node), key=_place), _place(node)[:2]
            near = (root for root in reversed(roots[max(0, at - _MOST_OVERLAPPING) : at]) if _place(root)[:2] == where)
            root = next((root for root in near if node.start <= root.end), None)
            runs[node] = runs[root] if root else rootless.setdefault(where, Run())
            if (run := outermost.get(where)) and run.root and node.start > run.root.end and not node.is_evaluation_span:
                run.is_whole = False
        runs[node.top].nodes.append(node)
    return [*(runs[root] for root in roots), *rootless.values()]


def goes_on(nodes: Iterable[Node], earlier: Iterable[Node]) -> bool:
    """True if one of `nodes` lacks a parent that is probably still open.

    That is so while the trace's own root is missing, as when a called service's root arrives first, and also for a
    span that began after that root had ended. Otherwise the app has probably filtered the parent out.
    """
    known = [*earlier, *(nodes := list(nodes))]
    ids = {node.id for node in known}
    ends = {node.trace_id: node.end for node in known if not node.parent_id}
    orphans = (node for node in nodes if not (node.is_root or node.parent_id in ids or node.is_evaluation_span))
    return any(node.start > ends.get(node.trace_id, -1) for node in orphans)


def _place(node: Node) -> tuple[bytes, str, int]:
    return node.trace_id, node.service, node.start
