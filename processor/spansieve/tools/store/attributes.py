"""The index of the short attributes of spans and resources, by which traces are grouped and filtered."""

import re
import sqlite3
from functools import lru_cache

from spansieve.tools.store.search import CONVERSATION_KEYS
from spansieve_model import Record
from spansieve_model.attributes import MAX_NAME_CHARS, Attributes
from spansieve_model.json_values import as_text, to_json
from spansieve_model.summary import FIELD_KEYS

NONE = "(none)"
SHORT_NAMES = {name: FIELD_KEYS[name] for name in ("user", "service", "session")}
# Measurements and the items of flattened lists would be most of the index. SQLite's JSON paths have no escapes.
_LEFT_OUT = re.compile(
    r"^spansieve\.(mention|score|trace|repeated)\.|^spansieve\.cost\..*usd$|^gen_ai\.(usage\.|response\.time_to)"
    r'|\.\d+\.|["\\\x00-\x1f\ud800-\udfff]|^$'
)


@lru_cache(maxsize=4096)
def is_indexed(key: str) -> bool:
    return key not in CONVERSATION_KEYS and not _LEFT_OUT.search(key)


def path(key: str) -> str:
    return f'$."{key}"'


def add(database: sqlite3.Connection, trace: int, spans: list[Record]) -> None:
    """Call this once the spans have their rows. Those with the same attributes share one entry."""

    def entry(resource: int | None, is_root: bool, body: str, count: int) -> int | None:
        row = [trace, resource, is_root, count, body]
        return database.execute("INSERT INTO attributes VALUES (NULL, ?, ?, ?, ?, ?)", row).lastrowid

    resources = {each: entry(None, False, _body(each), 0) for each in dict.fromkeys(span.resource for span in spans)}
    alike: dict[tuple[int | None, bool, str], list[bytes]] = {}
    for span in spans:
        alike.setdefault((resources[span.resource], span.is_root, _body(span)), []).append(span.id)
    rows = [(own, trace, id) for same, ids in alike.items() for own in [entry(*same, len(ids))] for id in ids]
    database.executemany("UPDATE spans SET own = ? WHERE trace = ? AND span = ?", rows)


def _body(holder: Attributes) -> str:
    texts = (
        (key, as_text(value)) for key in holder.keys("") if is_indexed(key) and (value := holder.get(key)) is not None
    )
    return to_json({key: text for key, text in texts if 0 < len(text) <= MAX_NAME_CHARS})
