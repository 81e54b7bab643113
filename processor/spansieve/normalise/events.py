"""Messages that were sent as span events or as log records."""

from collections.abc import Callable, Iterator
from typing import Any

from opentelemetry.proto.trace.v1.trace_pb2 import Span

from spansieve.normalise.shapes import parts
from spansieve_model import Record, values
from spansieve_model.attributes import Attributes
from spansieve_model.json_values import Object, dig, first, listed, objects, open_json
from spansieve_model.placeholders import is_hidden

CHOICE = "gen_ai.choice"
ROLES = {f"gen_ai.{role}.message": role for role in ("system", "developer", "user", "assistant", "tool")}
_WITH_ATTRIBUTES = ("gen_ai.client.inference.operation.details", "gen_ai.content.prompt", "gen_ai.content.completion")
_BLOCK_KEYS = ("text", "json", "type", "toolUse", "toolResult", "reasoningContent", "image", "document")


def log_name(record: Record) -> str:
    message = record.message
    return "" if isinstance(message, Span) else message.event_name or str(record.attributes.get("event.name", ""))


def own_name(record: Record) -> str:
    """A span's name, or a log record's. Claude Code has the event's whole name only as the body."""
    message = record.message
    if isinstance(message, Span):
        return message.name
    name, body = str(record.attributes.get("event.name") or message.event_name), message.body.string_value
    return body if name and body.endswith(f".{name}") else name


def attribute(key: str, names: tuple[str, ...] = _WITH_ATTRIBUTES) -> Callable[[Record], Any]:
    """A source: an attribute of one of the span's content events."""

    def read(record: Record) -> Any:
        events = (Attributes(each) for each in getattr(record.message, "events", ()) if each.name in names)
        return next((event.parsed(key) for event in events if key in event), None)

    return read


def sent(record: Record) -> list[Object] | None:
    """A source: the input, from one event for each message."""
    return [_message(ROLES[name], body) for name, body in _bodies(record) if name in ROLES] or None


def choices(record: Record) -> list[Object] | None:
    """A source: the output, from one event for each choice."""
    found = []
    for name, body in _bodies(record):
        if name == CHOICE:
            inner = _blocks(first(body, "message", "content"))
            is_message = isinstance(inner, dict)
            message = _message("assistant", inner if is_message else {"content": inner})
            found.append(message | {"finish_reason": body.get("finish_reason")})
    return found or None


def tool_arguments(record: Record) -> Any:
    """A source. Strands records a tool run as a tool message and a choice."""
    bodies = (body for name, body in _bodies(record) if ROLES.get(name) == "tool")
    return first(next(bodies, None), "content")


def tool_result(record: Record) -> Any:
    """A source."""
    answer = dig(choices(record), 0, "content")
    return parts.tool_output(answer or dig(attribute("gen_ai.output.messages")(record), 0, "parts", 0, "response"))


def first_chunk(*names: str) -> Callable[[Record], float | None]:
    """A source: seconds from the span's start to the first event with one of these names."""

    def read(record: Record) -> float | None:
        events = getattr(record.message, "events", ())
        time = next((event.time_unix_nano for event in events if event.name in names), None)
        return None if time is None else (time - record.start_time) / 1e9

    return read


def _bodies(record: Record) -> Iterator[tuple[str, Object]]:
    message = record.message
    if not isinstance(message, Span):
        name = log_name(record)
        if (name in ROLES or name == CHOICE) and (body := values.read(message.body)) and not is_hidden(body):
            opened = open_json(body)
            yield name, opened if isinstance(opened, dict) else {"content": body}
        return
    for event in message.events:
        if event.name in ROLES or event.name == CHOICE:
            body = values.read_pairs(event.attributes)
            inner = open_json(body.get("gen_ai.event.content"))  # Azure's SDKs and Semantic Kernel
            yield event.name, inner if isinstance(inner, dict) else body
    if "logfire.json_schema" in record.attributes:  # Logfire keeps the events in an attribute
        yield from ((str(body.get("event.name")), body) for body in objects(listed(record.parsed("events"))))


def _message(role: str, body: Object) -> Object:
    content = _blocks(body.get("content"))
    if isinstance(content, dict) and "parts" in content:  # Gemini's own message
        return {"role": role} | content
    return {"role": role} | body | {"content": content}


def _blocks(content: Any) -> Any:
    """Span events hold only scalars, so a message or its content blocks come as JSON. Other JSON is just text."""
    opened = open_json(content)
    if isinstance(opened, dict) and "role" in opened:
        return opened
    is_blocks = isinstance(opened, list) and all(first(each, *_BLOCK_KEYS) is not None for each in opened)
    return opened if is_blocks else content
