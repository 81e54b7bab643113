"""Measure what one span or log record costs a sidecar, and print how many cores a given daily volume needs."""

import argparse
import itertools
import math
import os
import secrets
import sys
import time
from dataclasses import dataclass
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parents[1] / "tests"))
from masking import shop, traffic, usage

from spansieve_model.signals import TRACES
from support.sidecar import Backend, serving, signal_of

DAYS = (10**6, 10**7, 10**8, 10**9)
PEAK_OVER_MEAN = 2
UTILISATION = 0.7  # the chart's autoscaling target
RUNS_AT_ONCE = 8


@dataclass
class Cost:
    """Costs per span or log record, except `p99_seconds` (per request) and `megabytes` (the whole sidecar)."""

    bytes_in: float
    worker_seconds: float
    main_seconds: float
    bytes_on_disk: float
    p99_seconds: float
    megabytes: float

    def cores(self, items_a_day):
        return items_a_day / 86_400 * PEAK_OVER_MEAN * (self.worker_seconds + self.main_seconds) / UTILISATION


def agent_batches(runs):
    """Several runs go on at once, so a batch has a few spans of each, and a run's root comes batches later."""
    traces, spans = [list(TRACES.items(request)) for request in traffic.agent_traffic(runs)], []
    for at in range(0, len(traces), RUNS_AT_ONCE):
        spans += [span for step in itertools.zip_longest(*traces[at : at + RUNS_AT_ONCE]) for span in step if span]
    return shop.batches(spans, traffic.SPANS_PER_REQUEST)


def chat_batches(runs):
    spans = [span for request in traffic.fresh_traffic(runs) for span in TRACES.items(request)]
    return shop.batches(spans, traffic.SPANS_PER_REQUEST)


def measure(requests):
    signal = signal_of(requests[0])
    items, waits = sum(map(signal.count, requests)), []
    # The second destination is down, so that its queue shows what an outage costs in disk.
    with Backend() as backend, Backend() as down:
        down.status = 503
        with serving("--names", "fast", "--export", backend.url, "--export", down.url) as sidecar:
            main, *workers = usage.family(sidecar.process.pid)
            before = usage.cpu_seconds(workers), usage.cpu_seconds([main])
            for request in requests:
                start = time.monotonic()
                sidecar.send(request)
                waits.append(time.monotonic() - start)
            usage.wait_for(backend, signal, items)
            return Cost(
                bytes_in=sum(request.ByteSize() for request in requests) / items,
                worker_seconds=(usage.cpu_seconds(workers) - before[0]) / items,
                main_seconds=(usage.cpu_seconds([main]) - before[1]) / items,
                bytes_on_disk=sidecar.metrics()("spansieve_queue_bytes") / items,
                p99_seconds=sorted(waits)[math.ceil(len(waits) * 0.99) - 1],
                megabytes=usage.megabytes([main, *workers]),
            )


def rounded_up(cores):
    return f"{math.ceil(cores * 10) / 10:g}" if cores < 10 else str(math.ceil(cores))


def table(header, rows):
    for row in (header, ["---"] * len(header), *rows):
        print("| " + " | ".join(row) + " |")
    print()


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--data", type=Path, help="a folder with agent-runs-*.jsonl (default: generated)")
    parser.add_argument("--runs", type=int, default=200, help="agent runs to send; other traffic scales with it")
    options = parser.parse_args()
    if options.runs < 1:
        parser.error("--runs must be 1 or more")
    runs = traffic.read(options.data)[: options.runs] if options.data else traffic.generate(options.runs)
    if not runs:
        parser.error(f"no agent-runs-*.jsonl under {options.data} has a line with `messages`")
    os.environ["SPANSIEVE_KEY"] = secrets.token_hex(32)
    web = shop.web_spans(100 * options.runs)
    costs = {
        "Web spans": measure(shop.batches(web)),
        "Web spans, one a request": measure(shop.batches(web[: 5 * options.runs], 1)),
        "Logs": measure(shop.logs(100 * options.runs)),
        "Agent runs": measure(agent_batches(runs)),
        "Chat, no text repeated": measure(chat_batches(runs)),
    }
    table(
        ["Traffic", "KB each", "Worker, ms", "Main process, ms", "KB queued", "p99 acknowledge, ms", "Memory, MB"],
        [
            [
                name,
                f"{cost.bytes_in / 1e3:.1f}",
                f"{cost.worker_seconds * 1e3:.3f}",
                f"{cost.main_seconds * 1e3:.3f}",
                f"{cost.bytes_on_disk / 1e3:.2f}",
                f"{cost.p99_seconds * 1e3:.0f}",
                f"{cost.megabytes:.0f}",
            ]
            for name, cost in costs.items()
        ],
    )
    table(
        ["Cores needed, by items per day", *(f"{day:,}" for day in DAYS)],
        [[name, *(rounded_up(cost.cores(day)) for day in DAYS)] for name, cost in costs.items()],
    )


if __name__ == "__main__":
    main()
