"""Run the real command and a fake backend, on loopback only."""

import atexit
import contextlib
import gzip
import json
import os
import signal
import socket
import subprocess
import sys
import tempfile
import threading
import time
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import grpc
import psutil
import urllib3
from prometheus_client.parser import text_string_to_metric_families

from spansieve.config.load import load_settings
from spansieve.server.in_process import InProcess
from spansieve_model.signals import SIGNALS, TRACES
from support import warm

COMMAND = [sys.executable, "-m", "spansieve"]
SHORT_WAITS = {"grace_seconds": 1, "hold_seconds": 30}
PROTOBUF = {"Content-Type": "application/x-protobuf"}
JSON = {"Content-Type": "application/json"}


def run_cli(*words, env=None, cold=False, input=None, text=True, timeout=300, **options):
    """Run the command to its end, as `subprocess.run` does. `cold` starts a new interpreter instead of a fork."""
    command, launch = [*COMMAND, *map(str, words)], subprocess.Popen if cold else warm.Popen
    stdin = subprocess.DEVNULL if input is None else subprocess.PIPE
    options = {"stdin": stdin, "stdout": subprocess.PIPE, "stderr": subprocess.PIPE} | options
    with launch(command, env=os.environ | (env or {}), text=text, **options) as process:
        try:
            stdout, stderr = process.communicate(input, timeout)
        finally:
            process.kill()
    return subprocess.CompletedProcess(command, process.returncode, stdout, stderr)


def signal_of(request):
    return next(each for each in SIGNALS.values() if isinstance(request, each.request))


def sieve(*requests, **settings):
    """Return the requests as `spansieve process` would write them, without starting a process."""
    with InProcess(load_settings(**{"names": "off"} | settings)) as batch:
        for request in requests:
            batch.add(signal_of(request), request)
        return [request for _, request in batch.results()]


def wait(condition, seconds=60):
    """Poll the condition until it gives a true value, and return that value."""
    deadline = time.monotonic() + seconds
    while not (value := condition()):
        assert time.monotonic() < deadline, f"not within {seconds} s"
        time.sleep(0.05)
    return value


def free_port():
    """A loopback port that refuses connections until a server is told to listen on it."""
    holder = socket.socket()
    holder.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
    holder.bind(("127.0.0.1", 0))
    port = holder.getsockname()[1]
    # While the socket stays bound, Linux gives the port to no other test, but a server may still ask for it by number.
    if sys.platform == "linux":
        atexit.register(holder.close)
    else:
        holder.close()
    return port


class Backend:
    """An OTLP/HTTP server. Set `status`, or `answer = lambda path, body, headers: (status, headers, body)`."""

    def __init__(self, tls=None):
        self.status = 200
        self.answer = lambda path, body, headers: (self.status, {}, b"")
        self.attempts = []  # (path, status, headers)
        self.bodies = []  # (path, body) of each accepted request
        backend = self

        class Handler(BaseHTTPRequestHandler):
            protocol_version = "HTTP/1.1"

            def do_POST(self):
                size = int(self.headers["Content-Length"])
                body = self.rfile.read(size)
                if len(body) < size:
                    return
                body = gzip.decompress(body) if self.headers["Content-Encoding"] == "gzip" else body
                status, headers, reply = backend.answer(self.path, body, self.headers)
                if status == 200:
                    backend.bodies.append((self.path, body))
                backend.attempts.append((self.path, status, self.headers))
                self.send_response(status)
                for name, value in (headers | {"Content-Length": len(reply)}).items():
                    self.send_header(name, str(value))
                self.end_headers()
                self.wfile.write(reply)

            def log_message(self, *_):
                pass

        self._server = ThreadingHTTPServer(("127.0.0.1", 0), Handler)
        self._server.handle_error = lambda *_: None  # senders are killed on purpose
        if tls:
            self._server.socket = tls.wrap_socket(self._server.socket, server_side=True)
        threading.Thread(target=self._server.serve_forever, args=(0.05,), daemon=True).start()
        self.url = f"{'https' if tls else 'http'}://127.0.0.1:{self._server.server_port}"

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self._server.shutdown()
        self._server.server_close()

    def requests(self, signal=TRACES):
        return [signal.parse(body) for path, body in list(self.bodies) if path.endswith(f"/v1/{signal.name}")]

    def spans(self):
        return [span for request in self.requests() for span in TRACES.items(request)]

    def ids(self):
        return {span.span_id for span in self.spans()}

    def saw(self, text):
        return any(text.encode() in body for _, body in list(self.bodies))


