"""Reads an experiment's runs from the store, where they are ordinary traces tagged with the experiment's name."""

from dataclasses import dataclass
from pathlib import Path

from spansieve.config.load import load_settings
from spansieve.config.settings import Settings
from spansieve.tools.store.filters import Filter
from spansieve.tools.store.store import Store
from spansieve_model.summary import Summary

PathLike = Path | str


@dataclass(frozen=True, slots=True)
class Run:
    """One case, run once."""

    case: str
    repeat: int
    trace_id: str
    failed: bool
    flags: tuple[str, ...]
    scores: dict[str, float]
    seconds: float
    steps: int
    tokens: int
    cost_usd: float | None


def run_of(store: Store, summary: Summary) -> Run:
    return Run(
        case=summary.case_id or summary.trace_id,
        repeat=summary.repeat or 1,
        trace_id=summary.trace_id,
        failed=summary.failed,
        flags=summary.flags,
        scores=store.scores(summary.trace_id),
        seconds=summary.seconds,
        steps=summary.steps,
        tokens=summary.input_tokens + summary.output_tokens,
        cost_usd=summary.cost,
    )


def stored_runs(store: Store, experiment: str) -> list[Run]:
    return [run_of(store, summary) for summary in store.traces(Filter(experiment=experiment))][::-1]


def settings_for(config: PathLike | None, data_dir: PathLike | None, **flags: object) -> Settings:
    return load_settings(Path(config) if config else None, data_dir=data_dir, **flags)
