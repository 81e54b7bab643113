"""Recognising calls and tool arguments on spans without a standard operation."""

import json

import pytest

from spansieve_model import Kind
from support import otlp
from support.one_span import process, processed
from support.runs import SUPPLY

MODEL = {"gen_ai.request.model": "gpt-4o"}


@pytest.mark.parametrize(
    ("name", "attributes", "is_call"),
    [
        ("auth", MODEL, False),
        ("cache get", MODEL | {"gen_ai.provider.name": "openai", "db.system": "redis"}, False),
        ("SELECT", MODEL | {"gen_ai.operation.name": "chat", "db.system.name": "postgresql"}, False),
        ("openai.chat", MODEL, True),
        ("auth", MODEL | {"gen_ai.system": "openai"}, False),
        ("x", MODEL | {"gen_ai.system": "openai", "error.type": "429"}, True),
        ("x", MODEL | {"gen_ai.request.max_tokens": 5}, True),
        ("x", {"gen_ai.operation.name": "call_llm"}, True),
        ("x", MODEL | {"gen_ai.operation.name": "stream_inference"}, True),
        ("x", MODEL | {"gen_ai.operation.name": "fetch_response"}, False),
        ("call_llm", {"gcp.vertex.agent.llm_request": "{}"}, True),
        ("Gemini._prepare_chat_with_tools", {"openinference.span.kind": "LLM"}, False),
        ("Gemini._chat", {"openinference.span.kind": "LLM", "llm.token_count.prompt": 5}, True),
    ],
)
def test_what_is_a_model_call(name, attributes, is_call):
    assert (processed(attributes, name=name).counts_as is Kind.MODEL) == is_call


@pytest.mark.parametrize("key", ["llm.input_messages.70.message.content", "llm.output_messages.0.message.role"])
def test_a_call_that_lost_its_kind_to_the_attribute_limit(key):
    span = otlp.span(attributes={key: "assistant"})
    span.dropped_attributes_count = 40

    assert process(span).counts_as is Kind.MODEL


@pytest.mark.parametrize("wrapper", [{}, {"args": [], "sanitize_inputs_outputs": False}])
def test_arguments_come_out_of_kwargs(wrapper):
    result = {"blocks": [], "raw_input": {}, "raw_output": {"tax": 1}, "is_error": True}
    sent = {"openinference.span.kind": "TOOL", "input.value": wrapper | {"kwargs": {"n": 1}}, "output.value": result}

    record = processed(sent)

    assert [record.parsed(f"gen_ai.tool.call.{key}") for key in ("arguments", "result")] == [{"n": 1}, {"tax": 1}]
    assert record.failed


@pytest.mark.parametrize("answer", [{}, {"gen_ai.output.messages": '[{"role": "assistant", "parts": []}]'}])
def test_litellms_function_calls_are_validated(answer):
    sent = MODEL | answer | {"gen_ai.tool.0.name": "vat", "gen_ai.tool.0.parameters": json.dumps(SUPPLY)}
    for index, supply in enumerate((1, "1")):
        call = {"name": "vat", "arguments": json.dumps({"supply": supply})}
        sent |= {f"gen_ai.completion.{index}.function_call.{key}": value for key, value in call.items()}

    record = processed(sent)

    assert "tool_args_invalid" in record.flags
    assert record.scores["tool_args"] == 0.5
