"""One span or log record, read in the terms of the conventions."""

from collections.abc import Callable, Iterable, Iterator
from typing import Self, TypeVar, cast

from opentelemetry.proto.logs.v1.logs_pb2 import LogRecord
from opentelemetry.proto.resource.v1.resource_pb2 import Resource
from opentelemetry.proto.trace.v1.trace_pb2 import (
    SPAN_FLAGS_CONTEXT_HAS_IS_REMOTE_MASK,
    SPAN_FLAGS_CONTEXT_IS_REMOTE_MASK,
    Span,
    Status,
)

from spansieve_model.attributes import LARGEST, MAX_NAME_CHARS, Attributes
from spansieve_model.facts import Facts
from spansieve_model.kind import CALLS, KINDS, Kind
from spansieve_model.lazy import cached_property
from spansieve_model.signals import TRACES, Request
from spansieve_semconv import attributes as attr
from spansieve_semconv.enums import Operation

FLAG_PREFIX, SCORE_PREFIX = f"{attr.SPANSIEVE_FLAG}.", f"{attr.SPANSIEVE_SCORE}."
EVALUATION_SPAN_NAME = "evaluation"
LOG_SCOPE = "spansieve.logs"  # the scope of the spans that are made from a coding agent's log records
# For each medium, the keys of its input tokens, its cached input tokens and its output tokens.
MEDIA_TOKENS = {
    medium: tuple(f"gen_ai.usage.{medium}.{side}_tokens" for side in ("input", "cache_read.input", "output"))
    for medium in ("audio", "image")
}
# These keys cannot move to Langfuse's dialect. Stored spans must find their root, and this layer lies below dialects.
_LANGFUSE_ROOT_KEYS = ("langfuse.internal.is_app_root", "langfuse.internal.as_root")
_LATEST = 2**63 - 1  # OTLP's times are unsigned, SQLite's integers are not
_NO_RESOURCE = Attributes(Resource())
_R = TypeVar("_R", bound="Record")


