"""Compiles a JSON Schema from a span into a validator that fetches nothing and cannot hang."""

from typing import Any
from urllib.parse import unquote

import jsonschema_rs

# The limit on subschemas after every `$ref` is inlined. A few nested references can expand to billions.
MAX_NODES = 5_000
_NODES_PER_PATTERN = 50  # compiling a regex can take milliseconds

_LINEAR_PATTERNS = jsonschema_rs.RegexOptions(size_limit=1_000_000)
_ONE_SCHEMA = {"items", "additionalProperties", "additionalItems", "contains", "propertyNames", "not"}
_ONE_SCHEMA |= {"if", "then", "else", "unevaluatedItems", "unevaluatedProperties"}
_LIST_OF_SCHEMAS = {"allOf", "anyOf", "oneOf", "prefixItems"}
_MAP_OF_SCHEMAS = {"properties", "patternProperties", "dependentSchemas"}
_LEFT_OUT = {"$schema", "$id", "$anchor", "$defs", "definitions", "dependencies", "$dynamicRef", "$recursiveRef"}


def compile_schema(schema: Any) -> jsonschema_rs.Validator | None:
    """Return None if the schema is absent, invalid or too large. The model is not to blame for that."""
    if not isinstance(schema, dict):
        return None
    try:
        flat = _Flattener(schema).flatten(schema, ("#",))
        return jsonschema_rs.validator_for(flat, validate_formats=False, offline=True, pattern_options=_LINEAR_PATTERNS)
    except (ValueError, TypeError, RecursionError, jsonschema_rs.ReferencingError):
        return None


class _Flattener:
    """Inlines local references. A part that cannot be checked safely accepts anything, to avoid false positives."""

    def __init__(self, root: dict[str, Any]) -> None:
        self._root = root
        self._nodes = 0
        self._loosened = 0

    def flatten(self, node: Any, open_refs: tuple[str, ...]) -> Any:
        self._spend(1)
        if not isinstance(node, dict):
            return node
        self._spend(_NODES_PER_PATTERN * (("pattern" in node) + len(node.get("patternProperties") or ())))
        flat: dict[str, Any] = {}
        before = self._loosened
        for key, value in node.items():
            if key == "items" and isinstance(value, list):  # a tuple, as drafts before 2020 wrote it
                key = "prefixItems"
            if key in _ONE_SCHEMA:
                flat[key] = self.flatten(value, open_refs)
            elif key in _LIST_OF_SCHEMAS and isinstance(value, list):
                flat[key] = [self.flatten(each, open_refs) for each in value]
            elif key in _MAP_OF_SCHEMAS and isinstance(value, dict):
                flat[key] = {name: self.flatten(each, open_refs) for name, each in value.items()}
            elif key == "pattern" and not _is_linear(value):
                self._loosened += 1
            elif key not in _LEFT_OUT and key != "$ref":
                flat[key] = value
        if isinstance(reference := node.get("$ref"), str):
            flat["allOf"] = [*flat.get("allOf", []), self._follow(reference, open_refs)]
        if self._loosened > before:
            _drop_negations(flat)
        return _from_openapi(flat)

    def _spend(self, nodes: int) -> None:
        self._nodes += nodes
        if self._nodes > MAX_NODES:
            raise ValueError("the schema is too large")

    def _follow(self, reference: str, open_refs: tuple[str, ...]) -> Any:
        target: Any = self._root if reference.startswith("#/") and reference not in open_refs else None
        for step in unquote(reference).split("/")[1:]:
            name = step.replace("~1", "/").replace("~0", "~")
            target = target.get(name) if isinstance(target, dict) else None
        if target is None:  # the reference is external, missing or recursive
            self._loosened += 1
            return True
        return self.flatten(target, (*open_refs, reference))


def _drop_negations(schema: dict[str, Any]) -> None:
    """Remove the keywords under which a loosened subschema would make the whole schema stricter."""
    for key in ("not", "if", "maxContains", "unevaluatedProperties", "unevaluatedItems"):
        schema.pop(key, None)
    if "oneOf" in schema:
        schema["anyOf"] = schema.pop("oneOf")


def _from_openapi(schema: dict[str, Any]) -> dict[str, Any]:
    """Convert OpenAPI's style, which Gemini uses: types in capitals, and `nullable`."""
    if isinstance(schema.get("type"), str):
        schema["type"] = schema["type"].lower()
    return {"if": {"type": "null"}, "else": schema} if schema.get("nullable") is True else schema


def _is_linear(pattern: Any) -> bool:
    try:
        jsonschema_rs.validator_for({"pattern": pattern}, offline=True, pattern_options=_LINEAR_PATTERNS)
    except ValueError:
        return False
    return True
