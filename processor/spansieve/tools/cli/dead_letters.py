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

Only = Annotated[str | None, typer.Option("--destination", metavar="NAME", help="Act on this destination only.")]


@with_settings()
def list_(settings: Settings, destination: Only = None, as_json: Json = False) -> None:
    """Count the dead letters by destination, signal and reason, and show an example trace id for each count.

    The backend's message is masked. Those that failed with a retryable status are retried every minute.

    Example: spansieve dead-letters list --destination jaeger
    """
    with _database(settings) as database:
        rows = [
            each._asdict()
            | {"first": _moment(each.first), "last": _moment(each.last), "trace": dead_letters.example(database, each)}
            | {"is_retried": bool(each.is_retried)}
            for each in dead_letters.summarise(database, destination)
        ]
    if not rows:
        remark("There are no dead letters.")
    elif as_json:
        print_json(rows)
    else:
        print_tables(Table("", list(rows[0]), [list(map(str, row.values())) for row in rows]))


@with_settings()
def resend(settings: Settings, destination: Only = None) -> None:
    """Queue the dead letters again. A running sidecar sends them at once; a stopped one, when it starts.

    Example: spansieve dead-letters resend
    """
    with _database(settings) as database:
        remark(f"{dead_letters.resend(database, destination):,} items queued again.")


@with_settings()
def discard(settings: Settings, destination: Only = None, yes: Yes = False) -> None:
    """Delete the dead letters, which frees their space in the destination's queue.

    Example: spansieve dead-letters discard --yes
    """
    with _database(settings) as database:
        if yes or typer.confirm("Delete the dead letters permanently?", abort=True, err=True):
            remark(f"{dead_letters.discard(database, destination):,} items deleted.")


@contextmanager
def _database(settings: Settings) -> Iterator[Database]:
    if not (settings.data_dir / SPOOL_FILE).exists():
        raise UsageError(f"{settings.data_dir} has no spool; give the --data-dir that `spansieve serve` uses")
    with closing(open_database(settings)) as database:
        yield database


def _moment(seconds: float) -> str:
    return datetime.fromtimestamp(seconds, UTC).isoformat(timespec="seconds")
