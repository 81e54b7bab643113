"""Adds spans to the store. Adding part of a trace takes the same time however much of the trace is already stored."""

import sqlite3
import time
from collections.abc import Iterator
from typing import Any

from opentelemetry.proto.trace.v1.trace_pb2 import Span

from spansieve.tools.store import indexes, mentions
from spansieve.tools.store.rows import COLUMNS, from_row, to_row, write_flags
from spansieve_model import Kind, Record
from spansieve_model.compression import zstd
from spansieve_model.record import in_tree_order
from spansieve_model.signals import TRACES, Request
from spansieve_model.splitting import ANY_SIZE, split
from spansieve_model.summary import FIELD_KEYS, Summary
from spansieve_semconv import attributes as keys

_TRACE_ID_BYTES = 16
_FILTERED = ("service", "session", "user", "experiment")
_FIND = f"SELECT id, {', '.join(COLUMNS)} FROM traces WHERE trace_id = ?"
_INSERT = f"INSERT INTO traces (stored_at, {', '.join(COLUMNS)}) VALUES (?{', ?' * len(COLUMNS)})"
_UPDATE = f"UPDATE traces SET ({', '.join(COLUMNS)}) = ({', '.join('?' * len(COLUMNS))}) WHERE id = ?"

# The id of the agent run that a span belongs to. If that is not yet known, the id of the missing ancestor instead.
Place = tuple[bytes | None, bytes | None]


def add(database: sqlite3.Connection, request: Request) -> int:
    """Store the spans that are not there yet, within the caller's transaction.

    Returns how many are left out: those without a trace id, and those whose id a different span has taken.
    """
    rejected = 0
    for part in split(TRACES, request, ANY_SIZE, lambda span: span.trace_id):
        trace_id = next(TRACES.items(part)).trace_id
        if len(trace_id) == _TRACE_ID_BYTES:
            rejected += _add_part(database, trace_id.hex(), part)
        else:
            rejected += TRACES.count(part)
    return rejected


def _add_part(database: sqlite3.Connection, trace_id: str, part: Request) -> int:
    row = database.execute(_FIND, [trace_id]).fetchone()
    seen: set[bytes] = set()
    known_spans: list[tuple[bytes, bytes]] = []

    def is_known(span: Span) -> bool:
        known = span.span_id in seen or bool(row and _stored_place(database, row[0], span.span_id))
        seen.add(span.span_id)
        if known:
            known_spans.append((span.span_id, _as_sent(span)))
        return known

    ids = [span.span_id for span in TRACES.items(part)]
    if row or len(set(ids)) < len(ids):
        TRACES.remove(part, is_known)
    if TRACES.count(part):
        _add_new(database, trace_id, row, part)
    return _count_different(database, trace_id, known_spans) if known_spans else 0


def _count_different(database: sqlite3.Connection, trace_id: str, known_spans: list[tuple[bytes, bytes]]) -> int:
    ids = {span_id for span_id, _ in known_spans}
    parts = database.execute("SELECT body FROM parts JOIN traces ON id = trace WHERE trace_id = ?", [trace_id])
    spans = (span for (body,) in parts for span in TRACES.items(TRACES.parse(zstd.decompress(body))))
    stored = {(span.span_id, _as_sent(span)) for span in spans if span.span_id in ids}
    return sum(each not in stored for each in known_spans)


def _as_sent(span: Span) -> bytes:
    """The span without the attributes that assembly adds, which differ if the span is resent much later."""
    return Span(
        name=span.name,
        parent_span_id=span.parent_span_id,
        start_time_unix_nano=span.start_time_unix_nano,
        end_time_unix_nano=span.end_time_unix_nano,
        attributes=[pair for pair in span.attributes if not pair.key.startswith("spansieve.")],
    ).SerializeToString()


def _add_new(database: sqlite3.Connection, trace_id: str, row: tuple[Any, ...] | None, part: Request) -> None:
    spans = list(Record.spans_of(part))
    summary = from_row(row[1:]) if row else Summary(trace_id)
    summary.add(spans)
    if row:
        trace = row[0]
        database.execute(_UPDATE, [*to_row(summary), trace])
    else:
        trace = database.execute(_INSERT, [time.time_ns(), *to_row(summary)]).lastrowid
    body = part.SerializeToString()
    database.execute("INSERT INTO parts VALUES (?, ?)", [trace, zstd.compress(body)])
    mentions.add(database, trace, body)

    places = _places(database, trace, spans)
    rows = [(trace, span.id, *places[span.id], *_row(span)) for span in spans]
    database.executemany(f"INSERT INTO spans VALUES (?{', ?' * 14}, NULL, NULL)", rows)  # `cause` is no longer used
    indexes.add(database, trace, spans, body)
    if row:
        database.executemany(
            "UPDATE spans INDEXED BY spans_awaiting SET run = ?, awaits = ? WHERE trace = ? AND awaits = ?",
            [(*places[span.id], trace, span.id) for span in spans],
        )
    indexed = {(trace, name, value) for span in spans for name, value in _index_entries(span) if value}
    database.executemany("INSERT OR IGNORE INTO labels VALUES (?, ?, ?)", indexed)
    database.executemany(
        "INSERT OR IGNORE INTO scores VALUES (?, ?, ?, ?, ?)",
        [
            (trace, name, span.id, span.parent_id if span.is_evaluation_span else span.id, value)
            for span in spans
            if not span.is_ordinary
            for name, value in span.scores.items()
        ],
    )


def _stored_place(database: sqlite3.Connection, trace: int, span: bytes) -> Place | None:
    found = database.execute("SELECT run, awaits FROM spans WHERE trace = ? AND span = ?", [trace, span])
    return next(found, None)


def _places(database: sqlite3.Connection, trace: int, spans: list[Record]) -> dict[bytes, Place]:
    places: dict[bytes, Place] = {}
    for span, _, _ in in_tree_order(spans):
        if span.counts_as is Kind.AGENT:
            places[span.id] = span.id, None
        elif not span.parent_id:
            places[span.id] = None, None
        else:
            above = places.get(span.parent_id) or _stored_place(database, trace, span.parent_id)
            places[span.id] = above or (None, span.parent_id)
    # A stored parent may itself be waiting for a span of this part.
    for span_id, (_, awaits) in places.items():
        for _ in places:
            if awaits not in places or awaits == span_id:
                break
            places[span_id] = places[awaits]
            awaits = places[span_id][1]
    return places


def _row(span: Record) -> tuple[object, ...]:
    if span.is_ordinary:
        return None, None, None, span.seconds, None, False, 0, 0, None, span.failed, ""
    measures = span.seconds, span.first_chunk, span.is_step, *span.tokens, span.cost
    return span.counts_as, span.subject, span.prompt, *measures, span.failed, write_flags(span.flags)


def _index_entries(span: Record) -> Iterator[tuple[str, str | None]]:
    """The span's rows for the `labels` table: each name and value by which a filter can find the trace."""
    for name in _FILTERED:
        yield name, span.name_or_id(FIELD_KEYS[name])
    if span.is_ordinary:
        return
    for flag in span.flags:
        yield "flag", flag
    if span.counts_as is not None:
        yield span.counts_as, span.subject
    if span.counts_as is Kind.MODEL:
        yield "prompt", span.prompt
        yield "prompt_version", span.name_or_id(keys.GEN_AI_PROMPT_VERSION)
        yield "response_model", span.name_or_id(keys.GEN_AI_RESPONSE_MODEL)
