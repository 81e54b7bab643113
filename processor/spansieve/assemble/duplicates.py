"""Finds the spans that record the same call, as when both a framework and its client library are instrumented."""

import re
from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable

from spansieve.assemble.tree import Node
from spansieve_model import Kind
from spansieve_model.kind import CALLS, Role
from spansieve_semconv import attributes as attr

# How many calls that overlap in time are compared with each new one. It keeps the search linear.
MAX_OPEN = 64

_PROVIDER_OR_DATE = re.compile(r"^.*/|[-@](?:\d{4}-?\d\d-?\d\d|\d{3,4}|latest)$")
_MODELS = (attr.GEN_AI_REQUEST_MODEL, attr.GEN_AI_RESPONSE_MODEL)


def find_duplicates(nodes: list[Node]) -> list[list[Node]]:
    """Groups the spans of each call, with the span that counts first. Also marks spans that wrap several calls."""
    calls = [node for node in nodes if node.kind in CALLS and not node.is_uncounted]
    if not calls:
        return []
    groups = _Groups()
    _join_streams(calls, groups)
    _join_nested(calls, groups)
    calls = sorted((node for node in calls if not node.is_uncounted), key=lambda node: node.order)
    if len({_source(node) for node in calls}) > 1:
        for bucket in _buckets(calls, _call_id):
            if len({_source(node) for node in bucket}) == len(bucket):  # then the clocks need not agree
                for node in bucket[1:]:
                    groups.join(bucket[0], node)
            else:
                _join_overlapping(bucket, groups)
        for clue in (_same_work, lambda node: node.parent_id):
            for bucket in _buckets(calls, clue):
                _join_overlapping(bucket, groups)
    return [sorted(group, key=_rank) for group in groups.all()]


class _Groups:
    def __init__(self) -> None:
        self._of: dict[Node, list[Node]] = {}

    def of(self, node: Node) -> list[Node]:
        return self._of.get(node) or [node]

    def join(self, one: Node, other: Node) -> None:
        smaller, larger = sorted((self.of(one), self.of(other)), key=len)
        if smaller is not larger:
            self._of[larger[0]] = larger
            larger += smaller
            self._of |= dict.fromkeys(smaller, larger)

    def all(self) -> Iterable[list[Node]]:
        return {id(group): group for group in self._of.values()}.values()


def _join_streams(calls: list[Node], groups: _Groups) -> None:
    """Joins a streamed request's span, which has no answer, with the later sibling span that has the whole answer."""
    unanswered: defaultdict[Hashable, list[Node]] = defaultdict(list)
    for node in sorted(calls, key=lambda node: node.order):
        siblings = unanswered[node.parent_id, _source(node)]
        if node.facts.role is Role.STREAM_END:
            if request := next((each for each in reversed(siblings[-MAX_OPEN:]) if _same_name(each, node)), None):
                siblings.remove(request)
                groups.join(request, node)
        elif node.kind is Kind.MODEL and not (node.has_usage or node.failed or node.facts.response):
            siblings.append(node)


def _join_nested(calls: list[Node], groups: _Groups) -> None:
    by_id = {node.id: node for node in calls}
    inside: defaultdict[Node, list[Node]] = defaultdict(list)
    for node in calls:
        # Looking up the top's parent also crosses a service boundary, to a gateway's record of the call.
        outer = node.within or by_id.get(node.top.parent_id)
        outer = outer and outer.keeper
        if outer and outer is not node and _wraps(outer, node):
            inside[outer].append(node)
    for outer, inner in inside.items():
        if len(inner) == 1:
            groups.join(outer, inner[0])
    for outer, inner in inside.items():
        if len(inner) > 1 and outer.kind is Kind.MODEL and not outer.is_uncounted:
            for node in groups.of(outer):  # retries or a fan-out: the calls inside are the real ones
                node.is_uncounted = not node.settled


