"""Computes keyed hashes of a prompt and its template. They depend on the content, not on the library's format."""

import json
from collections.abc import Callable, Iterator
from typing import Any

import msgspec
from opentelemetry.proto.trace.v1.trace_pb2 import Span

from spansieve.config.keys import Key
from spansieve.normalise.dates import without_dates
from spansieve_model import Kind, Record
from spansieve_model.json_values import listed, open_json
from spansieve_model.messages import TEXT, TOOL_CALL, TOOL_RESULT, parts
from spansieve_model.placeholders import is_hidden
from spansieve_semconv import attributes as attr

DIGITS = 16
_SYSTEM_ROLES = ("system", "developer")
_ENCODER = msgspec.json.Encoder(order="sorted")

Said = tuple[Any, ...]


class Hasher:
    def __init__(self, key: Key, reduce: Callable[[str], str]) -> None:
        """`reduce` replaces the personal data in a text with its type."""
        self._key = key
        self._reduce = reduce

    def __call__(self, record: Record) -> None:
        is_log = not isinstance(record.message, Span)
        if record.kind is not (Kind.OTHER_LLM if is_log else Kind.MODEL):
            return
        system = _content(record, attr.GEN_AI_SYSTEM_INSTRUCTIONS)
        messages = _content(record, attr.GEN_AI_INPUT_MESSAGES)
        apart = list(_said([{"role": "system", "parts": system}])) if system else []
        inline = list(_said(messages)) if messages else []
        # Some libraries record the system prompt in both places.
        said = inline if inline[: len(apart)] == apart else apart + inline
        # A log record without an operation holds one message of a prompt, not the prompt.
        if inline and (not is_log or attr.GEN_AI_OPERATION_NAME in record.attributes):
            self._put(record, attr.SPANSIEVE_PROMPT_HASH, lambda: _encode(said))
        template = record.attributes.get(attr.SPANSIEVE_PROMPT_TEMPLATE)
        if isinstance(template, str) and template:
            if not is_hidden(template):
                self._put(record, attr.SPANSIEVE_PROMPT_TEMPLATE_HASH, lambda: template)
        elif texts := [each[2] for each in said if each[:2] == ("system", TEXT) and isinstance(each[2], str)]:
            self._put(record, attr.SPANSIEVE_PROMPT_TEMPLATE_HASH, lambda: "\n".join(map(self._template, texts)))

    def _template(self, text: str) -> str:
        return self._reduce(without_dates(text))

    def _put(self, record: Record, key: str, data: Callable[[], str | bytes]) -> None:
        if key not in record.attributes:
            record.put(key, self._key.digest(key, data())[:DIGITS])


def _content(record: Record, key: str) -> Any:
    value = record.parsed(key)
    return None if is_hidden(value) else value


def _said(messages: Any) -> Iterator[Said]:
    """One entry for each part. Grouping, call ids and reasoning are left out, because providers differ in those."""
    for part in parts(listed(messages)):
        role = "system" if part.role in _SYSTEM_ROLES else part.role
        if part.type == TEXT and part.fields["type"] == TEXT:  # a transcription is hashed with its type
            if part.content:
                yield role, TEXT, part.content
        elif part.type == TOOL_CALL:
            yield TOOL_CALL, part.fields.get("name"), open_json(part.content) or {}
        elif part.type == TOOL_RESULT:
            yield TOOL_RESULT, _result(part.content)
        elif part.type is None:
            yield role, part.fields
        elif part.type != "reasoning":
            yield role, {key: value for key, value in part.fields.items() if value is not None}


def _result(value: Any) -> Any:
    """A tool's result, whether it came as a value, as JSON text or in a single content block."""
    value = open_json(value)
    block = value[0] if isinstance(value, list) and len(value) == 1 else None
    if isinstance(block, dict) and len(fields := block.keys() - {"type"}) == 1:
        [field] = fields
        if field in ("text", "json") or (field == "content" and block.get("type") == "text"):
            value = block[field]
    return open_json(value) if isinstance(value, str) else value


def _encode(said: list[Said]) -> bytes:
    try:
        return _ENCODER.encode(said)
    except UnicodeEncodeError:  # half of a surrogate pair can only be written as an escape
        return json.dumps(said, sort_keys=True, default=repr).encode()
