"""Goes through a run in time order: numbers its steps, links each tool run to its model call, and flags loops."""

from spansieve.assemble.runs import RunSpans
from spansieve.assemble.state import MAX_ASKED, RequestedCall, RunState
from spansieve.assemble.tree import Node
from spansieve.checks.verdict import Verdict, flag, record_verdict
from spansieve.config.assemble import AssembleSettings
from spansieve_model import Kind
from spansieve_model.facts import ToolCall
from spansieve_model.record import FLAG_PREFIX
from spansieve_semconv import attributes as attr

_INVALID = Verdict("tool_args", 0, "tool_args_invalid", "The model's arguments were invalid: its span says how.")


def walk(part: RunSpans, settings: AssembleSettings) -> None:
    run = part.run
    nodes = sorted((node for node in part.nodes if not node.is_uncounted), key=lambda node: node.order)
    no_tool_spans = not run.tool_calls and not any(node.kind is Kind.TOOL for node in nodes)
    asking: dict[Node | None, int] = {}  # for each agent, the step of its latest call
    for node in nodes:
        if node.kind is Kind.MODEL:
            _model_call(node, run, settings)
            if not node.is_embedding:
                asking[node.agent] = run.asking_step = run.steps
            if no_tool_spans:
                for fingerprint in dict.fromkeys(each.fingerprint for each in node.facts.asked):
                    _count_call(node, f"asked {fingerprint}" if fingerprint else "", run, settings)
        elif node.kind is Kind.TOOL:
            _tool_run(node, run, settings, asking.get(node.agent, run.asking_step))
        elif node.kind is Kind.RETRIEVAL and not node.failed:
            run.retrieved = True
    run.seen_until = max(run.seen_until, *(node.start for node in part.nodes))


def _model_call(node: Node, run: RunState, settings: AssembleSettings) -> None:
    run.steps += 1
    node.put(attr.SPANSIEVE_AGENT_STEP, run.steps)
    if run.steps == settings.max_steps + 1:
        record_verdict(node, flag("max_steps", f"The run went past the limit of {settings.max_steps} steps."))
    faults = node.facts.faults
    for index, call in enumerate(node.facts.asked):
        run.asked.append(RequestedCall(call.id, call.name, call.fingerprint, run.steps, bool(faults) and faults[index]))
    del run.asked[:-MAX_ASKED]
    if run.retrieved and (verdict := node.facts.if_retrieved):
        record_verdict(node, Verdict(*verdict))


def _tool_run(node: Node, run: RunState, settings: AssembleSettings, step_by_time: int) -> None:
    run.tool_calls += 1
    asked, invalid = _take_asked(run, node.facts.call)
    node.put(attr.SPANSIEVE_AGENT_STEP, asked.step if asked else step_by_time or None)
    if invalid:
        record_verdict(node, _INVALID)
    _count_call(node, node.facts.call.fingerprint or (asked.fingerprint if asked else ""), run, settings)


def _take_asked(run: RunState, call: ToolCall) -> tuple[RequestedCall | None, bool]:
    """Find the model's request for a tool run by id, then arguments, then name. Also return whether it was invalid."""
    for field, value in (("id", call.id), ("fingerprint", call.fingerprint), ("name", call.name)):
        matches = [each for each in run.asked if getattr(each, field) == value] if value else []
        if matches:
            latest = [each for each in matches if each.step == matches[-1].step]
            run.asked.remove(latest[0])
            return latest[0], all(each.invalid for each in latest)
    return None, False


def _count_call(node: Node, fingerprint: str, run: RunState, settings: AssembleSettings) -> None:
    if not fingerprint:
        return
    # Calls are counted for each agent, except one that was still open at the last flush: its name was unknown then.
    agent = node.agent if node.agent and node.agent.start > run.seen_until else None
    key = f"{fingerprint} {agent.text(attr.GEN_AI_AGENT_NAME)[:64] if agent else ''}"
    calls, failures = run.call_counts.pop(key, (0, 0))
    failed = node.kind is Kind.TOOL and (node.failed or f"{FLAG_PREFIX}tool_error_silent" in node)
    calls, failures = run.call_counts[key] = calls + 1, failures + 1 if failed else 0
    if failures > 1:
        record_verdict(node, flag("loop", f"The same tool call has failed {failures} times."))
    elif calls >= settings.loop_calls:
        record_verdict(node, flag("loop", f"The same tool has been called with the same arguments {calls} times."))
