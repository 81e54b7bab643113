"""Exporters that wrap another one. They pass on only objects rebuilt from masked OTLP, so a fault leaks nothing."""

import logging
from collections.abc import Callable, Iterator, Sequence
from typing import Any, TypeVar

from opentelemetry.exporter.otlp.proto.common.trace_encoder import encode_spans
from opentelemetry.sdk.trace import ReadableSpan
from opentelemetry.sdk.trace.export import SpanExporter, SpanExportResult

from spansieve.assemble.buffer.batches import pack_spans
from spansieve.pipeline.isolation import isolate_failures
from spansieve.pipeline.pipeline import Pipeline
from spansieve.pipeline.sdk import decode
from spansieve.pipeline.sdk.hold import Hold
from spansieve_exporters.spool.batch import Batch
from spansieve_model.signals import TRACES, Request

log = logging.getLogger(__name__)
T = TypeVar("T")


class MaskingSpanExporter(SpanExporter):
    def __init__(self, inner: SpanExporter, pipeline: Pipeline, hold: Hold) -> None:
        self._inner, self._pipeline, self._hold = inner, pipeline, hold
        hold.exports[TRACES.name] = self._send

    def export(self, spans: Sequence[ReadableSpan]) -> SpanExportResult:
        batches, is_whole = mask_encodable(self._masked, spans)
        return SpanExportResult.SUCCESS if self._hold.add(batches) and is_whole else SpanExportResult.FAILURE

    def _masked(self, spans: Sequence[ReadableSpan]) -> Iterator[Batch]:
        request = encode_spans(spans)
        flags = {each.context.trace_id: each.context.trace_flags for each in spans}
        for span in TRACES.items(request):  # The SDK leaves the trace flags out of OTLP.
            span.flags |= flags.get(int.from_bytes(span.trace_id), 0)
        masked = self._pipeline.run(TRACES, request)
        return pack_spans(masked.request, masked.by_span_id(), mixes=False)

    def _send(self, request: Request) -> bool:
        return self._inner.export(list(decode.spans(request))) is SpanExportResult.SUCCESS

    def force_flush(self, timeout_millis: int = 30_000) -> bool:
        return self._hold.flush(everything=True) and self._inner.force_flush(timeout_millis)

    def shutdown(self, *arguments: Any, **options: Any) -> None:
        self._hold.flush(everything=True)
        self._inner.shutdown(*arguments, **options)


def mask_encodable(mask: Callable[[Sequence[T]], Iterator[Batch]], items: Sequence[T]) -> tuple[list[Batch], bool]:
    """The masked items, and whether that is all of them. An item that OTLP cannot encode is left out."""

    def leave_out(_: Sequence[T], error: Exception) -> list[Batch] | None:
        # The error's own message may quote the item.
        log.warning("spansieve left out a record that it could not encode (%s)", type(error).__name__)
        return None

    results = isolate_failures(lambda some: list(mask(some)), items, lambda some: ([each] for each in some), leave_out)
    return [each for masked in results for each in masked or ()], None not in results
