import multiprocessing
import sys
import threading
import uuid
from concurrent.futures import ThreadPoolExecutor

import pytest
from opentelemetry.exporter.otlp.proto.common.trace_encoder import encode_spans
from opentelemetry.sdk.resources import Resource
from opentelemetry.sdk.trace import SpanLimits, TracerProvider
from opentelemetry.sdk.trace.export import SimpleSpanProcessor, SpanExportResult
from opentelemetry.sdk.trace.export.in_memory_span_exporter import InMemorySpanExporter
from opentelemetry.trace import Link, SpanKind, StatusCode

from spansieve import Sieve
from spansieve.config.errors import UsageError
from spansieve_model.signals import TRACES
from support.components import EMAIL, agent_run
from support.sidecar import sieve, wait


@pytest.fixture(autouse=True)
def own_folder(monkeypatch, tmp_path):
    monkeypatch.setenv("SPANSIEVE_NAMES", "off")
    monkeypatch.setenv("SPANSIEVE_DATA_DIR", str(tmp_path / "data"))


def recorded(work):
    raw = InMemorySpanExporter()
    resource = Resource({"service.name": "shop", "owner": EMAIL})
    provider = TracerProvider(resource=resource, span_limits=SpanLimits(max_events=2))
    provider.add_span_processor(SimpleSpanProcessor(raw))
    work(provider.get_tracer("app", "1.0"))
    return raw.get_finished_spans()


def busy_day(tracer):
    agent_run(tracer, finish="length")
    with tracer.start_as_current_span(f"mail {EMAIL}", kind=SpanKind.SERVER) as first:
        first.set_attribute("to", [EMAIL, "nobody"])
        for _ in range(3):
            first.record_exception(ValueError(EMAIL))
        first.set_status(StatusCode.ERROR, f"no box for {EMAIL}")
        tracer.start_span("retry", links=[Link(first.get_span_context(), {"why": EMAIL})]).end()


def exported(*batches):
    inner = InMemorySpanExporter()
    exporter = Sieve().exporter(inner)
    return [exporter.export(batch) for batch in batches], inner.get_finished_spans()


def test_the_inner_exporter_gets_what_the_sidecar_would_send_and_no_file_is_written(tmp_path):
    raw = recorded(busy_day)

    _, spans = exported(raw)

    assert not (tmp_path / "data").exists()
    by_sidecar = {span.span_id: span for request in sieve(encode_spans(raw)) for span in TRACES.items(request)}
    assert {span.span_id: span for span in TRACES.items(encode_spans(spans))} == by_sidecar
    assert EMAIL not in "".join(span.to_json() for span in spans)
    assert all(span.context.trace_flags.sampled for span in spans)


def test_spans_wait_for_their_root_and_leave_in_the_call_that_brings_it():
    *children, root = raw = recorded(agent_run)
    inner = InMemorySpanExporter()
    exporter = Sieve().exporter(inner)

    for span in children:
        exporter.export([span])
    assert not inner.get_finished_spans()
    exporter.export([root])

    assert encode_spans(inner.get_finished_spans()) == encode_spans(exported(raw)[1])
    assert inner.get_finished_spans()[-1].attributes["spansieve.trace.input_tokens"] == 2000


@pytest.mark.parametrize("end", ["force_flush", "shutdown", "time"])
def test_spans_whose_root_never_ends_are_not_lost(end, monkeypatch):
    monkeypatch.setenv("SPANSIEVE_SPOOL__HOLD_SECONDS", "0.2" if end == "time" else "600")
    *children, _ = recorded(agent_run)
    inner = InMemorySpanExporter()
    exporter = Sieve().exporter(inner)

    exporter.export(children)
    getattr(exporter, end, lambda: wait(inner.get_finished_spans))()

    assert len(inner.get_finished_spans()) == len(children)


@pytest.mark.filterwarnings("ignore:.*fork.*:DeprecationWarning")
def test_a_forked_child_does_not_send_what_its_parent_holds():
    inner = InMemorySpanExporter()
    exporter = Sieve().exporter(inner)
    exporter.export(recorded(agent_run)[:1])

    child = multiprocessing.get_context("fork").Process(
        target=lambda: (exporter.force_flush(), sys.exit(len(inner.get_finished_spans())))
    )
    child.start()
    child.join(60)
    exporter.force_flush()

    assert (child.exitcode, len(inner.get_finished_spans())) == (0, 1)


def test_a_span_that_cannot_be_encoded_is_left_out_and_the_others_go_on(caplog):
    raw = recorded(lambda tracer: [tracer.start_span(name).end() for name in (f"\ud83d {EMAIL}", "fine")])

    [result], spans = exported(raw)

    assert (result, [span.name for span in spans]) == (SpanExportResult.FAILURE, ["fine"])
    assert "left out" in caplog.text and EMAIL not in caplog.text


def test_without_a_key_there_is_no_exporter(monkeypatch):
    monkeypatch.delenv("SPANSIEVE_KEY")

    with pytest.raises(UsageError, match="SPANSIEVE_KEY"):
        Sieve().exporter(InMemorySpanExporter())


def test_threads_share_one_exporter():
    inner, runs = InMemorySpanExporter(), [recorded(agent_run) for _ in range(20)]

    with ThreadPoolExecutor(4) as pool:
        list(pool.map(Sieve().exporter(inner).export, runs))

    roots = [span for span in inner.get_finished_spans() if span.parent is None]
    assert [root.attributes["spansieve.trace.steps"] for root in roots] == [2] * 20


@pytest.mark.filterwarnings("ignore:.*fork.*:DeprecationWarning")
def test_a_child_that_is_forked_while_another_thread_masks_can_mask():
    masking, done = Sieve(), threading.Event()
    expected = masking.mask(EMAIL)

    def keep_busy():
        while not done.wait(0.001):
            masking.mask(f"{uuid.uuid4()} {EMAIL} " * 200)

    (thread := threading.Thread(target=keep_busy)).start()
    try:
        for _ in range(5):
            child = multiprocessing.get_context("fork").Process(
                target=lambda: sys.exit(masking.mask(EMAIL) != expected), daemon=True
            )
            child.start()
            child.join(60)
            assert child.exitcode == 0
    finally:
        done.set()
        thread.join()


def test_another_thread_can_export_while_the_inner_exporter_is_busy():
    """An exporter that logs may wait for a thread that is itself exporting a log record."""
    runs, finished = [recorded(agent_run) for _ in range(2)], []

    class Waiting(InMemorySpanExporter):
        def export(self, spans):
            if runs:
                (other := threading.Thread(target=exporter.export, args=[runs.pop()], daemon=True)).start()
                other.join(10)
                finished.append(not other.is_alive())
            return super().export(spans)

    exporter = Sieve().exporter(Waiting())
    exporter.export(runs.pop())

    assert finished == [True]
