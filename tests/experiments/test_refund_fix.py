"""From runs that claim a refund without making it, to a gate that accepts the fix."""

import json
import runpy
import sys
from functools import partial
from pathlib import Path

import pytest
from opentelemetry import trace
from opentelemetry.exporter.otlp.proto.common.trace_encoder import encode_spans
from opentelemetry.sdk.trace import TracerProvider
from opentelemetry.sdk.trace.export import SimpleSpanProcessor
from opentelemetry.sdk.trace.export.in_memory_span_exporter import InMemorySpanExporter

from spansieve.evaluate import Failure, compare
from spansieve.tools.experiments import tracing
from support.sidecar import sieve
from support.store import command, keep

HERE = Path(__file__).parent
REFUNDED = {"status": "refunded"}


@pytest.fixture
def experiment(tmp_path, monkeypatch):
    """Runs a target on five flagged production traces. The baseline has been run."""
    monkeypatch.setenv("SPANSIEVE_NAMES", "off")
    monkeypatch.setattr(sys, "path", [str(HERE), *sys.path])
    finished, provider = InMemorySpanExporter(), TracerProvider()
    provider.add_span_processor(SimpleSpanProcessor(finished))
    monkeypatch.setattr(trace, "_TRACER_PROVIDER", provider)
    tracing.install.cache_clear()
    for number in range(5):
        runpy.run_path(str(HERE / "refund_app.py"))["baseline"](f"Please refund order A-10{number}.")
    keep(tmp_path, *sieve(encode_spans(finished.get_finished_spans())))
    assert "Added 5 cases" in command(tmp_path, "dataset", "add", tmp_path / "cases.jsonl", "--flagged").err

    def run(name, *more):
        words = "run", tmp_path / "cases.jsonl", "--name", name, "--target", f"refund_app:{name}", "--replace"
        ended = command(tmp_path, "experiment", *words, *more)
        assert ended.status == 0, ended.err
        return ended.out

    assert "unbacked_claim" in run("baseline")
    return run


@pytest.mark.parametrize("fix", ["fixed", "fixed_and_catching", "fixed_and_async"])
def test_the_fix_is_not_judged_without_a_result_and_passes_with_one(experiment, tmp_path, fix):
    gate = partial(command, tmp_path, "experiment", "compare", "--fail-on-regression")

    assert "no result for refund_order. Run the experiment again with --tool-result" in experiment(fix)
    stopped = gate("baseline", fix, "--html", tmp_path / "page.html")
    assert stopped.status == 2 and "--tool-result" in stopped.err and "regression" not in stopped.out.lower()
    assert "no result for refund_order" in (tmp_path / "page.html").read_text()
    with pytest.raises(Failure, match="no case could be judged"):
        compare("baseline", fix, data_dir=tmp_path)

    experiment(fix, "--tool-result", f"refund_order={json.dumps(REFUNDED)}")
    [passed] = gate("baseline", fix, "--json").json()
    assert ([each["verdict"] for each in passed["changes"]], passed["not_judged"]) == (["better"] * 5, {})
    assert gate(fix, "baseline").status == 1


def test_cases_with_a_result_of_their_own_are_judged_and_the_rest_are_listed(experiment, tmp_path):
    cases = [json.loads(line) for line in (tmp_path / "cases.jsonl").read_text().splitlines()]
    for case in cases[:2]:
        case["tool_results"].append({"tool": "refund_order", "result": REFUNDED})
    (tmp_path / "cases.jsonl").write_text("\n".join(map(json.dumps, cases)))

    experiment("fixed")
    ended = command(tmp_path, "experiment", "compare", "baseline", "fixed", "--fail-on-regression")

    assert ended.status == 0 and "No regression. Not judged: 3 cases." in ended.out
    assert compare("baseline", "fixed", data_dir=tmp_path).not_judged == {
        case["id"]: ["refund_order"] for case in cases[2:]
    }
