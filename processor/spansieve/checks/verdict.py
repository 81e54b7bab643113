"""The result of a check, and how it is written on a span. The score stage and assembly both use this."""

import re
from dataclasses import dataclass, replace

from opentelemetry.proto.trace.v1.trace_pb2 import Span

from spansieve_model import Record, values
from spansieve_model.record import FLAG_PREFIX, SCORE_PREFIX
from spansieve_semconv import attributes as attr

NAME = re.compile(r"[\w.-]{1,80}")


@dataclass(frozen=True, slots=True)
class Verdict:
    """A check's result. `score` (0 to 1) sets `spansieve.score.<name>`; `flag` sets `spansieve.flag.<flag>`."""

    name: str
    score: float | None = None
    flag: str | None = None
    reason: str | None = None

    def __post_init__(self) -> None:
        if not NAME.fullmatch(self.name) or not (self.flag is None or NAME.fullmatch(self.flag)):
            raise ValueError("a name or flag must be 1 to 80 letters, digits, dots, hyphens or underscores")
        if self.score is not None and not 0 <= self.score <= 1:
            raise ValueError("a score must be between 0 and 1")
        if not isinstance(self.reason, str | None):
            raise TypeError("a reason must be a string")


def flag(name: str, reason: str) -> Verdict:
    """A result that sets a flag and has no score."""
    return Verdict(name, flag=name, reason=reason)


def record_verdict(record: Record, verdict: Verdict) -> None:
    """Write a result on a record, unless the record already has that score or flag. The app's own value wins."""
    made: dict[str, object] = {}
    if verdict.score is not None:
        made[SCORE_PREFIX + verdict.name] = float(verdict.score)
    if verdict.flag:
        made[FLAG_PREFIX + verdict.flag] = made[attr.SPANSIEVE_FLAGGED] = True
    if not made or any(key in record for key in made if key != attr.SPANSIEVE_FLAGGED):
        return
    for key, value in made.items():
        record.put(key, value)
    if isinstance(record.message, Span) and (verdict.flag or verdict.reason):
        # A reason counts as content, so it is left out if the span's content is hashed or dropped.
        add_event(record.message, replace(verdict, reason=None) if record.facts.hidden else verdict)


def add_event(span: Span, verdict: Verdict) -> None:
    """Add an evaluation event. It is timed at the span's end, so that the same span always gives the same bytes."""
    fields = {
        attr.GEN_AI_EVALUATION_NAME: verdict.name,
        attr.GEN_AI_EVALUATION_SCORE_VALUE: None if verdict.score is None else float(verdict.score),
        attr.GEN_AI_EVALUATION_SCORE_LABEL: verdict.flag,
        attr.GEN_AI_EVALUATION_EXPLANATION: verdict.reason,
        attr.SPANSIEVE_CHECKED: True,
    }
    event = span.events.add(name=attr.GEN_AI_EVALUATION_RESULT, time_unix_nano=span.end_time_unix_nano)
    values.add_pairs(event.attributes, {key: value for key, value in fields.items() if value is not None})
