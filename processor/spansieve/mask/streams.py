"""Finds streams whose chunks are separate span events, list items, spans or log records."""

import re
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import groupby
from operator import itemgetter
from typing import NamedTuple

from opentelemetry.proto.common.v1.common_pb2 import AnyValue, KeyValue
from opentelemetry.proto.logs.v1.logs_pb2 import LogRecord
from opentelemetry.proto.trace.v1.trace_pb2 import Span

from spansieve.mask.chunks import CHUNK_KEYS, GENERAL_KEYS, are_chunks, are_tokens
from spansieve.mask.edits import Edit, apply
from spansieve_model import walk
from spansieve_model.json_lexer import lex
from spansieve_model.key_patterns import KeyPatterns
from spansieve_model.placeholders import CUT, is_hidden

_TELLING = re.compile(r"(?i)chunk|token|delta|stream|piece|partial|fragment|word|\bsse\b")
_NUMBERED = re.compile(r"\d+")
_STRUCTURED = re.compile(r"""\s*(?:event:.*\s+)?(?:data: ?)?\[?(?:\{\s*["']\w+["']:|\w+\(\w+=)|content=['"]""")
_TEXT_KEYS = CHUNK_KEYS | GENERAL_KEYS
_IDENTIFIER_KEYS = re.compile(r"(?:^|[._])(?:id|type|role|model|name|index|reason|system|level)$")
MARKING_KEYS = frozenset({"event.name", "delta", "choices"})
_LOGGED_NAME = re.compile(
    r"(?i)(?:^|[._ ])(?:chunk|delta|new_token|(?:stream|llm)[._ ]token)(?:[._ ](?:item|received|\d+))*$"
)
_LOGGED_JSON = re.compile(r'"(?:delta|textDelta|partial_json)":\s*["{]|"done":\s*false|MessageChunk"')
_LOGGED_LINE = re.compile(
    r"(?is)(?:\w+ ){0,2}?(?:chunk|(?:new|stream|llm|text) (?:token|delta))(?: #?\d+)?[:=] ?(.{1,24})"
)
_SHORT_BODY = 12
_LONGEST_CHUNK = 200


class Stream(NamedTuple):
    key: str
    values: list[AnyValue]
    is_structured: bool = False  # each value is an object with the chunk's text somewhere inside


def of_events(events: Sequence[Span.Event]) -> Iterator[Stream]:
    """A stream is the values under one key in events whose names differ by a number at most."""
    series: dict[tuple[str, str], list[AnyValue]] = {}
    for event in events:
        name = _NUMBERED.sub("", event.name)
        for pair in event.attributes:
            if pair.value.string_value:
                series.setdefault((name, pair.key), []).append(pair.value)
    for (name, key), values in series.items():
        if len(values) < 2 or _IDENTIFIER_KEYS.search(key):
            continue
        texts, is_marked = [value.string_value for value in values], bool(_TELLING.search(f"{name} {key}"))
        if sum(1 for text in texts if _STRUCTURED.match(text)) * 2 > len(texts):
            if is_marked or (len(texts) > 3 and not name.endswith("message")):
                yield Stream(key, values, is_structured=True)
        elif are_chunks(texts, is_marked) and (is_marked or not name.startswith("gen_ai.")):
            yield Stream(key, values)


def of_items(items: Sequence[AnyValue], key: str) -> Stream | None:
    """A list is a stream if it holds tokens or words, either bare or each inside a map."""
    if items[0].HasField("string_value"):
        texts, is_marked = [item.string_value for item in items], re.split("[._]", key)[-1] in CHUNK_KEYS
        is_stream = are_chunks(texts, True) if is_marked else are_tokens(texts)
        return Stream(key, [item for item in items if item.string_value]) if is_stream else None
    for name in (pair.key for pair in items[0].kvlist_value.values if pair.key in CHUNK_KEYS):
        pairs = (pair for item in items for pair in item.kvlist_value.values)
        if values := [pair.value for pair in pairs if pair.key == name and pair.value.string_value]:
            return Stream(name, values)
    return None


