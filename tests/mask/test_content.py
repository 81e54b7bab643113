"""The content modes."""

import json

import pytest

from spansieve_model import Kind
from spansieve_model.placeholders import is_hashed
from spansieve_model.signals import LOGS, METRICS, TRACES
from spansieve_model.values import add_pairs
from support import otlp
from support.masking import EMAIL, mask, mask_attributes, mask_span, masker, types

HISTORY = [
    otlp.message("system", "word-system"),
    otlp.message("user", "word-input"),
    otlp.message("assistant", "word-output"),
    {"role": "assistant", "parts": [{"type": "tool_call", "name": "find", "arguments": {"q": "word-tool_arguments"}}]},
    {"role": "tool", "parts": [{"type": "tool_call_response", "id": "c1", "response": "word-tool_results"}]},
]
CLASSES = ["system", "input", "output", "tool_arguments", "tool_results", "documents"]


def talkative():
    more = {"app.note": "teapot", "app.rows": [{"item": "teapot"}], "app.retries": 2, "user.id": "u-81"}
    span = otlp.chat("teapot?", "teapot!", more=more | {"gen_ai.agent.name": "a teapot that is really a sentence"})
    span.status.message = "no teapot"
    add_pairs(
        span.events.add(name="exception").attributes, {"exception.type": "KeyError", "exception.message": "teapot"}
    )
    add_pairs(span.events.add(name="gen_ai.evaluation.result").attributes, {"gen_ai.evaluation.explanation": "teapot"})
    span.events.add(name="the customer asked about a teapot again")
    add_pairs(span.links.add().attributes, {"why": "teapot"})
    return span


@pytest.mark.parametrize("mode", ["hash", "drop"])
def test_only_metadata_is_left_on_an_llm_span(mode):
    masked = mask_span(talkative(), masker(content=mode))

    values = otlp.attributes(masked)
    assert b"teapot" not in masked.SerializeToString()
    assert (masked.name, values["gen_ai.request.model"], values["app.retries"]) == ("chat gpt-4o", "gpt-4o", 2)
    assert types(values["user.id"]) == "<USER_ID>"
    assert otlp.attributes(masked.events[0])["exception.type"] == "KeyError"
    assert is_hashed(values["gen_ai.input.messages"]) if mode == "hash" else "gen_ai.input.messages" not in values
    assert mask_span(masked, masker(content=mode)) == masked


@pytest.mark.parametrize("mode", ["hash", "drop"])
def test_a_log_body_is_content(mode):
    masked = mask(otlp.logs({"text": "teapot"}, {"note": "teapot"}), masker(content=mode), kind=Kind.NOT_LLM)

    assert b"teapot" not in masked.SerializeToString()
    assert LOGS.count(masked) == 1


@pytest.mark.parametrize("mode", ["hash", "drop"])
@pytest.mark.parametrize("signal", [TRACES, LOGS, METRICS], ids=["traces", "logs", "metrics"])
def test_a_resource_and_a_scope_lose_their_content_and_keep_their_labels(mode, signal):
    labels = {"service.name": "gemini-cli", "process.runtime.description": "Node.js", "cluster": "blue", "pid": 7}
    content = {"process.command_args": ["gemini", "-p", "teapot"], "process.command_line": "gemini teapot"}
    content |= {"app.prompt": "teapot", "why": "she asked about the teapot that broke"}
    request = signal.request()
    outer = getattr(request, signal.resources_field).add()
    add_pairs(outer.resource.attributes, labels | content)
    add_pairs(getattr(outer, signal.scopes_field).add().scope.attributes, content)
    policy = masker(content={"default": mode, "masked_share": 0.5, "other_spans": "mask"})

    masked = mask(request, policy)

    assert b"teapot" not in masked.SerializeToString()
    assert otlp.attributes(getattr(masked, signal.resources_field)[0].resource).items() >= labels.items()
    assert mask(masked, policy) == masked
    assert mask(request) == request


def test_the_owner_of_a_process_is_a_user():
    assert types(mask_attributes({"process.owner": "jpemberton"})["process.owner"]) == "<USER_ID>"


def test_spared_spans_lose_only_known_content():
    sent = {"db.query.text": f"find {EMAIL}", "input.value": "teapot"}

    masked = mask_attributes(sent, masker(content={"default": "drop", "other_spans": "mask"}), kind=Kind.NOT_LLM)

    assert types(masked["db.query.text"]) == "find <EMAIL_ADDRESS>"
    assert "input.value" not in masked


