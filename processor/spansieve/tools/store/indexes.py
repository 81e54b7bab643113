"""Fills the indexes that format 3 added: on each write, and once for an older store."""

import sqlite3
from contextlib import suppress

from google.protobuf.message import DecodeError

from spansieve.tools.store import attributes, failures
from spansieve_model import Record
from spansieve_model.compression import zstd
from spansieve_model.placeholders import UNMASKABLE
from spansieve_model.signals import TRACES


def add(database: sqlite3.Connection, trace: int, spans: list[Record], body: bytes) -> None:
    attributes.add(database, trace, spans)
    failures.add(database, trace, spans)
    if UNMASKABLE.encode() in body:
        database.execute("INSERT OR IGNORE INTO labels VALUES (?, 'unmaskable', '')", [trace])


def add_stored(database: sqlite3.Connection) -> None:
    for trace, part in database.execute("SELECT trace, body FROM parts"):
        with suppress(zstd.ZstdError, DecodeError):  # one damaged part must not make the whole store unusable
            body = zstd.decompress(part)
            add(database, trace, list(Record.spans_of(TRACES.parse(body))), body)
