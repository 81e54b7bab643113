"""Makes `mask.drop_keys` also drop the values that normalising copies from a dropped key to a standard key.

For example, dropping `input.value` must also drop a `gen_ai.input.messages` that was built from it. Dialects read keys
in arbitrary code, so nothing records where a value came from. Instead, a clone of the record is normalised without the
dropped keys, and whatever differs in the real record must have come from them. The masker removes the keys themselves.
"""

from collections.abc import Callable
from copy import deepcopy
from typing import Any

from opentelemetry.proto.trace.v1.trace_pb2 import Span

from spansieve.normalise.dialects import DIALECTS
from spansieve.normalise.normaliser import is_plainly_ordinary
from spansieve_model import Record
from spansieve_model.key_patterns import KeyPatterns
from spansieve_model.values import delete_where
from spansieve_semconv.attributes import GEN_AI_OPERATION_NAME

# The clone must still be recognised, so it keeps these keys' values, and keeps the signature keys without values.
_OPERATION_KEYS = frozenset({GEN_AI_OPERATION_NAME}).union(*(dialect.operations for dialect in DIALECTS))
_SIGNATURE_KEYS = frozenset[str]().union(*(dialect.signature_keys for dialect in DIALECTS))


class Copies:
    def __init__(self, dropped: KeyPatterns, normalise: Callable[[Record], None]) -> None:
        self._dropped = dropped
        self._normalise = normalise
        self._pending: list[tuple[Record, Record, dict[str, Any]]] = []  # (record, clone, the clone's differing values)

    def normalise(self, record: Record) -> None:
        """The copied values stay on the record until `take_back`, so that scores and hashes see all of the content."""
        keys = (pair.key for holder in _holders(record) for pair in holder.attributes)
        if is_plainly_ordinary(record) or not any(key in self._dropped for key in keys):
            self._normalise(record)
            return
        clone = Record(deepcopy(record.message), record.resource, record.scope)
        for holder in _holders(clone):
            self._remove_dropped(holder)
        try:
            self._normalise(clone)
            self._normalise(record)
        finally:  # even a record that was only partly normalised may hold copies
            wanted = clone.attributes
            differing = {key: wanted.get(key) for key, value in record.attributes.items() if wanted.get(key) != value}
            self._pending.append((record, clone, differing))

    def take_back(self) -> None:
        """Gives each differing key the clone's value, or removes the key if the clone has none."""
        while self._pending:
            record, clone, differing = self._pending.pop()
            record.take([key for key, value in differing.items() if value is None])
            for key, value in differing.items():
                if value is not None:
                    record.replace(key, value)
            if isinstance(record.message, Span) and record.span.status.message:
                record.span.status.message = clone.span.status.message

    def _remove_dropped(self, holder: Any) -> None:
        gone = {pair.key for pair in holder.attributes if pair.key in self._dropped} - _OPERATION_KEYS
        delete_where(holder.attributes, lambda pair: pair.key in gone and pair.key not in _SIGNATURE_KEYS)
        for pair in holder.attributes:
            if pair.key in gone:
                pair.value.Clear()


def _holders(record: Record) -> list[Any]:
    return [record.message, *getattr(record.message, "events", ())]
