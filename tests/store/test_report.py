import math

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from support.otlp import START, agent, chat, span, traces
from support.runs import evaluation, sub_agent, tool
from support.sidecar import sieve
from support.store import command, keep, trace_id, turn

RULE = {"name": "looked", "scope": "trace", "require": '"find_order" in trace.tools'}


def groups(data_dir, by, *options):
    asked = [] if by == "all" else ["--by", by]
    return {
        row["group"]: row for row in command(data_dir, "report", "--json", *asked, *options).json() if row["by"] == by
    }


def call(model, seconds, start=START, **more):
    made = chat(more={"gen_ai.request.model": model, "spansieve.agent.step": 1} | more)
    made.start_time_unix_nano, made.end_time_unix_nano = start, start + int(seconds * 10**9)
    return made


@pytest.fixture(scope="module")
def shop(tmp_path_factory):
    def prompt(version):
        return {"gen_ai.prompt.name": "help", "gen_ai.prompt.version": version}

    root = agent({"gen_ai.conversation.id": "s-1"})
    helper = sub_agent("researcher", root)
    raised = tool("search", parent=helper, more={"error.type": "TimeoutError"})
    raised.status.code = raised.status.STATUS_CODE_ERROR
    skipping = traces(
        root,
        helper,
        chat(parent=root, more=prompt("1")),
        chat(parent=helper, more=prompt("1")),
        raised,
        evaluation("helpful", 0.2, parent=root),
    )
    sent = [skipping, turn(call=prompt("2")), turn(result={"error": "down"}, call=prompt("2")), traces(span("GET /"))]
    return keep(tmp_path_factory.mktemp("store"), *sieve(*sent, rules=[RULE]))


def test_totals_leave_out_traces_without_an_llm(shop):
    total = groups(shop, "all")["all"]
    assert (total["count"], total["input_tokens"], total["output_tokens"]) == (3, 4000, 400)
    assert (total["cost_usd"], total["steps"], total["flag_rate"]) == pytest.approx((0.014, 4 / 3, 2 / 3))


@pytest.mark.parametrize(
    "by", ["model", "prompt-version", "agent", "session", "hour", "day", "cost", "tool", "user", "team"]
)
def test_every_grouping_counts_each_dollar_once(shop, by):
    assert sum(group["cost_usd"] or 0 for group in groups(shop, by).values()) == pytest.approx(0.014)


def test_what_judges_a_whole_trace_counts_for_its_prompt_but_a_tools_fault_does_not(shop):
    first, second = (groups(shop, "prompt-version")[name] for name in ("help@1", "help@2"))
    assert first["flags"] == {"rule.looked": 1, "unresolved_error": 1}  # how a run ended is of the whole trace
    assert (first["flag_rate"], first["scores"]["helpful"]) == (1, 0.2)
    assert (second["flags"], second["flag_rate"]) == ({"unresolved_error": 0.5}, 0.5)


def test_an_agent_has_its_own_calls_only(shop):
    agents = groups(shop, "agent")
    assert {name: (each["count"], each["input_tokens"]) for name, each in agents.items()} == {
        "helper": (3, 3000),
        "researcher": (1, 1000),
    }


def test_the_report_has_the_failures(shop):
    rows = [row for row in command(shop, "report", "--json").json() if row.pop("by") == "failure"]
    assert len(rows) == 2 and rows == command(shop, "failures", "--json").json()
    assert groups(shop, "tool")["search"]["error_rate"] == 1


def test_filters_and_the_limit_apply(shop):
    assert groups(shop, "all", "--session", "s-1")["all"]["count"] == 1
    assert list(groups(shop, "agent", "--limit", "1")) == ["helper", "(other)"]
    assert "to see 1 more" in command(shop, "report", "--by", "agent", "--limit", "1").out
    assert "No stored trace" in command(shop, "report", "--model", "other").err


@settings(max_examples=20)
@given(
    st.dictionaries(
        st.sampled_from(["a", "B", "모델", "😀", "\uffee"]),
        st.lists(st.integers(0, 99), min_size=1, max_size=25),
        min_size=1,
    )
)
def test_percentiles_are_exact(tmp_path_factory, latencies):
    calls = [
        call(model, seconds, **({"gen_ai.response.time_to_first_chunk": seconds} if seconds % 2 else {}))
        for model, listed in latencies.items()
        for seconds in listed
    ]
    found = groups(keep(tmp_path_factory.mktemp("store"), traces(*calls)), "model")
    for model, listed in latencies.items():
        for prefix, values in [("", sorted(listed)), ("first_token_", sorted(each for each in listed if each % 2))]:
            for rank in (50, 95):
                expected = values[math.ceil(len(values) * rank / 100) - 1] if values else None
                assert found[model][f"{prefix}p{rank}_seconds"] == expected


def test_days_are_in_order_and_the_limit_keeps_the_latest(tmp_path):
    keep(tmp_path, traces(*(call("m", 1, START + day * 86_400 * 10**9) for day in (2, 0, 1))))
    assert list(groups(tmp_path, "day", "--limit", "2")) == ["(other)", "2026-05-29", "2026-05-30"]


def test_a_sum_says_when_prices_are_missing(tmp_path):
    shown = command(keep(tmp_path, traces(call("m", 1, **{"spansieve.cost.usd": 2.0}), call("local", 1))), "report").out
    assert "$2.00+" in shown and "no known price" in shown


def test_cost_against_quality(tmp_path):
    calls = [call("m", 1, **{"spansieve.cost.usd": n / 10**5, "spansieve.score.x": n / 8}) for n in range(1, 9)]
    bands = groups(keep(tmp_path, traces(*calls)), "cost")
    assert list(bands) == [f"up to $0.0000{n}0" for n in (2, 4, 6, 8)]
    assert [band["scores"]["x"] * 8 for band in bands.values()] == [1.5, 3.5, 5.5, 7.5]


def test_runs_of_experiments_count_only_when_asked_for(tmp_path):
    keep(tmp_path, turn(), turn(), trial := turn(root={"spansieve.experiment.name": "trial"}))
    assert groups(tmp_path, "all")["all"]["count"] == 2
    assert "--experiment" in command(tmp_path, "report").err
    assert groups(tmp_path, "all", "--experiment", "trial")["all"]["count"] == 1
    assert trace_id(trial) in command(tmp_path, "traces", "--json").ids()
