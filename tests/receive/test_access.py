import base64
import secrets
import ssl

import grpc
import pytest
import trustme
import urllib3

from support.otlp import span, traces
from support.sidecar import PROTOBUF, Backend, run_cli, serving, wait

TOKEN = secrets.token_hex(16)


def test_a_token_guards_both_receivers_and_the_metrics_but_not_the_probes(tmp_path):
    (tmp_path / "token").write_bytes(f"\ufeff{TOKEN}\r\n".encode())
    config = {"access": {"token_file": tmp_path / "token"}, "admin": "127.0.0.1:0"}
    request = traces(span())
    basic = "Basic " + base64.b64encode(f"public:{TOKEN}".encode()).decode()
    with Backend() as backend, serving("--export", backend.url, config=config) as sidecar:
        for wrong in (
            {},
            {"Authorization": "Bearer nope"},
            {"Authorization": "Basic !"},
            {"Authorization": "Bearer é"},
        ):
            assert sidecar.post(request, wrong).status == 401
        with pytest.raises(grpc.RpcError) as caught:
            sidecar.grpc(request.SerializeToString())
        assert caught.value.code() == grpc.StatusCode.UNAUTHENTICATED

        assert sidecar.post(request, {"Authorization": f"bearer {TOKEN}"}).status == 200
        assert sidecar.post(request, {"Authorization": basic}).status == 200
        assert sidecar.grpc(request.SerializeToString(), metadata=[("authorization", f"Bearer {TOKEN}")]) == b""

        assert [sidecar.http(path).status for path in ("/healthz", "/readyz", "/metrics")] == [200, 200, 401]
        admin = f"http://{sidecar.addresses['admin']}"
        statuses = [urllib3.request("GET", admin + path).status for path in ("/healthz", "/readyz", "/metrics")]
        assert statuses == [200, 200, 401]
        assert urllib3.request("GET", f"{admin}/metrics", headers={"Authorization": f"Bearer {TOKEN}"}).status == 200
        assert urllib3.request("POST", f"{admin}/v1/traces").status == 404
        assert TOKEN not in "".join(sidecar.log)


@pytest.fixture
def certificates(tmp_path):
    authority = trustme.CA()
    authority.cert_pem.write_to_path(tmp_path / "ca.pem")
    for name, issuer in (("server", authority), ("client", authority), ("stranger", trustme.CA())):
        issued = issuer.issue_cert("127.0.0.1")
        issued.cert_chain_pems[0].write_to_path(tmp_path / f"{name}.pem")
        issued.private_key_pem.write_to_path(tmp_path / f"{name}.key")
    return tmp_path


def identity(folder, name):
    return {"cert_file": folder / f"{name}.pem", "key_file": folder / f"{name}.key"}


def test_mutual_tls_from_one_sidecar_to_another_over_both_transports(certificates):
    access = identity(certificates, "server") | {"client_ca_file": certificates / "ca.pem", "token": TOKEN}
    with Backend() as backend, serving("--export", backend.url, config={"access": access}) as far:
        client = identity(certificates, "client") | {
            "ca_file": certificates / "ca.pem",
            "header_variables": {"Authorization": "FAR_TOKEN"},
        }
        export = [client | {"to": f"grpcs://{far.grpc_address}"}, client | {"to": f"https://{far.addresses['http']}"}]
        with serving(config={"export": export}, env={"FAR_TOKEN": f"Bearer {TOKEN}"}) as near:
            sent = span()
            near.send(traces(sent))
            wait(lambda: near.metrics()("spansieve_delivered_items_total") == 2)
            assert wait(backend.ids) == {sent.span_id}

        for name in (None, "stranger"):
            files = {key: str(path) for key, path in identity(certificates, name).items()} if name else {}
            pool = urllib3.PoolManager(ca_certs=str(certificates / "ca.pem"), retries=False, **files)
            with pytest.raises((urllib3.exceptions.HTTPError, ssl.SSLError)):
                pool.request("POST", f"https://{far.addresses['http']}/v1/traces", body=b"", headers=PROTOBUF)
        with pytest.raises(grpc.RpcError) as caught:
            far.grpc(b"", credentials=grpc.ssl_channel_credentials((certificates / "ca.pem").read_bytes()))
        assert caught.value.code() == grpc.StatusCode.UNAVAILABLE


def test_a_backend_with_an_unknown_certificate_gets_nothing(certificates):
    tls = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    tls.load_cert_chain(*identity(certificates, "stranger").values())
    with Backend(tls) as backend, serving("--export", backend.url) as sidecar:
        sidecar.send(traces(span()))

        assert wait(lambda: sidecar.events("destination unavailable"))[0]["cause"] == "SSLError"
        assert not backend.attempts


@pytest.mark.parametrize("variables", [{"SPANSIEVE_KEY": "hunter2"}, {"SPANSIEVE_ACCESS__TOKEN": "hunter2"}])
def test_a_weak_secret_is_refused_and_not_printed(variables):
    done = run_cli("serve", "--grpc", "127.0.0.1:0", "--http", "127.0.0.1:0", env=variables)

    assert done.returncode == 2
    assert "openssl rand" in done.stderr
    assert "hunter2" not in done.stderr
