"""The index of the pseudonyms in each trace."""

import sqlite3
from contextlib import suppress

from spansieve_model.compression import zstd
from spansieve_model.mentions import mentions_in


def add(database: sqlite3.Connection, trace: int, masked: bytes) -> None:
    rows = [(trace, each.digest, each.type) for each in mentions_in(masked)]
    database.executemany("INSERT OR IGNORE INTO mentions VALUES (?, ?, ?)", rows)


def add_stored(database: sqlite3.Connection) -> None:
    """Index a store of format 1."""
    for trace, body in database.execute("SELECT trace, body FROM parts"):
        with suppress(zstd.ZstdError):  # one damaged part must not make the whole store unusable
            add(database, trace, zstd.decompress(body))
    for trace, comment in database.execute("SELECT trace, comment FROM feedback WHERE comment IS NOT NULL"):
        add(database, trace, comment.encode())
