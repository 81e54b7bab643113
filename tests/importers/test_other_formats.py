import io
import json
import tarfile
from pathlib import Path

import pytest
from opentelemetry import trace
from opentelemetry.exporter.otlp.proto.common.trace_encoder import encode_spans
from opentelemetry.sdk.logs import LoggerProvider
from opentelemetry.sdk.logs.export import ConsoleLogRecordExporter, SimpleLogRecordProcessor
from opentelemetry.sdk.resources import Resource
from opentelemetry.sdk.trace import TracerProvider
from opentelemetry.sdk.trace.export import ConsoleSpanExporter, SimpleSpanProcessor
from opentelemetry.sdk.trace.export.in_memory_span_exporter import InMemorySpanExporter

from spansieve.config.errors import Failure
from spansieve.tools.importers.files import read_requests
from spansieve_model import Record, values
from spansieve_model.signals import LOGS, TRACES
from support.otlp import chat, logs, traces

HERE = Path(__file__).parent
NODE = (HERE / "node_console.txt").read_text()  # printed by @opentelemetry/sdk-trace-base 2.12 and sdk-logs


@pytest.fixture
def read(tmp_path):
    def read(content):
        (tmp_path / "saved").write_bytes(content if isinstance(content, bytes) else content.encode())
        return list(read_requests(tmp_path / "saved"))

    return read


@pytest.fixture(scope="module")
def app():
    """What a Python app printed, and its spans."""
    out, kept, resource = io.StringIO(), InMemorySpanExporter(), Resource({"service.name": "shop"})
    provider, log_provider = TracerProvider(resource=resource), LoggerProvider(resource=resource)
    for exporter in (ConsoleSpanExporter(out=out), kept):
        provider.add_span_processor(SimpleSpanProcessor(exporter))
    log_provider.add_log_record_processor(SimpleLogRecordProcessor(ConsoleLogRecordExporter(out=out)))
    tracer = provider.get_tracer("shop")
    out.write('[INFO] started {\n{"level": "info"}\n{\n  "name": "a tool of the app"\n}\n')
    with tracer.start_as_current_span("POST /chat", kind=trace.SpanKind.SERVER) as root:
        with tracer.start_as_current_span("chat", links=[trace.Link(root.get_span_context(), {"a": 1})]) as call:
            call.set_attributes({"text": '김 "}\n{', "tokens": 12, "heat": 1.0, "stream": True, "stops": ["stop"]})
            call.add_event("retry", {"attempt": 2})
            call.set_status(trace.StatusCode.ERROR, "boom")
            log_provider.get_logger("shop").emit(body={"content": "hi"}, event_name="gen_ai.choice")
            out.write("a streamed answer with no line end")
        out.write("Traceback:\n  File x\n")
    return out.getvalue(), kept.get_finished_spans()


def comparable(request):
    """The spans without flags, which the console does not print, and without times, which it rounds."""
    spans = [type(span).FromString(span.SerializeToString()) for span in TRACES.items(request)]
    for span in spans:
        span.flags = span.start_time_unix_nano = span.end_time_unix_nano = 0
        span.attributes.sort(key=lambda pair: pair.key)
        for event in span.events:
            event.time_unix_nano = 0
        for link in span.links:
            link.flags = 0
    return spans


def prefixed(prefix):
    return lambda text: "".join(prefix + line for line in text.splitlines(keepends=True))


SAVED_AS = {
    "printed": str,
    "Windows": lambda text: "\ufeff" + text.replace("\n", "\r\n"),
    "PowerShell": lambda text: text.encode("utf-16"),
    "blank lines": lambda text: text.replace("\n", "\n\n"),
    "docker compose": prefixed("app-1  | "),
    "kubectl": prefixed("2026-01-02T03:04:05.123456789Z "),
}


@pytest.mark.parametrize("form", SAVED_AS)
def test_pythons_console_output_reads_as_what_otlp_would_have_sent(read, app, form):
    printed, spans = app

    found = dict(read(SAVED_AS[form](printed)))

    assert comparable(found[TRACES]) == comparable(encode_spans(spans))
    call, (log,) = next(Record.spans_of(found[TRACES])), LOGS.items(found[LOGS])
    assert call.service == "shop"
    assert abs(call.start - spans[0].start_time) < 2000 > abs(call.end - spans[0].end_time)
    assert (log.span_id, log.event_name, values.read(log.body)) == (call.id, "gen_ai.choice", {"content": "hi"})


@pytest.mark.parametrize("indent", [None, 2])
def test_spans_collected_in_a_list_under_a_key_or_one_per_line(read, app, indent):
    each = [json.loads(span.to_json()) for span in app[1]]
    lines = "\n".join(json.dumps(span, indent=indent, sort_keys=True) for span in each)

    for text in (lines, json.dumps(each, indent=indent), json.dumps({"spans": each}, indent=indent)):
        assert comparable(dict(read(text))[TRACES]) == comparable(encode_spans(app[1]))


