import os
import signal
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

PROTOBUF = {"Content-Type": "application/x-protobuf"}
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

        assert {code: len(ids) for code, ids in outcomes.items()} == {"DEADLINE_EXCEEDED": 4, "UNAVAILABLE": 2}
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


def occupy(sidecar, pool, worker):
    """Freeze the worker in the middle of a request."""
    worker.suspend()
    first = pool.submit(sidecar.post, traces(span(attributes={"text": "word " * 4000})))
    wait(lambda: sidecar.metrics()("spansieve_pending_bytes"))
    return first


def test_every_sender_of_a_burst_is_answered_and_only_acknowledged_spans_arrive(backend):
    config = {"limits": {"wait_seconds": 0.5}}
    with serving("--export", backend.url, config=config) as sidecar, ThreadPoolExecutor(9) as pool:
        (worker,) = sidecar.workers()
        first = occupy(sidecar, pool, worker)

        assert {reply.status for reply in pool.map(sidecar.post, [traces(span()) for _ in range(8)])} == {503}
        worker.resume()
        assert first.result().status == 200
        assert sidecar.terminate() == 0
        assert len(backend.spans()) == 1


def test_a_request_over_the_memory_limit_keeps_no_other_sender_out(backend):
    config = KEEP_NOISE | {"limits": {"pending_mb": 0.01, "wait_seconds": 60}}
    with serving("--export", backend.url, config=config) as sidecar, ThreadPoolExecutor() as pool:
        (worker,) = sidecar.workers()
        first = occupy(sidecar, pool, worker)
        large = sidecar.metrics()("spansieve_pending_bytes")
        small = pool.submit(sidecar.post, traces(span()))
        wait(lambda: small.done() or sidecar.metrics()("spansieve_pending_bytes") > large)
        worker.resume()

        assert large > 0.01 * 2**20
        assert (first.result().status, small.result().status) == (200, 200)


def test_small_requests_that_wait_together_each_get_their_own_answer(backend):
    sent = [span(attributes={"to": f"user{number}@example.org"}) for number in range(8)]
    bodies = [traces(each).SerializeToString() for each in sent]
    bodies.insert(3, bodies[0][:-5])  # Joined to the next body, this one might parse.
    config = {"limits": {"wait_seconds": 60}}
    with serving("--export", backend.url, config=config) as sidecar, ThreadPoolExecutor(10) as pool:
        (worker,) = sidecar.workers()
        occupy(sidecar, pool, worker)
        size = sidecar.metrics()("spansieve_pending_bytes") + sum(map(len, bodies))
        replies = [pool.submit(sidecar.http, "/v1/traces", body, PROTOBUF) for body in bodies]
        wait(lambda: sidecar.metrics()("spansieve_pending_bytes") == size)
        worker.resume()

        assert [reply.result().status for reply in replies] == [200] * 3 + [400] + [200] * 5
        wait(lambda: len(backend.spans()) == 9)
        assert {each.span_id for each in sent} <= backend.ids()
        assert not backend.saw("example.org")


def test_shutdown_says_how_many_requests_it_leaves_unanswered(backend):
    config = {"limits": {"drain_seconds": 1}}
    with serving("--export", backend.url, config=config) as sidecar, ThreadPoolExecutor() as pool:
        occupy(sidecar, pool, *sidecar.workers())
        sidecar.process.send_signal(signal.SIGTERM)

        assert wait(lambda: sidecar.events("shutting down before"))[0]["requests"] == 1
