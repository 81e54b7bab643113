"""Examines requests before and after the pipeline. From the unmasked requests it keeps only ids and dialect names."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

from opentelemetry.proto.trace.v1.trace_pb2 import Span

from spansieve.assemble.totals import TRACE_PREFIX
from spansieve.config.settings import Settings
from spansieve.normalise.dialects.standard import URL_KEYS
from spansieve.normalise.normaliser import Normaliser
from spansieve.tools.doctor import problems
from spansieve.tools.doctor.problems import Problem
from spansieve_model import Kind, Record
from spansieve_model.attributes import Attributes
from spansieve_model.kind import WORK
from spansieve_model.placeholders import CUT
from spansieve_model.record import LOG_SCOPE
from spansieve_model.signals import METRICS, TRACES, Request, Signal
from spansieve_semconv import attributes as attr

_CONTENT = (attr.GEN_AI_INPUT_MESSAGES, attr.GEN_AI_OUTPUT_MESSAGES)
_UPLOADS = (
    *(attr.GEN_AI_INPUT_MESSAGES_REF, attr.GEN_AI_OUTPUT_MESSAGES_REF),
    *(attr.GEN_AI_SYSTEM_INSTRUCTIONS_REF, attr.GEN_AI_TOOL_DEFINITIONS_REF),
)
_TOKENS = re.compile(r"(?:prompt|completion|input|output)[._]?tokens|tokens?(?:_count)?[._](?:in|out|prompt)", re.I)
_MODEL = re.compile(r"(?:^|[._])model(?:[._]?(?:name|id))?$", re.I)
_TALK = re.compile(r"prompt|completion|temperature|^llm\.", re.I)
_SHORTEST_CACHED = 1024  # tokens; providers cache no shorter prompt
_MODEL_API = re.compile(r"/chat/completions|/v1/(?:messages|responses)(?:\?|$)|[gG]enerateContent|/model/.+/converse")


@dataclass(slots=True)
class Diagnosis:
    problem: str
    what: str
    where: str  # masked: the name of a model, scope or service
    fix: str
    trace_id: str  # of the first span with this problem
    count: int = 0


class _MaybeCall(NamedTuple):
    problem: Problem
    trace: bytes
    id: bytes
    parent: bytes
    scope: str
    has_counts: bool


class Examination:
    def __init__(self, settings: Settings) -> None:
        self.dialects: Counter[str] = Counter()
        self.totals = dict.fromkeys(("spans", "logs", "runs", "model_calls", "tool_runs"), 0)
        self._normalise = Normaliser(settings.normalise)
        self._dialects_of: dict[bytes, tuple[str, ...]] = {}  # by span id, since assembly may change the trace id
        self._with_content: set[bytes] = set()
        self._cut: set[tuple[bytes, bytes]] = set()
        self._with_calls: set[bytes] = set()
        self._rootless: set[bytes] = set()
        self._parents: set[tuple[bytes, bytes]] = set()
        self._models: set[tuple[bytes, bytes]] = set()
        self._maybe_calls: list[_MaybeCall] = []
        self._findings: dict[tuple[Problem, str, str], Diagnosis] = {}

    def before(self, signal: Signal, request: Request) -> None:
        if signal is METRICS:
            return
        self.totals["spans" if signal is TRACES else "logs"] += signal.count(request)
        for group, scope in signal.scopes(signal.parse(request.SerializeToString())):
            for item in getattr(scope, signal.items_field):
                record = Record(item, Attributes(group.resource), scope.scope.name)
                is_cut = signal is TRACES and any(_is_cut(pair.value.string_value) for pair in item.attributes)
                try:
                    self._normalise(record)
                except Exception:  # the pipeline will hit the same error, and count it
                    continue
                self.dialects.update(record.dialects)
                if is_cut and record.dialects:
                    self._cut.add((item.trace_id, item.span_id))
                if signal is TRACES and record.dialects:
                    self._dialects_of[item.span_id] = record.dialects
                # Content counts for the whole trace: it may be on a duplicate span or a log, or a sidecar dropped it.
                if attr.SPANSIEVE_CHECKED in record or any(key in record for key in _CONTENT):
                    self._with_content.add(item.trace_id)

    def after(self, signal: Signal, request: Request) -> None:
        spans = list(Record.spans_of(request)) if signal is TRACES else []
        self._with_content.update(span.span.trace_id for span in spans if any(key in span for key in _CONTENT))
        for span in spans:
            trace = span.span.trace_id
            is_logged = span.scope == LOG_SCOPE
            dialects = () if is_logged else self._dialects_of.get(span.id, ())
            self._parents.add((trace, span.parent_id))
            self.totals["runs"] += span.ends_a_run
            self.totals["tool_runs"] += span.counts_as is Kind.TOOL
            if attr.SPANSIEVE_TRACE_INCOMPLETE in span and trace not in self._rootless:
                self._rootless.add(trace)
                self._note(problems.NO_ROOT, span.service, trace, dialects, is_logged)
            if (trace, span.id) in self._cut:
                self._note(problems.CUT_CONTENT, span.service, trace, dialects, is_logged)
            if span.counts_as is Kind.TOOL and not any(span.parent_id) and span.span.kind != Span.SPAN_KIND_SERVER:
                self._note(problems.LOST_CONTEXT, span.service, trace, dialects, is_logged)
            if span.kind is Kind.MODEL:
                self._with_calls.add(trace)
                self._models.add((trace, span.id))
            if span.counts_as is Kind.MODEL:
                self.totals["model_calls"] += 1
                for problem in self._of_call(span, dialects):
                    where = span.subject if problem in (problems.NO_PRICE, problems.NO_CACHE_COUNT) else span.scope
                    self._note(problem, where or span.service, trace, dialects, is_logged)
            elif span.kind not in WORK and (hint := _looks_like_a_call(span)):
                has_counts = not (dialects or is_logged) and any(map(_TOKENS.search, span.keys()))
                self._maybe_calls.append(_MaybeCall(hint, trace, span.id, span.parent_id, span.scope, has_counts))

    def findings(self) -> list[Diagnosis]:
        """Call this once, after the last request."""
        for each in self._maybe_calls:
            # In a trace with recognised calls, a span above or below a call probably records that same call.
            stands_alone = (each.trace, each.id) not in self._parents and (each.trace, each.parent) not in self._models
            if each.trace not in self._with_calls or (each.has_counts and stands_alone):
                self._note(each.problem, each.scope, each.trace, (), False)
        return sorted(self._findings.values(), key=lambda each: (each.problem, each.fix, -each.count, each.where))

    def _of_call(self, call: Record, dialects: tuple[str, ...]) -> Iterator[Problem]:
        if call.span.dropped_attributes_count:
            yield problems.CUT_ATTRIBUTES
        if not call.service or call.service.startswith("unknown_service"):
            yield problems.NO_SERVICE
        if any(key in call for key in _UPLOADS):
            yield problems.UPLOADED
        if problems.is_overwritten(dialects, call.scope):
            yield problems.OVERWRITTEN
        if call.failed:
            return
        if not call.has_usage and call.cost is None:
            yield problems.NO_USAGE
        elif call.cost is None and any(call.tokens):
            yield problems.NO_PRICE if call.subject else problems.NO_MODEL
        elif attr.SPANSIEVE_COST_ASSUMES_NO_CACHE in call and call.tokens[0] >= _SHORTEST_CACHED:
            yield problems.NO_CACHE_COUNT
        if call.span.trace_id not in self._with_content and not call.is_embedding:
            yield problems.NO_CONTENT

    def _note(self, problem: Problem, where: str, trace: bytes, dialects: tuple[str, ...], is_logged: bool) -> None:
        fix = problem.fix_for(dialects, is_logged)
        first = Diagnosis(problem.name, problem.what, where, fix, trace.hex())
        self._findings.setdefault((problem, where, fix), first).count += 1


def _is_cut(text: str) -> bool:
    is_open = text.startswith(('[{"', '{"')) and not text.rstrip().endswith(("]", "}"))
    return is_open and CUT not in text


def _looks_like_a_call(span: Record) -> Problem | None:
    keys = [key for key in span.keys("") if not key.startswith(TRACE_PREFIX)]
    if any(map(_TOKENS.search, keys)) or (any(map(_MODEL.search, keys)) and any(map(_TALK.search, keys))):
        return problems.UNRECOGNISED
    return problems.ONLY_HTTP if any(_MODEL_API.search(span.text(key)) for key in URL_KEYS) else None
