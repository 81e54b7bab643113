"""A table as plain data, which the terminal and the HTML page both show."""

from collections.abc import Callable
from dataclasses import dataclass, replace

from spansieve.tools.experiments.comparison import SCORE, means, missing_tools, remedy
from spansieve.tools.experiments.runs import Run
from spansieve.tools.report.confusions import Confusion
from spansieve.tools.store.report import Breakdown, GroupFigures, ToolFailure
from spansieve_exporters.console.text import counted, dollars, duration

_TROUBLED_ROWS = 20
_FORMS: dict[str, Callable[[float], str]] = {
    "cost_usd": dollars,
    "seconds": duration,
    "steps": "{:.1f}".format,
    "tokens": "{:,.0f}".format,
}


@dataclass(frozen=True, slots=True)
class Table:
    """A heading that starts with `>` is right-aligned. A narrow terminal leaves out the `spare` columns, in order."""

    title: str
    headings: list[str]
    rows: list[list[str]]
    note: str = ""
    spare: tuple[str, ...] = ()
    prose: bool = False  # a page gives its cells equal room, and keeps their line breaks

    def without_empty_columns(self) -> "Table":
        kept = [index for index in range(len(self.headings)) if any(row[index] not in ("", "-") for row in self.rows)]
        rows = [[row[index] for index in kept] for row in self.rows]
        return replace(self, headings=[self.headings[index] for index in kept], rows=rows)


def percent(share: float) -> str:
    return f"{share:.0%}" if share >= 0.0995 or not share else f"{share:.1%}" if share >= 0.001 else "<0.1%"


def listed_scores(scores: dict[str, float]) -> str:
    return ", ".join(f"{name} {value:.2f}" for name, value in scores.items())


def title_of(breakdown: Breakdown) -> str:
    named = {"all": "All traces", "cost": "Cost against quality"}
    return named.get(breakdown.by, f"By {breakdown.by.replace('-', ' ')}")


def speed_and_cost(breakdown: Breakdown) -> Table:
    headings = [">p50", ">p95", ">ttft p50", ">ttft p95", ">tokens in", ">tokens out", ">cost", ">steps"]
    rows = [
        [
            group.group,
            f"{group.count:,}",
            *map(duration, (group.p50_seconds, group.p95_seconds)),
            *map(duration, (group.first_token_p50_seconds, group.first_token_p95_seconds)),
            *(f"{tokens:,}" if tokens else "-" for tokens in (group.input_tokens, group.output_tokens)),
            dollars(group.cost_usd, group.unpriced_calls),
            f"{group.steps:.1f}",
        ]
        for group in breakdown.groups
    ]
    notes = [f"{breakdown.left_out:,} more left out; raise --limit to see them."] if breakdown.left_out else []
    if unpriced := sum(group.unpriced_calls for group in breakdown.groups):
        notes.append(f"Calls with no known price, missing from the cost: {unpriced:,}.")
    table = Table(title_of(breakdown), [_key(breakdown), f">{breakdown.unit}", *headings], rows, " ".join(notes))
    return table.without_empty_columns()


def quality(breakdown: Breakdown, title: str = "") -> Table:
    rows = [
        [
            group.group,
            f"{group.count:,}",
            dollars(group.cost_each, group.unpriced_calls),
            percent(group.error_rate),
            percent(group.flag_rate),
            listed_scores(group.scores),
            _listed_flags(group),
        ]
        for group in breakdown.groups
    ]
    headings = [_key(breakdown), f">{breakdown.unit}", ">cost each", ">errors", ">flagged", "scores", "flags"]
    return Table(title, headings, rows).without_empty_columns()


def tool_failures(failures: list[ToolFailure]) -> Table:
    rows = [[f.tool, f.cause, f"{f.count:,}", percent(f.rate), f.trace_id] for f in failures]
    return Table("Tool failures by cause", ["tool", "cause", ">calls", ">of its calls", "example trace"], rows)


def confused_tools(confusions: list[Confusion]) -> Table:
    rows = [
        [
            each.tool,
            each.look_alike,
            f"{each.swaps:,}" if each.swaps else "-",
            "-" if each.likeness is None else f"{each.likeness:.2f}",
            each.trace_id,
            ", ".join(each.shared_words[:12]),
            ", ".join(each.shared_parameters[:12]),
        ]
        for each in confusions
    ]
    headings = ["tool", "look-alike", ">swaps", ">likeness", "example trace", "shared words", "shared parameters"]
    note = "In a swap, the tool failed and then its look-alike succeeded with the same ids. "
    note += "Say in each tool's description when to use it."
    return Table("Tools that the model may confuse", headings, rows, note).without_empty_columns()


def of_breakdown(breakdown: Breakdown) -> list[Table]:
    if breakdown.by == "cost":
        return [quality(breakdown, title_of(breakdown))]
    return [speed_and_cost(breakdown), quality(breakdown)]


def of_runs(name: str, runs: list[Run]) -> list[Table]:
    missing = missing_tools(runs)
    judged = [run for run in runs if run.case not in missing]
    summary = [[caption(measure), figure(measure, mean)] for measure, mean in means(judged).items()]
    troubled = [run for run in judged if run.failed or run.flags or 0 in run.scores.values()]
    rows = [[run.case, str(run.repeat), run.trace_id[:12], _trouble(run)] for run in troubled[:_TROUBLED_ROWS]]
    more = (
        f"{len(troubled) - len(rows):,} more: `spansieve traces --experiment {name}`." if troubled[len(rows) :] else ""
    )
    return [
        Table(f"{name}: {counted(len(runs), 'run')}", ["", ">mean"], summary),
        Table("Runs to look at", ["case", ">repeat", "trace", "why"], rows, more),
        not_judged(missing),
    ]


def not_judged(cases: dict[str, list[str]]) -> Table:
    rows = [[case, ", ".join(tools)] for case, tools in cases.items()]
    return Table("Not judged", ["case", "no result for"], rows[:_TROUBLED_ROWS], remedy(cases) if cases else "")


def _trouble(run: Run) -> str:
    zeros = [f"{name} 0" for name, value in run.scores.items() if not value]
    return ", ".join(["raised"] * run.failed + [*run.flags, *zeros])


def caption(measure: str) -> str:
    return {"cost_usd": "cost", "seconds": "latency"}.get(measure, measure)


def figure(measure: str, value: float | None, *, signed: bool = False) -> str:
    if value is None:
        return "-"
    text = f"{abs(value):.2f}" if measure.startswith(SCORE) else _FORMS.get(measure, percent)(abs(value))
    return f"{'-' if value < 0 else '+' if signed and value else ''}{text}"


def _key(breakdown: Breakdown) -> str:
    named = {"all": "", "cost": "cost of a trace", "hour": "hour (UTC)", "day": "day (UTC)"}
    return named.get(breakdown.by, breakdown.by.replace("-", " "))


def _listed_flags(group: GroupFigures) -> str:
    commonest = sorted(group.flags.items(), key=lambda item: -item[1])
    return ", ".join(f"{flag} {percent(share)}" for flag, share in commonest)
