from dataclasses import asdict
from enum import StrEnum
from typing import Annotated

import typer

from spansieve.config.settings import Settings
from spansieve.tools.cli.options import with_settings
from spansieve.tools.cli.output import Json, print_json, print_lines, print_tables, remark
from spansieve.tools.cli.report import Html
from spansieve.tools.cli.selection import Selection, filled_store, with_filters
from spansieve.tools.report import comparisons
from spansieve.tools.report.versions import compare_versions


class CompareBy(StrEnum):
    prompt_version = "prompt-version"
    model = "model"


@with_settings()
@with_filters
def compare(
    selection: Selection,
    settings: Settings,
    baseline: Annotated[str, typer.Argument(metavar="BASELINE", help="Compare against this prompt version or model.")],
    candidate: Annotated[str, typer.Argument(metavar="CANDIDATE", help="Assess this prompt version or model.")],
    by: Annotated[
        CompareBy | None,
        typer.Option(case_sensitive=False, help="Say what the two names are. By default, both are tried."),
    ] = None,
    worst: Annotated[int, typer.Option(min=0, max=1000, metavar="N", help="Show each side's N worst traces.")] = 5,
    html: Html = None,
    as_json: Json = False,
) -> None:
    """Compare two prompt versions, or two models, on the stored traces.

    Write a prompt version as VERSION or NAME@VERSION.

    Example: spansieve compare support@1 support@2 --since 7d --html compare.html
    """
    with filled_store(settings) as store:
        store.database.execute("BEGIN")  # read from one snapshot, so that no trace expires half-way
        versions = compare_versions(store, by, (baseline, candidate), selection.to_live_filter(settings, store), worst)
        what = selection.for_audit(settings) | {
            "baseline": versions.baseline.name,
            "candidate": versions.candidate.name,
        }
        store.log("export" if html else "read", "compare", **what, **({"file": html.resolve()} if html else {}))
    if as_json:
        print_json([asdict(versions)])
    else:
        print_tables(comparisons.sides(versions), comparisons.differences(versions))
        print_lines(comparisons.details(versions))
    if html:
        from spansieve.tools.report.pages import write_versions

        write_versions(html, versions)
        remark(f"Wrote {html}")
