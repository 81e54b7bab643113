"""Send the baseline planner's traces to OTEL_EXPORTER_OTLP_ENDPOINT (by default, a sidecar on this machine)."""

import sys

from opentelemetry import trace
from opentelemetry.exporter.otlp.proto.http.trace_exporter import OTLPSpanExporter
from opentelemetry.sdk.resources import Resource
from opentelemetry.sdk.trace import TracerProvider
from opentelemetry.sdk.trace.export import SimpleSpanProcessor, SpanExportResult
from opentelemetry.sdk.trace.export.in_memory_span_exporter import InMemorySpanExporter
from planner import baseline

import spansieve_semconv as sc

# Each traveller's conversation. All of the people are fictional.
CONVERSATIONS = {
    "dana@example.org": ["Plan 4 days in Lisbon.", "Or rather 5 days on a quiet beach. Mail it to dana@example.org."],
    "omar@example.org": ["I want to see a temple or two, 6 days.", "Make it 7 days in Kyoto."],
    "lena@example.org": ["Where can we ski for 3 days? Call me on +1 415 555 0132."],
    "paul@example.org": ["Give me 2 days of the best pizza.", "And a weekend in Vienna?"],
    "jiwoo@example.org": ["바다가 보이는 곳으로 3일 여행을 짜 주세요. 연락처는 010-2345-6789입니다."],
    "ruth@example.org": ["A night at the opera for our anniversary, 2 days."],
}

if __name__ == "__main__":
    finished = InMemorySpanExporter()
    provider = TracerProvider(resource=Resource.create({"service.name": "trip-planner"}))
    provider.add_span_processor(SimpleSpanProcessor(finished))
    trace.set_tracer_provider(provider)
    for number, (user, requests) in enumerate(CONVERSATIONS.items(), 1):
        with sc.session(f"trip-{number}", user=user):
            for request in requests:
                print(baseline(request))
    if OTLPSpanExporter().export(finished.get_finished_spans()) is not SpanExportResult.SUCCESS:
        sys.exit("The traces were not sent: start `spansieve serve` first.")
