"""Links the spans of one flush into trees, and decides which spans are local roots."""

from collections.abc import Mapping

from opentelemetry.proto.trace.v1.trace_pb2 import SPAN_FLAGS_CONTEXT_IS_REMOTE_MASK, Span

from spansieve_model import Facts, Kind, Record
from spansieve_model.kind import CALLS, WORK
from spansieve_model.record import is_called_from_afar, parents_first
from spansieve_model.signals import Request
from spansieve_semconv import attributes as attr


class Node(Record):
    """A span and its place in the tree."""

    top: "Node"  # the local root, or the highest ancestor in this flush
    parent: "Node | None" = None
    within: "Node | None" = None  # the nearest ancestor that is a call, a retrieval or an agent
    agent: "Node | None" = None  # the nearest agent above
    is_uncounted = False  # left out of steps and totals: a duplicate span, or a wrapper around several calls
    released = False  # rebuilt from an earlier flush, so it can no longer be changed

    @property
    def order(self) -> tuple[int, int, str, bytes]:
        return self.start, self.end, self.kind if self.kind in WORK else "", self.id

    @property
    def settled(self) -> bool:
        """True if an earlier flush or an earlier sidecar has counted this span, which cannot be undone."""
        return self.released or attr.SPANSIEVE_AGENT_STEP in self


def read_nodes(request: Request, facts: Mapping[bytes, Facts]) -> list[Node]:
    """The kind comes from the facts, since masking may have dropped the attributes that showed the kind."""
    nodes = list(Node.spans_of(request))
    for node in nodes:
        node.top, node.kind, node.is_uncounted = node, Kind.NOT_LLM, node.is_duplicate
        if known := facts.get(node.id):
            node.facts, node.kind = known, known.kind
    return nodes


def link(nodes: list[Node]) -> list[Node]:
    """Link each node to its ancestors. Returns the nodes parents first, in an order that does not depend on arrival."""
    nodes = sorted(nodes, key=lambda node: node.order)
    by_id: dict[bytes, Node] = {}
    for node in nodes:
        if by_id.setdefault(node.id, node) is not node:
            node.is_uncounted = node.is_duplicate = True  # a resent span
    _settle_roots(nodes, by_id)
    ordered = []
    for node, depth, _ in parents_first(nodes, lambda node: None if node.is_root else by_id.get(node.parent_id)):
        ordered.append(node)
        if depth:
            node.parent = parent = by_id[node.parent_id]
            node.top = parent.top
            node.within = parent if parent.kind in WORK else parent.within
            node.agent = parent if parent.kind is Kind.AGENT else parent.agent
    return ordered


def _settle_roots(nodes: list[Node], by_id: dict[bytes, Node]) -> None:
    """Correct `is_root`, which was guessed from each span alone, by looking at the neighbouring spans."""
    local_parents = {(node.service, node.parent_id) for node in nodes if not node.is_root}
    call_models = {node.service for node in nodes if node.kind is Kind.MODEL}
    for node in (node for node in nodes if node.parent_id):
        parent = by_id.get(node.parent_id)
        if not node.is_root:  # an MCP server's span is a root if it calls models and its client's span is absent
            node.is_root = parent is None and node.service in call_models and is_called_from_afar(node.span)
        elif parent and node.kind in CALLS:  # a gateway's or server's single call is part of its caller's run
            node.is_root = False
        elif not _serves_a_request(node.span):  # libraries also mark a parent as remote when they restore a context
            is_local = parent.service == node.service if parent else (node.service, node.parent_id) in local_parents
            node.is_root = not is_local


def _serves_a_request(span: Span) -> bool:
    is_remote = bool(span.flags & SPAN_FLAGS_CONTEXT_IS_REMOTE_MASK)
    return is_remote and span.kind in (Span.SPAN_KIND_SERVER, Span.SPAN_KIND_CONSUMER)
