"""Two experiments, case by case. Repeats of a case are averaged first, since they are not independent cases."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field
from statistics import fmean

from spansieve.config.errors import Failure, UsageError
from spansieve.tools.experiments import fisher
from spansieve.tools.experiments.intervals import Interval, paired_interval
from spansieve.tools.experiments.runs import PathLike, Run, settings_for, stored_runs
from spansieve.tools.store.store import Store, exists, opened
from spansieve_exporters.console.text import counted

SCORE = "score."
_FAULTS = ("failed", "flagged")
EFFORT = ("cost_usd", "seconds", "steps", "tokens")
_CHANCE_BREAKS = 0.005  # a broken case counts only if noise alone would be expected to break at most this many
_NOISE = 1e-9  # float sums differ slightly with the order of their terms
_LEAST_CHANGE = 0.005  # a smaller change in a case's score would print as no change

Pair = tuple[dict[str, float], dict[str, float]]  # a case's means in the baseline and in the candidate


@dataclass(frozen=True, slots=True)
class Measure:
    """A measure's means over the cases that have it in both experiments, with the 95% interval of `difference`."""

    name: str
    cases: int
    baseline: float | None
    candidate: float | None
    difference: float | None
    interval: tuple[float, float] | None
    verdict: str  # better, worse, same, unclear, or "only in" one of the two

    @property
    def is_quality(self) -> bool:
        return self.name not in EFFORT


@dataclass(frozen=True, slots=True)
class Change:
    """A case whose scores, flags or failure differ. The traces are those of the worst run on each side."""

    case: str
    verdict: str  # broken, worse, mixed, better
    measures: dict[str, tuple[float, float]]
    baseline_trace_id: str
    candidate_trace_id: str


@dataclass(frozen=True, slots=True)
class Comparison:
    baseline: str
    candidate: str
    cases: int
    unpaired: int
    measures: list[Measure]
    changes: list[Change]
    not_judged: dict[str, list[str]] = field(default_factory=dict)  # each such case, with the tools that had no result

    def require_judged(self) -> None:
        """With no case judged there is no regression either, which must not look like a pass."""
        if not self.cases:
            raise UsageError(f"no case could be judged. {remedy(self.not_judged)}")

    @property
    def regressions(self) -> list[str]:
        """The reasons why the candidate is worse, if any. Cost, time, steps and tokens never count."""
        worse = [f"{each.name} is worse" for each in self.measures if each.is_quality and each.verdict == "worse"]
        return worse + [f"{each.case} broke" for each in self.changes if each.verdict == "broken"]


def compare(
    baseline: str, candidate: str, *, config: PathLike | None = None, data_dir: PathLike | None = None
) -> Comparison:
    folder = settings_for(config, data_dir).data_dir
    if not exists(folder):
        raise Failure(f"there is no store in {folder}; `spansieve experiment run` makes one")
    with opened(folder) as store:
        comparison = compare_stored(store, baseline, candidate)
    comparison.require_judged()
    return comparison


def compare_stored(store: Store, baseline: str, candidate: str, page: PathLike | None = None) -> Comparison:
    sides = stored_runs(store, baseline), stored_runs(store, candidate)
    for name, runs in zip((baseline, candidate), sides, strict=True):
        if not runs:
            known = ", ".join(map(repr, store.distinct_values("experiment", 20))) or "none"
            raise Failure(f"the store has no experiment named {name!r}; it has {known}")
    what = {"baseline": baseline, "candidate": candidate} | ({"file": str(page)} if page else {})
    store.log("export" if page else "read", "experiment compare", **what)
    return compare_runs(baseline, candidate, *sides)


