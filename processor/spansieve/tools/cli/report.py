from dataclasses import asdict
from pathlib import Path
from typing import Annotated

import typer

from spansieve.config.settings import Settings
from spansieve.tools.cli.options import with_settings
from spansieve.tools.cli.output import Json, print_json, print_tables, remark
from spansieve.tools.cli.selection import Selection, attribute_key, filled_store, with_filters
from spansieve.tools.report import tables
from spansieve.tools.report.failures import described, failure_groups
from spansieve.tools.store.attributes import NONE, SHORT_NAMES
from spansieve.tools.store.masking import masking
from spansieve.tools.store.report import GROUPINGS, reporting

Html = Annotated[
    Path | None, typer.Option("--html", metavar="FILE", dir_okay=False, help="Write a standalone page with charts.")
]
_DAYS_BY_HOUR, _FAILURES = 2, 10


@with_settings()
@with_filters
def report(
    selection: Selection,
    settings: Settings,
    by: Annotated[
        list[str] | None,
        typer.Option(metavar="GROUP", help="Break the figures down by GROUP. You can give several."),
    ] = None,
    limit: Annotated[int, typer.Option(min=1, max=10_000, metavar="N", help="Show at most N rows per table.")] = 50,
    html: Html = None,
    as_json: Json = False,
) -> None:
    """Summarise the cost, latency, quality, failures and masking of the stored traces.

    GROUP is model (the default), prompt-version, tool, agent, user, service, session, hour, day, cost, or the key of
    an attribute of a span, its root or its resource. By default, an HTML page groups by time as well. With --by and no
    --html, failures and masking are left out.

    Example: spansieve report --by team --by user --html report.html
    """
    asked = [name.lower() if name.lower() in GROUPINGS | SHORT_NAMES else attribute_key(name) for name in by or ()]
    with (
        filled_store(settings, status_if_empty=1 if html else 0) as store,
        reporting(store.database, chosen := selection.to_live_filter(settings, store)) as figures,
    ):
        if not figures.traces:
            remark("No stored trace with a model call, a tool run or an agent matches.")
            raise typer.Exit(1 if html else 0)
        what = selection.for_audit(settings) | {"traces": figures.traces} | ({"file": html.resolve()} if html else {})
        store.log("export" if html else "read", "report", **what)
        in_time = "hour" if figures.end - figures.start < _DAYS_BY_HOUR * 86_400e9 else "day"
        groupings = dict.fromkeys(
            ["all", *(asked or (["model", in_time] if html else ["model"])), *["cost"] * bool(html)]
        )
        breakdowns = [figures.by(name, limit) for name in groupings]
        more: list[tables.Table] = []
        lines: list[dict[str, object]] = []
        if html or not by:
            failures, masked = failure_groups(store, chosen, min(limit, _FAILURES)), masking(store, chosen)
            more = [tables.of_failures(failures), *tables.of_masking(masked)]
            lines = [*({"by": "failure"} | described(group) for group in failures.groups), *masked.as_json()]

    for each in breakdowns:
        if each.by not in GROUPINGS and [group.group for group in each.groups] == [NONE]:
            remark(f"No trace that matches has {each.by}. `spansieve show ID --json` lists a trace's attributes.")
    if html:
        from spansieve.tools.report.pages import write_report

        write_report(html, (figures.start, figures.end), selection.for_audit(settings), breakdowns, more)
        remark(f"Wrote {html}")
    if as_json:
        print_json({"by": each.by, "unit": each.unit} | asdict(group) for each in breakdowns for group in each.groups)
        print_json(lines)
        for each in breakdowns:
            if each.left_out:
                remark(f"By {each.by}: {tables.left_out(each.left_out)}")
    elif not html:
        print_tables(*(table for each in breakdowns for table in tables.of_breakdown(each)), *more)
