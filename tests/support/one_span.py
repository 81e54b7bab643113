"""Put single spans through what `spansieve process` runs. Tests with the same settings share one pipeline."""

import json
from functools import cache

from spansieve.config.load import load_settings
from spansieve.server.in_process import InProcess
from spansieve_model import Record
from spansieve_model.signals import TRACES
from spansieve_model.values import add_pairs
from support import otlp


def processed(attributes, events=(), name="span", status=0, **settings):
    """Objects among the attributes are sent as JSON. `events` are (name, attributes), 10 ms apart."""
    span = otlp.span(name, _encoded(attributes))
    span.status.code = status
    for number, (event, fields) in enumerate(events, 1):
        added = span.events.add(name=event, time_unix_nano=span.start_time_unix_nano + number * 10**7)
        add_pairs(added.attributes, _encoded(fields))
    return process(span, **settings)


def process(span, **settings):
    """Return the span as it would be exported. No stage may have raised an error."""
    pipeline = _pipeline(json.dumps({name: value for name, value in settings.items() if value}))
    request = otlp.traces(span)
    next(TRACES.items(request)).trace_id = otlp.span().trace_id  # or a second pass would be a resent span
    pipeline.add(TRACES, request)
    [record] = [each for _, request in pipeline.results() for each in Record.spans_of(request)]
    if "stage errors" in (summary := pipeline.summary()) or "unmaskable" in summary:
        _pipeline.cache_clear()  # the counts only grow, and must not fail the next test
        raise AssertionError(summary)
    return record


@cache
def _pipeline(settings):
    return InProcess(load_settings(names="off", **json.loads(settings)))


def _encoded(attributes):
    return {key: json.dumps(value) if isinstance(value, dict | list) else value for key, value in attributes.items()}
