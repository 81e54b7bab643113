"""Sets `unbacked_claim` and `unresolved_error`, which depend on the results of all of a run's tools."""

from dataclasses import replace

from spansieve.assemble.runs import RunSpans
from spansieve.checks.verdict import flag, record_verdict
from spansieve_model import Kind

_UNRESOLVED = flag("unresolved_error", "The run ended, and its last tool result was a failure.")


def apply(part: RunSpans) -> None:
    run = part.run
    for node in sorted(part.nodes, key=lambda node: node.order):
        facts = node.facts
        run.changed |= facts.changed
        if node.is_uncounted:
            continue
        if facts.unless_changed and not run.changed:
            record_verdict(node, flag("unbacked_claim", facts.unless_changed))
        # Tool spans are the best evidence. The tool results in a model's input count only if the run has no tool span.
        is_latest = node.start >= run.last_result[0] and (node.kind is Kind.TOOL or not run.tool_calls)
        if is_latest and facts.tool_failed is not None:
            run.last_result = node.start, facts.tool_failed
    if part.root and run.last_result[1]:
        # The reason is left out if content is hashed or dropped. An HTTP root cannot tell, so ask the LLM spans.
        shown = any(node.kind is not Kind.NOT_LLM and not node.facts.hidden for node in part.nodes)
        # The flag goes on the root, because the tool's span has its own flag and may have been flushed already.
        record_verdict(part.root, _UNRESOLVED if shown else replace(_UNRESOLVED, reason=None))
