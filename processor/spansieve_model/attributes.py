"""Reads and writes attributes. Senders choose them, so any attribute may have the wrong type."""

from collections.abc import Iterable
from typing import Any, Protocol

from opentelemetry.proto.common.v1.common_pb2 import AnyValue

from spansieve_model import values
from spansieve_model.json_values import open_json
from spansieve_model.lazy import cached_property

MAX_NAME_CHARS = 256
LARGEST = 10**12  # no real count or price comes near it, and sums of smaller ones cannot overflow


class _Message(Protocol):
    @property
    def attributes(self) -> values.Pairs: ...


class Attributes:
    """The attributes of a span, log record, event or resource. Values are decoded on demand, since some are large.

    Decoded values are cached. So change the message only through these methods, or call `reread` afterwards.
    """

    def __init__(self, message: _Message) -> None:
        self._message = message
        self._parsed: dict[str, Any] = {}

    @cached_property
    def _values(self) -> dict[str, Any]:
        return {pair.key: pair.value for pair in self._message.attributes}

    @cached_property
    def attributes(self) -> dict[str, Any]:
        """All attributes, decoded at once. Use this in code that reads most of them."""
        self._values = values.read_pairs(self._message.attributes)
        return self._values

    def reread(self) -> None:
        self._parsed.clear()
        for name in ("_values", "attributes"):
            vars(self).pop(name, None)

    def __contains__(self, key: str) -> bool:
        return key in self._values

    def keys(self, prefix: str = "") -> list[str]:
        return [key for key in self._values if key.startswith(prefix)] if prefix else list(self._values)

    def get(self, key: str) -> Any:
        value = self._values.get(key)
        return values.read(value) if type(value) is AnyValue else value

    def text(self, key: str) -> str:
        """The value as a short string, for names and ids. It is empty if the attribute is absent."""
        if (value := self._values.get(key)) is None:
            return ""
        if type(value) is AnyValue:
            value = value.string_value or values.read(value)
        return str(value)[:MAX_NAME_CHARS] if isinstance(value, (str, int, float)) else ""

    def number(self, key: str) -> float | None:
        """The value as a count or an amount. It is None if the attribute is absent, negative, huge or not a number."""
        value: Any = self.get(key) if key in self._values else None
        return value if type(value) in (int, float) and 0 <= value < LARGEST else None

    def parsed(self, key: str) -> Any:
        """The value with any JSON in it parsed. The result is cached, so do not change it."""
        if key not in self._parsed:
            self._parsed[key] = open_json(self.get(key))
        return self._parsed[key]

    def put(self, key: str, value: object) -> None:
        """Add an attribute unless it is there: the app's own value wins, and a second pass changes nothing."""
        if value is not None and key not in self._values:
            self._values[key] = value
            self._parsed.pop(key, None)
            values.write(self._message.attributes.add(key=key).value, value)

    def replace(self, key: str, value: object) -> None:
        """Set an attribute, keeping its place in the list."""
        if key not in self._values:
            self.put(key, value)
            return
        self._values[key] = value
        self._parsed.pop(key, None)
        for pair in self._message.attributes:
            if pair.key == key:
                values.write(pair.value, value)

    def remove(self, key: str) -> None:
        self.take([key])

    def take(self, keys: Iterable[str]) -> dict[str, Any]:
        """Remove these attributes, in one pass, and return their values."""
        taken = {key: self.get(key) for key in keys if key in self._values}
        for key in taken:
            del self._values[key]
            self._parsed.pop(key, None)
        if taken:
            values.delete_where(self._message.attributes, lambda pair: pair.key in taken)  # a key may occur twice
        return taken
