"""How senders handle each answer of a real server. Data is queued directly, so that masking cannot change its size."""

import contextlib
import json
import re
import time
from concurrent.futures import ThreadPoolExecutor

import grpc
import pytest
import trustme
from google.rpc import error_details_pb2, status_pb2
from hypothesis import given
from hypothesis import strategies as st

from spansieve.config.load import load_settings
from spansieve.server.destinations.once import export_all
from spansieve.server.destinations.plan import add_routes, plan_routes
from spansieve.server.metrics.health import Health
from spansieve.server.spool import Spool
from spansieve.tools.importers.files import read_requests
from spansieve.tools.store.exporter import open_store
from spansieve_exporters import exporter
from spansieve_exporters.otlp.grpc import GrpcExporter
from spansieve_exporters.otlp.message import masked
from spansieve_exporters.otlp.peer import Peer
from spansieve_exporters.spool import bisection, dead_letters, pace, sender
from spansieve_exporters.spool.batch import in_batches
from spansieve_exporters.spool.database import Database
from spansieve_model.otlp_json import to_line
from spansieve_model.signals import LOGS, TRACES
from spansieve_model.splitting import split
from support.otlp import attributes, chat, logs, span, traces
from support.sidecar import Backend, serving, signal_of, wait


@contextlib.contextmanager
def delivering(destination, *requests):
    settings, health = load_settings(export=[destination]), Health()
    spool = Spool(Database(), settings, health)
    add_routes(spool, plan_routes(settings, open_store))
    for request in requests:
        spool.enqueue(in_batches(signal_of(request), request))
    spool.start_senders()
    try:
        yield spool, health
    finally:
        spool.stop_senders()


def deliver(destination, *requests):
    with delivering(destination, *requests) as (spool, health):
        assert spool.drain(time.monotonic() + 60)
        return dead_letters.summarise(spool.database), health


@pytest.fixture
def backend():
    with Backend() as running:
        yield running


def test_the_peers_delay_is_honoured(backend):
    times = []

    def answer(*_):
        times.append(time.monotonic())
        return (429, {"Retry-After": "1"}, b"") if len(times) == 1 else (200, {}, b"")

    backend.answer = answer
    deliver(backend.url, traces(span()))

    assert len(backend.spans()) == 1
    assert times[1] - times[0] >= 1


def test_wrong_credentials_pause_delivery_until_their_file_is_fixed(backend, tmp_path, monkeypatch):
    monkeypatch.setattr(sender, "AUTH_PAUSE", 0.1)
    (tmp_path / "token").write_text("old\n")
    backend.answer = lambda path, body, headers: (200 if headers["X-Token"] == "new" else 401, {}, b"")

    with delivering({"to": backend.url, "header_files": {"X-Token": tmp_path / "token"}}, traces(span())):
        wait(lambda: len(backend.attempts) > 1)
        (tmp_path / "token").write_text("new\n")
        assert len(wait(backend.spans)) == 1


def test_a_batch_is_split_until_it_fits_and_only_a_span_that_never_fits_is_dead_lettered(backend):
    backend.answer = lambda path, body, headers: (413 if len(body) > 5000 else 200, {}, b"")
    small = [span(attributes={"text": "x" * 1000}) for _ in range(40)]

    dead, _ = deliver(backend.url, traces(*small[:30], span("x" * 9000)), *map(traces, small[30:]))

    assert sorted(each.span_id for each in backend.spans()) == [each.span_id for each in small]
    assert [(each.reason, each.items) for each in dead] == [("HTTP 413", 1)]


@pytest.mark.parametrize("status", [400, 503])
def test_one_refused_trace_does_not_stop_its_neighbours(backend, monkeypatch, status):
    monkeypatch.setattr(bisection, "FIRST_BACKOFF", 0.005)
    backend.answer = lambda path, body, headers: (status if b"unwelcome" in body else 200, {}, b"")

    with delivering(backend.url, traces(span()), traces(span("unwelcome")), traces(span())) as (spool, _):
        wait(lambda: len(backend.spans()) == 2)
        wait(lambda: spool.waiting() == (status == 503))
        assert sum(each.items for each in dead_letters.summarise(spool.database)) == (status == 400)


@pytest.mark.parametrize(("status", "limit"), [(400, 65_000), (413, 5000), (400, 2048)])
def test_an_item_that_is_refused_for_a_long_value_arrives_shortened_and_no_other_is_cut(backend, status, limit):
    backend.answer = lambda path, body, headers: (status if len(body) > limit else 200, {}, b"")
    long, usual = span(attributes={"text": "word " * 30_000}), span(attributes={"text": "word " * 300})

    dead, health = deliver(backend.url, traces(long, usual), logs("word " * 30_000))

    texts = {each.span_id: attributes(each)["text"] for each in backend.spans()}
    assert (dead, health.total("delivered_items"), texts[usual.span_id]) == ([], 3, "word " * 300)
    assert limit / 5 < len(texts[long.span_id]) < limit and "<CUT>" in texts[long.span_id]
    assert len(backend.requests(LOGS)) == 1


