"""A trace's name, times and totals, built up from spans that may arrive in any order."""

from collections.abc import Iterable
from dataclasses import dataclass
from datetime import UTC, datetime

from spansieve_model import Kind, Record
from spansieve_semconv import attributes as keys

# The trace takes its name from the span with the highest rank.
_CHILD, _LOCAL_ROOT, _ROOT = 1, 2, 3
FIELD_KEYS = {
    "service": keys.SERVICE_NAME,
    "session": keys.GEN_AI_CONVERSATION_ID,
    "user": keys.USER_ID,
    "stop_reason": keys.SPANSIEVE_AGENT_STOP_REASON,
    "experiment": keys.SPANSIEVE_EXPERIMENT_NAME,
    "case_id": keys.SPANSIEVE_EXPERIMENT_CASE,
}


@dataclass(slots=True)
class Summary:
    trace_id: str
    start: int = 0
    finish: int = 0
    rank: int = 0
    name: str = ""
    service: str | None = None
    session: str | None = None
    user: str | None = None
    stop_reason: str | None = None
    experiment: str | None = None
    case_id: str | None = None
    repeat: int | None = None
    llm: bool = False
    failed: bool = False
    flags: tuple[str, ...] = ()
    first_chunk: float | None = None
    spans: int = 0
    steps: int = 0
    tool_calls: int = 0
    errors: int = 0
    input_tokens: int = 0
    output_tokens: int = 0
    cost: float | None = None
    unpriced: int = 0

    @property
    def seconds(self) -> float:
        return (self.finish - self.start) / 1e9

    @property
    def has_root(self) -> bool:
        return self.rank >= _LOCAL_ROOT

    def add(self, spans: Iterable[Record]) -> None:
        for span in sorted(spans, key=lambda span: span.start):
            self._describe(span)
            self._count(span)

    def _describe(self, span: Record) -> None:
        # An evaluation span may be added days later, so it must not count towards the trace's latency.
        rank = (
            0 if span.is_evaluation_span else _ROOT if not span.parent_id else _LOCAL_ROOT if span.is_root else _CHILD
        )
        leads = not self.spans or rank > self.rank or (rank == self.rank and span.start < self.start)
        if leads and not self.rank:
            self.start, self.finish = span.start, span.end
        elif rank:
            self.start, self.finish = min(self.start, span.start), max(self.finish, span.end)
        if leads:
            self.rank, self.name, self.failed = rank, span.span.name, span.failed and span.is_root
        for name, key in FIELD_KEYS.items():
            if (leads or getattr(self, name) is None) and (value := span.name_or_id(key)):
                setattr(self, name, value)
        if (repeat := span.number(keys.SPANSIEVE_EXPERIMENT_REPEAT)) is not None:
            self.repeat = int(repeat)

    def _count(self, span: Record) -> None:
        self.spans += 1
        self.errors += span.failed
        if span.is_ordinary:
            return
        self.tool_calls += span.counts_as is Kind.TOOL
        self.llm |= span.counts_as is not None
        if flags := span.flags:
            self.flags = tuple(sorted({*self.flags, *flags}))
        self.steps += span.is_step
        input_tokens, output_tokens = span.tokens
        self.input_tokens += input_tokens
        self.output_tokens += output_tokens
        if (cost := span.cost) is not None:
            self.cost = (self.cost or 0) + cost
        elif input_tokens or output_tokens:
            self.unpriced += 1
        if span.is_step and span.step == 1 and self.first_chunk is None:
            self.first_chunk = span.first_chunk


def moment(nanoseconds: int) -> datetime:
    return datetime.fromtimestamp(nanoseconds / 1e9, UTC)
