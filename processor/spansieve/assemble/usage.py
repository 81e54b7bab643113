"""Leaves each token and dollar on exactly one span, so that a plain sum in any backend is right."""

from collections import defaultdict
from collections.abc import Iterator
from itertools import islice

from spansieve.assemble import merge
from spansieve.assemble.duplicates import find_duplicates, remember
from spansieve.assemble.state import State
from spansieve.assemble.tree import Node
from spansieve.normalise.price.cost import COST_KEYS, Costs
from spansieve_model import Kind
from spansieve_semconv import attributes as attr

_GEN_AI = "gen_ai"
_USAGE = f"{_GEN_AI}.usage."
_REPEATED_USAGE = f"{attr.SPANSIEVE_REPEATED}.usage."
_NEAR = 4  # how many ancestors are searched for a model's name


def count_once(nodes: list[Node], state: State, costs: Costs) -> list[Node]:
    """Move usage that is counted elsewhere to `spansieve.repeated.*`. Returns the spans whose usage was restored."""
    for kept, *others in find_duplicates(nodes, state):
        for duplicate in (each for each in others if not each.settled):
            duplicate.is_uncounted = duplicate.is_duplicate = True
            merge.from_duplicate(kept, duplicate, costs)
    remember(nodes, state)
    for node in nodes:
        if node.is_uncounted and node.kind is Kind.MODEL:
            _set_aside(node)
        if node.is_duplicate:
            node.put(attr.SPANSIEVE_TWIN, True)
    sole = _sole_records(nodes, state)
    for node in sole:
        _restore(node)
    _find_models(nodes, sole, costs)
    state.last_usage = max([state.last_usage, *(node.start for node in nodes if node.has_usage)])
    return list(sole)


def move_last(node: Node) -> None:
    """Put restored usage last among the attributes, where a second pass would put it, so both give the same bytes."""
    for key, value in node.take([*sorted(node.keys(_USAGE)), *COST_KEYS]).items():
        node.put(key, value)


def _set_aside(node: Node) -> None:
    node.take(COST_KEYS)
    for key, value in node.take(node.keys(_USAGE)).items():
        node.put(attr.SPANSIEVE_REPEATED + key.removeprefix(_GEN_AI), value)


def _restore(node: Node) -> None:
    for key, value in node.take(node.keys(_REPEATED_USAGE)).items():
        node.put(_GEN_AI + key.removeprefix(attr.SPANSIEVE_REPEATED), value)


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
    while node.parent and node.parent.service == node.service:
        yield (node := node.parent)


def _sole_records(nodes: list[Node], state: State) -> dict[Node, None]:
    """Find the innermost spans that report a total but have no counted span below them, such as a hosted agent's."""
    roll_ups = [node for node in nodes if node.keys(_REPEATED_USAGE) or _reports_a_cost(node)]
    if not roll_ups:
        return {}
    counted = [node for node in nodes if node.has_usage or (node.kind is Kind.MODEL and node.cost is not None)]
    # If a counted span's ancestors are unknown, its usage may be part of the total of any span that began earlier.
    by_id = {node.id: node for node in nodes}
    latest_adrift = max([state.last_usage, *(node.start for node in counted if not node.top.is_root)])
    covered: set[Node] = set()

    def cover(node: Node | None) -> None:
        while node is not None and node not in covered:
            covered.add(node)
            node = node.parent or by_id.get(node.parent_id)

    for node in counted:
        cover(node)
    sole: dict[Node, None] = {}
    for node in reversed(roll_ups):
        if node not in covered and not node.is_duplicate and node.start > latest_adrift and not _inside_a_call(node):
            sole[node] = None
            cover(node)
    return sole


def _reports_a_cost(node: Node) -> bool:
    return node.kind is Kind.AGENT and attr.SPANSIEVE_COST_REPORTED_USD in node


def _inside_a_call(node: Node) -> bool:
    return node.within is not None and node.within.kind is Kind.MODEL and node.within.has_usage
