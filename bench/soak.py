"""Send text that never repeats, as fast as the sidecar takes it, and print its memory each minute."""

import argparse
import itertools
import random
import sys
import time
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import psutil
from faker import Faker

sys.path.insert(0, str(Path(__file__).parents[1] / "tests"))

from support.otlp import agent, chat, traces
from support.sidecar import Backend, serving


def new_requests() -> Iterator[Any]:
    """Every request has new messages, users, models and keys, since each of these fills a cache or a metric label."""
    rng = random.Random(0)
    Faker.seed(0)
    english, korean = Faker("en_US", use_weighting=False), Faker("ko_KR", use_weighting=False)
    for serial in itertools.count():
        spans = []
        for number in range(8):
            root = agent({"user.id": english.email(), f"app.{serial}.{number}": rng.random()})
            question = (
                f"I am {english.name()}, order {rng.getrandbits(24)}. {english.text(1200)} {korean.name()}입니다."
            )
            answer = f"{english.text(400)} We will call {english.phone_number()}."
            spans += [chat(question, answer, root, {"gen_ai.request.model": f"model-{serial}-{number}"}), root]
        yield traces(*spans)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--minutes", type=int, default=10)
    parser.add_argument("--names", default="fast")
    arguments = parser.parse_args()
    requests = new_requests()
    with Backend() as backend, serving("--export", backend.url, "--names", arguments.names) as sidecar:
        print(
            "| Minute | Spans received | Spans delivered | Memory, all processes (MB) | Spool (MB) |",
            "|---|---|---|---|---|",
            sep="\n",
        )
        start = time.monotonic()
        for minute in range(1, arguments.minutes + 1):
            while time.monotonic() < start + 60 * minute:
                sidecar.send(next(requests))
                backend.bodies.clear()
                backend.attempts.clear()
            family = [psutil.Process(sidecar.process.pid), *sidecar.workers()]
            count = sidecar.metrics()
            figures = (
                minute,
                count("spansieve_received_items_total"),
                count("spansieve_delivered_items_total"),
                sum(each.memory_info().rss for each in family) / 1e6,  # PSS would move with other programs
                sum(path.stat().st_size for path in sidecar.data_dir.iterdir()) / 1e6,
            )
            print("| " + " | ".join(f"{each:,.0f}" for each in figures) + " |", flush=True)


if __name__ == "__main__":
    main()