def test_an_item_that_is_refused_at_any_length_is_kept_whole_with_the_backends_message(backend):
    reply = status_pb2.Status(
        code=3, message="Attribute value too long for tenant acme-42: invalid"
    ).SerializeToString()
    backend.answer = lambda *_: (400, {}, reply)
    sent = traces(span(attributes={"text": "word " * 30_000}))

    with delivering(backend.url, sent) as (spool, _):
        (dead,) = wait(lambda: dead_letters.summarise(spool.database))
        assert [request for *_, request in dead_letters.rows(spool.database)] == [sent]

    assert (dead.message, dead.is_retried) == ("attribute value too long for tenant ... invalid", False)


@given(st.text("abcXYZ0189-_./+=@é", min_size=1).map("k7{}".format), st.text())
def test_a_backends_message_keeps_no_word_that_is_not_listed(secret, around):
    kept = masked(f'{{"error":"invalid token {secret}"}} {around}{secret}{around}')

    assert kept.startswith("error invalid token ...")
    assert re.fullmatch("[a-z ._-]*", kept)


def test_an_import_is_paced_and_does_not_give_up_while_it_waits(backend, monkeypatch):
    monkeypatch.setattr(pace, "WINDOW_SECONDS", 0.5)
    settings = load_settings(export=[{"to": backend.url, "traces_per_second": 40}], limits={"drain_seconds": 0.4})

    export_all(settings, plan_routes(settings, open_store), [(TRACES, traces(*(span() for _ in range(60))))])

    assert len(backend.ids()) == 60
    assert max(map(TRACES.count, backend.requests())) <= 20


def test_a_partial_success_is_counted_and_not_retried(backend):
    reply = TRACES.response(partial_success={"rejected_spans": 1}).SerializeToString()
    backend.answer = lambda *_: (200, {}, reply)

    _, health = deliver(backend.url, traces(span(), span(), span()))

    assert (health.total("delivered_items"), health.total("dropped_items"), len(backend.attempts)) == (2, 1, 1)


def test_a_signal_that_is_not_offered_is_dropped(backend):
    backend.answer = lambda path, *_: (404 if path.endswith("logs") else 200, {}, b"")

    dead, health = deliver(backend.url, traces(span()), logs("a"), logs("b"))

    assert (dead, health.total("delivered_items"), health.total("dropped_items")) == ([], 1, 2)


@pytest.mark.parametrize(
    "answer",
    [
        (404, {}, b""),
        (500, {}, b""),
        (302, {"Location": "/login"}, b""),
        (200, {"Content-Type": "text/html; charset=utf-8"}, b""),
        (200, {}, b"\n<!doctype html><title>Jaeger UI</title>"),
    ],
)
def test_everything_is_kept_while_the_url_leads_to_something_else(backend, answer):
    backend.answer = lambda *_: answer

    with delivering(backend.url, traces(span()), logs("a")) as (spool, health):
        wait(lambda: len(backend.attempts) >= 4)
        assert (spool.waiting(), health.total("delivered_items")) == (2, 0)


def test_failing_logs_do_not_hold_up_traces(backend):
    backend.answer = lambda path, *_: (503 if path.endswith("logs") else 200, {}, b"")

    with delivering(backend.url, logs("a"), traces(span())):
        assert wait(backend.spans)
        assert not backend.requests(LOGS)


def test_every_request_is_under_4_mib_even_for_one_huge_span(backend):
    huge = span(attributes={f"part{n}": "word " * 200_000 for n in range(6)})
    many = [span(attributes={"text": "word " * 100_000}) for _ in range(20)]

    deliver(backend.url, traces(huge, *many))

    assert len(backend.spans()) == 21
    assert max(len(body) for _, body in backend.bodies) < 4 * 2**20


def test_a_span_of_too_many_events_loses_those_in_the_middle_and_says_how_many(backend):
    streamed = span(attributes={"model": "m"})
    for number in range(15_000):
        streamed.events.add(name=str(number)).attributes.add(key="chunk").value.string_value = "x" * 400

    deliver(backend.url, traces(streamed))

    (arrived,) = backend.spans()
    assert len(backend.bodies[0][1]) < 4 * 2**20
    assert (arrived.events[0].name, arrived.events[-1].name, attributes(arrived)) == ("0", "14999", {"model": "m"})
    assert len(arrived.events) + arrived.dropped_events_count == 15_000


def test_grpcs_trusts_the_systems_authorities(tmp_path, monkeypatch):
    authority = trustme.CA()
    authority.cert_pem.write_to_path(tmp_path / "system.pem")
    monkeypatch.setenv("SSL_CERT_FILE", str(tmp_path / "system.pem"))
    monkeypatch.delenv("GRPC_DEFAULT_SSL_ROOTS_FILE_PATH", raising=False)
    issued = authority.issue_cert("127.0.0.1")
    handlers = {"Export": grpc.unary_unary_rpc_method_handler(lambda *_: b"")}
    server = grpc.server(ThreadPoolExecutor(1), [grpc.method_handlers_generic_handler(TRACES.grpc_service, handlers)])
    tls = grpc.ssl_server_credentials([(issued.private_key_pem.bytes(), issued.cert_chain_pems[0].bytes())])
    port = server.add_secure_port("127.0.0.1:0", tls)
    server.start()
    try:
        with contextlib.closing(GrpcExporter(Peer(f"grpcs://127.0.0.1:{port}"))) as client:
            assert client.export(TRACES, b"") == 0
    finally:
        server.stop(0)


