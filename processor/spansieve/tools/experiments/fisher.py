"""Fisher's exact test of whether runs go wrong more often than before, for many cases at once."""

from collections import Counter
from functools import cache
from itertools import accumulate
from math import comb

RISK = 0.025  # half of the gate's 5%; the lower ends of the 95% intervals have the other half
Test = tuple[str, tuple[bool, ...], tuple[bool, ...]]  # a case, and which of its old and its new runs were wrong


def has_enough_runs(before: int, after: int) -> bool:
    return 1 / comb(before + after, after) <= RISK


def significant(tests: set[Test]) -> set[Test]:
    """Benjamini and Hochberg's correction, in Heyse's form for discrete tests.

    A test counts only with the p-values that it can reach, so cases that are nearly always right cost no power.
    """
    margins = {(case, old, new): (len(old), len(new), sum(old) + sum(new)) for case, old, new in tests}
    found = {test: _p_values(*margins[test])[sum(test[2])] for test in tests}
    alike = Counter(margins.values())
    for level in sorted({p for p in found.values() if p <= RISK}, reverse=True):
        by_chance = sum(n * max(p for p in (0, *_p_values(*each)) if p <= level) for each, n in alike.items())
        passed = {test for test, p in found.items() if p <= level}
        if by_chance <= RISK * len(passed):
            return passed
    return set()


@cache
def _p_values(before: int, after: int, wrong: int) -> list[float]:
    """At index k, the chance that k or more of the wrong runs are the candidate's, if the two do not differ."""
    ways = accumulate(comb(after, k) * comb(before, wrong - k) for k in range(wrong, -1, -1))
    return [each / comb(before + after, wrong) for each in ways][::-1]
