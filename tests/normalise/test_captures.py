import functools
import runpy
from pathlib import Path

import pytest

from spansieve_model.signals import LOGS, TRACES
from support import captures, otlp
from support.sidecar import sieve, signal_of

FACTS = {
    "model": "gen_ai.request.model",
    "input_tokens": "gen_ai.usage.input_tokens",
    "output_tokens": "gen_ai.usage.output_tokens",
    "stop_reason": "spansieve.stop_reason",
}
each_emitter = pytest.mark.parametrize("emitter", captures.EMITTERS)


def sent(emitter):
    return captures.requests(emitter) + captures.requests(emitter, "logs")


@functools.cache
def sieved(emitter):
    return sieve(*sent(emitter))


def items(requests, signal=None):
    return [item for each in requests if signal in (None, signal_of(each)) for item in signal_of(each).items(each)]


def spans(requests):
    return {span.span_id.hex(): otlp.attributes(span) for span in items(requests, TRACES)}


@each_emitter
def test_model_calls_say_what_the_mock_served(emitter):
    found = spans(sieved(emitter))

    for call in captures.expected(emitter)["llm_calls"]:
        known = {key: call[fact] for fact, key in FACTS.items() if call[fact] is not None}
        assert {key: found[call["span_id"]].get(key) for key in known} == known


@each_emitter
def test_tool_runs_have_their_name_and_outcome(emitter):
    found = spans(sieved(emitter))

    for call in captures.expected(emitter)["tool_calls"]:
        tool = found[call["span_id"]]
        assert (tool["gen_ai.operation.name"], tool["gen_ai.tool.name"]) == ("execute_tool", call["name"])
        assert ("error.type" in tool) == call["failed"]


@each_emitter
def test_a_plain_sum_of_tokens_is_right(emitter):
    counted = sum(otlp.attributes(item).get(FACTS["input_tokens"], 0) for item in items(sieved(emitter)))

    assert counted == sum(call["input_tokens"] or 0 for call in captures.expected(emitter)["llm_calls"])


def test_every_library_gives_the_same_conversation_the_same_hashes():
    def hashes(emitter):
        found = (otlp.attributes(item) for item in items(sieved(emitter)))
        return {each.get("spansieve.prompt.hash") for each in found} - {None}

    reference = hashes("otel-genai-openai-span")
    different = {emitter: len(reference ^ hashes(emitter)) for emitter in captures.LONG_SCENARIO}

    assert len(reference) == 14
    # One library sends a log for each message, and one leaves the messages off its failed call.
    assert {emitter: count for emitter, count in different.items() if count} == {"otel-openai-v2": 14, "pydantic-ai": 1}


def test_messages_sent_as_logs_are_hashed_on_the_log():
    logs = [
        otlp.attributes(log)
        for log in items(sieved("otel-openai-v2"), LOGS)
        if log.event_name.endswith("system.message")
    ]

    assert logs
    assert all("spansieve.prompt.template_hash" in log and "spansieve.prompt.hash" not in log for log in logs)


@each_emitter
def test_the_processor_writes_only_keys_that_the_registry_has(emitter):
    entries = runpy.run_path(str(Path(__file__).parents[2] / "semconv" / "generate.py"))["entries"]("attributes")
    prefixes = tuple(f"{each['key']}." for each in entries if str(each["type"]).startswith("template"))

    def keys(requests):
        holders = [holder for item in items(requests) for holder in (item, *getattr(item, "events", ()))]
        return {pair.key for holder in holders for pair in holder.attributes}

    written = keys(sieved(emitter)) - keys(sent(emitter))

    assert written
    assert not {key for key in written - {each["key"] for each in entries} if not key.startswith(prefixes)}


@pytest.mark.parametrize(
    "settings",
    [
        {},
        {"content": "hash"},
        {"content": "drop"},
        {"content": {"tool_results": "drop"}},
        {"normalise": {"drop_source": True}},
    ],
    ids=str,
)
def test_a_second_pass_changes_nothing(settings):
    def encoded(requests):
        return sorted(item.SerializeToString(deterministic=True) for item in items(requests))

    once = sieve(*(request for emitter in captures.EMITTERS for request in sent(emitter)), **settings)
    before = encoded(once)

    assert encoded(sieve(*once, **settings)) == before
