"""Settings of trace assembly, and of the metrics that are computed from assembled traces."""

from typing import Annotated

from pydantic import AfterValidator, Field, FiniteFloat, PositiveInt

from spansieve.config.section import Section


def _ends_differ(ends: tuple[float, float]) -> tuple[float, float]:
    if ends[0] == ends[1]:
        raise ValueError("give the worst value and then the best, which must differ")
    return ends


WorstAndBest = Annotated[tuple[FiniteFloat, FiniteFloat], AfterValidator(_ends_differ)]


class AssembleSettings(Section):
    # A run is flagged `loop` once one tool call has had the same arguments and result this many times in a row.
    loop_calls: int = Field(default=3, ge=2)
    max_steps: PositiveInt = 50  # A run with more model calls than this is flagged `max_steps`.
    # The worst and best value of each score that your app does not send on a scale of 0 to 1: `{stars: [1, 5]}`.
    score_ranges: dict[str, WorstAndBest] = Field(default_factory=dict)


class MetricsSettings(Section):
    max_label_values: PositiveInt = 100  # Each label can have this many values. Later values become `_other`.
    max_series: PositiveInt = 500  # Each metric can have this many series. Later ones are merged under `_other`.
