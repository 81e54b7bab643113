"""Reads the spans and log records that the Node SDK prints with `console.dir`: JavaScript, three levels deep."""

import json
import logging
import re
from functools import cache

from opentelemetry.proto.logs.v1.logs_pb2 import LogRecord
from opentelemetry.proto.trace.v1.trace_pb2 import Span, Status

from spansieve.tools.importers.entries import Entry, entry, hex_id, reading
from spansieve_model.json_values import Object, dig
from spansieve_model.repair import repair_json
from spansieve_model.values import add_pairs, write

log = logging.getLogger(__name__)

SIGNATURE = (
    r"(?<![^\n])  (?:instrumentationScope|parentSpanContext|severityNumber): |\n  duration: [\d.]+,\s+attributes: "
)

_QUOTED = re.compile("|".join(rf"{quote}[^{quote}\\\n]*+(?:\\.[^{quote}\\\n]*+)*+{quote}" for quote in "'\"`"))
# Every token that is not valid JSON. Node prints a text of several lines as 'one\n' + 'two'.
_TOKEN = re.compile(
    rf"""(?P<text>(?:{_QUOTED.pattern})(?:\s\+\s++(?:{_QUOTED.pattern}))*+)(?P<cut>\.\.\.\ \d+\ more\ characters?)?
      | (?P<more>,\s++\.\.\.\ \d+\ more\ items?)
      | (?P<deep>\[[A-Z][\w *]*+\])
      | (?P<class>\[Object:\ null\ prototype\]\ |\b[A-Z]\w*+(?:\(\d+\))?\ (?=[\[{{]))
      | (?P<date>\b\d{{4}}-\d\d-\d\dT[\d:.]++Z)
      | \b(?P<key>\w++)(?=:)
      | (?P<undefined>\bundefined\b)
      | (?P<unclosed>['"`])""",
    re.VERBOSE,
)
_ESCAPE = re.compile(r"\\(x[0-9A-Fa-f]{2}|u[0-9A-Fa-f]{4}|.)")
_CONTROLS = dict(zip("btnvfr", "\b\t\n\v\f\r", strict=True))


def entry_of(block: str) -> Entry:
    saved = json.loads(_TOKEN.sub(_as_json, block))
    repair_json([saved])
    with reading("the record"):
        item = _span(saved) if "duration" in saved else _log(saved)
        return entry(item, saved["attributes"], dig(saved, "resource", "attributes"), saved.get("instrumentationScope"))


def _as_json(token: re.Match[str]) -> str:
    if token["unclosed"]:
        raise ValueError
    if token["cut"] or token["more"] or token["deep"]:
        _say_shortened()
    if token["text"]:
        text = "".join(_ESCAPE.sub(_unescaped, quoted[1:-1]) for quoted in _QUOTED.findall(token["text"]))
        return json.dumps(text + (token["cut"] or ""))
    if token["more"] or token["class"]:
        return ""
    return "null" if token["undefined"] else json.dumps(token[0])


def _unescaped(escape: re.Match[str]) -> str:
    return chr(int(escape[1][1:], 16)) if escape[1][1:] else _CONTROLS.get(escape[1], escape[1])


@cache
def _say_shortened() -> None:
    log.warning("Node's console exporter left out parts of long or nested values; an OTLP exporter sends them whole")


def _span(saved: Object) -> Span:
    start = int(saved["timestamp"]) * 1000
    span = Span(
        trace_id=hex_id(saved["traceId"], 16),
        span_id=hex_id(saved["id"], 8),
        parent_span_id=hex_id(dig(saved, "parentSpanContext", "spanId") or saved.get("parentId"), 8),
        name=saved["name"],
        kind=saved["kind"] + 1,  # JavaScript's API has no UNSPECIFIED
        start_time_unix_nano=start,
        end_time_unix_nano=start + round(float(saved["duration"]) * 1000),
        status=Status(code=saved["status"]["code"], message=saved["status"].get("message") or ""),
    )
    for each in saved.get("events") or []:
        seconds, nanoseconds = map(int, each["time"])
        event = span.events.add(name=each["name"], time_unix_nano=seconds * 10**9 + nanoseconds)
        add_pairs(event.attributes, each.get("attributes") or {})
    for each in saved.get("links") or []:
        to = each["context"]
        link = span.links.add(trace_id=hex_id(to["traceId"], 16), span_id=hex_id(to["spanId"], 8))
        add_pairs(link.attributes, each.get("attributes") or {})
    return span


def _log(saved: Object) -> LogRecord:
    record = LogRecord(
        trace_id=hex_id(saved["traceId"], 16),
        span_id=hex_id(saved["spanId"], 8),
        time_unix_nano=int(saved["timestamp"]) * 1000,
        severity_number=dig(saved, "severityNumber"),
        severity_text=saved.get("severityText") or "",
        event_name=saved.get("eventName") or "",
        flags=saved.get("traceFlags") or 0,
    )
    if saved.get("body") is not None:
        write(record.body, saved["body"])
    return record
