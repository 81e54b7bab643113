"""The words that a dialect is written in: where a value is, and which standard key it belongs under."""

from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass, field
from typing import Any

from spansieve.normalise.convert import CONVERTERS, Convert
from spansieve_model import Kind, Record
from spansieve_model.json_values import dig
from spansieve_model.kind import Role
from spansieve_model.placeholders import is_hidden
from spansieve_semconv import attributes as attr

ANY_KIND = frozenset(Kind)
_MODELS = (attr.GEN_AI_REQUEST_MODEL, attr.GEN_AI_RESPONSE_MODEL)
# The spans that a standard key is filled on, by how the key begins. Any other belongs on a model call.
_BELONGS: dict[tuple[str, ...], Collection[Kind]] = {
    ("gen_ai.tool.call.", attr.GEN_AI_TOOL_NAME, attr.GEN_AI_TOOL_DESCRIPTION): {Kind.TOOL},
    ("gen_ai.retrieval.",): {Kind.RETRIEVAL},
    (attr.GEN_AI_AGENT_NAME,): {Kind.AGENT},
    # What a price needs. An agent's span may be the only record of it.
    ("gen_ai.usage.", "spansieve.cost.", attr.GEN_AI_PROVIDER_NAME, *_MODELS): {Kind.MODEL, Kind.AGENT},
    (attr.GEN_AI_CONVERSATION_ID, attr.USER_ID, attr.GEN_AI_PROMPT_NAME, attr.GEN_AI_PROMPT_VERSION): ANY_KIND,
}
# A span may hold any shape, and a bad value costs only itself.
BAD_VALUE = (ValueError, TypeError, LookupError, AttributeError, ArithmeticError, RecursionError)
_DEEPEST_KEY = 12


class Holds:
    """The classes of content that a key can hold. `content` in the settings gives each class a mode."""

    SYSTEM, INPUT, OUTPUT, DOCUMENTS = ("system",), ("input",), ("output",), ("documents",)
    ARGUMENTS, RESULTS = ("tool_arguments",), ("tool_results",)
    VARIABLES = SYSTEM + INPUT
    ANSWER = OUTPUT + ARGUMENTS
    HISTORY = SYSTEM + INPUT + ANSWER + RESULTS
    ANYTHING = HISTORY + DOCUMENTS


class Json:
    """An attribute with its JSON opened, or a field inside it."""

    def __init__(self, key: str, *path: str | int) -> None:
        self.key = key
        self.path = path

    def __call__(self, record: Record) -> Any:
        value = record.parsed(self.key)
        return dig(value, *self.path) if self.path else value


class Flat:
    """A list that is spread over keys such as `prefix.0.message.role`, put together again."""

    def __init__(self, prefix: str, *, if_whole: bool = False) -> None:
        self.prefix = f"{prefix}."
        self._if_whole = if_whole

    def __call__(self, record: Record) -> list[Any] | None:
        if self._if_whole and record.message.dropped_attributes_count:  # SDKs keep 128 attributes by default
            return None
        tree = self.fields(record) or {}
        return [_as_lists(tree[index]) for index in sorted(filter(_is_index, tree), key=int)] or None

    def fields(self, record: Record) -> dict[str, Any] | None:
        """The same keys as an object."""
        tree: dict[str, Any] = {}
        for key in record.keys(self.prefix):
            *path, last = key.removeprefix(self.prefix).split(".", _DEEPEST_KEY)
            node = tree
            for step in path:
                node = node.setdefault(step, {})
                if type(node) is not dict:
                    break
            else:
                value = record.attributes[key]
                node.setdefault(last, dict(value) if type(value) is dict else value)
        return tree or None


def _is_index(step: str) -> bool:
    return len(step) < 10 and step.isdecimal()


def _as_lists(node: Any) -> Any:
    if type(node) is not dict:
        return node
    if all(map(_is_index, node)):
        return [_as_lists(node[index]) for index in sorted(node, key=int)]
    return {key: _as_lists(value) if type(value) is dict else value for key, value in node.items()}


Source = str | Callable[[Record], Any]


class AttributeMapping:
    """Fills `target`, unless it is there, from the first source that has a usable value.

    `via` reshapes the source's value; the target's own converter then gives it the registry's type.
    """

    def __init__(self, target: str, *sources: Source, via: Convert | None = None, on: Collection[Kind] = ()) -> None:
        self.target = target
        self.sources = sources
        self.on = on or next((kinds for starts, kinds in _BELONGS.items() if target.startswith(starts)), {Kind.MODEL})
        # The attribute that each source reads, where it is just one. Most are absent, and are skipped unread.
        self._keyed = [
            (each.key if isinstance(each, Json) else each if isinstance(each, str) else None, each) for each in sources
        ]
        self._via = via
        self._convert = CONVERTERS[target]

    def read(self, source: Source, record: Record) -> Any:
        try:
            value = record.attributes.get(source) if isinstance(source, str) else source(record)
            if value is None or is_hidden(value):
                return None
            value = self._via(value) if self._via else value
            return None if value is None else self._convert(value)
        except BAD_VALUE:
            return None

    def apply(self, record: Record) -> None:
        for key, source in self._keyed:
            if (key is None or key in record.attributes) and (value := self.read(source, record)) is not None:
                record.put(self.target, value)
                return


@dataclass(frozen=True, slots=True, eq=False)
class Dialect:
    # Any one of these keys shows that a span is in this dialect.
    signature_keys: frozenset[str] = frozenset()
    # For a library whose marks other software uses too: whether a marked record is its own.
    confirms: Callable[[Record], bool] | None = None
    # By key, the operation that each value (in lower case) stands for.
    operations: Mapping[str, Mapping[str, str]] = field(default_factory=dict)
    # The operation of a marked span, for a library that has no key for it.
    implies: str | Callable[[Record], str | None] | None = None
    mappings: tuple[AttributeMapping, ...] = ()
    # Keys that the library copies to every span of a run. They bring its fills to a span that is an LLM span anyway.
    context: frozenset[str] = frozenset()
    # Sees a span that has a call's standard operation although it is none.
    not_a_call: Callable[[Record], bool] | None = None
    # Puts right what the library writes under a standard key.
    repair: Callable[[Record], None] | None = None
    # Sees a failure that the span's status may not show.
    failed: Callable[[Record], bool] | None = None
    role: Callable[[Record], Role] | None = None
    # For a tool that logs its calls: the names of those events. Each is made a span of that name.
    logged_calls: tuple[str, ...] = ()

    # For masking. Each string lists patterns of keys, in which "." is a dot, "*" any text and "#" an index.
    content: Mapping[tuple[str, ...], str] = field(default_factory=dict)  # the first match counts
    metadata: str = ""  # stays when content is hashed or dropped
    labels: str = ""  # names a model, a tool or a program, and so no person
    user_ids: str = ""

    def adds_to(self, record: Record) -> bool:
        return not record.attributes.keys().isdisjoint(self.context)

    def operation(self, record: Record) -> str | None:
        """Empty for a span that the library names as something other than a call, such as a chain."""
        if implied := self.implies(record) if callable(self.implies) else self.implies:
            return implied
        for key, operations in self.operations.items():
            if key in record.attributes and isinstance(value := record.parsed(key), str):
                return operations.get(value.lower(), "")
        return None
