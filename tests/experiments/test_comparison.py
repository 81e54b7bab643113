import random
import runpy
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from spansieve.evaluate import Run
from spansieve.tools.experiments.comparison import compare_runs
from spansieve.tools.experiments.fisher import _p_values
from spansieve.tools.experiments.intervals import paired_interval
from spansieve.tools.report.comparisons import changed_cases, outcome, side_by_side
from support.otlp import agent, chat, traces
from support.store import command, keep


def run(case, score, **more):
    plain = {"failed": False, "flags": (), "seconds": 1.0, "steps": 1, "tokens": 100, "cost_usd": 0.01}
    scores = {} if score is None else {"right": score}
    return Run(case=f"c{case}", repeat=1, trace_id=f"{case:032x}", scores=scores, **plain | more)


def runs(scores, **more):
    return [run(case, score, **more) for case, score in enumerate(scores)]


def compared(before, after):
    comparison = compare_runs("old", "new", before, after)
    return comparison, {measure.name: measure for measure in comparison.measures}


def test_students_interval_on_his_sleep_data():
    gained = [1.2, 2.4, 1.3, 1.3, 0.0, 1.0, 1.8, 0.8, 4.6, 1.4]
    assert paired_interval(gained, is_pass_or_fail=False) == pytest.approx((0.7001, 2.4599), abs=0.0005)


@pytest.mark.parametrize("cases", [5, 10, 40])
@pytest.mark.parametrize("rises", [None, 0.1, 0.5])
def test_intervals_cover_the_true_difference(cases, rises):
    """`rises` is the share of pass-or-fail cases that are fixed; None is a graded score."""
    rng, truth, held = random.Random(cases), rises or 0.1, 0
    for _ in range(1000):
        differences = [rng.random() < rises if rises else rng.gauss(truth, 0.2) for _ in range(cases)]
        low, high = paired_interval(differences, is_pass_or_fail=bool(rises))
        held += low <= truth <= high
    assert held >= 930


def test_pairing_sees_a_small_shift_among_unlike_cases():
    before = [0.1, 0.3, 0.5, 0.7, 0.9, 0.2]
    comparison, measures = compared(runs(before), runs([0.08, 0.27, 0.48, 0.67, 0.88, 0.17])[::-1])
    assert (measures["score.right"].verdict, measures["score.right"].difference) == ("worse", pytest.approx(-0.025))
    assert comparison.regressions == ["score.right is worse"]


def test_noise_is_no_regression():
    comparison, measures = compared(runs([0.5] * 6), runs([0.4, 0.6, 0.45, 0.5, 0.55, 0.4]))
    assert (measures["score.right"].verdict, comparison.regressions) == ("unclear", [])


def test_repeats_are_not_more_cases():
    comparison, measures = compared(runs([0.9, 0.8]) * 20, runs([0.7, 0.5]) * 20)
    assert (comparison.cases, measures["score.right"].interval, comparison.regressions) == (2, None, [])


@pytest.mark.parametrize("broken", [run(0, 0), run(0, None, failed=True), run(0, 1, flags=("loop",))])
def test_one_broken_case_among_many_is_a_regression(broken):
    comparison, _ = compared(runs([1] * 100), [broken, *runs([1] * 100)[1:]])
    assert comparison.regressions == ["c0 broke"]


def test_a_case_that_fails_in_some_repeats_has_only_got_worse():
    comparison, _ = compared(runs([1] * 9) * 2, [*runs([1] * 9), *runs([0] + [1] * 8)])
    assert ([each.verdict for each in comparison.changes], comparison.regressions) == (["worse"], [])


def test_cost_and_latency_are_shown_but_are_no_regression():
    comparison, measures = compared(runs([1] * 6), runs([1] * 6, cost_usd=0.02, seconds=0.5))
    assert [measures[name].verdict for name in ("cost_usd", "seconds", "steps")] == ["worse", "better", "same"]
    assert comparison.regressions == []


def test_what_only_one_side_has_is_not_compared():
    comparison, measures = compared(runs([1, 1, 0]), runs([None, None], cost_usd=None))
    assert (comparison.cases, comparison.unpaired) == (2, 1)
    assert measures["score.right"].verdict == measures["cost_usd"].verdict == "only in baseline"


@given(st.lists(st.tuples(*[st.sampled_from([0, 0.3, 0.75, 1])] * 2), min_size=5))
def test_swapping_the_sides_mirrors_the_result(pairs):
    before, after = map(runs, zip(*pairs, strict=True))
    forth, back = (compared(*sides)[1]["score.right"] for sides in ((before, after), (after, before)))
    assert forth.interval == pytest.approx((-back.interval[1], -back.interval[0]))
    assert forth.interval[0] - 1e-9 <= forth.difference <= forth.interval[1] + 1e-9
    assert back.verdict == {"better": "worse", "worse": "better"}.get(forth.verdict, forth.verdict)
    assert compared(before, before)[0].changes == []


