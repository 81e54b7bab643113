"""Whole traces of coding agents, gateways and servers. The samples are model-written, not captured."""

import json
from pathlib import Path

import pytest
from prometheus_client import CollectorRegistry

from spansieve.config.assemble import MetricsSettings
from spansieve.server.metrics.llm import LlmMetrics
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
        ("claude-code", {"input_tokens": 45_624, "cost_usd": 0.033372, "root_tool_calls": 1, "errors": 1}),
        ("codex-cli", {"input_tokens": 18_000, "output_tokens": 600, "cost_usd": 0.0105}),
        ("gemini-cli", {"input_tokens": 18_000, "cost_usd": 0.01575, "root_tool_calls": 1, "errors": 1}),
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


@pytest.mark.parametrize(
    ("name", "tokens", "cost"),
    [
        ("claude-code", (22_812, 240), 0.016686),
        ("codex-cli", (9000, 300), 0.00525),
        ("gemini-cli", (9000, 428), 0.002955),
    ],
)
def test_logs_alone_give_calls_tool_runs_cost_and_metrics(name, tokens, cost):
    out = sieve(*sample(name, LOGS))
    registry = CollectorRegistry()
    metrics = LlmMetrics(registry, MetricsSettings())
    [trace] = [each for each in out if signal_of(each) is TRACES]
    metrics.observe(trace)

    def counted(metric):
        return sum(each.value for family in registry.collect() for each in family.samples if each.name == metric)

    assert_sums(out, {"model_calls": 1, "tool_runs": 1, "input_tokens": tokens[0], "output_tokens": tokens[1]})
    assert counted("spansieve_cost_usd_total") == pytest.approx(cost)
    assert counted("gen_ai_execute_tool_duration_seconds_count") == counted("spansieve_flags_total") == 1
    assert "@example.com" not in str(out)
    assert records(sieve(*out)) == records(out)


def with_ids(logs, spans):
    root = next(TRACES.items(spans))
    for record in LOGS.items(logs):
        record.trace_id, record.span_id = root.trace_id, root.span_id
    return logs


@pytest.mark.parametrize("has_ids", [False, True])
@pytest.mark.parametrize("logs_first", [False, True])
@pytest.mark.parametrize(("name", "tokens"), [("claude-code", 45_624), ("codex-cli", 18_000), ("gemini-cli", 18_000)])
def test_spans_and_logs_together_count_once(name, tokens, logs_first, has_ids):
    [spans], [logs] = sample(name, TRACES), sample(name, LOGS)
    both = [spans, with_ids(logs, spans) if has_ids else logs]

    out = sieve(*(both[::-1] if logs_first else both))

    assert_sums(out, {"model_calls": 2, "tool_runs": 1, "input_tokens": tokens, "root_tokens": tokens})


def test_a_log_tells_its_span_of_cached_and_thinking_tokens():
    [spans], [logs] = sample("gemini-cli", TRACES), sample("gemini-cli", LOGS)

    out = sieve(spans, with_ids(logs, spans))

    assert_sums(out, {"output_tokens": 728, "cost_usd": 0.01083})
    assert not any("gen_ai.prompt.name" in each for each in records(out))


@pytest.mark.parametrize("name", ["claude-code", "codex-cli", "gemini-cli"])
def test_dropping_content_leaves_the_counts_of_logged_calls(name):
    out = sieve(*sample(name), content="drop")

    assert_sums(out, {"model_calls": 2, "tool_runs": 1})
    assert not [word for word in ("notify", "mailbox", "Email") if word in str(out)]


def test_codex_events_without_counts_are_no_calls_and_a_refused_request_is_one():
    events = [
        {"event.name": "codex.sse_event", "event.kind": "response.completed"},
        {"event.name": "codex.sse_event", "event.kind": "response.output_text.delta"},
        {"event.name": "codex.api_request", "http.response.status_code": 200},
        {"event.name": "codex.api_request", "http.response.status_code": 429},
    ]

    out = sieve(*(otlp.logs("", each | {"model": "gpt-5"}) for each in events))

    assert [each["spansieve.stop_reason"] for each in records(out) if "gen_ai.operation.name" in each] == ["error"]
