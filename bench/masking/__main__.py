"""Compare masking speed with stock Presidio and the Collector. docs/benchmarks.md explains the tables it prints."""

import argparse
import os
import secrets
import sys
from functools import partial
from pathlib import Path

import pygal

sys.path.insert(0, str(Path(__file__).parents[2] / "tests"))
import contenders
import traffic

from spansieve_model.signals import TRACES
from support import programs

TIERS = ("fast", "off")  # the default first
FRESH, AGENT = "Fresh text", "Agent traffic"
# Agent traffic resends its history, so there stock Presidio gets a cache like spansieve's. Fresh text needs none.
STOCK = {FRESH: "Stock Presidio", AGENT: "Stock Presidio with a cache by message"}
FLOOR = "Protobuf floor"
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


def compare(options, inputs):
    """Measure each program on each input, in a new process every time."""
    contest = {f"spansieve {tier}": partial(contenders.sidecar, tier) for tier in TIERS}
    if options.collector.exists():
        contest["Collector redaction"] = partial(contenders.collector, options.collector)
    else:
        note("leaving out the Collector: build it with `.ci/programs collector`")
    results = {}
    for name, measure in contest.items():
        note(name)
        results[name] = {kind: measure(requests) for kind, requests in inputs.items()}
    for kind, name in STOCK.items() if options.stock_python else ():
        note(name)
        results[name] = {kind: contenders.stock(options.stock_python, inputs[kind], cached=kind == AGENT)}
    return results | {FLOOR: {kind: contenders.floor(requests) for kind, requests in inputs.items()}}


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


def print_scaling(options, fresh_rate):
    """Measure scaling with workers and message size. Stock Presidio is left out, being too slow for this input."""
    note("scaling")
    agent = traffic.agent_traffic(options.runs[: 5 * options.count])
    one, two = (contenders.sidecar(TIERS[0], agent, workers, senders=4) for workers in (1, 2))
    rates = [each.size / each.wall_seconds for each in (one, two)]
    large = contenders.sidecar(TIERS[0], traffic.fresh_traffic(options.runs[: 2 * options.count], times=10))
    print_table(
        ["", "1 worker, KB per wall second", "2 workers", "Gain", "CPU per byte at 10 times the size"],
        [
            [
                TIERS[0],
                *(f"{r / 1e3:,.0f}" for r in rates),
                f"{rates[1] / rates[0]:.2f}",
                f"{fresh_rate / large.rate:.2f}",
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
    print_scaling(options, results[f"spansieve {TIERS[0]}"][FRESH].rate)
    if options.chart:
        draw(results, options.chart)


if __name__ == "__main__":
    main()
