import pytest

from spansieve.config.errors import UsageError
from spansieve.config.load import load_settings
from spansieve.server.destinations.plan import plan_routes, refuse_loops
from spansieve.tools.store.exporter import open_store

ALL = ("traces", "logs", "metrics")


def planned(monkeypatch, **variables):
    for name, value in variables.items():
        monkeypatch.setenv(f"OTEL_EXPORTER_OTLP_{name}", value)
    return plan_routes(load_settings(), open_store)


def test_without_a_backend_traces_are_stored_and_shown(monkeypatch):
    assert [(each.name, each.signals) for each in planned(monkeypatch)] == [
        ("store", ("traces",)),
        ("console", ("traces",)),
    ]


def test_the_standard_variables_make_one_destination(monkeypatch):
    (route,) = planned(
        monkeypatch, ENDPOINT="https://tempo.example:9000", PROTOCOL="grpc", HEADERS="a=b%20c, d=e=f", TIMEOUT="2500"
    )

    assert (route.name, route.signals, route.settings.timeout_seconds) == ("grpcs://tempo.example:9000", ALL, 2.5)
    assert {name: value.get_secret_value() for name, value in route.settings.headers.items()} == {
        "a": "b c",
        "d": "e=f",
    }


def test_a_grpc_endpoint_needs_no_port_and_a_timeout_of_zero_is_no_limit(monkeypatch):
    (route,) = planned(monkeypatch, ENDPOINT="https://tempo.example", PROTOCOL="grpc", TIMEOUT="0")

    assert (route.name, route.open.args[0].timeout) == ("grpcs://tempo.example", None)


def test_an_endpoint_for_one_signal_is_used_as_given(monkeypatch):
    routes = planned(monkeypatch, ENDPOINT="http://a.example:4318", LOGS_ENDPOINT="http://b.example/push")

    assert [(each.signals, each.settings.append_path) for each in routes] == [
        (("traces", "metrics"), True),
        (("logs",), False),
    ]


@pytest.mark.parametrize("endpoint", ["http://localhost:4318", "http://127.0.0.1:4317", "http://[::1]:4318/"])
def test_it_refuses_to_export_to_itself(monkeypatch, endpoint):
    routes = planned(monkeypatch, ENDPOINT=endpoint)

    with pytest.raises(UsageError, match="own address"):
        refuse_loops(routes, load_settings())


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
        plan_routes(load_settings(export=export), open_store)

    assert "hunter2" not in str(caught.value)
