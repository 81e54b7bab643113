"""Scores that apps send. Each arrives as an event on an evaluation span, a small child of the judged span."""

import hashlib
import re
from collections.abc import Mapping

from opentelemetry.proto.collector.logs.v1.logs_service_pb2 import ExportLogsServiceRequest
from opentelemetry.proto.collector.trace.v1.trace_service_pb2 import ExportTraceServiceRequest
from opentelemetry.proto.logs.v1.logs_pb2 import LogRecord
from opentelemetry.proto.trace.v1.trace_pb2 import Span

from spansieve.assemble.tree import Node
from spansieve.checks.verdict import NAME, Verdict, add_event
from spansieve_model import Record, values
from spansieve_model.record import EVALUATION_SPAN_NAME, FLAG_PREFIX, SCORE_PREFIX
from spansieve_model.signals import TRACES, Request
from spansieve_semconv import attributes as attr

MAX_SCORE_NAME_CHARS = 64
_WHOLE_TRACE = b"\xff" * 8  # a stand-in parent id for a score that names no span, until the root is known

_EVENT_KEYS = ("gen_ai.evaluation.", attr.GEN_AI_RESPONSE_ID, attr.ERROR_TYPE, attr.USER_ID)
_LABEL_SCORES = dict.fromkeys(("pass", "passed", "true", "yes", "good", "correct", "positive", "thumbs_up"), 1.0)
_LABEL_SCORES |= dict.fromkeys(("fail", "failed", "false", "no", "bad", "incorrect", "negative", "thumbs_down"), 0.0)
# The score that goes with a flag raised on a log record.
_SCORE_OF = {"ungrounded": "groundedness", "refusal": "answered", "tool_args_invalid": "tool_args"}

Ranges = Mapping[str, tuple[float, float]]


def evaluation_spans(logs: ExportLogsServiceRequest) -> ExportTraceServiceRequest:
    """Make an evaluation span of each log record that is an evaluation or was flagged. Trace backends take no logs."""
    made = ExportTraceServiceRequest()
    for resource in logs.resource_logs:
        for scope in resource.scope_logs:
            if spans := list(filter(None, map(_evaluation_span, scope.log_records))):
                group = made.resource_spans.add(resource=resource.resource, schema_url=resource.schema_url)
                group.scope_spans.add(scope=scope.scope, spans=spans)
    return made


def _evaluation_span(record: LogRecord) -> Span | None:
    if len(record.trace_id) != 16 or not any(record.trace_id):
        return None
    log = Record(record)
    is_evaluation = (record.event_name or log.get("event.name")) == attr.GEN_AI_EVALUATION_RESULT
    names_span = len(record.span_id) == 8 and any(record.span_id)
    if not is_evaluation and not (names_span and attr.SPANSIEVE_FLAGGED in log):
        return None
    span = Span(
        trace_id=record.trace_id,
        parent_span_id=record.span_id if names_span else _WHOLE_TRACE,
        name=EVALUATION_SPAN_NAME,
    )
    span.kind = Span.SPAN_KIND_INTERNAL
    span.start_time_unix_nano = span.end_time_unix_nano = log.start_time
    if is_evaluation:
        pairs = [pair for pair in record.attributes if pair.key.startswith(_EVENT_KEYS)]
        span.events.add(name=attr.GEN_AI_EVALUATION_RESULT, time_unix_nano=log.start_time, attributes=pairs)
    for key in log.keys(FLAG_PREFIX):
        if log.get(key) is True and NAME.fullmatch(flag := key.removeprefix(FLAG_PREFIX)):
            check = _SCORE_OF.get(flag, flag)
            score = log.scores.get(check)
            add_event(span, Verdict(check, score if score is not None and 0 <= score <= 1 else None, flag))
    span.span_id = hashlib.sha256(span.SerializeToString(deterministic=True)).digest()[:8]
    return span if span.events else None


def fold(request: Request, nodes: list[Node], earlier: list[Node]) -> list[Node]:
    """Merge each evaluation span into the judged span, if that is in this flush. Returns the remaining nodes."""
    found = sorted((node for node in nodes if node.is_evaluation_span), key=lambda node: node.order)
    if not found:
        return nodes
    _attach_to_root(found, [*earlier, *nodes])
    judged = {node.id: node for node in nodes if not node.is_evaluation_span}
    parents = {node.parent_id for node in nodes}
    held: dict[bytes, set[bytes]] = {}
    folded = set()
    for evaluation_span in found:
        target = judged.get(evaluation_span.parent_id)
        # Keep a span with links or attributes, which merging would lose. That includes one exported by an earlier pass.
        has_more = evaluation_span.span.links or evaluation_span.keys() != evaluation_span.keys("spansieve.pii.")
        if target is None or has_more or evaluation_span.id in parents or evaluation_span.id in judged:
            continue
        if target.id not in held:
            held[target.id] = {event.SerializeToString() for event in target.span.events}
        for event in evaluation_span.span.events:
            if event.SerializeToString() not in held[target.id] and not _flagged_already(target, event):
                held[target.id].add(event.SerializeToString())
                target.span.events.append(event)
        folded.add(evaluation_span.id)
    TRACES.remove(request, lambda span: span.span_id in folded)
    return [node for node in nodes if node.id not in folded]


def _attach_to_root(found: list[Node], nodes: list[Node]) -> None:
    """Attach scores of the whole trace to its root. If the trace has several local roots, use the earliest."""
    roots = [(node.start, node.id) for node in nodes if node.is_root]
    _, root_id = min(roots, default=(0, _WHOLE_TRACE))
    for evaluation_span in found:
        if evaluation_span.parent_id == _WHOLE_TRACE:
            evaluation_span.parent_id = evaluation_span.span.parent_span_id = root_id


def _flagged_already(target: Node, event: Span.Event) -> bool:
    fields = values.read_pairs(event.attributes)
    flag = f"{FLAG_PREFIX}{fields.get(attr.GEN_AI_EVALUATION_SCORE_LABEL)}"
    return attr.SPANSIEVE_CHECKED in fields and flag in target


def apply(node: Node, ranges: Ranges) -> None:
    """Copy a span's evaluation events to attributes, which backends can search. For each name, the latest wins."""
    events = [event for event in node.span.events if event.name == attr.GEN_AI_EVALUATION_RESULT]
    for event in sorted(events, key=lambda event: event.time_unix_nano):
        fields = values.read_pairs(event.attributes)
        sent_name, label = fields.get(attr.GEN_AI_EVALUATION_NAME), fields.get(attr.GEN_AI_EVALUATION_SCORE_LABEL)
        if not isinstance(sent_name, str) or attr.ERROR_TYPE in fields:
            continue
        name = re.sub(r"[^\w.-]+", "_", sent_name).strip("_").lower()[:MAX_SCORE_NAME_CHARS]
        sent = fields.get(attr.GEN_AI_EVALUATION_SCORE_VALUE)
        value = float(sent) if isinstance(sent, int | float) else None
        if attr.SPANSIEVE_CHECKED in fields:  # written by one of our checks, perhaps on a log record
            node.put(SCORE_PREFIX + name, value)
            if label:
                node.put(f"{FLAG_PREFIX}{label}", True)
                node.put(attr.SPANSIEVE_FLAGGED, True)
            continue
        if value is None:
            value = _LABEL_SCORES.get(str(label).lower().replace(" ", "_"))
        elif ends := ranges.get(name) or ranges.get(sent_name):
            value = (value - ends[0]) / (ends[1] - ends[0]) + 0.0
        if name and value is not None and 0 <= value <= 1:
            node.replace(SCORE_PREFIX + name, value)
