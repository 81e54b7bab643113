"""A field is the key that a value stands under. This module finds each value's field and reads its name."""

import re
from collections.abc import Callable, Sequence
from functools import lru_cache
from typing import NamedTuple

from spansieve.detect import commands
from spansieve.detect.finding import COORDINATES
from spansieve.detect.labels.finder import LabelFinder
from spansieve.detect.labels.kinds import KINDS, Kind
from spansieve.mask import content_keys
from spansieve_model.json_lexer import Container, Leaf, Lexed
from spansieve_semconv import attributes as attr


class Field(NamedTuple):
    key: str = ""
    parent: str = ""
    siblings: frozenset[str] = frozenset()

    @property
    def size(self) -> int:
        """Roughly how many bytes a cache entry uses by referring to this field."""
        return len(self.key) + len(self.parent) + (200 + 60 * len(self.siblings) if self.siblings else 0)


NO_FIELD = Field()
IN_A_PERSONS_ROW = Field("\0row")  # a cell of a table that has no headings

# JSON keys whose value identifies a model, a tool or a program. It is scanned for everything but people's names.
_IDENTIFIER_KEYS = frozenset(
    "role type model model_name provider finish_reason finishReason stop_reason tool tool_name toolName "  # noqa: SIM905
    "tool_call_id toolCallId required format mime_type $ref $schema".split()
)
_TOOL_KEYS = frozenset(
    {"arguments", "args", "parameters", "input_schema", "inputSchema", "parameters_json_schema", "tool_call_id"}
)
_IDENTIFIER = re.compile(r"[\w.:/#$-]{1,80}", re.ASCII)
_PROGRAM_STYLE_KEY = re.compile(r"[a-z_$@][\w.:/-]*|\w+_\w*|[A-Z]{1,3}", re.ASCII)
_NOT_A_USER = frozenset({"string", "str", "integer", "int", "number", "null", "none", "undefined"})
_MEDIA_KEYS = frozenset({"content", "data", "bytes", "base64", "b64_json"})
_MEDIA_SIBLINGS = frozenset({"mime_type", "mimeType", "media_type", "mediaType", "modality", "format", "b64_json"})
_FLAG = re.compile(r"--?([A-Za-z][\w.-]{1,60})")
_HEADER = re.compile(r"(?i)x-[a-z-]{1,60}|api-key|authorization|cookie")
_FORM_KEYS = frozenset({"selector", "element"})  # of a browser tool, beside the `text` that it types
_NAMING_KEYS = _FORM_KEYS | {
    "name",
    "key",
    "field",
    "label",
    "question",
    "title",
    "id",
    "attribute",
    "column",
    "header",
}
_TYPE_KEYS = frozenset({"type", "kind", "system"})
VALUE_KEYS = frozenset(
    {
        "value",
        "Value",
        "val",
        "answer",
        "stringValue",
        "string_value",
        "newValue",
        "oldValue",
        "new",
        "old",
        "new_value",
        "old_value",
    }
)
_NAMED = VALUE_KEYS | _FORM_KEYS
_REJECTED_KEYS = frozenset({"input", "received", "rejectedValue", "rejected_value", "attemptedValue", "value"})
_PATH_KEYS = frozenset({"loc", "path", "field", "param", "property", "propertyName"})
_ERROR_KEYS = frozenset({"msg", "message", "defaultMessage", "errorMessage", "constraints", "code"})
# OpenTelemetry's keys for software and infrastructure. A host may be named after its owner, but recognisers find that.
_PROGRAM_KEY = re.compile(
    r"(?:os|cloud|container|k8s|faas|code|rpc|network|webengine|browser|otel|deployment|host)\.[\w.]+"
    r"|(?:db|messaging)\.(?:system|operation|collection|namespace|name)[\w.]*|process\.executable\.\w+|http\.route"
)
_NO_ACCOUNT = "session|order|request|message|plan|role|tenant|org|team|group|passport|national|tax|government|citizen"
_ACCOUNT_KEY = re.compile(rf"(?i)(?:.*[._])?(?:end)?user\.(?!{_NO_ACCOUNT})(?:\w+[._])?(?:id|uuid|guid|sub)")
DIGEST_KEYS = (
    *(attr.SPANSIEVE_PROMPT_HASH, attr.SPANSIEVE_PROMPT_TEMPLATE_HASH, attr.SPANSIEVE_FAILURE_ID),
    *(attr.SPANSIEVE_TWIN, attr.SPANSIEVE_HISTORY_SPAN_ID),
)
_DIGEST = re.compile(r"(?=\d*[a-f])(?:[0-9a-f]{12}|[0-9a-f]{16})")
_PASSWORD = Field("password")
_LONGEST_KEY, _LONGEST_NAME = 200, 80


