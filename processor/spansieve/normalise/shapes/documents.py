"""Reads a retriever's query and the documents that it found."""

from typing import Any

from spansieve_model.json_values import Object, dig, first, open_json, present

_TEXT_KEYS = ("page_content", "pageContent", "text", "document")


def documents(value: Any) -> list[Any] | None:
    if isinstance(value, dict):
        value = first(value, "documents", "output", "results", "nodes")
    if not isinstance(value, list):
        return None
    if all(isinstance(each, dict) and each.keys().isdisjoint((*_TEXT_KEYS, "kwargs", "node")) for each in value):
        return value
    return [_document(each) for each in value]


def _document(item: Any) -> Object:
    if not isinstance(item, dict):
        return {"content": item}
    inner = first(item, "document", "kwargs", "node")
    fields = item | inner if isinstance(inner, dict) else item
    metadata = open_json(fields.get("metadata")) or None
    score = first(fields, "score")
    return present(
        id=first(fields, "id_") or first(inner, "id") or ("lc" not in item and item.get("id")) or dig(metadata, "id"),
        score=dig(metadata, "score") if score is None else score,
        content=first(fields, "content", *_TEXT_KEYS) if fields is item else first(inner, "content", *_TEXT_KEYS),
        metadata=metadata,
    )


def query(value: Any) -> Any:
    if isinstance(value, dict):
        named = first(value, "query", "question", "input") or first(value.get("kwargs"), "query", "question")
        value = named or dig(value, "args", 0)
    return value if isinstance(value, str) else None
