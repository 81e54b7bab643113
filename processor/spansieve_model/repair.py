"""Repairs values that real exporters send although OTLP forbids them. One such value would fail its whole batch."""

import logging
import re
from functools import cache
from typing import Any

from google.protobuf import descriptor_pb2, descriptor_pool, message_factory
from google.protobuf.descriptor import Descriptor, FieldDescriptor, FileDescriptor
from google.protobuf.message import DecodeError, Message

from spansieve_model.signals import Request, Signal
from spansieve_model.values import INT64

log = logging.getLogger(__name__)

_HALF_A_PAIR = re.compile("[\ud800-\udfff]")
_INTEGER = re.compile(r"-?\d{19,400}")


def parse_and_repair(signal: Signal, body: bytes) -> Request:
    """Bytes that are not UTF-8, as when a string was cut within a character, become U+FFFD."""
    try:
        return signal.parse(body)
    except DecodeError:
        loose = _with_bytes_for_strings(signal.request.DESCRIPTOR).FromString(body)
    _repair_strings(loose, signal.request.DESCRIPTOR)
    _log_once("a string that is not UTF-8")
    return signal.parse(loose.SerializeToString())


def repair_json(node: Any) -> bool:
    """Repair a parsed OTLP/JSON document in place, and return whether anything was wrong."""
    repaired = isinstance(node, dict) and _repair_integer(node)
    for key, value in node.items() if isinstance(node, dict) else enumerate(node):
        if isinstance(value, dict | list):
            repaired |= repair_json(value)
        elif isinstance(value, str) and _HALF_A_PAIR.search(value):
            node[key], repaired = _HALF_A_PAIR.sub("\ufffd", value), True
            _log_once("half of a surrogate pair")
    return repaired


def _repair_integer(node: dict[str, Any]) -> bool:
    """JavaScript exporters send every whole number as an integer, even one that needs more than 64 bits."""
    key = next((key for key in ("intValue", "int_value", "asInt", "as_int") if key in node), "")
    value = node.get(key)
    if isinstance(value, str) and _INTEGER.fullmatch(value):
        value = int(value)
    if not isinstance(value, int | float) or INT64.start <= value < INT64.stop:
        return False
    del node[key]
    # As text, an attribute keeps every digit and is scanned like any other.
    node["asDouble" if key.startswith("as") else "stringValue"] = str(value)
    _log_once("an integer of more than 64 bits")
    return True


@cache
def _log_once(cause: str) -> None:
    log.warning("repairing a value that OTLP forbids; this is logged only once", extra={"cause": cause})


@cache
def _with_bytes_for_strings(strict: Descriptor) -> type[Message]:
    pool = descriptor_pool.DescriptorPool()

    def loosen(messages: Any) -> None:
        for message in messages:
            loosen(message.nested_type)
            for field in message.field:
                if field.type == field.TYPE_STRING:
                    field.type = field.TYPE_BYTES

    @cache
    def add(file: FileDescriptor) -> None:
        for dependency in file.dependencies:
            add(dependency)
        copy = descriptor_pb2.FileDescriptorProto.FromString(file.serialized_pb)
        loosen(copy.message_type)
        pool.AddSerializedFile(copy.SerializeToString())

    add(strict.file)
    return message_factory.GetMessageClass(pool.FindMessageTypeByName(strict.full_name))


def _repair_strings(loose: Message, strict: Descriptor) -> None:
    for name, value in ((field.name, value) for field, value in loose.ListFields()):
        field = strict.fields_by_name[name]
        if field.message_type:
            for child in [value] if isinstance(value, Message) else value:
                _repair_strings(child, field.message_type)
        elif field.type == FieldDescriptor.TYPE_STRING and isinstance(value, bytes):
            setattr(loose, name, value.decode(errors="replace").encode())
        elif field.type == FieldDescriptor.TYPE_STRING:
            value[:] = [each.decode(errors="replace").encode() for each in value]
