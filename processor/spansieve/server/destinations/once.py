"""Deliver a finite set of masked requests, and wait until every destination has them."""

import time
from collections import Counter
from collections.abc import Iterable
from contextlib import closing

from spansieve.config.errors import Failure
from spansieve.config.keys import load_key, record_use
from spansieve.config.settings import Settings
from spansieve.server.destinations.plan import Route, add_routes
from spansieve.server.metrics.health import Health
from spansieve.server.spool import Spool
from spansieve_exporters.spool import dead_letters
from spansieve_exporters.spool.batch import in_batches
from spansieve_exporters.spool.database import Database
from spansieve_model.signals import TRACES, Request, Signal


def export_all(settings: Settings, routes: list[Route], results: Iterable[tuple[Signal, Request]]) -> None:
    """Raises Failure if a destination refuses something, or takes nothing for `limits.drain_seconds`."""
    health, lost, key = Health(), Counter[str](), load_key(settings)
    with closing(Database()) as database:
        spool = Spool(database, settings, health)
        if any(route.settings.to.lower() == "store" for route in routes):
            record_use(key, settings.data_dir)
        add_routes(spool, routes, key, is_live=False)
        spool.start_senders()
        try:
            for signal, request in results:
                spool.enqueue(in_batches(signal, request), are_assembled=signal is TRACES)
            before = None
            while (waiting := spool.waiting()) and waiting != before:
                before = waiting
                spool.drain(time.monotonic() + settings.limits.drain_seconds)
                if next_room := max((queue.pace.next_room for queue in spool.queues if queue.pace), default=0):
                    spool.drain(next_room + settings.limits.drain_seconds)  # The wait for the pace does not count.
        finally:
            spool.stop_senders()
        for (destination, _, reason), items in health.series("dropped_items").items():
            if reason != "signal_not_offered":  # The sender has logged this, and it is normal for a trace backend.
                lost[f"{destination} ({reason})"] += int(items)
        for sender in spool.senders:
            lost[f"{sender.queue.destination} ({sender.last_error})"] += sender.queue.waiting()
        for letters in dead_letters.summarise(database):
            lost[f"{letters.destination} ({letters.reason})"] += letters.items
    if lost.total():
        raise Failure("not delivered: " + "; ".join(f"{items} to {where}" for where, items in (+lost).items()))
