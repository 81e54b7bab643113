"""95% confidence intervals of a difference. `among=N` widens an interval so that N of them hold together at 95%."""

import math
from statistics import NormalDist, fmean, stdev
from typing import NamedTuple

MIN_COUNT = 5
Interval = tuple[float, float]


class SampleStatistics(NamedTuple):
    size: int
    mean: float
    variance: float
    is_pass_or_fail: bool


def paired_interval(differences: list[float], *, is_pass_or_fail: bool, among: int = 1) -> Interval | None:
    """Student's t interval, or Bonett and Price's if every value was 0 or 1."""
    if len(differences) < MIN_COUNT:
        return None
    if is_pass_or_fail:
        return _bonett_price(differences, _z(among))
    margin = _t(len(differences) - 1, _z(among)) * stdev(differences) / math.sqrt(len(differences))
    return fmean(differences) - margin, fmean(differences) + margin


def unpaired_interval(before: SampleStatistics, after: SampleStatistics, among: int = 1) -> Interval | None:
    """Welch's interval. For pass-or-fail values, Agresti and Caffo's, which adds a pass and a fail to each side."""
    sides = before, after
    if min(before.size, after.size) < MIN_COUNT:
        return None
    if before.is_pass_or_fail and after.is_pass_or_fail:
        old, new = ((side.mean * side.size + 1) / (side.size + 2) for side in sides)
        margin = _z(among) * math.sqrt(old * (1 - old) / (before.size + 2) + new * (1 - new) / (after.size + 2))
        return max(new - old - margin, -1), min(new - old + margin, 1)
    errors = [side.variance / side.size for side in sides]
    spread = sum(error**2 / (side.size - 1) for error, side in zip(errors, sides, strict=True))
    margin = _t(sum(errors) ** 2 / spread, _z(among)) * math.sqrt(sum(errors)) if spread else 0
    return after.mean - before.mean - margin, after.mean - before.mean + margin


def _z(among: int) -> float:
    return NormalDist().inv_cdf(1 - 0.025 / max(among, 1))  # Bonferroni


def _bonett_price(differences: list[float], z: float) -> Interval:
    """Add one case that rose and one that fell. Student's interval would have no width if all cases moved alike."""
    count = len(differences) + 2
    rose, fell = (differences.count(1) + 1) / count, (differences.count(-1) + 1) / count
    margin = z * math.sqrt((rose + fell - (rose - fell) ** 2) / count)
    return max(rose - fell - margin, -1), min(rose - fell + margin, 1)


def _t(freedom: float, z: float) -> float:
    """The t quantile without SciPy. At 95%, this Cornish-Fisher series is within 0.1% from 4 degrees of freedom on."""
    terms = (
        (z**3 + z) / 4,
        (5 * z**5 + 16 * z**3 + 3 * z) / 96,
        (3 * z**7 + 19 * z**5 + 17 * z**3 - 15 * z) / 384,
        (79 * z**9 + 776 * z**7 + 1482 * z**5 - 1920 * z**3 - 945 * z) / 92160,
    )
    return z + sum(term / float(freedom**power) for power, term in enumerate(terms, 1))
