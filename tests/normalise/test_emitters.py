"""Whole traces of gateways and servers. The samples are model-written, not captured."""

import json
from pathlib import Path

import pytest

from spansieve_model.otlp_json import from_document
from spansieve_model.signals import LOGS, TRACES
from support import otlp
from support.sidecar import sieve, signal_of

SAMPLES = Path(__file__).parent / "samples"
CALLS = ("chat", "text_completion", "generate_content", "realtime_inference")
SUMS = {
    "steps": "spansieve.trace.steps",
    "root_tool_calls": "spansieve.trace.tool_calls",
    "root_tokens": "spansieve.trace.input_tokens",
    "errors": "spansieve.trace.errors",
    "input_tokens": "gen_ai.usage.input_tokens",
    "input_tokens_anywhere": "gen_ai.usage.input_tokens",
    "output_tokens": "gen_ai.usage.output_tokens",
    "cache_write_tokens": "gen_ai.usage.cache_write.input_tokens",
    "cost_usd": "spansieve.cost.usd",
    "incomplete": "spansieve.trace.incomplete",
}


def lines(name):
    return [json.loads(line) for line in (SAMPLES / f"{name}.jsonl").read_bytes().splitlines()]


def request(document):
    return from_document(LOGS if "resourceLogs" in document else TRACES, document)


def sample(name, signal=None):
    return [each for each in map(request, lines(name)) if signal in (None, signal_of(each))]


def records(requests):
    return [otlp.attributes(item) for each in requests for item in signal_of(each).items(each)]


def assert_sums(out, expected):
    found = records(out)
    operations = [each.get("gen_ai.operation.name") for each in found if "spansieve.twin" not in each]
    facts = {name: round(sum(each.get(key, 0) for each in found), 9) for name, key in SUMS.items()}
    facts |= {"model_calls": sum(map(operations.count, CALLS)), "tool_runs": operations.count("execute_tool")}
    facts |= {"runs": sum(SUMS["steps"] in each for each in found)}
    facts |= {"copies_of_content": str(out).count("the merger closes on Friday")}
    assert {name: facts[name] for name in expected} == expected


@pytest.mark.parametrize("case", lines("reported"), ids=lambda case: case["id"])
def test_shapes_that_users_have_met(case):
    assert_sums(sieve(request(case["request"]), **case.get("config") or {}), case["expected"])


@pytest.mark.parametrize(
    ("name", "expected"),
    [
        ("envoy-ai-gateway", {"input_tokens": 1800, "cost_usd": 0.000186, "root_tool_calls": 1, "errors": 1}),
        ("spring-ai", {"input_tokens": 1800, "root_tool_calls": 1, "errors": 1}),
        ("vllm-alone", {"input_tokens": 1800, "cost_usd": 0}),
        ("vllm-behind-client", {"input_tokens": 1800}),
    ],
)
def test_spans_make_one_run_of_two_calls(name, expected):
    out = sieve(*sample(name, TRACES))

    whole = {"runs": 1, "steps": 2, "model_calls": 2, "incomplete": 0, "root_tokens": expected["input_tokens"]}
    assert_sums(out, expected | whole)
    assert records(sieve(*out)) == records(out)