def of_flat_answers(texts: Sequence[tuple[str, AnyValue]]) -> Iterator[Stream]:
    """The texts of `llm.output_messages.0.…`, `llm.output_messages.1.…` and so on, each with that prefix, in order."""
    for prefix, run in groupby((each for each in texts if each[1].string_value), itemgetter(0)):
        if prefix.endswith(("output_messages", "completion")) and len(values := [each[1] for each in run]) > 1:
            yield Stream(prefix, values)


def of_bodies(records: Sequence[LogRecord]) -> Iterator[Stream]:
    """Log records of one span are a stream if their bodies are short texts."""
    series: dict[bytes, list[AnyValue]] = {}
    for record in records:
        if 0 < len(record.body.string_value) <= _SHORT_BODY and not any(map(_says_user, record.attributes)):
            series.setdefault(record.span_id, []).append(record.body)
    return (Stream("", values) for values in series.values() if len(values) > 2)


def _says_user(pair: KeyValue) -> bool:
    """A user's turns are whole messages."""
    return pair.key == "role" and pair.value.string_value == "user"


def may_mark_a_chunk(body: str) -> bool:
    """A quick test. A log record is a chunk only if this holds, or if it has an event name or one of `MARKING_KEYS`."""
    folded = body.casefold()
    return "chunk" in folded or "token" in folded or "delta" in folded or '":' in body


def cut_logged_chunk(record: LogRecord) -> None:
    """A record that is marked as a chunk loses its text, because the rest of its stream may be in another request."""
    body, name = record.body.string_value, record.event_name
    pairs: list[KeyValue] = record.attributes[:] + ([] if body else record.body.kvlist_value.values[:])
    keys = [pair.key for pair in pairs]
    if "event.name" in keys:
        name = pairs[keys.index("event.name")].value.string_value
    if line := _LOGGED_LINE.fullmatch(body):
        record.body.string_value = body if "<" in line[1] else body[: line.start(1)] + CUT
    elif _is_logged_name(name[-64:]) or len(_LOGGED_JSON.findall(body)) == 1 or "delta" in keys or "choices" in keys:
        is_named = _is_logged_name(name[-64:])
        _cut(record.body, is_named and body != name, is_chunk=is_named or bool(body))
        for pair in record.attributes:
            is_text = pair.key.rpartition(".")[2] in _TEXT_KEYS
            _cut(pair.value, is_named and is_text, is_named or pair.key == "delta")
    elif len(body) <= 32 and _is_logged_name(body):
        for pair in record.attributes:
            _cut(pair.value, pair.key.rpartition(".")[2] in _TEXT_KEYS, True)


def cut_chunk_span(span: Span, kept: KeyPatterns) -> None:
    """So does a span that is named as a chunk. A long text stays, because it is more likely a document's chunk."""
    for pair in span.attributes if _is_logged_name(span.name[-64:]) else ():
        is_text = pair.key.rpartition(".")[2] in _TEXT_KEYS and len(pair.value.string_value) <= _LONGEST_CHUNK
        if pair.key not in kept:
            _cut(pair.value, is_text, is_text or _LOGGED_JSON.search(pair.value.string_value) is not None)


@lru_cache(maxsize=1024)
def _is_logged_name(name: str) -> bool:
    return _LOGGED_NAME.search(name) is not None


def _cut(value: AnyValue, is_chunk_text: bool, is_chunk: bool) -> None:
    for path, leaf in walk.leaves(value):
        text, in_chunk = leaf.string_value, is_chunk or "delta" in path
        if in_chunk and (start := text.find('{"')) >= 0 and len(lexed := lex(text, start).leaves) > 0:
            found = (each for each in lexed if each.key in _TEXT_KEYS and each.is_string and each.text)
            leaf.string_value = apply(text, [Edit(each.start, each.end, CUT) for each in found])
        elif text and (in_chunk and path[-1] in _TEXT_KEYS if path else is_chunk_text) and not is_hidden(text):
            leaf.string_value = CUT
