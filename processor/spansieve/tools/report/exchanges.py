"""A stored trace's question and answer, which reports show beside its figures."""

from dataclasses import dataclass

from spansieve.tools.experiments.comparison import Comparison, by_case, worst
from spansieve.tools.experiments.runs import stored_runs
from spansieve.tools.store.store import Store
from spansieve_model.messages import trace_answer, trace_question

MAX_CASES = 200


@dataclass(frozen=True, slots=True)
class Exchange:
    trace_id: str
    failed: bool
    flags: tuple[str, ...]
    scores: dict[str, float]
    input: str | None
    output: str | None


def exchange(store: Store, trace_id: str) -> Exchange:
    [summary] = store.starting_with(trace_id, 1)
    spans = store.spans(trace_id)
    question = trace_question(spans)
    return Exchange(trace_id, summary.failed, summary.flags, store.scores(trace_id), question, trace_answer(spans))


def of_cases(store: Store, comparison: Comparison) -> dict[str, tuple[Exchange, Exchange]]:
    """Each case's worst run on both sides. The cases that changed come first."""
    old, new = (by_case(stored_runs(store, name)) for name in (comparison.baseline, comparison.candidate))
    judged = (case for case in old if case in new and case not in comparison.not_judged)
    cases = dict.fromkeys([*(each.case for each in comparison.changes), *judged])
    return {
        case: (exchange(store, worst(old[case]).trace_id), exchange(store, worst(new[case]).trace_id))
        for case in list(cases)[:MAX_CASES]
    }
