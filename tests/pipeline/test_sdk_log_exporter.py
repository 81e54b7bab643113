import pytest
from opentelemetry.exporter.otlp.proto.common.log_encoder import encode_logs
from opentelemetry.logs import SeverityNumber
from opentelemetry.sdk.logs import LoggerProvider
from opentelemetry.sdk.logs.export import InMemoryLogRecordExporter, SimpleLogRecordProcessor
from opentelemetry.sdk.trace import TracerProvider
from opentelemetry.sdk.trace.export import SimpleSpanProcessor
from opentelemetry.sdk.trace.export.in_memory_span_exporter import InMemorySpanExporter

from spansieve import Sieve
from spansieve_model.signals import LOGS
from support.components import EMAIL
from support.sidecar import sieve


@pytest.fixture(autouse=True)
def own_folder(monkeypatch, tmp_path):
    monkeypatch.setenv("SPANSIEVE_NAMES", "off")
    monkeypatch.setenv("SPANSIEVE_DATA_DIR", str(tmp_path / "data"))


def test_logs_are_masked_as_by_the_sidecar_and_carry_no_exception():
    raw, inner, provider = InMemoryLogRecordExporter(), InMemoryLogRecordExporter(), LoggerProvider()
    for exporter in (raw, Sieve().log_exporter(inner)):
        provider.add_log_record_processor(SimpleLogRecordProcessor(exporter))

    with TracerProvider().get_tracer("app").start_as_current_span("work"):
        body, severity = {"to": EMAIL, "tries": [1, 2]}, SeverityNumber.WARN
        provider.get_logger("app").emit(body=body, severity_number=severity, exception=ValueError(EMAIL))

    [record], [by_sidecar] = inner.get_finished_logs(), sieve(encode_logs(raw.get_finished_logs()))
    assert list(LOGS.items(encode_logs([record]))) == list(LOGS.items(by_sidecar))
    assert EMAIL not in record.to_json() and record.log_record.exception is None


def test_a_log_waits_for_its_trace_and_is_masked_with_it():
    masking, inner, logs, traces = Sieve(), InMemoryLogRecordExporter(), LoggerProvider(), TracerProvider()
    logs.add_log_record_processor(SimpleLogRecordProcessor(masking.log_exporter(inner)))
    traces.add_span_processor(SimpleSpanProcessor(masking.exporter(InMemorySpanExporter())))

    with traces.get_tracer("app").start_as_current_span("work", attributes={"app.password": "plumtree"}):
        logs.get_logger("app").emit(body="refused plumtree")
        assert not inner.get_finished_logs()

    assert inner.get_finished_logs()[0].log_record.body.startswith("refused <SECRET_")
