"""SIGKILL a loaded sidecar again and again, among other faults, and count what is lost or leaked."""

import argparse
import multiprocessing
import sys
import tempfile
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parents[1] / "tests"))

from support import chaos, warm

FAULTS = ("spans lost", "planted values found", "spans whose copies differ", "roots with wrong totals")


def run(kills: int, seed: int) -> Counter[str]:
    with tempfile.TemporaryDirectory() as folder:
        outcome = chaos.run(Path(folder), kills, seed, pace=0.3)
    found = (outcome.lost(), outcome.leaks, outcome.differing_copies(), outcome.roots_with_wrong_totals())
    return Counter(
        {
            "kills": len(outcome.faults),
            "spans acknowledged": len(outcome.acknowledged),
            "spans delivered twice": sum(len(copies) > 1 for copies in outcome.arrived.values()),
        }
        | dict(zip(FAULTS, map(len, found), strict=True))
    )


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--kills", type=int, default=1000)
    parser.add_argument("--jobs", type=int, default=4, help="sidecars side by side, each with its own spool")
    parser.add_argument("--seed", type=int, default=0)
    arguments = parser.parse_args()
    shares = [len(range(job, arguments.kills, arguments.jobs)) for job in range(arguments.jobs)]
    total = Counter[str]()
    with warm.fork_server(), ProcessPoolExecutor(arguments.jobs, multiprocessing.get_context("fork")) as pool:
        for counts in pool.map(run, shares, range(arguments.seed, arguments.seed + arguments.jobs)):
            total.update(counts)
    for name, count in total.items():
        print(f"{name}: {count:,}")
    return int(any(total[name] for name in FAULTS))


if __name__ == "__main__":
    sys.exit(main())
