import subprocess
import sys
import time

import pytest

from spansieve_model.signals import TRACES
from support.otlp import agent, chat, span, traces
from support.runs import sub_agent
from support.sidecar import sieve
from support.store import command, keep, trace_id, turn


def at(request, seconds):
    shift = int(seconds * 10**9) - next(TRACES.items(request)).start_time_unix_nano
    for each in TRACES.items(request):
        each.start_time_unix_nano += shift
        each.end_time_unix_nano += shift
    return request


@pytest.fixture(scope="module")
def sent():
    first = {"gen_ai.conversation.id": "s-1", "user.id": "Ann@example.org"}
    mini = {"gen_ai.request.model": "gpt-4o-mini", "gen_ai.prompt.name": "help", "gen_ai.prompt.version": "2"}
    root = agent(first)
    helper = sub_agent("researcher", root)
    calls = chat("And now?", parent=root), *(chat("Look it up", parent=helper) for _ in range(3))
    broken = span("GET /health")
    broken.status.code = broken.status.STATUS_CODE_ERROR
    return {
        "plain": at(turn(root=first), 1_772_355_600),  # 2026-03-01T09:00Z
        "team": at(traces(root, helper, *calls), 1_772_355_700),
        "silent": at(turn("Mail bob@example.org", {"error": "timed out"}, call=mini, service="desk"), 1_772_452_800),
        "http": at(traces(broken), time.time() - 60),
    }


@pytest.fixture(scope="module")
def masked(sent):
    return sieve(*sent.values())


@pytest.fixture
def run(tmp_path, masked):
    keep(tmp_path, *masked)
    return lambda *words: command(tmp_path, *words)


@pytest.mark.parametrize(
    ("options", "found"),
    [
        ("", "http silent team plain"),
        ("--limit 1", "http"),
        ("--flagged", "silent"),
        ("--failed", "http"),
        ("--flag tool_error_silent", "silent"),
        ("--flag spansieve.flag.tool_error_silent", "silent"),
        ("--flag tool_error_silent --flag loop", ""),
        ("--score tool_result<0.5", "silent"),
        ("--score Tool_Result>=1", "plain"),
        ("--service desk", "silent"),
        ("--model gpt-4o", "team plain"),
        ("--model gpt-4o --service desk", ""),
        ("--prompt-version 2", "silent"),
        ("--prompt-version help@2", "silent"),
        ("--session s-1", "team plain"),
        ("--session s-%", ""),
        ("--service x'OR'1'='1", ""),
        ("--user ann@example.org", "team plain"),
        ("--user bob@example.org", ""),
        ("--since 2h", "http"),
        ("--until 2026-03-02", "team plain"),
        ("--since 2026-03-01T18:01+09:00 --until 2026-03-03", "silent team"),
    ],
)
def test_filters(run, sent, options, found):
    assert run("traces", "--json", *options.split()).ids() == [trace_id(sent[name]) for name in found.split()]


@pytest.mark.parametrize(
    ("words", "says"),
    [
        (["traces", "--score", "high"], "groundedness<0.5"),
        (["traces", "--since", "yesterday"], "30m, 2h, 7d"),
        (["traces", "--user", " "], "empty"),
        (["show", "xyz"], "hex digits"),
        (["show", "a1"], "several traces"),
        (["feedback", "a1", "helpful", "5"], "from 0 to 1"),
        (["feedback", "a1", "helpful", "nan"], "from 0 to 1"),
        (["feedback", "a1", "two words", "1"], "letters, digits"),
    ],
)
def test_a_wrong_call_says_how_to_fix_it(run, words, says):
    refused = run(*words)
    assert refused.status == 2 and says in refused.err


@pytest.mark.parametrize(
    ("words", "status"),
    [("traces", 0), ("report", 0), ("show a1", 1), ("feedback a1 x 1", 1), ("dataset add x --flagged", 1)],
)
def test_an_empty_store_says_how_to_fill_it(tmp_path, words, status):
    ended = command(tmp_path / "none", *words.split())
    assert (ended.status, ended.out) == (status, "")
    assert "spansieve serve" in ended.err and "spansieve process" in ended.err
    assert not (tmp_path / "none").exists()


