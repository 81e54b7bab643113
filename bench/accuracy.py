"""Recall and false positives of spansieve and of stock Presidio: `python bench/accuracy.py DATA`.

DATA or DATA/pii holds JSON Lines files. A line is a text, {"text", "spans": [{"start", "end", "type"}]}, or a
conversation, {"messages": [{"role", "content", "spans"}]}. Samples of the installed Python, Go and npm libraries are
added as text without labels. A value counts as masked when all its letters and digits are covered, under any type.
A false positive is a masked range that touches no labelled range. Over-masking is the share of the unlabelled letters
and digits that get masked.
"""

import json
import re
import secrets
import shutil
import subprocess
import sysconfig
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from itertools import chain
from pathlib import Path
from random import Random
from typing import Annotated

import typer

from spansieve.config.counters import Counters
from spansieve.config.keys import Key
from spansieve.config.load import load_settings
from spansieve.detect.detector import Detector
from spansieve.detect.finding import BUILT_IN_TYPES, PERSON
from spansieve.mask.masker import Masker

PLACEHOLDER = re.compile(r"<([A-Z_]+)_[0-9a-f]{12}>")
CREDITS = re.compile(r"(?i)copyright|author|\(c\)|written by|thanks|contribut|\w@\w|github\.com/")
OTHER = "Other types"

TextRange = tuple[int, int, str]


@dataclass
class Text:
    text: str
    labels: list[TextRange]
    role: str = ""  # in a conversation


Row = list[Text]


@dataclass
class Score:
    """Every counter except `letters` is keyed by the type of personal data."""

    values: Counter[str] = field(default_factory=Counter)
    masked: Counter[str] = field(default_factory=Counter)
    false_positives: Counter[str] = field(default_factory=Counter)
    letters: Counter[str] = field(default_factory=Counter)

    def add(self, each: Text, found: list[TextRange]) -> None:
        def letters(ranges: Iterable[TextRange]) -> set[int]:
            return {at for start, end, _ in ranges for at in range(start, end) if each.text[at].isalnum()}

        masked, labelled = letters(found), letters(each.labels)
        unlabelled = sum(map(str.isalnum, each.text)) - len(labelled)
        self.letters.update(unlabelled=unlabelled, needless=len(masked - labelled), bytes=len(each.text.encode()))
        self.values.update(our_type(label[2]) for label in each.labels)
        self.masked.update(our_type(label[2]) for label in each.labels if letters([label]) <= masked)
        self.false_positives.update(our_type(hit[2]) for hit in found if labelled.isdisjoint(letters([hit])))

    def recall(self, type: str) -> str:
        return f"{self.masked[type] / self.values[type]:.3f}" if self.values[type] and type != OTHER else ""

    def false_in_10_kb(self, type: str | None = None) -> str:
        count = self.false_positives[type] if type else self.false_positives.total()
        return f"{count / self.letters['bytes'] * 1e4:.2f}"

    def over_masking(self) -> str:
        return f"{self.letters['needless'] / max(self.letters['unlabelled'], 1):.1%}"


def our_type(type: str) -> str:
    return next((each for each in (type, re.sub("^(KR|US)_", "", type)) if each in BUILT_IN_TYPES), OTHER)


def read_set(path: Path) -> list[Row]:
    def text(item: dict) -> Text:
        labels = [(span["start"], span["end"], span["type"]) for span in item["spans"]]
        return Text(item.get("text") or item.get("content") or "", labels, item.get("role", ""))

    with path.open(encoding="utf-8-sig") as lines:
        rows = [json.loads(line) for line in lines if line.strip()]
    return [list(map(text, row.get("messages", [row]))) for row in rows]


def toolchains() -> Iterator[tuple[str, list[Row]]]:
    """Samples of 40 lines of library code that name no author. The taggers were not trained on these libraries."""
    paths = {"Python": Path(sysconfig.get_path("stdlib")).glob("*.py")}
    for name, program, pattern in (("Go", "go", "src/*/*.go"), ("JavaScript", "npm", "lib/*/*.js")):
        if found := shutil.which(program):
            paths[name] = Path(found).resolve().parents[1].glob(pattern)
    for name, files in paths.items():
        texts = (path.read_text("utf-8", "replace").splitlines(keepends=True) for path in sorted(files))
        samples = ("".join(lines[at : at + 40]) for lines in texts for at in range(0, len(lines), 40))
        if usable := [sample for sample in samples if len(sample) < 4000 and not CREDITS.search(sample)]:
            yield name, [[Text(sample, [])] for sample in Random(0).sample(usable, min(len(usable), 100))]


