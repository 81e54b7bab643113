"""Writes the HTML pages. The template escapes every value except the charts, which are already escaped."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from importlib.resources import files
from pathlib import Path

from jinja2 import Environment, StrictUndefined
from markupsafe import Markup

from spansieve.tools.experiments.comparison import SCORE, Comparison, Measure
from spansieve.tools.report import charts, comparisons, tables
from spansieve.tools.report.exchanges import Exchange
from spansieve.tools.report.tables import Table, percent
from spansieve.tools.report.versions import Difference, Versions
from spansieve.tools.store.report import IN_TIME, Breakdown, GroupFigures
from spansieve_exporters.console.text import dollars, duration, printable
from spansieve_model.summary import moment

_CHARTED = 8  # groups or scores per chart: more colours would be hard to tell apart
_SCORE = "{:.2f}".format


@dataclass(frozen=True, slots=True)
class _Section:
    title: str
    charts: dict[str, Markup | None]
    tables: list[Table]
    diff: Sequence[str] = ()
    note: str = ""


def write_report(
    path: Path,
    period: tuple[int, int],
    filters: Mapping[str, object],
    breakdowns: list[Breakdown],
    more: list[Table],
) -> None:
    """The first of `breakdowns` covers all traces, and the last groups them by cost."""
    everything, *grouped, by_cost = breakdowns
    [total] = everything.groups
    cards = {
        "Traces": f"{total.count:,}",
        "Latency p50": duration(total.p50_seconds),
        "Latency p95": duration(total.p95_seconds),
        "Tokens": f"{total.input_tokens + total.output_tokens:,}",
        "Cost": dollars(total.cost_usd, total.unpriced_calls),
        "Failed": percent(total.error_rate),
        "Flagged": percent(total.flag_rate),
    }
    sections = [_Section(tables.title_of(everything), {}, tables.of_breakdown(everything))]
    scores = Counter(name for each in breakdowns for group in each.groups for name in group.scores)
    colours = charts.score_colours(name for name, _ in scores.most_common())
    sections += [_of_breakdown(each, colours) for each in grouped]
    sections += [_cost_against_quality(by_cost, grouped, colours)]
    sections += [_Section(table.title, {}, [table]) for table in more]
    subtitle = "{:%Y-%m-%d %H:%M} to {:%Y-%m-%d %H:%M} UTC".format(*map(moment, period))
    subtitle += "".join(f" · {name} {value}".removesuffix(" True") for name, value in filters.items())
    _write(path, "Trace report", subtitle, cards, sections)


def _of_breakdown(breakdown: Breakdown, colours: charts.Colours) -> _Section:
    in_time = breakdown.by in IN_TIME
    groups = breakdown.groups if in_time else breakdown.groups[:_CHARTED]
    captions = [group.group for group in groups]
    draw = charts.lines if in_time and len(groups) > 2 else charts.bars

    def series(**fields: str) -> charts.Series:
        return {name: [getattr(group, field) for group in groups] for name, field in fields.items()}

    drawn = {
        "Latency": draw(captions, series(p50="p50_seconds", p95="p95_seconds"), duration),
        "Cost": draw(captions, series(cost="cost_usd"), dollars),
    }
    if any(group.error_rate or group.flag_rate for group in groups):
        drawn["Errors and flags"] = draw(captions, series(errors="error_rate", flagged="flag_rate"), percent)
    if in_time:
        drawn["Traces"] = draw(captions, series(traces="count"), "{:,g}".format)
    else:
        drawn["Scores"] = charts.bars(captions, _scores(groups, colours), _SCORE, 1, colours)
    return _Section(tables.title_of(breakdown), drawn, tables.of_breakdown(breakdown))


def _scores(groups: list[GroupFigures], colours: charts.Colours) -> charts.Series:
    commonest = Counter(name for group in groups for name in group.scores if name in colours).most_common(_CHARTED)
    return {name: [group.scores.get(name) for group in groups] for name, _ in commonest}


def _cost_against_quality(by_cost: Breakdown, grouped: list[Breakdown], colours: charts.Colours) -> _Section:
    bands = by_cost.groups
    quality = dict(
        [("not flagged", [1 - band.flag_rate for band in bands]), *_scores(bands, colours).items()][:_CHARTED]
    )
    drawn = {"Quality by cost of a trace": charts.bars([band.group for band in bands], quality, _SCORE, 1, colours)}
    for breakdown in (each for each in grouped if each.by not in IN_TIME):
        placed = {
            group.group: (group.cost_each, 1 - group.flag_rate)
            for group in breakdown.groups[:_CHARTED]
            if group.cost_each is not None
        }
        axes = (f"mean cost of its {breakdown.unit}", dollars), ("not flagged", percent)
        drawn[tables.title_of(breakdown)] = charts.points(placed, *axes)
    return _Section(tables.title_of(by_cost), drawn, tables.of_breakdown(by_cost))


def write_comparison(path: Path, comparison: Comparison, cases: Mapping[str, tuple[Exchange, Exchange]]) -> None:
    verdicts = Counter(change.verdict for change in comparison.changes)
    cards = {"Cases": comparison.cases} | {
        name.title(): verdicts[name] for name in ("better", "mixed", "worse", "broken")
    }
    drawn = _side_by_side((comparison.baseline, comparison.candidate), comparison.measures, "run")
    sections = [_Section("Side by side", drawn, [comparisons.side_by_side(comparison)])]
    sections += [_Section(table.title, {}, [table]) for table in comparisons.answers(comparison, cases)]
    sections += [_Section("Not judged", {}, [tables.not_judged(comparison.not_judged)])] * bool(comparison.not_judged)
    _write(path, f"{comparison.baseline} → {comparison.candidate}", comparisons.outcome(comparison), cards, sections)


def write_versions(path: Path, versions: Versions) -> None:
    old, new = versions.baseline, versions.candidate
    drawn = _side_by_side((old.name, new.name), versions.measures, "trace")
    sections = [
        _Section("Side by side", drawn, [comparisons.differences(versions), comparisons.sides(versions)]),
        _Section("Template", {}, [], versions.template_diff, comparisons.template_note(versions)),
        *(_Section(table.title, {}, [table]) for table in map(comparisons.worst_traces, (new, old))),
    ]
    cards = {f"Traces of {side.name}": f"{side.traces:,}" for side in (old, new)}
    _write(path, f"{old.name} → {new.name}", comparisons.summary(versions), cards, sections)


def _side_by_side(
    sides: tuple[str, str], measures: Sequence[Measure | Difference], unit: str
) -> dict[str, Markup | None]:
    pairs = {tables.caption(each.name): (each.baseline, each.candidate) for each in measures}
    scores = {name.removeprefix(SCORE): pair for name, pair in pairs.items() if name.startswith(SCORE)}

    def chart(names: list[str], shown: charts.Format) -> Markup | None:
        return charts.paired_bars(
            sides, {name: pairs[name] for name in names if any(pairs.get(name, ()))}, shown, None, {}
        )

    flags = sorted((name for name in pairs if name.startswith("flag.")), key=lambda name: -(pairs[name][1] or 0))
    return {
        "Scores": charts.paired_bars(sides, scores, _SCORE, 1, charts.score_colours(scores)),
        f"Failed and flagged {unit}s": chart(["failed", "flagged", *flags[:_CHARTED]], percent),
        f"Cost of a {unit}": chart(["cost"], dollars),
        f"Latency of a {unit}": chart(["latency"], duration),
    }


def _write(path: Path, title: str, subtitle: str, cards: Mapping[str, object], sections: list[_Section]) -> None:
    environment = Environment(
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        finalize=lambda value: printable(value) if type(value) is str else value,
    )
    template = environment.from_string(files(__package__).joinpath("page.html").read_text("utf-8"))
    tones = {"better": "good", "worse": "bad", "broken": "bad"}
    page = template.render(title=title, subtitle=subtitle, cards=cards, sections=sections, tones=tones)
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(page, "utf-8")
