"""Reads and writes OTLP/JSON, which differs from protobuf JSON in its hex ids and numeric enums."""

import base64
import json
import re
from collections.abc import Callable
from typing import Any

from google.protobuf import json_format

from spansieve_model.repair import repair_json
from spansieve_model.signals import Request, Signal

_ID_BYTES = {"traceId": 16, "spanId": 8, "parentSpanId": 8, "trace_id": 16, "span_id": 8, "parent_span_id": 8}
_WITHOUT_IDS = {"attributes", "body", "resource", "scope", "filteredAttributes", "metadata"}
_HEX = re.compile(r"[0-9a-fA-F]+")


class InvalidOtlp(ValueError):
    """The message names the cause and never quotes the data."""


def from_document(signal: Signal, document: object) -> Request:
    """Read a parsed JSON request. The document is rewritten in place."""
    if not isinstance(document, dict):
        raise InvalidOtlp("a request must be a JSON object")
    try:
        _recode_ids(document, _id_as_base64)
        try:
            return json_format.ParseDict(document, signal.request(), ignore_unknown_fields=True)
        except (json_format.ParseError, ValueError):
            if not repair_json(document):
                raise
        return json_format.ParseDict(document, signal.request(), ignore_unknown_fields=True)
    except InvalidOtlp:
        raise
    except RecursionError:
        raise InvalidOtlp("it is nested too deeply") from None
    except Exception as error:  # the parser lets several types through, and all of them quote values
        raise InvalidOtlp(_cause(signal, str(error))) from None


def to_line(request: Request) -> str:
    document = json_format.MessageToDict(request, use_integers_for_enums=True)
    _recode_ids(document, lambda _, text: base64.b64decode(text).hex())
    return json.dumps(document, ensure_ascii=False, separators=(",", ":")) + "\n"


def _recode_ids(node: Any, recode: Callable[[str, Any], str]) -> None:
    if isinstance(node, list):
        for item in node:
            _recode_ids(item, recode)
    elif isinstance(node, dict):
        for key, value in node.items():
            if key in _ID_BYTES:
                node[key] = recode(key, value) if value else ""
            elif key not in _WITHOUT_IDS:
                _recode_ids(value, recode)


def _id_as_base64(key: str, text: object) -> str:
    size = _ID_BYTES[key]
    if isinstance(text, str):
        if len(text) == 2 * size and _HEX.fullmatch(text):
            return base64.b64encode(bytes.fromhex(text)).decode()
        # Plain protobuf JSON, as Tempo writes it. Both id sizes end in padding, so hex cannot be mistaken for it.
        if text.endswith("=") and len(text) == (size + 2) // 3 * 4:
            return text
    raise InvalidOtlp(f"a {key} is neither {2 * size} hex digits nor base64 of {size} bytes")


def _cause(signal: Signal, message: str) -> str:
    if "too deep" in message:
        return "it is nested too deeply"
    if "surrogate" in message.lower():
        return "a string holds half of a surrogate pair, which is not valid Unicode"
    # Only the start of the parser's message is safe to use. The rest quotes the data.
    fields = re.match(r"(?:Failed to parse (\w+) field: )+", message)
    where = f"the field {fields[1]}" if fields else "a field"
    return f"{where} does not have the type that OTLP {signal.name} give it"
