import asyncio
import gzip
import json
import socket
import threading
import zlib

import grpc
import pytest
from google.rpc import status_pb2

from spansieve.server.receive import listener
from spansieve_model.compression import zstd
from spansieve_model.otlp_json import to_line
from spansieve_model.signals import LOGS, METRICS, TRACES
from support.otlp import attributes, by_id, logs, span, traces
from support.sidecar import JSON, PROTOBUF, Backend, serving, wait

EMAIL = "wendy.wire@example.org"


@pytest.fixture(scope="module")
def running():
    config = {"limits": {"request_mb": 2}, "spool": {"hold_seconds": 2}}
    with Backend() as backend, serving("--export", backend.url, config=config) as sidecar:
        yield sidecar, backend


def packed(name, pack):
    return lambda sidecar, r: sidecar.http(
        "/v1/traces", pack(r.SerializeToString()), PROTOBUF | {"Content-Encoding": name}
    )


WAYS = {
    "grpc": lambda sidecar, r: sidecar.grpc(r.SerializeToString()),
    "grpc gzip": lambda sidecar, r: sidecar.grpc(r.SerializeToString(), compression=grpc.Compression.Gzip),
    "protobuf": lambda sidecar, r: sidecar.post(r),
    "gzip": packed("gzip", gzip.compress),
    "deflate": packed("deflate", zlib.compress),
    "zstd": packed("zstd", zstd.compress),
    "json": lambda sidecar, r: sidecar.http(
        "/v1/traces", to_line(r), {"Content-Type": "Application/JSON; charset=utf-8"}
    ),
    "chunked": lambda sidecar, r: sidecar.http("/v1/traces", iter([to_line(r).encode()]), JSON),
    "langfuse": lambda sidecar, r: sidecar.http("/api/public/otel/v1/traces", r.SerializeToString(), PROTOBUF),
}


@pytest.mark.parametrize("way", WAYS)
def test_every_way_of_sending_arrives_masked(running, way):
    sidecar, backend = running
    sent = span(way, {"note": f"refund ORD-1 to {EMAIL}"})

    WAYS[way](sidecar, traces(sent))

    (arrived,) = wait(lambda: [each for each in backend.spans() if each.span_id == sent.span_id])
    assert attributes(arrived)["note"].startswith("refund ORD-1 to <EMAIL")
    assert not backend.saw(EMAIL)


def test_logs_and_metrics_go_the_same_way(running):
    sidecar, backend = running
    metrics = METRICS.request()
    metric = metrics.resource_metrics.add().scope_metrics.add().metrics.add(name="orders", description=EMAIL)
    metric.gauge.data_points.add(as_int=1).exemplars.add(trace_id=EMAIL.encode())

    sidecar.grpc(logs(f"mail {EMAIL}").SerializeToString(), LOGS)
    sidecar.send(metrics)

    wait(lambda: backend.requests(LOGS) and backend.requests(METRICS))
    assert not backend.saw(EMAIL)


def test_text_cannot_hide_in_ids_or_unknown_fields(running):
    sidecar, backend = running
    sent = span("odd ids")
    sent.parent_span_id = sent.links.add().trace_id = EMAIL.encode()
    sent.MergeFromString(b"\xfa\x07" + bytes([len(EMAIL)]) + EMAIL.encode())

    sidecar.send(traces(sent))

    (arrived,) = wait(lambda: [each for each in backend.spans() if each.span_id == sent.span_id])
    assert (len(arrived.parent_span_id), len(arrived.links[0].trace_id)) == (8, 16)
    assert not backend.saw(EMAIL)


def test_replies_have_the_type_of_the_request(running):
    sidecar, _ = running

    as_json, as_protobuf = sidecar.http("/v1/traces", b"{}", JSON), sidecar.http("/v1/traces", b"", PROTOBUF)

    assert (as_json.status, as_json.data, as_json.headers["Content-Type"]) == (200, b"{}", "application/json")
    assert (as_protobuf.status, as_protobuf.data) == (200, b"")
    assert sidecar.grpc(b"") == b""


def one_span(**fields):
    return json.dumps({"resourceSpans": [{"scopeSpans": [{"spans": [fields]}]}]}).encode()


@pytest.mark.parametrize(
    ("body", "headers", "status"),
    [
        (f'{{"resourceSpans": "{EMAIL}"}}'.encode(), JSON, 400),
        (f'{{"resourceSpans": [{EMAIL}'.encode(), JSON, 400),
        (one_span(traceId=EMAIL), JSON, 400),
        (one_span(startTimeUnixNano=EMAIL), JSON, 400),
        (b"[" * 100_000, JSON, 400),
        (EMAIL.encode(), PROTOBUF, 400),
        (EMAIL.encode(), PROTOBUF | {"Content-Encoding": "gzip"}, 400),
        (zlib.compress(b"{}" + b" " * 99)[:-6], JSON | {"Content-Encoding": "deflate"}, 400),
        (b"{}", JSON | {"Content-Encoding": "lz4"}, 415),
        (b"{}", {"Content-Type": "text/plain"}, 415),
        (None, JSON, 405),
        (b" " * 3_000_000, JSON, 413),
        (gzip.compress(b" " * 2**20) * 500, JSON | {"Content-Encoding": "gzip"}, 413),
        (zstd.compress(b" " * 2**26), JSON | {"Content-Encoding": "zstd"}, 413),
    ],
    ids=lambda value: value if isinstance(value, int) else "",
)
def test_a_bad_request_gets_its_status_and_is_not_quoted(running, body, headers, status):
    sidecar, _ = running

    reply = sidecar.http("/v1/traces", body, headers)

    is_protobuf = reply.headers["Content-Type"] == PROTOBUF["Content-Type"]
    assert reply.status == status
    assert status_pb2.Status.FromString(reply.data).message if is_protobuf else reply.json()["message"]
    assert b"wendy" not in reply.data
    assert wait(lambda: sidecar.events("refused a request"))
    assert "wendy" not in "".join(sidecar.log)
    assert sidecar.metrics()("spansieve_pending_bytes") == 0


