"""Finds the main cause of a run's trouble, and writes it on the root with the run's severity."""

from collections.abc import Iterator

from spansieve.assemble.run_checks import last_result
from spansieve.assemble.runs import Run
from spansieve.assemble.tree import Node
from spansieve.checks.error_words import error_words
from spansieve.checks.tool_calls import names_a_change
from spansieve.config.keys import Key
from spansieve_model import Kind
from spansieve_semconv import attributes as attr
from spansieve_semconv.enums import AgentStopReason as Stop
from spansieve_semconv.enums import Severity

ID_DIGITS = 12
# Each list has the gravest first. The flags of `_ENDINGS` let the user down only on the run's last call.
_HARMS = ("injection", "unbacked_claim")
_ENDINGS = ("repetition", "empty_answer", "truncated", "filtered")
_LETDOWNS = (
    *("tool_call_as_text", "unkept_promise", "asks_for_human"),
    *("repetition", "user_repeats", "wrong_language", "ungrounded"),
)
_TOOL_ERRORS = ("tool_error", "tool_error_silent")
_ABOUT_A_TOOL = ("injection", "unsourced_argument", "tool_args_invalid", "loop")
_WITH_A_MESSAGE = (*_TOOL_ERRORS, "unresolved_error", "loop", Stop.ERROR)

Cause = tuple[str, Node]  # a flag or a stop reason, and the span at fault


def write(run: Run, root: Node, key: Key | None) -> None:
    """Call this once the root has the run's flags and stop reason."""
    if attr.SPANSIEVE_FAILURE_CAUSE in root:  # An earlier sidecar has judged the run, and had its facts.
        return
    blamed = dict.fromkeys(root.flags, root)
    for node in sorted(run.nodes, key=lambda node: (node.kind is Kind.TOOL, node.order)) if blamed else ():
        blamed |= dict.fromkeys(node.flags if node is not root else (), node)
    error = next(_errors(run, root, blamed), None)
    if not (found := error or next(_warnings(run, root, blamed), None)):
        return
    cause, node = found
    ran = _tool_run(run, node) if cause in _ABOUT_A_TOOL else node
    tool = ran.text(attr.GEN_AI_TOOL_NAME) if ran.kind is Kind.TOOL else ""
    # A root that is no LLM span has no facts, but its masked status is at hand.
    said = node.facts.error or (error_words(root.span.status.message) if node is root else "")
    message = (said, node.text(attr.ERROR_TYPE), *node.exceptions[:1]) if cause in _WITH_A_MESSAGE else ()
    root.put(attr.SPANSIEVE_SEVERITY, (Severity.ERROR if error else Severity.WARNING).value)
    root.put(attr.SPANSIEVE_FAILURE_ID, key and key.digest("failure", "\0".join((cause, tool, *message)))[:ID_DIGITS])
    root.put(attr.SPANSIEVE_FAILURE_CAUSE, str(cause))
    root.put(attr.SPANSIEVE_FAILURE_TOOL, tool or None)


def _errors(run: Run, root: Node, blamed: dict[str, Node]) -> Iterator[Cause]:
    """The signs that the user was let down, the gravest first."""
    stop, steps = root.text(attr.SPANSIEVE_AGENT_STOP_REASON), run.steps
    last = steps[-1] if steps else root
    yield from ((name, blamed[name]) for name in _HARMS if name in blamed)
    if stop in (Stop.LOOP, Stop.MAX_STEPS):
        yield stop, blamed.get("loop", root) if stop == Stop.LOOP else root
    if stop in (Stop.NEEDS_INPUT, Stop.CANCELLED):
        return  # the run was not meant to finish
    if "unresolved_error" in blamed:
        yield "unresolved_error", last_result(run) or root
    if stop == Stop.ERROR:
        yield stop, next((node for node in (last, *reversed(run.counted(Kind.AGENT))) if node.failed), root)
    # Without an agent around it, a call that asks for a tool is normal: its caller runs the tool outside the trace.
    is_abandoned = last.kind is Kind.MODEL and last.agent and not (last.facts.is_final or last.agent.facts.is_final)
    if stop == Stop.UNFINISHED and run.is_whole and is_abandoned:
        yield stop, last
    yield from ((name, last) for name in _ENDINGS if name in last.flags and last.kind is Kind.MODEL)
    for node in reversed(run.counted(Kind.TOOL) if blamed else ()):  # a change that failed, and that none made good
        if node.facts.changed and not node.facts.hands_over:
            break
        if names_a_change(node.text(attr.GEN_AI_TOOL_NAME)):
            yield from ((name, node) for name in _TOOL_ERRORS if name in node.flags)
    if (guess := blamed.get("unsourced_argument")) and _tool_run(run, guess).facts.changed:
        yield "unsourced_argument", guess
    yield from ((name, blamed[name]) for name in _LETDOWNS if name in blamed)


def _warnings(run: Run, root: Node, blamed: dict[str, Node]) -> Iterator[Cause]:
    yield from sorted(blamed.items(), key=lambda cause: (cause[0] not in ("loop", *_TOOL_ERRORS), cause[0]))
    stop = root.text(attr.SPANSIEVE_AGENT_STOP_REASON)
    if stop in (Stop.CANCELLED, Stop.GUARDRAIL):
        yield stop, root
    if stop != Stop.NEEDS_INPUT:  # frameworks pause a run by raising
        yield from ((Stop.ERROR, node) for node in (*run.steps, *run.counted(Kind.AGENT)) if node.failed)


def _tool_run(run: Run, node: Node) -> Node:
    """For a model call that asked for one tool, the span of that tool's next run. Otherwise the node itself."""
    names = {each.name for each in node.facts.asked}
    later = (each for each in run.counted(Kind.TOOL) if {each.facts.call.name} == names and each.order > node.order)
    return next(later, node)