def test_the_command_exits_1_for_a_regression_only_when_asked(tmp_path):
    def stored(name, case, score):
        tags = {"spansieve.experiment.name": name, "spansieve.experiment.case": case, "spansieve.score.right": score}
        return traces(agent(tags))

    keep(tmp_path, stored("good", "c1", 1.0), stored("bad", "c1", 0.0), stored("other", "c2", 1.0))

    def compare(*words):
        return command(tmp_path, "experiment", "compare", *words)

    assert compare("good", "bad", "--json").json()[0]["regressions"] == ["c1 broke"]
    assert compare("bad", "good", "--fail-on-regression").status == 0
    failed = compare("good", "bad", "--fail-on-regression", "--html", tmp_path / "page.html")
    assert failed.status == 1 and "score.right 1.00 → 0.00" in failed.out
    assert "c1 broke" in (tmp_path / "page.html").read_text()
    assert "it has 'bad', 'good', 'other'" in compare("good", "god").err
    assert "no case in common" in compare("good", "other").err


@pytest.fixture(scope="module")
def gate():
    return runpy.run_path(str(Path(__file__).parents[2] / "bench/gate.py"))["failures"]


@pytest.mark.parametrize("noise", [[0.02] * 10, [0.1] * 10, [0.3] * 6, [0.5, 0.8, *[0.02] * 6]])
def test_a_noisy_app_passes_against_itself_19_times_of_20(gate, noise):
    assert gate(noise, noise, trials=200) <= 0.05


@pytest.mark.parametrize("repeats", [(2, 2), (3, 3), (1, 5)])
def test_a_noisy_app_passes_against_itself_with_other_repeats(gate, repeats):
    assert gate([0.1] * 20, [0.1] * 20, trials=100, repeats=repeats) <= 0.05


def test_a_noisy_app_that_got_worse_is_still_caught(gate):
    assert gate([0.1] * 20, [0.4] * 20, trials=50) >= 0.9
    assert gate([0.02] * 20, [1, *[0.02] * 19], trials=50) >= 0.9


def test_fishers_p_values_on_his_tea_tasting():
    assert _p_values(4, 4, 4) == pytest.approx([1, 69 / 70, 53 / 70, 17 / 70, 1 / 70])


@pytest.mark.parametrize("count", [1, 3, 30])
def test_every_broken_case_is_named_however_many_there_are(count):
    comparison, _ = compared(runs([1] * 40) * 5, runs([0] * count + [1] * (40 - count)) * 5)
    assert [each.verdict for each in comparison.changes] == ["broken"] * count


@pytest.mark.parametrize("repeats", [2, 5])
@pytest.mark.parametrize(
    ("after", "verdict"),
    [
        (run(0, 1, flags=("tool_error",)), "mixed"),
        (run(0, 1, flags=("unbacked_claim", "injection")), "broken"),
        (run(0, 0), "broken"),
        (run(0, None, failed=True), "broken"),
        (run(0, 0.6, flags=("unbacked_claim",)), "worse"),
    ],
)
def test_a_flagged_case_breaks_only_if_it_gets_a_further_fault(after, verdict, repeats):
    comparison, _ = compared([run(0, 1, flags=("unbacked_claim",))] * repeats, [after] * repeats)
    assert [each.verdict for each in comparison.changes] == [verdict]
    assert "right to wrong" not in changed_cases(comparison).note


def test_one_run_without_a_tool_result_leaves_its_whole_case_out():
    after = [run(0, None, failed=True, missing_tools=("pay",)), *[run(0, 0)] * 4, *[run(1, 1)] * 5]
    comparison, _ = compared(runs([1, 1]) * 5, after)
    assert (comparison.cases, comparison.unpaired, comparison.not_judged) == (1, 0, {"c0": ["pay"]})
    assert outcome(comparison) == "No regression. Not judged: 1 case."


def test_unclear_is_explained_only_where_the_interval_excludes_zero():
    after = [*runs([0] * 5, flags=("loop",)), *runs([1] * 14)[5:]]
    comparison, measures = compared(runs([1] * 14), after)
    assert measures["flagged"].verdict == "unclear" and measures["flagged"].interval[0] > 0
    assert "excludes zero: score.right, flagged." in side_by_side(comparison).note
    assert not side_by_side(compared(runs([1] * 14), runs([0] + [1] * 13))[0]).note


def test_a_steady_app_breaks_a_case_even_while_it_fixes_another():
    comparison, _ = compared(runs([1, 0, 1]) * 2, runs([0, 1, 1]) * 2)
    assert comparison.regressions == ["c0 broke"]


def test_the_page_has_each_question_with_both_answers(tmp_path):
    def stored(name, case, answer, score):
        tags = {"spansieve.experiment.name": name, "spansieve.experiment.case": case, "spansieve.score.right": score}
        root = agent(tags)
        return traces(root, chat(f"Where is {case}?", answer, root))

    old = stored("old", "c1", "Kyoto", 1.0), stored("old", "c2", "Oslo", 0.0)
    keep(tmp_path, *old, stored("new", "c1", "<b>Nowhere</b>", 0.0), stored("new", "c2", "Bergen", 0.0))

    ended = command(tmp_path, "experiment", "compare", "old", "new", "--html", tmp_path / "page.html")

    changed, same = (tmp_path / "page.html").read_text().split("Cases that scored the same")
    assert all(text in changed for text in ("Where is c1?", "Kyoto", "&lt;b&gt;Nowhere"))
    assert all(text in same for text in ("Where is c2?", "Oslo", "Bergen"))
    assert "perhaps by chance" in ended.out
