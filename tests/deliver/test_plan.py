"""Which destinations the settings and the OTEL_EXPORTER_OTLP_* variables give, as `check` and `serve` see them."""

import json
import re
import threading

import pytest
from typer.testing import CliRunner

from spansieve.config.errors import UsageError
from spansieve.tools.cli.main import app
from spansieve_model.signals import METRICS
from support.otlp import logs, span, traces
from support.sidecar import Backend, serving, wait


def otel(**variables):
    return {f"OTEL_EXPORTER_OTLP_{name}": value for name, value in variables.items()}


def exports(env):
    """What `spansieve check` says is exported."""
    printed = CliRunner().invoke(app, ["check", "--names", "off"], env=env, catch_exceptions=False).stdout
    return re.findall(r"exports +(.*)", printed)


def test_without_a_backend_traces_are_stored_and_shown():
    assert exports({}) == ["traces to store", "traces to console"]


@pytest.mark.parametrize("address", ["tempo.example:9000", "tempo.example"])
def test_the_standard_variables_make_one_destination_and_grpc_needs_no_port(address):
    variables = otel(ENDPOINT=f"https://{address}", PROTOCOL="grpc")

    assert exports(variables) == [f"traces, logs, metrics to grpcs://{address}"]


def test_the_variables_give_headers_timeouts_in_milliseconds_and_a_full_url_for_one_signal():
    over = threading.Event()
    with Backend() as backend, Backend() as silent:
        silent.answer = lambda *_: (over.wait() and 200, {}, b"")
        variables = otel(
            ENDPOINT=backend.url,
            LOGS_ENDPOINT=f"{backend.url}/push",
            HEADERS="a=b%20c, d=e=f",
            TIMEOUT="0",  # no limit
            METRICS_ENDPOINT=silent.url,
            METRICS_TIMEOUT="100",
        )
        metrics = METRICS.request()
        metrics.resource_metrics.add().scope_metrics.add().metrics.add(name="orders").gauge.data_points.add(as_int=1)
        try:
            with serving(env=variables) as sidecar:
                sidecar.send(traces(span()), logs("a line"), metrics)

                wait(lambda: len(backend.attempts) == 2)
                assert wait(lambda: sidecar.events("destination did not answer in time"), 8)[0]["signal"] == "metrics"
        finally:
            over.set()

    sent = {path: (headers["a"], headers["d"]) for path, _, headers in backend.attempts}
    assert sent == {"/v1/traces": ("b c", "e=f"), "/push": ("b c", "e=f")}


def test_signals_with_the_same_variables_share_a_destination():
    variables = otel(ENDPOINT="http://a.example:4318", LOGS_ENDPOINT="http://b.example/push")

    assert exports(variables) == ["traces, metrics to http://a.example:4318", "logs to http://b.example/push"]


@pytest.mark.parametrize("endpoint", ["http://localhost:4318", "http://127.0.0.1:4317", "http://[::1]:4318/"])
def test_it_refuses_to_export_to_itself(endpoint):
    with pytest.raises(UsageError, match="own address"):
        exports(otel(ENDPOINT=endpoint))


def test_the_store_keeps_whole_histories():
    with pytest.raises(UsageError, match="whole input"):
        exports({"SPANSIEVE_EXPORT": json.dumps([{"to": "store", "history": "new"}])})


@pytest.mark.parametrize(
    "export",
    [
        ["jaeger:4317"],
        ["grpc://jaeger/v1"],
        ["http://:1"],
        ["http://a.example:port"],
        ["https://ann:hunter2@a.example"],
        ["file:/no/such/folder/out.jsonl"],
        ["store", "store"],
        [{"to": "store", "signals": ["logs"]}],
        [{"to": "http://a.example", "headers": {"x": "hunter2\r\nInjected: 1"}}],
        [{"to": "http://a.example", "header_variables": {"x": "NOT_SET_ANYWHERE"}}],
        [{"to": "https://a.example", "ca_file": "/no/such.pem"}],
    ],
)
def test_a_wrong_destination_is_refused_at_start_up(export):
    with pytest.raises(UsageError) as caught:
        exports({"SPANSIEVE_EXPORT": json.dumps(export)})

    assert "hunter2" not in str(caught.value)
