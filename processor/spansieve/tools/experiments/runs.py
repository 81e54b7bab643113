"""Reads an experiment's runs from the store, where they are ordinary traces tagged with the experiment's name."""

from dataclasses import dataclass
from pathlib import Path

from spansieve.config.load import load_settings
from spansieve.config.settings import Settings
from spansieve.tools.store.filters import Filter
from spansieve.tools.store.store import Store
from spansieve_model.summary import Summary
from spansieve_semconv import attributes as keys

PathLike = Path | str
REPEATS = 5  # the fewest with which one broken case stands out even if a baseline run of it was wrong by chance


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
    missing_tools: tuple[str, ...] = ()  # `replay` had no result for these, so the run says nothing about the app


def run_of(store: Store, summary: Summary) -> Run:
    missing = (span.get(keys.SPANSIEVE_EXPERIMENT_MISSING_TOOLS) for span in store.spans(summary.trace_id))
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
        missing_tools=tuple(tool for tools in missing if tools for tool in str(tools).split(",")),
    )


def stored_runs(store: Store, experiment: str) -> list[Run]:
    return [run_of(store, summary) for summary in store.traces(Filter(experiment=experiment))][::-1]


def settings_for(config: PathLike | None, data_dir: PathLike | None, **flags: object) -> Settings:
    return load_settings(Path(config) if config else None, data_dir=data_dir, **flags)
