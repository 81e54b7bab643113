import json
import os
import signal
import threading

import grpc
import pytest
import trustme
import urllib3

from support import otlp
from support.sidecar import SHORT_WAITS, Backend, serving, wait

DENY = {"detect": {"deny": {"PROJECT": ["teapot"]}}}
NO_GRACE = {"spool": SHORT_WAITS | {"grace_seconds": 0}}


def write(folder, config):
    (folder / "config.yaml").write_text(json.dumps({"names": "off"} | NO_GRACE | config, default=str))


def hang_up(sidecar, event):
    before = len(sidecar.events(event))
    os.killpg(sidecar.process.pid, signal.SIGHUP)  # as a closing terminal does: the workers get it too
    return wait(lambda: sidecar.events(event)[before:])[0]


def leaves_as(sidecar, backend, span):
    sidecar.send(otlp.traces(span))
    wait(lambda: span.span_id in backend.ids())
    return str(otlp.by_id(*backend.requests())[span.span_id])


def test_sighup_changes_the_policy_under_load_and_a_bad_file_changes_nothing(tmp_path):
    sent, done = [], threading.Event()
    with (
        Backend() as backend,
        serving("--export", backend.url, "--workers", 2, config=NO_GRACE, folder=tmp_path) as sidecar,
    ):

        def load():
            while not done.wait(0.02):
                span = otlp.span("work", {"note": "teapot"})
                sent.append((span.span_id, sidecar.post(otlp.traces(span)).status))

        assert "teapot" in leaves_as(sidecar, backend, otlp.chat("My teapot"))
        (sender := threading.Thread(target=load)).start()
        try:
            write(tmp_path, DENY | {"rules": [{"name": "never", "scope": "trace", "require": "false"}], "workers": 3})
            digest = hang_up(sidecar, "reloaded")["hash"]
            # Loading the file finds the first mistake. Only a worker finds the second.
            for bad, cause in ({"denny": 1}, "denny"), ({"patterns": [{"type": "X", "regex": "("}]}, "patterns"):
                write(tmp_path, {"detect": bad})
                assert cause in hang_up(sidecar, "the configuration was not reloaded")["cause"]
        finally:
            done.set()
            sender.join()

        for _ in range(4):
            left = leaves_as(sidecar, backend, otlp.chat("My teapot"))
            assert "teapot" not in left and "spansieve.flag.rule.never" in left
        assert {status for _, status in sent} == {200}
        assert wait(lambda: {span_id for span_id, _ in sent} <= backend.ids())
        metric = sidecar.metrics()
        assert metric("spansieve_config_info") == metric("spansieve_config_info", hash=digest) == 1
        assert metric("spansieve_config_reloads_total", result="refused") == 2
        assert metric("spansieve_worker_restarts_total") == 0


def test_a_changed_file_is_noticed_and_what_needs_a_restart_is_named(tmp_path):
    watching = NO_GRACE | {"reload_seconds": 0.1}
    with Backend() as backend, serving("--export", backend.url, config=watching, folder=tmp_path) as sidecar:
        write(tmp_path, watching | DENY | {"limits": {"request_mb": 1}})

        assert wait(lambda: sidecar.events("these settings changed"))[0]["settings"] == ["limits"]
        assert "teapot" not in leaves_as(sidecar, backend, otlp.chat("My teapot"))


def test_a_renewed_certificate_reaches_both_receivers_and_tls_cannot_be_switched_off(tmp_path):
    def issue():
        authority = trustme.CA()
        issued = authority.issue_cert("127.0.0.1")
        issued.cert_chain_pems[0].write_to_path(tmp_path / "server.pem")
        issued.private_key_pem.write_to_path(tmp_path / "server.key")
        return authority.cert_pem.bytes()

    def over_https(authority):
        pool = urllib3.PoolManager(ca_cert_data=authority.decode(), retries=False)
        return pool.request("GET", f"https://{sidecar.addresses['http']}/healthz").status

    old, access = issue(), {"cert_file": tmp_path / "server.pem", "key_file": tmp_path / "server.key"}
    with serving("--export", "store", config={"access": access}, folder=tmp_path) as sidecar:
        assert over_https(old) == 200
        new = issue()
        hang_up(sidecar, "reloaded")

        assert over_https(new) == 200
        assert sidecar.grpc(b"", credentials=grpc.ssl_channel_credentials(new)) == b""
        with pytest.raises(urllib3.exceptions.SSLError):
            over_https(old)
        write(tmp_path, {})
        assert "needs a restart" in hang_up(sidecar, "the configuration was not reloaded")["cause"]
