"""The types that a dialect is written with. They say where a value is, and under which standard key it belongs."""

from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass, field
from enum import Enum, auto
from typing import Any, NamedTuple

from spansieve.normalise.convert import CONVERTERS, Convert
from spansieve_model import Kind, Record
from spansieve_model.json_values import dig
from spansieve_model.kind import Role
from spansieve_model.placeholders import is_hidden
from spansieve_semconv import attributes as attr

ANY_KIND = frozenset(Kind)
_MODELS = (attr.GEN_AI_REQUEST_MODEL, attr.GEN_AI_RESPONSE_MODEL)
# The kinds of span that get a standard key, by the key's prefix. Any other key is set only on model calls.
_BELONGS: dict[tuple[str, ...], Collection[Kind]] = {
    ("gen_ai.tool.call.", attr.GEN_AI_TOOL_NAME, attr.GEN_AI_TOOL_DESCRIPTION): {Kind.TOOL},
    ("gen_ai.retrieval.",): {Kind.RETRIEVAL},
    (attr.GEN_AI_AGENT_NAME,): {Kind.AGENT},
    # Pricing needs these keys, and some libraries record them only on the agent's span.
    ("gen_ai.usage.", "spansieve.cost.", attr.GEN_AI_PROVIDER_NAME, *_MODELS): {Kind.MODEL, Kind.AGENT},
    (attr.GEN_AI_CONVERSATION_ID, attr.USER_ID, attr.GEN_AI_PROMPT_NAME, attr.GEN_AI_PROMPT_VERSION): ANY_KIND,
}
# A span may hold a value of any shape. When reading a value raises one of these, only that value is skipped.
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


class Use(Enum):
    """What code outside a dialect may need a library's keys or names for. `dialects.names(use)` gives their union."""

    # For classify.py, when a span names no operation.
    MODEL = auto()
    PROVIDER = auto()
    EMBEDDING_MODEL = auto()
    RUN_WIDE = auto()  # a `gen_ai.*` key that is copied to every span of a run, even to its HTTP spans
    REQUEST_PREFIX = auto()
    USAGE_PREFIX = auto()
    MESSAGES_PREFIX = auto()
    EMBEDDINGS_PREFIX = auto()
    DOCUMENTS_PREFIX = auto()
    # For the rest of the normalise stage.
    TOTAL_TOKENS = auto()
    CONTROL_FLOW = auto()  # an exception class that pauses or hands over a run, and so is not a failure
    DURATION_MS = auto()  # of a logged call
    ERROR_MESSAGE = auto()  # of a logged call
    TURN_ID = auto()  # of a logged call
    SESSION_ID = auto()  # of a logged call
    REQUEST_ID = auto()  # of a logged call, and of its span
    # For `history: new`. HISTORY and SETUP are patterns, written as for `Dialect.content`.
    HISTORY = auto()  # a list of messages, or a request that contains such a list
    SETUP = auto()  # a system prompt or tool definitions
    FLAT_HISTORY = auto()  # the prefix of flattened messages
    FLAT_SETUP = auto()  # the prefix of flattened tool definitions
    # For masking, assembly and the console.
    ASSISTANT_EVENT = auto()  # a word in the name of an event that holds the assistant's text
    RESULT = auto()  # a key that may hold the rows that the span's SQL query returned
    UNNAMED_GRAPH = auto()  # the span name of a graph that the app has not named
    FRAMEWORK_PREFIX = auto()  # shows that a framework made the span, so the console may fold it


class Advice(NamedTuple):
    """The library's own fixes, by the name of the problem that `spansieve doctor` reports."""

    no_content: str = ""
    no_model: str = ""
    no_cache_count: str = ""
    overwritten: str = ""  # only for a library that writes its calls on the app's spans
    comes_first: bool = False  # the library also writes other libraries' keys, whose advice would be wrong for it


class Json:
    """A source that parses an attribute as JSON. With a path, it gives the field at that path."""

    def __init__(self, key: str, *path: str | int) -> None:
        self.key = key
        self.path = path

    def __call__(self, record: Record) -> Any:
        value = record.parsed(self.key)
        return dig(value, *self.path) if self.path else value


