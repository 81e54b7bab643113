"""Fill a local store, and run its commands in this process, to avoid a start-up for each command."""

import contextlib
import functools
import io
import json
from dataclasses import dataclass
from unittest import mock

import typer

from spansieve.tools.cli.main import main
from spansieve.tools.store import StoreExporter
from spansieve.tools.store.filters import Filter
from spansieve.tools.store.store import opened
from spansieve_model.signals import TRACES
from support.otlp import agent, chat, traces
from support.runs import tool

# Building the parser takes longer than most commands do.
_get_command = functools.cache(typer.main.get_command)


@dataclass
class Finished:
    status: int
    out: str
    err: str

    def json(self):
        assert self.status == 0, self.err
        return [json.loads(line) for line in self.out.splitlines()]

    def ids(self):
        return [line["trace_id"] for line in self.json()]


def command(data_dir, *words):
    out, err = io.StringIO(), io.StringIO()
    with (
        mock.patch("sys.argv", ["spansieve", *map(str, words), "--data-dir", str(data_dir)]),
        mock.patch("typer.main.get_command", _get_command),
        mock.patch("sys.stdin", io.StringIO()),
        contextlib.redirect_stdout(out),
        contextlib.redirect_stderr(err),
    ):
        try:
            main()
        except SystemExit as ended:
            return Finished(ended.code, out.getvalue(), err.getvalue())


def turn(question="Where is my order?", result="shipped", root=None, call=None, service="shop"):
    """A request with one agent run: its root, a model call and a tool run."""
    top = agent(root)
    spans = chat(question, "On its way", top, call), tool("find_order", {"id": 7}, result, top)
    return traces(top, *spans, service=service)


def trace_id(request):
    return next(TRACES.items(request)).trace_id.hex()


def keep(data_dir, *requests, **limits):
    """Store the requests as they are."""
    with contextlib.closing(StoreExporter(data_dir, **limits)) as exporter:
        for request in requests:
            exporter.export(TRACES, request.SerializeToString())
    return data_dir


def summaries(data_dir, **conditions):
    with opened(data_dir) as store:
        return list(store.traces(Filter(**conditions)))
