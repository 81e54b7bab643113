from collections.abc import Iterator
from contextlib import closing, contextmanager
from datetime import UTC, datetime
from typing import Annotated

import typer

from spansieve.config.errors import UsageError
from spansieve.config.settings import Settings
from spansieve.server.data_dir import open_database
from spansieve.tools.cli.options import Yes, with_settings
from spansieve.tools.cli.output import Json, print_json, print_tables, remark
from spansieve.tools.report.tables import Table
from spansieve_exporters.spool import dead_letters
from spansieve_exporters.spool.database import SPOOL_FILE, Database

app = typer.Typer(name="dead-letters", help="What a destination refused for good.", no_args_is_help=True)
Only = Annotated[str | None, typer.Option("--destination", metavar="NAME", help="Only this destination's.")]


@app.command("list")
@with_settings()
def list_(settings: Settings, destination: Only = None, as_json: Json = False) -> None:
    """Count the dead letters by destination, signal and reason, with the first one's trace id.

    Example: spansieve dead-letters list --destination jaeger
    """
    with _database(settings) as database:
        rows = [
            each._asdict()
            | {"first": _moment(each.first), "last": _moment(each.last), "trace": dead_letters.example(database, each)}
            for each in dead_letters.summarise(database, destination)
        ]
    if not rows:
        remark("There are no dead letters.")
    elif as_json:
        print_json(rows)
    else:
        print_tables(Table("", list(rows[0]), [list(map(str, row.values())) for row in rows]))


@app.command()
@with_settings()
def resend(settings: Settings, destination: Only = None) -> None:
    """Queue them again. A running sidecar sends them at once, a stopped one when it starts.

    Example: spansieve dead-letters resend
    """
    with _database(settings) as database:
        remark(f"{dead_letters.resend(database, destination):,} items queued again.")


@app.command()
@with_settings()
def discard(settings: Settings, destination: Only = None, yes: Yes = False) -> None:
    """Delete them, which makes room in their queue.

    Example: spansieve dead-letters discard --yes
    """
    with _database(settings) as database:
        if yes or typer.confirm("Delete the dead letters for good?", abort=True, err=True):
            remark(f"{dead_letters.discard(database, destination):,} items deleted.")


@contextmanager
def _database(settings: Settings) -> Iterator[Database]:
    if not (settings.data_dir / SPOOL_FILE).exists():
        raise UsageError(f"{settings.data_dir} has no spool; give the --data-dir that `spansieve serve` uses")
    with closing(open_database(settings)) as database:
        yield database


def _moment(seconds: float) -> str:
    return datetime.fromtimestamp(seconds, UTC).isoformat(timespec="seconds")
