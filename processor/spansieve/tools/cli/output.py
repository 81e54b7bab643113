"""Commands print tables for people, JSON lines for scripts, and remarks on standard error."""

import json
import math
import sys
from collections.abc import Iterable
from typing import Annotated

import typer
from rich.console import Console

from spansieve.tools.report.layout import table_lines
from spansieve.tools.report.tables import Table
from spansieve_exporters.console.text import UNSAFE, Line, printable, render

Json = Annotated[bool, typer.Option("--json", help="Print one JSON object per line.")]


def remark(text: str) -> None:
    typer.echo(printable(text), err=True)


def print_json(values: Iterable[object]) -> None:
    for value in values:
        line = json.dumps(value, ensure_ascii=False, default=str)
        sys.stdout.write(UNSAFE.sub(lambda match: f"\\u{ord(match[0]):04x}", line) + "\n")


def print_lines(lines: Iterable[Line]) -> None:
    sys.stdout.write(render(Console(), lines))


def print_tables(*tables: Table) -> None:
    console = Console()
    width = console.width if console.is_terminal else math.inf  # in a pipe, a row stays one line for grep
    lines = [line for table in tables if table.rows for line in (*table_lines(table, width), [])]
    print_lines(lines[:-1])
