"""The sidecar's own metrics: enough to account for every item that it has acknowledged."""

import logging
from collections.abc import Mapping
from typing import Any

from prometheus_client import CollectorRegistry, Counter, Gauge, Histogram
from prometheus_client.core import GaugeMetricFamily

from spansieve.config.counters import Count, Counts
from spansieve_model.signals import SIGNALS

log = logging.getLogger(__name__)

_QUEUE = ("destination", "signal")
# Each name, less `spansieve_`, with its type, labels and help. `SpoolGauges` fills in the `GaugeMetricFamily` ones.
METRICS: dict[str, tuple[type, tuple[str, ...], str]] = {
    "received_items": (Counter, ("signal",), "Items that the sidecar received and acknowledged."),
    "refused_requests": (Counter, ("reason",), "Requests that the sidecar refused."),
    "unanswered_requests": (Counter, (), "Requests that were still not stored halfway through a shutdown."),
    "duplicate_spans": (Counter, (), "Resent spans, which were acknowledged but not exported a second time."),
    "generated_spans": (Counter, (), "Spans that the sidecar made, for scores or from calls reported only in logs."),
    "folded_spans": (Counter, (), "Spans that were merged into another, such as a score into the span it evaluates."),
    "shed_requests": (Counter, (), "Requests whose content was hashed because the workers were behind."),
    "config_info": (Gauge, ("hash",), "Always 1. The label is a keyed hash of the reloadable settings in use."),
    "config_reloads": (Counter, ("result",), "Attempts to reload the settings. The result is `applied` or `refused`."),
    "worker_restarts": (Counter, (), "Workers that were replaced after they died or hung."),
    "spool_repairs": (Counter, (), "Times that a damaged or deleted spool was rebuilt."),
    "delivered_items": (Counter, _QUEUE, "Items that a destination accepted."),
    "dropped_items": (Counter, (*_QUEUE, "reason"), "Acknowledged items that will not be delivered."),
    **{name: (Counter, (label,) if label else (), text) for name, label, text in (count.value for count in Count)},
    "acknowledge_seconds": (Histogram, (), "Time from a request's arrival to its acknowledgement."),
    "pending_bytes": (Gauge, (), "Size of the requests that are in memory and not yet masked."),
    "held_spans": (GaugeMetricFamily, (), "Spans that are waiting in the trace buffer."),
    "held_logs": (GaugeMetricFamily, (), "Log records that are waiting in the trace buffer."),
    "hold_age_seconds": (GaugeMetricFamily, (), "How long the oldest record in the trace buffer has waited."),
    "recovered_held_spans": (GaugeMetricFamily, (), "Spans that were already in the trace buffer at start-up."),
    "recovered_held_logs": (GaugeMetricFamily, (), "Log records that were already in the trace buffer at start-up."),
    "recovered_items": (GaugeMetricFamily, _QUEUE, "Items that were already queued or dead letters at start-up."),
    "queued_items": (GaugeMetricFamily, _QUEUE, "Items that are waiting in a destination's queue."),
    "dead_letters": (GaugeMetricFamily, _QUEUE, "Items that a destination refused."),
    "queue_bytes": (GaugeMetricFamily, ("destination",), "Compressed size of a queue and its dead letters."),
    "queue_age_seconds": (GaugeMetricFamily, ("destination",), "How long the oldest item in a queue has waited."),
}
Series = Mapping[tuple[str, ...], float]


class Health:
    def __init__(self, *, logs_failed_checks: bool = True) -> None:
        self.failed_checks: dict[str, int] = {}  # by "check: cause"
        self._logs_failed_checks = logs_failed_checks
        self.registry = CollectorRegistry()
        self.metrics = {
            name: kind(f"spansieve_{name}", text, labels, registry=self.registry)
            for name, (kind, labels, text) in METRICS.items()
            if kind is not GaugeMetricFamily
        }
        self._series: dict[tuple[str, tuple[str, ...]], Any] = {}  # A cache, because `labels()` is slow.
        for signal in SIGNALS:
            self.count("received_items", 0, signal)

    def count(self, name: str, amount: float = 1, *labels: str) -> None:
        if (series := self._series.get((name, labels))) is None:
            series = self._series[name, labels] = self.metrics[name].labels(*labels) if labels else self.metrics[name]
        if amount:
            series.inc(amount)

    def add(self, counts: Counts) -> None:
        for (count, label), amount in counts.items():
            if count is Count.CHECK_ERRORS:
                self._add_failed_check(label, int(amount))
            else:
                self.count(count.value[0], amount, *([label] if count.value[1] else []))

    def _add_failed_check(self, label: str, times: int) -> None:
        check, _, cause = label.partition(": ")
        if self._logs_failed_checks and label not in self.failed_checks:  # Log once: it may fail on every span.
            log.warning("a rule or scorer failed", extra={"check": check, "cause": cause})
        self.failed_checks[label] = self.failed_checks.get(label, 0) + times
        self.count("check_errors", times, check)

    def series(self, counter: str) -> Series:
        samples = (sample for family in self.metrics[counter].collect() for sample in family.samples)
        return {tuple(sample.labels.values()): sample.value for sample in samples if sample.name.endswith("_total")}

    def total(self, counter: str) -> int:
        return int(sum(self.series(counter).values()))
