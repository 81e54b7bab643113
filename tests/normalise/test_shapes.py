"""One conversation, as each provider and framework writes it."""

import json

import pytest

from support.one_span import processed

SYSTEM, QUESTION, ARGS, RESULT = "Be brief.", "Weather in Oslo?", {"city": "Oslo", "days": 2}, {"sky": "clear"}
RAW_ARGS, RAW_RESULT = '{"days":2,  "city":"Oslo"}', json.dumps(RESULT)
SCHEMA = {"type": "object", "properties": {"city": {"type": "string"}}}
CALL = {"id": "c1", "type": "function", "function": {"name": "weather", "arguments": RAW_ARGS}}


def langchain(name, **fields):
    return {"lc": 1, "type": "constructor", "id": ["langchain", "schema", "messages", name], "kwargs": fields}


REQUESTS = {
    "openai": {
        "messages": [
            {"role": "system", "content": SYSTEM},
            {"role": "user", "content": [{"type": "text", "text": QUESTION}]},
            {"role": "assistant", "content": None, "refusal": None, "tool_calls": [CALL]},
            {"role": "tool", "tool_call_id": "c1", "content": RAW_RESULT},
        ],
        "tools": [{"type": "function", "function": {"name": "weather", "parameters": SCHEMA}}],
    },
    "responses": {
        "instructions": SYSTEM,
        "input": [
            {"type": "message", "role": "user", "content": [{"type": "input_text", "text": QUESTION}]},
            {"type": "reasoning", "id": "r1", "summary": [{"type": "summary_text", "text": "Hmm."}]},
            {"type": "function_call", "id": "f1", "call_id": "c1", "name": "weather", "arguments": RAW_ARGS},
            {"type": "function_call_output", "call_id": "c1", "output": RAW_RESULT},
        ],
        "tools": [{"type": "function", "name": "weather", "parameters": SCHEMA}],
    },
    "anthropic": {
        "system": [{"type": "text", "text": SYSTEM, "cache_control": {"type": "ephemeral"}}],
        "messages": [
            {"role": "user", "content": QUESTION},
            {"role": "assistant", "content": [{"type": "tool_use", "id": "c1", "name": "weather", "input": ARGS}]},
            {
                "role": "user",
                "content": [
                    {"type": "tool_result", "tool_use_id": "c1", "content": [{"type": "text", "text": RAW_RESULT}]}
                ],
            },
        ],
        "tools": [{"name": "weather", "input_schema": SCHEMA}],
    },
    "gemini": {
        "contents": [
            {"role": "user", "parts": [{"text": QUESTION, "function_call": None}]},
            {"role": "model", "parts": [{"functionCall": {"name": "weather", "args": ARGS}}]},
            {"role": "user", "parts": [{"function_response": {"name": "weather", "response": RESULT}}]},
        ],
        "config": {
            "system_instruction": {"parts": [{"text": SYSTEM}]},
            "tools": [{"function_declarations": [{"name": "weather", "parameters": SCHEMA}]}],
        },
    },
    "bedrock": {
        "system": [{"text": SYSTEM}],
        "messages": [
            {"role": "user", "content": [{"text": QUESTION}]},
            {"role": "assistant", "content": [{"toolUse": {"toolUseId": "c1", "name": "weather", "input": ARGS}}]},
            {"role": "user", "content": [{"toolResult": {"toolUseId": "c1", "content": [{"json": RESULT}]}}]},
        ],
        "toolConfig": {"tools": [{"toolSpec": {"name": "weather", "inputSchema": {"json": SCHEMA}}}]},
    },
    "langchain": {
        "messages": [
            [
                langchain("SystemMessage", content=SYSTEM),
                ["human", QUESTION],
                langchain(
                    "AIMessage",
                    content="",
                    tool_calls=[{"name": "weather", "args": ARGS, "id": "c1", "type": "tool_call"}],
                ),
                {"type": "tool", "data": {"content": RAW_RESULT, "tool_call_id": "c1"}},
            ]
        ],
        "tools": [{"name": "weather", "parameters": SCHEMA}],
    },
    "vercel": {
        "system": SYSTEM,
        "messages": [
            {"role": "user", "content": QUESTION},
            {
                "role": "assistant",
                "content": [{"type": "tool-call", "toolCallId": "c1", "toolName": "weather", "input": ARGS}],
            },
            {
                "role": "tool",
                "content": [{"type": "tool-result", "toolCallId": "c1", "output": {"type": "json", "value": RESULT}}],
            },
        ],
        "tools": [json.dumps({"type": "function", "name": "weather", "inputSchema": SCHEMA})],
    },
}
# Each used 100 input tokens, 60 of them cached, and 20 output tokens.
RESPONSES = {
    "openai": {
        "choices": [{"finish_reason": "length", "message": {"role": "assistant", "content": "Clear"}}],
        "usage": {"prompt_tokens": 100, "completion_tokens": 20, "prompt_tokens_details": {"cached_tokens": 60}},
    },
    "responses": {
        "status": "incomplete",
        "incomplete_details": {"reason": "max_output_tokens"},
        "output": [
            {"type": "reasoning", "summary": []},
            {"type": "message", "role": "assistant", "content": [{"type": "output_text", "text": "Clear"}]},
        ],
        "usage": {"input_tokens": 100, "output_tokens": 20, "input_tokens_details": {"cached_tokens": 60}},
    },
    "anthropic": {
        "type": "message",
        "role": "assistant",
        "content": [{"type": "text", "text": "Clear"}],
        "stop_reason": "max_tokens",
        "usage": {
            "input_tokens": 30,
            "output_tokens": 20,
            "cache_read_input_tokens": 60,
            "cache_creation_input_tokens": 10,
        },
    },
    "gemini": {
        "candidates": [{"content": {"role": "model", "parts": [{"text": "Clear"}]}, "finishReason": "MAX_TOKENS"}],
        "usageMetadata": {
            "promptTokenCount": 100,
            "candidatesTokenCount": 5,
            "thoughtsTokenCount": 15,
            "cachedContentTokenCount": 60,
        },
    },
    "bedrock": {
        "output": {"message": {"role": "assistant", "content": [{"text": "Clear"}]}},
        "stopReason": "max_tokens",
        "usage": {"inputTokens": 40, "outputTokens": 20, "cacheReadInputTokens": 60, "totalTokens": 120},
    },
    "langchain": {
        "generations": [
            [{"generation_info": {"finish_reason": "length"}, "message": langchain("AIMessage", content="Clear")}]
        ],
        "llm_output": {
            "token_usage": {
                "prompt_tokens": 100,
                "completion_tokens": 20,
                "prompt_tokens_details": {"cached_tokens": 60},
            }
        },
    },
}


