"""Simulate a noisy app to see how often `experiment compare --fail-on-regression` fails it, unchanged or worse."""

import argparse
import random

from spansieve.evaluate import Run
from spansieve.tools.experiments.comparison import compare_runs
from spansieve.tools.experiments.runs import REPEATS

# Each case's chance of a wrong run, by its number.
NOISE = {
    "2%": lambda case: 0.02,
    "10%": lambda case: 0.1,
    "30%": lambda case: 0.3,
    "uneven": lambda case: 0.5 if case % 5 == 1 else 0.02,
}


def experiment(rng: random.Random, noises: list[float], wrong: list[float], repeats: int) -> list[Run]:
    """`wrong` gives each case's rate of failing the first of three scores, and `noises` that of failing each other one.

    A flag is raised at a third of the noise. Token counts never vary, so they give no hint that the app does.
    """
    return [
        Run(
            case=f"c{case}",
            repeat=repeat,
            trace_id="",
            failed=False,
            flags=("loop",) * (rng.random() < noise / 3),
            scores={f"s{score}": float(rng.random() >= (noise if score else rate)) for score in range(3)},
            seconds=1,
            steps=1,
            tokens=100,
            cost_usd=None,
        )
        for case, (noise, rate) in enumerate(zip(noises, wrong, strict=True))
        for repeat in range(repeats)
    ]


def failures(
    noise: list[float], after: list[float], trials: int, repeats: tuple[int, int] = (REPEATS, REPEATS)
) -> float:
    """The share of trials in which the gate fails a candidate that gets one score wrong at the rates `after`."""
    rng = random.Random(f"{noise} {after}")

    def fails() -> bool:
        old, new = experiment(rng, noise, noise, repeats[0]), experiment(rng, noise, after, repeats[1])
        return bool(compare_runs("old", "new", old, new).regressions)

    return sum(fails() for _ in range(trials)) / trials


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--trials", type=int, default=400)
    parser.add_argument("--cases", type=int, nargs="+", default=[6, 20, 100])
    parser.add_argument("--repeats", type=int, nargs=2, default=[REPEATS, REPEATS], metavar=("BASELINE", "CANDIDATE"))
    options = parser.parse_args()
    print("| Cases | Noise | Unchanged | One case always wrong | 10 points worse | 30 points worse |")
    for cases in options.cases:
        for name, rate_of in NOISE.items():
            same = [rate_of(case) for case in range(cases)]
            changes = same, [1, *same[1:]], [rate + 0.1 for rate in same], [rate + 0.3 for rate in same]
            shares = [failures(same, after, options.trials, tuple(options.repeats)) for after in changes]
            print("| {} | {} | {:.1%} | {:.0%} | {:.0%} | {:.0%} |".format(cases, name, *shares), flush=True)


if __name__ == "__main__":
    main()
