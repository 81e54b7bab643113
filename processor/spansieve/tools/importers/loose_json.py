"""The looser OTLP/JSON of saved files: backends' wrappers, older field names, any letter case."""

from collections.abc import Iterator
from typing import Any

from spansieve.tools.importers import jaeger
from spansieve.tools.importers.entries import gathered
from spansieve_model.otlp_json import InvalidOtlp, from_document
from spansieve_model.signals import SIGNALS, Request, Signal

_WRAPPERS = ("result", "trace")  # Jaeger's API v3, Tempo's API v2
_OLDER_NAMES = {
    "batches": "resourceSpans",
    "instrumentationlibraryspans": "scopeSpans",
    "instrumentationlibrarylogs": "scopeLogs",
    "instrumentationlibrarymetrics": "scopeMetrics",
    "instrumentationlibrary": "scope",
}
_ENUM_PREFIXES = {"kind": "SPAN_KIND_", "code": "STATUS_CODE_", "severityNumber": "SEVERITY_NUMBER_"}


def _folded(name: str) -> str:
    return name.strip().replace("_", "").lower()


def _field_names(descriptor: Any, seen: set[str]) -> Iterator[str]:
    seen.add(descriptor.full_name)
    for field in descriptor.fields:
        yield field.json_name
        if field.message_type and field.message_type.full_name not in seen:
            yield from _field_names(field.message_type, seen)


_FIELDS = {name for signal in SIGNALS.values() for name in _field_names(signal.request.DESCRIPTOR, set())}
_SPELLINGS = {_folded(name): name for name in _FIELDS} | _OLDER_NAMES


def requests_in(document: object) -> list[tuple[Signal, Request]]:
    if not isinstance(document, dict):
        raise InvalidOtlp("it is not a JSON object")
    for wrapper in _WRAPPERS:
        if isinstance(document.get(wrapper), dict):
            return requests_in(document[wrapper])
    if jaeger.is_jaeger(document):
        return list(gathered(jaeger.entries_in(document)))
    _respell(document)
    present = [signal for signal in SIGNALS.values() if _SPELLINGS[_folded(signal.resources_field)] in document]
    if document and not present:
        raise InvalidOtlp("it has no resourceSpans, resourceLogs or resourceMetrics")
    if len(present) > 1:
        return [found for name, value in document.items() if name in _FIELDS for found in requests_in({name: value})]
    return [(signal, from_document(signal, document)) for signal in present]


def _respell(node: Any) -> None:
    """Rewrite keys and enum values to OTLP's spelling. The parser would silently ignore a key that it does not know."""
    if isinstance(node, list):
        for item in node:
            _respell(item)
    elif isinstance(node, dict):
        for key in node.keys() - _FIELDS:
            if name := _SPELLINGS.get(_folded(key)):
                node.setdefault(name, node.pop(key))
        for key, value in node.items():
            if not isinstance(value, str):
                _respell(value)
            elif key in _ENUM_PREFIXES and not value.isdecimal():
                node[key] = _ENUM_PREFIXES[key] + value.strip().upper().removeprefix(_ENUM_PREFIXES[key])