@pytest.mark.parametrize("mode", ["hash", "drop"])
def test_any_span_keeps_only_what_cannot_be_conversation(mode):
    kept = {
        "http.route": "/ask/{id}",
        "cloud.region": "eu-west-1",
        "user_agent.original": "Mozilla/5.0 (X11; Linux x86_64) AppleWebKit/537.36 (KHTML, like Gecko)",
        "db.query.text": "SELECT id, total FROM orders WHERE shop = $1",
        "app.order": "ORD-58213",
        "app.plan": "pro",
        "app.cached": True,
    }
    said = {
        "app.question": "teapot_2",
        "app.topic": "teapot",
        "app.type": "where is the teapot",
        "app.words": ["a", "teapot"],
        "app.slug_id": "is-the-teapot-on-its-way",
        "http.request.body": "a teapot",
        "url.query": "q=teapot",
        "url.path": "/ask/is%20the%20teapot%20on%20its%20way",
        "url.full": "https://example.com/search?q=teapot",
        "db.statement": "INSERT INTO turns (said) VALUES ('teapot')",
        "process.command_args": ["ask", "teapot"],
    }
    using = masker(content=mode)

    masked = mask_attributes(kept | said, using, kind=Kind.NOT_LLM)

    assert "teapot" not in str(masked)
    assert kept.items() <= masked.items()
    assert masked["url.full"].startswith("https://example.com/search?")
    assert mask_attributes(masked, using, kind=Kind.NOT_LLM) == masked


@pytest.mark.parametrize(
    ("name", "is_said"),
    [
        ("来週の会議の資料をまとめて送ってください", True),
        ("다음 주 회의 자료 정리해서 보내줘", True),
        ("Where is my teapot?", True),
        ("invoke_agent 고객 상담 봇", False),
        ("POST /ask", False),
        ("SELECT id FROM orders WHERE shop = ?", False),
    ],
)
def test_a_span_name_that_is_a_sentence_in_any_script_is_hashed(name, is_said):
    masked = mask_span(otlp.span(name), masker(content="drop"), kind=Kind.NOT_LLM)

    assert is_hashed(masked.name) == is_said


def test_an_error_is_hidden_on_the_spans_that_it_rises_through():
    span = otlp.span("POST /chat")
    span.status.message = "no teapot"
    add_pairs(span.events.add(name="exception").attributes, {"exception.stacktrace": "KeyError: teapot"})

    assert b"teapot" not in mask_span(span, masker(content="hash"), kind=Kind.NOT_LLM).SerializeToString()


def test_equal_content_has_an_equal_hash():
    masked = mask_attributes({"a": "teapot", "b": "teapot", "c": "kettle"}, masker(content="hash"))

    assert masked["a"] == masked["b"] != masked["c"]


@pytest.mark.parametrize("mode", ["hash", "drop"])
@pytest.mark.parametrize("hidden", CLASSES)
def test_one_class_is_hidden_wherever_it_is_and_the_others_stay(hidden, mode):
    documents = json.dumps([{"content": "word-documents"}])
    everything = json.dumps([HISTORY, documents])
    sent = {"gen_ai.input.messages": json.dumps(HISTORY), "gen_ai.retrieval.documents": documents, "state": everything}
    using = masker(content={hidden: mode})

    masked = mask_attributes(sent | {"input.value": everything}, using)

    assert [name for name in CLASSES if f"word-{name}" not in str(masked)] == [hidden]
    assert [each["role"] for each in json.loads(masked["gen_ai.input.messages"])] == [each["role"] for each in HISTORY]
    assert mask_attributes(masked, using) == masked


def test_messages_of_another_shape_get_the_strictest_mode():
    sent = {"gen_ai.input.messages": json.dumps([{"role": "system", "content": "teapot"}])}

    assert mask_attributes(sent, masker(content={"system": "drop"})) == {}


def test_a_share_of_traces_is_kept_masked_and_whole():
    roots = [otlp.chat("teapot") for _ in range(400)]
    request = otlp.traces(*roots, *(otlp.chat("teapot", parent=root) for root in roots))

    masked = mask(request, masker(content={"default": "drop", "masked_share": 0.25}))

    kept = [span.trace_id for span in TRACES.items(masked) if b"teapot" in span.SerializeToString()]
    assert 70 < len(set(kept)) < 130
    assert len(kept) == 2 * len(set(kept))


def test_overload_hashes_what_would_be_masked_and_still_drops():
    sent = {"gen_ai.tool.call.arguments": "teapot", "gen_ai.tool.call.result": "kettle"}

    masked = mask_attributes(sent, masker(content={"tool_results": "drop"}), hide_content=True)

    assert list(masked) == ["gen_ai.tool.call.arguments"]
    assert is_hashed(masked["gen_ai.tool.call.arguments"])