def _wraps(outer: Node, inner: Node) -> bool:
    if outer.kind != inner.kind or outer.is_embedding != inner.is_embedding:
        return False
    if outer.kind is Kind.TOOL:  # a tool may call itself, but then with other arguments
        works = _same_work(outer), _same_work(inner)
        may_be_same = _source(outer) != _source(inner) or not all(works) or works[0] == works[1]
        return may_be_same and (_same_name(outer, inner) or _is_prefixed(outer, inner))
    # Names may differ, as with a router's alias. If the tokens differ too, the inner call is separate, as a guard's is.
    both_counted = outer.has_usage and inner.has_usage
    return _same_name(outer, inner) or not both_counted or _same_work(outer) == _same_work(inner)


def _join_overlapping(bucket: list[Node], groups: _Groups) -> None:
    still_open: list[Node] = []
    for node in bucket:
        still_open = [each for each in still_open[-MAX_OPEN:] if each.end > node.start or each.start == node.start]
        sources = {_source(each) for each in groups.of(node)[:MAX_OPEN]}
        for other in still_open:
            if sources.isdisjoint(map(_source, groups.of(other)[:MAX_OPEN])) and _may_be_duplicates(other, node):
                groups.join(other, node)
                break
        still_open.append(node)


def _may_be_duplicates(one: Node, other: Node) -> bool:
    if one.is_embedding != other.is_embedding:
        return False
    if _same_work(one) and _same_work(one) == _same_work(other):  # frameworks make up response ids of their own
        return _same_name(one, other) or one.service != other.service  # a gateway knows the model behind an alias
    if not _same_name(one, other):
        return False
    if _call_id(one) and _call_id(other):
        return _call_id(one) == _call_id(other)
    # Duplicate spans overlap for most of their time. Two separate calls may overlap slightly, as clocks are rounded.
    shared = min(one.end, other.end) - max(one.start, other.start)
    return 2 * shared >= min(one.end - one.start, other.end - other.start)


def _buckets(calls: list[Node], clue: Callable[[Node], Hashable]) -> list[list[Node]]:
    buckets: defaultdict[Hashable, list[Node]] = defaultdict(list)
    for node in calls:
        if value := clue(node):
            buckets[node.kind, value].append(node)
    return [bucket for bucket in buckets.values() if len(bucket) > 1]


def _source(node: Node) -> tuple[str, str]:
    return node.service, node.scope


def _call_id(node: Node) -> str:
    return node.facts.response or node.facts.call.id


def _same_work(node: Node) -> Hashable:
    """A value that two records of one call share: a tool's fingerprint, or a model's token counts."""
    if node.kind is Kind.TOOL:
        return node.facts.call.fingerprint
    return node.tokens if any(node.tokens) else None


def _same_name(one: Node, other: Node) -> bool:
    if one.kind is Kind.TOOL:
        return one.text(attr.GEN_AI_TOOL_NAME) == other.text(attr.GEN_AI_TOOL_NAME)
    # One record may have "openai/gpt-4o-2024-08-06" where the other has "gpt-4o", and either may lack the name.
    ours, theirs = ({_PROVIDER_OR_DATE.sub("", node.text(key)) for key in _MODELS} - {""} for node in (one, other))
    return not ours or not theirs or not ours.isdisjoint(theirs)


def _is_prefixed(outer: Node, inner: Node) -> bool:
    """Agents and gateways put the MCP server's name before the tool's name, as in `github_search` for `search`."""
    endings = tuple(separator + inner.text(attr.GEN_AI_TOOL_NAME) for separator in "_-.:/")
    return attr.MCP_METHOD_NAME in inner and outer.text(attr.GEN_AI_TOOL_NAME).endswith(endings)


def _rank(node: Node) -> tuple[object, ...]:
    # The caller's run should have the call in its totals.
    is_served = node.service != node.top.service or (node.top.is_root and bool(node.top.parent_id))
    return not node.settled, is_served, -node.facts.content, not node.has_usage, node.start, -node.end, node.id
