from typing import Annotated

import typer

from spansieve.config.settings import Settings
from spansieve.tools.cli.options import with_settings
from spansieve.tools.cli.output import Json, print_json, print_tables, remark
from spansieve.tools.cli.selection import Selection, filled_store, with_filters
from spansieve.tools.report import tables
from spansieve.tools.report.failures import described, failure_groups


@with_settings()
@with_filters
def failures(
    selection: Selection,
    settings: Settings,
    limit: Annotated[int, typer.Option(min=1, max=10_000, metavar="N", help="List at most N groups.")] = 20,
    as_json: Json = False,
) -> None:
    """Group the runs that went wrong in the same way, largest group first.

    Give a group's id to `traces --failure` to list its runs, or to `dataset add --failure` to make them test cases.

    Example: spansieve failures --since 7d
    """
    with filled_store(settings, status_if_empty=0) as store:
        store.database.execute("BEGIN")  # read from one snapshot, so that no example expires half-way
        found = failure_groups(store, selection.to_live_filter(settings, store), limit)
        store.log("read", "failures", **selection.for_audit(settings), traces=found.runs)
    if not found.groups:
        remark("No run that matches has failed or has a flag.")
    elif as_json:
        print_json(map(described, found.groups))
        if found.left_out:
            remark(tables.left_out(found.left_out))
    else:
        print_tables(tables.of_failures(found))
