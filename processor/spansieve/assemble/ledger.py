"""Keeps plain sums right when a flush changes what an earlier flush knew, since a span that has left cannot change.

Each call has an account: the usage and cost that assembly now gives it, against what its spans have exported.
"""

from collections import defaultdict
from collections.abc import Iterator
from itertools import islice

from spansieve.assemble.tree import Node
from spansieve.assemble.usage import set_aside
from spansieve.normalise.tokens import USAGE
from spansieve_model import Kind
from spansieve_model.kind import CALLS
from spansieve_semconv import attributes as attr

_NEAR = 32  # how many ancestors are searched


def settle(nodes: list[Node]) -> None:
    """Call this after the totals are written, because it moves usage off the spans that they count."""
    new = [node for node in nodes if not (node.released or node.is_removed)]
    for node in new:
        node.was_counted, node.booked = node.kind in CALLS and not node.is_uncounted, _amounts(node)
    accounts: defaultdict[Node, list[Node]] = defaultdict(list)
    for node in nodes if any(node.released for node in nodes) else ():
        accounts[node.keeper].append(node)
    due = {keeper: _amounts(keeper) for keeper in accounts}
    for keeper, members in accounts.items():
        if not keeper.released and any(node.released and node.was_counted for node in members):
            _make_duplicate(keeper)
    owed = {keeper: _difference(due[keeper], members) for keeper, members in accounts.items()}
    for keeper, members in accounts.items():
        # An agent or a wrapper that left first has exported the usage of the calls inside it.
        for above in (each.keeper for each in _ancestors(keeper)):
            for key, amount in owed[above].items() if above is not keeper else ():
                has_new = 0 if keeper.released else keeper.number(key) or 0
                if (moved := min(-amount, owed[keeper].get(key, 0) + has_new)) > 0:
                    _book(above, owed[above], key, -moved)
                    _book(keeper, owed[keeper], key, moved)
        # What is left goes on a new span of the same call, or else on the nearest new span above it.
        candidates = (keeper, *members, *_ancestors(keeper), *new[:1])
        carrier = next((node for node in candidates if not (node.released or node.is_removed)), None)
        for key, amount in sorted(owed[keeper].items()):
            if amount < 0:
                amount = -min(-amount, keeper.number(key) or 0) if carrier is keeper else 0
            if amount and carrier:
                _add(carrier, key, amount)
                _book(keeper, owed[keeper], key, amount)


def _amounts(node: Node) -> dict[str, float]:
    if node.kind is Kind.NOT_LLM:
        return {}
    found = ((key, node.number(key)) for key in (*node.keys(USAGE), attr.SPANSIEVE_COST_USD))
    return {key: amount for key, amount in found if amount}


def _make_duplicate(node: Node) -> None:
    node.was_counted, node.booked = False, {}
    node.put(attr.SPANSIEVE_TWIN, True)
    if node.kind is Kind.MODEL:
        node.remove(attr.SPANSIEVE_AGENT_STEP)
        set_aside(node)


def _difference(due: dict[str, float], members: list[Node]) -> dict[str, float]:
    owed = dict(due)
    for key, amount in (entry for node in members for entry in node.booked.items()):
        owed[key] = round(owed.get(key, 0) - amount, 12)
    return owed


def _book(keeper: Node, owed: dict[str, float], key: str, amount: float) -> None:
    keeper.booked[key] = round(keeper.booked.get(key, 0) + amount, 12)
    owed[key] = round(owed.get(key, 0) - amount, 12)


def _add(node: Node, key: str, amount: float) -> None:
    total = (node.number(key) or 0) + amount
    node.replace(key, round(float(total), 12) if key == attr.SPANSIEVE_COST_USD else round(total))


def _ancestors(node: Node) -> Iterator[Node]:
    return islice(node.ancestors(), _NEAR)
