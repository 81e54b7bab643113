"""Build and read OTLP protobuf messages."""

import itertools
import json

from opentelemetry.proto.trace.v1.trace_pb2 import Span

from spansieve_model.signals import LOGS, TRACES
from spansieve_model.values import add_pairs, read_pairs, write

KEY = "a-key-for-the-tests-only-0123456789"
START = 1_780_000_000 * 10**9
_serial = itertools.count(1)


def span(name="span", attributes=None, parent=None):
    """A span that starts after every span made before it, and ends within its parent."""
    serial = next(_serial)
    made = Span(
        name=name,
        trace_id=parent.trace_id if parent else (0xA1 << 120 | serial).to_bytes(16),
        span_id=(0xB2 << 56 | serial).to_bytes(8),
        start_time_unix_nano=START + serial * 10**6,
        end_time_unix_nano=START + serial * 10**6 + 500_000,
    )
    add_pairs(made.attributes, attributes or {})
    if parent:
        made.parent_span_id = parent.span_id
        parent.end_time_unix_nano = made.end_time_unix_nano
    return made


def message(role, text):
    return {"role": role, "parts": [{"type": "text", "content": text}]}


def chat(question="Hello", answer="Hi", parent=None, more=None):
    attributes = {
        "gen_ai.operation.name": "chat",
        "gen_ai.provider.name": "openai",
        "gen_ai.request.model": "gpt-4o",
        "gen_ai.usage.input_tokens": 1000,
        "gen_ai.usage.output_tokens": 100,
        "gen_ai.response.finish_reasons": ["stop"],
        "gen_ai.input.messages": json.dumps([message("user", question)]),
        "gen_ai.output.messages": json.dumps([message("assistant", answer)]),
    }
    return span("chat gpt-4o", attributes | (more or {}), parent)


def agent(more=None):
    attributes = {"gen_ai.operation.name": "invoke_agent", "gen_ai.agent.name": "helper"}
    return span("invoke_agent helper", attributes | (more or {}))


def traces(*spans, service="test", scope="test"):
    request = TRACES.request()
    resource = request.resource_spans.add()
    add_pairs(resource.resource.attributes, {"service.name": service})
    resource.scope_spans.add(scope={"name": scope}, spans=spans)
    return request


def logs(body, attributes=None, **fields):
    request = LOGS.request()
    record = request.resource_logs.add().scope_logs.add().log_records.add(time_unix_nano=START, **fields)
    write(record.body, body)
    add_pairs(record.attributes, attributes or {})
    return request


def attributes(holder):
    return read_pairs(holder.attributes)


def by_id(*requests):
    return {each.span_id: each for request in requests for each in TRACES.items(request)}
