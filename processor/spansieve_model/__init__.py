"""The model of OTLP data that every other package shares: records, messages, placeholders and facts."""

from spansieve_model.facts import Facts
from spansieve_model.kind import Kind
from spansieve_model.record import Record

__all__ = ["Facts", "Kind", "Record"]
