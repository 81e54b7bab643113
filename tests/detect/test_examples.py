"""Runs each matcher on its examples: `examples/*.txt` beside the recognisers, and in each language's folder.

`[name]` or `[name TYPE]` heads a matcher's lines. ⟦ ⟧ mark exactly what it must find, and a line without them must
give nothing. ⏎ is a line break. ‹40› stands for 40 random letters and digits, ‹16 A-Z0-9› for 16 of that class, so
that no file holds anything that looks like a key."""

import random
import re
import string
from collections import defaultdict
from dataclasses import replace
from pathlib import Path

import pytest

import spansieve
from spansieve.detect import languages
from spansieve.detect.fields.reader import FieldReader
from spansieve.detect.recognisers import built_in
from spansieve.detect.rule import Matcher
from spansieve.detect.scanner import Scanner

PACKAGE = Path(spansieve.__file__).parent
FOLDERS = {"": PACKAGE / "detect/recognisers"} | {code: PACKAGE / "detect/languages" / code for code in languages.CODES}
MATCHERS = [each for each in built_in(FieldReader({}, bool), bool) if isinstance(each, Matcher)]
VARIATIONS = 60


def noise(match):
    alphabet = re.findall(f"[{match[2] or 'A-Za-z0-9'}]", string.printable)
    return "".join(random.Random(match[0]).choices(alphabet, k=int(match[1])))


def read_examples():
    examples = defaultdict(list)
    for language, folder in FOLDERS.items():
        for path in sorted(folder.glob("examples/*.txt")):
            for line in path.read_text(encoding="utf-8").split("\n"):
                if heading := re.fullmatch(r"\[([a-z0-9_]+)(?: ([A-Z_]+))?\]", line):
                    name, type = heading.groups()
                elif line and not line.startswith("# "):
                    examples[language, name].append(
                        (type, re.sub(r"‹(\d+)(?: (.+?))?›", noise, line).replace("⏎", "\n"))
                    )
    return examples


EXAMPLES = read_examples()


def ranks_of(language, name):
    return {rank for rank, each in enumerate(MATCHERS) if each.name == name and each.language in ("", language)}


def unmarked(line):
    return re.sub("[⟦⟧]", "", line)


def variation(text, rng):
    """Adds typos that a prefilter may not expect, and random padding at each end."""
    for _ in range(rng.randint(0, 2)):
        at = rng.randrange(len(text) or 1)
        old = text[at : at + 1]
        new = rng.choice(["", old * 2, old.swapcase(), rng.choice(string.digits), *rng.choices(" -._/,:()\n", k=2)])
        text = text[:at] + rng.choice(["", old]) + new + text[at + 1 :]
    before, after = rng.choices(["", "\n\n", "and so on. " * 30 + "\n\n", "\n\n그리고 é" * 30 + "\n\n"], k=2)
    return before + text + (after and "\n\n" + after)


@pytest.fixture(scope="module")
def scan():
    scanner = Scanner(MATCHERS)
    return lambda text, ranks: sorted({hit[:3] for hit in scanner.hits(text) if hit.rank in ranks})


def test_every_matcher_has_an_example_that_must_match_and_one_that_must_not():
    shown = defaultdict(set)
    for (language, name), lines in EXAMPLES.items():
        for rank in ranks_of(language, name):
            shown[rank] |= {"⟦" in line for _, line in lines}

    assert [(each.language, each.name) for rank, each in enumerate(MATCHERS) if len(shown[rank]) < 2] == []


def test_no_matcher_finds_anything_in_an_empty_text():
    assert [each.name for each in MATCHERS if list(each.ranges("", [0]))] == []


@pytest.mark.parametrize(("language", "name"), EXAMPLES)
def test_a_matcher_finds_exactly_what_its_examples_mark(scan, language, name):
    ranks = ranks_of(language, name)
    assert ranks
    for type, line in EXAMPLES[language, name]:
        text = unmarked(line)
        for start, end, found in reversed(scan(text, ranks)):
            text = f"{text[:start]}⟦{text[start:end]}⟧{text[end:]}"
            assert type in (None, found)
        assert text == line


@pytest.mark.parametrize(("language", "name"), EXAMPLES)
def test_the_prefilter_never_hides_a_match(scan, language, name):
    ranks, rng = ranks_of(language, name), random.Random(name)
    unfiltered = [replace(MATCHERS[rank], after=1_000_000, needs_number=False) for rank in ranks]
    for _, line in EXAMPLES[language, name]:
        for text in (variation(unmarked(line), rng) for _ in range(VARIATIONS)):
            assert {found for each in unfiltered for found in each.ranges(text, [0])} <= set(scan(text, ranks)), text
