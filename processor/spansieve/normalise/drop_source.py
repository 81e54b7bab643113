"""Implements `drop_source`: removes a library's key if all of its content has been copied to standard keys."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from typing import Any

from spansieve.normalise.convert import RESHAPERS
from spansieve.normalise.mapping import AttributeMapping, Flat, Json
from spansieve_model import Record
from spansieve_model.json_values import open_json
from spansieve_semconv import attributes as attr

_STANDARD = frozenset(value for name, value in vars(attr).items() if name.isupper())
# Values such as a part's type, which the standard shapes spell differently. Losing them loses no content.
_STRUCTURE = frozenset(
    {"function", "text", "input_text", "output_text", "message", "human", "ai", "model", "tool", "Document"}
    | {"tool_use", "tool_result", "tool-call", "tool-result", "function_call", "function_call_output", "json"}
)


def drop_carried(record: Record, mappings: Iterable[AttributeMapping]) -> None:
    targets: defaultdict[str, set[str]] = defaultdict(set)
    carried = set()
    for mapping in mappings:
        if record.kind not in mapping.on or mapping.target not in record.attributes:
            continue
        for source in mapping.sources:
            if isinstance(source, Flat):
                keys = record.keys(source.prefix)
            else:
                key = source.key if isinstance(source, Json) else source
                keys = [key] if isinstance(key, str) and key in record.attributes else []
            for key in keys:
                targets[key].add(mapping.target)
            # A converted scalar, such as milliseconds as seconds, counts as copied although its value differs.
            is_scalar = keys == [source] and mapping.target not in RESHAPERS
            is_scalar = is_scalar and not isinstance(record.parsed(keys[0]), dict | list)
            if is_scalar and mapping.read(source, record) == record.attributes[mapping.target]:
                carried.add(keys[0])
    held = {key: set(_leaves(record.parsed(key))) for key in set().union(*targets.values())}
    for key, into in targets.items():
        if all(leaf in _STRUCTURE or any(leaf in held[each] for each in into) for leaf in _leaves(record.parsed(key))):
            carried.add(key)
    record.take(carried - _STANDARD)


def _leaves(value: Any) -> Iterator[str]:
    waiting = [value]
    while waiting:
        node = waiting.pop()
        if isinstance(node, str) and node.startswith(("{", "[")):
            node = open_json(node)
        if isinstance(node, dict):
            waiting += node.values()
        elif isinstance(node, list):
            waiting += node
        elif node is not None and node != "":
            yield str(node)
