"""Converts a trace's summary to and from a row of the `traces` table."""

import json
from collections.abc import Iterable
from dataclasses import fields
from typing import Any

from spansieve_model.summary import Summary

COLUMNS = tuple(field.name for field in fields(Summary))


def from_row(row: Iterable[Any]) -> Summary:
    values = dict(zip(COLUMNS, row, strict=True))
    values |= {"llm": bool(values["llm"]), "failed": bool(values["failed"]), "flags": read_flags(values["flags"])}
    return Summary(**values)


def to_row(summary: Summary) -> list[Any]:
    return [write_flags(summary.flags) if name == "flags" else getattr(summary, name) for name in COLUMNS]


def write_flags(flags: Iterable[str]) -> str:
    return json.dumps(listed) if (listed := list(flags)) else ""


def read_flags(text: str) -> tuple[str, ...]:
    return tuple(json.loads(text)) if text else ()
