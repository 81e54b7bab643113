"""Makes one trace of each turn of a coding agent, whose log records may have no trace id and whose calls no parent."""

from bisect import bisect_right

from spansieve.assemble.runs import Run
from spansieve.assemble.tree import Node
from spansieve_model import Kind
from spansieve_model.kind import Role
from spansieve_model.signals import LOGS, Request

_SLACK_NANOS = 2 * 10**9  # A log record may be written just before its turn's span begins, or after it ends.


def place(nodes: list[Node], logs: Request, *, may_make_roots: bool) -> None:
    """Give the new spans their trace and parent. A turn that has no span of its own gets its prompt's as the root."""
    if not any(node.facts.session for node in nodes):
        return
    agents = _Timeline([node for node in nodes if _is_turn_span(node)])
    prompts = [node for node in nodes if node.facts.role is Role.PROMPT and not agents.around(node)]
    for prompt in (each for each in prompts if each.is_untraced and not each.released):
        if not may_make_roots:
            return
        prompt.move(prompt.id[::-1] + prompt.id, b"")
    turns = _Timeline([*agents.nodes, *prompts])
    traces: dict[bytes, list[Node]] = {}
    for node in (node for node in nodes if not node.released):
        if not node.is_untraced:
            traces.setdefault(node.trace_id, []).append(node)
        elif turn := agents.around(node) or turns.before(node.end):
            node.move(turn.trace_id, turn.parent_id if turn.is_logged and turn.parent_id else turn.id)
    for spans in traces.values():
        is_stray = all(node.facts.session and node.kind is not Kind.AGENT for node in spans)
        if is_stray and (turn := turns.before(min(node.start for node in spans))) and _is_made_root(turn):
            for node in spans:
                node.move(turn.trace_id, node.parent_id or turn.id)
    _follow(logs, nodes)
    _end_made_roots(nodes)


def fold_prompts(nodes: list[Node]) -> list[tuple[Node, Node]]:
    """Each turn's span, with the logged prompt that belongs on it."""
    prompts = [node for node in nodes if node.facts.role is Role.PROMPT and node.parent_id]
    agents = _Timeline([node for node in nodes if prompts and _is_turn_span(node)])
    return [(agent, prompt) for prompt in prompts if (agent := agents.around(prompt))]


def _is_made_root(node: Node) -> bool:
    return node.facts.role is Role.PROMPT and not node.parent_id


def may_go_on(runs: list[Run]) -> list[Run]:
    """The end of a turn is not logged. It has ended if another has begun, or if its last call asked for no tool."""
    latest = max((node.start for run in runs for node in run.nodes if node.facts.role is Role.PROMPT), default=0)
    last_turns = (run for run in runs if run.root and _is_made_root(run.root) and run.root.start == latest)
    return [run for run in last_turns if not any(call.facts.is_final for call in run.counted(Kind.MODEL)[-1:])]


def _is_turn_span(node: Node) -> bool:
    return node.facts.role is Role.TURN


def _follow(logs: Request, nodes: list[Node]) -> None:
    """A log record follows its span to the turn's trace."""
    trace_ids = {node.id: node.trace_id for node in nodes}
    for record in LOGS.items(logs):
        record.trace_id = trace_ids.get(record.span_id, record.trace_id)


def _end_made_roots(nodes: list[Node]) -> None:
    roots = {node.trace_id: node for node in nodes if _is_made_root(node) and not node.released}
    for node in nodes:
        if root := roots.get(node.trace_id):
            root.stretch(node)


class _Timeline:
    def __init__(self, nodes: list[Node]) -> None:
        self.nodes = sorted(nodes, key=lambda node: node.order)

    def before(self, time: int) -> Node | None:
        at = bisect_right(self.nodes, time, key=lambda node: node.start)
        return self.nodes[at - 1] if at else None

    def around(self, node: Node) -> Node | None:
        """The span that was open when this one ended, or nearly so."""
        for slack in (0, _SLACK_NANOS):
            found = self.before(node.end + slack)
            if found and node.end <= found.end + slack and (node.is_untraced or node.trace_id == found.trace_id):
                return found
        return None
