"""Leaves each token and dollar on exactly one span, so that a plain sum in any backend is right."""

from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Iterator
from itertools import islice, takewhile

from spansieve.assemble import merge
from spansieve.assemble.duplicates import find_duplicates
from spansieve.assemble.tree import Node
from spansieve.normalise import tokens
from spansieve.normalise.price.cost import COST_KEYS, Costs
from spansieve.normalise.tokens import REPEATED_USAGE, USAGE
from spansieve_model import Kind
from spansieve_semconv import attributes as attr

_NEAR = 4  # how many ancestors are searched for a model's name


def count_once(nodes: list[Node], costs: Costs) -> list[Node]:
    """Move usage that is counted elsewhere to `spansieve.repeated.*`. Returns the spans whose usage was restored."""
    for kept, *others in find_duplicates(nodes):
        for duplicate in (each for each in others if not each.settled):
            duplicate.count_as(kept)
            merge.from_duplicate(kept, duplicate, costs)
    for node in nodes:
        if node.is_uncounted and node.kind is Kind.MODEL:
            set_aside(node)
        if node.is_duplicate:
            node.put(attr.SPANSIEVE_TWIN, True)
    sole = _sole_records(nodes)
    for node in sole:
        _restore(node)
    _find_models(nodes, sole, costs)
    return list(sole)


def move_last(node: Node) -> None:
    """Put restored usage last among the attributes, where a second pass would put it, so both give the same bytes."""
    for key, value in node.take([*sorted(node.keys(USAGE)), *COST_KEYS]).items():
        node.put(key, value)


def set_aside(node: Node) -> None:
    node.take(COST_KEYS)
    tokens.set_aside(node)


def _restore(node: Node) -> None:
    for key, value in node.take(node.keys(REPEATED_USAGE)).items():
        node.put(USAGE + key.removeprefix(REPEATED_USAGE), value)


def _find_models(nodes: list[Node], sole: dict[Node, None], costs: Costs) -> None:
    """Find missing model names. A call takes its model from an ancestor, and an agent's total from its calls."""
    below: defaultdict[Node | None, list[Node]] = defaultdict(list)
    for node in nodes:
        if node.kind is Kind.MODEL and not node.is_embedding:
            below[node.agent].append(node)
            if node.has_usage and node.cost is None:
                merge.model(node, islice(_ancestors(node), _NEAR), costs)
    for node in sole:
        merge.model(node, below.get(node) or islice(_ancestors(node), _NEAR), costs)
        costs.put(node)


def _ancestors(node: Node) -> Iterator[Node]:
    return takewhile(lambda each: each.service == node.service, node.ancestors())


def _sole_records(nodes: list[Node]) -> dict[Node, None]:
    """Find the innermost spans that report a total but have no counted span below them, such as a hosted agent's."""
    roll_ups = [node for node in nodes if node.keys(REPEATED_USAGE) or _reports_a_cost(node)]
    if not roll_ups:
        return {}
    counted = [node for node in nodes if node.has_usage or (node.kind is Kind.MODEL and node.cost is not None)]
    # If a counted span's ancestors are unknown, its usage may be part of the total of any span that was open then.
    by_id = {node.id: node for node in nodes}
    adrift = sorted(node.start for node in counted if not node.top.is_root)
    covered: set[Node] = set()

    def cover(node: Node | None) -> None:
        while node is not None and node not in covered:
            covered.add(node)
            node = node.parent or by_id.get(node.parent_id)

    for node in counted:
        cover(node)
    sole: dict[Node, None] = {}
    for node in reversed(roll_ups):
        may_have_calls = bisect_left(adrift, node.start) < bisect_right(adrift, node.end)
        if not (node in covered or node.is_duplicate or may_have_calls or _inside_a_call(node)):
            sole[node] = None
            cover(node)
    return sole


def _reports_a_cost(node: Node) -> bool:
    return node.kind is Kind.AGENT and attr.SPANSIEVE_COST_REPORTED_USD in node


def _inside_a_call(node: Node) -> bool:
    return node.within is not None and node.within.kind is Kind.MODEL and node.within.has_usage
