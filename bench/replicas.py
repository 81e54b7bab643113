"""Measure throughput against the number of replicas, behind the chart's gateway. Needs `.ci/programs collector`."""

import argparse
import os
import secrets
import statistics
import sys
import time
from collections import defaultdict
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, redirect_stdout
from io import StringIO
from pathlib import Path
from typing import NamedTuple

sys.path.insert(0, str(Path(__file__).parents[1] / "tests"))
from masking import shop, traffic, usage
from sizing import agent_batches, chat_batches, table

from spansieve_model.signals import TRACES, Request
from support.components import BEHIND_GATEWAY, Gateway, post
from support.sidecar import Backend, serving, wait

SENDERS = 8
DIRECT = 0  # stands for one replica with no gateway


class Result(NamedTuple):
    spans_a_second: float
    replica_ms: float  # CPU time for each span, in all replicas together
    gateway_ms: float
    busiest_share: float  # of the replicas' CPU time


def measure(requests: list[Request], replicas: int) -> Result:
    """Times until the last acknowledgement, and counts CPU until the last delivery. Caches start empty."""
    spans = sum(map(TRACES.count, requests))
    with redirect_stdout(StringIO()), ExitStack() as stack:  # the Collector's log is printed when it stops
        backend, config = stack.enter_context(Backend()), BEHIND_GATEWAY if replicas else {}
        flags = ("--names", "fast", "--export", backend.url)
        sidecars = [stack.enter_context(serving(*flags, config=config, cold=True)) for _ in range(replicas or 1)]
        address, in_front = sidecars[0].addresses["http"], []
        if replicas:
            gateway = Gateway()
            process = stack.enter_context(gateway.running(*(each.grpc_address for each in sidecars)))
            address, in_front = gateway.http, usage.family(process.pid)
        families = [in_front, *(usage.family(each.process.pid) for each in sidecars)]
        before, start = list(map(usage.cpu_seconds, families)), time.monotonic()
        with ThreadPoolExecutor(SENDERS) as senders:
            list(senders.map(lambda request: wait(lambda: post(address, request) == 200, 300), requests))
        seconds = time.monotonic() - start
        usage.wait_for(backend, TRACES, spans)
        of_gateway, *used = (usage.cpu_seconds(each) - earlier for each, earlier in zip(families, before, strict=True))
    return Result(spans / seconds, sum(used) / spans * 1e3, of_gateway / spans * 1e3, max(used) / sum(used))


def row(name: str, replicas: int, results: list[Result], direct: list[Result]) -> list[str]:
    speeds = [each.spans_a_second for each in results]
    ratios = [speed / other.spans_a_second for speed, other in zip(speeds, direct, strict=True)]
    median = Result(*map(statistics.median, zip(*results, strict=True)))
    return [
        name,
        str(replicas or "1, no gateway"),
        f"{median.spans_a_second:,.0f} ({min(speeds):,.0f} to {max(speeds):,.0f})",
        f"{statistics.median(ratios):.2f}",
        f"{median.replica_ms:.3f}",
        f"{median.gateway_ms:.3f}",
        f"{median.busiest_share:.0%}",
    ]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--replicas", type=int, nargs="+", default=[1, 2, 4], help="the numbers of replicas to compare")
    parser.add_argument("--runs", type=int, default=200, help="agent runs to send; other traffic scales with it")
    parser.add_argument("--rounds", type=int, default=3, help="each round measures every contender once")
    options = parser.parse_args()
    if min(options.runs, options.rounds, *options.replicas) < 1:
        parser.error("--replicas, --runs and --rounds must be 1 or more")
    os.environ["SPANSIEVE_KEY"] = secrets.token_hex(32)
    runs, contenders, rows = traffic.generate(options.runs), [DIRECT, *dict.fromkeys(options.replicas)], []
    loads = {
        "Agent runs": agent_batches(runs),
        "Chat, no text repeated": chat_batches(runs),
        "Web spans": shop.batches(shop.web_spans(100 * options.runs)),
    }
    for name, requests in loads.items():
        results = defaultdict(list)
        for number in range(options.rounds):
            # The order alternates, so that a machine whose speed drifts favours no contender.
            for replicas in reversed(contenders) if number % 2 else contenders:
                results[replicas].append(measure(requests, replicas))
        rows += [row(name, replicas, results[replicas], results[DIRECT]) for replicas in contenders]
    header = ["Traffic", "Replicas", "Spans a second", "Times no gateway", "Replicas' CPU, ms", "Gateway's CPU, ms"]
    table([*header, "Busiest replica"], rows)
    print(f"Medians of {options.rounds} rounds. All programs share {os.cpu_count()} cores, and a replica needs one.")


if __name__ == "__main__":
    main()
