"""The tool calls of a run, for evaluators and datasets, and their replay."""

import copy
import threading
from collections.abc import Iterable, Mapping
from typing import Any

from spansieve_model import Kind, Record
from spansieve_model.json_values import Object, objects, open_json
from spansieve_model.messages import TOOL_RESULT, Conversation
from spansieve_model.placeholders import is_hidden
from spansieve_semconv import attributes as attr


def tool_calls(spans: Iterable[Record]) -> list[Object]:
    """The tool calls in start order. Each has `tool`, `args` and `result`, and also `error` if it raised."""
    ordered = sorted(spans, key=lambda span: span.start)
    runs = {span.id: span for span in ordered if span.kind is Kind.TOOL and not span.is_duplicate}
    if not runs:
        return _in_messages(
            [Conversation(span) for span in ordered if span.kind is Kind.MODEL and not span.is_duplicate]
        )
    # Before assembly, a tool run that two libraries record appears as one span inside another.
    alone = (span for span in runs.values() if not (outer := runs.get(span.parent_id)) or outer.subject != span.subject)
    return [of_span(span) for span in alone]


def of_span(span: Record) -> Object:
    call = {
        "tool": span.subject,
        "args": span.parsed(attr.GEN_AI_TOOL_CALL_ARGUMENTS),
        "result": open_json(span.parsed(attr.GEN_AI_TOOL_CALL_RESULT)),
    }
    return call | ({"error": span.span.status.message or span.text(attr.ERROR_TYPE) or "error"} if span.failed else {})


def _in_messages(calls: list[Conversation]) -> list[Object]:
    """For an app that traces only its model calls: match each requested tool call to its result in a later input."""
    given = (part for call in calls for part in call.given if part.type == TOOL_RESULT)
    results = {str(part.fields["id"]): part.content for part in given if part.fields.get("id")}
    return [
        {
            "tool": asked.get("name"),
            "args": open_json(asked.get("arguments")),
            "result": open_json(results.get(str(asked.get("id")))),
        }
        for call in calls
        for asked in call.tool_calls
    ]


def recorded(spans: Iterable[Record]) -> list[Object]:
    """The calls that can be replayed. Calls whose content was hashed, dropped or never captured are left out."""
    return [
        call
        for call in tool_calls(spans)
        if "error" in call or not (is_hidden(call["result"]) or (call["result"] is None and call["args"] is None))
    ]


def can_replay(calls: Any) -> bool:
    return isinstance(calls, list) and all("tool" in call for call in objects(calls)) and objects(calls) == calls


class Replay:
    """Stands in for an app's tools during one run. `supplied` has results, by tool, that hold for every case."""

    def __init__(self, calls: list[Object], supplied: Mapping[str, Any]) -> None:
        self.missing: set[str] = set()  # kept here, since the app may catch or wrap the exception
        self._calls = calls
        self._supplied = supplied
        self._used: set[int] = set()
        self._lock = threading.Lock()

    def __call__(self, tool: str, args: Any = None) -> Any:
        """Return the next unused result among the calls that fit best, or else their last."""
        args = open_json(args)
        of_tool = {at: call for at, call in enumerate(self._calls) if call["tool"] == tool}
        fitting = [at for at, call in of_tool.items() if call.get("args") == args]
        fitting = fitting or [at for at, call in of_tool.items() if args is None or call.get("args") is None]
        if not fitting and tool in self._supplied:
            return copy.deepcopy(self._supplied[tool])
        # An error is not replayed for other arguments: changing them may be the very fix.
        fitting = fitting or [at for at, call in of_tool.items() if not call.get("error")]
        if not fitting:
            self.missing.add(str(tool))
            raise LookupError(f"the case has no recorded result of {tool}")
        with self._lock:
            at = next((at for at in fitting if at not in self._used), fitting[-1])
            self._used.add(at)
        if self._calls[at].get("error"):
            raise RuntimeError(self._calls[at]["error"])
        return copy.deepcopy(self._calls[at].get("result"))
