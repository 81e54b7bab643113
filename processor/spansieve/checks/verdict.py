"""What a check concludes, and how that is written on a span. The score stage and assembly both use it."""

import re
from dataclasses import dataclass, replace

from opentelemetry.proto.trace.v1.trace_pb2 import Span

from spansieve_model import Record, values
from spansieve_model.record import FLAG_PREFIX, SCORE_PREFIX
from spansieve_semconv import attributes as attr

NAME = re.compile(r"[\w.-]{1,80}")


@dataclass(frozen=True, slots=True)
class Verdict:
    """`score` (0 to 1, higher is better) becomes `spansieve.score.<name>`, and `flag` `spansieve.flag.<flag>`."""

    name: str
    score: float | None = None
    flag: str | None = None
    reason: str | None = None

    def __post_init__(self) -> None:
        if not NAME.fullmatch(self.name) or not (self.flag is None or NAME.fullmatch(self.flag)):
            raise ValueError("a name or flag is 1 to 80 letters, digits, dots, hyphens or underscores")
        if self.score is not None and not 0 <= self.score <= 1:
            raise ValueError("a score lies between 0 and 1")
        if not isinstance(self.reason, str | None):
            raise TypeError("a reason is a string")


def flag(name: str, reason: str) -> Verdict:
    """A verdict without a score."""
    return Verdict(name, flag=name, reason=reason)


def record_verdict(record: Record, verdict: Verdict) -> None:
    """Write a verdict, unless the record has one of that name: the app's own wins."""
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
        # Where content is hashed or dropped, so are reasons, and a second pass would hide this one.
        add_event(record.message, replace(verdict, reason=None) if record.facts.hidden else verdict)


def add_event(span: Span, verdict: Verdict) -> None:
    """Give the reason in an event, timed at the span's end so that the same span always gives the same bytes."""
    fields = {
        attr.GEN_AI_EVALUATION_NAME: verdict.name,
        attr.GEN_AI_EVALUATION_SCORE_VALUE: None if verdict.score is None else float(verdict.score),
        attr.GEN_AI_EVALUATION_SCORE_LABEL: verdict.flag,
        attr.GEN_AI_EVALUATION_EXPLANATION: verdict.reason,
        attr.SPANSIEVE_CHECKED: True,
    }
    event = span.events.add(name=attr.GEN_AI_EVALUATION_RESULT, time_unix_nano=span.end_time_unix_nano)
    values.add_pairs(event.attributes, {key: value for key, value in fields.items() if value is not None})
