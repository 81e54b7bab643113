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
    Path | None, typer.Option("--html", metavar="FILE", dir_okay=False, help="Write a self-contained page with charts.")
]
_DAYS_BY_HOUR = 2


class By(StrEnum):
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
        list[By] | None,
        typer.Option(case_sensitive=False, help="Repeatable. Default: model, and with --html time too."),
    ] = None,
    limit: Annotated[int, typer.Option(min=1, max=10_000, metavar="N", help="Most rows in each table.")] = 50,
    html: Html = None,
    as_json: Json = False,
) -> None:
    """Latency, tokens, cost and quality of the stored traces.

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
        in_time = By.hour if figures.end - figures.start < _DAYS_BY_HOUR * 86_400e9 else By.day
        groupings = dict.fromkeys(by or ([By.model, in_time] if html else [By.model]))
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
        print_json({"by": "tool-confusion"} | asdict(each) for each in confused)
        for each in breakdowns:
            if each.left_out:
                remark(f"By {each.by}: {each.left_out:,} more left out; raise --limit to see them.")
    elif not html:
        print_tables(
            *(table for each in breakdowns for table in tables.of_breakdown(each)),
            tables.tool_failures(failures),
            tables.confused_tools(confused),
        )
