import importlib
import json
import pkgutil
import sys
from contextlib import redirect_stdout
from dataclasses import asdict
from pathlib import Path
from typing import Annotated, Any

import typer

from spansieve.config.errors import Failure, UsageError
from spansieve.config.settings import Settings
from spansieve.tools.cli.options import Export, with_settings
from spansieve.tools.cli.output import Json, print_json, print_lines, print_tables, remark
from spansieve.tools.cli.report import Html
from spansieve.tools.cli.selection import filled_store
from spansieve.tools.experiments.comparison import compare_stored
from spansieve.tools.experiments.dataset import read_dataset
from spansieve.tools.experiments.runs import REPEATS
from spansieve.tools.report import comparisons, exchanges, tables


@with_settings("content", "names")
def run(
    settings: Settings,
    dataset: Annotated[Path, typer.Argument(metavar="DATASET", help="Read the cases from this JSON Lines file.")],
    target: Annotated[str, typer.Option(metavar="MODULE:FUNCTION", help="Call this with each case's input.")],
    name: Annotated[str, typer.Option("--name", metavar="NAME", help="Store the runs under this name.")],
    evaluator: Annotated[
        list[str] | None,
        typer.Option(metavar="MODULE:FUNCTION", help="Score each run with this. You can give several."),
    ] = None,
    repeats: Annotated[int, typer.Option(metavar="N", help="Run each case N times.")] = REPEATS,
    tool_result: Annotated[
        list[str] | None,
        typer.Option(metavar="TOOL=JSON", help="Replay this for a call that a case lacks. You can give several."),
    ] = None,
    concurrency: Annotated[int, typer.Option(metavar="N", help="Run up to N cases at once.")] = 4,
    replace: Annotated[bool, typer.Option("--replace", help="Replace a stored experiment of the same name.")] = False,
    export: Export = None,
    as_json: Json = False,
) -> None:
    """Run each case of a dataset through your app, score the result, and store the masked trace.

    An evaluator's parameter names, such as `outputs` and `reference_outputs`, say what it is given. The target and the
    evaluators may be async.

    Example: spansieve experiment run cases.jsonl --name v2 --target app:answer
    """
    from spansieve.tools.experiments import tracing
    from spansieve.tools.experiments.experiment import Plan, run_plan

    cases = read_dataset(dataset)
    supplied = dict(map(_tool_result, tool_result or ()))
    tracing.install()  # before the app is imported, so that it cannot set up an exporter of raw spans
    sys.path.insert(0, str(Path.cwd()))
    with redirect_stdout(sys.stderr if as_json else sys.stdout):  # keep the app's own output out of the JSON
        app = _load("--target", target)
        evaluators = [_load("--evaluator", each) for each in evaluator or ()]
        plan = Plan(name, repeats, concurrency, replace, export=bool(export), tool_results=supplied)
        runs, problem = run_plan(settings, plan, cases, app, evaluators)
    if as_json:
        print_json(map(asdict, runs))
    else:
        print_tables(*tables.of_runs(name, runs))
    if problem:
        raise problem


def _tool_result(option: str) -> tuple[str, Any]:
    tool, _, result = option.partition("=")
    try:
        return tool.strip(), json.loads(result)
    except (ValueError, RecursionError):
        raise UsageError("""write --tool-result as TOOL=JSON, such as 'pay={"ok": true}' or 'pay="done"'""") from None


def _load(option: str, reference: str) -> Any:
    path, _, function = reference.rpartition(":")
    module = ".".join(Path(path.removesuffix(".py")).parts)
    if not function or not all(part.isidentifier() for part in module.split(".")):
        raise UsageError(f"write {option} as module:function, for a module that can be imported from here")
    try:
        importlib.import_module(module)
    except Exception as error:
        raise UsageError(f"{option} {reference}: importing it raised {type(error).__name__}: {error}") from None
    try:
        return pkgutil.resolve_name(f"{module}:{function}")
    except (AttributeError, ValueError):
        raise UsageError(f"{option} {reference}: {module} has no {function}") from None


@with_settings()
def compare(
    settings: Settings,
    baseline: Annotated[str, typer.Argument(metavar="BASELINE", help="Compare against the experiment of this name.")],
    candidate: Annotated[str, typer.Argument(metavar="CANDIDATE", help="Assess the experiment of this name.")],
    fail_on_regression: Annotated[
        bool, typer.Option("--fail-on-regression", help="Exit with status 1 if quality is worse or a case broke.")
    ] = False,
    html: Html = None,
    as_json: Json = False,
) -> None:
    """Compare two stored experiments, case by case.

    Example: spansieve experiment compare v1 v2 --fail-on-regression
    """
    with filled_store(settings) as store:
        comparison = compare_stored(store, baseline, candidate, html.resolve() if html else None)
        cases = exchanges.of_cases(store, comparison) if html else {}
    if as_json:
        print_json([asdict(comparison) | {"regressions": comparison.regressions}])
    else:
        print_tables(
            comparisons.side_by_side(comparison),
            comparisons.changed_cases(comparison),
            tables.not_judged(comparison.not_judged),
        )
        print_lines([[], [(comparisons.outcome(comparison), "bold red" if comparison.regressions else "bold")]])
    if html:
        from spansieve.tools.report.pages import write_comparison

        write_comparison(html, comparison, cases)
        remark(f"Wrote {html}")
    if fail_on_regression:
        comparison.require_judged()
        if comparison.regressions:
            raise Failure(f"{candidate} is a regression from {baseline}")
