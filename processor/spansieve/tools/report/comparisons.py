"""Formats comparisons of two experiments, or of two versions in production, as tables and lines."""

from collections.abc import Iterator, Mapping, Sequence

from spansieve.tools.experiments.comparison import EFFORT, SCORE, Comparison, Measure, verdict_of
from spansieve.tools.experiments.intervals import MIN_COUNT
from spansieve.tools.experiments.runs import REPEATS
from spansieve.tools.report.exchanges import Exchange
from spansieve.tools.report.tables import Table, caption, figure
from spansieve.tools.report.versions import Difference, Side, Versions
from spansieve_exporters.console.text import Line, counted, excerpt
from spansieve_exporters.console.tree import labelled

_TEXT_CHARS = 1200
_DIFF_STYLES = {"+": "green", "-": "red"}


def side_by_side(comparison: Comparison) -> Table:
    rows = [[*_cells(each), str(each.cases)] for each in comparison.measures]
    notes = [f"Left out: {counted(comparison.unpaired, 'case')} that only one of them ran."] * bool(comparison.unpaired)
    if any(0 < each.cases < MIN_COUNT for each in comparison.measures):
        notes.append(f"An interval needs {MIN_COUNT} cases.")
    notes += _why_unclear(comparison.measures)
    names = f">{comparison.baseline}", f">{comparison.candidate}"
    title = f"{comparison.baseline} → {comparison.candidate}, {counted(comparison.cases, 'case')}"
    headings = ["", "", *names, ">difference", ">95% interval", ">cases"]
    if all(each.cases == comparison.cases for each in comparison.measures):
        headings, rows = headings[:-1], [row[:-1] for row in rows]
    return Table(title, headings, rows, " ".join(notes))


def changed_cases(comparison: Comparison) -> Table:
    rows = [
        [each.case, each.verdict, each.baseline_trace_id[:12], each.candidate_trace_id[:12], _moves(each.measures)]
        for each in comparison.changes
    ]
    return Table("Cases that changed", ["case", "", "old trace", "new trace", "change"], rows, _excused(comparison))


def answers(comparison: Comparison, cases: Mapping[str, tuple[Exchange, Exchange]]) -> tuple[Table, Table]:
    """Return a table of the cases that changed, and a table of the other cases."""
    changes = {each.case: each for each in comparison.changes}
    changed, others = [], []
    for case, (old, new) in cases.items():
        texts = [f"{_text(old.input or new.input)}\n\n{case}", *(_answered(each) for each in (old, new))]
        if change := changes.get(case):
            changed.append([change.verdict, *texts, _moves(change.measures, "\n")])
        else:
            others.append(texts)
    names = ["question", comparison.baseline, comparison.candidate]
    more = [
        f"{count:,} more left out." if count else ""
        for count in (len(changes) - len(changed), comparison.cases - len(changes) - len(others))
    ]
    return (
        Table(
            "Cases that changed",
            ["", *names, "change"],
            changed,
            f"{_excused(comparison)} {more[0]}".strip(),
            prose=True,
        ),
        Table("Cases that scored the same", names, others, more[1], prose=True),
    )


def outcome(comparison: Comparison) -> str:
    found = comparison.regressions
    more = f" and {len(found) - 5:,} more" if len(found) > 5 else ""
    said = f"Regression: {', '.join(found[:5])}{more}." if found else "No regression."
    left = f" Not judged: {counted(len(comparison.not_judged), 'case')}." if comparison.not_judged else ""
    return said + left if comparison.cases else "No case could be judged."


def _excused(comparison: Comparison) -> str:
    advice = f"A case that is only `worse` changed little, or perhaps by chance: --repeats {REPEATS} or more can tell."
    return advice if any(each.verdict == "worse" for each in comparison.changes) else ""


def _why_unclear(measures: Sequence[Measure | Difference]) -> list[str]:
    names = [each.name for each in measures if each.verdict == "unclear" != verdict_of(each.name, each.interval)]
    why = "among several quality measures one often does that by chance, so a verdict needs a wider interval."
    return [f"Unclear although the interval excludes zero: {', '.join(names)}. That is because {why}"] if names else []