def compare_runs(baseline: str, candidate: str, before: list[Run], after: list[Run]) -> Comparison:
    old, new = by_case(before), by_case(after)
    shared = [case for case in old if case in new]
    if not shared:
        raise Failure("the two experiments have no case in common; run both on one dataset")
    # The whole case is left out: its other runs may be just those in which the fix did not work.
    not_judged = missing_tools(run for case in shared for run in (*old[case], *new[case]))
    paired = [case for case in shared if case not in not_judged]
    flags = {flag for run in (*before, *after) for flag in run.flags}
    pairs = {case: (means(old[case], flags), means(new[case], flags)) for case in paired}
    scores = sorted({name for pair in pairs.values() for side in pair for name in side if name.startswith(SCORE)})
    moves = _moves(pairs.values())
    among = sum(name in moves for name in (*scores, *_FAULTS))
    # Against fewer runs, an unchanged app's differences are skewed, which Student's interval takes for a change.
    even = [(means(old[case][: len(new[case])]), means(new[case][: len(old[case])])) for case in paired]
    measures = [_measure(name, even, among) for name in (*scores, *_FAULTS, *EFFORT)]
    broken = _broken(pairs, old, new, _noisy(pairs, old, new, moves))
    changes = [_change(case, *pairs[case], old[case], new[case], broke=case in broken) for case in paired]
    return Comparison(
        baseline,
        candidate,
        len(paired),
        len(old) + len(new) - 2 * len(shared),
        [measure for measure in measures if measure],
        sorted(filter(None, changes), key=lambda each: ("broken", "worse", "mixed", "better").index(each.verdict)),
        not_judged,
    )


def missing_tools(runs: Iterable[Run]) -> dict[str, list[str]]:
    cases = by_case([run for run in runs if run.missing_tools])
    return {case: sorted({tool for run in each for tool in run.missing_tools}) for case, each in cases.items()}


def remedy(not_judged: dict[str, list[str]]) -> str:
    tools = sorted({tool for each in not_judged.values() for tool in each})
    return (
        f"In {counted(len(not_judged), 'case')}, replay had no result for {', '.join(tools[:5])}. Run the experiment "
        "again with --tool-result TOOL=JSON, or add a result to each case's `tool_results`."
    )


def by_case(runs: list[Run]) -> dict[str, list[Run]]:
    cases: dict[str, list[Run]] = {}
    for run in runs:
        cases.setdefault(run.case, []).append(run)
    return cases


def means(runs: Iterable[Run], flags: Iterable[str] = ()) -> dict[str, float]:
    values: defaultdict[str, list[float]] = defaultdict(list)
    for run in runs:
        measured = {SCORE + name: value for name, value in run.scores.items()}
        measured |= {"failed": run.failed, "flagged": bool(run.flags)}
        measured |= {f"flag.{flag}": flag in run.flags for flag in sorted(flags)}
        measured |= {name: value for name in EFFORT if (value := getattr(run, name)) is not None}
        for name, value in measured.items():
            values[name].append(value)
    return {name: fmean(listed) for name, listed in values.items()}


def _gain(name: str, change: float) -> float:
    return change if name.startswith(SCORE) else -change


def verdict_of(name: str, interval: Interval | None) -> str:
    if interval is None or interval[0] <= 0 <= interval[1]:
        return "unclear"
    return "better" if _gain(name, interval[0]) > 0 else "worse"


def _moves(pairs: Iterable[Pair]) -> dict[str, set[bool]]:
    """For each measure that changed, the directions seen among the cases: True for a rise, False for a fall."""
    moves: dict[str, set[bool]] = {}
    for old, new in pairs:
        for name in old.keys() & new.keys():
            if abs(new[name] - old[name]) > _NOISE:
                moves.setdefault(name, set()).add(new[name] > old[name])
    return moves


def _broken(pairs: dict[str, Pair], old: dict[str, list[Run]], new: dict[str, list[Run]], noisy: set[str]) -> set[str]:
    """One broken case hardly moves an interval, so each case is also tested by itself."""
    broken, suspects, tests = set(), set(), set()
    for case, (before, after) in pairs.items():
        losses = {name: _gain(name, before[name] - after[name]) for name in before.keys() & after.keys()}
        flags = [name for name in losses if name.startswith("flag.")]
        has_more_flags = sum(losses[name] for name in flags) > 0.5  # a case that swaps flags was wrong before too
        for name in losses.keys() - {*EFFORT, "flagged"}:
            is_suspect = losses[name] > 0.5 and (has_more_flags or name not in flags)
            if fisher.has_enough_runs(len(old[case]), len(new[case])):
                test = case, _wrong(name, old[case]), _wrong(name, new[case])
                tests.add(test)  # measures that go wrong in the same runs are one test
                suspects |= {test} if is_suspect else set()
            elif is_suspect and losses[name] >= 1 and name not in noisy:
                broken.add(case)
    return broken | {case for case, *_ in suspects & fisher.significant(tests)}


