"""A table as plain data, which the terminal and the HTML page both show."""

from collections.abc import Callable
from dataclasses import astuple, dataclass, replace

from spansieve.tools.experiments.comparison import SCORE, means, missing_tools, remedy
from spansieve.tools.experiments.runs import Run
from spansieve.tools.store.failures import FailureGroup, Failures
from spansieve.tools.store.masking import Masking
from spansieve.tools.store.report import Breakdown, GroupFigures
from spansieve_exporters.console.text import counted, dollars, duration
from spansieve_model.summary import moment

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


def left_out(count: int) -> str:
    return f"Raise --limit to see {count:,} more."


def speed_and_cost(breakdown: Breakdown) -> Table:
    headings = [">p50", ">p95", ">ttft p50", ">ttft p95", ">tokens in", ">tokens out", ">cost", ">unpriced", ">steps"]
    rows = [
        [
            group.group,
            f"{group.count:,}" if group.count else "-",
            *map(duration, (group.p50_seconds, group.p95_seconds)),
            *map(duration, (group.first_token_p50_seconds, group.first_token_p95_seconds)),
            *(f"{tokens:,}" if tokens else "-" for tokens in (group.input_tokens, group.output_tokens)),
            dollars(group.cost_usd, group.unpriced_calls),
            f"{group.unpriced_calls:,}" if group.unpriced_calls else "-",
            f"{group.steps:.1f}" if group.count else "-",
        ]
        for group in breakdown.groups
    ]
    notes = [left_out(breakdown.left_out)] if breakdown.left_out else []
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
        if group.count
    ]
    headings = [_key(breakdown), f">{breakdown.unit}", ">cost each", ">errors", ">flagged", "scores", "flags"]
    return Table(title, headings, rows).without_empty_columns()


def of_failures(failures: Failures) -> Table:
    rows = [
        [
            *(each.id, f"{each.count:,}", percent(each.share), change(each), each.severity or "not judged", each.title),
            *map(_minute, (each.first_seen, each.last_seen)),
            ", ".join(f"{name} ({count:,})" for name, count in each.prompt_versions.items()),
            *(each.examples[0], each.advice),
        ]
        for each in failures.groups
    ]
    headings = ["id", ">runs", ">share", ">change", "severity", "failure", "first seen", "last seen", "prompts"]
    note = "The share is of all runs. The change compares only {} to {} UTC with the period before. ".format(
        *map(_minute, failures.period)
    )
    note = note * any(map(change, failures.groups)) + left_out(failures.left_out) * bool(failures.left_out)
    title = f"Failures in {counted(failures.runs, 'run')}"
    return Table(title, [*headings, "example", "advice"], rows, note.strip()).without_empty_columns()


def change(group: FailureGroup) -> str:
    return "new" if group.is_new else "" if group.change is None else f"{group.change * 100:+.1f} pt"


def _minute(time: int) -> str:
    return f"{moment(time):%Y-%m-%d %H:%M}"


def of_masking(masking: Masking) -> list[Table]:
    found = []
    for by, groups in masking.by.items():
        rows = [[each.group, f"{each.spans:,}", f"{each.values:,}" if each.values else "-"] for each in groups]
        title, key = ("Text in which names could not be read", "script") if by == "unread" else (f"Masked, by {by}", by)
        found.append(Table(title, [key, ">spans", ">distinct values" if by == "type" else ">values"], rows))
    if masking.unmaskable_traces:
        found.append(
            Table(
                "Text that could not be masked", ["", ">traces"], [["removed whole", f"{masking.unmaskable_traces:,}"]]
            )
        )
    erased = [list(map(str, astuple(each))) for each in masking.erased]
    found.append(Table("Erased", ["when", "by", ">traces", ">dead letters"], erased))
    note = "Logs are not stored, so their values are not counted. " + (
        "" if masking.by["unread"] or masking.unmaskable_traces else "All text could be read. "
    )
    note += "" if erased else "Nothing was erased."
    shown = [table.without_empty_columns() for table in found if table.rows]
    return [*shown[:-1], *(replace(table, note=note.strip()) for table in shown[-1:])]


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
