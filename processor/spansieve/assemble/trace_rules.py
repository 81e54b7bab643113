"""Collects the `trace` variable for the user's trace rules, and runs them. These rules see masked text."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Any

from spansieve.assemble.runs import Run
from spansieve.assemble.totals import TRACE_PREFIX, totals
from spansieve.assemble.tree import Node
from spansieve.checks.rules import Rules
from spansieve.checks.verdict import record_verdict
from spansieve.config.counters import Counters
from spansieve.config.scores import Rule
from spansieve_model import Kind, Record
from spansieve_model.json_values import open_json
from spansieve_model.messages import trace_answer, trace_question
from spansieve_model.placeholders import CUT, HIDDEN
from spansieve_model.record import in_tree_order
from spansieve_semconv import attributes as attr

MAX_REMEMBERED_BYTES = 65_536  # of the question and the answer of a span that leaves before its root
_CONTENT = {"args": attr.GEN_AI_TOOL_CALL_ARGUMENTS, "result": attr.GEN_AI_TOOL_CALL_RESULT}


class TraceRules:
    def __init__(self, rules: Sequence[Rule], counters: Counters) -> None:
        self._rules = Rules(rules, "trace", counters)
        self.read_calls = self._rules.mention("calls")
        self.read_text = self._rules.mention("input") or self._rules.mention("output")

    def apply(self, run: Run, root: Node) -> None:
        if not (self._rules and run.has_work and run.is_whole):
            return
        tools = run.counted(Kind.TOOL)
        has_calls = self.read_calls and all(node.has_texts for node in tools)
        variables = _variables(run.nodes if self.read_text else (), tools, totals(run), with_calls=has_calls)
        for verdict in self._rules.broken(variables):
            record_verdict(root, verdict)


def assembled_runs(spans: Iterable[Record]) -> Iterator[tuple[Record, dict[str, Any]]]:
    """For a trace that is already assembled, yield each run's root and the variables that a trace rule sees."""
    roots: dict[bytes, Record | None] = {}
    members: dict[Record | None, list[Record]] = {}
    for span, _, _ in in_tree_order(spans):
        roots[span.id] = span if span.is_root else roots.get(span.parent_id)
        members.setdefault(roots[span.id], []).append(span)
    orphans = members.pop(None, [])
    for root, own in members.items():
        if root and root.ends_a_run:
            own.extend(
                each for each in orphans if each.service == root.service and root.start <= each.start <= root.end
            )
            tools = [span for span in own if span.counts_as is Kind.TOOL]
            tools.sort(key=lambda span: (span.start, span.end, span.id))
            yield root, _variables(own, tools, {key: root.get(key) for key in root.keys(TRACE_PREFIX)}, with_calls=True)


def _variables(
    spans: Sequence[Record], tools: Sequence[Record], run_totals: dict[str, float], *, with_calls: bool
) -> dict[str, Any]:
    trace: dict[str, Any] = {key.removeprefix(TRACE_PREFIX): value for key, value in run_totals.items()}
    # Hidden or shortened values are left out, so a rule that reads one counts as failed instead of guessing.
    texts = {"input": trace_question(spans), "output": trace_answer(spans)}
    trace |= {name: text for name, text in texts.items() if text and not (HIDDEN.match(text) or text.endswith(CUT))}
    trace["tools"] = [span.text(attr.GEN_AI_TOOL_NAME) for span in tools]
    if with_calls:
        trace["calls"] = list(map(_call, tools))
    return {"trace": trace}


def _call(span: Record) -> dict[str, Any]:
    texts = {field: _string(span.get(key)) for field, key in _CONTENT.items() if key in span}
    opened = {field: open_json(open_json(text)) for field, text in texts.items() if not HIDDEN.fullmatch(text)}
    return {"tool": span.text(attr.GEN_AI_TOOL_NAME)} | opened


def _string(value: object) -> str:
    return value if isinstance(value, str) else ""
