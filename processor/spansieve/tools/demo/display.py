"""Shows the spans that the demo sent beside the spans that the sidecar delivered."""

from collections.abc import Sequence
from typing import Any

from opentelemetry.sdk.trace import ReadableSpan
from rich import box
from rich.console import Console
from rich.table import Table
from rich.text import Text

from spansieve_exporters.console import tree
from spansieve_exporters.console.text import printable
from spansieve_model import Record
from spansieve_model.json_values import dig, open_json
from spansieve_model.placeholders import PLACEHOLDER
from spansieve_model.signals import Request
from spansieve_semconv import attributes as attr

_ADDED = (attr.SPANSIEVE_PROMPT_TEMPLATE_HASH, attr.SPANSIEVE_COST_USD, attr.SPANSIEVE_PII_TYPES)


def show(console: Console, sent: Sequence[ReadableSpan], delivered: Sequence[Request]) -> None:
    spans = [span for request in delivered for span in Record.spans_of(request)]
    after = {span.message.span_id: span.attributes for span in spans}
    first_calls: dict[int, tuple[dict[str, Any], dict[str, Any]]] = {}
    for span in sent:
        before = dict(span.attributes or {})
        if attr.GEN_AI_REQUEST_MODEL in before:
            first_calls.setdefault(span.context.trace_id, (before, after[span.context.span_id.to_bytes(8)]))
    console.print(_comparison(list(first_calls.values())))
    for trace_id in dict.fromkeys(span.message.trace_id for span in spans if span.flags):
        _show_flagged(console, [span for span in spans if span.message.trace_id == trace_id])


def _comparison(calls: list[tuple[dict[str, Any], dict[str, Any]]]) -> Table:
    table = Table(box=box.SIMPLE_HEAD, pad_edge=False, expand=True, leading=1)
    table.add_column("The app sent", ratio=2, overflow="fold")
    table.add_column("The backend gets", ratio=3, overflow="fold")
    for before, after in calls:
        masked = Text(_user_and_question(after))
        masked.highlight_regex(PLACEHOLDER, "green")
        if after is calls[-1][1]:
            masked.append("".join(f"\n+ {key} = {after[key]}" for key in _ADDED if key in after), "cyan")
        table.add_row(Text(_user_and_question(before)), masked)
    return table


def _user_and_question(attributes: dict[str, Any]) -> str:
    messages = open_json(attributes.get(attr.GEN_AI_INPUT_MESSAGES))
    question = messages if isinstance(messages, str) else dig(messages, 0, "parts", 0, "content")
    return f"{attributes.get(attr.USER_ID, '(no user)')}: {question or '(no content)'}"


def _show_flagged(console: Console, spans: list[Record]) -> None:
    heading = "No span of this run has an error, but a search for spansieve.flagged=true finds it:"
    console.print(Text(heading, "bold"), end="\n\n")
    for line in [*tree.trace_lines(spans), []]:
        segments = ((printable(text), style) for text, style in line)
        # A wrapped line would break the tree. In a pipe, lines stay whole.
        console.print(
            Text.assemble(*segments), no_wrap=True, overflow="ellipsis" if console.is_terminal else "ignore", crop=False
        )
