"""The stages of one policy, in order. Scores and hashes need raw text, so masking comes last."""

import time
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from importlib.metadata import entry_points
from typing import Any, TypeVar

from spansieve.checks.scorer import ENTRY_POINT_GROUP, Scorer
from spansieve.config.counters import Count, Counters
from spansieve.config.keys import Key
from spansieve.config.scores import ScoreSettings
from spansieve.config.settings import Policy
from spansieve.detect.detector import Detector
from spansieve.mask.masker import Masker
from spansieve.normalise.copies import Copies
from spansieve.normalise.normaliser import Normaliser
from spansieve.normalise.price.pricer import Pricer
from spansieve.normalise.prompt_hash import Hasher
from spansieve.pipeline import warm_up
from spansieve_model import Kind, Record, mentions
from spansieve_model.cache import Budget
from spansieve_model.key_patterns import KeyPatterns
from spansieve_model.signals import METRICS, TRACES, Request, Signal
from spansieve_semconv.attributes import SPANSIEVE_CHECKED

T = TypeVar("T")


class Shared:
    """Policies with equal settings for a stage share it. Maskers are never shared, since their caches hold results."""

    def __init__(self, cache_bytes: float) -> None:
        self.budget = Budget(cache_bytes)
        self._built: dict[str, Any] = {}

    def get(self, settings: object, build: Callable[[], T]) -> T:
        if (name := repr(settings)) not in self._built:
            self._built[name] = build()
        built: T = self._built[name]
        return built


def _unless_masked(stage: Callable[[Record], None], record: Record) -> None:
    if SPANSIEVE_CHECKED not in record:  # An earlier sidecar has masked the text.
        stage(record)


class Stages:
    def __init__(self, policy: Policy, key: Key, counters: Counters, shared: Shared) -> None:
        detector = shared.get((policy.names, policy.detect), lambda: Detector(policy))
        self.masker = Masker(policy, key, counters, detector, shared.budget)
        self._counters = counters
        self._marks_mentions = not mentions.are_dropped(policy.mask.drop_keys)
        normaliser = Normaliser(policy.normalise)
        self._copies = Copies(KeyPatterns(policy.mask.drop_keys), normaliser)
        self._stages: dict[str, Callable[[Record], None]] = {
            "normalise": self._copies.normalise if policy.mask.drop_keys else normaliser,
            "price": shared.get(policy.prices, lambda: Pricer(policy.prices)),
            "hash": partial(_unless_masked, Hasher(key, self.masker.to_types)),
            "score": shared.get(
                (policy.scores, policy.rules, policy.names, policy.detect),
                lambda: Scorer(policy.scores, policy.rules, key, counters, self.masker.to_types),
            ),
        }

    def warm_up(self, key: Key) -> None:
        """Run sample traffic through the stages. A team's own scorers and rules are left out, so they never see it."""
        request = warm_up.sample()
        records = [Record(span) for span in TRACES.items(request)]
        built_in = ScoreSettings(disable=tuple(entry_points(group=ENTRY_POINT_GROUP).names))
        stages = self._stages | {"score": Scorer(built_in, (), key, Counters())}
        with suppress(Exception):  # real traffic will hit the same fault, and it is counted then
            for stage in stages.values():
                for record in records:
                    stage(record)
            self._copies.take_back()
            self.masker.mask(TRACES, request, records)

    def run(self, signal: Signal, request: Request, hide_content: bool) -> list[Record]:
        """Change the request in place. If this raises, the request may still hold raw text."""
        if signal is TRACES:
            mentions.unmark(request)
        records = [] if signal is METRICS else [Record(item) for item in signal.items(request)]
        wanted = records
        for name, stage in self._stages.items():
            start = time.perf_counter()
            for record in wanted:
                try:
                    stage(record)
                except Exception:  # the record loses what this stage adds, and nothing else
                    self._counters.add(Count.STAGE_ERRORS, name)
            wanted = [record for record in wanted if record.kind is not Kind.NOT_LLM]  # normalising has set the kind
            self._counters.add(Count.STAGE_SECONDS, name, time.perf_counter() - start)
        self._copies.take_back()
        start = time.perf_counter()
        self.masker.mask(signal, request, records, hide_content=hide_content)
        if signal is TRACES and self._marks_mentions:  # LLM spans get their mention attributes later, in assembly
            mentions.mark(request, [record.kind is Kind.NOT_LLM for record in records])
        self._counters.add(Count.STAGE_SECONDS, "mask", time.perf_counter() - start)
        return records
