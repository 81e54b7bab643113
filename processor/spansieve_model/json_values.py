"""Helpers for JSON of unknown shape. Senders choose the shape, so an unexpected one gives an empty result."""

import json
from typing import Any

import msgspec

Object = dict[str, Any]
raw_items = msgspec.json.Decoder(list[msgspec.Raw]).decode  # a list's items as raw JSON; raises if it is no list
raw_members = msgspec.json.Decoder(dict[str, msgspec.Raw]).decode


def open_json(value: Any) -> Any:
    """The value that a JSON string holds. Anything else, broken JSON included, comes back as it is."""
    if not isinstance(value, str):
        return value
    try:
        return msgspec.json.decode(value)
    except (ValueError, RecursionError):
        if not value.startswith(("{", "[")):
            return value
    try:
        return json.loads(value)  # Python apps write NaN and lone surrogates, which strict JSON forbids
    except (ValueError, RecursionError):
        return value


def to_json(value: Any) -> str:
    try:
        return msgspec.json.encode(value).decode()
    except UnicodeEncodeError:  # half of a surrogate pair can only be written as an escape
        return json.dumps(value, separators=(",", ":"), default=repr)


def as_text(value: Any) -> str:
    return value if isinstance(value, str) else to_json(value)


def as_shown(value: Any) -> str:
    """Like `as_text`, but for people to read: the JSON has spaces, and a value of any type is accepted."""
    return value if isinstance(value, str) else json.dumps(value, ensure_ascii=False, default=repr)


def listed(value: Any) -> list[Any]:
    return value if isinstance(value, list) else [] if value is None else [value]


def objects(value: Any) -> list[Object]:
    """The objects in a list. Other items are skipped."""
    return [each for each in value if isinstance(each, dict)] if isinstance(value, list) else []


def dig(value: Any, *path: str | int) -> Any:
    for step in path:
        if isinstance(value, dict):
            value = value.get(step)
        elif isinstance(value, list) and isinstance(step, int) and -len(value) <= step < len(value):
            value = value[step]
        else:
            return None
    return value


def first(value: Any, *keys: str) -> Any:
    """The first of these fields that is not null."""
    if isinstance(value, dict):
        for key in keys:
            if (found := value.get(key)) is not None:
                return found
    return None


def present(**fields: Any) -> Object:
    return {key: value for key, value in fields.items() if value is not None}
