"""Run one span or log record through the normalise stage alone."""

import json

from spansieve.config.normalise import NormaliseSettings
from spansieve.normalise.normaliser import Normaliser
from spansieve_model import Record
from spansieve_model.values import add_pairs
from support import otlp


def normalised(attributes, events=(), name="span", status=0, **settings):
    """Objects among the attributes are sent as JSON. `events` are (name, attributes), 10 ms apart."""
    span = otlp.span(name, _encoded(attributes))
    span.status.code = status
    for number, (event, fields) in enumerate(events, 1):
        added = span.events.add(name=event, time_unix_nano=span.start_time_unix_nano + number * 10**7)
        add_pairs(added.attributes, _encoded(fields))
    return normalise(span, **settings)


def normalise(message, **settings):
    record = Record(message)
    Normaliser(NormaliseSettings(**settings))(record)
    assert record.attributes == otlp.attributes(message)
    return record


def _encoded(attributes):
    return {key: json.dumps(value) if isinstance(value, dict | list) else value for key, value in attributes.items()}
