"""The three OTLP signals, as one table, so that no code is written once per signal."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Any

from google.protobuf.message import Message
from opentelemetry.proto.collector.logs.v1 import logs_service_pb2 as logs
from opentelemetry.proto.collector.metrics.v1 import metrics_service_pb2 as metrics
from opentelemetry.proto.collector.trace.v1 import trace_service_pb2 as traces

from spansieve_model.values import delete_where

Request = traces.ExportTraceServiceRequest | logs.ExportLogsServiceRequest | metrics.ExportMetricsServiceRequest


@dataclass(frozen=True, slots=True)
class Signal:
    name: str
    request: type[Request]
    response: type[Message]
    grpc_service: str
    resources_field: str
    scopes_field: str
    items_field: str
    rejected_field: str

    def parse(self, body: bytes) -> Request:
        return self.request.FromString(body)

    def scopes(self, request: Request) -> Iterator[tuple[Any, Any]]:
        """Each (resource group, scope group), such as (ResourceSpans, ScopeSpans)."""
        for resource in getattr(request, self.resources_field):
            for scope in getattr(resource, self.scopes_field):
                yield resource, scope

    def items(self, request: Request) -> Iterator[Any]:
        """Each span, log record or metric."""
        for _, scope in self.scopes(request):
            yield from getattr(scope, self.items_field)

    def count(self, request: Request) -> int:
        return sum(len(getattr(scope, self.items_field)) for _, scope in self.scopes(request))

    def remove(self, request: Request, unwanted: Callable[[Any], bool]) -> None:
        """Remove the unwanted items, and any group that is then empty. `unwanted` is called on the items in order."""
        for _, scope in self.scopes(request):
            delete_where(getattr(scope, self.items_field), unwanted)
        resources = getattr(request, self.resources_field)
        for resource in resources:
            delete_where(getattr(resource, self.scopes_field), lambda scope: not getattr(scope, self.items_field))
        delete_where(resources, lambda resource: not getattr(resource, self.scopes_field))


TRACES = Signal(
    "traces",
    traces.ExportTraceServiceRequest,
    traces.ExportTraceServiceResponse,
    "opentelemetry.proto.collector.trace.v1.TraceService",
    "resource_spans",
    "scope_spans",
    "spans",
    "rejected_spans",
)
LOGS = Signal(
    "logs",
    logs.ExportLogsServiceRequest,
    logs.ExportLogsServiceResponse,
    "opentelemetry.proto.collector.logs.v1.LogsService",
    "resource_logs",
    "scope_logs",
    "log_records",
    "rejected_log_records",
)
METRICS = Signal(
    "metrics",
    metrics.ExportMetricsServiceRequest,
    metrics.ExportMetricsServiceResponse,
    "opentelemetry.proto.collector.metrics.v1.MetricsService",
    "resource_metrics",
    "scope_metrics",
    "metrics",
    "rejected_data_points",
)
SIGNALS = {signal.name: signal for signal in (TRACES, LOGS, METRICS)}
