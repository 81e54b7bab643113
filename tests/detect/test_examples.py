"""Runs each rule and each suppression on the examples in its YAML file."""

import random
import string

import pytest

from spansieve.config.settings import Settings
from spansieve.detect import data, shapes
from spansieve.detect.detector import Detector, known_ids
from spansieve.detect.prefilter import Prefilter
from spansieve.detect.suppressions import SUPPRESSIONS
from support.marked import lines, marked, unmarked

RULES = {id: lines(entry["examples"]) for id, entry, _ in data.entries("rules")}
SOURCES = {id: entry.get("prefilter", "") for id, entry, _ in data.entries("rules")}
SUPPRESSED = {id: lines(entry["examples"]) for id, entry, _ in data.entries("suppressions")}
SHAPES = {each.rule.id: each for each in shapes.built_in()}
VARIATIONS = 40


def only(id):
    """A detector in which every other rule is off. Base64 needs the others, to find something in it."""
    others = known_ids() - {id, "no_value", *SUPPRESSIONS} if id != "encoded" else {"random_token"}
    return Detector(Settings(detect={"disable": sorted(others), "strict": SHAPES[id].is_strict}))


def variation(text, rng):
    """Adds typos that a prefilter may not expect, and random padding at each end."""
    for _ in range(rng.randint(0, 2)):
        at = rng.randrange(len(text) or 1)
        old = text[at : at + 1]
        new = rng.choice(["", old * 2, old.swapcase(), rng.choice(string.digits), *rng.choices(" -._/,:()\n", k=2)])
        text = text[:at] + rng.choice(["", old]) + new + text[at + 1 :]
    before, after = rng.choices(["", "\n\n", "and so on. " * 30 + "\n\n", "\n\n그리고 é" * 30 + "\n\n"], k=2)
    return before + text + (after and "\n\n" + after)


def test_each_has_a_unique_id_an_example_that_matches_and_one_that_does_not():
    every = [*RULES.items(), *SUPPRESSED.items()]

    assert len(dict(every)) == len([*data.entries("rules"), *data.entries("suppressions")])
    assert [id for id, examples in every if {"⟦" in line for line in examples} != {True, False}] == []


def test_every_suppression_belongs_to_a_rule():
    entries = (entry for section in ("rules", "kinds", "taggers") for _, entry, _ in data.entries(section))

    assert {id for entry in entries for id in entry.get("suppressions", ())} == SUPPRESSIONS.keys()


@pytest.mark.parametrize("id", RULES)
def test_a_rule_finds_exactly_what_its_examples_mark(id):
    detector = only(id)

    assert [marked(unmarked(line), detector.find(unmarked(line))) for line in RULES[id]] == RULES[id]


@pytest.mark.parametrize("id", SUPPRESSED)
def test_a_suppression_spares_exactly_what_its_examples_mark(id):
    detector = Detector(Settings(detect={"strict": id == "model_or_hash"}))

    def spared(text):
        return marked(text, {each[:2] for each, reason in detector.suppressed(text) if reason == id})

    assert [spared(unmarked(line)) for line in SUPPRESSED[id]] == SUPPRESSED[id]


@pytest.mark.parametrize(
    "id", [id for id, each in SHAPES.items() if not each.presidio and "{RANDOM_START}" not in SOURCES[id]]
)
def test_the_prefilter_never_hides_a_match(id):
    shape, rng = SHAPES[id], random.Random(id)
    prefilter = Prefilter([(shape.prefilter, "")])
    for text in (variation(unmarked(line), rng) for line in RULES[id] for _ in range(VARIATIONS)):
        places = prefilter.places(text).get(0)
        everywhere = set(shape.candidates(text, list(range(len(text) + 1)), {}))

        assert everywhere <= set(shape.candidates(text, places, {}) if places else ()), text
