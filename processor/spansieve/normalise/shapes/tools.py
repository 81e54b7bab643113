"""Tool definitions, and the wrappers that libraries put around a tool's arguments and result."""

from typing import Any

import msgspec

from spansieve.normalise.shapes.parts import tool_output
from spansieve_model.json_values import Object, dig, first, listed, open_json, present

_SCHEMA_KEYS = ("input_schema", "inputSchema", "parameters_json_schema", "parametersJsonSchema")
_WRAPPER_KEYS = ("function", "toolSpec", "tool")
_GROUP_KEYS = ("function_declarations", "functionDeclarations")
_FOREIGN_KEYS = frozenset({*_SCHEMA_KEYS, *_WRAPPER_KEYS, *_GROUP_KEYS})
_CALL_KEYS = {"args", "kwargs", "sanitize_inputs_outputs"}  # the last is smolagents'
_MEMBERS = msgspec.json.Decoder(dict[str, msgspec.Raw])


def definitions(value: Any) -> list[Any] | None:
    if isinstance(value, list) and all(map(_is_standard, value)):
        return value
    found: list[Any] = []
    for item in listed(value):
        item = open_json(dig(item, "tool", "json_schema") or item)
        if not isinstance(item, dict):
            return None
        found += map(_definition, listed(first(item, *_GROUP_KEYS) or item))
    return found or None


def _is_standard(item: Any) -> bool:
    if type(item) is not dict or "type" not in item or type(item.get("parameters")) is str:
        return False
    return item.keys().isdisjoint(_FOREIGN_KEYS)


def _definition(item: Object) -> Object:
    inner = first(item, *_WRAPPER_KEYS)
    item = inner if isinstance(inner, dict) else item
    schema = open_json(first(item, "parameters", *_SCHEMA_KEYS))
    schema = first(schema, "json", "jsonSchema") or schema
    rest = {key: value for key, value in item.items() if key != "parameters" and key not in _FOREIGN_KEYS}
    return {"type": "function"} | rest | present(parameters=schema)


def arguments(value: Any) -> Any:
    """Unwrap a decorator's `{args, kwargs}` or LangChain's record of a call. Positional arguments have no names."""
    opened = open_json(value)
    if not isinstance(opened, dict):
        return value
    if isinstance(opened.get("kwargs"), dict) and opened.keys() <= _CALL_KEYS:
        if not opened.get("args"):
            return _member(value, "kwargs")
        if not opened["kwargs"] and len(opened["args"]) == 1 and isinstance(dig(opened, "args", 0), dict):
            return opened["args"][0]
    elif "input_str" in opened and "kwargs" in opened:
        return _member(value, "inputs" if opened.get("inputs") is not None else "input_str")
    elif opened.get("type") == "tool_call" and "args" in opened:
        return _member(value, "args")
    return value


def result(value: Any) -> Any:
    """Unwrap LangChain's tool message, LlamaIndex's tool output, and a string that was encoded as JSON."""
    opened = open_json(value)
    if (message := tool_message(opened)) is not None:
        return tool_output(message.get("content"))
    if first(opened, "raw_output") is not None and "raw_input" in opened:
        return _member(value, "raw_output")
    return opened if isinstance(opened, str) else value


def output(value: Any) -> Any:
    """Like `result`, for libraries that wrap the result as `{"output": ...}`."""
    opened = open_json(value)
    is_wrapped = isinstance(opened, dict) and opened.keys() - {"kwargs"} == {"output"}
    return result(_member(value, "output") if is_wrapped else value)


def tool_message(value: Any) -> Object | None:
    value = first(value, "output") or value
    value = first(value, "kwargs", "data") or value
    return value if isinstance(value, dict) and "tool_call_id" in value and "content" in value else None


def _member(value: Any, key: str) -> Any:
    """One member of a JSON object, spelt as it was sent."""
    member = open_json(value)[key]
    if isinstance(value, str) and not isinstance(member, str):
        try:
            return str(_MEMBERS.decode(value)[key], "utf-8")
        except ValueError:  # NaN, which only the lenient parser takes
            pass
    return member