def sides(versions: Versions) -> Table:
    rows = [
        [role, side.name, f"{side.traces:,}", *(each[:16].replace("T", " ") for each in (side.first, side.last))]
        for role, side in (("baseline", versions.baseline), ("candidate", versions.candidate))
    ]
    note = f"Left out: {counted(versions.on_both, 'trace')} with both." if versions.on_both else ""
    return Table("", ["", versions.by.replace("-", " "), ">traces", "from (UTC)", "to"], rows, note)


def differences(versions: Versions) -> Table:
    rows = [[*_cells(each), _counts(each)] for each in versions.measures]
    notes = ["Figures are means per trace. The sides had different requests, which can also explain a difference."]
    if any(0 < min(each.baseline_traces, each.candidate_traces) < MIN_COUNT for each in versions.measures):
        notes.append(f"An interval needs {MIN_COUNT} traces on each side.")
    notes += _why_unclear(versions.measures)
    names = f">{versions.baseline.name}", f">{versions.candidate.name}"
    return Table("", ["", "", *names, ">difference", ">95% interval", ">traces"], rows, " ".join(notes))


def worst_traces(side: Side) -> Table:
    rows = [[each.trace_id, _trouble(each), _text(each.input), _text(each.output)] for each in side.worst]
    return Table(f"Worst traces of {side.name}", ["trace", "why", "question", "answer"], rows, prose=True)


def template_note(versions: Versions) -> str:
    if unseen := [side.name for side in (versions.baseline, versions.candidate) if side.template is None]:
        return f"No template or system prompt is readable for {' or '.join(unseen)}."
    return f"The template is {'different' if versions.template_diff else 'the same'} in each side's newest trace."


def summary(versions: Versions) -> str:
    said = [
        f"{verdict.title()}: {', '.join(names)}."
        for verdict in ("worse", "better")
        if (names := [caption(each.name) for each in versions.measures if each.verdict == verdict])
    ]
    return " ".join(said) or "No clear difference."


def details(versions: Versions) -> Iterator[Line]:
    yield from ([], [("Template", "bold")])
    yield from ([(line, _DIFF_STYLES.get(line[0], "dim"))] for line in versions.template_diff)
    yield [(template_note(versions), "dim")]
    for side in (side for side in (versions.candidate, versions.baseline) if side.worst):
        yield from ([], [(f"Worst traces of {side.name}", "bold")])
        for each in side.worst:
            yield [(f"{each.trace_id}  ", ""), (_trouble(each), "red")]
            for name, text in (("input", each.input), ("output", each.output)):
                yield from labelled("  ", name, text, "", False) if text else ()
    yield from ([], [(summary(versions), "bold")])


def _cells(each: Measure | Difference) -> list[str]:
    interval = " to ".join(figure(each.name, end, signed=True) for end in each.interval or ()) or "-"
    means = figure(each.name, each.baseline), figure(each.name, each.candidate)
    return [caption(each.name), each.verdict, *means, figure(each.name, each.difference, signed=True), interval]


def _counts(each: Difference) -> str:
    """Each side's number of traces. For a share, such as `flagged`, the count comes first: 12/20."""
    pairs = (each.baseline, each.baseline_traces), (each.candidate, each.candidate_traces)
    is_share = not each.name.startswith(SCORE) and each.name not in EFFORT
    return ", ".join(f"{(mean or 0) * size:,.0f}/{size:,}" if is_share else f"{size:,}" for mean, size in pairs)


def _moves(measures: Mapping[str, tuple[float, float]], between: str = ", ") -> str:
    return between.join(
        f"{caption(name)} {figure(name, old)} → {figure(name, new)}" for name, (old, new) in measures.items()
    )


def _trouble(each: Exchange) -> str:
    low = [f"{name} {value:.2f}" for name, value in each.scores.items() if value < 1]
    return ", ".join(["failed"] * each.failed + [*each.flags, *low])


def _answered(each: Exchange) -> str:
    return f"{'(raised)' if each.failed else _text(each.output)}\n\ntrace {each.trace_id[:12]}"


def _text(text: str | None) -> str:
    return excerpt(text, _TEXT_CHARS) if text else "(not recorded)"
