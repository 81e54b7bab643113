"""Conversations as OpenAI (chat and Responses), Anthropic, Gemini, Bedrock, LangChain and Vercel write them."""

from typing import Any

from spansieve.normalise.shapes import parts as part
from spansieve_model.json_values import Object, dig, first, listed, open_json, present

_ROLES = {
    "human": "user",
    "ai": "assistant",
    "model": "assistant",
    "function": "tool",
    "humanmessage": "user",
    "aimessage": "assistant",
    "aimessagechunk": "assistant",
    "systemmessage": "system",
    "toolmessage": "tool",
}
_LANGCHAIN_TYPES = frozenset({"system", "tool", *_ROLES})
_MESSAGE_KEYS = ("role", "parts", "content", "contents", "tool_calls", "function_call")
_CALL_ITEMS = ("function_call", "custom_tool_call")
_RESULT_ITEMS = ("function_call_output", "custom_tool_call_output")
_FINISH_KEYS = ("finish_reason", "finishReason", "stop_reason", "stopReason", "done_reason")


def input_messages(value: Any) -> list[Any] | None:
    """From a list of messages, a bare prompt, or a whole request."""
    if _is_standard(value):
        return value  # type: ignore[no-any-return]
    if isinstance(value, dict) and first(value, *_MESSAGE_KEYS[:3]) is None:
        value = first(value, "messages", "contents", "input", "prompt", "prompts")
    if isinstance(value, list) and len(value) == 1 and isinstance(value[0], list) and not _is_pair(value[0]):
        value = value[0]  # LangChain's batch of one
    return _messages(value, "user")


def output_messages(value: Any) -> list[Any] | None:
    """From a list of messages, a bare answer, or a whole response."""
    if _is_standard(value):
        return value  # type: ignore[no-any-return]
    reason = None
    if isinstance(value, dict) and first(value, *_MESSAGE_KEYS) is None:
        reason = finish_reason(value)
        value = first(value, "choices", "candidates", "generations", "output", "message")
    if isinstance(value, list) and value and isinstance(value[0], list):
        value = value[0]
    messages = _messages(value, "assistant")
    if messages and any(dig(item, "type") in ("message", "reasoning", *_CALL_ITEMS) for item in listed(value)):
        # The items of OpenAI's Responses API make up one answer.
        messages = [messages[-1] | {"role": "assistant", "parts": [p for each in messages for p in each["parts"]]}]
    return [present(finish_reason=reason) | each for each in messages] if messages and reason else messages


def instructions(value: Any) -> list[Any] | None:
    if isinstance(value, list) and all(map(part.is_standard, value)):
        return value
    if _is_broken_json(value):
        return None
    found: list[Object] = []
    for item in listed(value):
        is_message = first(item, "role", "parts") is not None
        found += message(item, "system")["parts"] if is_message else part.parts(item)
    return found or None


def finish_reason(holder: Any) -> Any:
    if holder.get("status") in ("completed", "incomplete", "failed") and "output" in holder:
        return dig(holder, "incomplete_details", "reason") or holder["status"]
    about = first(holder, "generation_info", "response_metadata")
    return first(holder, *_FINISH_KEYS) or first(about, *_FINISH_KEYS)


def message(item: Any, default_role: str) -> Object:
    if _is_pair(item):
        item = {"role": item[0], "content": item[1]}
    if not isinstance(item, dict):
        return {"role": default_role, "parts": part.parts(item)}
    reason = finish_reason(item)
    item = _unwrapped(item)
    kind = item.get("type")
    if kind in _CALL_ITEMS:
        return {"role": "assistant", "parts": [part.tool_call(item)]}
    if kind in _RESULT_ITEMS:
        return {"role": "tool", "parts": [part.tool_response(item)]}
    if kind == "reasoning" and "role" not in item:
        summary = [{"type": "reasoning", "content": dig(each, "text")} for each in listed(item.get("summary"))]
        return {"role": "assistant", "parts": summary}
    role = _role(item, default_role)
    reason = reason or finish_reason(item)
    return present(role=role, parts=_parts(item, role), name=item.get("name"), finish_reason=reason or None)


def _messages(value: Any, default_role: str) -> list[Object] | None:
    if _is_broken_json(value):
        return None
    messages = [message(item, default_role) for item in listed(value)]
    # If content was not captured or was dropped, only roles are left. Those are not worth writing as messages.
    return messages if any(_has_content(each) for one in messages for each in one["parts"]) else None


def _is_broken_json(value: Any) -> bool:
    """True for unparsed text that starts like a JSON list or object, as when an SDK has truncated it."""
    return isinstance(value, str) and value[:16].replace(" ", "").replace("\n", "").startswith(('{"', "[{", '["', "[["))


def _has_content(found: Object) -> bool:
    return not found.keys() <= {"type", "id", "name"}


def _is_standard(value: Any) -> bool:
    if type(value) is not list:
        return False
    for item in value:
        if type(item) is not dict or type(parts := item.get("parts")) is not list:
            return False
        if type(role := item.get("role")) is not str or role in _ROLES or not all(map(part.is_standard, parts)):
            return False
        if item.get("tool_calls") or item.get("tool_call_id"):
            return False
    return True


def _is_pair(item: Any) -> bool:
    return isinstance(item, list) and len(item) == 2 and item[0] in ("system", "user", "human", "assistant", "ai")


def _unwrapped(item: Object) -> Object:
    """The message inside a choice, a candidate, a generation or one of LangChain's serialised forms."""
    if isinstance(inner := first(item, "message", "delta"), dict):
        item = inner
    if isinstance(inner := item.get("content"), dict) and "parts" in inner:
        return inner
    if isinstance(inner := item.get("kwargs"), dict) and "lc" in item:
        return {"type": listed(item.get("id") or "")[-1]} | inner
    if isinstance(inner := item.get("data"), dict) and "type" in item:
        return {"type": item["type"]} | inner
    return item


def _role(item: Object, default: str) -> str:
    role = item.get("role")
    if not isinstance(role, str) or not role:
        role = str(item.get("type")).lower()
        if role not in _LANGCHAIN_TYPES:
            return default
    role = role.lower()
    return _ROLES.get(role, role)


def _parts(item: Object, role: str) -> list[Object]:
    content = first(item, "parts", "contents", "content", "text")
    if content is None and item.keys() - {"role", "name"} and first(item, *_MESSAGE_KEYS) is None:
        content = item if "type" in item or len(item) == 1 else None  # a part on its own, or an unknown item
    found = part.parts(content)
    if role == "tool" and not any(each["type"] == "tool_call_response" for each in found):
        if "parts" in item and len(found) == 1:
            content = first(found[0], "content")
        return [part.tool_response(item | {"response": content})]
    if isinstance(refusal := item.get("refusal"), str):
        found += part.parts(refusal)
    calls = [*listed(open_json(item.get("tool_calls"))), *listed(item.get("invalid_tool_calls"))]
    # LangChain keeps the arguments as the model wrote them beside its parsed copy.
    calls = listed(dig(item, "additional_kwargs", "tool_calls")) or calls or listed(item.get("function_call"))
    if not calls and "function_call_name" in item:
        calls = [{"name": item["function_call_name"], "arguments": item.get("function_call_arguments_json")}]
    if not any(each["type"] == "tool_call" for each in found):  # Anthropic's blocks repeat them
        found += map(part.tool_call, calls)
    return found
