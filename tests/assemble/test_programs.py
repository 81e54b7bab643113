"""Captures of real coding agents and a gateway, against what their mock model served."""

import random
import statistics
from collections import Counter
from functools import cache

import pytest
from prometheus_client import CollectorRegistry

from spansieve.config.assemble import MetricsSettings
from spansieve.server.metrics.llm import LlmMetrics
from spansieve_model import Kind, Record
from spansieve_model.signals import LOGS, TRACES
from support import captures, otlp
from support.buffer import Buffer, masked, spans_of
from support.sidecar import sieve, signal_of
from support.store import command, keep

AGENTS = ["claude-code", "codex", "gemini-cli"]
COUNTS = ("model_calls", "tool_runs", "input_tokens")
EXACT = (*COUNTS, "output_tokens", "cache_read_tokens", "cost_usd", "failed_tool_runs", "call_seconds")


@cache
def batches(name):
    return [(signal_of(each), masked(each)) for each in captures.program(name)]


@cache
def processed(name, *signals):
    return sieve(*captures.program(name, *signals))


def spans(requests):
    return [span for each in requests if signal_of(each) is TRACES for span in Record.spans_of(each)]


def assert_counted(requests, name, keys=EXACT):
    found = spans(requests)
    calls, tools = ([each for each in found if each.counts_as is kind] for kind in (Kind.MODEL, Kind.TOOL))
    got = {
        "model_calls": len(calls),
        "tool_runs": len(tools),
        "input_tokens": sum(each.tokens[0] for each in found),
        "output_tokens": sum(each.tokens[1] for each in found),
        "cache_read_tokens": sum(each.number("gen_ai.usage.cache_read.input_tokens") or 0 for each in found),
        "cost_usd": sum(each.cost or 0 for each in found),
        "failed_tool_runs": sum(each.scores.get("tool_result") == 0 for each in tools),
        "call_seconds": round(statistics.median(each.seconds for each in calls)),
    }
    expected = {key: value for key, value in captures.truth(name).items() if key in keys}
    assert {key: got[key] for key in expected} == pytest.approx(expected, rel=1e-3)


def totals_by_trace(requests):
    in_spans, on_roots = Counter(), Counter()
    for each in spans(requests):
        in_spans[each.span.trace_id] += each.tokens[0]
        on_roots[each.span.trace_id] += each.number("spansieve.trace.input_tokens") or 0
    return +in_spans, +on_roots


@pytest.mark.parametrize("name", captures.PROGRAMS)
def test_a_file_is_counted_right_and_a_second_pass_changes_nothing(name):
    out = processed(name)

    assert_counted(out, name)
    in_spans, on_roots = totals_by_trace(out)
    assert in_spans == on_roots
    assert spans_of(sieve(*out)) == spans_of(out)


@pytest.mark.parametrize("pause", [2.5, 8])
@pytest.mark.parametrize("name", captures.PROGRAMS)
def test_live_with_pauses_gives_the_same_numbers(name, pause):
    buffer = Buffer()
    for index, (_, each) in enumerate(batches(name)):
        buffer.out(index * pause)
        buffer.add_batches(index * pause, each)
    buffer.out(10_000)

    assert_counted(buffer.left, name)
    in_spans, on_roots = totals_by_trace(buffer.left)
    assert on_roots.items() <= in_spans.items()


@pytest.mark.parametrize("seed", range(4))
@pytest.mark.parametrize("name", AGENTS)
def test_each_call_counts_once_wherever_the_sidecar_restarts(name, seed):
    buffer, chance = Buffer(), random.Random(seed)
    logs_first = sorted(batches(name), key=lambda each: each[0] is TRACES)
    for _, each in [logs_first, sorted(logs_first, key=lambda each: each[0] is LOGS), *[batches(name)] * 2][seed]:
        buffer.add_batches(0, each)
        if chance.random() < 0.4:
            buffer.out(0, everything=True)
            buffer.restart()
    buffer.out(0, everything=True)

    assert_counted(buffer.left, name, (*COUNTS, "output_tokens", "cache_read_tokens"))


@pytest.mark.parametrize("name", AGENTS)
def test_logs_alone_give_calls_tool_runs_cost_and_metrics(name):
    out, registry = processed(name, "logs"), CollectorRegistry()
    metrics = LlmMetrics(registry, MetricsSettings())
    for request in (each for each in out if signal_of(each) is TRACES):
        metrics.observe(request)

    assert_counted(out, name)
    assert sum(
        each.value
        for family in registry.collect()
        for each in family.samples
        if each.name == "spansieve_cost_usd_total"
    ) == pytest.approx(captures.truth(name)["cost_usd"])


