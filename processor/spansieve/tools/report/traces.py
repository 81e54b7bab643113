"""Stored traces as a table, and as JSON."""

import json
from typing import Any

from spansieve.tools.report.tables import Table
from spansieve.tools.store.store import Store
from spansieve_exporters.console.text import counted, dollars, duration, excerpt
from spansieve_model import Record
from spansieve_model.summary import Summary, moment


def described(store: Store, summary: Summary) -> dict[str, Any]:
    return {
        "trace_id": summary.trace_id,
        "start": moment(summary.start).isoformat(timespec="milliseconds"),
        "seconds": summary.seconds,
        "name": summary.name,
        "service": summary.service,
        "session": summary.session,
        "user": summary.user,
        "spans": summary.spans,
        "steps": summary.steps,
        "tool_calls": summary.tool_calls,
        "errors": summary.errors,
        "input_tokens": summary.input_tokens,
        "output_tokens": summary.output_tokens,
        "cost_usd": summary.cost,
        "unpriced_calls": summary.unpriced,
        "stop_reason": summary.stop_reason,
        "has_root": summary.has_root,
        "flags": summary.flags,
        "scores": store.scores(summary.trace_id),
        "experiment": summary.experiment,
        "case": summary.case_id,
        "repeat": summary.repeat,
    }


def described_span(span: Record) -> dict[str, Any]:
    return {
        "span_id": span.id.hex(),
        "parent_span_id": span.parent_id.hex() if span.parent_id else None,
        "name": span.span.name,
        "start": moment(span.start).isoformat(timespec="microseconds"),
        "seconds": span.seconds,
        "failed": span.failed,
        "reasons": span.reasons(),
        # JSON has no NaN, so it becomes a string.
        "attributes": json.loads(json.dumps(span.attributes, default=bytes.hex), parse_constant=str),
    }


def table(store: Store, summaries: list[Summary]) -> Table:
    rows = [
        [
            store.short_id(each.trace_id),
            f"{moment(each.start):%Y-%m-%d %H:%M}",
            each.service or "",
            excerpt(each.name, 40),
            excerpt(each.session or "", 40),
            each.experiment or "",
            duration(each.seconds),
            str(each.steps or "-"),
            f"{tokens:,}" if (tokens := each.input_tokens + each.output_tokens) else "-",
            dollars(each.cost, each.unpriced),
            ", ".join(each.flags) or (f"({counted(each.errors, 'error')})" if each.errors else ""),
        ]
        for each in summaries
    ]
    headings = ["trace", "start (UTC)", "service", "name", "session", "experiment"]
    headings += [">time", ">steps", ">tokens", ">cost", "flags"]
    return Table("", headings, rows, spare=("session", "service", ">tokens", ">steps", "name")).without_empty_columns()
