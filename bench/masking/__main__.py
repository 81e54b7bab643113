"""Compare masking speed with stock Presidio and the Collector. docs/benchmarks.md explains the tables it prints."""

import argparse
import os
import secrets
import sys
from collections import defaultdict
from functools import partial
from pathlib import Path

import pygal

sys.path.insert(0, str(Path(__file__).parents[2] / "tests"))
import contenders
import traffic
from contenders import Entry, in_turns

from spansieve_model.signals import TRACES
from support import programs

TIERS = ("fast", "off")  # the default first
FRESH, AGENT = "Fresh text", "Agent traffic"
# Agent traffic resends its history, so there stock Presidio gets a cache like spansieve's. Fresh text needs none.
STOCK = {FRESH: "Stock Presidio", AGENT: "Stock Presidio with a cache by message"}
FLOOR, COLLECTOR = "Protobuf floor", "Collector redaction"
CONVERSATIONS = (4, 100)
_CHART_STYLE = ".text-overlay text.value { text-anchor: start; } .guide.line { display: none; }"
MAKING_STOCK = """to make a Python with stock Presidio:
  uv venv stock && uv pip install --python stock pip presidio-analyzer==2.2.366 presidio-anonymizer==2.2.366
  stock/bin/python -m spacy download en_core_web_lg
to build the Collector:
  .ci/programs collector"""


def read_options():
    parser = argparse.ArgumentParser(
        "python bench/masking", description=__doc__, epilog=MAKING_STOCK, formatter_class=argparse.RawTextHelpFormatter
    )
    parser.add_argument("--stock-python", type=Path, help="a Python with stock Presidio; needed for the ratios")
    parser.add_argument("--collector", type=Path, default=programs.CACHE / "collector/bin/collector")
    parser.add_argument("--data", type=Path, help="a folder with agent-runs-*.jsonl (default: generated)")
    parser.add_argument(
        "--runs", type=int, default=20, dest="count", help="agent runs to send; fresh text uses twice as many"
    )
    parser.add_argument("--chart", type=Path, help="write an SVG chart here")
    options = parser.parse_args()
    if options.stock_python and not options.stock_python.exists():
        parser.error(f"there is no {options.stock_python}")
    if options.count < 1:
        parser.error("--runs must be 1 or more")
    options.runs = traffic.read(options.data) if options.data else traffic.generate(5 * options.count)
    if not options.runs:
        parser.error(f"no agent-runs-*.jsonl under {options.data} has a line with `messages`")
    return options


def note(text):
    print(text, file=sys.stderr, flush=True)


def new_programs(options):
    found = {f"spansieve {tier}": contenders.sidecar(tier) for tier in TIERS}
    if options.collector.exists():
        return found | {COLLECTOR: contenders.collector(options.collector)}
    note("leaving out the Collector: build it with `.ci/programs collector`")
    return found


def compare(options, inputs):
    """Measure each program on each input, in a new process every time."""
    results = defaultdict(dict)
    for kind, requests in inputs.items():
        note(kind)
        contest = new_programs(options)
        if options.stock_python:
            contest[STOCK[kind]] = contenders.stock(options.stock_python, cached=kind == AGENT)
        for name, result in in_turns({name: Entry(each, requests) for name, each in contest.items()}).items():
            results[name][kind] = result
    return dict(results) | {FLOOR: {kind: contenders.floor(requests) for kind, requests in inputs.items()}}


def print_table(head, rows):
    print("", *(f"| {' | '.join(row)} |" for row in [head, ["---", *["---:"] * (len(head) - 1)], *rows]), sep="\n")