def test_the_table_gives_ids_that_show_accepts(run, sent):
    [row] = [line for line in run("traces").out.splitlines() if "tool_error_silent" in line]
    assert trace_id(sent["silent"]) in run("show", row.split()[0].upper()).out
    assert run("show", "ff").status == 1


def test_show_has_the_whole_story(run, sent):
    shown = run("show", trace_id(sent["silent"])).out
    [whole] = run("show", trace_id(sent["silent"]), "--json").json()
    reason = whole["tree"][-1]["reasons"]["tool_error_silent"]
    for part in ("█", "├─ chat", "step 1", "1,000 → 100 tokens", "$0.000210", '{"id": 7}', "timed out", "<EMAIL_"):
        assert part in shown
    assert f"tool_error_silent: {reason}" in shown and "bob@" not in shown
    assert [each["name"].split()[0] for each in whole["tree"]] == ["invoke_agent", "chat", "execute_tool"]


def test_long_text_is_cut_unless_full(tmp_path):
    long = turn(result="word " * 500 + "the end")
    keep(tmp_path, long)
    assert "the end" not in command(tmp_path, "show", trace_id(long)).out
    assert "the end" in command(tmp_path, "show", trace_id(long), "--full").out


def test_a_session_turn_by_turn(run, sent):
    first, second = run("show", "--session", "s-1", "--json").json()
    assert (first["turn"], first["input"], first["output"]) == (1, "Where is my order?", "On its way")
    assert (first["cost_usd"], second["cost_usd"]) == pytest.approx((0.0035, 0.014))
    assert {name: share["tokens"] for name, share in second["agents"].items()} == {"helper": 1100, "researcher": 3300}

    shown = run("show", "--session", trace_id(sent["team"])).out
    assert "researcher 75%, helper 25%" in shown and "2 turns" in shown and "$0.0175" in shown
    assert "no gen_ai.conversation.id" in run("show", "--session", trace_id(sent["silent"])).err


def test_feedback_is_a_score_for_each_person(run, sent, monkeypatch):
    plain = trace_id(sent["plain"])
    for who, value in [("ann", "up"), ("ann", "0.5"), ("bob", "DOWN")]:
        monkeypatch.setenv("LOGNAME", who)
        assert run("feedback", plain, "Helpful", value).status == 0

    [listed] = run("traces", "--json", "--score", "helpful<1").json()
    assert (listed["trace_id"], listed["scores"]["helpful"]) == (plain, 0.25)
    assert run("report", "--json").json()[0]["scores"]["helpful"] == 0.25
    assert "feedback helpful 0.5 (ann)" in run("show", plain).out


@pytest.mark.parametrize("content", ["mask", "drop"])
def test_a_comment_is_masked(run, sent, tmp_path, monkeypatch, content):
    monkeypatch.setenv("SPANSIEVE_CONTENT", content)
    run("feedback", trace_id(sent["plain"]), "helpful", "1", "--comment", "Tell eve@example.org", "--names", "off")
    shown = run("show", trace_id(sent["plain"])).out
    assert "feedback helpful 1" in shown and ("Tell <EMAIL_ADDRESS_" in shown) == (content == "mask")
    assert not any(b"eve@" in path.read_bytes() for path in tmp_path.iterdir())


def test_commands_that_do_not_mask_load_nothing_heavy(tmp_path, masked, sent):
    calls = [
        ["traces", "--user", "ann@example.org"],
        ["show", trace_id(sent["plain"])],
        ["report"],
        ["feedback", trace_id(sent["plain"]), "helpful", "1"],
        ["dataset", "add", str(tmp_path / "cases.jsonl"), "--flagged"],
        ["erase", "--user", "ann@example.org", "--yes"],
        ["audit"],
    ]
    script = f"""
import sys
from spansieve.tools.cli.main import app
for words in {calls!r}:
    assert not app([*words, "--data-dir", {str(keep(tmp_path, *masked))!r}], standalone_mode=False)
heavy = "presidio_analyzer spacy numpy hyperscan grpc aiohttp faker genai_prices".split()
sys.exit([name for name in heavy if name in sys.modules] or 0)
"""
    ended = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True)
    assert ended.returncode == 0, ended.stderr
