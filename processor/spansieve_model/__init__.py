"""The one model of OTLP data that the stages, assembly, the store and the reports share."""

from spansieve_model.facts import Facts
from spansieve_model.kind import Kind
from spansieve_model.record import Record

__all__ = ["Facts", "Kind", "Record"]
