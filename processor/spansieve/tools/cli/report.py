from dataclasses import asdict
from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer

from spansieve.config.settings import Settings
from spansieve.tools.cli.options import with_settings
from spansieve.tools.cli.output import Json, print_json, print_tables, remark
from spansieve.tools.cli.selection import Selection, filled_store, with_filters
from spansieve.tools.report import tables
from spansieve.tools.report.confusions import confusions
from spansieve.tools.store.report import reporting

Html = Annotated[
    Path | None, typer.Option("--html", metavar="FILE", dir_okay=False, help="Write a standalone page with charts.")
]
_DAYS_BY_HOUR = 2


class GroupBy(StrEnum):
    model = "model"
    prompt_version = "prompt-version"
    tool = "tool"
    agent = "agent"
    session = "session"
    hour = "hour"
    day = "day"


@with_settings()
@with_filters
def report(
    selection: Selection,
    settings: Settings,
    by: Annotated[
        list[GroupBy] | None,
        typer.Option(
            case_sensitive=False, metavar="GROUP", help="Break the figures down by GROUP. You can give several."
        ),
    ] = None,
    limit: Annotated[int, typer.Option(min=1, max=10_000, metavar="N", help="Show at most N rows per table.")] = 50,
    html: Html = None,
    as_json: Json = False,
) -> None:
    """Summarise the latency, tokens, cost and quality of the stored traces.

    GROUP is model (the default), prompt-version, tool, agent, session, hour or day. By default, an HTML page
    groups by time as well.

    Example: spansieve report --by prompt-version --html report.html
    """
    with (
        filled_store(settings, status_if_empty=1 if html else 0) as store,
        reporting(store.database, selection.to_live_filter(settings, store)) as figures,
    ):
        if not figures.traces:
            remark("No stored trace with a model call, a tool run or an agent matches.")
            raise typer.Exit(1 if html else 0)
        what = selection.for_audit(settings) | {"traces": figures.traces} | ({"file": html.resolve()} if html else {})
        store.log("export" if html else "read", "report", **what)
        in_time = GroupBy.hour if figures.end - figures.start < _DAYS_BY_HOUR * 86_400e9 else GroupBy.day
        groupings = dict.fromkeys(by or ([GroupBy.model, in_time] if html else [GroupBy.model]))
        breakdowns = [figures.by(str(name), limit) for name in ("all", *groupings, "cost")]
        failures = figures.tool_failures(limit)
        confused = confusions(store, figures, limit)

    if html:
        from spansieve.tools.report.pages import write_report

        write_report(html, (figures.start, figures.end), selection.for_audit(settings), breakdowns, failures, confused)
        remark(f"Wrote {html}")
    if as_json:
        print_json({"by": each.by, "unit": each.unit} | asdict(group) for each in breakdowns for group in each.groups)
        print_json({"by": "tool-failure"} | asdict(failure) for failure in failures)
        print_json({"by": "tool-confusion"} | each.as_json() for each in confused)
        for each in breakdowns:
            if each.left_out:
                remark(f"By {each.by}: {each.left_out:,} more left out; raise --limit to see them.")
    elif not html:
        print_tables(
            *(table for each in breakdowns for table in tables.of_breakdown(each)),
            tables.tool_failures(failures),
            tables.confused_tools(confused),
        )
