"""Floors for recall and ceilings for over-masking, on the labelled texts in `corpus/`."""

import json
import re
import subprocess
import sys
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory

import pytest

from support.marked import read

FOLDER = Path(__file__).parent / "corpus"
NAMES = ("english", "korean", "secrets", "harmless")
LABELLED = re.compile(r"⟦\w+:(.*?)⟧", re.DOTALL)


def parsed(line):
    """The plain text and the range of each value."""
    text, ranges = "", []
    for number, part in enumerate(LABELLED.split(line)):
        ranges += [range(len(text), len(text) + len(part))] if number % 2 else []
        text += part
    return text, ranges


@cache
def measured(is_strict):
    """For each file, the share of values that are masked whole, and the share of other letters that are masked."""
    rows = [(name, *parsed(line)) for name in NAMES for line in read(FOLDER / f"{name}.txt")]
    with TemporaryDirectory() as folder:
        (config := Path(folder, "spansieve.yaml")).write_text(json.dumps({"detect": {"strict": is_strict}}))
        output = subprocess.check_output(
            [sys.executable, "-m", "spansieve", "scan", "--jsonl", "--config", config],
            input="\n".join(json.dumps({"text": text}) for _, text, _ in rows),
            text=True,
        )
    values, others = {name: [] for name in NAMES}, {name: [] for name in NAMES}
    for (name, text, ranges), line in zip(rows, output.splitlines(), strict=True):
        masked = {at for each in json.loads(line)["findings"] for at in range(each["start"], each["end"])}
        letters = {at for at, character in enumerate(text) if character.isalnum()}
        values[name] += [letters.intersection(each) <= masked for each in ranges]
        others[name] += [at in masked for at in letters.difference(*ranges)]
    return {name: tuple(sum(each) / max(len(each), 1) for each in (values[name], others[name])) for name in NAMES}


@pytest.mark.parametrize(
    ("name", "is_strict", "least_recall", "most_over"),
    [
        ("english", False, 0.85, 0.035),
        ("korean", False, 0.93, 0.02),
        ("secrets", False, 0.95, 0.025),
        ("harmless", False, 0, 0.02),
        ("english", True, 0.94, 0.12),
        ("korean", True, 0.96, 0.1),
        ("secrets", True, 0.96, 0.1),
    ],
)
def test_recall_and_over_masking(name, is_strict, least_recall, most_over):
    recall, over = measured(is_strict)[name]

    assert recall >= least_recall
    assert over <= most_over
