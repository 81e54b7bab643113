"""Records keyed digests of raw text, so that assembly can match calls however their text was masked."""

import json
from typing import Any

from spansieve.checks.call import Call
from spansieve.config.keys import Key
from spansieve_model.facts import ToolCall
from spansieve_model.json_values import open_json
from spansieve_semconv import attributes as attr
from spansieve_semconv.enums import StopReason

_CONTENT = (
    attr.GEN_AI_INPUT_MESSAGES,
    attr.GEN_AI_OUTPUT_MESSAGES,
    attr.GEN_AI_TOOL_CALL_ARGUMENTS,
    attr.GEN_AI_TOOL_CALL_RESULT,
)
MAX_ASKED = 128


def gather(call: Call, key: Key, *, masked: bool) -> None:
    """Arguments that are already masked get no fingerprint, because masking can make different calls look equal."""

    def digest(value: Any) -> str:
        return key.digest("assembly", str(value))[:16] if value else ""

    def identify(call_id: Any, name: Any, arguments: Any) -> ToolCall:
        whole = None if masked or arguments is None else json.dumps([name, arguments], sort_keys=True, default=repr)
        return ToolCall(digest(call_id), digest(name), digest(whole))

    facts = call.facts
    facts.content = sum(each in call.attributes for each in _CONTENT)
    if call.kind == "tool":
        facts.call = identify(call.attributes.get(attr.GEN_AI_TOOL_CALL_ID), call.tool, call.args)
    elif call.kind == "model":
        facts.response = digest(call.attributes.get(attr.GEN_AI_RESPONSE_ID))
        stop = call.attributes.get(attr.SPANSIEVE_STOP_REASON)
        facts.is_final = stop != StopReason.TOOL_CALL and bool(stop or call.output) and not call.tool_calls
        facts.asked = [
            identify(part.get("id"), part.get("name"), open_json(part.get("arguments")))
            for part in call.tool_calls[:MAX_ASKED]
        ]
