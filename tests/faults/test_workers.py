"""Workers that crash, hang or are killed. A custom scorer stands in for code that fails on one span."""

import psutil
import pytest

from spansieve_model.signals import TRACES
from support.otlp import agent, attributes, by_id, chat, span, traces
from support.sidecar import Backend, serving, wait

EMAIL = "poppy.poison@example.org"
SCORER = """
import os, time

def score(call):
    if "crash" in call.input:
        os._exit(9)
    until = time.process_time() + 3
    while "compute" in call.input and time.process_time() < until:
        pass
    if "hang" in call.input:
        time.sleep(3600)
"""


@pytest.fixture
def with_scorer(tmp_path):
    (tmp_path / "fragile.py").write_text(SCORER)
    installed = tmp_path / "fragile-1.dist-info"
    installed.mkdir()
    (installed / "METADATA").write_text("Metadata-Version: 2.1\nName: fragile\nVersion: 1\n")
    (installed / "entry_points.txt").write_text("[spansieve.scorers]\nfragile = fragile:score\n")
    return {"PYTHONPATH": str(tmp_path)}


@pytest.mark.parametrize("poison", ["crash", "hang"])
def test_a_poison_span_is_delivered_without_its_text_and_its_neighbours_are_intact(with_scorer, poison):
    root = agent()
    before, poisoned, after = (chat(f"{word}, says {EMAIL}", parent=root) for word in ("first", poison, "last"))
    config = {"limits": {"worker_seconds": 5}}
    with Backend() as backend, serving("--export", backend.url, config=config, env=with_scorer) as sidecar:
        sidecar.send(traces(before, poisoned, after, root))

        wait(lambda: len(backend.spans()) == 4)
        arrived = by_id(*backend.requests(TRACES))
        assert (arrived[poisoned.span_id].name, arrived[poisoned.span_id].parent_span_id) == (
            "<UNMASKABLE>",
            root.span_id,
        )
        assert "last, says <EMAIL" in attributes(arrived[after.span_id])["gen_ai.input.messages"]
        assert not backend.saw(EMAIL)
        assert EMAIL not in "".join(sidecar.log)
        assert sidecar.metrics()("spansieve_unmaskable_values_total") == 1


def test_a_worker_that_computes_on_a_large_span_is_not_treated_as_hung(with_scorer):
    config = {"limits": {"worker_seconds": 2}}
    with Backend() as backend, serving("--export", backend.url, config=config, env=with_scorer) as sidecar:
        sidecar.send(traces(chat("compute", more={"padding": [1.5] * 500_000})))

        assert sidecar.metrics()("spansieve_worker_restarts_total") == 0


def test_a_worker_that_is_killed_while_idle_is_replaced():
    with Backend() as backend, serving("--export", backend.url) as sidecar:
        sidecar.workers()[0].kill()
        wait(lambda: sidecar.metrics()("spansieve_worker_restarts_total") == 1)

        sidecar.send(traces(span(EMAIL)))

        assert wait(backend.spans)[0].name.startswith("<EMAIL")


def test_workers_do_not_outlive_a_killed_sidecar():
    with Backend() as backend, serving("--export", backend.url) as sidecar:
        (worker,) = sidecar.workers()

        sidecar.process.kill()

        assert wait(lambda: not worker.is_running() or worker.status() == psutil.STATUS_ZOMBIE)
