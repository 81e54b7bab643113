"""Runs the demo against a real `spansieve serve` on free loopback ports."""

import json
import os
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Any

from opentelemetry.exporter.otlp.proto.grpc.trace_exporter import OTLPSpanExporter
from opentelemetry.sdk.trace.export import SpanExportResult
from rich.console import Console

from spansieve.config.errors import Failure, UsageError
from spansieve.tools.demo import agent, display
from spansieve.tools.importers.files import read_requests
from spansieve.tools.report.failures import failure_groups
from spansieve.tools.store import StoreExporter
from spansieve.tools.store.filters import Filter
from spansieve.tools.store.store import opened
from spansieve_model.signals import TRACES, Request

_ANY_PORT = "127.0.0.1:0"


def run(flags: list[str], data_dir: Path | None, export: list[str]) -> None:
    """`flags` are passed on to `serve`. Without `data_dir`, only the report stays on disk."""
    console, progress = Console(highlight=False), Console(stderr=True, highlight=False, markup=False)
    spans = agent.play(agent.start_tracing())
    if not spans:
        raise Failure("the OpenTelemetry SDK made no spans; unset OTEL_SDK_DISABLED")
    with tempfile.TemporaryDirectory(prefix="spansieve-demo-") as scratch:
        output = Path(scratch, "delivered.jsonl")
        flags = [*flags, f"--data-dir={data_dir or Path(scratch, 'data')}"]
        flags += [f"--export={destination}" for destination in (f"file:{output}", *export)]
        progress.print("Starting the sidecar...", style="dim")
        with _serving(flags, {} if data_dir else {"XDG_CONFIG_HOME": scratch}) as address:
            progress.print(f"Sending a scripted support agent's {len(spans)} spans to {address}...", style="dim")
            no_proxy = (("grpc.enable_http_proxy", 0),)
            exporter = OTLPSpanExporter(address, insecure=True, timeout=60, channel_options=no_proxy)  # type: ignore[arg-type]
            result = exporter.export(spans)
            exporter.shutdown()
            if result is not SpanExportResult.SUCCESS:
                raise Failure("the sidecar did not take the demo's spans")
        delivered = [request for _, request in read_requests(output)]
        display.show(console, spans, delivered)
        ending = _report(delivered, Path(scratch, "report"))
    if export:
        console.print(f"The masked traces also went to {', '.join(export)}.", markup=False)
    else:
        console.print("Next: run `spansieve serve`, and point your app's OTLP exporter at http://127.0.0.1:4318.")
    console.print(ending, markup=False, soft_wrap=True)


def _report(delivered: list[Request], folder: Path) -> str:
    """Write the page from a store of its own, so that it has no other traces. Return the demo's last lines."""
    with closing(StoreExporter(folder)) as exporter:
        for request in delivered:
            exporter.export(TRACES, request.SerializeToString())
    with opened(folder) as store:
        top = [f"Top failure: {group.title}\n" for group in failure_groups(store, Filter(), 1).groups]
    page = Path(tempfile.mkdtemp(prefix="spansieve-demo-"), "report.html")
    command = [sys.executable, "-m", "spansieve", "report", f"--data-dir={folder}", f"--html={page}"]
    if (done := subprocess.run(command, capture_output=True, text=True, check=False)).returncode:
        raise Failure(f"the report was not written: {done.stderr.strip()}")
    return f"\n{''.join(top)}To read the conversations, open this report in a browser: {page}"


@contextmanager
def _serving(flags: list[str], variables: dict[str, str]) -> Iterator[str]:
    """Yield the sidecar's gRPC address. Leaving the block waits until the sidecar has delivered everything."""
    command = [sys.executable, "-m", "spansieve", "serve", *flags]
    command += ["--grpc", _ANY_PORT, "--http", _ANY_PORT, "--admin", _ANY_PORT]
    # The user's own token and certificates would lock the demo's agent out.
    environment = {name: value for name, value in os.environ.items() if not name.startswith("SPANSIEVE_ACCESS")}
    environment |= {"SPANSIEVE_ACCESS": "{}", **variables}
    with subprocess.Popen(command, env=environment, stderr=subprocess.PIPE, text=True, errors="replace") as process:
        events = _events(process)
        try:
            if ready := next((event for event in events if event["event"] == "ready"), None):
                yield ready["grpc"]
            else:
                process.wait()
        finally:
            process.terminate()
            rest = list(events)
    if not ready:
        raise (UsageError if process.returncode == UsageError.exit_status else Failure)("the sidecar did not start")
    problems = [event for event in rest if event["level"] in ("warning", "error")]
    for line in dict.fromkeys(f"{each['event']} {each.get('destination', '')}".strip() for each in problems):
        print(f"spansieve: {line}", file=sys.stderr)
    if process.returncode or any(event.get("items_left_in_spool") for event in rest):
        raise Failure("the sidecar did not deliver everything; check that each --export destination is running")


def _events(process: subprocess.Popen[str]) -> Iterator[dict[str, Any]]:
    """Yield the sidecar's log events. Its other output, such as a reason for not starting, goes to standard error."""
    for line in process.stderr or ():
        if line.startswith('{"time"'):
            yield json.loads(line)
        else:
            sys.stderr.write(line)
