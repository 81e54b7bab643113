"""Starts each program, and has them take turns with each request, so that the machine's noise hits all alike."""

import json
import subprocess
import tempfile
import time
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import AbstractContextManager, ExitStack, contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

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


class Program(NamedTuple):
    pid: int
    send: Callable
    backend: Backend | None = None  # None if a request is finished when `send` returns


class Entry(NamedTuple):
    program: AbstractContextManager[Program]
    requests: list
    warm_up: Sequence = (_WARM_UP,)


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


@contextmanager
def stock(python, cached):
    command = [python, Path(__file__).with_name("stock.py"), "cached" if cached else "plain"]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as process:

        def send(request):
            print(json.dumps(texts(request)), file=process.stdin, flush=True)
            if not process.stdout.readline():
                raise SystemExit(f"stock Presidio stopped in {python}")

        yield Program(process.pid, send)


@contextmanager
def sidecar(tier, workers=1):
    config = {"names": tier, "limits": {"wait_seconds": 300}}
    with (
        Backend() as backend,
        serving("--export", backend.url, "--workers", workers, config=config) as server,
        _over_grpc(server.grpc_address) as send,
    ):
        yield Program(server.process.pid, send, backend)


@contextmanager
def collector(program):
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
                with _over_grpc(address) as send:
                    yield Program(process.pid, send, backend)
            finally:
                process.kill()


@contextmanager
def _over_grpc(address):
    with grpc.insecure_channel(address, [("grpc.enable_http_proxy", 0)]) as channel:
        grpc.channel_ready_future(channel).result(60)
        export = channel.unary_unary(f"/{TRACES.grpc_service}/Export")
        yield lambda request: export(request.SerializeToString(), timeout=300)


def in_turns(entries, senders=1):
    """Returns a Result for each entry's name. CPU time counts from the warm-up's end until the last span's delivery."""
    with ExitStack() as stack, ThreadPoolExecutor(senders) as pool:
        programs = {name: stack.enter_context(entry.program) for name, entry in entries.items()}
        requests = {name: entry.requests for name, entry in entries.items()}
        for name, program in programs.items():
            list(map(program.send, entries[name].warm_up))
            _wait(program, entries[name].warm_up)
        families = {name: usage.family(program.pid) for name, program in programs.items()}
        before = {name: usage.cpu_seconds(family) for name, family in families.items()}
        wall, turn = dict.fromkeys(programs, 0.0), 1 if senders == 1 else 5 * senders
        for at in range(0, max(map(len, requests.values())), turn):
            for name, program in programs.items():
                start = time.monotonic()
                list(pool.map(program.send, requests[name][at : at + turn]))
                wall[name] += time.monotonic() - start
        results = {}
        for name, program in programs.items():
            _wait(program, requests[name])
            spent = usage.cpu_seconds(families[name]) - before[name]
            results[name] = Result(text_size(requests[name]), spent, usage.megabytes(families[name]), wall[name])
        return results


def _wait(program, requests):
    if program.backend:
        usage.wait_for(program.backend, TRACES, sum(map(TRACES.count, requests)))