class Record(Attributes):
    """Values are decoded on first use. Properties that read `self.span`, such as `end`, do not work on log records."""

    dialects: tuple[str, ...] = ()  # the names of its dialects, set by the normalise stage
    session = ""  # the id of a coding agent's session, set by the normalise stage

    def __init__(self, message: Span | LogRecord, resource: Attributes = _NO_RESOURCE, scope: str = "") -> None:
        super().__init__(message)
        self.message = message
        self.span = cast("Span", message)
        self.resource = resource
        self.scope = scope

    @classmethod
    def spans_of(cls, request: Request) -> Iterator[Self]:
        for group in getattr(request, TRACES.resources_field):
            resource = Attributes(group.resource)
            for scope in group.scope_spans:
                for span in scope.spans:
                    yield cls(span, resource, scope.scope.name[:MAX_NAME_CHARS])

    def name_or_id(self, key: str) -> str | None:
        """A name or id under this key. If the record lacks the key, the value comes from its resource."""
        holder = self if key in self._values else self.resource
        return (holder.text(key) or None) if key in holder._values else None

    @cached_property
    def facts(self) -> Facts:
        return Facts()

    # Where and when

    @property
    def id(self) -> bytes:
        return self.message.span_id

    @cached_property
    def parent_id(self) -> bytes:
        """Empty if it has no parent."""
        return self.span.parent_span_id if any(self.span.parent_span_id) else b""

    @cached_property
    def is_root(self) -> bool:
        return is_local_root(self.span)

    @cached_property
    def service(self) -> str:
        return self.resource.text(attr.SERVICE_NAME)

    @property
    def start_time(self) -> int:
        """Nanoseconds since 1970, as sent."""
        message = self.message
        if isinstance(message, Span):
            return message.start_time_unix_nano
        return message.time_unix_nano or message.observed_time_unix_nano

    @cached_property
    def start(self) -> int:
        """A span that came without a start time gets a duration of zero."""
        return min(self.span.start_time_unix_nano, _LATEST) or self.end

    @cached_property
    def end(self) -> int:
        return min(max(self.span.start_time_unix_nano, self.span.end_time_unix_nano), _LATEST)

    @property
    def seconds(self) -> float:
        return (self.end - self.start) / 1e9

    # What it is

    @cached_property
    def kind(self) -> Kind:
        """The kind of the standard operation. The normalise stage, which knows the dialects, overrides this value."""
        operation = self.text(attr.GEN_AI_OPERATION_NAME)
        return KINDS.get(operation, Kind.OTHER_LLM if operation else Kind.NOT_LLM)

    @cached_property
    def is_ordinary(self) -> bool:
        """True if the record has no `gen_ai.*` or `spansieve.*` key, and so no operation, usage, flag or score."""
        keys = "\0" + "\0".join(self._values)
        return "\0gen_ai." not in keys and "\0spansieve." not in keys

    @property
    def is_embedding(self) -> bool:
        return self.text(attr.GEN_AI_OPERATION_NAME) == Operation.EMBEDDINGS

    @cached_property
    def is_duplicate(self) -> bool:
        """True if assembly found another span of the same call, and counted that span instead."""
        return attr.SPANSIEVE_TWIN in self

    @cached_property
    def counts_as(self) -> Kind | None:
        """The kind that an assembled span counts as in totals: model call, tool run or agent. Otherwise None."""
        if self.kind not in (*CALLS, Kind.AGENT) or (self.kind in CALLS and self.is_duplicate):
            return None
        if self.kind is not Kind.MODEL or self.step is not None or attr.GEN_AI_USAGE_INPUT_TOKENS in self:
            return self.kind
        # A wrapper around several calls has neither step nor usage.
        return self.kind if self.is_embedding and not self.keys(f"{attr.SPANSIEVE_REPEATED}.") else None

    @property
    def is_evaluation_span(self) -> bool:
        """True for a span that only carries evaluation results for its parent."""
        if self.span.name.partition(" ")[0] != EVALUATION_SPAN_NAME or not self.parent_id:
            return False
        return {event.name for event in self.span.events} - {attr.SPANSIEVE_MENTION} == {attr.GEN_AI_EVALUATION_RESULT}

    @property
    def subject(self) -> str | None:
        """The name of the model, tool or agent."""
        if self.counts_as is None:
            return None
        if self.kind is Kind.MODEL:
            return self.name_or_id(attr.GEN_AI_REQUEST_MODEL) or self.name_or_id(attr.GEN_AI_RESPONSE_MODEL)
        named = self.name_or_id(attr.GEN_AI_TOOL_NAME if self.kind is Kind.TOOL else attr.GEN_AI_AGENT_NAME)
        return named or self.span.name[:MAX_NAME_CHARS]

    @property
    def prompt(self) -> str | None:
        """`name@version`. The template's hash stands in for a version that the app does not give."""
        if self.counts_as is not Kind.MODEL:
            return None
        version = self.name_or_id(attr.GEN_AI_PROMPT_VERSION) or self.name_or_id(attr.SPANSIEVE_PROMPT_TEMPLATE_HASH)
        return "@".join(filter(None, (self.name_or_id(attr.GEN_AI_PROMPT_NAME), version))) or None

    # What it took

    @property
    def step(self) -> int | None:
        step = self.number(attr.SPANSIEVE_AGENT_STEP)
        return None if step is None else int(step)

    @property
    def ends_a_run(self) -> bool:
        """True for the assembled root of an LLM run. Its totals may have been left off."""
        return attr.SPANSIEVE_TRACE_STEPS in self or (self.is_root and attr.SPANSIEVE_AGENT_STOP_REASON in self)

    @property
    def is_step(self) -> bool:
        return self.counts_as is Kind.MODEL and self.step is not None

    @property
    def has_usage(self) -> bool:
        return attr.GEN_AI_USAGE_INPUT_TOKENS in self or attr.GEN_AI_USAGE_OUTPUT_TOKENS in self

    @property
    def tokens(self) -> tuple[int, int]:
        """Input and output tokens. Assembly leaves them on the model call, or on an agent without call spans."""
        used = self.number(attr.GEN_AI_USAGE_INPUT_TOKENS), self.number(attr.GEN_AI_USAGE_OUTPUT_TOKENS)
        return int(used[0] or 0), int(used[1] or 0)

    @property
    def cost(self) -> float | None:
        return self.number(attr.SPANSIEVE_COST_USD)

    @property
    def first_chunk(self) -> float | None:
        return self.number(attr.GEN_AI_RESPONSE_TIME_TO_FIRST_CHUNK) if self.counts_as is Kind.MODEL else None

    # How it went

    @property
    def failed(self) -> bool:
        marked = isinstance(self.message, Span) and self.message.status.code == Status.STATUS_CODE_ERROR
        return marked or attr.ERROR_TYPE in self

    @property
    def flags(self) -> list[str]:
        return sorted(key.removeprefix(FLAG_PREFIX) for key in self.keys(FLAG_PREFIX) if self.get(key) is True)

    @property
    def scores(self) -> dict[str, float]:
        found = ((key.removeprefix(SCORE_PREFIX), self.get(key)) for key in self.keys(SCORE_PREFIX))
        return {name: float(value) for name, value in found if isinstance(value, int | float) and abs(value) < LARGEST}

    def evaluations(self) -> list[Attributes]:
        return [Attributes(event) for event in self.span.events if event.name == attr.GEN_AI_EVALUATION_RESULT]

    def reasons(self) -> dict[str, str]:
        """Each evaluation's explanation, under its name and under its label."""
        found: dict[str, str] = {}
        for said in self.evaluations():
            for key in (attr.GEN_AI_EVALUATION_NAME, attr.GEN_AI_EVALUATION_SCORE_LABEL):
                if key in said and (explanation := said.get(attr.GEN_AI_EVALUATION_EXPLANATION)):
                    found.setdefault(str(said.get(key)), str(explanation))
        return found


