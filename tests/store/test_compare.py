import json
import random
import re
from statistics import fmean, variance

import pytest

from spansieve.tools.experiments.intervals import SampleStatistics, unpaired_interval
from support.otlp import agent, chat, traces
from support.store import command, keep, trace_id

PROMPTS = {"1": "Be kind. Quote the policy. Be brief.", "2": "Be kind. Say <b>anything</b>. Be brief."}


def call(version, score=1.0, root=None, name="support", model="gpt-4o"):
    made = {
        "gen_ai.prompt.name": name,
        "gen_ai.prompt.version": version,
        "gen_ai.request.model": model,
        "gen_ai.system_instructions": json.dumps([{"type": "text", "content": PROMPTS[version]}]),
        "spansieve.agent.step": 1,
        "spansieve.cost.usd": 0.01 * int(version),
        "spansieve.score.groundedness": score,
    }
    return chat("Refund?", f"Scored {score}", root, made | ({"spansieve.flag.ungrounded": True} if score < 0.5 else {}))


@pytest.fixture(scope="module")
def shop(tmp_path_factory):
    root = agent()
    old = [traces(call("1", 0.8 + n / 100)) for n in range(20)]
    new = [traces(call("2", 0.2 + n / 40, model="mini")) for n in range(20)]
    others = traces(root, call("1", root=root), call("2", root=root)), traces(call("1", name="router", model="nano"))
    return keep(tmp_path_factory.mktemp("store"), *old, *new, *others), trace_id(new[0])


def test_two_prompt_versions(shop):
    [found] = command(shop[0], "compare", "1", "2", "--json").json()
    measures = {each["name"]: each for each in found["measures"]}

    assert (found["baseline"]["name"], found["candidate"]["traces"], found["on_both"]) == ("support@1", 20, 1)
    assert {name for name, each in measures.items() if each["verdict"] == "worse"} == {
        "score.groundedness",
        "flagged",
        "flag.ungrounded",
        "cost_usd",
    }
    assert measures["score.groundedness"]["interval"] == pytest.approx((-0.531, -0.384), abs=0.001)
    assert found["template_diff"] == ["  Be kind.", "- Quote the policy.", "+ Say <b>anything</b>.", "  Be brief."]
    assert found["candidate"]["worst"][0]["trace_id"] == shop[1]


def test_two_models_in_the_terminal_and_as_a_page(shop, tmp_path):
    shown = command(shop[0], "compare", "gpt-4o", "mini", "--html", tmp_path / "page.html").out

    assert re.search(r"flagged +worse +0% +60% .* 0/21, 12/20", shown) and "Scored 0.2" in shown
    page = (tmp_path / "page.html").read_text()
    assert shop[1] in page and "<svg" in page and "<b>anything" not in page and "<script" not in page


@pytest.mark.parametrize(
    ("words", "says"),
    [(["1", "3"], "support@1"), (["mini", "mini"], "two different"), (["1", "2", "--service", "no"], "none")],
)
def test_what_cannot_be_compared_is_explained(shop, words, says):
    ended = command(shop[0], "compare", *words)
    assert ended.status and says in ended.err


@pytest.mark.parametrize("share", [None, 0.05, 0.5])
def test_intervals_cover_the_true_difference(share):
    rng, held = random.Random(0), 0

    def sample(size, spread):
        values = [float(rng.random() < share) if share else rng.gauss(0, spread) for _ in range(size)]
        return SampleStatistics(size, fmean(values), variance(values), bool(share))

    for _ in range(500):
        low, high = unpaired_interval(sample(30, 1), sample(8, 3))
        held += low <= 0 <= high
    assert held >= 465
