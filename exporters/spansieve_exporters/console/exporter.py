"""The `console` destination: a tree for each trace, on standard output."""

from typing import TextIO

from rich.console import Console

from spansieve_exporters.console import tree
from spansieve_exporters.console.text import render
from spansieve_exporters.exporter import Exporter, SignalNotOffered
from spansieve_model import Record
from spansieve_model.signals import TRACES, Signal


class ConsoleExporter(Exporter):
    def __init__(self, stream: TextIO | None = None) -> None:
        self._console = Console(file=stream)

    def export(self, signal: Signal, body: bytes) -> int:
        if signal is not TRACES:
            raise SignalNotOffered("the console shows traces only")
        traces: dict[bytes, list[Record]] = {}
        for span in Record.spans_of(signal.parse(body)):
            traces.setdefault(span.message.trace_id, []).append(span)
        try:
            for spans in traces.values():
                self._console.file.write(render(self._console, [*tree.trace_lines(spans), []]))
            self._console.file.flush()
        except OSError:
            # Report the spans as rejected. A closed pipe never reopens, so retries would only fill the queue.
            return sum(map(len, traces.values()))
        return 0
