"""Joins the records that a coding agent writes for one call: a span or two, and log records that became spans."""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Hashable, Iterator
from itertools import islice

from spansieve.assemble import merge, turns
from spansieve.assemble.tree import Node
from spansieve.normalise.dialects import names
from spansieve.normalise.mapping import Use
from spansieve.normalise.price.cost import Costs
from spansieve_model import Kind
from spansieve_model.kind import Role
from spansieve_model.record import FLAG_PREFIX, SCORE_PREFIX
from spansieve_semconv import attributes as attr

_MAX_GAP_NANOS = 5 * 10**9  # between a span's end and its log record
_NEAR = 16  # How many neighbours in time are compared. It keeps the search linear.
_REQUEST_IDS = names(Use.REQUEST_ID)
_DETAILS = (
    *(attr.GEN_AI_TOOL_CALL_ID, attr.GEN_AI_TOOL_CALL_ARGUMENTS, attr.GEN_AI_TOOL_CALL_RESULT),
    *(attr.GEN_AI_INPUT_MESSAGES, attr.GEN_AI_OUTPUT_MESSAGES, attr.GEN_AI_CONVERSATION_ID, attr.USER_ID),
    attr.SPANSIEVE_FLAGGED,
)


def join(nodes: list[Node], costs: Costs) -> None:
    """One record of each call takes over the details of the others. Those that came from logs are then removed."""
    by_role: defaultdict[Role, list[Node]] = defaultdict(list)
    for node in sorted((node for node in nodes if node.facts.role), key=lambda node: (node.end, node.id)):
        if not node.is_uncounted:
            by_role[node.facts.role].append(node)
    calls, requests, answers = by_role[Role.LOGGED], by_role[Role.REQUEST], by_role[Role.ANSWER]
    for request, response in _requests(requests, calls):
        # Of two spans the request counts, because it can grow to the response's end without leaving its parent.
        kept, other = (response, request) if request.is_logged else (request, response)
        kept.stretch(other)
        _merge(kept, other, costs)
    for kept, other in (*_logged_twice(calls), *_answers(answers, calls), *turns.fold_prompts(nodes)):
        _merge(kept.keeper, other.keeper, costs)
    for node in (*requests, *answers):
        if node.is_logged and not node.is_uncounted:  # part of a call that is counted when its usage comes
            node.is_uncounted = node.is_duplicate = True
            node.is_removed = node.facts.role is Role.REQUEST


def _requests(requests: list[Node], calls: list[Node]) -> Iterator[tuple[Node, Node]]:
    """Each request with the usage that followed it. Among parallel requests, the tree or the conversation decides."""
    pending: defaultdict[Hashable, list[Node]] = defaultdict(list)
    responses = [node for node in calls if requests and node.kind is Kind.MODEL]
    for node in sorted([*requests, *responses], key=lambda node: node.end):
        waiting = pending[(True, node.facts.session) if node.is_logged else (False, node.trace_id)]
        if node.facts.role is Role.REQUEST:
            waiting[:] = [*waiting[-_NEAR:], node]
        elif node.has_usage and waiting:
            above = {each.id for each in islice(node.ancestors(), 2)}
            request = next((each for each in reversed(waiting) if each.parent_id in above), waiting[-1])
            waiting.remove(request)
            yield request, node


def _logged_twice(calls: list[Node]) -> Iterator[tuple[Node, Node]]:
    """Each span with its log record: the one with the same id, or else the nearest with the same tool or tokens."""
    spans = [node for node in calls if not node.is_logged]
    by_id = {(node.kind, id): node for node in spans if (id := _id(node))}
    alike: defaultdict[Hashable, list[Node]] = defaultdict(list)
    for node in spans:
        alike[_likeness(node)].append(node)
    taken: set[Node] = set()
    for log in (node for node in calls if node.is_logged and spans):
        others = (each for each in _near(alike[_likeness(log)], log) if not (each in taken or (_id(each) and _id(log))))
        if span := by_id.get((log.kind, _id(log))) or next(others, None):
            taken.add(span)
            yield span, log


def _answers(answers: list[Node], calls: list[Node]) -> Iterator[tuple[Node, Node]]:
    models = [node for node in calls if answers and node.kind is Kind.MODEL]
    by_id = {_id(node): node for node in models}
    for answer in answers:
        if call := by_id.get(_id(answer)) if _id(answer) else next(_near(models, answer), None):
            yield call, answer


def _near(nodes: list[Node], node: Node) -> Iterator[Node]:
    """Those of `nodes`, which are in the order of their ends, that ended at about the same time. Nearest first."""
    at = bisect_left(nodes, node.end, key=lambda each: each.end)
    for each in sorted(nodes[max(0, at - _NEAR) : at + _NEAR], key=lambda each: abs(each.end - node.end)):
        if abs(each.end - node.end) <= _MAX_GAP_NANOS:
            yield each


def _id(node: Node) -> str:
    return node.facts.call.id or next(filter(None, map(node.text, _REQUEST_IDS if node.kind is Kind.MODEL else ())), "")


def _likeness(node: Node) -> Hashable:
    return node.kind, node.text(attr.GEN_AI_TOOL_NAME) if node.kind is Kind.TOOL else node.tokens[0]


def _merge(kept: Node, other: Node, costs: Costs) -> None:
    if other is kept or other.settled:
        return
    other.count_as(kept)
    # If the kept span has left, the log's span is the only way for its details to reach the backend.
    other.is_removed = other.is_logged and not kept.released
    if kept.kind is not Kind.AGENT:
        merge.from_duplicate(kept, other, costs)
    new_flags = set(other.flags) - set(kept.flags)
    for key in (*_DETAILS, *other.keys(FLAG_PREFIX), *other.keys(SCORE_PREFIX)):
        kept.put(key, other.get(key))
    for event, said in zip(other.span.events, other.evaluations(), strict=False):
        if said.text(attr.GEN_AI_EVALUATION_SCORE_LABEL) in new_flags:
            kept.span.events.append(event)
    ours, theirs = kept.facts, other.facts
    ours.content, ours.asked = max(ours.content, theirs.content), ours.asked or theirs.asked
    ours.call = theirs.call if theirs.call.fingerprint else ours.call
    ours.changed, ours.is_final = ours.changed or theirs.changed, ours.is_final or theirs.is_final
    ours.unless_changed = ours.unless_changed or theirs.unless_changed
    ours.if_last, ours.hands_over = ours.if_last or theirs.if_last, ours.hands_over or theirs.hands_over
    ours.result, ours.error = ours.result or theirs.result, ours.error or theirs.error
    ours.unless_handed_over = ours.unless_handed_over or theirs.unless_handed_over
    ours.tool_failed = theirs.tool_failed if ours.tool_failed is None else ours.tool_failed or theirs.tool_failed
    if kept.kind is Kind.TOOL and theirs.tool_failed:
        kept.replace(f"{SCORE_PREFIX}tool_result", other.get(f"{SCORE_PREFIX}tool_result") or 0.0)
