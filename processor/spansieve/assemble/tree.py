"""Links the spans of a trace into trees, and decides which spans are local roots."""

from collections.abc import Iterator, Mapping

from opentelemetry.proto.trace.v1.trace_pb2 import SPAN_FLAGS_CONTEXT_IS_REMOTE_MASK, Span

from spansieve_model import Facts, Kind, Record
from spansieve_model.attributes import Attributes
from spansieve_model.kind import CALLS, WORK
from spansieve_model.lazy import cached_property
from spansieve_model.record import LOG_SCOPE, is_called_from_afar, parents_first
from spansieve_model.signals import Request
from spansieve_semconv import attributes as attr


class Node(Record):
    """A span and its place in the tree."""

    top: "Node"  # the local root, or the highest ancestor in this flush
    parent: "Node | None" = None
    within: "Node | None" = None  # the nearest ancestor that is a call, a retrieval or an agent
    agent: "Node | None" = None  # the nearest agent above
    is_uncounted = False  # left out of steps and totals: a duplicate span, or a wrapper around several calls
    is_removed = False  # merged into another span, and not exported
    released = False  # recalled from its outline: it has left, so changes to it are not exported
    has_texts = True  # false if it has left and its texts were not kept
    _counts_as: "Node | None" = None

    # For the ledger.
    was_counted = False  # it left as the span of its call that counts
    booked: dict[str, float]  # the usage and cost that have been exported for it

    def begin(self, facts: Facts | None) -> None:
        """The kind comes from the facts, since masking may have dropped the attributes that showed the kind."""
        self.top, self.kind, self.is_uncounted = self, Kind.NOT_LLM, self.is_duplicate
        self.booked = {}
        if facts:
            self.facts, self.kind = facts, facts.kind

    @property
    def order(self) -> tuple[int, int, str, bytes]:
        return self.start, self.end, self.kind if self.kind in WORK else "", self.id

    @property
    def trace_id(self) -> bytes:
        return self.span.trace_id

    @property
    def settled(self) -> bool:
        """True if an earlier sidecar has counted this span, which cannot be undone."""
        return attr.SPANSIEVE_AGENT_STEP in self

    @property
    def is_logged(self) -> bool:
        return self.scope == LOG_SCOPE

    @property
    def is_untraced(self) -> bool:
        """True if it was made from a log record that had no trace id. `log_calls` gives it such a parent id."""
        return self.is_logged and self.parent_id == self.trace_id[:8]

    @cached_property
    def exceptions(self) -> list[str]:
        return list(
            dict.fromkeys(filter(None, (Attributes(each).text(attr.EXCEPTION_TYPE) for each in self.span.events)))
        )[:8]

    @property
    def keeper(self) -> "Node":
        """The span that counts for this span's call."""
        node = self
        while node._counts_as:
            node = node._counts_as
        return node

    def count_as(self, kept: "Node") -> None:
        self.is_uncounted = self.is_duplicate = True
        if kept.keeper is not self:
            self._counts_as = kept.keeper

    def ancestors(self) -> Iterator["Node"]:
        node = self
        while node.parent:
            yield (node := node.parent)

    def move(self, trace_id: bytes, parent_id: bytes) -> None:
        self.span.trace_id, self.span.parent_span_id = trace_id, parent_id
        self.parent_id, self.is_root = parent_id, not parent_id

    def stretch(self, other: "Node") -> None:
        """Make it last for the time of both spans."""
        self.start = self.span.start_time_unix_nano = min(self.start, other.start)
        self.end = self.span.end_time_unix_nano = max(self.end, other.end)


def read_nodes(request: Request, facts: Mapping[bytes, Facts]) -> list[Node]:
    nodes = list(Node.spans_of(request))
    for node in nodes:
        node.begin(facts.get(node.id))
    return nodes


def link(nodes: list[Node]) -> list[Node]:
    """Link each node to its ancestors. Returns the nodes parents first, in an order that does not depend on arrival."""
    nodes = sorted(nodes, key=lambda node: node.order)
    by_id: dict[bytes, Node] = {}
    for node in sorted(nodes, key=lambda node: not node.released):
        if by_id.setdefault(node.id, node) is not node:
            node.count_as(by_id[node.id])  # a resent span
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
    run_agents = {node.service for node in nodes if node.kind in (Kind.AGENT, Kind.TOOL)}
    for node in (node for node in nodes if node.parent_id):
        parent = by_id.get(node.parent_id)
        if not node.is_root:  # an MCP server's span is a root if it calls models and its client's span is absent
            node.is_root = parent is None and node.service in call_models and is_called_from_afar(node.span)
        elif parent and (node.kind in CALLS or (node.service not in run_agents and _serves_a_model_call(node, by_id))):
            node.is_root = False  # a gateway's or server's call is part of its caller's run
        elif not _serves_a_request(node.span):  # libraries also mark a parent as remote when they restore a context
            is_local = parent.service == node.service if parent else (node.service, node.parent_id) in local_parents
            node.is_root = not is_local


def _serves_a_model_call(node: Node, by_id: dict[bytes, Node]) -> bool:
    """True for a gateway's request. The span of an HTTP client may lie between it and the call."""
    parent = by_id.get(node.parent_id)
    caller = by_id.get(parent.parent_id) if parent and parent.kind is Kind.NOT_LLM else parent
    return caller is not None and caller.kind is Kind.MODEL


def _serves_a_request(span: Span) -> bool:
    is_remote = bool(span.flags & SPAN_FLAGS_CONTEXT_IS_REMOTE_MASK)
    return is_remote and span.kind in (Span.SPAN_KIND_SERVER, Span.SPAN_KIND_CONSUMER)
