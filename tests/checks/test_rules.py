from pathlib import Path

import pytest

from spansieve.config.errors import UsageError
from spansieve.config.load import load_settings
from support.otlp import agent, chat
from support.runs import Stages, assembled, flags, scored, tool

EXAMPLES = Path(__file__).parents[2] / "examples" / "rules.yaml"
TODAY = ("today", {}, {"date": "2026-05-02"})
GAME = ("find_game", {}, {"game_id": 7})
SHIP = ("ship_order", {}, "shipped")
PENDING = ("payment_status", {}, {"status": "PENDING"})
# rule: a run that breaks it, and one that does not
CASES = {
    "vat": ([("calc_vat", {"supply": 12505}, {"tax": 12505})], [("calc_vat", {"supply": 12505}, {"tax": 1251})]),
    "paid_before_shipping": ([PENDING, SHIP], [PENDING, ("payment_status", {}, {"status": "PAID"}), SHIP]),
    "has_destination": ([("compose_plan", {}, "x")], [("choose_destination", {}, "Jeju"), ("compose_plan", {}, "x")]),
    "this_month": ([TODAY, ("settle", {"month": "2026-04"}, "ok")], [TODAY, ("settle", {"month": "2026-05"}, "ok")]),
    "result_reaches_state": (
        [GAME, ("save_state", {}, {"selected_game": None})],
        [GAME, ("save_state", {}, {"selected_game": 7})],
    ),
}


def rule(require, scope="tool", **more):
    return [{"name": "ours", "scope": scope, "require": require, **more}]


@pytest.mark.parametrize("name", CASES)
def test_each_example_flags_its_fault_and_passes_a_sound_run(name):
    rules = load_settings(EXAMPLES).rules
    assert [each.name for each in rules] == list(CASES)
    for calls, expected in zip(CASES[name], ({f"rule.{name}"}, set()), strict=True):
        root = agent()
        out = assembled(*(tool(*call, parent=root) for call in calls), root, rules=rules)
        assert flags(out(root)) == expected


@pytest.mark.parametrize(
    "require",
    [
        "result.tax * 10 == args.supply",
        "args.supply * 0.5 == 62.5",
        "result.tax * 10.0 == 125",
        "result.tax + 1 > 13",
        "args.supply / 10.0 == result.tax",
        "result.none == null",
        'attributes["gen_ai.tool.name"].upperAscii() == "CALC"',
    ],
)
def test_json_numbers_mix_as_users_expect(require):
    def outcome(expression):
        return flags(scored(tool("calc", {"supply": 125}, {"tax": 12.5, "none": None}), rules=rule(expression)))

    assert (outcome(require), outcome(f"!({require})")) == (set(), {"rule.ours"})


def test_a_model_rule_sees_the_question_and_the_answer():
    rules = rule("json(output).total > 0", "model", when='input.contains("invoice")')

    assert flags(scored(chat("The invoice?", '{"total": -1}'), rules=rules)) == {"rule.ours"}
    assert not flags(scored(chat("The weather?", "Fine"), rules=rules))


@pytest.mark.parametrize("require", ["result.missing == 1", "result.tax", "args.supply == 1"])
def test_a_rule_that_fails_is_counted_and_the_next_still_runs(require):
    stages = Stages(rules=[*rule(require), {"name": "next", "scope": "tool", "require": "false"}])
    run = tool(result={"tax": 1})

    stages.score(run)

    assert flags(run) == {"rule.next"}
    assert stages.errors() == {"rule.ours": 1}


@pytest.mark.parametrize(
    ("rules", "message"),
    [
        (rule("result.tax =="), "rule ours: `require` does not compile"),
        (rule("true", "trace", when="tool == 'a'"), "rule ours: `when` .* undeclared .* can use trace"),
        (rule("1 < 1.5 && nothing"), "undeclared reference to 'nothing'"),
        (rule("1 + 1"), "must be true or false"),
        (rule("true") * 2, "2 rules are named ours"),
    ],
)
def test_a_broken_rule_stops_start_up_and_is_named(rules, message):
    with pytest.raises(UsageError, match=message):
        Stages(rules=rules)


def test_a_trace_rule_sees_totals_and_calls_from_earlier_flushes():
    stages = Stages(
        rules=rule("!(trace.steps == 1 && trace.tools == ['a', 'b'] && trace.calls[0].args.n == 1)", "trace")
    )
    root = agent()

    stages.release(chat(parent=root), tool("a", {"n": 1}, parent=root))
    out = stages.release(tool("b", parent=root), root)

    assert flags(out(root)) == {"rule.ours"}


def test_a_trace_rule_whose_calls_outgrew_the_state_is_counted_and_does_not_guess():
    stages = Stages(rules=rule("trace.calls.exists(c, c.tool == 'a')", "trace"))
    root = agent()

    stages.release(tool("a", result="x" * 600_000, parent=root))
    out = stages.release(root)

    assert not flags(out(root))
    assert stages.errors() == {"rule.ours": 1}


@pytest.mark.parametrize("together", [True, False])
def test_a_trace_rule_sees_the_first_question_and_the_last_answer(together):
    stages = Stages(rules=rule("!(trace.input == 'Refund?' && trace.output == 'Done.')", "trace"))
    root = agent()
    first, last = chat("Refund?", "Looking.", root), chat("Go on", "Done.", root)

    if not together:
        stages.release(first)
        stages.release(last)
    out = stages.release(*([first, last] if together else []), root)

    assert flags(out(root)) == {"rule.ours"} and b"Refund?" not in stages.state


@pytest.mark.parametrize(
    ("require", "cause"),
    [
        ("result.tax > 1", "there is no `tax`"),
        ("args.x == 1", "there is no `args`"),
        ("result[result.who] == 1", "a key that it looks up is absent"),
        ("result.who > 1", "> cannot take (string, int64)"),
        ("result.who.name == 1", "it reads a field of something that is not an object, such as text or null"),
        ("'a'.matches(result.who + '(')", "a regular expression is not valid"),
        ("result.who", "it gives neither true nor false"),
    ],
)
def test_a_failure_has_a_cause_that_quotes_no_span(require, cause):
    stages = Stages(rules=rule(require))

    stages.score(tool(result={"who": "Odalys"}))

    assert [label for _, label in stages.counters.drain()] == [f"rule.ours: in `require`, {cause}"]