class Sidecar:
    """A running `spansieve serve`: `url`, `grpc_address`, `data_dir`, `log`."""

    def __init__(self, folder, flags, config=None, env=None, cold=False):
        self.data_dir = folder / "data"
        self.log = []
        words = ["serve", "--grpc", "127.0.0.1:0", "--http", "127.0.0.1:0", "--data-dir", self.data_dir]
        config = {"names": "off"} | (config or {})
        config["spool"] = SHORT_WAITS | config.get("spool", {})
        (folder / "config.yaml").write_text(json.dumps(config, default=str))
        self.process = (subprocess.Popen if cold else warm.Popen)(
            [*COMMAND, *map(str, [*words, "--config", folder / "config.yaml", *flags])],
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            text=True,
            env=os.environ | (env or {}),
            start_new_session=True,
        )
        threading.Thread(target=self._read_log, daemon=True).start()
        self._pool = urllib3.PoolManager(maxsize=16, retries=False, timeout=120)

    def _read_log(self):
        with self.process.stdout as lines:
            for line in lines:
                self.log.append(line)

    def events(self, starting):
        lines = (json.loads(line) for line in list(self.log) if line.startswith('{"time"'))
        return [line for line in lines if line["event"].startswith(starting)]

    def wait_until_ready(self):
        wait(lambda: self.events("ready") or self.process.poll() is not None, 300)
        assert self.events("ready"), "".join(self.log)
        self.addresses = self.events("ready")[0]
        self.url, self.grpc_address = f"http://{self.addresses['http']}", self.addresses["grpc"]

    def http(self, path, body=None, headers=None):
        return self._pool.request("GET" if body is None else "POST", self.url + path, body=body, headers=headers)

    def post(self, request, headers=None):
        return self.http(f"/v1/{signal_of(request).name}", request.SerializeToString(), PROTOBUF | (headers or {}))

    def send(self, *requests):
        for request in requests:
            assert self.post(request).status == 200

    def grpc(self, body, signal=TRACES, credentials=None, **options):
        address, no_proxy = self.grpc_address, [("grpc.enable_http_proxy", 0)]
        channel = (
            grpc.secure_channel(address, credentials, no_proxy)
            if credentials
            else grpc.insecure_channel(address, no_proxy)
        )
        with channel:
            return channel.unary_unary(f"/{signal.grpc_service}/Export")(body, **{"timeout": 60} | options)

    def metrics(self):
        """Scrape once. The result is a function that sums the samples with a given name and labels."""
        families = text_string_to_metric_families(self.http("/metrics").data.decode())
        samples = [sample for family in families for sample in family.samples]
        return lambda name, **labels: sum(
            each.value for each in samples if each.name == name and labels.items() <= each.labels.items()
        )

    def workers(self):
        """The other live processes in the sidecar's group. A forked worker is not the sidecar's child."""
        found = []
        for pid in set(psutil.pids()) - {self.process.pid}:
            with contextlib.suppress(OSError, psutil.Error):
                if os.getpgid(pid) == self.process.pid and psutil.Process(pid).status() != psutil.STATUS_ZOMBIE:
                    found.append(psutil.Process(pid))
        return found

    def terminate(self):
        self.process.terminate()
        return self.process.wait(90)

    def kill(self):
        with contextlib.suppress(ProcessLookupError):
            os.killpg(self.process.pid, signal.SIGKILL)
        self.process.wait()


@contextlib.contextmanager
def serving(*flags, config=None, env=None, folder=None, cold=False):
    """A ready sidecar on free ports, with `names: off` by default.

    Pass the same `folder` again to restart on the same data. `cold` starts a new interpreter instead of a fork.
    """
    with tempfile.TemporaryDirectory() as scratch:
        sidecar = Sidecar(folder or Path(scratch), flags, config, env, cold)
        try:
            sidecar.wait_until_ready()
            yield sidecar
        finally:
            sidecar.kill()