def test_values_are_cut_for_tempo_and_stay_json(backend):
    messages = json.dumps([{"role": "user", "content": "주문이 늦어요. " * 500}] * 3, ensure_ascii=False)

    deliver({"to": backend.url, "max_value_bytes": 2048}, traces(span(attributes={"messages": messages, "short": "a"})))

    arrived = attributes(backend.spans()[0])
    assert len(arrived["messages"].encode()) <= 2048
    assert json.loads(arrived["messages"])[0]["role"] == "user"
    assert arrived["short"] == "a"


def test_json_encoding_to_a_full_url(backend):
    sent = span()

    deliver({"to": f"{backend.url}/otlp/v1/traces", "encoding": "json", "compression": "none"}, traces(sent))

    assert backend.bodies == [("/otlp/v1/traces", to_line(traces(sent)).encode())]


@pytest.mark.parametrize("is_torn", [True, False])
def test_a_file_stays_readable_after_a_crash_and_loses_no_whole_line(tmp_path, is_torn):
    first, second, third = (traces(span()) for _ in range(3))
    path = tmp_path / "out.jsonl"
    path.write_text(to_line(first) + to_line(second)[: 50 if is_torn else -1])

    deliver(f"file:{path}", third)

    assert [request for _, request in read_requests(path)] == ([first, third] if is_torn else [first, second, third])


@pytest.mark.parametrize(
    ("code", "delay", "message", "expected"),
    [
        ("UNAVAILABLE", 7, "", exporter.SlowDown),
        ("UNAVAILABLE", None, "", exporter.Unavailable),
        ("RESOURCE_EXHAUSTED", 5, "", exporter.SlowDown),
        ("RESOURCE_EXHAUSTED", None, "RATE_LIMITED: ingestion rate limit exceeded", exporter.SlowDown),
        ("RESOURCE_EXHAUSTED", None, "grpc: received message larger than max (9 vs. 4)", exporter.BatchTooLarge),
        ("DEADLINE_EXCEEDED", None, "", exporter.TimedOut),
        ("UNAUTHENTICATED", None, "", exporter.NotAuthorised),
        ("UNIMPLEMENTED", None, "", exporter.SignalNotOffered),
        ("INTERNAL", None, "", exporter.Unavailable),
        ("INVALID_ARGUMENT", None, "", exporter.PermanentRefusal),
    ],
)
def test_what_each_grpc_answer_means(code, delay, message, expected):
    def refuse(_, context):
        if delay:
            status = status_pb2.Status()
            status.details.add().Pack(error_details_pb2.RetryInfo(retry_delay={"seconds": delay}))
            context.set_trailing_metadata([("grpc-status-details-bin", status.SerializeToString())])
        context.abort(grpc.StatusCode[code], f"{message} and the peer quotes a span here")

    handlers = {"Export": grpc.unary_unary_rpc_method_handler(refuse)}
    server = grpc.server(ThreadPoolExecutor(1), [grpc.method_handlers_generic_handler(TRACES.grpc_service, handlers)])
    port = server.add_insecure_port("127.0.0.1:0")
    server.start()
    try:
        with (
            contextlib.closing(GrpcExporter(Peer(f"grpc://127.0.0.1:{port}"))) as client,
            pytest.raises(expected) as caught,
        ):
            client.export(TRACES, b"")
    finally:
        server.stop(0)

    assert (str(caught.value), getattr(caught.value, "delay", None)) == (f"gRPC {code}", delay)
    assert caught.value.message.endswith("and the ... a span ...")


@given(st.lists(st.lists(st.integers(0, 400), max_size=6), max_size=5), st.integers(0, 1500))
def test_splitting_keeps_every_span_under_its_own_resource_and_within_the_size(sizes, limit):
    whole = TRACES.request()
    for number, its_sizes in enumerate(sizes):
        whole.MergeFrom(traces(*(span("x" * size) for size in its_sizes), service=f"s{number}", scope=f"l{number}"))

    def listed(request):
        return [(each.resource, scope.scope, one) for each, scope in TRACES.scopes(request) for one in scope.spans]

    parts = list(split(TRACES, whole, limit))

    assert [entry for part in parts for entry in listed(part)] == listed(whole)
    assert all(part.ByteSize() <= limit or TRACES.count(part) == 1 for part in parts)


@pytest.mark.parametrize(
    ("path", "key"), [("", "cache_write.input_tokens"), ("/api/public/otel", "input_cache_creation")]
)
def test_langfuse_gets_cache_writes_under_its_own_name(path, key):
    with Backend() as backend, serving("--export", backend.url + path) as sidecar:
        sidecar.send(traces(chat(more={"gen_ai.usage.cache_write.input_tokens": 300})))
        [call] = wait(backend.spans)

    assert [name for name, value in attributes(call).items() if value == 300] == [f"gen_ai.usage.{key}"]
