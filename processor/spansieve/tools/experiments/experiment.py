"""Run a dataset through an app, and keep the masked traces."""

import logging
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from spansieve.config.errors import Failure, UsageError
from spansieve.config.keys import load_key
from spansieve.config.settings import Settings
from spansieve.tools.experiments.dataset import Case, read_dataset
from spansieve.tools.experiments.evaluators import Function, check_replay, check_signatures, checked_name
from spansieve.tools.experiments.runs import REPEATS, PathLike, Run, settings_for, stored_runs
from spansieve.tools.progress import progress
from spansieve.tools.store import write
from spansieve.tools.store.database import transaction
from spansieve.tools.store.exporter import open_store
from spansieve.tools.store.filters import Filter
from spansieve.tools.store.store import opened
from spansieve_model.signals import TRACES, Request
from spansieve_semconv import attributes as keys

log = logging.getLogger(__name__)

MAX_CONCURRENCY = 256


@dataclass(frozen=True, slots=True)
class Plan:
    name: str
    repeats: int
    concurrency: int
    replace: bool
    export: bool
    tool_results: Mapping[str, Any]


def run_experiment(
    dataset: PathLike | Iterable[Case],
    target: Function,
    evaluators: Sequence[Function] = (),
    *,
    name: str,
    repeats: int = REPEATS,
    concurrency: int = 4,
    replace: bool = False,
    export: Sequence[str] = (),
    tool_results: Mapping[str, Any] | None = None,
    config: PathLike | None = None,
    data_dir: PathLike | None = None,
) -> list[Run]:
    """Run each case under a trace, score it, and store it masked. A target that raises only fails its own run.

    If an evaluator raised or an export failed, this raises Failure after all runs are stored.
    """
    settings = settings_for(config, data_dir, export=list(export))
    cases = read_dataset(dataset) if isinstance(dataset, Path | str) else list(dataset)
    plan = Plan(name, repeats, concurrency, replace, export=bool(export), tool_results=tool_results or {})
    runs, problem = run_plan(settings, plan, cases, target, evaluators)
    if problem:
        raise problem
    return runs


def run_plan(
    settings: Settings, plan: Plan, cases: list[Case], target: Function, evaluators: Sequence[Function]
) -> tuple[list[Run], Failure | None]:
    """Return the stored runs, and a Failure for the caller to raise after it has shown them."""
    from spansieve.normalise.normaliser import Normaliser
    from spansieve.pipeline.pipeline import Pipeline
    from spansieve.server.destinations.once import export_all
    from spansieve.server.destinations.plan import plan_routes
    from spansieve.server.in_process import InProcess
    from spansieve.tools.experiments.tracing import Runner

    _check(settings, plan)
    check_signatures(target, list(evaluators))
    check_replay(target, cases)
    cases = _with_ids(settings, cases)
    name, planned = plan.name, len(cases) * plan.repeats
    routes = plan_routes(settings, open_store) if plan.export else []  # report a wrong destination before any run
    pipeline = Pipeline(settings, load_key(settings))
    if pipeline.mask_attribute(keys.SPANSIEVE_EXPERIMENT_NAME, name) != name:
        raise UsageError("the experiment's name looks like personal data and would be masked: choose another")
    with InProcess(settings) as batch:
        with progress(name, planned) as advance:
            done, normalise = lambda: advance(1), Normaliser(settings.normalise)
            runner = Runner(name, target, evaluators, plan.concurrency, plan.tool_results, done, normalise)
            requests = runner.run(cases, plan.repeats)
        # Masking waits until every case is done, since it would slow those still running and so skew their latency.
        while requests:
            batch.add(TRACES, requests.pop())
        masked = [request for signal, request in batch.results() if signal is TRACES]
        for failure in batch.failed_checks():
            log.warning("a rule or scorer failed: %s", failure)
    runs = _store(settings, name, masked)
    problems = [  # a fault quotes a line of the evaluator's source, which may contain a personal value
        f"the evaluator {pipeline.mask(fault)} ({count} of {len(runs)} runs)"
        for fault, count in Counter(runner.faults).items()
    ]
    if len(runs) < planned:
        problems.append(f"only {len(runs)} of {planned} runs are in the store: raise store.max_mb")
    if plan.export:
        with opened(settings.data_dir) as store:
            store.log("export", "experiment run", experiment=name, destinations=len(settings.export))
        try:
            export_all(settings, routes, ((TRACES, request) for request in masked))
        except Failure as failure:
            problems.append(str(failure))
    return runs, Failure("; ".join(problems)) if problems else None


def _check(settings: Settings, plan: Plan) -> None:
    name = checked_name("an experiment's name", plan.name)
    if plan.repeats < 1 or not 1 <= plan.concurrency <= MAX_CONCURRENCY:
        raise UsageError(f"repeats must be 1 or more, and concurrency from 1 to {MAX_CONCURRENCY}")
    with opened(settings.data_dir) as store:
        if not plan.replace and store.count(Filter(experiment=name)):
            raise UsageError(f"the store already has an experiment named {name}: choose another name, or --replace it")


def _with_ids(settings: Settings, cases: list[Case]) -> list[Case]:
    """Give every case an id. A made id is a keyed digest, since a case that someone typed may contain real data."""
    if not cases:
        raise UsageError("the dataset has no cases; add some with `spansieve dataset add`")
    key = load_key(settings)
    cases = [
        case if case.id else replace(case, id=f"case-{key.digest('case', case.fingerprint())[:12]}") for case in cases
    ]
    first: dict[str | None, int] = {}
    for number, case in enumerate(cases, 1):
        if first.setdefault(case.id, number) != number:
            raise UsageError(f"cases {first[case.id]} and {number} cannot be told apart: give each its own `id`")
    return cases


def _store(settings: Settings, name: str, masked: list[Request]) -> list[Run]:
    with opened(settings.data_dir) as store:
        # One transaction, so that the old runs are deleted only if the new ones are stored.
        with transaction(store.database):
            if replaced := store.remove(Filter(experiment=name)):
                store.log("erase", "experiment run", experiment=name, traces=replaced)
            for request in masked:
                write.add(store.database, request)
        open_store(settings).close()  # closing enforces the store's limits
        return stored_runs(store, name)
