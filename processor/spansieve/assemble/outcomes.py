"""Flags that depend on how a run's tools fared. The score stage reads each result; this judges the run."""

from dataclasses import replace

from spansieve.assemble.runs import Part
from spansieve.checks.verdict import flag, record_verdict
from spansieve_model import Kind

_UNRESOLVED = flag("unresolved_error", "The run ended, and its last tool result was a failure.")


def judge(part: Part) -> None:
    run = part.run
    for node in sorted(part.nodes, key=lambda node: node.order):
        facts = node.facts
        run.changed |= facts.changed
        if node.repeats:
            continue
        if facts.unless_changed and not run.changed:
            record_verdict(node, flag("unbacked_claim", facts.unless_changed))
        # A tool's own span knows best. Without any, the model's input is all there is to go by.
        is_latest = node.start >= run.last_result[0] and (node.kind is Kind.TOOL or not run.tool_calls)
        if is_latest and facts.tool_failed is not None:
            run.last_result = node.start, facts.tool_failed
    if part.root and run.last_result[1]:
        # A plain root has no facts. Only the LLM spans show whether content, and with it any reason, is hidden.
        shown = any(node.kind is not Kind.NOT_LLM and not node.facts.hidden for node in part.nodes)
        # The tool's span has its own flag, and may have left already.
        record_verdict(part.root, _UNRESOLVED if shown else replace(_UNRESOLVED, reason=None))
