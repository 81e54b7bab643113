"""Samples answers, has them graded within an hourly budget, and emits the grades as evaluation spans."""

import hashlib
import logging
import queue
import threading
import time
from collections import deque
from collections.abc import Callable
from dataclasses import dataclass

from opentelemetry.proto.collector.trace.v1.trace_service_pb2 import ExportTraceServiceRequest
from opentelemetry.proto.trace.v1.trace_pb2 import Span
from prometheus_client import CollectorRegistry, Counter

from spansieve.checks.judge import prompt
from spansieve.checks.judge.client import Client
from spansieve.checks.verdict import Verdict, add_event, record_verdict
from spansieve.config.scores import JudgeSettings
from spansieve_model import Record
from spansieve_model.record import EVALUATION_SPAN_NAME
from spansieve_model.signals import TRACES
from spansieve_model.values import add_pairs
from spansieve_semconv import attributes as attr
from spansieve_semconv.enums import StopReason

log = logging.getLogger(__name__)

CLOSING_SECONDS = 5
_LOG_INTERVAL_SECONDS = 600  # between two log lines about the same problem
_HOUR = 3600
_OUTCOMES = ("judged", "failed", "timed_out", "rate_limited", "bad_reply", "over_budget", "queue_full", "abandoned")
# Copied to the evaluation span, so that its scores can be grouped by prompt version, session or user.
_COPIED = (attr.GEN_AI_PROMPT_NAME, attr.GEN_AI_PROMPT_VERSION, attr.GEN_AI_CONVERSATION_ID, attr.USER_ID)


@dataclass(frozen=True, slots=True)
class _Case:
    messages: list[dict[str, str]]
    request: ExportTraceServiceRequest  # holds the evaluation span, which has no grades yet


class Judge:
    def __init__(
        self, settings: JudgeSettings, emit: Callable[[ExportTraceServiceRequest], None], registry: CollectorRegistry
    ) -> None:
        self._settings = settings
        self._emit = emit
        self._client = Client(settings)
        self._calls = Counter("spansieve_judge_calls", "Sampled answers, by outcome", ["outcome"], registry=registry)
        self._tokens = Counter("spansieve_judge_tokens", "Tokens that the judge used", registry=registry)
        for outcome in _OUTCOMES:
            self._calls.labels(outcome)
        self._cases: queue.Queue[_Case] = queue.Queue(settings.queue_size)
        self._lock = threading.Lock()
        self._sent: deque[float] = deque()
        self._resume_at = 0.0
        self._quiet_until: dict[str, float] = {}
        self._closing = threading.Event()
        self._closed = threading.Event()
        self._threads = [threading.Thread(target=self._work, daemon=True) for _ in range(settings.concurrency)]
        for thread in self._threads:
            thread.start()

    def offer(self, request: ExportTraceServiceRequest) -> None:
        """Queue the last answer of each sampled trace. This never blocks."""
        if self._closing.is_set() or not any(self._sampled(span) for span in TRACES.items(request)):
            return
        answers = [node for node in Record.spans_of(request) if self._sampled(node.span) and _is_answer(node)]
        last = {node.span.trace_id: node for node in sorted(answers, key=lambda node: (node.end, node.id))}
        for node in last.values():
            if messages := prompt.messages(node.span, self._settings.criteria, self._settings.max_input_chars):
                try:
                    self._cases.put_nowait(_Case(messages, _new_evaluation_span(node)))
                except queue.Full:
                    self._calls.labels("queue_full").inc()

    def close(self) -> None:
        """Wait a few seconds for the queued answers to be graded, then abandon the rest."""
        self._closing.set()
        deadline = time.monotonic() + CLOSING_SECONDS
        for thread in self._threads:
            thread.join(max(deadline - time.monotonic(), 0))
        self._closed.set()
        self._calls.labels("abandoned").inc(self._cases.qsize())

    def _sampled(self, span: Span) -> bool:
        # Hashing the trace id makes every replica choose the same traces, independently of the SDK's own sampling.
        return int.from_bytes(hashlib.sha256(span.trace_id).digest()[:6]) < self._settings.sample * 2**48

    def _work(self) -> None:
        while not self._closed.is_set():
            try:
                case = self._cases.get(timeout=0.2)
            except queue.Empty:
                if self._closing.is_set():
                    return
                continue
            try:
                outcome = self._judge(case)
            except Exception:  # the next case must still be judged
                outcome = "failed"
            self._calls.labels(outcome).inc()

    def _judge(self, case: _Case) -> str:
        for attempt in range(self._settings.retries + 1):
            if self._closed.wait(max(self._resume_at - time.monotonic(), 0)):
                return "abandoned"
            if not self._spend():
                return "over_budget"
            reply = self._client.ask(case.messages)
            self._tokens.inc(reply.tokens)
            if not reply.retryable:
                break
            # A rate limit applies to the API key, so every thread pauses.
            self._resume_at = time.monotonic() + (min(2**attempt, 30) if reply.wait is None else reply.wait)
        if verdicts := prompt.verdicts(reply.text, self._settings.criteria):
            return self._deliver(case, verdicts)
        self._log(reply.problem or "the reply has no grades in the requested JSON format")
        return "bad_reply" if reply.outcome == "judged" else reply.outcome

    def _log(self, problem: str) -> None:
        with self._lock:
            if (now := time.monotonic()) >= self._quiet_until.get(problem, now):
                self._quiet_until[problem] = now + _LOG_INTERVAL_SECONDS
                log.warning("the judge gave no grades", extra={"cause": problem})

    def _spend(self) -> bool:
        with self._lock:
            now = time.monotonic()
            while self._sent and self._sent[0] <= now - _HOUR:
                self._sent.popleft()
            if len(self._sent) >= self._settings.calls_per_hour:
                return False
            self._sent.append(now)
            return True

    def _deliver(self, case: _Case, verdicts: list[Verdict]) -> str:
        evaluation_span = next(Record.spans_of(case.request))
        for verdict in verdicts:
            record_verdict(evaluation_span, verdict)
            if not (verdict.reason or verdict.flag):  # an evaluation span needs an event for every score
                add_event(evaluation_span.span, verdict)
        if self._closed.is_set():
            return "abandoned"
        self._emit(case.request)
        return "judged"


def _is_answer(node: Record) -> bool:
    is_call = attr.SPANSIEVE_AGENT_STEP in node and attr.GEN_AI_OUTPUT_MESSAGES in node
    return is_call and not node.failed and node.text(attr.SPANSIEVE_STOP_REASON) != StopReason.TOOL_CALL


def _new_evaluation_span(judged: Record) -> ExportTraceServiceRequest:
    """The new span starts and ends when the judged span ends, so that it does not lengthen the trace."""
    request = ExportTraceServiceRequest()
    resource = request.resource_spans.add()
    add_pairs(resource.resource.attributes, {attr.SERVICE_NAME: judged.service})
    scope = resource.scope_spans.add()
    scope.scope.name = "spansieve.judge"
    span = scope.spans.add(
        name=f"{EVALUATION_SPAN_NAME} judge",
        kind=Span.SPAN_KIND_INTERNAL,
        trace_id=judged.span.trace_id,
        span_id=hashlib.sha256(b"judge" + judged.span.trace_id + judged.id).digest()[:8],
        parent_span_id=judged.id,
        start_time_unix_nano=judged.end,
        end_time_unix_nano=judged.end,
    )
    add_pairs(span.attributes, {key: judged.text(key) for key in _COPIED if key in judged})
    return request
