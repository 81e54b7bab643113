"""Settings of trace assembly, and of the metrics that are computed from assembled traces."""

import re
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


# The labels that the cost and token metrics have already, and those that Prometheus sets.
_TAKEN = """service_name gen_ai_provider_name gen_ai_request_model gen_ai_prompt_name gen_ai_prompt_version error_type
    gen_ai_token_modality le quantile job instance"""


def label_name(key: str) -> str:
    return re.sub(r"[./-]", "_", key)


def _make_labels(keys: tuple[str, ...]) -> tuple[str, ...]:
    names = list(map(label_name, keys))
    for name in names:
        if not re.fullmatch(r"[A-Za-z]\w*", name, re.ASCII):
            raise ValueError("a key must start with a letter, and have only ASCII letters, digits and _ . / -")
        if name in _TAKEN.split() or names.count(name) > 1:
            raise ValueError(f"the metrics would have the label {name} twice: remove its key")
    return keys


class MetricsSettings(Section):
    # Up to five attributes of the span, its root or its resource, to add as labels to the cost and token metrics.
    labels: Annotated[tuple[str, ...], Field(max_length=5), AfterValidator(_make_labels)] = ()
    max_label_values: PositiveInt = 100  # Each label can have this many values. Later values become `_other`.
    max_series: PositiveInt = 500  # Each metric can have this many series. Later ones are merged under `_other`.
