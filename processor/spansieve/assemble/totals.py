"""Adds the spans of a flush to their run's totals, and writes the totals on the root."""

import re

from spansieve.assemble.runs import RunSpans
from spansieve.assemble.state import RunState
from spansieve.assemble.tree import Node
from spansieve_model import Kind
from spansieve_model.kind import CALLS, WORK
from spansieve_model.record import FLAG_PREFIX
from spansieve_semconv import attributes as attr
from spansieve_semconv.enums import AgentStopReason, StopReason

TRACE_PREFIX = "spansieve.trace."

# Frameworks end a run by raising, and the exception's name tells why.
_BY_ERROR_TYPE = (
    (re.compile("cancel|abort|keyboardinterrupt"), AgentStopReason.CANCELLED),
    (re.compile("graphrecursion|max_?(turns|steps|iter)|(usage|call)limit"), AgentStopReason.MAX_STEPS),
    (re.compile("guardrail|tripwire"), AgentStopReason.GUARDRAIL),
    (re.compile("(graph|node)interrupt|approvalrequired"), AgentStopReason.NEEDS_INPUT),
)
_BY_LAST_CALL: dict[str, AgentStopReason] = {
    StopReason.ERROR: AgentStopReason.ERROR,
    StopReason.LENGTH: AgentStopReason.LENGTH,
    StopReason.CONTENT_FILTER: AgentStopReason.GUARDRAIL,
}


def add_up(part: RunSpans) -> None:
    run = part.run
    flags = set(run.flags)
    for node in part.nodes:
        flags.update(FLAG_PREFIX + flag for flag in node.flags)
        run.has_work |= (node.kind in WORK and not node.is_uncounted) or node.has_usage
        if node.has_usage:
            input_tokens, output_tokens = node.tokens
            run.input_tokens += input_tokens
            run.output_tokens += output_tokens
        if attr.SPANSIEVE_COST_USD in node:
            run.cost_usd = (run.cost_usd or 0.0) + (node.cost or 0)
        if node.kind in CALLS and not node.is_uncounted:
            run.errors += node.failed
            if node.kind is Kind.MODEL and not node.is_embedding:
                why = StopReason.ERROR.value if node.failed else node.text(attr.SPANSIEVE_STOP_REASON)
                run.last_stop = max(run.last_stop, (node.end, why))
        if node.within is None and (own := node.text(attr.SPANSIEVE_AGENT_STOP_REASON)):
            run.own_stop_reason = own  # set on an agent span under a root that is, say, an HTTP request
    run.flags = sorted(flags)


def totals(run: RunState) -> dict[str, float]:
    made: dict[str, float] = {
        attr.SPANSIEVE_TRACE_INPUT_TOKENS: run.input_tokens,
        attr.SPANSIEVE_TRACE_OUTPUT_TOKENS: run.output_tokens,
        attr.SPANSIEVE_TRACE_STEPS: run.steps,
        attr.SPANSIEVE_TRACE_TOOL_CALLS: run.tool_calls,
        attr.SPANSIEVE_TRACE_ERRORS: run.errors,
    }
    if run.cost_usd is not None:
        made[attr.SPANSIEVE_TRACE_COST_USD] = round(run.cost_usd, 12)
    return made


def write_root(part: RunSpans, root: Node) -> None:
    run = part.run
    if run.has_work:
        for key, value in totals(run).items():
            root.put(key, value)
        root.put(attr.SPANSIEVE_AGENT_STOP_REASON, run.own_stop_reason or _stop_reason(part, root).value)
    for key in run.flags:
        root.put(key, True)
    if run.flags:
        root.put(attr.SPANSIEVE_FLAGGED, True)


def _stop_reason(part: RunSpans, root: Node) -> AgentStopReason:
    run = part.run
    agents = [node for node in part.nodes if node.kind is Kind.AGENT and node.within is None]
    failed = [node for node in (*sorted(agents, key=lambda node: node.end)[-1:], root) if node.failed]
    error_types = " ".join(_error_type(node) for node in failed).lower()
    named = next((reason for pattern, reason in _BY_ERROR_TYPE if pattern.search(error_types)), None)
    last_call = run.last_stop[1]
    unfinished = last_call == StopReason.TOOL_CALL
    if f"{FLAG_PREFIX}loop" in run.flags and unfinished and named in (None, AgentStopReason.MAX_STEPS):
        return AgentStopReason.LOOP
    if named:
        return named
    if failed:
        return AgentStopReason.ERROR
    if unfinished and f"{FLAG_PREFIX}max_steps" in run.flags:
        return AgentStopReason.MAX_STEPS
    return _BY_LAST_CALL.get(last_call, AgentStopReason.COMPLETED)


def _error_type(node: Node) -> str:
    pairs = (pair for event in node.span.events for pair in event.attributes if pair.key == attr.EXCEPTION_TYPE)
    return " ".join((node.text(attr.ERROR_TYPE), *(pair.value.string_value for pair in pairs)))
