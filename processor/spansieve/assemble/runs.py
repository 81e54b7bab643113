"""Groups the spans of a flush into runs, one for each local root, and joins them to the runs of earlier flushes."""

from bisect import bisect_right
from dataclasses import dataclass, field

from spansieve.assemble.state import MAX_RUNS, RunState, State
from spansieve.assemble.tree import Node


@dataclass(slots=True)
class RunSpans:
    """The spans of one run that are in this flush, parents first."""

    run: RunState
    root: Node | None = None
    nodes: list[Node] = field(default_factory=list)


def split(nodes: list[Node], state: State) -> list[RunSpans]:
    tops = [node for node in nodes if node.top is node]
    by_id = {node.id: node for node in nodes}
    closed = [RunSpans(run) for run in state.runs if run.root_id is not None]
    rooted = {top: RunSpans(RunState(top.service, top.start, top.id, top.end), top) for top in tops if top.is_root}
    covering = _Covering([*closed, *rooted.values()])

    waiting: dict[str, RunSpans] = {}
    for run in (run for run in state.runs if run.root_id is None):
        ancestors = (rooted.get(by_id[each].top) for each in run.awaited if each in by_id)
        part = next(filter(None, ancestors), None) or covering.find(run.service, run.start)
        if part and part.root:
            part.run = _joined(part.run, run)
        else:
            waiting[run.service] = RunSpans(run)

    by_root = {part.run.root_id: part for part in closed}
    parts = dict(rooted)
    for top in (top for top in tops if not top.is_root):
        # The span's parent is late, lost or still open. Unless the parent is a known root, match by service and time.
        part = by_root.get(top.parent_id) or covering.find(top.service, top.start)
        part = part or waiting.setdefault(top.service, RunSpans(RunState(top.service, top.start)))
        part.run.awaited.append(top.parent_id)
        parts[top] = part
    for node in nodes:
        parts[node.top].nodes.append(node)

    every = [*closed, *rooted.values(), *waiting.values()]
    state.runs = [part.run for part in every]
    return [part for part in every if part.nodes]


class _Covering:
    """Finds the run of a service whose root was open at a given time."""

    def __init__(self, parts: list[RunSpans]) -> None:
        self._parts = sorted(parts, key=lambda part: (part.run.service, part.run.start))
        self._keys = [(part.run.service, part.run.start) for part in self._parts]

    def find(self, service: str, time: int) -> RunSpans | None:
        at = bisect_right(self._keys, (service, time))
        latest = reversed(self._parts[max(0, at - MAX_RUNS) : at])
        return next((part for part in latest if part.run.service == service and time <= part.run.end), None)


def _joined(run: RunState, earlier: RunState) -> RunState:
    """Merge `run` into `earlier`, which was waiting for this root. Runs of several services may wait for one root."""
    earlier.service, earlier.start, earlier.root_id, earlier.end = run.service, run.start, run.root_id, run.end
    for counter in ("steps", "tool_calls", "errors", "input_tokens", "output_tokens"):
        setattr(earlier, counter, getattr(earlier, counter) + getattr(run, counter))
    if run.cost_usd is not None:
        earlier.cost_usd = (earlier.cost_usd or 0) + run.cost_usd
    earlier.has_work |= run.has_work
    earlier.changed |= run.changed
    earlier.last_result = max(earlier.last_result, run.last_result)
    earlier.flags = sorted({*earlier.flags, *run.flags})
    earlier.last_stop = max(earlier.last_stop, run.last_stop)
    earlier.tools = None if run.tools is None or earlier.tools is None else run.tools + earlier.tools
    earlier.calls = None if run.calls is None or earlier.calls is None else run.calls + earlier.calls
    earlier.texts = earlier.texts | run.texts
    return earlier
