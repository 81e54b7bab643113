"""Helpers that read a span's events and a record's name."""

import re
from collections.abc import Callable
from typing import Any

from opentelemetry.proto.trace.v1.trace_pb2 import Span

from spansieve_model import Record, values
from spansieve_model.attributes import Attributes
from spansieve_semconv import attributes as attr

EVENT_NAME = "event.name"  # older SDKs send a log record's name in this attribute
_REPR = re.compile(r"([A-Z]\w{0,80})\(")


def log_name(record: Record) -> str:
    message = record.message
    return "" if isinstance(message, Span) else message.event_name or str(record.attributes.get(EVENT_NAME, ""))


def own_name(record: Record) -> str:
    """The name of a span or log record. Claude Code sends an event's full name only in the record's body."""
    message = record.message
    if isinstance(message, Span):
        return message.name
    name, body = str(record.attributes.get(EVENT_NAME) or message.event_name), message.body.string_value
    return body if name and body.endswith(f".{name}") else name


def unless_redacted(text: Any) -> Any:
    """Coding agents write a marker in place of a text that they are not set to record."""
    return None if text in ("<REDACTED>", "[REDACTED]") else text


def attribute(key: str, names: tuple[str, ...]) -> Callable[[Record], Any]:
    """A source that reads an attribute from the first event that has it and has one of these names."""

    def read(record: Record) -> Any:
        events = (Attributes(each) for each in getattr(record.message, "events", ()) if each.name in names)
        return next((event.parsed(key) for event in events if key in event), None)

    return read


def first_chunk(*names: str) -> Callable[[Record], float | None]:
    """A source that gives the seconds from the span's start to the first event with one of these names."""

    def read(record: Record) -> float | None:
        events = getattr(record.message, "events", ())
        time = next((event.time_unix_nano for event in events if event.name in names), None)
        return None if time is None else (time - record.start_time) / 1e9

    return read


def exception_type(record: Record) -> str | None:
    for event in reversed(getattr(record.message, "events", ())):
        if event.name == "exception":
            fields = values.read_pairs(event.attributes)
            name = str(fields.get(attr.EXCEPTION_TYPE) or "")
            # LangSmith wraps the real exception's repr in a plain Exception.
            inner = _REPR.match(str(fields.get(attr.EXCEPTION_MESSAGE))) if name == "Exception" else None
            return inner[1] if inner else name
    return None
