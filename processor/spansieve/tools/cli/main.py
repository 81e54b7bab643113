"""The list of commands, and the one place where a failure becomes an exit status."""

import inspect
import sys
from typing import Annotated, Any

import typer
from typer.core import TyperGroup

from spansieve.config.errors import Failure
from spansieve.tools.cli import dataset, dead_letters, experiment
from spansieve.tools.cli.check import check
from spansieve.tools.cli.compare import compare
from spansieve.tools.cli.demo import demo
from spansieve.tools.cli.doctor import doctor
from spansieve.tools.cli.erase import audit, erase, remask
from spansieve.tools.cli.failures import failures
from spansieve.tools.cli.feedback import feedback
from spansieve.tools.cli.options import Command
from spansieve.tools.cli.person import pseudonym, reveal
from spansieve.tools.cli.process import process
from spansieve.tools.cli.report import report
from spansieve.tools.cli.rules import rules
from spansieve.tools.cli.scan import measure, scan
from spansieve.tools.cli.serve import serve
from spansieve.tools.cli.show import show
from spansieve.tools.cli.traces import traces

_TASKS = {
    "Run the sidecar": ("demo", "serve", "check", "dead-letters"),
    "Work on saved traces": ("process", "doctor", "rules"),
    "Check masking": ("scan", "measure", "remask"),
    "Read stored traces": ("traces", "show", "failures", "report", "compare", "feedback"),
    "Run experiments": ("dataset", "experiment"),
    "Handle one person's data": ("pseudonym", "reveal", "erase", "audit"),
}


class _GroupedByTask(TyperGroup):
    """Lists commands under headings. Typer's Rich panels could too, but they cut flag names in a narrow terminal."""

    def format_commands(self, ctx: Any, formatter: Any) -> None:
        for heading, names in (_TASKS if ctx.parent is None else {"Commands": tuple(self.commands)}).items():
            with formatter.section(heading):
                formatter.write_dl([(name, str(self.commands[name].help).partition("\n")[0]) for name in names])


def _group(name: str, help: str, *commands: Command) -> typer.Typer:
    group = typer.Typer(
        name=name,
        help=help,
        cls=_GroupedByTask,
        no_args_is_help=True,
        add_completion=False,
        rich_markup_mode=None,
        pretty_exceptions_enable=False,  # they print local variables, which hold raw text
    )
    for command in commands:
        text = str(inspect.getdoc(command)).replace("Example:", "\b\nExample:")  # Typer wraps no paragraph after \b
        group.command(command.__name__.removesuffix("_"), help=text)(command)
    return group


app = _group(
    "spansieve",
    "Normalise, mask and score LLM traces on their way to Jaeger or Tempo.",
    *(demo, serve, check, process, doctor, rules, scan, measure, traces, show, report, compare, feedback),
    *(failures, pseudonym, reveal, erase, remask, audit),
)
app.add_typer(
    _group(
        "dead-letters",
        "List, resend or delete the data that a destination refused.",
        *(dead_letters.list_, dead_letters.resend, dead_letters.discard),
    )
)
app.add_typer(_group("dataset", "Turn stored traces into test cases.", dataset.add))
app.add_typer(
    _group("experiment", "Run a dataset through your app, and compare runs.", experiment.run, experiment.compare)
)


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
        sys.exit("spansieve: this program runs on Linux and macOS. On Windows, use WSL or the container image.")
    try:
        app(prog_name="spansieve")
    except (Failure, OSError) as error:
        typer.echo(f"spansieve: {error}", err=True)
        sys.exit(getattr(error, "exit_status", 1))
