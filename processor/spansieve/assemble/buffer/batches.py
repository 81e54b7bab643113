"""The batches that a worker hands to the trace buffer."""

from dataclasses import dataclass
from typing import Self

from spansieve_exporters.spool.batch import Batch
from spansieve_model.record import is_local_root
from spansieve_model.signals import TRACES, Request

DIGEST_BYTES = 8


@dataclass(frozen=True, slots=True)
class SpanBatch(Batch):
    """Spans, with the details that the trace buffer needs, so that it does not have to decompress them."""

    # A digest of each span as it was received, in order. A resent span has the same digest.
    digests: tuple[bytes, ...]
    # True if the sidecar made these spans itself.
    is_generated: bool


@dataclass(frozen=True, slots=True)
class TraceBatch(SpanBatch):
    """Spans of one trace that has an LLM span."""

    trace_id: bytes
    # The spans' `Facts` as JSON. Only assembly reads them.
    facts: bytes
    has_local_root: bool
    # True if the batch has the span without a parent, which means that the whole trace has ended.
    has_top_root: bool

    @classmethod
    def of_trace(cls, part: Request, facts: bytes, digests: tuple[bytes, ...] = (), is_generated: bool = False) -> Self:
        spans = list(TRACES.items(part))
        roots = [span for span in spans if is_local_root(span)]
        return cls.of(
            TRACES,
            part,
            digests=digests,
            is_generated=is_generated,
            trace_id=spans[0].trace_id,
            facts=facts,
            has_local_root=bool(roots),
            has_top_root=not all(any(span.parent_span_id) for span in roots),
        )


@dataclass(frozen=True, slots=True)
class MixedBatch(SpanBatch):
    """Spans of any number of traces, with no LLM span among them. Most such batches are never taken apart."""

    trace_ids: tuple[bytes, ...]  # one for each span
    ended: frozenset[bytes]  # The traces whose parentless span is in this batch.
    facts: dict[bytes, bytes]  # by trace id
