"""Reads the rows that the trace buffer holds for one trace, as far as they fit in memory."""

import logging
import sqlite3
from contextlib import closing, suppress
from dataclasses import dataclass, field

import msgspec

from spansieve_exporters.spool.batch import UNREADABLE, Batch
from spansieve_model import Facts
from spansieve_model.facts import ValueFingerprint
from spansieve_model.signals import Request, Signal

log = logging.getLogger(__name__)

MAX_ASSEMBLY_BYTES = 32 * 2**20  # A larger trace is assembled in parts.


@dataclass(slots=True)
class Rows:
    last_id: int = 0
    has_more: bool = False
    batches: list[Batch] = field(default_factory=list)
    facts: dict[bytes, Facts] = field(default_factory=dict)  # by span id
    # Those of the log records, and of the rows that did not fit, so that every part is masked with the whole trace.
    fingerprints: set[ValueFingerprint] = field(default_factory=set)
    unreadable: list[Batch] = field(default_factory=list)  # The senders will dead-letter these.
    is_damaged: bool = False

    def request(self, signal: Signal) -> Request:
        """The readable batches of one signal, as one request."""
        own = [batch for batch in self.batches if batch.signal == signal.name]
        with suppress(*UNREADABLE):
            return signal.parse(b"".join(each.body() for each in own))
        bodies = []
        for batch in own:
            try:
                bodies.append(batch.request().SerializeToString())
            except UNREADABLE:
                log.warning(
                    "cannot read some buffered records; flushing them as they are", extra={"items": batch.items}
                )
                self.unreadable.append(batch)
                self.is_damaged = True
        return signal.parse(b"".join(bodies))


def read(db: sqlite3.Connection, trace_id: bytes) -> Rows:
    rows, room = Rows(), MAX_ASSEMBLY_BYTES
    query = "SELECT id, signal, items, size, facts FROM held WHERE trace = ? ORDER BY id"
    with closing(db.execute(query, (trace_id,))) as found:
        for row_id, signal, items, size, stored in found:
            try:
                facts = {bytes.fromhex(id): each for id, each in _decode(stored or b"{}").items()}
            except ValueError:
                facts, rows.is_damaged = {}, True
            rows.has_more = room <= 0
            if not rows.has_more:
                [(body,)] = db.execute("SELECT body FROM held WHERE id = ?", (row_id,))
                rows.batches.append(Batch(signal, items, size, body))
                rows.last_id, room = row_id, room - size
                rows.facts |= facts
            rows.fingerprints.update(*(each.fingerprints for id, each in facts.items() if rows.has_more or not id))
    return rows


_decode = msgspec.json.Decoder(dict[str, Facts]).decode
