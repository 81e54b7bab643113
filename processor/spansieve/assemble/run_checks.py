"""Sets `unbacked_claim` and `unresolved_error`, which depend on the results of all of a run's tools."""

from dataclasses import replace

from spansieve.assemble.runs import Run
from spansieve.checks.verdict import flag, record_verdict
from spansieve_model import Kind

_UNRESOLVED = flag("unresolved_error", "The run ended, and its last tool result was a failure.")


def apply(run: Run) -> None:
    has_changed, has_tool_spans, last_failed = False, bool(run.counted(Kind.TOOL)), False
    for node in sorted(run.nodes, key=lambda node: node.order):
        facts = node.facts
        has_changed |= facts.changed
        if node.is_uncounted:
            continue
        if facts.unless_changed and not has_changed:
            record_verdict(node, flag("unbacked_claim", facts.unless_changed))
        # Tool spans are the best evidence. The tool results in a model's input count only if the run has no tool span.
        if facts.tool_failed is not None and (node.kind is Kind.TOOL or not has_tool_spans):
            last_failed = facts.tool_failed
    if run.root and run.is_whole and last_failed:
        # The reason is left out if content is hashed or dropped. An HTTP root cannot tell, so ask the LLM spans.
        shown = any(node.kind is not Kind.NOT_LLM and not node.facts.hidden for node in run.nodes)
        # The flag goes on the root, because the tool's span has its own flag and may have been flushed already.
        record_verdict(run.root, _UNRESOLVED if shown else replace(_UNRESOLVED, reason=None))
