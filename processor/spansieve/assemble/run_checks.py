"""Sets the flags that depend on what else happened in a run, or in its conversation."""

from dataclasses import replace

from spansieve.assemble.runs import Run
from spansieve.assemble.tree import Node
from spansieve.checks.verdict import Verdict, flag, record_verdict
from spansieve_model import Kind
from spansieve_model.facts import REPEATED_REQUESTS


def apply(run: Run, times_asked: int) -> None:
    has_changed = False
    for node in sorted(run.nodes, key=lambda node: node.order):
        has_changed |= node.facts.changed
        if node.facts.unless_changed and not has_changed and not node.is_uncounted:
            record_verdict(node, flag("unbacked_claim", node.facts.unless_changed))
    if not (root := run.root):
        return
    if times_asked >= REPEATED_REQUESTS and any(node.facts.request for node in run.nodes):
        _record(run, root, flag("user_repeats", f"The user has made this request {times_asked} times."))
    if not run.is_whole:
        return
    steps = run.steps
    if (last := last_result(run)) and last.facts.tool_failed:
        # The flag goes on the root, because the tool's span has its own flag.
        _record(run, root, flag("unresolved_error", "The run ended, and its last tool result was a failure."))
    if steps and (verdict := steps[-1].facts.if_last):
        _record(run, steps[-1], flag(*verdict))
    handovers = [node for node in steps if node.facts.hands_over]
    ran = [node for node in handovers if node.kind is Kind.TOOL]
    done = {node for node in ran if not node.facts.tool_failed} if ran else set(handovers)
    for node in reversed(steps):
        if node in done:
            break
        if reason := node.facts.unless_handed_over:
            _record(run, node, flag("asks_for_human", reason))


def last_result(run: Run) -> Node | None:
    """Tool spans are the best evidence. The tool results in a model's input count only if the run has no tool span."""
    nodes = run.counted(Kind.TOOL) or run.counted(Kind.MODEL)
    return next((node for node in reversed(nodes) if node.facts.tool_failed is not None), None)


def _record(run: Run, node: Node, verdict: Verdict) -> None:
    """If the span at fault has left, only the root gets the flag."""
    # The reason is left out if content is hashed or dropped. An HTTP root cannot tell, so ask the LLM spans.
    shown = any(each.kind is not Kind.NOT_LLM and not each.facts.hidden for each in run.nodes)
    for each in (node, run.root) if node.released and run.root else (node,):
        record_verdict(each, verdict if shown else replace(verdict, reason=None))
