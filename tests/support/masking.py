"""Run the mask stage alone."""

import functools
import json
import re

from spansieve.config.counters import Counters
from spansieve.config.keys import Key
from spansieve.config.settings import Settings
from spansieve.detect.detector import Detector
from spansieve.mask.masker import Masker
from spansieve_model import Kind, Record
from spansieve_model.signals import METRICS, SIGNALS, TRACES
from support import otlp

EMAIL = "ingrid.solvang@example.org"
CARD = "4539188206743150"


@functools.cache
def detector(names="off"):
    return Detector(Settings(names=names))


@functools.cache
def _masker(config):
    settings = Settings(**{"names": "off"} | json.loads(config))
    return Masker(
        settings,
        Key(otlp.KEY),
        Counters(),
        Detector(settings) if "detect" in settings.model_fields_set else detector(settings.names),
    )


def masker(**settings):
    """One masker for each configuration, without a name model unless asked for."""
    return _masker(json.dumps(settings))


def mask(request, using=None, kind=Kind.MODEL, hide_content=False):
    """A masked copy."""
    signal = next(each for each in SIGNALS.values() if isinstance(request, each.request))
    copy = signal.parse(request.SerializeToString())
    records = [] if signal is METRICS else [Record(item) for item in signal.items(copy)]
    for record in records:
        record.kind = kind
    (using or masker()).mask(signal, copy, records, hide_content)
    return copy


def mask_span(span, using=None, **options):
    return next(TRACES.items(mask(otlp.traces(span), using, **options)))


def mask_attributes(attributes, using=None, **options):
    return otlp.attributes(mask_span(otlp.span("span", attributes), using, **options))


def mask_value(value, using=None, key="app.value"):
    return mask_attributes({key: value}, using)[key]


def types(text):
    """Pseudonyms without their digits, for comparing."""
    return re.sub(r"_[0-9a-f]{12}>", ">", text)


def opened(value):
    """The value with JSON in strings parsed, at any depth."""
    if isinstance(value, dict):
        return {key: opened(item) for key, item in value.items()}
    if isinstance(value, list):
        return [opened(item) for item in value]
    if isinstance(value, str) and value.startswith(("{", "[", '"')):
        try:
            return opened(json.loads(value))
        except ValueError:
            pass
    return value
