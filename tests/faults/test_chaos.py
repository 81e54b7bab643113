import os
import subprocess
import sys

import pytest

from spansieve_model.signals import LOGS
from support import chaos
from support.otlp import agent, chat, logs, span, traces
from support.sidecar import Backend, serving, wait


@pytest.mark.skipif(sys.platform != "linux", reason="it sets another process's limits, which only Linux allows")
def test_no_acknowledged_span_is_lost_and_no_planted_value_is_found(tmp_path):
    outcome = chaos.run(tmp_path, kills=8, seed=1)

    assert outcome.roots
    assert outcome.refusals
    assert all(outcome.searched[place] for place in ("files", "spool", "log", "replies", "metrics", "backend"))
    assert not outcome.lost()
    assert not outcome.leaks
    assert not outcome.differing_copies()
    assert not outcome.roots_with_wrong_totals()


@pytest.fixture
def small_disk(tmp_path):
    if subprocess.run(["mount", "-t", "tmpfs", "-o", "size=8m", "tmpfs", tmp_path], capture_output=True).returncode:
        pytest.skip("mounting a small disk needs root on Linux")
    yield tmp_path
    subprocess.run(["umount", "--lazy", tmp_path], check=True)


@pytest.mark.parametrize("reserve", [0, 2])
def test_a_disk_that_really_fills_pushes_back_and_recovers(small_disk, reserve):
    config = {"spool": {"min_free_mb": reserve}}
    with Backend() as backend, serving("--export", backend.url, folder=small_disk, config=config) as sidecar:
        backend.status, acknowledged = 503, set()
        (small_disk / "neighbour").write_bytes(bytes(5 * 2**20))

        def is_refused():
            made = span(attributes={"id": os.urandom(20_000).hex("-", 4)})
            reply = sidecar.post(traces(made))
            acknowledged.update([made.span_id] * (reply.status == 200))
            return reply.status == 503 and b"disk" in reply.data

        wait(is_refused)
        backend.status = 200
        (small_disk / "neighbour").unlink()

        wait(lambda: not is_refused())
        wait(lambda: acknowledged <= backend.ids())
        assert len(acknowledged) > 1


def test_the_metrics_account_for_every_item():
    with Backend() as backend, serving("--export", backend.url) as sidecar:
        statuses = {b"refused": 400, b"unwanted": 404, b"waiting": 503}
        backend.answer = lambda path, body, _: (next((s for word, s in statuses.items() if word in body), 200), {}, b"")
        resent = traces(span(), span())
        sidecar.send(resent, resent, traces(span("refused")), logs("unwanted"), traces(chat(parent=agent())))
        wait(lambda: sidecar.metrics()("spansieve_dead_letters") and sidecar.metrics()("spansieve_dropped_items_total"))
        sidecar.send(traces(span("waiting")))
        wait(lambda: sidecar.metrics()("spansieve_queued_items"))

        count = sidecar.metrics()

    places = {
        name: count(f"spansieve_{name}")
        for name in (
            "delivered_items_total",
            "duplicate_spans_total",
            "held_spans",
            "queued_items",
            "dead_letters",
            "dropped_items_total",
        )
    }
    assert list(places.values()) == [2, 2, 1, 1, 1, 1]
    assert count("spansieve_received_items_total") == sum(places.values())
    assert count("spansieve_queue_age_seconds") > 0
    assert not backend.requests(LOGS)
