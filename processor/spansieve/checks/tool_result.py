"""Checks for a tool run that failed, whether or not its span reports an error."""

from spansieve.checks.call import Call
from spansieve.checks.verdict import Verdict
from spansieve_semconv import attributes as attr

TOOL_FAILED = Verdict("tool_result", 0, "tool_error", "The tool run failed.")


def tool_result(call: Call) -> Verdict | None:
    if call.kind != "tool":
        return None
    if call.failed:
        return TOOL_FAILED
    if attr.GEN_AI_TOOL_CALL_RESULT not in call.attributes:
        return None
    if reason := call.failure:
        return Verdict("tool_result", 0, "tool_error_silent", f"The span reports no error, but its result {reason}.")
    return Verdict("tool_result", 1)


def unresolved_error(call: Call) -> None:
    """Note whether the latest tool run failed. Assembly sets the flag if the run ends with that failure."""
    if call.kind == "tool":
        call.facts.tool_failed = call.failed or call.failure is not None
    elif call.kind == "model" and (use := call.history.just_answered):
        call.facts.tool_failed = use.failed
