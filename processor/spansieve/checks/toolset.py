"""The `tool_args` check: validates a model's tool calls against the tool definitions that it was offered."""

import re

import jsonschema_rs

from spansieve.checks.call import Call
from spansieve.checks.tool_schemas import compile_schema
from spansieve.checks.verdict import Verdict
from spansieve_model import Facts
from spansieve_model.cache import remembered
from spansieve_model.json_values import Object, as_shown, objects, open_json
from spansieve_model.kind import Role
from spansieve_model.placeholders import BRACKETED
from spansieve_semconv import attributes as attr

CACHE_CHARS = 2_000_000
MAX_DEFINITIONS_CHARS = 1_000_000
_MIN_ENTRY_CHARS = 2_000
_PLAIN_NAME = re.compile(r"[\w.-]{1,40}")
_JSON_TYPES = {str: "string", bool: "boolean", int: "integer", float: "number", list: "array", dict: "object"}


class Toolsets:
    def __init__(self) -> None:
        self._read = remembered(_read, lambda toolset: toolset.size, CACHE_CHARS)

    def check_call(self, call: Call) -> Verdict | None:
        if call.kind == "agent" and attr.GEN_AI_TOOL_DEFINITIONS in call.attributes:
            call.facts.role = Role.OFFERS_TOOLS
        if call.kind != "model" or not call.tool_calls:
            return None
        toolset = self.of(call.attributes.get(attr.GEN_AI_TOOL_DEFINITIONS))
        return toolset.judge(call.tool_calls, call.facts, all_listed=not call.lost_attributes)

    def of(self, definitions: object) -> "Toolset":
        if not isinstance(definitions, str) or len(definitions) > MAX_DEFINITIONS_CHARS:
            return Toolset([], 0)
        return self._read(definitions)


def _read(definitions: str) -> "Toolset":
    return Toolset(objects(open_json(definitions)), max(len(definitions), _MIN_ENTRY_CHARS))


class Toolset:
    def __init__(self, definitions: list[Object], size: int) -> None:
        self.size = size
        self.offered = {each["name"]: each for each in definitions if isinstance(each.get("name"), str)}
        # A provider's own tools (MCP servers, tool search) bring names that the definitions do not list.
        self._complete = bool(definitions) and all(_is_function(each) and "name" in each for each in definitions)
        self._validators: dict[str, jsonschema_rs.Validator | None] = {}

    def judge(self, calls: list[Object], facts: Facts, *, all_listed: bool, masked: bool = False) -> Verdict | None:
        """Score the share of valid calls, and note in `facts` which calls are invalid."""
        faults = [self._fault(part, all_listed, masked) for part in calls]
        found = [each for each in faults if each]
        if not found:
            return Verdict("tool_args", 1) if self.offered else None
        facts.faults = [bool(each) for each in faults]
        reason = f"Tool call {faults.index(found[0]) + 1} of {len(faults)}: {found[0]}."
        return Verdict("tool_args", round(1 - len(found) / len(faults), 3), "tool_args_invalid", reason)

    def _fault(self, part: Object, all_listed: bool, masked: bool) -> str | None:
        """Describe what is wrong with one call, without quoting any value. None means that nothing is wrong."""
        name, sent = str(part.get("name")), part.get("arguments")
        definition = self.offered.get(name)
        if definition is None and all_listed and self._complete and part.get("name"):
            return "the model was offered no tool of that name"
        if sent is None or (definition is not None and not _is_function(definition)):
            return None  # not recorded, or a tool that takes free text
        arguments = open_json(sent) if sent != "" else {}
        schema = definition.get("parameters") if definition else None
        is_unparsed = arguments is sent
        if masked and isinstance(arguments, str) and BRACKETED.search(arguments):
            return None
        if isinstance(sent, str) and is_unparsed and (schema or sent.lstrip().startswith('{"')):
            return "the arguments are not valid JSON"
        if name not in self._validators and definition is not None:
            self._validators[name] = compile_schema(open_json(schema))
        if (validator := self._validators.get(name)) is None:
            return None
        try:
            validator.validate(arguments)
        except jsonschema_rs.ValidationError as error:
            return None if masked and _may_be_from_masking(error) else _describe(error)
        return None


def _may_be_from_masking(error: jsonschema_rs.ValidationError) -> bool:
    """True if masking may have caused the error, since a placeholder has neither the type nor format of its value."""
    if error.kind.name in ("required", "additionalProperties"):
        return False
    return bool(BRACKETED.search(as_shown([error.instance, error.kind.as_dict()])))


def _is_function(definition: Object) -> bool:
    return bool(definition.get("type", "function") == "function")


def _describe(error: jsonschema_rs.ValidationError) -> str:
    """Quote only names from the schema. The error's message and the keys of a free-form object may be personal."""
    declared = set(error.evaluation_path)
    steps = [str(step) if isinstance(step, int) else _name(step, declared) for step in error.instance_path]
    place = f"`{'.'.join(steps)}`" if steps else "the arguments object"
    keyword, details = error.kind.name, error.kind.as_dict()
    if keyword == "type":
        sent = _JSON_TYPES.get(type(error.instance), "null")
        return f"{place} has type {sent}, and the schema asks for {' or '.join(details['types'])}"
    if keyword == "required":
        return f"{place} lacks the required field `{_name(details['property'], {details['property']})}`"
    if keyword == "additionalProperties":
        return f"{place} has a field that the schema does not allow"
    return f"{place} does not meet the schema's `{keyword}`"


def _name(step: str, declared: set[str | int]) -> str:
    return step if step in declared and _PLAIN_NAME.fullmatch(step) else "*"
