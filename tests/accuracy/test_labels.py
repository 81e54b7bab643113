"""Seeded properties: neither the syntax around a labelled value nor harmless words near it uncover it."""

import random
import re
import string
import uuid
from pathlib import Path

import pytest

from support.marked import read
from support.masking import masker

TEMPLATES = read(Path(__file__).parent / "syntaxes.txt")
# Each of these words makes some suppression apply.
HARMLESS = ["for reference", "order", "invoice", "total", "version", "in case", "request id", "status", "build"]


def digits(rng, count):
    return str(rng.randint(2, 9)) + "".join(rng.choices(string.digits, k=count - 1))


# No value has a shape that would give it away without its label.
PERSONAL = {
    "password": lambda rng: "".join(rng.choices("bdgklmprstv", k=2)) + rng.choice(["otter", "urnip", "elvet"]) + "42",
    "passport number": lambda rng: digits(rng, 9),
    "account number": lambda rng: digits(rng, 10),
    "phone number": lambda rng: digits(rng, 10),
    "date of birth": lambda rng: f"19{rng.randint(50, 99)}-0{rng.randint(1, 9)}-{rng.randint(10, 28)}",
    "medical record number": lambda rng: digits(rng, 8),
}
KEPT = {
    "order number": lambda rng: digits(rng, 8),
    "invoice date": lambda rng: f"2026-0{rng.randint(1, 9)}-{rng.randint(10, 28)}",
    "total": lambda rng: f"{digits(rng, 3)}.50",
    "version": lambda rng: f"{rng.randint(1, 9)}.{rng.randint(0, 20)}.1",
}


@pytest.fixture(scope="module")
def mask():
    return masker(names="fast").mask_text


def written(template, label, value):
    words = label.split()
    pascal = "".join(map(str.title, words))
    forms = {"label": label, "Label": label.capitalize(), "Title": label.title(), "Pascal": pascal, "value": value}
    forms |= {"snake": "_".join(words), "kebab": "-".join(words), "camel": words[0] + pascal[len(words[0]) :]}
    forms |= {"UPPER": "_".join(words).upper()}
    return re.sub(rf"\{{({'|'.join(forms)})\}}", lambda match: forms[match[1]], template)


@pytest.mark.parametrize("template", TEMPLATES)
def test_a_labelled_value_goes_in_any_syntax(mask, template):
    rng = random.Random(template)
    texts = {(value := make(rng)): written(template, label, value) for label, make in PERSONAL.items()}

    assert [text for value, text in texts.items() if value in mask(text)] == []


def test_nearly_all_harmless_values_stay_in_any_syntax(mask):
    rng = random.Random(0)
    texts = [(value := make(rng), written(each, label, value)) for each in TEMPLATES for label, make in KEPT.items()]

    assert sum(value in mask(text) for value, text in texts) >= 0.98 * len(texts)


@pytest.mark.parametrize("seed", range(10))
def test_harmless_words_near_a_labelled_value_never_uncover_it(mask, seed):
    rng, texts = random.Random(seed), {}
    for _ in range(60):
        label, make = rng.choice(list(PERSONAL.items()))
        before, after = rng.choices(HARMLESS, k=2)
        text = written(rng.choice(TEMPLATES), label, value := make(rng))
        texts[value] = f"{before}{rng.choice(['.', ',', ':'])}\n{text}\n{after}"

    assert [text for value, text in texts.items() if value in mask(text)] == []


@pytest.mark.parametrize("words", HARMLESS)
@pytest.mark.parametrize(("label", "value"), [("SSN", "536-22-8741"), ("my card,", "4111111111111111")])
def test_a_label_anywhere_in_the_sentence_confirms_a_valid_number(mask, label, value, words):
    assert value not in mask(f"{label} {words} {value}")


@pytest.mark.parametrize("letters", ["ac", "acc", "cc", "dea"])
def test_letters_inside_a_uuid_are_no_label(mask, letters):
    rng = random.Random(letters)
    for _ in range(50):
        digits, at = f"{rng.getrandbits(128):032x}", rng.randrange(29)
        text = f"session {uuid.UUID(digits[:at] + letters + digits[at + len(letters) :])} started"

        assert mask(text) == text
    assert "4407295123" not in mask("acc4407295123")
