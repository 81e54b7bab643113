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


@with_settings()
@with_filters
def add(
    selection: Selection,
    settings: Settings,
    file: Annotated[Path, typer.Argument(metavar="FILE", dir_okay=False, help="Create or add to this dataset.")],
    trace_ids: Annotated[list[str] | None, typer.Argument(metavar="TRACE_ID", help="Add these traces.")] = None,
    limit: Annotated[int | None, typer.Option(min=1, max=10**9, metavar="N", help="Add the newest N traces.")] = None,
    fake: Annotated[bool, typer.Option("--invent", help="Replace each pseudonym with a consistent fake.")] = False,
    locale: Annotated[str, typer.Option(metavar="NAME", help="Use this locale, such as ko_KR, for fakes.")] = "en_US",
    as_json: Json = False,
) -> None:
    """Add stored traces to a JSON Lines dataset, as test cases.

    A case has the trace's masked input, history, tool results, output and user id, and its flags.

    Choose the traces either by id or with filters. Cases that the dataset already has are skipped.

    Example: spansieve dataset add failures.jsonl --flagged --since 7d
    """
    if bool(trace_ids) == bool(selection.given() or limit):
        raise UsageError("choose the traces either by their ids, or by filters such as --flagged or --limit 100")
    fakes = FakeValues(locale) if fake else None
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
                    yield fakes.case(line) if fakes else line

        added, duplicates = append(file, lines())

    empty = len(chosen) - added - duplicates
    if as_json:
        print_json([{"added": added, "already_there": duplicates, "without_input": empty}])
    remark(f"Added {counted(added, 'case')} to {file}" + (f"; {duplicates:,} already there." if duplicates else "."))
    if not chosen:
        remark("No stored trace matches.")
    if empty:
        why = f"{counted(empty, 'trace')} had no user message: it was not captured, or content is hashed or dropped"
        if empty == len(chosen):
            raise Failure(why)
        remark(f"{why}.")
