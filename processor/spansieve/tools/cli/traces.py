from typing import Annotated

import typer

from spansieve.config.settings import Settings
from spansieve.tools.cli.options import with_settings
from spansieve.tools.cli.output import Json, print_json, print_tables, remark
from spansieve.tools.cli.selection import Selection, filled_store, with_filters
from spansieve.tools.report.traces import described, table
from spansieve.tools.store.filters import Filter

_TABLE_ROWS = 50


@with_settings()
@with_filters
def traces(
    selection: Selection,
    settings: Settings,
    limit: Annotated[int | None, typer.Option(min=1, max=10**9, metavar="N", help="List at most N traces.")] = None,
    as_json: Json = False,
) -> None:
    """List stored traces, newest first.

    By default the table has up to 50 traces, and the JSON output has all of them.

    Example: spansieve traces --flagged --since 2h
    """
    with filled_store(settings, status_if_empty=0) as store:
        chosen = selection.to_filter(settings, store)
        limit = limit or (None if as_json else _TABLE_ROWS)
        if chosen.search:  # a search opens each trace, so do it once, and only until there are enough
            found = store.traces(chosen, limit and limit + 1)
            chosen = Filter(mentions=(), or_ids=tuple(each.trace_id for each in found))
        matches = store.count(chosen)
        shown = min(matches, limit or matches)
        store.log("read", "traces", **selection.for_audit(settings), traces=shown)
        if not matches:
            remark("No stored trace matches." + " To find a personal value, use --mentions." * bool(selection.search))
        elif as_json:
            print_json(described(store, summary) for summary in store.traces(chosen, limit))
        else:
            print_tables(table(store, list(store.traces(chosen, shown))))
        if shown < matches:
            of_all = "" if selection.search else f" of {matches:,}"
            remark(f"These are the newest {shown:,}{of_all} traces; raise --limit to see more.")
