"""`python -m spansieve.demo.agent` sends the demo agent's spans to OTEL_EXPORTER_OTLP_ENDPOINT."""

import os
import signal
import threading
from typing import Annotated

import typer
from opentelemetry.sdk.trace.export import SpanExporter, SpanExportResult

from spansieve.tools.demo.agent import play, start_tracing


def _exporter_from_environment() -> SpanExporter:
    protocol = os.environ.get("OTEL_EXPORTER_OTLP_TRACES_PROTOCOL") or os.environ.get("OTEL_EXPORTER_OTLP_PROTOCOL")
    endpoint = os.environ.get("OTEL_EXPORTER_OTLP_ENDPOINT", "")
    if protocol == "grpc" or (not protocol and endpoint.rstrip("/").endswith(":4317")):
        from opentelemetry.exporter.otlp.proto.grpc.trace_exporter import OTLPSpanExporter as OverGrpc

        return OverGrpc()
    from opentelemetry.exporter.otlp.proto.http.trace_exporter import OTLPSpanExporter as OverHttp

    return OverHttp()


def main(
    forever: Annotated[bool, typer.Option("--forever", help="Keep sending, even if an export fails.")] = False,
    pause: Annotated[float, typer.Option(min=0, metavar="SECONDS", help="Wait this long between rounds.")] = 5,
) -> None:
    """Send the demo agent's traces to OTEL_EXPORTER_OTLP_ENDPOINT."""
    stopped = threading.Event()
    signal.signal(signal.SIGTERM, lambda *_: stopped.set())  # a container's first process has no default handler
    finished, exporter = start_tracing(), _exporter_from_environment()
    while True:
        spans = play(finished)
        sent = exporter.export(spans) is SpanExportResult.SUCCESS
        typer.echo(f"Sent {len(spans)} spans." if sent else "Not sent: check OTEL_EXPORTER_OTLP_ENDPOINT.", err=True)
        if not forever or stopped.wait(pause):
            exporter.shutdown()
            raise typer.Exit(0 if sent or forever else 1)


if __name__ == "__main__":
    typer.run(main)
