"""Checks and assembly together with masking."""

import pytest

from spansieve_model import Record
from spansieve_model.messages import conversation
from spansieve_model.signals import TRACES
from support import captures
from support.buffer import spans_of
from support.otlp import agent, attributes, chat, traces
from support.runs import answers, asks, flags, sub_agent, tool
from support.sidecar import sieve

CARD = int("4111" + "1" * 12)
RULES = [
    {"name": "domain", "scope": "tool", "when": "tool == 'pay'", "require": "args.email.endsWith('.org')"},
    {"name": "receipt", "scope": "trace", "require": "'receipt' in trace.tools"},
]


@pytest.fixture(scope="module")
def run():
    """Valid only while raw: masking turns the card into a string and the address into a placeholder."""
    schema = {"properties": {"email": {"pattern": "@"}, "card": {"type": "integer"}}}
    root = agent()
    spans = []
    for name in ("ann", "bob", "bob", "bob"):
        arguments = {"email": f"{name}@example.org", "card": CARD}
        spans += [asks(("pay", arguments), parent=root, schemas={"pay": schema}), tool("pay", arguments, parent=root)]
    hosted = sub_agent("hosted", root, {"gen_ai.usage.input_tokens": 50, "gen_ai.request.model": "gpt-4o"})
    return traces(*spans, hosted, answers("Alma Reyes paid 45 euros in Lisbon in 1987.", "done", parent=root), root)


@pytest.mark.parametrize("content", ["mask", "hash", "drop"])
def test_flags_are_the_same_in_every_mode_and_a_second_pass_changes_nothing(run, content):
    first = sieve(run, content=content, rules=RULES)

    out = spans_of(first)
    expected = [set()] * 7 + [{"loop"}, set(), {"ungrounded"}, {"loop", "ungrounded", "rule.receipt"}]
    assert [flags(out[each.span_id]) for each in TRACES.items(run)] == expected
    assert spans_of(sieve(*first, content=content, rules=RULES)) == out


@pytest.mark.parametrize(("content", "flagged"), [("mask", True), ("hash", False), ("drop", False)])
def test_trace_rules_see_no_hidden_arguments(content, flagged):
    root = agent()
    rules = [{"name": "empty", "scope": "trace", "require": "trace.calls.all(c, size(c.args) == 0)"}]

    out = spans_of(sieve(traces(tool("a", {"n": 1}, parent=root), root), content=content, rules=rules))

    assert bool(flags(out[root.span_id])) == flagged


@pytest.mark.parametrize("emitter", captures.EMITTERS)
def test_each_librarys_runs_add_up_and_raise_only_the_scripted_flags(emitter):
    expected = captures.expected(emitter)
    first = sieve(*captures.requests(emitter, "logs"), *captures.requests(emitter, "traces"))
    out = spans_of(first)

    def total(key):
        return sum(attributes(each).get(key, 0) for each in out.values())

    assert total("spansieve.trace.steps") == len(expected["llm_calls"])
    assert total("spansieve.trace.tool_calls") == len(expected["tool_calls"])
    tokens = sum(call["input_tokens"] or 0 for call in expected["llm_calls"])
    assert total("spansieve.trace.input_tokens") == total("gen_ai.usage.input_tokens") == tokens
    assert total("spansieve.trace.errors") == (3 if emitter in captures.LONG_SCENARIO else 2)
    scripted = {"tool_error", "truncated", "filtered", "unresolved_error"}
    if emitter not in captures.LONG_SCENARIO:  # its mock makes up an email
        scripted.add("unsourced_argument")
    assert {"tool_error"} <= set().union(*map(flags, out.values())) <= scripted
    assert spans_of(sieve(*first)) == out


@pytest.mark.parametrize(
    ("content", "question", "answer"),
    [
        ("mask", "Mail <EMAIL_ADDRESS_", "Sent"),
        ("hash", "<CONTENT_", "<CONTENT_"),
        ("drop", "", ""),
        ({"input": "hash"}, "<CONTENT_", "Sent"),
        ({"output": "drop"}, "Mail <EMAIL_ADDRESS_", ""),
    ],
)
def test_the_question_and_answer_on_the_root_follow_their_content_modes(content, question, answer):
    root = agent()
    first = sieve(traces(chat("Mail ida@example.com", "Sent", root), root), content=content)

    got = attributes(spans_of(first)[root.span_id])
    for key, start in (("spansieve.run.input", question), ("spansieve.run.output", answer)):
        assert got[key].startswith(start) if start else key not in got
    assert spans_of(sieve(*first, content=content)) == spans_of(first)


@pytest.mark.parametrize("emitter", ["otel-genai-openai-events", "otel-openai-v2", "otel-botocore-bedrock"])
def test_messages_that_come_only_in_logs_reach_their_span(emitter):
    out = spans_of(sieve(*captures.requests(emitter, "logs"), *captures.requests(emitter, "traces")))

    calls = [call for each in out.values() if (call := Record(each)).is_step and not call.failed]
    assert calls and all(conversation(call) and call.parsed("gen_ai.output.messages") for call in calls)