def by_spansieve(rows: list[Row], strict: bool = False) -> Iterator[list[TextRange]]:
    settings = load_settings(None, names="fast", detect={"strict": strict})
    masker = Masker(settings, Key(secrets.token_hex(32)), Counters(), Detector(settings))
    for row in rows:
        if not row[0].role:
            yield [(edit.start, edit.end, edit.type) for edit in masker.locate(row[0].text)]
            continue
        sent = [{"role": each.role, "parts": [{"type": "text", "content": each.text}]} for each in row]
        masked = json.loads(masker.mask_attribute("gen_ai.input.messages", json.dumps(sent)))
        yield from (replaced(each.text, got["parts"][0]["content"]) for each, got in zip(row, masked, strict=True))


def replaced(raw: str, masked: str) -> list[TextRange]:
    """The ranges of `raw` that placeholders replaced in `masked`."""
    parts = PLACEHOLDER.split(masked)
    match = re.fullmatch("(.+?)".join(map(re.escape, parts[::2])), raw, re.DOTALL)
    return [(*match.span(at), type) for at, type in enumerate(parts[1::2], 1)] if match else [(0, len(raw), OTHER)]


def by_stock(python: Path, rows: list[Row]) -> Iterator[list[TextRange]]:
    """Stock Presidio has no notion of a conversation, so it reads each message alone."""
    command = [python, Path(__file__).parent / "masking/stock.py", "find"]
    texts = [each.text for row in rows for each in row]
    return iter(json.loads(subprocess.check_output(command, input=json.dumps(texts), text=True)))


def print_table(header: list[str], lines: Iterable[list[str]]) -> None:
    for line in (header, ["---"] + ["---:"] * (len(header) - 1), *lines):
        print("|", " | ".join(line), "|")
    print()


def main(
    data: Annotated[Path, typer.Argument(exists=True, file_okay=False)],
    stock_python: Annotated[Path | None, typer.Option(exists=True, help="A Python with stock Presidio.")] = None,
) -> None:
    paths = sorted(data.glob("*.jsonl")) or sorted(data.glob("pii/*.jsonl"))
    if not paths:
        raise typer.BadParameter(f"no .jsonl file in {data} or {data / 'pii'}")
    sets = {f"`{path.name.partition('.')[0]}`": read_set(path) for path in paths} | dict(toolchains())
    rows = [row for each in sets.values() for row in each]
    finders = {"spansieve": by_spansieve(rows), "Strict": by_spansieve(rows, strict=True)}
    if stock_python:
        finders["Stock"] = by_stock(stock_python, rows)
    scores, totals = {name: [Score() for _ in finders] for name in sets}, [Score() for _ in finders]
    for at, found in enumerate(finders.values()):
        for name in sets:
            for text in chain(*sets[name]):
                scores[name][at].add(text, ranges := next(found))
                totals[at].add(text, ranges)

    def columns(title: str) -> list[str]:
        first, *rest = finders
        return [f"{title}: {first}", *rest]

    def recalls(type: str, each: list[Score]) -> list[str]:
        return [f"{each[0].values[type]:,}" * (type != OTHER), *(score.recall(type) for score in each)]

    types = sorted(BUILT_IN_TYPES, key=lambda type: -totals[0].values[type])
    print_table(
        ["Type", "Values", *columns("Recall"), *columns("False positives in 10 KB")],
        ([type, *recalls(type, totals), *(each.false_in_10_kb(type) for each in totals)] for type in [*types, OTHER]),
    )
    labelled = {name: each for name, each in scores.items() if each[0].values}
    print_table(
        ["Set", "Names", *columns("Recall"), *columns("Over-masking")],
        ([name, *recalls(PERSON, each), *map(Score.over_masking, each)] for name, each in labelled.items()),
    )
    print_table(
        ["Nothing personal", *columns("False positives in 10 KB")],
        ([name, *map(Score.false_in_10_kb, each)] for name, each in scores.items() if name not in labelled),
    )
    pairs = [(name, type) for name, each in labelled.items() for type in types[1:] if each[0].values[type]]
    print_table(
        ["Set", "Type", "Values", *columns("Recall")],
        ([name, type, *recalls(type, scores[name])] for name, type in pairs),
    )


if __name__ == "__main__":
    typer.run(main)
