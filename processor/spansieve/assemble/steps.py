"""Goes through a run in time order: numbers its steps, links each tool run to its model call, and flags loops."""

from collections.abc import Hashable
from itertools import pairwise
from typing import NamedTuple

from spansieve.assemble.runs import Run
from spansieve.assemble.tree import Node
from spansieve.checks.verdict import Verdict, flag, record_verdict
from spansieve.config.assemble import AssembleSettings
from spansieve_model import Kind
from spansieve_model.facts import ToolCall
from spansieve_model.record import FLAG_PREFIX
from spansieve_semconv import attributes as attr

_MOST_PENDING = 256  # tool calls that a model has asked for and that have not run yet
_FAILED = "failed "
_INVALID = Verdict("tool_args", 0, "tool_args_invalid", "The model's arguments were invalid: its span says how.")


class _Requested(NamedTuple):
    call: ToolCall
    step: int
    invalid: bool


class Steps:
    def __init__(self, run: Run, settings: AssembleSettings, earlier_steps: int) -> None:
        self._run, self._settings, self._step = run, settings, earlier_steps
        self._pending: list[_Requested] = []
        # For each tool call of each agent: its latest result, and the spans that have had that result in a row.
        self._repeats: dict[Hashable, tuple[str, list[Node]]] = {}

    def walk(self) -> None:
        nodes = sorted((node for node in self._run.nodes if not node.is_uncounted), key=lambda node: node.order)
        no_tool_spans = not any(node.kind is Kind.TOOL for node in nodes)
        asking: dict[Node | None, int] = {}  # for each agent, the step of its latest call
        latest, has_retrieved = 0, False
        calls = self._run.counted(Kind.MODEL) if no_tool_spans else []
        results = {call: following.facts.result for call, following in pairwise(calls)}
        for node in nodes:
            if node.kind is Kind.MODEL:
                self._model_call(node, has_retrieved)
                if not node.is_embedding:
                    asking[node.agent] = latest = self._step
                for fingerprint in dict.fromkeys(each.fingerprint for each in node.facts.asked if no_tool_spans):
                    self._count_call(node, fingerprint, results.get(node, ""))
            elif node.kind is Kind.TOOL:
                self._tool_run(node, asking.get(node.agent, latest))
            elif node.kind is Kind.RETRIEVAL and not node.failed:
                has_retrieved = True
        # A call whose result changed in the end was polling, so only the last result of each call counts.
        for _, same in self._repeats.values():
            for times, node in enumerate(same[self._settings.loop_calls - 1 :], self._settings.loop_calls):
                record_verdict(node, flag("loop", f"The same tool call has had the same result {times} times."))

    def _model_call(self, node: Node, has_retrieved: bool) -> None:
        self._step += 1
        node.put(attr.SPANSIEVE_AGENT_STEP, self._step)
        if self._step == (limit := self._settings.max_steps) + 1:
            record_verdict(node, flag("max_steps", f"The run went past the limit of {limit} steps."))
        faults = node.facts.faults
        for index, call in enumerate(node.facts.asked):
            self._pending.append(_Requested(call, self._step, bool(faults) and faults[index]))
        del self._pending[:-_MOST_PENDING]
        if has_retrieved and (verdict := node.facts.if_retrieved):
            record_verdict(node, Verdict(*verdict))

    def _tool_run(self, node: Node, step_by_time: int) -> None:
        asked = self._take_request(node.facts.call)
        node.put(attr.SPANSIEVE_AGENT_STEP, asked.step if asked else step_by_time or None)
        if asked and asked.invalid:
            record_verdict(node, _INVALID)
        fingerprint = node.facts.call.fingerprint or (asked.call.fingerprint if asked else "")
        self._count_call(node, fingerprint, node.facts.result)

    def _take_request(self, call: ToolCall) -> _Requested | None:
        """Find the model's request for a tool run by id, then arguments, then name."""
        for field, value in (("id", call.id), ("fingerprint", call.fingerprint), ("name", call.name)):
            matches = [each for each in self._pending if getattr(each.call, field) == value] if value else []
            if matches:
                latest = [each for each in matches if each.step == matches[-1].step]
                self._pending.remove(latest[0])
                return latest[0]._replace(invalid=all(each.invalid for each in latest))
        return None

    def _count_call(self, node: Node, fingerprint: str, result: str) -> None:
        """An empty result is unknown, and is taken to equal any other success."""
        if not fingerprint:
            return
        # Until the root has come, a parent that is missing may turn out to be an agent of its own.
        unknown = b"" if self._run.root else node.top.parent_id
        key = fingerprint, node.agent.text(attr.GEN_AI_AGENT_NAME) if node.agent else unknown
        failed = node.kind is Kind.TOOL and (node.failed or f"{FLAG_PREFIX}tool_error_silent" in node)
        result = _FAILED + node.facts.error if failed else result
        before, same = self._repeats.get(key, ("", []))
        if result != before and ((result and before) or failed or before.startswith(_FAILED)):
            before, same = result, []
        same.append(node)
        self._repeats[key] = result or before, same
        if failed and len(same) > 1:
            record_verdict(node, flag("loop", f"The same tool call has failed {len(same)} times."))