def _wrong(name: str, runs: list[Run]) -> tuple[bool, ...]:
    if name.startswith(SCORE):
        return tuple(run.scores[key] < 0.5 for run in runs if (key := name.removeprefix(SCORE)) in run.scores)
    return tuple(run.failed if name == "failed" else name.removeprefix("flag.") in run.flags for run in runs)


def _noisy(
    pairs: dict[str, Pair], old: dict[str, list[Run]], new: dict[str, list[Run]], moves: dict[str, set[bool]]
) -> set[str]:
    """With too few runs for a test: the measures in which a case may go from always right to always wrong by chance."""
    # With one run per case, noise cannot be measured directly, so any evidence that the app varies counts as noise.
    varies = any(len(moves.get(name, ())) == 2 for name in ("steps", "tokens"))
    varies |= any(name.startswith(SCORE) in ways for name, ways in moves.items() if name not in EFFORT)  # a rise
    expected: defaultdict[str, float] = defaultdict(float)
    for case, (before, after) in pairs.items():
        runs = len(old[case]), len(new[case])
        for name in before.keys() & after.keys() - set(EFFORT):
            was, now = (1 - side[name] if name.startswith(SCORE) else side[name] for side in (before, after))
            if runs == (1, 1):
                expected[name] += varies or was == 1
            elif not {was, now} <= {0, 1}:
                wrong = (was * runs[0] + now * runs[1]) / sum(runs)
                if _disagree(name, old[case]) or _disagree(name, new[case]):
                    expected[name] += (1 - wrong) ** runs[0] * wrong ** runs[1]
    return {name for name, breaks in expected.items() if breaks > _CHANCE_BREAKS}


def _disagree(name: str, runs: list[Run]) -> bool:
    return not name.startswith(SCORE) or len({run.scores.get(name.removeprefix(SCORE)) for run in runs}) > 1


def _measure(name: str, cases: list[Pair], among: int) -> Measure | None:
    pairs = [(old[name], new[name]) for old, new in cases if name in old and name in new]
    if not pairs:
        before, after = ([case[side][name] for case in cases if name in case[side]] for side in (0, 1))
        if not before and not after:
            return None
        verdict = "unclear" if before and after else "only in baseline" if before else "only in candidate"
        return Measure(name, 0, fmean(before) if before else None, fmean(after) if after else None, None, None, verdict)
    differences = [new - old if abs(new - old) > _NOISE else 0 for old, new in pairs]
    is_pass_or_fail = name not in EFFORT and all(value in (0, 1) for pair in pairs for value in pair)
    interval = paired_interval(differences, is_pass_or_fail=is_pass_or_fail)
    # Any quality measure can report a regression, so together they share one 5% risk of a false alarm.
    joint = paired_interval(differences, is_pass_or_fail=is_pass_or_fail, among=1 if name in EFFORT else among)
    verdict = verdict_of(name, joint) if any(differences) else "same"
    before, after = map(list, zip(*pairs, strict=True))
    return Measure(name, len(pairs), fmean(before), fmean(after), fmean(differences), interval, verdict)


def _change(
    case: str, old: dict[str, float], new: dict[str, float], before: list[Run], after: list[Run], *, broke: bool
) -> Change | None:
    names = [name for name in old if name in new and name not in (*EFFORT, "flagged")]
    changed = {name: (old[name], new[name]) for name in names if abs(new[name] - old[name]) >= _LEAST_CHANGE}
    gains = [_gain(name, now - was) for name, (was, now) in changed.items()]
    if not gains:
        return None
    verdict = "broken" if broke else "worse" if max(gains) < 0 else "better" if min(gains) > 0 else "mixed"
    return Change(case, verdict, changed, worst(before).trace_id, worst(after).trace_id)


def worst(runs: list[Run]) -> Run:
    return max(runs, key=lambda run: (run.failed, len(run.flags), -sum(run.scores.values())))
