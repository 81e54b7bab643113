"""Writes a run's totals, flags, question and answer on its root. A total is right, or it is left off."""

import math
import re

from spansieve.assemble.runs import Run
from spansieve.assemble.tree import Node
from spansieve_model import Kind
from spansieve_model.messages import trace_answer, trace_question
from spansieve_model.placeholders import is_hashed
from spansieve_model.record import FLAG_PREFIX
from spansieve_model.shorten import shorten
from spansieve_semconv import attributes as attr
from spansieve_semconv.enums import AgentStopReason, StopReason

TRACE_PREFIX = "spansieve.trace."
MAX_TEXT_BYTES = 2000  # Tempo cuts attributes at 2,048 bytes by default.

# Frameworks end a run by raising, and the exception's name tells why.
_BY_ERROR_TYPE = (
    (re.compile("cancel|abort|keyboardinterrupt"), AgentStopReason.CANCELLED),
    (re.compile("graphrecursion|max_?(turns|steps|iter)|(usage|call)limit"), AgentStopReason.MAX_STEPS),
    (re.compile("guardrail|tripwire"), AgentStopReason.GUARDRAIL),
    (re.compile("(graph|node)interrupt|approvalrequired"), AgentStopReason.NEEDS_INPUT),
)
_BY_LAST_CALL: dict[str, AgentStopReason] = {
    StopReason.TOOL_CALL: AgentStopReason.UNFINISHED,
    StopReason.ERROR: AgentStopReason.ERROR,
    StopReason.LENGTH: AgentStopReason.LENGTH,
    StopReason.CONTENT_FILTER: AgentStopReason.GUARDRAIL,
}


def totals(run: Run) -> dict[str, float]:
    calls, tools = run.counted(Kind.MODEL), run.counted(Kind.TOOL)
    used = [node for node in run.nodes if node.has_usage]
    costs = [node.cost or 0 for node in run.nodes if attr.SPANSIEVE_COST_USD in node]
    made: dict[str, float] = {
        attr.SPANSIEVE_TRACE_INPUT_TOKENS: sum(node.tokens[0] for node in used),
        attr.SPANSIEVE_TRACE_OUTPUT_TOKENS: sum(node.tokens[1] for node in used),
        attr.SPANSIEVE_TRACE_STEPS: len(calls),
        attr.SPANSIEVE_TRACE_TOOL_CALLS: len(tools),
        attr.SPANSIEVE_TRACE_ERRORS: sum(node.failed for node in (*calls, *tools)),
    }
    if unpriced := sum(map(_is_unpriced, {*calls, *used})):
        made[attr.SPANSIEVE_TRACE_UNPRICED_CALLS] = unpriced
    elif costs:
        made[attr.SPANSIEVE_TRACE_COST_USD] = round(math.fsum(costs), 12)
    return made


def _is_unpriced(node: Node) -> bool:
    """A call that reports no usage has an unknown cost too, unless it failed or its agent has the total."""
    if node.cost is not None:
        return False
    if node.has_usage:
        return any(node.tokens)
    return not node.failed and not (node.agent and (node.agent.has_usage or node.agent.cost is not None))


def write_root(run: Run, root: Node) -> None:
    flags = sorted({flag for node in run.nodes for flag in node.flags})
    if run.has_work:
        made = totals(run)
        # A root that came alone may have overtaken its calls, so it states no zeros.
        for key, value in made.items() if run.is_whole and any(made.values()) else ():
            root.put(key, value)
        root.put(attr.SPANSIEVE_AGENT_STOP_REASON, _own_stop_reason(run) or _stop_reason(run, root, flags).value)
        calls = run.counted(Kind.MODEL)
        question = trace_question(run.nodes) or _hashed([root, *calls], attr.GEN_AI_INPUT_MESSAGES)
        answer = trace_answer(run.nodes) or _hashed([root, *reversed(calls)], attr.GEN_AI_OUTPUT_MESSAGES)
        for key, text in ((attr.SPANSIEVE_RUN_INPUT, question), (attr.SPANSIEVE_RUN_OUTPUT, answer)):
            root.put(key, shorten(text, MAX_TEXT_BYTES) if text else None)
    for flag in flags:
        root.put(FLAG_PREFIX + flag, True)
    if flags:
        root.put(attr.SPANSIEVE_FLAGGED, True)


def _hashed(nodes: list[Node], key: str) -> str | None:
    """Under `content: hash` the messages are one hash, which then stands for the question or the answer."""
    return next((text for node in nodes if is_hashed(text := node.text(key))), None)


def _own_stop_reason(run: Run) -> str:
    """The app may have set it on an agent span under a root that is, say, an HTTP request."""
    given = (node.text(attr.SPANSIEVE_AGENT_STOP_REASON) for node in reversed(run.nodes) if node.within is None)
    return next(filter(None, given), "")


def _stop_reason(run: Run, root: Node, flags: list[str]) -> AgentStopReason:
    agents = [node for node in run.counted(Kind.AGENT) if node.within is None]
    failed = [node for node in (*sorted(agents, key=lambda node: node.end)[-1:], root) if node.failed]
    error_types = " ".join(name for node in failed for name in (node.text(attr.ERROR_TYPE), *node.exceptions)).lower()
    named = next((reason for pattern, reason in _BY_ERROR_TYPE if pattern.search(error_types)), None)
    stops = [
        (node.end, StopReason.ERROR.value if node.failed else node.text(attr.SPANSIEVE_STOP_REASON))
        for node in run.counted(Kind.MODEL)
        if not node.is_embedding
    ]
    _, last_call = max(stops, default=(0, ""))
    unfinished = last_call == StopReason.TOOL_CALL
    if "loop" in flags and unfinished and named in (None, AgentStopReason.MAX_STEPS):
        return AgentStopReason.LOOP
    if named:
        return named
    if failed:
        return AgentStopReason.ERROR
    if unfinished and "max_steps" in flags:
        return AgentStopReason.MAX_STEPS
    return _BY_LAST_CALL.get(last_call, AgentStopReason.COMPLETED)
