"""Writes messages, tool definitions and other content on a span as JSON strings."""

import dataclasses
import json
import os
from collections.abc import Callable, Iterable, Mapping
from typing import Any

from opentelemetry.trace import Span

Messages = str | Iterable[Any]
_SWITCH = "OTEL_INSTRUMENTATION_GENAI_CAPTURE_MESSAGE_CONTENT"


def record(span: Span, key: str, value: Any, shape: Callable[[Any], Any] | None = None) -> None:
    """Write a string as it is and any other value as JSON. This never raises an error into the app."""
    if value is None or not span.is_recording() or os.environ.get(_SWITCH, "").lower() in ("false", "no_content"):
        return
    try:
        value = shape(value) if shape else value
        text = value if isinstance(value, str) else json.dumps(value, ensure_ascii=False, default=_plain)
    except Exception:
        text = f"<{type(value).__name__}>"
    # Half of a surrogate pair would make the exporter drop the attribute.
    span.set_attribute(key, text.encode(errors="backslashreplace").decode())


def messages(given: Messages, role: str) -> list[Mapping[str, Any]]:
    """Convert a string, or messages in the format of OpenAI's chat API, to OpenTelemetry's GenAI message format."""
    is_one = isinstance(given, str | Mapping) or hasattr(given, "model_dump")
    return [_message(each, role) for each in ([given] if is_one else given)]


def text_parts(text: str) -> list[dict[str, Any]]:
    return [{"type": "text", "content": text}]


def documents(found: Iterable[Any]) -> list[Any]:
    return [{"content": each} if isinstance(each, str) else each for each in found]


def definitions(tools: Iterable[Mapping[str, Any]]) -> list[dict[str, Any]]:
    return [{"type": "function", **tool.get("function", tool)} for tool in tools]


def _message(given: Any, role: str) -> Mapping[str, Any]:
    if isinstance(given, str):
        return {"role": role, "parts": text_parts(given)}
    message: Mapping[str, Any] = given if isinstance(given, Mapping) else _plain(given)
    if "parts" in message:
        return message
    role, content = message.get("role", role), message.get("content")
    if role == "tool":
        response = {"type": "tool_call_response", "id": message.get("tool_call_id"), "response": content}
        return {"role": role, "parts": [response]}
    parts = text_parts(content) if isinstance(content, str) else [_part(each) for each in content or ()]
    for call in message.get("tool_calls") or ():
        parts.append({"type": "tool_call", "id": call.get("id"), **call.get("function", call)})
    return {"role": role, "parts": parts}


def _part(part: Any) -> Any:
    return text_parts(part["text"])[0] if isinstance(part, Mapping) and "text" in part else part


def _plain(value: Any) -> Any:
    if isinstance(value, type):
        return value.__name__
    if hasattr(value, "model_dump"):
        return value.model_dump()
    if dataclasses.is_dataclass(value):
        return {field.name: getattr(value, field.name) for field in dataclasses.fields(value)}
    return dict(value) if isinstance(value, Mapping) else str(value)