def print_comparison(results):
    def cells(kind, result):
        if not result:
            return [""] * 4
        ratio = result.rate / results[STOCK[kind]][kind].rate if STOCK[kind] in results else None
        return [
            f"{result.rate / 1e3:,.0f}",
            f"{ratio:,.{int(ratio < 10)}f}" if ratio else "",
            f"{result.cpu_seconds:.3f}",
            f"{result.megabytes:,.0f}" if result.megabytes else "",
        ]

    head = ["", *(cell for kind in STOCK for cell in (f"{kind}, KB/s", "x stock", "CPU s", "MB"))]
    rows = [[name, *(cell for kind in STOCK for cell in cells(kind, row.get(kind)))] for name, row in results.items()]
    print_table(head, rows)


def print_conversations(options):
    """Each conversation is sent once before the measurement. Every later call adds one message to its history."""
    note("conversations")
    entries = {}
    for count in CONVERSATIONS:
        calls = traffic.conversations(options.runs, count, max(CONVERSATIONS))
        entries[f"spansieve, {count} conversations"] = Entry(contenders.sidecar(TIERS[0]), calls[count:], calls[:count])
    if options.collector.exists():
        entries[COLLECTOR] = Entry(contenders.collector(options.collector), calls[count:])
    rows = [
        [name, f"{1e3 * result.cpu_seconds / max(CONVERSATIONS):.0f}", f"{result.megabytes:,.0f}"]
        for name, result in in_turns(entries).items()
    ]
    print_table(["Histories of 120 KB", "CPU ms for a call", "MB"], rows)


def print_scaling(options):
    """Measure scaling with workers and message size. Stock Presidio is left out, being too slow for this input."""
    note("scaling")
    agent = traffic.agent_traffic(options.runs[: 5 * options.count])
    by_workers = in_turns({count: Entry(contenders.sidecar(TIERS[0], count), agent) for count in (1, 2)}, senders=4)
    rates = [each.size / each.wall_seconds for each in by_workers.values()]
    fresh = partial(traffic.fresh_traffic, options.runs[: 2 * options.count])
    small, large = in_turns({times: Entry(contenders.sidecar(TIERS[0]), fresh(times)) for times in (1, 10)}).values()
    print_table(
        ["", "1 worker, KB per wall second", "2 workers", "Gain", "CPU per byte at 10 times the size"],
        [
            [
                TIERS[0],
                *(f"{r / 1e3:,.0f}" for r in rates),
                f"{rates[1] / rates[0]:.2f}",
                f"{small.rate / large.rate:.2f}",
            ]
        ],
    )


def draw(results, path):
    results = {name: row for name, row in results.items() if name != FLOOR}  # it would dwarf the rest
    chart = pygal.HorizontalBar(
        title="KB of text per CPU second",
        css=["file://style.css", "file://graph.css", f"inline:{_CHART_STYLE}"],
        margin_right=60,
        truncate_label=-1,
        x_labels=list(reversed(results)),
        width=800,
        height=440,
        legend_at_bottom=True,
        print_values=True,
        print_values_position="top",
        value_formatter=lambda value: f"{value:,.0f}",
        style=pygal.style.Style(background="white", colors=("#e69f00", "#0072b2"), value_font_size=11, opacity=1),
        js=[],
        no_prefix=True,
    )
    for kind in STOCK:
        chart.add(kind, [row[kind].rate / 1e3 if kind in row else None for row in reversed(results.values())])
    path.write_bytes(chart.render())


def main():
    options = read_options()
    os.environ["SPANSIEVE_KEY"] = secrets.token_hex(32)
    inputs = {
        FRESH: traffic.fresh_traffic(options.runs[: 2 * options.count]),
        AGENT: traffic.agent_traffic(options.runs[: options.count]),
    }
    for kind, requests in inputs.items():
        spans, size = sum(map(TRACES.count, requests)), contenders.text_size(requests)
        print(f"{kind}: {len(requests):,} requests, {spans:,} spans, {size / 1e6:.2f} MB of text.")
    results = compare(options, inputs)
    print_comparison(results)
    print_conversations(options)
    print_scaling(options)
    if options.chart:
        draw(results, options.chart)


if __name__ == "__main__":
    main()