def generation(**fields):
    return processed({f"langfuse.observation.{key}": value for key, value in {"type": "generation", **fields}.items()})


def hashes(request):
    record = generation(input=request)
    return record.attributes["spansieve.prompt.hash"], record.attributes["spansieve.prompt.template_hash"]


@pytest.mark.parametrize("shape", REQUESTS)
def test_a_request_becomes_standard_messages_and_tools(shape):
    record = generation(input=REQUESTS[shape])

    types = [part["type"] for message in record.parsed("gen_ai.input.messages") for part in message["parts"]]
    assert [each for each in types if each != "reasoning"][-3:] == ["text", "tool_call", "tool_call_response"]
    assert record.parsed("gen_ai.tool.definitions") == [{"type": "function", "name": "weather", "parameters": SCHEMA}]


@pytest.mark.parametrize("shape", REQUESTS)
def test_the_hashes_do_not_depend_on_the_shape(shape):
    assert hashes(REQUESTS[shape]) == hashes(REQUESTS["openai"])


@pytest.mark.parametrize(
    "old, new",
    [(SYSTEM, "Be long."), (QUESTION, "Rain?"), ("clear", "grey"), (":2,", ":3,"), ('"user"', '"assistant"')],
)
def test_any_change_to_what_was_said_changes_the_prompt_hash(old, new):
    edited = hashes(json.dumps(REQUESTS["openai"]).replace(old, new))

    assert edited[0] != hashes(REQUESTS["openai"])[0]
    assert (edited[1] != hashes(REQUESTS["openai"])[1]) == (old == SYSTEM)


@pytest.mark.parametrize("shape", RESPONSES)
def test_a_response_gives_its_text_stop_reason_and_inclusive_usage(shape):
    record = generation(output=RESPONSES[shape])

    [answer] = record.parsed("gen_ai.output.messages")
    assert (answer["role"], answer["parts"]) == ("assistant", [{"type": "text", "content": "Clear"}])
    assert record.attributes["spansieve.stop_reason"] == "length"
    usage = [record.attributes[f"gen_ai.usage.{name}_tokens"] for name in ("input", "cache_read.input", "output")]
    assert usage == [100, 60, 20]


def test_arguments_stay_as_the_model_wrote_them():
    broken = {"function": {"name": "weather", "arguments": '{"city": "Os'}}

    record = generation(output={"role": "assistant", "tool_calls": [CALL, broken]})

    [answer] = record.parsed("gen_ai.output.messages")
    assert [part["arguments"] for part in answer["parts"]] == [RAW_ARGS, '{"city": "Os']


def test_images_become_blob_and_uri_parts():
    content = [
        {"type": "image_url", "image_url": {"url": url}}
        for url in ("data:image/png;base64,AAAA", "https://example.com/a.png")
    ]

    [message] = generation(input=[{"role": "user", "content": content}]).parsed("gen_ai.input.messages")

    assert message["parts"] == [
        {"type": "blob", "modality": "image", "mime_type": "image/png", "content": "AAAA"},
        {"type": "uri", "modality": "image", "uri": "https://example.com/a.png"},
    ]