class Flat:
    """A source that rebuilds a flattened list from keys such as `prefix.0.message.role`."""

    def __init__(self, prefix: str, *, if_whole: bool = False) -> None:
        self.prefix = f"{prefix}."
        self._if_whole = if_whole

    def __call__(self, record: Record) -> list[Any] | None:
        if self._if_whole and record.message.dropped_attributes_count:  # SDKs keep 128 attributes by default
            return None
        tree = self.fields(record) or {}
        return [_as_lists(tree[index]) for index in sorted(filter(_is_index, tree), key=int)] or None

    def fields(self, record: Record) -> dict[str, Any] | None:
        """A source that rebuilds an object, not a list, from the keys under the prefix."""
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
    """Sets the standard key `target` from the first source that has a usable value. A source is a key or a function.

    `via` reshapes the source's value; the target's own converter then gives it the registry's type.
    A key that is already set keeps its value, except that a mapping with `raises` replaces a lower count.
    """

    def __init__(
        self, target: str, *sources: Source, via: Convert | None = None, on: Collection[Kind] = (), raises: bool = False
    ) -> None:
        self.target = target
        self.raises = raises
        self.sources = sources
        self.on = on or next((kinds for starts, kinds in _BELONGS.items() if target.startswith(starts)), {Kind.MODEL})
        # Pairs each source with its key, if it reads just one. `apply` can then quickly skip the absent keys.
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
                if self.raises and value > (record.number(self.target) or 0):
                    record.replace(self.target, value)
                record.put(self.target, value)
                return


@dataclass(frozen=True, slots=True, eq=False)
class Dialect:
    # Recognising a record.
    signature_keys: frozenset[str] = frozenset()  # any one of these keys shows that a record is in this dialect
    confirms: Callable[[Record], bool] | None = None  # a further test, if other software uses the signature keys too
    context: frozenset[str] = frozenset()  # weaker keys, which count only on a record that is an LLM record anyway
    operations: Mapping[str, Mapping[str, str]] = field(default_factory=dict)  # {key: {lower-case value: operation}}
    implies: str | Callable[[Record], str | None] | None = None  # the operation, if no key names it
    not_a_call: Callable[[Record], bool] | None = None  # true for a span that only looks like a call
    logged_calls: tuple[str, ...] = ()  # names of the log events that record a call or a prompt; each becomes a span

    # Translating it.
    mappings: tuple[AttributeMapping, ...] = ()
    repair: Callable[[Record], None] | None = None  # corrects values that the library wrote under standard keys
    cache_apart: Callable[[Record], bool] | None = None  # true if the input count leaves the cached tokens out
    failed: Callable[[Record], bool] | None = None  # detects a failure that the span's status may not show
    role: Callable[[Record], Role] | None = None

    # Masking it. Each string lists key patterns: regular expressions where "." is a dot, "*" any text and "#" an index.
    content: Mapping[tuple[str, ...], str] = field(default_factory=dict)  # by `Holds`; the first match counts
    metadata: str = ""  # keys that stay when content is hashed or dropped
    identifiers: str = ""  # keys that name a model, a tool or a program, and so not a person
    user_ids: str = ""

    names: Mapping[Use, str] = field(default_factory=dict)  # each string is a list, separated by spaces
    advice: Advice = field(default_factory=Advice)

    def session(self, record: Record) -> str:
        return next(filter(None, map(record.text, self.names.get(Use.SESSION_ID, "").split())), "")

    def adds_to(self, record: Record) -> bool:
        return not record.attributes.keys().isdisjoint(self.context)

    def operation(self, record: Record) -> str | None:
        """None if the library does not say. Empty if it says that the span is something else, such as a chain."""
        if implied := self.implies(record) if callable(self.implies) else self.implies:
            return implied
        for key, operations in self.operations.items():
            if key in record.attributes and isinstance(value := record.parsed(key), str):
                return operations.get(value.lower(), "")
        return None
