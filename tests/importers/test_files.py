import gzip
import json

import pytest
from google.protobuf import json_format
from hypothesis import given
from hypothesis import strategies as st

from spansieve.config.errors import Failure
from spansieve.tools.importers import files
from spansieve.tools.importers.files import read_requests
from spansieve_model.otlp_json import from_document, to_line
from spansieve_model.signals import LOGS, METRICS, TRACES
from support.otlp import agent, chat, logs, span, traces

root = agent()
call = chat("안녕하세요\u2028Zoë", parent=root)
call.kind, call.status.code = 3, 2
REQUEST = traces(call, root)
LINE, BINARY = to_line(REQUEST), REQUEST.SerializeToString()
PRETTY = json.dumps(json.loads(LINE), indent=2)
PLAIN_PROTOBUF_JSON = json_format.MessageToJson(REQUEST)
TEMPO = PLAIN_PROTOBUF_JSON.replace("resourceSpans", "batches").replace("scopeSpans", "instrumentationLibrarySpans")

ONE_REQUEST = {
    "one line": LINE,
    "no line end": LINE.strip(),
    "pretty": PRETTY,
    "Windows": "\ufeff" + PRETTY.replace("\n", "\r\n"),
    "UTF-16": PRETTY.encode("utf-16"),
    "blank lines": f"\n\n{LINE}\n  \n",
    "array": f"[\n{PRETTY}\n]",
    "gzip": gzip.compress(LINE.encode()),
    "protobuf": BINARY,
    "gzipped protobuf": gzip.compress(BINARY),
    "framed protobuf": len(BINARY).to_bytes(4) + BINARY,
    "base64 ids and enum names": PLAIN_PROTOBUF_JSON,
    "snake case": json_format.MessageToJson(REQUEST, preserving_proto_field_name=True),
    "other letter case": LINE.replace('"spans"', '"Spans"')
    .replace('"traceId"', '"traceID"')
    .replace('"kind":3', '"kind":"client"'),
    "upper-case ids": LINE.replace(root.trace_id.hex(), root.trace_id.hex().upper()),
    "Tempo": TEMPO.replace('"scope"', '"instrumentationLibrary"'),
    "Tempo v2": f'{{"trace": {PLAIN_PROTOBUF_JSON}, "metrics": {{}}}}',
    "Jaeger v3": f'{{"result": {LINE}}}',
}


def read(folder, content):
    path = folder / "saved"
    path.write_bytes(content if isinstance(content, bytes) else content.encode())
    return list(read_requests(path))


@pytest.mark.parametrize("form", ONE_REQUEST)
def test_every_saved_form_reads_the_same(tmp_path, form):
    assert read(tmp_path, ONE_REQUEST[form]) == [(TRACES, REQUEST)]


@pytest.mark.parametrize("content", [LINE * 2, PRETTY * 2, f"[{LINE},{LINE}]", f"\ufeff{LINE}" * 2], ids=range(4))
def test_several_requests_in_a_file(tmp_path, content):
    assert read(tmp_path, content) == [(TRACES, REQUEST)] * 2


def test_protobuf_is_told_apart_by_signal_and_from_json(tmp_path):
    metrics = METRICS.request()
    metrics.resource_metrics.add().scope_metrics.add().metrics.add(name="n").gauge.data_points.add(as_int=1)
    like_json = next(
        request for size in range(99) if (request := traces(span("x" * size))).SerializeToString().startswith(b"\n{")
    )

    for signal, request in ((LOGS, logs("text")), (METRICS, metrics), (TRACES, like_json)):
        assert read(tmp_path, request.SerializeToString()) == [(signal, request)]


@pytest.mark.parametrize(
    ("content", "expected"),
    [
        (LINE + "\nAnn Lee\n", "line 3, column 1: not JSON"),
        (LINE + '{"resourceSpans": "Ann Lee"}', "line 2: .*resourceSpans"),
        (f'[\n{LINE},{{"name": "Ann Lee"}}]', "line 3: .*no resourceSpans"),
        (LINE.replace(root.span_id.hex(), "Ann Lee"), "line 1: .*16 hex digits"),
        (f"[{LINE}", "cut short"),
        ('{"data": [{"spans": [{"operationName": "Ann Lee"}]}]}', "Jaeger's JSON lacks a field"),
        (gzip.compress(LINE.encode())[:-20], "gzip"),
        (BINARY[:-20], "protobuf"),
        ('{"a":' * 100_000, "nested too deeply"),
    ],
    ids=range(9),
)
def test_a_bad_file_gets_its_name_line_and_cause_but_is_not_quoted(tmp_path, content, expected):
    with pytest.raises(Failure, match=f"saved.*{expected}") as caught:
        read(tmp_path, content)

    assert "Ann" not in str(caught.value)


def test_a_file_past_the_limit_once_unpacked_is_refused(tmp_path, monkeypatch):
    monkeypatch.setattr(files, "MAX_FILE_BYTES", 2**20)

    with pytest.raises(Failure, match="over 1 MB"):
        read(tmp_path, gzip.compress(b" " * 2**21))


values = st.recursive(
    st.none() | st.booleans() | st.integers(-(2**63), 2**63 - 1) | st.floats() | st.text() | st.binary(),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.sampled_from(["traceId", "kind", ""]), inner),
    max_leaves=8,
)


@given(values, st.binary(min_size=16, max_size=16), st.binary(min_size=8, max_size=8))
def test_json_round_trip_keeps_any_value_and_id(value, trace_id, span_id):
    made = span(attributes={"spanId": value})
    made.links.add(trace_id=trace_id, span_id=span_id)
    line = to_line(traces(made))

    assert trace_id.hex() in line
    assert to_line(from_document(TRACES, json.loads(line))) == line


@pytest.mark.parametrize("pack", [bytes, gzip.compress])
def test_json_lines_are_streamed_so_their_file_may_have_any_size(tmp_path, monkeypatch, pack):
    monkeypatch.setattr(files, "MAX_FILE_BYTES", 1000)
    line = b'{"resourceLogs": [{"scopeLogs": [{"logRecords": [{"severityText": "INFO"}]}]}]}\r\n\r\n'
    path = tmp_path / "long.jsonl"
    path.write_bytes(pack(b"\xef\xbb\xbf" + line * 100 + line[:30]))
    read = []

    with pytest.raises(Failure, match="line 201, column"):
        read.extend(files.read_requests(path))
    assert len(read) == 100
