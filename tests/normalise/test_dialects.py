"""Dialects and details that the captures do not have."""

import json

import pytest

from support import otlp
from support.one_span import process, processed
from support.otlp import message

CHAT = {"gen_ai.operation.name": "chat", "gen_ai.request.model": "m"}
TOOL = {"gen_ai.operation.name": "execute_tool", "gen_ai.tool.name": "t"}
HI, HELLO = [message("user", "Hi")], [message("assistant", "Hello")]
INPUT, OUTPUT = "gen_ai.input.messages", "gen_ai.output.messages"
ARGUMENTS, RESULT = "gen_ai.tool.call.arguments", "gen_ai.tool.call.result"
STOP, FIRST_CHUNK = "spansieve.stop_reason", "gen_ai.response.time_to_first_chunk"

CASES = {
    "older OpenLLMetry": (
        {
            "llm.request.type": "chat",
            "gen_ai.system": "OpenAI",
            "gen_ai.prompt.10.role": "user",
            "gen_ai.prompt.10.content": "Hi",
            "gen_ai.prompt.9.role": "system",
            "gen_ai.prompt.9.content": "Be brief.",
            "gen_ai.completion.0.finish_reason": "tool_calls",
            "gen_ai.completion.0.tool_calls.0.name": "t",
            "gen_ai.completion.0.tool_calls.0.arguments": "{}",
            "llm.request.functions.0.name": "t",
            "llm.request.functions.0.parameters": {"type": "object"},
            "gen_ai.usage.prompt_tokens": 7,
        },
        [("llm.content.completion.chunk", {})],
        {
            "gen_ai.operation.name": "chat",
            "gen_ai.provider.name": "openai",
            INPUT: [message("system", "Be brief."), *HI],
            OUTPUT: [
                {
                    "role": "assistant",
                    "parts": [{"type": "tool_call", "name": "t", "arguments": "{}"}],
                    "finish_reason": "tool_calls",
                }
            ],
            "gen_ai.tool.definitions": [{"type": "function", "name": "t", "parameters": {"type": "object"}}],
            "gen_ai.usage.input_tokens": 7,
            STOP: "tool_call",
            FIRST_CHUNK: 0.01,
        },
    ),
    "content events": (
        CHAT,
        [
            ("gen_ai.content.prompt", {"gen_ai.prompt": "Hi"}),
            ("gen_ai.content.completion", {"gen_ai.completion": "Hello"}),
        ],
        {INPUT: HI, OUTPUT: [HELLO[0] | {"finish_reason": ""}]},
    ),
    "details event on a span": (CHAT, [("gen_ai.client.inference.operation.details", {INPUT: HI})], {INPUT: HI}),
    "Strands model call": (
        CHAT | {"gen_ai.event.start_time": "now", "gen_ai.server.time_to_first_token": 250},
        [
            ("gen_ai.user.message", {"content": [{"text": "Hi"}]}),
            ("gen_ai.choice", {"finish_reason": "end_turn", "message": [{"text": "Hello"}]}),
        ],
        {INPUT: HI, STOP: "stop", FIRST_CHUNK: 0.25},
    ),
    "Strands tool": (
        TOOL | {"gen_ai.event.start_time": "now", "gen_ai.tool.status": "error"},
        [("gen_ai.tool.message", {"content": {"a": 1}}), ("gen_ai.choice", {"message": [{"text": "No."}]})],
        {ARGUMENTS: {"a": 1}, RESULT: "No.", "error.type": "_OTHER"},
    ),
    "ADK model call": (
        {
            "gen_ai.request.model": "gemini-2.5-flash",
            "gcp.vertex.agent.session_id": "s-1",
            "gcp.vertex.agent.llm_request": {"contents": [{"role": "user", "parts": [{"text": "Hi"}]}]},
            "gcp.vertex.agent.llm_response": {
                "content": {"role": "model", "parts": [{"function_call": {"name": "t", "args": {}}}]},
                "finish_reason": "STOP",
            },
        },
        [],
        {"gen_ai.operation.name": "chat", INPUT: HI, STOP: "tool_call", "gen_ai.conversation.id": "s-1"},
    ),
    "ADK tool": (
        TOOL | {"gcp.vertex.agent.tool_call_args": {"a": 1}, "gcp.vertex.agent.tool_response": "{}"},
        [],
        {ARGUMENTS: {"a": 1}, RESULT: None},
    ),
    "LiteLLM": (
        {
            "gen_ai.operation.name": "acompletion",
            "llm.request.type": "acompletion",
            "gen_ai.system": "vertex_ai",
            "gen_ai.response.finish_reasons": ["content_filter"],
            "gen_ai.system_instructions": "Be brief.",
        },
        [],
        {
            "gen_ai.operation.name": "chat",
            "gen_ai.provider.name": "gcp.vertex_ai",
            STOP: "content_filter",
            "gen_ai.system_instructions": [{"type": "text", "content": "Be brief."}],
        },
    ),
    "Semantic Kernel": (
        {
            "gen_ai.operation.name": "chat.completions",
            "gen_ai.response.finish_reason": "FinishReason.STOP,FinishReason.LENGTH",
        },
        [],
        {"gen_ai.operation.name": "chat", STOP: "length"},
    ),
    "Spring AI tool": (
        {
            "gen_ai.operation.name": "framework",
            "spring.ai.kind": "tool_call",
            "spring.ai.tool.definition.name": "t",
            "spring.ai.tool.call.result": '"ok"',
        },
        [],
        TOOL | {RESULT: "ok"},
    ),
    "MLflow": (
        {
            "mlflow.spanType": '"CHAT_MODEL"',
            "mlflow.spanInputs": {"model": "m", "messages": [{"role": "user", "content": "Hi"}]},
            "mlflow.chat.tokenUsage": {"input_tokens": 7},
        },
        [],
        CHAT | {INPUT: HI, "gen_ai.usage.input_tokens": 7},
    ),
    "Logfire tool": (
        {"logfire.msg_template": "Function: {name}", "name": "t", "input": "{}", "logfire.level_num": 17},
        [],
        TOOL | {ARGUMENTS: {}, "error.type": "_OTHER"},
    ),
    "Pydantic AI's tool results": (
        CHAT | {INPUT: [{"role": "user", "parts": [{"type": "tool_call_response", "id": "c", "result": "ok"}]}]},
        [],
        {INPUT: [{"role": "user", "parts": [{"type": "tool_call_response", "id": "c", "response": "ok"}]}]},
    ),
    "OpenInference embeddings": (
        {
            "openinference.span.kind": "EMBEDDING",
            "embedding.model_name": "e",
            "input.value": "Hi",
            "llm.token_count.prompt": 2,
        },
        [],
        {
            "gen_ai.operation.name": "embeddings",
            "gen_ai.request.model": "e",
            "gen_ai.usage.input_tokens": 2,
            INPUT: None,
        },
    ),
    "OpenInference retrieval": (
        {
            "openinference.span.kind": "RETRIEVER",
            "input.value": "refunds",
            "retrieval.documents.0.document.content": "Within 30 days.",
            "retrieval.documents.0.document.id": "d1",
            "retrieval.documents.0.document.score": 0.0,
        },
        [],
        {
            "gen_ai.retrieval.query.text": "refunds",
            "gen_ai.retrieval.documents": [{"id": "d1", "score": 0.0, "content": "Within 30 days."}],
        },
    ),
    "LangChain's failed tool message": (
        {
            "openinference.span.kind": "TOOL",
            "output.value": {"type": "tool", "data": {"content": "No.", "tool_call_id": "c", "status": "error"}},
        },
        [],
        {RESULT: "No.", "gen_ai.tool.call.id": "c", "error.type": "_OTHER"},
    ),
}


@pytest.mark.parametrize("case", CASES)
def test_a_dialect_gives_the_standard_keys(case):
    attributes, events, expected = CASES[case]

    record = processed(attributes, events)

    assert {key: record.parsed(key) for key in expected} == expected


def test_the_summary_of_parallel_tool_calls_is_not_a_tool_run():
    record = processed(TOOL | {"gen_ai.tool.name": "(merged tools)", "gcp.vertex.agent.event_id": "e"})

    assert record.counts_as is None
    assert not record.get("spansieve.trace.tool_calls")


def test_a_history_that_the_sdk_cut_short_is_read_from_the_whole_request():
    request = json.dumps({"messages": [{"role": "user", "content": "Hi"}, {"role": "assistant", "content": "Hello"}]})
    flat = {"llm.input_messages.1.message.role": "assistant", "llm.input_messages.1.message.content": "Hello"}
    span = otlp.span(attributes={"openinference.span.kind": "LLM", "input.value": request} | flat)
    span.dropped_attributes_count = 2

    assert process(span).parsed(INPUT) == HI + HELLO
