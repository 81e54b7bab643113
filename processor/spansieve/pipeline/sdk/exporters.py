"""Exporters that wrap another one. They pass on only objects rebuilt from masked OTLP, so a fault leaks nothing."""

import logging
from collections.abc import Callable, Iterator, Sequence
from operator import attrgetter
from typing import Any, TypeVar

from cachetools import LRUCache
from opentelemetry.exporter.otlp.proto.common.trace_encoder import encode_spans
from opentelemetry.proto.collector.trace.v1.trace_service_pb2 import ExportTraceServiceRequest
from opentelemetry.sdk.trace import ReadableSpan
from opentelemetry.sdk.trace.export import SpanExporter, SpanExportResult

from spansieve.assemble import Assembler
from spansieve.config.sidecar import MIB
from spansieve.detect.lock import LOCK
from spansieve.pipeline.isolation import isolate_failures
from spansieve.pipeline.pipeline import Pipeline
from spansieve.pipeline.sdk import decode
from spansieve_model.signals import TRACES
from spansieve_model.splitting import split

log = logging.getLogger(__name__)
T = TypeVar("T")

REMEMBERED_BYTES = 8 * MIB


class MaskingSpanExporter(SpanExporter):
    def __init__(self, inner: SpanExporter, pipeline: Pipeline, assembler: Assembler) -> None:
        self._inner = inner
        self._pipeline = pipeline
        self._assembler = assembler
        # Spans are not buffered here, but a root that comes in a later batch still gets its run's totals.
        self._states: LRUCache[bytes, bytes] = LRUCache(REMEMBERED_BYTES, getsizeof=len)

    def export(self, spans: Sequence[ReadableSpan]) -> SpanExportResult:
        masked, is_whole = mask_encodable(self._masked, spans)
        result = self._inner.export(masked) if masked else SpanExportResult.SUCCESS
        return result if is_whole else SpanExportResult.FAILURE

    def _masked(self, spans: Sequence[ReadableSpan]) -> Iterator[ReadableSpan]:
        request, facts, _ = self._pipeline.run(TRACES, encode_spans(spans))
        by_trace: dict[bytes, dict[bytes, Any]] = {}
        for (trace_id, span_id), each in facts.items():
            by_trace.setdefault(trace_id, {})[span_id] = each
        flags = {span.context.trace_id: span.context.trace_flags for span in spans}
        for trace in split(TRACES, request, 2**62, attrgetter("trace_id")):
            assert isinstance(trace, ExportTraceServiceRequest)
            trace_id = next(TRACES.items(trace)).trace_id
            with LOCK:
                if trace_id in by_trace or trace_id in self._states:
                    state = self._assembler.assemble(trace, by_trace.get(trace_id, {}), self._states.get(trace_id))
                    self._states[trace_id] = state
            yield from decode.spans(trace, flags)

    def force_flush(self, timeout_millis: int = 30_000) -> bool:
        return self._inner.force_flush(timeout_millis)

    def shutdown(self, *arguments: Any, **options: Any) -> None:
        self._inner.shutdown(*arguments, **options)


def mask_encodable(mask: Callable[[Sequence[T]], Iterator[T]], items: Sequence[T]) -> tuple[list[T], bool]:
    """The masked items, and whether that is all of them. An item that OTLP cannot encode is left out."""

    def leave_out(_: Sequence[T], error: Exception) -> list[T] | None:
        # The error's own message may quote the item.
        log.warning("spansieve left out a record that it could not encode (%s)", type(error).__name__)
        return None

    results = isolate_failures(lambda some: list(mask(some)), items, lambda some: ([each] for each in some), leave_out)
    return [each for masked in results for each in masked or ()], None not in results
