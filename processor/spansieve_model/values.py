"""OTLP's AnyValue and key-value lists as plain Python values."""

from collections.abc import Callable, Iterable, Mapping
from typing import Any

from google.protobuf.internal.containers import RepeatedCompositeFieldContainer
from opentelemetry.proto.common.v1.common_pb2 import AnyValue, KeyValue

Pairs = RepeatedCompositeFieldContainer[KeyValue]
INT64 = range(-(2**63), 2**63)


def read(value: AnyValue) -> Any:
    if text := value.string_value:
        return text
    kind = value.WhichOneof("value")
    if kind == "array_value":
        return [read(item) for item in value.array_value.values]
    if kind == "kvlist_value":
        return read_pairs(value.kvlist_value.values)
    if kind is None or kind == "string_value_strindex":
        return None
    return getattr(value, kind)


def read_pairs(pairs: Iterable[KeyValue]) -> dict[str, Any]:
    return {pair.key: read(pair.value) for pair in pairs}


def write(target: AnyValue, value: object) -> None:
    """Store `value`, including what JSON can hold and protobuf cannot: lone surrogates and huge integers."""
    target.Clear()
    if isinstance(value, str):
        try:
            target.string_value = value
        except UnicodeEncodeError:
            target.string_value = value.encode(errors="backslashreplace").decode()
    elif isinstance(value, bool):
        target.bool_value = value
    elif isinstance(value, int):
        if value in INT64:
            target.int_value = value
        else:
            target.string_value = str(value)
    elif isinstance(value, float):
        target.double_value = value
    elif isinstance(value, bytes):
        target.bytes_value = value
    elif isinstance(value, Mapping):
        target.kvlist_value.SetInParent()
        add_pairs(target.kvlist_value.values, value)
    elif isinstance(value, list | tuple):
        target.array_value.SetInParent()
        for item in value:
            write(target.array_value.values.add(), item)


def add_pairs(pairs: Pairs, values: Mapping[str, object]) -> None:
    for key, value in values.items():
        write(pairs.add(key=key).value, value)


def delete_where(repeated: RepeatedCompositeFieldContainer[Any], unwanted: Callable[[Any], bool]) -> None:
    for index in reversed([index for index, each in enumerate(repeated) if unwanted(each)]):
        del repeated[index]


def has_key_index(pair: KeyValue) -> bool:
    """Whether the key points into a profile's string table. Older versions of opentelemetry-proto lack the field."""
    return bool(getattr(pair, "key_strindex", 0))
