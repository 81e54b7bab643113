"""Fit the groundedness weights: python training/scores.py DATA

DATA holds groundedness-ragtruth-{qa,summary,data2txt}.jsonl, with lines of
{"context", "question", "answer", "grounded", "source_id"}. Nothing here is random: the same data gives the same file.
"""

import argparse
import json
import zlib
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from spansieve.checks import groundedness
from spansieve.checks.overlap import measure
from spansieve.checks.words import read_evidence

TASKS = ("ragtruth-qa", "ragtruth-summary", "ragtruth-data2txt")
FOLDS = 5
RIDGE = 10.0


@dataclass(frozen=True)
class Example:
    task: str
    fold: int
    features: dict[str, float] | None  # None where the answer states too little to be scored
    grounded: bool


def read_lines(data: Path, name: str) -> list[dict]:
    """Of the files of that name, in any folder of `data`."""
    if not (paths := sorted(data.rglob(f"{name}.jsonl"))):
        raise SystemExit(f"{data} holds no {name}.jsonl")
    texts = (path.read_text(encoding="utf-8-sig") for path in paths)
    return [json.loads(line) for text in texts for line in text.split("\n") if line.strip()]


def examples(data: Path, task: str) -> list[Example]:
    made = []
    for row in read_lines(data, f"groundedness-{task}"):
        overlap = measure(row["answer"], [read_evidence(row["question"]), read_evidence(row["context"])])
        fold = zlib.crc32(str(row["source_id"]).encode()) % FOLDS  # answers to one source stay together
        made.append(Example(task, fold, overlap.features if overlap else None, row["grounded"]))
    return made


def fit(given: list[Example]) -> dict[str, float]:
    """Ridge logistic regression by Newton's method.

    Each task has an intercept of its own while fitting, so that no weight is spent on guessing the task. The product
    does not know the task, and uses their mean.
    """
    scored = [each for each in given if each.features]
    names = list(scored[0].features)
    values = np.array([list(each.features.values()) for each in scored])
    mean, spread = values.mean(axis=0), values.std(axis=0)
    inputs = np.c_[(values - mean) / spread, [[each.task == task for task in TASKS] for each in scored]]
    labels = np.array([each.grounded for each in scored])
    penalty = np.diag([RIDGE] * len(names) + [0.0] * len(TASKS))
    weights = np.zeros(inputs.shape[1])
    for _ in range(20):
        predicted = 1 / (1 + np.exp(-inputs @ weights))
        curvature = inputs.T * (predicted * (1 - predicted)) @ inputs + penalty
        weights -= np.linalg.solve(curvature, inputs.T @ (predicted - labels) + penalty @ weights)
    slopes = weights[: len(names)] / spread
    fitted = {"intercept": weights[len(names) :].mean() - slopes @ mean} | dict(zip(names, slopes, strict=True))
    return {name: round(float(value), 3) for name, value in fitted.items()}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("data", type=Path)
    parser.add_argument("-o", type=Path, default=Path(groundedness.__file__).with_name(groundedness.WEIGHTS_FILE))
    options = parser.parse_args()
    weights = fit([each for task in TASKS for each in examples(options.data, task)])
    options.o.write_text(json.dumps(weights, indent=2) + "\n")
    print(f"wrote {options.o}")


if __name__ == "__main__":
    main()
