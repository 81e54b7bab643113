"""Collects the `trace` variable for the user's trace rules, and runs them. These rules see masked text."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Any

from spansieve.assemble.runs import RunSpans
from spansieve.assemble.state import MAX_CALLS_BYTES, RunState
from spansieve.assemble.totals import TRACE_PREFIX, totals
from spansieve.checks.rules import Rules
from spansieve.checks.verdict import record_verdict
from spansieve.config.counters import Counters
from spansieve.config.scores import Rule
from spansieve_model import Kind, Record
from spansieve_model.json_values import open_json
from spansieve_model.messages import conversation, trace_answer, trace_conversation
from spansieve_model.placeholders import HIDDEN
from spansieve_model.record import in_tree_order
from spansieve_semconv import attributes as attr

_CONTENT = {"args": attr.GEN_AI_TOOL_CALL_ARGUMENTS, "result": attr.GEN_AI_TOOL_CALL_RESULT}


class TraceRules:
    def __init__(self, rules: Sequence[Rule], counters: Counters) -> None:
        self._rules = Rules(rules, "trace", counters)
        self._need_calls = self._rules.mention("calls")
        self._need_text = self._rules.mention("input") or self._rules.mention("output")

    def apply(self, part: RunSpans) -> None:
        if not self._rules:
            return
        run = part.run
        tools = (node for node in part.nodes if node.kind is Kind.TOOL and not node.is_uncounted)
        _note_tools(run, sorted(tools, key=lambda node: node.order), with_calls=self._need_calls)
        if self._need_text:
            _note_text(run, part.nodes, part.root)
        if part.root and run.has_work:
            for verdict in self._rules.broken(_variables(run, totals(run))):
                record_verdict(part.root, verdict)
        # Store the texts only while the run waits for its root, and only if they are small enough.
        waiting = run.texts if run.root_id is None else {}
        run.texts = {name: text if len(text) <= MAX_CALLS_BYTES else "" for name, text in waiting.items()}


def assembled_runs(spans: Iterable[Record]) -> Iterator[tuple[Record, dict[str, Any]]]:
    """For a trace that is already assembled, yield each run's root and the variables that a trace rule sees."""
    roots: dict[bytes, Record | None] = {}
    members: dict[Record | None, list[Record]] = {}
    for span, _, _ in in_tree_order(spans):
        roots[span.id] = span if span.is_root else roots.get(span.parent_id)
        members.setdefault(roots[span.id], []).append(span)
    orphans = members.pop(None, [])
    for root, own in members.items():
        if root and attr.SPANSIEVE_TRACE_STEPS in root:
            own.extend(
                each for each in orphans if each.service == root.service and root.start <= each.start <= root.end
            )
            run = RunState(root.service, root.start)
            tools = (span for span in own if span.counts_as is Kind.TOOL)
            _note_tools(run, sorted(tools, key=lambda span: (span.start, span.end, span.id)), with_calls=True)
            _note_text(run, own, root)
            yield root, _variables(run, {key: root.get(key) for key in root.keys(TRACE_PREFIX)})


def _note_tools(run: RunState, tools: Iterable[Record], *, with_calls: bool) -> None:
    for span in tools:
        name = span.text(attr.GEN_AI_TOOL_NAME)
        if run.tools is not None:
            run.tools.append(name)
        if with_calls and run.calls is not None:
            texts = {field: _string(span.get(key)) for field, key in _CONTENT.items() if key in span}
            run.calls.append({"tool": name} | {k: text for k, text in texts.items() if not HIDDEN.fullmatch(text)})


def _note_text(run: RunState, spans: Sequence[Record], root: Record | None) -> None:
    """Note the run's input (the root's question, or else the first one seen) and its output (the last answer)."""
    if ("input" not in run.texts or (root and conversation(root))) and (asked := trace_conversation(spans)):
        run.texts["input"] = asked[-1]["content"]
    if answer := trace_answer(spans):
        run.texts["output"] = answer


def _variables(run: RunState, run_totals: dict[str, float]) -> dict[str, Any]:
    trace: dict[str, Any] = {key.removeprefix(TRACE_PREFIX): value for key, value in run_totals.items()}
    # Hidden or oversized values are left out, so a rule that reads one counts as failed instead of guessing.
    trace |= {name: text for name, text in run.texts.items() if text and not HIDDEN.match(text)}
    if run.tools is not None:
        trace["tools"] = run.tools
    if run.calls is not None:
        trace["calls"] = [_opened(call) for call in run.calls]
    return {"trace": trace}


def _string(value: object) -> str:
    return value if isinstance(value, str) else ""


def _opened(call: dict[str, str]) -> dict[str, Any]:
    return {field: text if field == "tool" else open_json(open_json(text)) for field, text in call.items()}
