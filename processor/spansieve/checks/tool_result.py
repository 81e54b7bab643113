"""Tool runs that failed, whether or not their span says so."""

from spansieve.checks.call import Call
from spansieve.checks.failure import sign_of_failure
from spansieve.checks.verdict import Verdict
from spansieve_semconv import attributes as attr


def tool_result(call: Call) -> Verdict | None:
    if call.kind != "tool":
        return None
    if call.failed:
        return Verdict("tool_result", 0, "tool_error", "The tool run failed.")
    if attr.GEN_AI_TOOL_CALL_RESULT not in call.attributes:
        return None
    if sign := sign_of_failure(call.result):
        return Verdict("tool_result", 0, "tool_error_silent", f"The span reports no error, but its result {sign}.")
    return Verdict("tool_result", 1)


def unresolved_error(call: Call) -> None:
    """Notes how the latest tool run went. Only assembly sees whether the run ends there."""
    if call.kind == "tool":
        call.facts.tool_failed = call.failed or sign_of_failure(call.result) is not None
    elif call.kind == "model" and (use := call.history.just_answered):
        call.facts.tool_failed = use.failed
