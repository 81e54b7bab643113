"""`history: new` leaves out messages that a trace has already sent. It runs before queueing, so retries are equal."""

import logging
from collections.abc import Sequence
from typing import NamedTuple

from spansieve.server.destinations.sent import Sent, leave_out
from spansieve_exporters.spool.batch import Batch, in_batches
from spansieve_model import Record
from spansieve_model.signals import TRACES

log = logging.getLogger(__name__)

REMEMBERED_MESSAGES = 100_000


class _Trace(NamedTuple):
    sent: Sent
    last_spans: set[bytes]


class NewHistory:
    """The state is in memory only. A forgotten trace, as after a restart, sends its whole history once more."""

    def __init__(self, max_messages: int = REMEMBERED_MESSAGES) -> None:
        self._room = max_messages
        self._traces: dict[bytes, _Trace] = {}  # oldest first

    def __call__(self, batches: Sequence[Batch]) -> Sequence[Batch]:
        try:
            request = TRACES.parse(b"".join(batch.body() for batch in batches))
            by_trace: dict[bytes, list[Record]] = {}
            for span in Record.spans_of(request):
                by_trace.setdefault(span.message.trace_id, []).append(span)
            for trace_id, spans in by_trace.items():
                if any(trace_id):
                    self._shorten(trace_id, spans)
            return in_batches(TRACES, request)
        except Exception:  # Sending messages twice is better than losing them.
            log.warning("cannot apply `history: new` to a trace; sending all of its messages")
            return batches

    def _shorten(self, trace_id: bytes, spans: list[Record]) -> None:
        ids, earlier = {span.id for span in spans}, self._forget(trace_id)
        # The same spans come again if queueing them failed. In that case their messages were never sent.
        sent = earlier.sent if earlier and ids.isdisjoint(earlier.last_spans) else {}
        for span in sorted(spans, key=lambda span: (span.start, span.end, span.id)):
            leave_out(span, sent)
        if sent:
            self._traces[trace_id] = _Trace(sent, ids)
            self._room -= len(sent) + len(ids)
        while self._room < 0:
            self._forget(next(iter(self._traces)))

    def _forget(self, trace_id: bytes) -> _Trace | None:
        if known := self._traces.pop(trace_id, None):
            self._room += len(known.sent) + len(known.last_spans)
        return known
