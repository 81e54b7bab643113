import os
import time
from concurrent.futures import ThreadPoolExecutor

import grpc
import pytest
from opentelemetry.exporter.otlp.proto.grpc.trace_exporter import OTLPSpanExporter as GrpcSdkExporter
from opentelemetry.exporter.otlp.proto.http.trace_exporter import OTLPSpanExporter as HttpSdkExporter
from opentelemetry.sdk.trace import TracerProvider
from opentelemetry.sdk.trace.export import SimpleSpanProcessor

from support.otlp import chat, logs, span, traces
from support.sidecar import Backend, serving, wait

KEEP_NOISE = {"mask": {"keep_keys": ["noise"]}}


@pytest.fixture
def backend():
    with Backend() as running:
        yield running


def bulky():
    """A span that takes about 10 kB in the spool. With KEEP_NOISE, no time is spent on masking it."""
    return span(attributes={"noise": os.urandom(10_000).hex()})


def fill(sidecar):
    sent = set()

    def is_refused():
        made = bulky()
        accepted = sidecar.post(traces(made)).status == 200
        sent.update([made.span_id] * accepted)
        return not accepted

    wait(is_refused)
    return sent


@pytest.mark.parametrize("transport", ["grpc", "http"])
def test_a_full_queue_pushes_back_and_the_real_sdk_retries(backend, transport):
    backend.status = 503
    export = [{"to": backend.url, "queue_mb": 0.001, "signals": ["traces"]}]
    with serving(config=KEEP_NOISE | {"export": export}) as sidecar:
        owed = fill(sidecar)
        assert sidecar.post(traces(span())).headers["Retry-After"] == "2"
        assert sidecar.post(logs("no full queue takes logs")).status == 200
        provider = TracerProvider()
        exporter = (
            GrpcSdkExporter(sidecar.grpc_address, insecure=True, timeout=60)
            if transport == "grpc"
            else HttpSdkExporter(f"{sidecar.url}/v1/traces", timeout=60)
        )
        provider.add_span_processor(SimpleSpanProcessor(exporter))
        refused = sidecar.metrics()("spansieve_refused_requests_total")
        with ThreadPoolExecutor() as pool:
            pool.submit(provider.get_tracer("app").start_span("patient").end)
            wait(lambda: sidecar.metrics()("spansieve_refused_requests_total", reason="queue_full") > refused)
            backend.status = 200

        wait(lambda: backend.saw("patient") and owed <= backend.ids())
        provider.shutdown()


def test_drop_oldest_takes_everything_and_counts_what_it_drops(backend):
    backend.status = 503
    export = [{"to": backend.url, "queue_mb": 0.05, "when_full": "drop_oldest"}]
    with serving(config=KEEP_NOISE | {"export": export}) as sidecar:
        sent = [bulky() for _ in range(30)]
        sidecar.send(*map(traces, sent))
        wait(lambda: sidecar.metrics()("spansieve_held_spans") == 0)
        wait(lambda: sidecar.metrics()("spansieve_queue_bytes") <= 0.05 * 2**20)
        backend.status = 200
        wait(lambda: sidecar.metrics()("spansieve_queued_items") == 0)

        count = sidecar.metrics()
        dropped = count("spansieve_dropped_items_total", reason="queue_full")
        assert dropped > 0
        assert dropped + count("spansieve_delivered_items_total") == 30
        assert sent[-1].span_id in backend.ids()


def test_memory_is_bounded_and_senders_that_gave_up_are_still_served(backend):
    with serving("--export", backend.url, config={"limits": {"pending_mb": 1}}) as sidecar:
        (worker,) = sidecar.workers()
        worker.suspend()
        outcomes = {}
        for made in (span(attributes={"text": "word " * 60_000}) for _ in range(6)):
            with pytest.raises(grpc.RpcError) as caught:
                sidecar.grpc(traces(made).SerializeToString(), timeout=1)
            outcomes.setdefault(caught.value.code().name, set()).add(made.span_id)

        assert {code: len(ids) for code, ids in outcomes.items()} == {"DEADLINE_EXCEEDED": 3, "UNAVAILABLE": 3}
        assert "google.rpc.retryinfo-bin" in dict(caught.value.trailing_metadata())
        assert sidecar.http("/readyz").status == 200
        worker.resume()
        wait(lambda: backend.ids() == outcomes["DEADLINE_EXCEEDED"])
        wait(lambda: sidecar.metrics()("spansieve_pending_bytes") == 0)


def test_content_is_hashed_while_behind_if_asked(backend):
    config = {"limits": {"when_behind": "hash", "behind_seconds": 0.5}, "spool": {"grace_seconds": 0}}
    with serving("--export", backend.url, config=config) as sidecar, ThreadPoolExecutor() as pool:
        (worker,) = sidecar.workers()
        worker.suspend()
        pool.submit(sidecar.send, traces(chat("Where is my teapot?")))
        first = wait(lambda: sidecar.metrics()("spansieve_pending_bytes"))
        pool.submit(sidecar.send, traces(chat("Where is my kettle?")))
        wait(lambda: sidecar.metrics()("spansieve_pending_bytes") > first)
        time.sleep(0.6)
        worker.resume()

        wait(lambda: len(backend.spans()) == 2)
        assert (backend.saw("teapot"), backend.saw("kettle")) == (True, False)
        assert sidecar.metrics()("spansieve_shed_requests_total") == 1
