from dataclasses import asdict
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from spansieve.config.errors import Failure, UsageError
from spansieve.config.settings import Settings
from spansieve.tools.cli.options import existing, with_settings
from spansieve.tools.cli.output import Json, print_json, print_lines, print_tables, remark
from spansieve.tools.cli.selection import Selection, filled_store, with_filters
from spansieve.tools.importers.files import read_requests
from spansieve.tools.report.tables import Table
from spansieve_exporters.console.text import counted
from spansieve_exporters.console.tree import labelled
from spansieve_model.json_values import as_shown

if TYPE_CHECKING:
    from spansieve.tools.rule_trial import RuleResult

_STYLES = {"flagged": "red", "failed": "yellow", "passed": "green"}


@with_settings("names")
@with_filters
def rules(
    selection: Selection,
    settings: Settings,
    files: Annotated[list[Path] | None, typer.Argument(metavar="FILE", help="Read these, not the store.")] = None,
    rule: Annotated[list[str] | None, typer.Option(metavar="NAME", help="Try only the rules that you name.")] = None,
    limit: Annotated[int, typer.Option(min=1, max=10**9, metavar="N", help="Read the newest N stored traces.")] = 1000,
    examples: Annotated[int, typer.Option(min=0, metavar="N", help="Show N spans for each rule and result.")] = 3,
    full: Annotated[bool, typer.Option("--full", help="Show each rule's inputs without shortening them.")] = False,
    as_json: Json = False,
) -> None:
    """Try your configuration's rules on saved or stored traces, and show what each rule matched.

    The exit status is 1 if a rule could not be evaluated.

    Example: spansieve rules saved.json --config rules.yaml
    """
    from spansieve.tools.rule_trial import RuleTrial

    known = [each.name for each in settings.rules]
    if not known:
        raise UsageError("there are no rules: give a --config that has `rules`")
    if unknown := sorted(set(rule or ()) - set(known)):
        raise UsageError(f"there is no rule {unknown[0]}. There are: {', '.join(known)}")
    if files and selection.given():
        raise UsageError("filters apply only to stored traces: give either filters or files")
    chosen = [each for each in settings.rules if not rule or each.name in rule]
    trial = RuleTrial(chosen, examples)
    if files:
        trial.on_saved(settings, (request for path in existing(files) for request in read_requests(path)))
    else:
        with filled_store(settings) as store:
            summaries = list(store.traces(selection.to_live_filter(settings, store), limit))
            store.log("read", "rules", **selection.for_audit(settings), traces=len(summaries))
            for summary in summaries:
                trial.on_stored(store.spans(summary.trace_id))
        if any(each.scope != "trace" for each in chosen):
            remark("Stored text is masked; in the sidecar, rules on tools and models see it raw.")
        if len(summaries) == limit:
            remark(f"Only the newest {limit:,} were tried; raise --limit for more.")
    results = list(trial.results.values())
    if as_json:
        print_json(map(asdict, results))
    else:
        _print(results, trial.traces, full)
    if failing := [each.rule for each in results if each.failed]:
        raise Failure(f"{counted(len(failing), 'rule')} failed: {', '.join(failing)}")


def _print(results: list["RuleResult"], traces: int, full: bool) -> None:
    counts = "checked", "passed", "flagged", "failed"
    rows = [
        [each.rule, each.scope, *(f"{getattr(each, name):,}" for name in counts), _remarks(each)] for each in results
    ]
    headings = ["rule", "scope", *(f">{name}" for name in counts), ""]
    print_tables(Table(f"Rules on {counted(traces, 'trace')}", headings, rows).without_empty_columns())
    for result in results:
        for match in sorted(result.matches, key=lambda match: list(_STYLES).index(match.result)):
            heading = f"{result.rule} {match.result}", _STYLES[match.result]
            print_lines([[], [heading, (f"  {match.trace_id}  ", "dim"), (match.span, "")]])
            if match.cause:
                print_lines(labelled("  ", "cause", match.cause, "yellow", True))
            for name, value in match.saw.items():
                print_lines(labelled("  ", name, as_shown(value), "", full))


def _remarks(result: "RuleResult") -> str:
    if not result.checked:
        return "nothing in its scope was seen"
    if not result.passed + result.flagged + result.failed:
        return "`when` never held"
    return "; ".join(f"{cause} ({count:,})" for cause, count in result.causes.items())
