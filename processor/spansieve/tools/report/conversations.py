"""Chooses the turns that a page shows, and reads each as a chat. A turn is one trace."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from spansieve.tools.report.sessions import last_error
from spansieve.tools.store.examples import latest, turns_of
from spansieve.tools.store.store import Store
from spansieve_model import Kind, Record
from spansieve_model.messages import TOOL_RESULT, Conversation, trace_answer, trace_question
from spansieve_model.summary import Summary
from spansieve_semconv import attributes as attr

_NEARBY = 5  # turns before and after an example


@dataclass(frozen=True, slots=True)
class Turn:
    summary: Summary
    short_id: str
    question: str
    answer: str
    calls: list[tuple[str | None, Any, Any, bool]]  # name, arguments, result, and whether it went wrong
    flags: list[tuple[str, str, str]]  # name, tool and reason
    severity: str
    error: str | None


def by_importance(store: Store, examples: list[str], limit: int) -> Iterator[str]:
    """The examples, then the turns around them, then those of the latest conversations. An id may repeat."""
    yield from examples
    sessions: dict[str, list[str]] = {}
    for trace_id in (*examples, *latest(store.database, limit)):
        if trace_id not in sessions:
            turns = [each for each, is_chosen in turns_of(store.database, trace_id) if is_chosen]
            sessions |= dict.fromkeys(turns, turns)
        at = sessions[trace_id].index(trace_id)
        yield from sessions[trace_id][max(at - _NEARBY, 0) : at + _NEARBY + 1]


def in_sessions(store: Store, trace_ids: list[str]) -> Iterator[tuple[Summary, list[str]]]:
    """For each session that has one of these traces: that trace, and the ids of all its turns."""
    seen: set[str] = set()
    for trace_id in trace_ids:
        if trace_id not in seen:
            seen.update(turns := [each for each, _ in turns_of(store.database, trace_id)])
            yield store.starting_with(trace_id, 1)[0], turns


def turn(store: Store, trace_id: str) -> Turn:
    [summary] = store.starting_with(trace_id, 1)
    spans = sorted(store.spans(trace_id), key=lambda span: span.start)
    said = [
        (flag, span.text(attr.GEN_AI_TOOL_NAME), span.reasons().get(flag, ""))
        for span in sorted(spans, key=lambda span: span.end)
        for flag in span.flags
        if not span.is_duplicate
    ]
    explained = {flag for flag, _, reason in said if reason}  # the root repeats its run's flags, without their reasons
    flags = [each for each in dict.fromkeys(said) if each[2] or each[0] not in explained]

    def of_run(key: str) -> str:
        return next(filter(None, (span.text(key) for span in spans)), "")

    question = trace_question(spans) or of_run(attr.SPANSIEVE_RUN_INPUT)
    answer = trace_answer(spans) or of_run(attr.SPANSIEVE_RUN_OUTPUT)
    severity = of_run(attr.SPANSIEVE_SEVERITY)
    error = last_error(spans) if severity or flags or summary.failed else None
    return Turn(summary, store.short_id(trace_id), question, answer, list(_calls(spans)), flags, severity, error)


def _calls(spans: list[Record]) -> Iterator[tuple[str | None, Any, Any, bool]]:
    for span in spans:
        if span.counts_as is Kind.TOOL:
            given, got = span.get(attr.GEN_AI_TOOL_CALL_ARGUMENTS), span.get(attr.GEN_AI_TOOL_CALL_RESULT)
            yield span.subject, given, got, span.failed or bool(span.flags)
        elif span.kind is Kind.RETRIEVAL:
            given, got = span.get(attr.GEN_AI_RETRIEVAL_QUERY_TEXT), span.get(attr.GEN_AI_RETRIEVAL_DOCUMENTS)
            yield span.span.name, given, got, span.failed or bool(span.flags)
    # An app that traces only its model client has its tool calls in the messages.
    steps = [Conversation(span) for span in spans if span.counts_as is Kind.MODEL]
    if steps and not any(span.counts_as is Kind.TOOL for span in spans):
        results = {str(part.fields.get("id")): part.content for part in steps[-1].given if part.type == TOOL_RESULT}
        for call in (call for step in steps for call in step.tool_calls):
            yield call.get("name"), call.get("arguments"), results.get(str(call.get("id") or "")), False