def kind_of(field: Field, text: str, labels: LabelFinder) -> Kind | None:
    """What the field's name says about this value."""
    if not field.key:
        return None
    if field is IN_A_PERSONS_ROW:
        return KINDS["row"]
    kind = labels.kind(field.key, field.parent)
    if kind and kind.is_teams:
        return kind
    if _is_user_id(field, text):
        return KINDS["user_attribute"]
    says_more = kind and (kind.type or kind.id == "quantity")
    return KINDS["machine_id"] if not says_more and is_identifier(field, text) else kind


def is_own_digest(field: Field, text: str) -> bool:
    """A part of a digest can look like a personal number. Digits alone are read, since any sender can use the key."""
    return field.key in DIGEST_KEYS and _DIGEST.fullmatch(text) is not None


def holds_fractions(field: Field, labels: LabelFinder) -> bool:
    """Only coordinates are personal and written as fractions."""
    kind = labels.kind(field.key, field.parent)
    return kind is not None and kind.type == COORDINATES


def is_identifier(field: Field, text: str) -> bool:
    if field.key in _IDENTIFIER_KEYS or (field.key == "name" and not field.siblings.isdisjoint(_TOOL_KEYS)):
        return _IDENTIFIER.fullmatch(text) is not None
    if len(text) > 128 or "." not in field.key:
        return False
    key = field.key[-_LONGEST_KEY:]
    return _names_an_identifier(key) or (" " not in text and _names_a_program(key))


def is_program_key(key: str) -> bool:
    """Whether the key is written in a program's style, such as `order_id`, and so cannot be a person's name."""
    return len(key) <= _LONGEST_KEY and _PROGRAM_STYLE_KEY.fullmatch(key) is not None


def _is_user_id(field: Field, text: str) -> bool:
    if field.key == "user":  # OpenAI's `user` parameter, but not `{"user": "Hello there"}` in a dialogue
        named = " " not in text.strip() and "model" in field.siblings
    else:
        named = field.key == "id" and field.parent == "user"
        named = named or _names_a_user(field.key[-_LONGEST_KEY:])
    return named and bool(text.strip()) and ("." in field.key or text.lower() not in _NOT_A_USER)


def holds_media(field: Field) -> bool:
    return field.key in _MEDIA_KEYS and not field.siblings.isdisjoint(_MEDIA_SIBLINGS)


def after(previous: str, text: str, field: Field) -> Field:
    """The field of a list item. After `--password` or `x-api-key`, that previous item is the field's name."""
    if _HEADER.fullmatch(previous) and any(map(str.isdigit, text)):
        return Field(previous)
    flag = _FLAG.fullmatch(previous)
    return Field(flag[1]) if flag and not text.startswith("--") else field


def of_command(items: Sequence[str]) -> dict[int, Field]:
    """The items of a command's argument list that are passwords, by index."""
    return dict.fromkeys(commands.passwords(items), _PASSWORD) if any(map(commands.is_program, items[:3])) else {}