@pytest.mark.parametrize("name", AGENTS)
def test_spans_alone_give_the_calls_and_tool_runs(name):
    assert_counted(processed(name, "traces"), name, (*COUNTS, "call_seconds"))


def without_trace_ids(requests):
    for record in (record for each in requests for record in LOGS.items(each)):
        record.trace_id = record.span_id = b""
    return requests


@pytest.mark.parametrize("has_spans", [True, False])
@pytest.mark.parametrize("name", AGENTS)
def test_a_session_shows_each_turns_question_answer_and_error(name, has_spans, tmp_path):
    out = processed(name) if has_spans else sieve(*without_trace_ids(captures.program(name, "logs")))
    keep(tmp_path, *(each for each in out if signal_of(each) is TRACES))
    [session] = {each.text("gen_ai.conversation.id") for each in spans(out) if each.counts_as is Kind.AGENT}

    first, second = command(tmp_path, "show", session, "--session", "--json").json()

    assert "says she was charged twice" in first["input"] and second["input"].startswith("Draft an apology")
    assert first["error"] and not second["error"]
    assert not has_spans or first["error"].endswith(("Shell command failed", "refund_total ignores tax"))
    assert "unresolved_error" not in first["flags"]
    if name != "codex":  # It logs answers only with `log_agent_responses`.
        assert first["output"].endswith(
            "charged twice on order LB-20417. The test fails because refund_total ignores tax."
        )
    assert len(command(tmp_path, "show", first["trace_id"]).out.splitlines()) < 80


def test_a_chunk_that_looks_like_a_name_is_not_masked_elsewhere():
    [answer, _] = [
        each.get("spansieve.run.output")
        for each in spans(sieve(*captures.program("gemini-cli"), names="fast"))
        if each.is_root
    ]

    assert answer.endswith("refund_total ignores tax.")


def codex_log(name, seconds, **values):
    request = otlp.logs("", {"event.name": f"codex.{name}", "conversation.id": "c1", "model": "gpt-5"} | values)
    next(LOGS.items(request)).time_unix_nano += int(seconds * 1e9)
    return request


def test_codex_logs_give_a_turn_with_its_answer_and_only_real_calls():
    done = {"event.kind": "response.completed"}
    out = sieve(
        codex_log("user_prompt", 0, prompt="Is it built?"),
        codex_log("api_request", 1, duration_ms=900, **{"http.response.status_code": 429}),
        codex_log("api_request", 5, duration_ms=3000, **{"http.response.status_code": 200}),
        codex_log("sse_event", 6, **{"event.kind": "response.output_text.delta"}),
        codex_log("sse_event", 7, **done),
        codex_log("sse_event", 7, input_token_count=50, output_token_count=5, **done),
        codex_log("agent_response", 7.1, response="Yes."),
    )

    root, refused, answered = sorted(spans(out), key=lambda each: each.start)
    assert (refused.failed, answered.seconds) == (True, 5)
    keys = ("run.input", "run.output", "trace.steps", "trace.input_tokens")
    assert [root.get(f"spansieve.{key}") for key in keys] == ["Is it built?", "Yes.", 2, 50]


def test_a_logged_turn_that_may_go_on_states_no_totals():
    usage = {"event.kind": "response.completed", "input_token_count": 50}

    [root] = [
        each for each in spans(sieve(codex_log("user_prompt", 0), codex_log("sse_event", 1, **usage))) if each.is_root
    ]

    assert not root.keys("spansieve.trace.")


def test_another_sessions_log_is_another_call():
    usage = {"event.kind": "response.completed", "input_token_count": 50}
    call = otlp.span(
        "handle_responses", {"codex.usage.total_tokens": 50, "gen_ai.usage.input_tokens": 50, "conversation.id": "c2"}
    )
    call.start_time_unix_nano = call.end_time_unix_nano = otlp.START

    assert [each.tokens[0] for each in spans(sieve(otlp.traces(call), codex_log("sse_event", 0, **usage)))] == [50, 50]


@pytest.mark.parametrize("name", AGENTS)
def test_dropping_content_leaves_the_counts(name):
    out = sieve(*captures.program(name), content="drop")

    assert_counted(out, name)
    assert not [word for word in ("charged twice", "apology", "refund_total") if word in str(out)]


def test_a_logged_error_is_shown_and_leaves_no_copy_if_its_key_is_dropped(tmp_path):
    def log():
        return codex_log("api_request", 1, **{"error.message": "quota is used up"})

    keep(tmp_path, *(each for each in sieve(log()) if signal_of(each) is TRACES))

    [turn] = command(tmp_path, "show", "c1", "--session", "--json").json()
    assert turn["error"] == "gpt-5: quota is used up"
    assert "quota" not in str(sieve(log(), mask={"drop_keys": ["error.message"]}))
