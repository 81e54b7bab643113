"""Makes a span of each call and prompt that a coding agent logs, because trace backends take no logs."""

import re

from opentelemetry.proto.collector.logs.v1.logs_service_pb2 import ExportLogsServiceRequest
from opentelemetry.proto.collector.trace.v1.trace_service_pb2 import ExportTraceServiceRequest
from opentelemetry.proto.logs.v1.logs_pb2 import LogRecord
from opentelemetry.proto.trace.v1.trace_pb2 import Span

from spansieve.config.keys import Key
from spansieve.normalise.convert import count
from spansieve.normalise.dialects import DIALECTS, names
from spansieve.normalise.events import own_name
from spansieve.normalise.mapping import Use
from spansieve_model import Record
from spansieve_model.json_values import first
from spansieve_model.record import LOG_SCOPE
from spansieve_semconv import attributes as attr

_BY_EVENT = {name: dialect for dialect in DIALECTS for name in dialect.logged_calls}
_ANY_EVENT = re.compile("|".join(map(re.escape, _BY_EVENT)).encode())
_DURATION_KEYS, _TURN_KEYS = names(Use.DURATION_MS), names(Use.TURN_ID, Use.SESSION_ID)


def spans_of_calls(logs: ExportLogsServiceRequest, key: Key) -> ExportTraceServiceRequest:
    """Returns unmasked spans. Each log record that became a span is marked, so a second sidecar does not repeat it."""
    made = ExportTraceServiceRequest()
    if not _ANY_EVENT.search(logs.SerializeToString()):  # far quicker than opening each record
        return made
    for resource in logs.resource_logs:
        records = (record for scope in resource.scope_logs for record in scope.log_records)
        if spans := [span for record in records if (span := _span(record, key))]:
            group = made.resource_spans.add(resource=resource.resource, schema_url=resource.schema_url)
            group.scope_spans.add(scope={"name": LOG_SCOPE}, spans=spans)
    return made


def _span(record: LogRecord, key: Key) -> Span | None:
    log = Record(record)
    dialect = _BY_EVENT.get(name := own_name(log))
    if dialect is None or attr.SPANSIEVE_CHECKED in log or not dialect.operation(log):
        return None

    def made_id(purpose: str, data: str | bytes, size: int) -> bytes:
        return bytes.fromhex(key.digest(purpose, data))[:size]

    span = Span(
        name=name, kind=Span.SPAN_KIND_INTERNAL, attributes=record.attributes, end_time_unix_nano=log.start_time
    )
    span.span_id = made_id("logged call", record.SerializeToString(deterministic=True), 8)
    span.start_time_unix_nano = max(log.start_time - (count(first(log.attributes, *_DURATION_KEYS)) or 0) * 10**6, 0)
    if any(record.trace_id) and any(record.span_id):
        span.trace_id, span.parent_span_id = record.trace_id, record.span_id
    else:
        # Assembly moves it to its turn's trace. If that is unknown, each turn or session has a trace without a root.
        span.trace_id = made_id("logged turn", str(first(log.attributes, *_TURN_KEYS) or span.span_id.hex()), 16)
        span.parent_span_id = span.trace_id[:8]
    log.put(attr.SPANSIEVE_CHECKED, True)
    return span