def named_by_sibling(members: dict[str, str], field: Field, labels: LabelFinder) -> Field:
    """In `{"name": "password", "value": "x"}`, the field of `x` is `password`."""
    names = [(key.lower(), text) for key, text in members.items() if 0 < len(text) <= _LONGEST_NAME]
    personal = (text for key, text in names if _may_name(key) and (kind := labels.kind(text)) and kind.type)
    name = next(personal, "") or next((text for key, text in names if key in ("name", "key")), "")
    return Field(name) if name else field


def of_leaves(lexed: Lexed, outer: Field, labels: LabelFinder) -> list[Field]:
    """The field of each leaf of a JSON text that itself stands under `outer`."""
    # For each container: its own field, which the items of a list inherit, and its keys.
    known: dict[Container, tuple[Field, frozenset[str]]] = {}
    names = _naming_members(lexed) if any(key in _NAMED for key, _, _ in lexed.keys) else {}
    for container in lexed.containers:
        field, siblings = known[container.outer] if container.outer else (outer, outer.siblings)
        own = field if container.key is None else Field(container.key, field.key, siblings)
        if container.key in VALUE_KEYS and container.outer:
            own = named_by_sibling(names.get(container.outer, {}), own, labels)
        known[container] = own, frozenset(container.keys)
    fields: list[Field] = []
    paths: dict[Container, Field] | None = None
    lists: dict[Container, list[int]] = {}  # the leaves of each list that looks like a command line
    previous: Leaf | None = None
    for leaf in lexed.leaves:
        field, siblings = known[leaf.container]
        if leaf.key is not None:
            field = Field(leaf.key, field.key, siblings)
            if leaf.key in VALUE_KEYS or (leaf.key == "text" and not siblings.isdisjoint(_FORM_KEYS)):
                wrapped = field if leaf.key == "text" else known[leaf.container][0]._replace(siblings=siblings)
                field = named_by_sibling(names.get(leaf.container, {}), wrapped if wrapped.key else field, labels)
            if leaf.key in _REJECTED_KEYS and not (siblings.isdisjoint(_PATH_KEYS) or siblings.isdisjoint(_ERROR_KEYS)):
                paths = _error_paths(lexed) if paths is None else paths
                field = paths.get(leaf.container, field)
        elif previous and previous.container is leaf.container:
            field = after(previous.text, leaf.text, field)
            if leaf.container in lists or commands.is_program(previous.text):
                lists.setdefault(leaf.container, [len(fields) - 1]).append(len(fields))
        fields.append(field)
        previous = leaf
    for places in lists.values():
        for index, field in of_command([lexed.leaves[at].text for at in places]).items():
            fields[places[index]] = field
    return fields


def _error_paths(lexed: Lexed) -> dict[Container, Field]:
    """For each validation error, the field whose value was rejected, which is the last name in the error's path."""
    paths: dict[Container, Field] = {}
    for leaf in lexed.leaves:
        error, key = (leaf.container, leaf.key) if leaf.key else (leaf.container.outer, leaf.container.key)
        if error and key in _PATH_KEYS and leaf.is_string:
            paths[error] = Field(leaf.text[-_LONGEST_KEY:])
    return paths


def _may_name(key: str) -> bool:
    return key in _NAMING_KEYS or key in _TYPE_KEYS


def _naming_members(lexed: Lexed) -> dict[Container, dict[str, str]]:
    names: dict[Container, dict[str, str]] = {}
    for leaf in lexed.leaves:
        if leaf.key and _may_name(leaf.key.lower()):
            names.setdefault(leaf.container, {})[leaf.key] = leaf.text
    return names


def _any_of(*patterns: re.Pattern[str]) -> Callable[[str], bool]:
    """Each set of patterns gets its own cache, since hashing a pattern as a cache key costs as much as matching it."""
    return lru_cache(4096)(lambda key: any(pattern.fullmatch(key) for pattern in patterns))


_names_an_identifier = _any_of(content_keys.LABEL)
_names_a_program = _any_of(_PROGRAM_KEY)
_names_a_user = _any_of(content_keys.USER_ID, _ACCOUNT_KEY)
