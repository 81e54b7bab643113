import json
import os
import signal
import sqlite3
import stat
from contextlib import closing

import pytest

from support.otlp import agent, attributes, chat, logs, span, traces
from support.sidecar import Backend, run_cli, serving, wait

FREE_PORTS = ("--grpc", "127.0.0.1:0", "--http", "127.0.0.1:0", "--names", "off")


@pytest.fixture
def backend():
    with Backend() as running:
        yield running


def test_a_signal_to_the_whole_group_flushes_buffered_traces_and_exits_0(backend):
    orphan = chat(parent=agent())
    with serving("--export", backend.url, "--workers", 2) as sidecar:
        sidecar.send(traces(orphan))
        workers = sidecar.workers()
        os.killpg(sidecar.process.pid, signal.SIGTERM)

        assert sidecar.process.wait(60) == 0
        assert attributes(backend.spans()[0])["spansieve.trace.incomplete"]
        assert len(workers) == 2
        wait(lambda: not any(worker.is_running() and worker.status() != "zombie" for worker in workers))


def test_what_a_dead_backend_has_not_taken_by_the_deadline_goes_after_the_next_start(backend, tmp_path):
    backend.status, sent = 503, span()
    with Backend() as healthy:
        flags = ("--export", backend.url, "--export", healthy.url)
        with serving(*flags, folder=tmp_path, config={"limits": {"drain_seconds": 0.3}}) as sidecar:
            sidecar.send(traces(sent))
            wait(healthy.spans)
            assert sidecar.terminate() == 0
            assert wait(lambda: sidecar.events("stopped"))[0]["items_left_in_spool"] == 1
        backend.status = 200
        with serving(*flags, folder=tmp_path) as sidecar:
            assert wait(backend.ids) == {sent.span_id}
            assert sidecar.metrics()("spansieve_recovered_items") == 1
        assert len(healthy.spans()) == 1


@pytest.mark.parametrize("status", [503, 400, 200])
def test_shutdown_fails_only_if_data_stays_in_a_spool_that_does_not_persist(backend, in_memory, monkeypatch, status):
    monkeypatch.delenv("SPANSIEVE_SPOOL__PERSISTENT")
    backend.status = status
    with serving("--export", backend.url, folder=in_memory, config={"limits": {"drain_seconds": 2}}) as sidecar:
        sidecar.send(traces(span(), span()))

        assert sidecar.terminate() == (status != 200)
        if status != 200:
            (error,) = wait(lambda: sidecar.events("acknowledged data will be lost"))
            assert (error["level"], error["items_lost"], error["dead"]) == ("error", 2, 2 * (status == 400))


def test_shutdown_does_not_sleep_through_a_backoff(backend):
    backend.answer = lambda *_: (200, {}, b"") if backend.attempts else (429, {"Retry-After": "300"}, b"")
    with serving("--export", backend.url) as sidecar:
        sidecar.send(traces(span()))
        wait(lambda: backend.attempts)

        assert (sidecar.terminate(), len(backend.spans())) == (0, 1)


def test_a_second_sidecar_is_told_which_directory_or_port_is_in_use(backend, tmp_path):
    with serving("--export", backend.url) as first:
        same_folder = run_cli("serve", *FREE_PORTS, "--data-dir", first.data_dir)
        same_grpc = run_cli("serve", *FREE_PORTS, "--data-dir", tmp_path, "--grpc", first.grpc_address)
        same_http = run_cli("serve", *FREE_PORTS, "--data-dir", tmp_path, "--http", first.addresses["http"])

        for done, fix in ((same_folder, "--data-dir"), (same_grpc, "--grpc"), (same_http, "--http")):
            assert (done.returncode, fix in done.stderr, "Traceback" in done.stderr) == (1, True, False)
        modes = {stat.S_IMODE(path.stat().st_mode) for path in first.data_dir.iterdir()}
        assert (modes, stat.S_IMODE(first.data_dir.stat().st_mode)) == ({0o600}, 0o700)


def test_a_spool_from_a_newer_release_is_refused(tmp_path):
    with closing(sqlite3.connect(tmp_path / "spool.db")) as db:
        db.execute("PRAGMA user_version = 99")

    done = run_cli("serve", *FREE_PORTS, "--data-dir", tmp_path)

    assert done.returncode == 1
    assert "newer spansieve" in done.stderr


def test_a_rule_that_does_not_compile_stops_start_up(tmp_path):
    rules = json.dumps([{"name": "broken", "scope": "tool", "require": "1 +"}])

    done = run_cli("serve", *FREE_PORTS, "--data-dir", tmp_path, env={"SPANSIEVE_RULES": rules})

    assert done.returncode == 2
    assert "broken" in done.stderr


def test_dead_letters_are_listed_and_resent_while_it_runs(backend):
    backend.status, sent = 400, span()
    backend.answer = lambda *_: (backend.status, {}, b"Invalid span from tulip-Harbour-9")
    with serving("--export", backend.url) as sidecar:
        sidecar.send(traces(sent))
        wait(lambda: sidecar.metrics()("spansieve_dead_letters") == 1)
        listed = json.loads(run_cli("dead-letters", "list", "--json", "--data-dir", sidecar.data_dir).stdout)
        assert (listed["destination"], listed["reason"], listed["items"]) == (backend.url, "HTTP 400", 1)
        assert listed["trace"] == sent.trace_id.hex()
        assert (listed["message"], listed["is_retried"]) == ("invalid span from ...", False)

        backend.status = 200
        run_cli("dead-letters", "resend", "--data-dir", sidecar.data_dir)

        assert wait(backend.ids) == {sent.span_id}
        assert sidecar.metrics()("spansieve_dead_letters") == 0


def test_signals_can_be_limited_and_a_missing_one_is_reported_once(backend):
    backend.answer = lambda path, *_: (200 if path.endswith("traces") else 404, {}, b"")
    with (
        Backend() as limited,
        serving(config={"export": [backend.url, {"to": limited.url, "signals": ["traces"]}]}) as sidecar,
    ):
        sidecar.send(traces(span()))  # until something is taken, a 404 may be a wrong URL
        for count in (1, 2, 3):
            sidecar.send(logs("text"))
            wait(lambda n=count: sidecar.metrics()("spansieve_dropped_items_total", reason="signal_not_offered") == n)

        assert len(sidecar.events("destination does not offer")) == 1
        assert {path for path, *_ in limited.attempts} <= {"/v1/traces"}
