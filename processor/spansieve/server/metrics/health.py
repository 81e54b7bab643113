"""The sidecar's own metrics: enough to account for every item that it has acknowledged."""

import logging
import time
from collections.abc import Iterator, Mapping
from typing import Any

from prometheus_client import CollectorRegistry, Counter, Gauge, Histogram
from prometheus_client.core import GaugeMetricFamily
from prometheus_client.registry import Collector

from spansieve.config.counters import Count, Counts
from spansieve.server.spool import Spool
from spansieve_model.signals import SIGNALS

log = logging.getLogger(__name__)

_QUEUE = ("destination", "signal")
# Name after `spansieve_`: type, labels, help. Those of type `GaugeMetricFamily` are read from the spool at a scrape.
METRICS: dict[str, tuple[type, tuple[str, ...], str]] = {
    "received_items": (Counter, ("signal",), "Spans, log records and metrics acknowledged"),
    "refused_requests": (Counter, ("reason",), "Requests not acknowledged"),
    "duplicate_spans": (Counter, (), "Spans received again and not sent again"),
    "generated_spans": (Counter, (), "Spans made here, for scores and verdicts"),
    "folded_spans": (Counter, (), "Score spans merged into the span that they judge"),
    "shed_requests": (Counter, (), "Requests whose content was hashed because the workers were behind"),
    "config_info": (Gauge, ("hash",), "1, with a keyed hash of the policies, rules and access in force"),
    "config_reloads": (Counter, ("result",), "Reloads, `applied` or `refused`"),
    "worker_restarts": (Counter, (), "Workers replaced after they died or hung"),
    "spool_repairs": (Counter, (), "Times that a damaged or deleted spool was rebuilt"),
    "delivered_items": (Counter, _QUEUE, "Items that a destination accepted"),
    "dropped_items": (Counter, (*_QUEUE, "reason"), "Acknowledged items that will not be delivered"),
    **{name: (Counter, (label,) if label else (), text) for name, label, text in (count.value for count in Count)},
    "acknowledge_seconds": (Histogram, (), "From a request's arrival to its acknowledgement"),
    "pending_bytes": (Gauge, (), "Requests in memory, not yet masked"),
    "held_spans": (GaugeMetricFamily, (), "Spans waiting for their root"),
    "hold_age_seconds": (GaugeMetricFamily, (), "Wait of the oldest held span"),
    "recovered_held_spans": (GaugeMetricFamily, (), "Spans held at start-up"),
    "recovered_items": (GaugeMetricFamily, _QUEUE, "Items that the spool had for it at start-up"),
    "queued_items": (GaugeMetricFamily, _QUEUE, "Items waiting for a destination"),
    "dead_letters": (GaugeMetricFamily, _QUEUE, "Items that a destination refused for good"),
    "queue_bytes": (GaugeMetricFamily, ("destination",), "Queue and dead letters on disk"),
    "queue_age_seconds": (GaugeMetricFamily, ("destination",), "Wait of the oldest item"),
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
        self._series: dict[tuple[str, tuple[str, ...]], Any] = {}  # the library's own look-up is slow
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
        if self._logs_failed_checks and label not in self.failed_checks:  # once: it may fail on every span
            log.warning("a rule or scorer failed", extra={"check": check, "cause": cause})
        self.failed_checks[label] = self.failed_checks.get(label, 0) + times
        self.count("check_errors", times, check)

    def series(self, counter: str) -> Series:
        samples = (sample for family in self.metrics[counter].collect() for sample in family.samples)
        return {tuple(sample.labels.values()): sample.value for sample in samples if sample.name.endswith("_total")}

    def total(self, counter: str) -> int:
        return int(sum(self.series(counter).values()))


class SpoolGauges(Collector):
    def __init__(self, spool: Spool) -> None:
        self._spool = spool
        self._at_start: dict[str, Series] = {
            "recovered_held_spans": {(): spool.buffer.spans()},
            "recovered_items": self._items_in("queue", "dead"),
        }

    def collect(self) -> Iterator[GaugeMetricFamily]:
        now: dict[str, Series] = {
            "held_spans": {(): self._spool.buffer.spans()},
            "hold_age_seconds": {(): self._spool.buffer.age(time.time())},
            "queued_items": self._items_in("queue"),
            "dead_letters": self._items_in("dead"),
            "queue_bytes": {(queue.destination,): queue.bytes_on_disk() for queue in self._spool.queues},
            "queue_age_seconds": {(queue.destination,): queue.age() for queue in self._spool.queues},
        }
        for name, series in (self._at_start | now).items():
            _, labels, text = METRICS[name]
            family = GaugeMetricFamily(f"spansieve_{name}", text, labels=labels)
            for values, amount in series.items():
                family.add_metric(values, amount)
            yield family

    def _items_in(self, *tables: str) -> Series:
        totals: dict[tuple[str, ...], float]
        totals = {(queue.destination, signal): 0 for queue in self._spool.queues for signal in SIGNALS}
        for table in tables:
            for destination, signal, items in self._spool.database.depth(table):
                totals[destination, signal] = totals.get((destination, signal), 0) + items
        return totals
