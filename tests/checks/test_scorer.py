import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from spansieve.config.errors import UsageError
from spansieve_model.signals import LOGS
from support.otlp import attributes, chat, logs, message, span
from support.runs import Stages, flags, reasons, scored, tool

PLUGINS = """
from spansieve.score import Verdict

def brevity(call):
    if call.kind == "model":
        return Verdict("brevity", 0.25, flag="wordy", reason=f"{len(call.output.split())} words")

def broken(call):
    raise KeyError(call.output)

def out_of_range(call):
    yield Verdict("stars", 5)
"""
JSON = st.recursive(
    st.none()
    | st.booleans()
    | st.integers()
    | st.floats()
    | st.text()
    | st.sampled_from(["text", "tool_call", "tool"]),
    lambda inner: (
        st.lists(inner, max_size=3)
        | st.dictionaries(
            st.sampled_from(["type", "role", "parts", "content", "name", "arguments", "parameters", "error", "$ref"]),
            inner,
        )
    ),
)


@pytest.fixture
def install(tmp_path, monkeypatch):
    def install(*names):
        (tmp_path / "team_scorers.py").write_text(PLUGINS)
        metadata = tmp_path / "team_scorers-1.0.dist-info"
        metadata.mkdir()
        (metadata / "METADATA").write_text("Metadata-Version: 2.1\nName: team-scorers\nVersion: 1.0\n")
        lines = (f"{name} = team_scorers:{name}" for name in names)
        (metadata / "entry_points.txt").write_text("\n".join(("[spansieve.scorers]", *lines)))
        monkeypatch.syspath_prepend(tmp_path)

    return install


def test_an_installed_scorer_runs_and_one_that_raises_costs_nothing_else(install):
    install("broken", "brevity", "out_of_range")
    stages, call = Stages(), chat(answer="One two three")

    stages.score(call)

    assert attributes(call)["spansieve.score.brevity"] == 0.25
    assert attributes(call)["spansieve.score.answered"] == 1
    assert (flags(call), reasons(call)) == ({"wordy"}, "3 words")
    assert stages.errors() == {"broken": 1, "out_of_range": 1}


def test_a_scorer_that_does_not_load_stops_start_up_unless_disabled(install):
    install("missing")

    with pytest.raises(UsageError, match="scorer missing does not load"):
        Stages()
    assert not flags(scored(chat(answer="I cannot do that."), scores={"disable": ["missing", "refusal"]}))


def test_disabling_an_unknown_scorer_lists_the_known():
    with pytest.raises(UsageError, match=r"no scorer refusals.*groundedness"):
        Stages(scores={"disable": ["refusals"]})


def test_the_apps_own_score_wins():
    call = scored(chat(answer="I cannot do that.", more={"spansieve.score.answered": 0.9}))

    assert attributes(call)["spansieve.score.answered"] == 0.9
    assert not flags(call)


def test_a_span_is_checked_once_unless_a_recheck_is_asked_for():
    rules = [{"name": "never", "scope": "tool", "require": "false"}]
    run = scored(tool())

    assert not flags(scored(run, rules=rules))
    assert flags(scored(run, rules=rules, scores={"recheck": True})) == {"rule.never"}


def test_other_spans_are_untouched():
    assert attributes(scored(span("GET /", {"http.route": "/"}))) == {"http.route": "/"}


def test_messages_in_a_log_record_are_scored_there():
    content = {"gen_ai.operation.name": "chat", "gen_ai.output.messages": [message("assistant", "I cannot do that.")]}
    record = next(LOGS.items(logs(None, content, event_name="gen_ai.client.inference.operation.details")))

    assert flags(scored(record)) == {"refusal"}


def test_facts_hold_no_raw_text():
    run = tool("find_odalys", {"name": "Odalys"}, more={"gen_ai.tool.call.id": "odalys-1"})

    assert "dalys" not in repr(Stages().score(run).facts)


@pytest.fixture(scope="module")
def stages():
    return Stages()


@given(JSON, JSON, JSON)
def test_no_shape_of_content_makes_a_check_raise(stages, one, two, three):
    parts = [one, {"type": "tool_call", "name": "a", "arguments": two}]
    content = {
        "gen_ai.input.messages": json.dumps(two),
        "gen_ai.output.messages": json.dumps([{"role": "assistant", "parts": parts}, three]),
        "gen_ai.tool.definitions": json.dumps([{"name": "a", "parameters": three}, one]),
    }
    stages.score(chat(more=content))
    stages.score(chat(more={"gen_ai.input.messages": json.dumps([{"role": "tool", "parts": [one, two]}])}))
    stages.score(tool(arguments=one, result=two))

    assert stages.errors() == {}
