import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from opentelemetry.proto.trace.v1.trace_pb2 import Status

from spansieve.normalise.convert import CONVERTERS
from spansieve.normalise.dialects import DIALECTS, SHARED
from spansieve.normalise.mapping import Json
from spansieve_model import Kind
from support import otlp
from support.one_span import process, processed
from support.runs import assembled

CHAT = {"gen_ai.operation.name": "chat"}
TOOL = {"gen_ai.operation.name": "execute_tool"}
RAISED = [("exception", {"exception.type": "TimeoutError"})]


def without_ours(attributes):
    return {key: value for key, value in attributes.items() if not key.startswith("spansieve.")}


@pytest.mark.parametrize(
    "attributes",
    [
        {"http.route": "/chat", "session.id": "s", "enduser.id": "u"},
        {"input.value": "x", "output.value": "y", "metadata": '{"user_id": "u"}', "tool.name": "make"},
        {"db.system": "sqlite", "gen_ai.conversation.id": "s", "traceloop.association.properties.user_id": "u"},
        {"logfire.msg_template": "GET {path}", "request_data": '{"model": "estate"}'},
    ],
)
def test_other_spans_stay_as_they_are(attributes):
    span = otlp.span(attributes=attributes)
    span.status.code = Status.STATUS_CODE_ERROR
    before = span.SerializeToString()

    assert process(span, normalise={"drop_source": True}).kind is Kind.NOT_LLM
    assert span.SerializeToString() == before


@pytest.mark.parametrize(
    "text",
    [
        '[ {"role":"user", "name":null, "parts":[{"type":"text","content":"\\uc548"}, {"type":"new","n":1.10}]} ]',
        '[{"role": "user", "parts": [{"type": "text", "content": "cut by the SD',
        '[{"role": "user", "parts": []}, "<CUT>"]',
        "<CONTENT_0123456789ab>",
    ],
)
def test_standard_broken_and_hidden_messages_keep_their_bytes(text):
    assert processed(CHAT | {"gen_ai.input.messages": text}).attributes["gen_ai.input.messages"] == text


def test_structured_messages_become_json():
    span = otlp.span(attributes=CHAT | {"gen_ai.input.messages": [otlp.message("user", "안녕")]})

    assert json.loads(process(span).attributes["gen_ai.input.messages"]) == [otlp.message("user", "안녕")]


def test_unwrapped_arguments_keep_their_spelling():
    wrapped = '{"args": [], "kwargs": {"price": 1.10,  "count": "2"}}'

    record = processed({"traceloop.span.kind": "tool", "traceloop.entity.input": wrapped})

    assert record.attributes["gen_ai.tool.call.arguments"] == '{"price": 1.10,  "count": "2"}'


def test_a_bad_value_costs_only_itself():
    sent = {"gen_ai.usage.prompt_tokens": "many", "gen_ai.usage.output_tokens": "12", "gen_ai.system": "xai"}

    found = without_ours(processed(CHAT | sent).attributes)

    assert found == CHAT | sent | {"gen_ai.usage.output_tokens": 12, "gen_ai.provider.name": "x_ai"}


@pytest.mark.parametrize(
    "sent, cached, total, inclusive",
    [(20, 500, None, 520), (600, 500, 1110, 1100), (600, 500, 610, 600), (600, 500, None, 600)],
)
def test_cached_tokens_are_added_once_and_only_on_proof(sent, cached, total, inclusive):
    usage = {"input_tokens": sent, "output_tokens": 10, "cache_read_input_tokens": cached, "total_tokens": total}

    record = processed(CHAT | {f"gen_ai.usage.{key}": value for key, value in usage.items() if value})

    assert process(record.message).attributes["gen_ai.usage.input_tokens"] == inclusive


def test_usage_on_an_agent_is_set_aside():
    root = otlp.agent({"gen_ai.usage.prompt_tokens": 9})

    found = otlp.attributes(assembled(otlp.chat(parent=root), root)(root))

    assert found["spansieve.repeated.usage.input_tokens"] == 9
    assert not [key for key in found if key.startswith("gen_ai.usage.")]


def test_a_call_that_raised_and_gave_nothing_has_failed_whatever_its_status():
    record = processed(CHAT, RAISED, status=Status.STATUS_CODE_OK)

    assert record.message.status.code == Status.STATUS_CODE_ERROR
    assert (record.attributes["error.type"], record.attributes["spansieve.stop_reason"]) == ("TimeoutError", "error")


def test_a_handled_exception_and_a_pause_are_no_failures():
    retried = processed(TOOL | {"gen_ai.tool.call.result": "done"}, RAISED)
    paused = processed(TOOL, [("exception", {"exception.type": "langgraph.errors.GraphInterrupt"})])

    assert "error.type" not in retried.attributes | paused.attributes


def test_drop_source_drops_only_what_was_carried_over():
    carried = {
        "llm.system": "openai",
        "llm.token_count.prompt": 7,
        "llm.input_messages.0.message.role": "user",
        "llm.input_messages.0.message.content": "Hi",
    }
    kept = {
        "openinference.span.kind": "LLM",
        "llm.token_count.completion": "many",
        "llm.input_messages.0.message.mood": "cross",
        "llm.invocation_parameters": '{"model": "m", "logit_bias": {"50256": -100}}',
        "session.id": "s",
    }

    found = without_ours(processed(carried | kept, normalise={"drop_source": True}).attributes)

    assert {key: value for key, value in found.items() if not key.startswith("gen_ai.")} == kept


FILLS = [fill for dialect in (*DIALECTS, SHARED) for fill in dialect.mappings]
SOURCES = {
    getattr(source, "key", source) for fill in FILLS for source in fill.sources if isinstance(source, str | Json)
}
FLAT = ["gen_ai.prompt.0", "gen_ai.prompt.0.content", "llm.input_messages.0.message.content", "llm.tools.1.tool"]
VOCABULARY = (
    "role parts content type text messages choices tool_calls function name arguments args kwargs usage output "
    "input_tokens user tool lc id data tool_call tool_result image status completed document metadata"
)
WORDS = st.sampled_from(VOCABULARY.split())
JSON = st.recursive(
    st.none() | st.booleans() | st.integers(-5, 2**62) | st.floats(allow_nan=False) | WORDS | st.text(max_size=4),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(WORDS, inner, max_size=4),
    max_leaves=12,
)
KINDS = [
    {key: value} for dialect in DIALECTS for key, operations in dialect.operations.items() for value in operations
] + [CHAT, TOOL]
KEYS = st.sampled_from(sorted(SOURCES | CONVERTERS.keys()) + FLAT)
CONTENT = st.sampled_from(
    ["input.value", "output.value", "gen_ai.input.messages", "gen_ai.output.messages", "gen_ai.prompt"]
)


@settings(max_examples=300)
@given(st.sampled_from(KINDS), st.dictionaries(KEYS | CONTENT, JSON | JSON.map(json.dumps), max_size=6), st.booleans())
def test_no_values_make_a_stage_raise_or_lose_a_key(kind, attributes, drop_source):
    record = process(otlp.span(attributes=attributes | kind), normalise={"drop_source": drop_source})

    assert record.kind is not Kind.NOT_LLM
    if not drop_source:
        assert {key for key in attributes if not key.startswith("gen_ai.usage.")} <= record.attributes.keys()