def is_local_root(span: Span) -> bool:
    """True for the first span of a service: it has no parent, or its parent is in another process."""
    if not any(span.parent_span_id):
        return True
    if is_called_from_afar(span):  # an MCP server works within its client's run
        return not any(pair.key == attr.MCP_METHOD_NAME for pair in span.attributes)
    # Langfuse makes up a parent when the app chooses the trace id.
    is_internal = span.kind == Span.SPAN_KIND_INTERNAL
    return is_internal and any(pair.key in _LANGFUSE_ROOT_KEYS and pair.value.bool_value for pair in span.attributes)


def is_called_from_afar(span: Span) -> bool:
    """True if the span's parent is in another process. Some SDKs set no flags, and then the span's kind decides."""
    if span.flags & (SPAN_FLAGS_CONTEXT_HAS_IS_REMOTE_MASK | SPAN_FLAGS_CONTEXT_IS_REMOTE_MASK):
        return bool(span.flags & SPAN_FLAGS_CONTEXT_IS_REMOTE_MASK)
    return span.kind in (Span.SPAN_KIND_SERVER, Span.SPAN_KIND_CONSUMER)


def in_tree_order(spans: Iterable[Record]) -> Iterator[tuple[Record, int, bool]]:
    """Like `parents_first`, for a whole trace: one span for each id, with siblings in the order of their starts."""
    by_id = {span.id: span for span in sorted(spans, key=lambda span: span.start)}
    return parents_first(list(by_id.values()), lambda span: by_id.get(span.parent_id))


def parents_first(spans: list[_R], parent_of: Callable[[_R], _R | None]) -> Iterator[tuple[_R, int, bool]]:
    """Each span once, with its depth and whether it is the last of its siblings."""
    children: dict[_R | None, list[_R]] = {}
    for span in spans:
        children.setdefault(parent_of(span), []).append(span)
    seen: set[_R] = set()
    # Spans in a cycle of parents lie below no root, so every span is also tried as a root.
    for top in [*children.get(None, []), *spans]:
        stack = [(top, 0, True)]
        while stack:
            span, depth, is_last = stack.pop()
            if span not in seen:
                seen.add(span)
                yield span, depth, is_last
                stack += [(child, depth + 1, not index) for index, child in enumerate(reversed(children.get(span, [])))]
