"""A real Jaeger on Badger, which answers "try again" for ever to a span with a long value."""

import contextlib
import time

import pytest

from spansieve.config.load import load_settings
from spansieve.server.destinations.plan import add_routes, plan_routes
from spansieve.server.metrics.health import Health
from spansieve.server.spool import Spool
from spansieve.tools.store.exporter import open_store
from spansieve_exporters.spool import bisection, dead_letters
from spansieve_exporters.spool.batch import Batch
from spansieve_exporters.spool.database import Database
from spansieve_model.signals import TRACES
from support.components import Jaeger
from support.otlp import span, traces
from support.servers import eventually


@pytest.fixture(scope="module")
def badger(tmp_path_factory):
    jaeger, folder = Jaeger(), tmp_path_factory.mktemp("badger")
    directories = {"keys": str(folder / "keys"), "values": str(folder / "values")}
    with jaeger.running(folder, {"badger": {"ephemeral": False, "directories": directories}}):
        yield jaeger


@contextlib.contextmanager
def delivering(destination):
    settings = load_settings(export=[destination])
    spool = Spool(Database(), settings, Health())
    add_routes(spool, plan_routes(settings, open_store))
    spool.start_senders()
    try:
        yield spool
    finally:
        spool.stop_senders()


def put(spool, *spans):
    """Queue the spans with the current time, because Badger drops a span 72 hours after its start."""
    for each in spans:
        each.start_time_unix_nano = each.end_time_unix_nano = time.time_ns()
    spool.enqueue([Batch.of(TRACES, traces(each)) for each in spans])
    spool.flush()


@pytest.mark.parametrize("transport", ["grpc", "http"])
def test_the_span_that_badger_cannot_store_arrives_shortened(badger, monkeypatch, transport):
    monkeypatch.setattr(bisection, "FIRST_ITEM_DELAY", 0)
    spans = [span(attributes={"text": "x" * (70_000 if number == 20 else 10)}) for number in range(50)]

    with delivering(f"{transport}://{getattr(badger, transport)}") as spool:
        put(spool, *spans)
        eventually(lambda: put(spool, span()) or spool.drain(time.monotonic() + 0.2))
        assert not dead_letters.summarise(spool.database)

    stored = [badger.trace(each.trace_id.hex(), spans=1)[0]["text"] for each in spans]
    assert 50_000 < len(stored.pop(20)) <= 60_000
    assert set(stored) == {"x" * 10}


def test_a_long_value_is_stored_with_the_documented_size_limit(badger):
    long = span(attributes={"text": "주문 x " * 20_000})

    with delivering({"to": f"grpc://{badger.grpc}", "max_value_bytes": 60_000}) as spool:
        put(spool, long)
        (stored,) = badger.trace(long.trace_id.hex(), spans=1)

    assert 50_000 < len(stored["text"].encode()) <= 60_000
