"""Simulate a noisy app to see how often `experiment compare --fail-on-regression` fails it, unchanged or worse."""

import argparse
import random

from spansieve.evaluate import Run
from spansieve.tools.experiments.comparison import compare_runs


def experiment(rng: random.Random, wrong: list[float], repeats: int, *, wording_varies: bool) -> list[Run]:
    """`wrong` gives each case's rate of failing each of three scores. A flag is raised at a third of that rate."""
    return [
        Run(
            case=f"c{case}",
            repeat=repeat,
            trace_id="",
            failed=False,
            flags=("loop",) * (rng.random() < rate / 3),
            scores={name: float(rng.random() >= rate) for name in ("right", "polite", "brief")},
            seconds=1,
            steps=1,
            tokens=rng.randint(90, 110) if wording_varies else 100,
            cost_usd=None,
        )
        for case, rate in enumerate(wrong)
        for repeat in range(repeats)
    ]


def failures(before: list[float], after: list[float], repeats: int, trials: int, wording_varies: bool = True) -> float:
    rng = random.Random(0)

    def fails() -> bool:
        sides = (experiment(rng, side, repeats, wording_varies=wording_varies) for side in (before, after))
        return bool(compare_runs("old", "new", *sides).regressions)

    return sum(fails() for _ in range(trials)) / trials


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--trials", type=int, default=200)
    trials = parser.parse_args().trials
    print("cases  wrong  repeats  itself  itself, same tokens  30 points worse  one case broken")
    for cases in (6, 20):
        for rate in (0.02, 0.1, 0.3):
            for repeats in (1, 2, 5):
                same = [rate] * cases
                shares = (
                    failures(same, same, repeats, trials),
                    failures(same, same, repeats, trials, wording_varies=False),
                    failures(same, [rate + 0.3] * cases, repeats, trials),
                    failures(same, [1, *same[1:]], repeats, trials),
                )
                print("{:5} {:6.0%} {:8} {:7.1%} {:20.1%} {:16.0%} {:16.0%}".format(cases, rate, repeats, *shares))


if __name__ == "__main__":
    main()
