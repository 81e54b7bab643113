from collections.abc import Iterator
from pathlib import Path
from typing import Annotated, Any

import typer

from spansieve.config.errors import Failure, UsageError
from spansieve.config.settings import Settings
from spansieve.tools.cli.options import with_settings
from spansieve.tools.cli.output import Json, print_json, remark
from spansieve.tools.cli.selection import Selection, filled_store, find_trace, with_filters
from spansieve.tools.experiments.dataset import append, line_from
from spansieve.tools.experiments.fake_values import FakeValues
from spansieve_exporters.console.text import counted

dataset = typer.Typer(name="dataset", help="Turn stored traces into test cases.", no_args_is_help=True)


@dataset.command()
@with_settings()
@with_filters
def add(
    selection: Selection,
    settings: Settings,
    file: Annotated[Path, typer.Argument(metavar="FILE", dir_okay=False, help="JSON Lines; made if missing.")],
    trace_ids: Annotated[list[str] | None, typer.Argument(metavar="[TRACE_ID]...", help="Or give filters.")] = None,
    limit: Annotated[int | None, typer.Option(min=1, max=10**9, metavar="N", help="Only the newest N traces.")] = None,
    invent: Annotated[bool, typer.Option("--invent", help="Swap pseudonyms for consistent invented values.")] = False,
    locale: Annotated[str, typer.Option(metavar="NAME", help="Of the invented values, such as ko_KR.")] = "en_US",
    as_json: Json = False,
) -> None:
    """Append each trace's masked input, output and flags to a dataset, unless it has them.

    Example: spansieve dataset add failures.jsonl --flagged --since 7d
    """
    if bool(trace_ids) == bool(selection.given() or limit):
        raise UsageError("choose the traces either by their ids, or by filters such as --flagged or --limit 100")
    inventor = FakeValues(locale) if invent else None
    with filled_store(settings) as store:
        if trace_ids:
            chosen = [find_trace(store, prefix) for prefix in trace_ids]
            what = {"trace_ids": [summary.trace_id for summary in chosen]}
        else:
            chosen = list(store.traces(selection.to_live_filter(settings, store), limit))[::-1]
            what = selection.for_audit(settings)
        store.log("export", "dataset add", **what, traces=len(chosen), file=file.resolve())

        def lines() -> Iterator[dict[str, Any]]:
            for summary in chosen:
                if line := line_from(summary, store.spans(summary.trace_id)):
                    yield inventor.case(line) if inventor else line

        added, repeated = append(file, lines())

    empty = len(chosen) - added - repeated
    if as_json:
        print_json([{"added": added, "already_there": repeated, "without_input": empty}])
    remark(f"Added {counted(added, 'case')} to {file}" + (f"; {repeated:,} already there." if repeated else "."))
    if not chosen:
        remark("No stored trace matches.")
    if empty:
        why = f"{counted(empty, 'trace')} had no user message: it was not captured, or content is hashed or dropped"
        if empty == len(chosen):
            raise Failure(why)
        remark(f"{why}.")
