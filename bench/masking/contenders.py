"""Sends requests through each program, and measures it from the end of one warm-up request to the end of the last."""

import json
import subprocess
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path

import grpc
import usage

from spansieve_model.signals import TRACES
from support import otlp
from support.servers import free_address
from support.sidecar import Backend, serving

# What the Collector's processor can look for without a model: emails, phones, cards, IBANs, national ids, IPs, tokens.
_REDACTED = [
    r"[A-Za-z0-9._%+-]+@[A-Za-z0-9.-]+\.[A-Za-z]{2,}",
    r"\(?\b\d{2,3}\)?[ .-]?\d{3,4}[ .-]\d{4}\b",
    r"\b\d{4}[ -]?\d{4}[ -]?\d{4}[ -]?\d{4}\b",
    r"\b[A-Z]{2}\d{2}(?: ?[A-Z0-9]{4}){3,7}\b",
    r"\b(?:\d{3}-\d{2}-\d{4}|\d{6}-\d{7})\b",
    r"\b(?:\d{1,3}\.){3}\d{1,3}\b",
    r"Bearer [A-Za-z0-9._-]{16,}",
]
_WARM_UP = otlp.traces(otlp.chat("A first call loads the rest, says Ann Lee of ann@example.org."))


@dataclass
class Result:
    size: int  # bytes of attribute text
    cpu_seconds: float
    megabytes: float | None = None
    wall_seconds: float | None = None

    @property
    def rate(self):
        return self.size / self.cpu_seconds


def texts(request):
    values = (pair.value.string_value for span in TRACES.items(request) for pair in span.attributes)
    return [text for text in values if text]


def text_size(requests):
    return sum(len(text.encode()) for request in requests for text in texts(request))


def floor(requests):
    """The least that any masker must do: parse the request, read and rewrite every attribute, and serialise it."""
    bodies, start = [request.SerializeToString() for request in requests], time.process_time()
    for body in bodies:
        request = TRACES.parse(body)
        for span in TRACES.items(request):
            for pair in span.attributes:
                if text := pair.value.string_value:
                    pair.value.string_value = text
        request.SerializeToString()
    seconds = time.process_time() - start
    return Result(text_size(requests), seconds)


def stock(python, requests, cached):
    command = [python, Path(__file__).with_name("stock.py"), "cached" if cached else "plain"]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as process:

        def deliver(requests):
            for request in requests:
                print(json.dumps(texts(request)), file=process.stdin, flush=True)
                if not process.stdout.readline():
                    raise SystemExit(f"stock Presidio stopped in {python}")

        return _measure(process.pid, deliver, requests)


def sidecar(tier, requests, workers=1, senders=1):
    with (
        Backend() as backend,
        serving("--export", backend.url, "--workers", workers, config={"names": tier}) as server,
    ):
        return _over_grpc(server.grpc_address, server.process.pid, backend, requests, senders)


def collector(program, requests):
    address = free_address()
    with Backend() as backend, tempfile.TemporaryDirectory() as folder:
        pipeline = {"receivers": ["otlp"], "processors": ["redaction"], "exporters": ["otlp_http"]}
        config = {
            "receivers": {"otlp": {"protocols": {"grpc": {"endpoint": address, "max_recv_msg_size_mib": 64}}}},
            "processors": {"redaction": {"allow_all_keys": True, "blocked_values": _REDACTED, "summary": "silent"}},
            "exporters": {"otlp_http": {"endpoint": backend.url}},
            "service": {"pipelines": {"traces": pipeline}, "telemetry": {"metrics": {"level": "none"}}},
        }
        path = Path(folder, "config.yaml")
        path.write_text(json.dumps(config))
        with subprocess.Popen([program, "--config", path], stderr=subprocess.DEVNULL) as process:
            try:
                return _over_grpc(address, process.pid, backend, requests, senders=1)
            finally:
                process.kill()


def _over_grpc(address, pid, backend, requests, senders):
    with grpc.insecure_channel(address, [("grpc.enable_http_proxy", 0)]) as channel:
        grpc.channel_ready_future(channel).result(60)
        export = channel.unary_unary(f"/{TRACES.grpc_service}/Export")

        def deliver(requests):
            start = time.monotonic()
            with ThreadPoolExecutor(senders) as pool:
                list(pool.map(lambda request: export(request.SerializeToString(), timeout=300), requests))
            seconds = time.monotonic() - start
            usage.wait_for(backend, TRACES, sum(map(TRACES.count, requests)))
            return seconds

        return _measure(pid, deliver, requests)


def _measure(pid, deliver, requests):
    """`deliver` waits until the requests are processed, and returns the seconds until the last one was accepted."""
    deliver([_WARM_UP])
    family = usage.family(pid)
    before = usage.cpu_seconds(family)
    wall_seconds = deliver(requests)
    spent = usage.cpu_seconds(family) - before
    return Result(text_size(requests), spent, usage.megabytes(family), wall_seconds)
