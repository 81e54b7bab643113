"""Counts how often a user has made a request, across the traces of a conversation.

A trace's row holds keyed digests of its conversation id and of its request's words. So a resent trace counts once, and
the digests are forgotten with the trace. They are noted on arrival, so the order of flushing does not matter.
"""

import sqlite3

from spansieve.assemble.buffer.batches import TraceBatch
from spansieve.config.keys import Key
from spansieve_model.facts import EARLIER_REQUESTS, is_same_request


def note(db: sqlite3.Connection, batch: TraceBatch, key: Key) -> None:
    """The request of a trace is that of its earliest span that has one."""
    if batch.conversation:
        update = "UPDATE traces SET conversation = min(coalesce(conversation, ?2), ?2) WHERE id = ?1"
        db.execute(update, (batch.trace_id, key.tag("conversation", batch.conversation.encode())))
    if batch.asked:
        is_earlier = "coalesce((?2, ?3) < (asked_at, request), 1)"
        update = f"UPDATE traces SET (asked_at, request) = (?2, ?3) WHERE id = ?1 AND {is_earlier}"
        db.execute(update, (batch.trace_id, *batch.asked))


def times_asked(db: sqlite3.Connection, trace_id: bytes) -> int:
    query = (
        "SELECT own.request, other.request FROM traces own JOIN traces other USING (conversation) "
        "WHERE own.id = ? AND (other.asked_at, other.id) < (own.asked_at, own.id) "
        "ORDER BY other.asked_at DESC, other.id DESC LIMIT ?"
    )
    pairs = db.execute(query, (trace_id, EARLIER_REQUESTS))
    return 1 + sum(is_same_request(set(own.split()), set(other.split())) for own, other in pairs)
