import json

import pytest
from typer.testing import CliRunner

from spansieve.tools.cli.main import app
from spansieve_model.otlp_json import to_line
from support import captures
from support.otlp import agent, chat, span, traces
from support.sidecar import sieve

EMAIL = "maria.lopez@example.com"
CALL = {"gen_ai.operation.name": "chat", "gen_ai.request.model": "gpt-4o"}
USED = {"gen_ai.usage.input_tokens": 2000, "gen_ai.usage.output_tokens": 2}
WHOLE = CALL | USED | {"gen_ai.usage.cache_read.input_tokens": 0}


@pytest.fixture
def doctor(tmp_path, monkeypatch):
    monkeypatch.setattr("spansieve.config.logs.set_up", lambda *_: None)

    def run(requests, *flags):
        (tmp_path / "saved").write_text("".join(map(to_line, requests)))
        words = ["doctor", str(tmp_path / "saved"), "--names", "off", "--data-dir", str(tmp_path / "data"), *flags]
        return CliRunner().invoke(app, words, catch_exceptions=False).stdout

    return run


def test_sound_traffic_has_nothing_to_fix(doctor):
    root = agent()
    call = chat(parent=root, more=WHOLE)
    below = span("POST", {"url.full": "https://api.openai.com/v1/chat/completions", "prompt_tokens": 10}, call)

    assert "Nothing to fix" in doctor([traces(below, call, root)])
    assert "No model call" in doctor([traces(span("GET /", {"device.model": "Pixel"}))])


@pytest.mark.parametrize("name", ["claude-code", "codex", "gemini-cli"])
def test_real_coding_agents_have_nothing_to_fix(doctor, name):
    assert "Nothing to fix" in doctor(captures.program(name))


def test_a_roots_totals_are_not_taken_for_an_unrecognised_call(doctor):
    root = span("POST /tools")

    assert "not recognised" not in doctor([traces(span("run", {"gen_ai.operation.name": "execute_tool"}, root), root)])


def test_each_problem_is_found_once_with_its_fix_and_no_raw_text(doctor):
    cut = chat(more=WHOLE)
    cut.dropped_attributes_count = 3
    said = {"gen_ai.input.messages": f'[{{"role": "user", "parts": [{{"type": "text", "content": "{EMAIL}"}}]}}]'}
    spans = {
        "no_usage": span("chat", CALL | said),
        "no_price": chat(more=WHOLE | {"gen_ai.request.model": f"ft:{EMAIL}", "gen_ai.response.model": "own"}),
        "no_model": span("chat", {"gen_ai.operation.name": "chat"} | USED | said),
        "no_cache_count": span("chat", CALL | USED | said),
        "no_content": span("chat", WHOLE | {"openinference.span.kind": "LLM"}),
        "no_root": chat(parent=agent(), more=WHOLE),
        "cut_attributes": cut,
        "uploaded": chat(more=WHOLE | {"gen_ai.input.messages_ref": "s3://prompts/1.json"}),
        "cut_content": chat(more=WHOLE | {"gen_ai.input.messages": '[{"role": "user", "par'}),
        "lost_context": span("execute_tool find", {"gen_ai.operation.name": "execute_tool"}),
        "overwritten": chat(more=WHOLE | {"metadata.usage_object": "{}", "litellm.call_id": "1"}),
        "unrecognised": span(EMAIL, {"my.model": "gpt-4o", "my.prompt_tokens": 5}),
        "only_http": span("POST", {"url.full": "https://api.anthropic.com/v1/messages"}),
    }
    requests = [traces(*spans.values(), scope=EMAIL)]

    as_json, text = doctor(requests, "--json"), doctor(requests)

    report = json.loads(as_json)
    found = [(each["problem"], each["trace_id"], each["count"]) for each in report["findings"]]
    assert found == sorted((name, each.trace_id.hex(), 1) for name, each in spans.items())
    assert (report["spans"], report["model_calls"], report["dialects"]["openinference"]) == (13, 10, 1)
    assert "OPENINFERENCE_HIDE_INPUTS" in text
    assert "maria" not in as_json + text


def test_a_service_needs_a_name_and_a_short_prompt_no_cache_count(doctor):
    call = chat(more=CALL | USED | {"gen_ai.usage.input_tokens": 300})

    findings = json.loads(doctor([traces(call, service="unknown_service:python")], "--json"))["findings"]

    assert [each["problem"] for each in findings] == ["no_service"]


def test_a_span_in_two_dialects_gets_the_fix_of_its_own_library(doctor):
    call = span("litellm_request", WHOLE | {"litellm.call_id": "1", "llm.request.type": "completion"})

    [finding] = json.loads(doctor([traces(call, scope="litellm")], "--json"))["findings"]

    assert "turn_off_message_logging" in finding["mend"]


@pytest.mark.parametrize(
    ("attributes", "dialects"),
    [
        ({"llm.request.type": "acompletion", "litellm.call_id": "1"}, ["openllmetry", "litellm"]),
        ({"gen_ai.request.model": "gpt-4o"}, ["gen_ai"]),
        ({"model": "X5", "session.id": "1", "event.name": "click", "metadata": "{}"}, []),
    ],
)
def test_the_report_names_the_dialects_of_a_span(doctor, attributes, dialects):
    report = json.loads(doctor([traces(span(attributes=attributes))], "--json"))

    assert list(report["dialects"]) == dialects


def test_content_that_a_sidecar_dropped_is_not_held_against_the_app(doctor):
    assert "Nothing to fix" in doctor(sieve(traces(chat(more=WHOLE)), content="drop"))
