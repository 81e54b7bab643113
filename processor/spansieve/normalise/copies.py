"""Takes back what normalising copied from the keys in `mask.drop_keys`. The masker removes the keys themselves."""

from collections.abc import Callable
from copy import deepcopy
from typing import Any

from opentelemetry.proto.trace.v1.trace_pb2 import Span

from spansieve.normalise.dialects import DIALECTS
from spansieve_model import Record
from spansieve_model.key_patterns import KeyPatterns
from spansieve_model.values import delete_where
from spansieve_semconv.attributes import GEN_AI_OPERATION_NAME

# Without these a span would not be recognised at all.
_OPERATIONS = frozenset({GEN_AI_OPERATION_NAME}).union(*(dialect.operations for dialect in DIALECTS))
_SIGNATURE_KEYS = frozenset[str]().union(*(dialect.signature_keys for dialect in DIALECTS))


class Copies:
    """A record is also normalised without the dropped keys, and whatever then differs came from them.

    The copies stay until `take_back`, so that scores and hashes are still taken of all that was said.
    """

    def __init__(self, dropped: KeyPatterns, normalise: Callable[[Record], None]) -> None:
        self._dropped = dropped
        self._normalise = normalise
        self._waiting: list[tuple[Record, Record, dict[str, Any]]] = []

    def normalise(self, record: Record) -> None:
        if not (
            self._dropped and any(pair.key in self._dropped for each in _holders(record) for pair in each.attributes)
        ):
            self._normalise(record)
            return
        without = Record(deepcopy(record.message), record.resource, record.scope)
        for holder in _holders(without):
            self._empty(holder)
        try:
            self._normalise(without)
            self._normalise(record)
        finally:
            left = without.attributes
            differing = {key: left.get(key) for key, value in record.attributes.items() if left.get(key) != value}
            self._waiting.append((record, without, differing))

    def take_back(self) -> None:
        while self._waiting:
            record, without, differing = self._waiting.pop()
            record.take([key for key, value in differing.items() if value is None])
            for key, value in differing.items():
                if value is not None:
                    record.replace(key, value)
            if isinstance(record.message, Span) and record.span.status.message:
                record.span.status.message = without.span.status.message

    def _empty(self, holder: Any) -> None:
        gone = {pair.key for pair in holder.attributes if pair.key in self._dropped} - _OPERATIONS
        delete_where(holder.attributes, lambda pair: pair.key in gone and pair.key not in _SIGNATURE_KEYS)
        for pair in holder.attributes:
            if pair.key in gone:
                pair.value.Clear()


def _holders(record: Record) -> list[Any]:
    return [record.message, *getattr(record.message, "events", ())]
