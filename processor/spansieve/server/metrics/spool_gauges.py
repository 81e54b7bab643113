"""The gauges that are read from the spool at each scrape."""

from collections.abc import Iterator

from prometheus_client.core import GaugeMetricFamily
from prometheus_client.registry import Collector

from spansieve.server.metrics.health import METRICS, Series
from spansieve.server.spool import Spool
from spansieve_model.signals import LOGS, SIGNALS, TRACES


class SpoolGauges(Collector):
    def __init__(self, spool: Spool) -> None:
        self._spool = spool
        self._at_start: dict[str, Series] = {
            "recovered_held_spans": {(): spool.buffer.items(TRACES.name)},
            "recovered_held_logs": {(): spool.buffer.items(LOGS.name)},
            "recovered_items": self._items_in("queue", "dead"),
        }

    def collect(self) -> Iterator[GaugeMetricFamily]:
        now: dict[str, Series] = {
            "held_spans": {(): self._spool.buffer.items(TRACES.name)},
            "held_logs": {(): self._spool.buffer.items(LOGS.name)},
            "hold_age_seconds": {(): self._spool.buffer.age(self._spool.clock.now())},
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
