"""The exporter for log records. It is a module of its own because the SDK's logs API is public only from 1.46."""

from collections.abc import Iterator, Sequence
from typing import Any

from opentelemetry.context import Context
from opentelemetry.exporter.otlp.proto.common.log_encoder import encode_logs
from opentelemetry.logs import LogRecord, SeverityNumber
from opentelemetry.sdk.logs import ReadableLogRecord
from opentelemetry.sdk.logs.export import LogRecordExporter, LogRecordExportResult
from opentelemetry.trace import NonRecordingSpan, SpanContext, TraceFlags, set_span_in_context

from spansieve.assemble.buffer.batches import pack_logs
from spansieve.pipeline.pipeline import Pipeline
from spansieve.pipeline.sdk import decode
from spansieve.pipeline.sdk.exporters import mask_encodable
from spansieve.pipeline.sdk.hold import Hold
from spansieve_exporters.spool.batch import Batch
from spansieve_model.signals import LOGS, Request
from spansieve_model.values import read


class MaskingLogExporter(LogRecordExporter):
    def __init__(self, inner: LogRecordExporter, pipeline: Pipeline, hold: Hold) -> None:
        self._inner, self._pipeline, self._hold = inner, pipeline, hold
        hold.exports[LOGS.name] = self._send

    def export(self, batch: Sequence[ReadableLogRecord]) -> LogRecordExportResult:
        batches, is_whole = mask_encodable(self._masked, batch)
        return LogRecordExportResult.SUCCESS if self._hold.add(batches) and is_whole else LogRecordExportResult.FAILURE

    def _masked(self, batch: Sequence[ReadableLogRecord]) -> Iterator[Batch]:
        masked = self._pipeline.run(LOGS, encode_logs(batch))
        return pack_logs(masked.request, masked.facts, mixes=False)

    def _send(self, request: Request) -> bool:
        return self._inner.export(list(_decode(request))) is LogRecordExportResult.SUCCESS

    def force_flush(self, timeout_millis: int = 30_000) -> bool:
        return self._hold.flush(everything=True) and self._inner.force_flush(timeout_millis)

    def shutdown(self, *arguments: Any, **options: Any) -> None:
        self._hold.flush(everything=True)
        self._inner.shutdown(*arguments, **options)


def _decode(request: Request) -> Iterator[ReadableLogRecord]:
    for resource, scope, item in decode.items_of(LOGS, request):
        ids = SpanContext(int.from_bytes(item.trace_id), int.from_bytes(item.span_id), False, TraceFlags(item.flags))
        record = LogRecord(
            timestamp=item.time_unix_nano or None,
            observed_timestamp=item.observed_time_unix_nano,
            context=set_span_in_context(NonRecordingSpan(ids), Context()),  # the app's own may hold raw baggage
            severity_text=item.severity_text or None,
            severity_number=SeverityNumber(item.severity_number),
            body=read(item.body),
            attributes=decode.attributes_of(item),
            event_name=item.event_name or None,
        )
        yield ReadableLogRecord(record, resource, scope)
