"""`mask.drop_keys` removes a value wherever a stage would have copied it."""

import json

from spansieve_model.values import add_pairs
from support import otlp
from support.sidecar import sieve

CALL = {
    "openinference.span.kind": "LLM",
    "llm.model_name": "gpt-4o",
    "llm.input_messages.0.message.role": "user",
    "llm.input_messages.0.message.content": "teapot",
    "llm.output_messages.0.message.role": "assistant",
    "llm.output_messages.0.message.content": "kettle",
}


def run(span, *dropped):
    return otlp.by_id(*sieve(otlp.traces(span), mask={"drop_keys": dropped}))[span.span_id]


def test_the_standard_key_is_not_filled_from_a_dropped_one_and_all_else_is():
    whole = otlp.attributes(run(otlp.span("llm", CALL)))

    left = otlp.attributes(run(otlp.span("llm", CALL), "llm.input_messages.*", "openinference.*"))

    assert "teapot" not in str(left)
    for key in ("gen_ai.output.messages", "gen_ai.request.model", "gen_ai.operation.name", "spansieve.prompt.hash"):
        assert left[key] == whole[key]


def test_an_events_key_is_not_copied_to_the_span():
    span = otlp.span("chat", {"gen_ai.system": "openai", "gen_ai.request.model": "gpt-4o"})
    prompt = json.dumps([{"role": "user", "content": "teapot"}])
    add_pairs(span.events.add(name="gen_ai.content.prompt").attributes, {"gen_ai.prompt": prompt})

    assert "teapot" in otlp.attributes(run(span))["gen_ai.input.messages"]
    assert b"teapot" not in run(span, "gen_ai.prompt").SerializeToString()


def test_assembly_writes_no_dropped_key():
    root = otlp.span("POST /ask", {"session.id": "s-1", "enduser.id": "u-1"})
    call = otlp.chat(parent=root)

    masked = otlp.by_id(*sieve(otlp.traces(root, call), mask={"drop_keys": ["user.id"]}))

    left = otlp.attributes(masked[call.span_id])
    assert left["gen_ai.conversation.id"] == "s-1"
    assert "user.id" not in left
