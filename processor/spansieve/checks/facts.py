"""Records keyed digests of raw text, so that assembly can match calls however their text was masked."""

import json
import re
from collections.abc import Callable
from itertools import takewhile
from typing import Any

from spansieve.checks.call import Call
from spansieve.checks.error_words import MAX_ERROR_CHARS, error_words
from spansieve.checks.tool_calls import argument_values
from spansieve.checks.tool_failure import error_text
from spansieve.config.keys import Key
from spansieve_model.facts import ToolCall
from spansieve_model.json_values import open_json
from spansieve_model.messages import TOOL_RESULT
from spansieve_semconv import attributes as attr
from spansieve_semconv.enums import StopReason

_CONTENT = (
    attr.GEN_AI_INPUT_MESSAGES,
    attr.GEN_AI_OUTPUT_MESSAGES,
    attr.GEN_AI_TOOL_CALL_ARGUMENTS,
    attr.GEN_AI_TOOL_CALL_RESULT,
)
MAX_ASKED = 128


def gather(call: Call, key: Key, to_types: Callable[[str], str], *, masked: bool) -> None:
    """Arguments that are already masked get no fingerprint, because masking can make different calls look equal."""

    def digest(value: Any) -> str:
        return key.digest("assembly", str(value))[:16] if value else ""

    def identify(call_id: Any, name: Any, arguments: Any) -> ToolCall:
        whole = None if masked or arguments is None else json.dumps([name, arguments], sort_keys=True, default=repr)
        return ToolCall(digest(call_id), digest(name), digest(whole))

    facts = call.facts
    facts.content = sum(each in call.attributes for each in _CONTENT)
    if call.kind == "tool":
        result = call.attributes.get(attr.GEN_AI_TOOL_CALL_RESULT)
        facts.result = "" if result is None else digest(result or "empty")
        facts.call = identify(call.attributes.get(attr.GEN_AI_TOOL_CALL_ID), call.tool, call.args)
    elif call.kind == "agent":  # An agent may deliver its answer as a call of a tool that never runs.
        facts.is_final = bool(call.output) and not call.tool_calls
    elif call.kind == "model":
        facts.response = digest(call.attributes.get(attr.GEN_AI_RESPONSE_ID))
        latest = takewhile(lambda part: part.type == TOOL_RESULT, reversed(call.given))
        facts.result = digest("".join(str(part.content) for part in latest))
        stop = call.attributes.get(attr.SPANSIEVE_STOP_REASON)
        facts.is_final = stop != StopReason.TOOL_CALL and bool(stop or call.output) and not call.tool_calls
        # Pydantic AI and smolagents take the answer from a call of `final_result` or `final_answer`.
        facts.is_final |= any(str(part.get("name")).startswith("final_") for part in call.tool_calls)
        facts.asked = [
            identify(part.get("id"), part.get("name"), open_json(part.get("arguments")))
            for part in call.tool_calls[:MAX_ASKED]
        ]
    if call.failed or facts.tool_failed or (call.kind == "tool" and call.failure):
        facts.error = digest(error_words(to_types(_error(call)[:MAX_ERROR_CHARS])))


def _error(call: Call) -> str:
    """The error's text, without the arguments that it quotes."""
    use = None if call.failed or call.kind == "tool" else call.history.just_answered
    text = error_text(use.result if use else call.error_message or call.result or "")
    for _, value in argument_values(use.call.fields if use and use.call else {"arguments": call.args}):
        text = re.sub(rf"(?<!\w){re.escape(str(value))}(?![a-z])", "0", text) if value and str(value) in text else text
    return text
