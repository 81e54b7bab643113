"""Compares two prompt versions or two models on stored traces. Each trace counts once, however many calls it has."""

import difflib
import re
from dataclasses import dataclass

from spansieve.config.errors import Failure, UsageError
from spansieve.tools.experiments.comparison import EFFORT, SCORE, verdict_of
from spansieve.tools.experiments.intervals import Interval, SampleStatistics, unpaired_interval
from spansieve.tools.report.exchanges import Exchange, exchange
from spansieve.tools.store import sides
from spansieve.tools.store.filters import Filter
from spansieve.tools.store.store import Store
from spansieve_model import Kind, Record
from spansieve_model.messages import TEXT, Conversation
from spansieve_model.placeholders import HIDDEN, PSEUDONYM
from spansieve_model.summary import moment
from spansieve_semconv import attributes as attr

BY = ("prompt-version", "model")
_SEARCHED = 20  # traces in which to look for a template
_MAX_SENTENCES = 2000
_SENTENCE_END = re.compile(r"\s*\n\s*|(?<=[^\d\s][.!?。])[ \t]+")


@dataclass(frozen=True, slots=True)
class Difference:
    """Means over the traces that have the measure. `interval` is that of `difference`, at 95%."""

    name: str
    baseline_traces: int
    candidate_traces: int
    baseline: float | None
    candidate: float | None
    difference: float | None
    interval: Interval | None
    verdict: str


@dataclass(frozen=True, slots=True)
class Side:
    name: str
    traces: int
    first: str
    last: str
    template: str | None
    worst: list[Exchange]


@dataclass(frozen=True, slots=True)
class Versions:
    by: str
    baseline: Side
    candidate: Side
    on_both: int
    measures: list[Difference]
    template_diff: list[str]


def compare_versions(store: Store, by: str | None, asked: tuple[str, str], chosen: Filter, worst: int) -> Versions:
    by, names = _resolve(store, by, asked, chosen)
    figures = sides.Sides(store.database, by, names, chosen)

    def side(number: int) -> Side:
        count, *period = figures.extent(number)
        if not count:
            raise Failure(f"every trace with {names[number]} has {names[1 - number]} too; try `spansieve report --by`")
        first, last = (moment(each).isoformat(timespec="seconds") for each in period)
        spans = (span for trace_id in figures.newest(number, _SEARCHED) for span in store.spans(trace_id))
        template = next(filter(None, (_template(span) for span in spans if _uses(span, names[number]))), None)
        troubled = [exchange(store, summary.trace_id) for summary in figures.worst(number, worst)]
        return Side(names[number], count, first, last, template, troubled)

    old, new = side(0), side(1)
    flags = sorted({*figures.flags(0), *figures.flags(1)})
    measures = _differences(_samples(figures, 0, old.traces, flags), _samples(figures, 1, new.traces, flags))
    return Versions(by, old, new, figures.on_both, measures, _diff(old.template, new.template))


def _resolve(store: Store, by: str | None, asked: tuple[str, str], chosen: Filter) -> tuple[str, tuple[str, str]]:
    known = []
    for kind in [by] if by else BY:
        values = sides.values(store.database, kind, chosen)
        old, new = (_meant(name, values) for name in asked)
        # If several prompts have a version 1, choose the prompt that also has version 2.
        pairs = [(a, b) for a in old for b in new]
        pairs = [(a, b) for a, b in pairs if a.rpartition("@")[0] == b.rpartition("@")[0]] or pairs
        if len(pairs) > 1:
            raise UsageError(f"several prompts have these versions; name two of {', '.join(sorted({*old, *new})[:12])}")
        if pairs and pairs[0][0] == pairs[0][1]:
            raise UsageError("name two different prompt versions or models")
        if pairs:
            return kind, pairs[0]
        known.append(f"{kind.replace('-', ' ')}s: {', '.join(values[:12]) or 'none'}")
    raise Failure(f"the chosen traces do not have both {asked[0]} and {asked[1]}. Their {'; '.join(known)}")


def _meant(name: str, values: list[str]) -> list[str]:
    return [name] if name in values else [value for value in values if value.endswith(f"@{name}")]


def _samples(figures: sides.Sides, side: int, traces: int, flags: list[str]) -> dict[str, SampleStatistics]:
    raised = figures.flags(side)
    moments = [(SCORE + each[0], *each[1:]) for each in figures.scores(side)] + list(figures.measures(side))
    moments += [(f"flag.{flag}", traces, raised.get(flag, 0) / traces, raised.get(flag, 0), True) for flag in flags]
    return {
        name: SampleStatistics(
            size, mean, max(squares - size * mean**2, 0) / max(size - 1, 1), binary and name not in EFFORT
        )
        for name, size, mean, squares, binary in moments
    }


def _differences(before: dict[str, SampleStatistics], after: dict[str, SampleStatistics]) -> list[Difference]:
    scores = sorted(name for name in before.keys() | after.keys() if name.startswith(SCORE))
    quality = [*scores, "failed", "flagged", *(name for name in before if name.startswith("flag."))]
    moved = {name for name in before.keys() & after.keys() if abs(after[name].mean - before[name].mean) > 1e-12}
    found = []
    for name in (*quality, *EFFORT):
        old, new = before.get(name), after.get(name)
        if old and new:
            # Among a dozen scores and flags, one would often look worse by chance.
            joint = unpaired_interval(old, new, 1 if name in EFFORT else len(moved.intersection(quality)))
            change = new.mean - old.mean if name in moved else 0
            verdict = verdict_of(name, joint) if change else "same"
            interval = unpaired_interval(old, new)
            found.append(Difference(name, old.size, new.size, old.mean, new.mean, change, interval, verdict))
        elif old:
            found.append(Difference(name, old.size, 0, old.mean, None, None, None, "only in baseline"))
        elif new:
            found.append(Difference(name, 0, new.size, None, new.mean, None, None, "only in candidate"))
    return found


def _uses(span: Record, name: str) -> bool:
    return span.counts_as is Kind.MODEL and name in (
        span.prompt,
        span.subject,
        span.name_or_id(attr.GEN_AI_RESPONSE_MODEL),
    )


def _template(span: Record) -> str | None:
    """The template, or else the system prompt. Pseudonyms lose their digests, which differ from user to user."""
    text = span.get(attr.SPANSIEVE_PROMPT_TEMPLATE)
    if not (text and isinstance(text, str)):
        given = (part for part in Conversation(span).given if part.role in ("system", "developer"))
        text = "\n".join(dict.fromkeys(str(part.content or "") for part in given if part.type == TEXT)).strip()
    return None if not text or HIDDEN.match(text) else PSEUDONYM.sub(r"<\1>", text)


def _diff(old: str | None, new: str | None) -> list[str]:
    """Compare sentence by sentence, since a prompt is often one long line."""
    if old is None or new is None:
        return []
    before, after = (_SENTENCE_END.split(text.strip(), _MAX_SENTENCES) for text in (old, new))
    lines = list(difflib.unified_diff(before, after, n=1, lineterm=""))[3:]
    return ["  …" if line.startswith("@@") else f"{line[0]} {line[1:]}" for line in lines]
