"""Turns scores from Langfuse's API into evaluation log records, which are then handled like any app's scores."""

import json
import re
import time
from contextlib import suppress
from datetime import UTC, datetime

from opentelemetry.proto.collector.logs.v1.logs_service_pb2 import ExportLogsServiceRequest
from opentelemetry.proto.logs.v1.logs_pb2 import LogRecord

from spansieve.server.refusals import BadData
from spansieve_model.json_values import Object, listed, objects, present
from spansieve_model.values import add_pairs
from spansieve_semconv import attributes as attr

SERVICE = "langfuse-scores"  # a score does not say which service sent it
_SCORE = "score-create"
_BESIDE_SCORES = (_SCORE, "trace-create", "sdk-log")  # SDK 3 adds tags to a trace with `trace-create`
_FREE_TEXT = ("TEXT", "CORRECTION")


def decode_scores(body: bytes) -> ExportLogsServiceRequest:
    try:
        document = json.loads(body)
    except (ValueError, RecursionError):
        raise BadData("the scores are not JSON") from None
    scores = objects(listed(document))
    if isinstance(document, dict) and "batch" in document:
        events = objects(document["batch"])
        if any(event.get("type") not in _BESIDE_SCORES for event in events):
            raise BadData("this route takes only scores; for traces, use Langfuse's Python SDK 3 or JS SDK 4 or later")
        sent = (event for event in events if event["type"] == _SCORE and isinstance(event.get("body"), dict))
        scores = [{"timestamp": event.get("timestamp")} | event["body"] for event in sent]
    if not (records := [_record(score) for score in scores if isinstance(score.get("name"), str)]):
        raise BadData("this route takes only scores, and the request has no score with a name")
    request = ExportLogsServiceRequest()
    group = request.resource_logs.add()
    add_pairs(group.resource.attributes, {attr.SERVICE_NAME: SERVICE})
    group.scope_logs.add(log_records=records)
    return request


def _record(score: Object) -> LogRecord:
    record = LogRecord(
        event_name=attr.GEN_AI_EVALUATION_RESULT,
        time_unix_nano=_time(score.get("timestamp")),
        trace_id=_id(score.get("traceId"), 16),
        span_id=_id(score.get("observationId"), 8),
    )
    value = score.get("value")
    text = value if isinstance(value, str) else None
    is_free_text = score.get("dataType") in _FREE_TEXT
    said = (each for each in (text if is_free_text else None, score.get("comment")) if isinstance(each, str))
    fields = {
        attr.GEN_AI_EVALUATION_NAME: score["name"],
        attr.GEN_AI_EVALUATION_SCORE_VALUE: _number(value),
        attr.GEN_AI_EVALUATION_SCORE_LABEL: None if is_free_text else text,
        attr.GEN_AI_EVALUATION_EXPLANATION: "\n".join(said) or None,
        attr.SESSION_ID: session if isinstance(session := score.get("sessionId"), str) else None,
    }
    add_pairs(record.attributes, present(**fields))
    return record


def _number(value: object) -> float | None:
    with suppress(OverflowError):
        return float(value) if isinstance(value, int | float) else None
    return None


def _id(text: object, size: int) -> bytes:
    is_hex = isinstance(text, str) and re.fullmatch(f"[0-9a-fA-F]{{{2 * size}}}", text)
    return bytes.fromhex(str(text)) if is_hex else b""


def _time(text: object) -> int:
    """The SDKs always send a time, so a resent score is identical. A score without one gets the current time."""
    with suppress(ValueError):
        sent = datetime.fromisoformat(str(text))
        nanoseconds = round(sent.replace(tzinfo=sent.tzinfo or UTC).timestamp() * 1e6) * 1000
        if 0 < nanoseconds < 2**63:
            return nanoseconds
    return time.time_ns()