@pytest.mark.parametrize(
    ("sent", "repaired"),
    [
        (r'{"stringValue":"cut \ud83d"}', "cut \ufffd"),
        ('{"intValue":10000000000000000000}', "10000000000000000000"),
        ('{"intValue":-1e+21}', "-1e+21"),
    ],
)
def test_a_value_that_json_allows_and_otlp_does_not_is_repaired(running, sent, repaired):
    sidecar, backend = running
    odd = span(attributes={"note": "HERE"})

    reply = sidecar.http("/v1/traces", to_line(traces(odd)).replace('{"stringValue":"HERE"}', sent), JSON)

    assert reply.status == 200
    assert attributes(wait(lambda: by_id(*backend.requests()).get(odd.span_id)))["note"] == repaired
    assert wait(lambda: "a value that OTLP forbids" in "".join(sidecar.log))


def test_half_a_character_in_protobuf_is_repaired_and_the_rest_masked(running):
    sidecar, backend = running
    odd = span(attributes={"note": f"{EMAIL} 환불", "raw": b"\xff"})

    sidecar.grpc(traces(odd).SerializeToString().replace("불".encode(), b" " + "불".encode()[:2]))

    note = attributes(wait(lambda: by_id(*backend.requests()).get(odd.span_id)))["note"]
    assert note.startswith("<EMAIL") and note.endswith("환 \ufffd")


def test_stalled_grpc_uploads_do_not_block_other_senders(running):
    sidecar, _ = running
    over = threading.Event()
    with grpc.insecure_channel(sidecar.grpc_address, [("grpc.enable_http_proxy", 0)]) as channel:
        upload = channel.stream_unary(f"/{TRACES.grpc_service}/Export")
        stalled = [upload.future(iter(over.wait, True)) for _ in range(8)]
        try:
            for _ in range(3):
                assert sidecar.grpc(traces(span()).SerializeToString(), timeout=20) == b""
            assert not any(call.done() for call in stalled)
        finally:
            over.set()


@pytest.mark.parametrize("sent", [b"", b"POST /v1/tra", b"GET / HTTP/1.1\r\nHost: x\r\n\r\n"])
def test_an_idle_http_connection_is_closed(monkeypatch, sent):
    monkeypatch.setattr(listener, "IDLE_SECONDS", 0.05)

    async def idle():
        server = listener.Listener([])
        reader, writer = await asyncio.open_connection("127.0.0.1", await server.start("127.0.0.1:0", None))
        writer.write(sent)
        try:
            await asyncio.wait_for(reader.read(), 10)
            return reader.at_eof()
        finally:
            writer.close()
            await server.close()

    assert asyncio.run(idle())


def test_broken_http_is_not_quoted_either(running):
    sidecar, _ = running
    host, port = sidecar.addresses["http"].split(":")

    with socket.create_connection((host, port), timeout=30) as connection:
        connection.sendall(
            f"POST /v1/traces HTTP/1.1\r\nHost: x\r\nTransfer-Encoding: chunked\r\n\r\n{EMAIL}\r\n".encode()
        )
        reply = connection.makefile("rb").read()

    assert b" 400 " in reply
    assert b"wendy" not in reply
    assert "wendy" not in "".join(sidecar.log)


@pytest.mark.parametrize(
    ("body", "options", "code"),
    [
        (EMAIL.encode(), {}, grpc.StatusCode.INVALID_ARGUMENT),
        (b"\0" * 3_000_000, {}, grpc.StatusCode.RESOURCE_EXHAUSTED),
        (b"\0" * 3_000_000, {"compression": grpc.Compression.Gzip}, grpc.StatusCode.RESOURCE_EXHAUSTED),
    ],
    ids=["undecodable", "too large", "too large once unpacked"],
)
def test_grpc_refusals_are_final(running, body, options, code):
    with pytest.raises(grpc.RpcError) as caught:
        running[0].grpc(body, TRACES, **options)

    assert caught.value.code() == code
    assert "wendy" not in caught.value.details()


def test_a_huge_resource_over_many_traces_is_refused_before_it_multiplies(running):
    request = traces(*(span() for _ in range(3000)), service="x" * 200_000)

    assert running[0].post(request).status == 413
