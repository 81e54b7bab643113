"""The list of commands, and the one place where a failure becomes an exit status."""

import sys
from typing import Annotated

import typer

from spansieve.config.errors import Failure
from spansieve.tools.cli import dead_letters
from spansieve.tools.cli.check import check
from spansieve.tools.cli.compare import compare
from spansieve.tools.cli.dataset import dataset
from spansieve.tools.cli.demo import demo
from spansieve.tools.cli.doctor import doctor
from spansieve.tools.cli.erase import audit, erase
from spansieve.tools.cli.experiment import experiment
from spansieve.tools.cli.feedback import feedback
from spansieve.tools.cli.person import pseudonym, reveal
from spansieve.tools.cli.process import process
from spansieve.tools.cli.report import report
from spansieve.tools.cli.rules import rules
from spansieve.tools.cli.scan import measure, scan
from spansieve.tools.cli.serve import serve
from spansieve.tools.cli.show import show
from spansieve.tools.cli.traces import traces

app = typer.Typer(
    help="Normalise, mask and score LLM traces on their way to Jaeger or Tempo.",
    no_args_is_help=True,
    add_completion=False,
    rich_markup_mode=None,
    pretty_exceptions_enable=False,  # they print local variables, which hold raw text
)
for command in (demo, serve, process, doctor, scan, measure, check, rules, traces, show, report, compare, feedback):
    app.command()(command)
for command in (pseudonym, reveal, erase, audit):
    app.command()(command)
for group in (dead_letters.app, dataset, experiment):
    app.add_typer(group)


def _print_version(wanted: bool) -> None:
    if wanted:
        from importlib.metadata import version  # slow to import

        typer.echo(f"spansieve {version('spansieve')}")
        raise typer.Exit


_VERSION = typer.Option("--version", callback=_print_version, is_eager=True, help="Print the version.")


@app.callback()
def _options(_: Annotated[bool, _VERSION] = False) -> None:
    pass


def main() -> None:
    if sys.platform == "win32":
        sys.exit("spansieve: it runs on Linux and macOS. On Windows, use WSL or the container image.")
    try:
        app(prog_name="spansieve")
    except (Failure, OSError) as error:
        typer.echo(f"spansieve: {error}", err=True)
        sys.exit(getattr(error, "exit_status", 1))