@pytest.mark.parametrize("form", SAVED_AS)
def test_nodes_console_output(read, form):
    found = dict(read(SAVED_AS[form](NODE)))

    call, root = Record.spans_of(found[TRACES])
    assert (call.parent_id, root.parent_id, call.span.kind, root.span.kind) == (root.id, b"", 3, 2)
    assert (call.service, call.scope, call.tokens, call.span.status.message) == ("shop", "shop", (12, 0), "boom")
    assert [call.get(key) for key in ("quotes", "both", "all")] == ['it\'s "so" \\ \x1b 김', "it's", "' \" `"]
    assert call.get("lines").endswith("the order,\nand say that it is late, and that we are sorry.\nThanks")
    assert (call.span.events[0].name, call.span.links[0].span_id) == ("retry", root.id)
    assert 0 < call.seconds < root.seconds < 5
    (log,) = LOGS.items(found[LOGS])
    assert (log.span_id, values.read(log.body)["message"]["content"]) == (root.id, "hi")


def test_a_damaged_record_is_never_passed_over_as_the_apps_output(read, app):
    python = app[0]
    for text in (
        python[:-60],
        python[python.index('"parent_id"') - 40 :],
        python.replace('    "parent_id"', 'Ann Lee\n    "parent_id"', 1),
        python.replace('"end_time": "', '"end_time": "Ann Lee', 1),
        python + '{"resourceSpans": []}',
        NODE[:-30],
        NODE.replace("  kind: 2", "Ann Lee\n  kind: 2"),
    ):
        with pytest.raises(Failure, match=r"line \d+: cannot read what the console exporter printed") as caught:
            read(text)
        assert "Ann" not in str(caught.value)


def tags(**typed):
    return [{"key": key, "type": type, "value": value} for key, (type, value) in typed.items()]


JAEGER_SPAN = {
    "traceID": "abc",
    "spanID": "2",
    "operationName": "chat",
    "references": [
        {"refType": "FOLLOWS_FROM", "traceID": "abc", "spanID": "7"},
        {"refType": "CHILD_OF", "traceID": "abc", "spanID": "1"},
    ],
    "startTime": 1_700_000_000_000_001,
    "duration": 1500,
    "tags": tags(big=("int64", str(2**60)), heat=("float64", 1), raw=("binary", "AAE="), error=("bool", True))
    + tags(**{"span.kind": ("string", "client"), "otel.scope.name": ("string", "openai")}),
    "logs": [{"timestamp": 1_700_000_000_000_002, "fields": tags(event=("string", "retry"), attempt=("int64", 2))}],
    "processID": "p1",
}
JAEGER = {"traceID": "abc", "spans": [JAEGER_SPAN], "processes": {"p1": {"serviceName": "shop", "tags": None}}}


@pytest.mark.parametrize("document", [{"data": [JAEGER], "errors": None}, JAEGER, [JAEGER]], ids=range(3))
def test_jaegers_download(read, document):
    (call,) = Record.spans_of(dict(read(json.dumps(document, indent=4)))[TRACES])

    assert (call.span.trace_id, call.id, call.parent_id) == (0xABC.to_bytes(16), (2).to_bytes(8), (1).to_bytes(8))
    assert (call.service, call.scope, call.span.kind, call.failed, call.seconds) == ("shop", "openai", 3, True, 0.0015)
    assert repr(values.read_pairs(call.span.attributes)) == repr({"big": 2**60, "heat": 1.0, "raw": b"\0\1"})
    assert (call.span.events[0].name, call.span.links[0].span_id) == ("retry", (7).to_bytes(8))


@pytest.mark.parametrize(("signal", "sent"), [(TRACES, traces(chat("caf??"))), (LOGS, logs("caf??"))], ids=range(2))
def test_protobuf_with_a_string_cut_within_a_character_is_repaired(read, signal, sent):
    ((found, request),) = read(sent.SerializeToString().replace(b"caf??", b"caf \xc3"))

    assert found is signal
    assert "caf \ufffd".encode() in request.SerializeToString()


def tar_of(text):
    with tarfile.open(fileobj=(packed := io.BytesIO()), mode="w") as archive:
        member = tarfile.TarInfo("Ann Lee.json")
        member.size = len(text)
        archive.addfile(member, io.BytesIO(text.encode()))
    return packed.getvalue()


UNREADABLE = {
    "Zipkin": '[{"traceId": "a", "id": "b", "name": "Ann Lee", "localEndpoint": {"serviceName": "shop"}}]',
    "Langfuse": '{"trace": {"id": "a", "projectId": "p", "input": "Ann Lee"}, "observations": []}',
    "LangSmith": '{"name": "Ann Lee", "run_type": "llm", "inputs": {"role": "user", "content": ""}}',
    "Phoenix": '{"name": "Ann Lee", "span_kind": "LLM", "context.span_id": "a"}',
    "Collector debug output": "2026-01-02T03:04:05.678Z\tinfo\tResourceSpans #0\nSpan #0\n    Name : Ann Lee\n",
    "HTML": "<!DOCTYPE html><title>Ann Lee</title>",
    "CSV": "id,name,input\r\n1,chat,Ann Lee\r\n",
    "Jaeger error": '{"data": null, "total": 0, "errors": [{"code": 404, "msg": "Ann Lee"}]}',
    "plain texts": '{"text": "Ann Lee"}\n',
    "zip": b"PK\x03\x04\xffAnn Lee",
    "tar": tar_of('{"resourceSpans": []}'),
    "prose": "Dear Ann Lee",
}


@pytest.mark.parametrize("kind", UNREADABLE)
def test_any_other_file_is_refused_with_the_formats_that_are_read(read, kind):
    with pytest.raises(Failure, match=r"saved, line \d.*; spansieve reads OTLP .* Jaeger's JSON, .* console") as caught:
        read(UNREADABLE[kind])

    assert "Ann" not in str(caught.value)
