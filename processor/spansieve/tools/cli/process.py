import logging
import sys
import tempfile
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import Annotated, BinaryIO

import typer

from spansieve.config import logs
from spansieve.config.errors import UsageError
from spansieve.config.settings import Settings
from spansieve.tools.cli import options
from spansieve.tools.cli.options import Files, existing, with_settings
from spansieve.tools.importers.files import read_requests
from spansieve.tools.progress import progress
from spansieve_model.otlp_json import to_line
from spansieve_model.signals import Request, Signal


@with_settings("content", "names")
def process(
    settings: Settings,
    files: Files = None,
    output: Annotated[
        Path | None, typer.Option("-o", "--output", metavar="OUT", help="Write the result to this file.")
    ] = None,
    export: options.Export = None,
) -> None:
    """Normalise, mask and score saved traces and logs, as the sidecar would.

    The result is OTLP/JSON with one request per line. It goes to standard output unless you give -o or --export.

    Example: spansieve process saved.json -o masked.jsonl
    """
    from spansieve.server.in_process import InProcess

    files = existing(files)
    if export:
        from spansieve.server.destinations.once import export_all
        from spansieve.server.destinations.plan import plan_routes
        from spansieve.tools.store.exporter import open_store

        routes = plan_routes(settings, open_store)  # report a wrong destination before doing any work
    logs.set_up(logging.WARNING)
    with ExitStack() as stack:
        out = stack.enter_context(_writing(output)) if output or not export else None
        batch = stack.enter_context(InProcess(settings))
        with progress("Records") as advance:
            for signal, request in (each for path in files for each in read_requests(path)):
                batch.add(signal, request)
                advance(signal.count(request))
        results = _copied_to(out, batch.results())
        if export:
            export_all(settings, routes, results)
        else:
            for _ in results:
                pass
        typer.echo(batch.summary(), err=True)


def _copied_to(out: BinaryIO | None, results: Iterator[tuple[Signal, Request]]) -> Iterator[tuple[Signal, Request]]:
    for signal, request in results:
        if out:
            out.write(to_line(request).encode())
        yield signal, request


@contextmanager
def _writing(path: Path | None) -> Iterator[BinaryIO]:
    """Open the output. A regular file is replaced only after the new content is complete."""
    if path is None or str(path) == "-":
        yield sys.stdout.buffer
    elif path.is_dir() or not path.parent.is_dir():
        raise UsageError(f"-o {path} must name a file in a folder that exists")
    elif path.exists() and not path.is_file():  # such as /dev/null or a pipe, which must not be replaced
        with path.open("wb") as device:
            yield device
    else:
        path = path.resolve()
        with tempfile.TemporaryDirectory(dir=path.parent, prefix=".spansieve-") as folder:
            draft = Path(folder, path.name)
            with draft.open("wb") as file:
                yield file
            draft.replace(path)
