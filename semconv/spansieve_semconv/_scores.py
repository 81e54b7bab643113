"""Scores and feedback. Each is sent as a small child span, since the scored span may have ended already."""

import math

from opentelemetry import trace
from opentelemetry.context import Context
from opentelemetry.trace import NonRecordingSpan, Span, SpanContext
from opentelemetry.trace.propagation.tracecontext import TraceContextTextMapPropagator

from spansieve_semconv import attributes as attr
from spansieve_semconv._handles import Handle
from spansieve_semconv._spans import SCOPE_NAME

Target = Handle | Span | SpanContext | str | None
_HEADER = "traceparent"


def reference(target: Target = None) -> str:
    """Return a span's W3C `traceparent`, to store and pass later as `target`. Outside a trace, it is empty."""
    headers: dict[str, str] = {}
    TraceContextTextMapPropagator().inject(headers, _context(target))
    return headers.get(_HEADER, "")


def score(
    name: str, value: float, *, target: Target = None, label: str | None = None, explanation: str | None = None
) -> None:
    """Score a span from 0 (worst) to 1 (best). `target` defaults to the current span, and may already have ended."""
    if not math.isfinite(value):
        raise ValueError("a score must be a finite number")
    parent = _context(target)
    if not trace.get_current_span(parent).get_span_context().is_valid:
        return  # tracing is off, and there is nothing to score
    result = {
        attr.GEN_AI_EVALUATION_NAME: name,
        attr.GEN_AI_EVALUATION_SCORE_VALUE: float(value),
        attr.GEN_AI_EVALUATION_SCORE_LABEL: label,
        attr.GEN_AI_EVALUATION_EXPLANATION: explanation,
    }
    known: dict[str, str | float] = {key: each for key, each in result.items() if isinstance(each, str | float)}
    span = trace.get_tracer(SCOPE_NAME).start_span(f"evaluation {name}", parent)
    span.add_event(attr.GEN_AI_EVALUATION_RESULT, known)
    span.end()


def feedback(value: bool | float, *, target: Target = None, comment: str | None = None) -> None:
    """Record a user's rating as the score `user_feedback`: True for thumbs up, False for thumbs down, or 0 to 1."""
    label = ("positive" if value else "negative") if isinstance(value, bool) else None
    score("user_feedback", value, target=target, label=label, explanation=comment)


def _context(target: Target) -> Context:
    if isinstance(target, str):
        text = target.strip().lower()
        target = trace.get_current_span(TraceContextTextMapPropagator().extract({_HEADER: text}))
        if text and not target.get_span_context().is_valid:
            raise ValueError("the target is not a traceparent: pass what reference() returned")
    span = trace.get_current_span() if target is None else target.span if isinstance(target, Handle) else target
    ids = span if isinstance(span, SpanContext) else span.get_span_context()
    # Under a remote parent, the score's own span would look like the root of a run.
    local = SpanContext(ids.trace_id, ids.span_id, False, ids.trace_flags, ids.trace_state)
    return trace.set_span_in_context(NonRecordingSpan(local), Context())
