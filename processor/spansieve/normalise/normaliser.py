"""The steps of the normalise stage, in order."""

from functools import lru_cache

from opentelemetry.proto.trace.v1.trace_pb2 import Span

from spansieve.config.normalise import NormaliseSettings
from spansieve.normalise import classify, events, outcome, tokens
from spansieve.normalise.convert import CONVERTERS, RESHAPERS
from spansieve.normalise.dialects import DIALECTS, NAMES, SHARED, gen_ai
from spansieve.normalise.drop_source import drop_carried
from spansieve.normalise.mapping import BAD_VALUE, AttributeMapping, Dialect
from spansieve_model import Kind, Record
from spansieve_model.json_values import as_text, open_json
from spansieve_model.kind import CALLS, KINDS, Role
from spansieve_model.placeholders import CUT, is_hidden
from spansieve_semconv import attributes as attr
from spansieve_semconv.enums import Operation

_SIGNATURE_KEYS = frozenset(key for dialect in DIALECTS for key in dialect.signature_keys)
_MESSAGES = (attr.GEN_AI_INPUT_MESSAGES, attr.GEN_AI_OUTPUT_MESSAGES)
_LONGEST_REMEMBERED = 256_000


class Normaliser:
    def __init__(self, settings: NormaliseSettings) -> None:
        self._drop_source = settings.drop_source

    def __call__(self, record: Record) -> None:
        if is_plainly_ordinary(record):
            record.kind = Kind.NOT_LLM
            return
        signature_keys = _SIGNATURE_KEYS.intersection(record.attributes)
        dialects = [each for each in _with_signature(signature_keys) if not each.confirms or each.confirms(record)]
        if not dialects and not classify.speaks_gen_ai(record):
            record.kind = Kind.OTHER_LLM if classify.carries_new_scores(record) else Kind.NOT_LLM
            return
        record.kind = Kind.OTHER_LLM
        operation = None
        if isinstance(record.message, Span) and (operation := classify.operation(record, dialects)):
            record.kind = KINDS[operation]
            if record.attributes.get(attr.GEN_AI_OPERATION_NAME) != operation:
                record.replace(attr.GEN_AI_OPERATION_NAME, str(operation))
        elif isinstance(record.message, Span) and KINDS.get(record.text(attr.GEN_AI_OPERATION_NAME)) in CALLS:
            record.put(attr.SPANSIEVE_TWIN, True)  # it has a call's operation, but must not count as a call
        record.facts.role = next(filter(None, (each.role(record) for each in dialects if each.role)), Role.NONE)
        # A record that has been through a sidecar is only classified, because its masked content would be misread.
        if attr.SPANSIEVE_CHECKED not in record.attributes:
            dialects += [dialect for dialect in DIALECTS if dialect.adds_to(record) and dialect not in dialects]
            self._translate(record, [*dialects, SHARED], operation)
        record.session = next(filter(None, (each.session(record) for each in dialects if each.logged_calls)), "")
        record.dialects = tuple(NAMES[dialect] for dialect in dialects) or (NAMES[SHARED],)
        if record.kind is not Kind.MODEL:
            tokens.set_aside(record)

    def _translate(self, record: Record, dialects: list[Dialect], operation: str | None) -> None:
        kind = record.kind
        # A log record with a call's details or messages is translated like the call, but never counted as a call.
        is_model_call = kind is Kind.MODEL or events.log_name(record) in gen_ai.CALL_EVENTS
        record.kind = Kind.MODEL if is_model_call else kind
        try:
            for dialect in dialects:
                if dialect.repair:
                    dialect.repair(record)
            had_answer = attr.GEN_AI_OUTPUT_MESSAGES in record.attributes
            _retype(record)
            mappings = _mappings(tuple(dialects), record.kind, operation, usage=not tokens.is_set_aside(record))
            for mapping in mappings:
                if mapping.raises or mapping.target not in record.attributes:
                    mapping.apply(record)
            tokens.make_inclusive(record, dialects)
            outcome.settle(record, dialects, is_model_call=is_model_call)
            if not had_answer:  # the app's own messages keep their bytes
                outcome.add_finish_reasons(record)
            if self._drop_source:
                drop_carried(record, mappings)
        finally:
            record.kind = kind


def is_plainly_ordinary(record: Record) -> bool:
    """The fast path: True if the keys alone show that this is not an LLM record. False means unknown."""
    message = record.message
    if message.dropped_attributes_count or (message.events if isinstance(message, Span) else message.event_name):
        return False
    for pair in message.attributes[:]:
        if (key := pair.key) in _SIGNATURE_KEYS or key.startswith("gen_ai.") or key == events.EVENT_NAME:
            return False
    return True


@lru_cache(maxsize=256)
def _with_signature(signature_keys: frozenset[str]) -> list[Dialect]:
    return [dialect for dialect in DIALECTS if dialect.signature_keys & signature_keys]


@lru_cache(maxsize=256)
def _mappings(dialects: tuple[Dialect, ...], kind: Kind, operation: str | None, usage: bool) -> list[AttributeMapping]:
    mappings = [mapping for dialect in dialects for mapping in dialect.mappings if kind in mapping.on]
    if operation == Operation.EMBEDDINGS:  # its texts and vectors are not messages
        mappings = [mapping for mapping in mappings if mapping.target not in _MESSAGES]
    if not usage:  # the counts were set aside, and must not be copied from the library's keys again
        mappings = [mapping for mapping in mappings if not mapping.target.startswith(tokens.USAGE)]
    return mappings


def _retype(record: Record) -> None:
    """Give the standard keys that the app sent their standard types. A value that is already right keeps its bytes."""
    for key in [key for key in record.attributes if key in CONVERTERS]:
        value = record.attributes[key]
        if value is None or is_hidden(value):
            continue
        try:
            typed = _reshaped(record, key) if key in RESHAPERS else CONVERTERS[key](value)
        except BAD_VALUE:
            continue
        if typed is not None and (type(typed) is not type(value) or typed != value):
            record.replace(key, typed)


def _reshaped(record: Record, key: str) -> str:
    value = record.attributes[key]
    if key == attr.GEN_AI_TOOL_DEFINITIONS and isinstance(value, str) and len(value) <= _LONGEST_REMEMBERED:
        return _definitions(value)
    return _in_shape(key, value, record.parsed(key))


@lru_cache(maxsize=16)
def _definitions(text: str) -> str:
    """Cached, because every call of an agent sends the same tool definitions."""
    return _in_shape(attr.GEN_AI_TOOL_DEFINITIONS, text, open_json(text))


def _in_shape(key: str, value: object, opened: object) -> str:
    if isinstance(value, str) and not isinstance(opened, str | list | dict):
        opened = value  # the text "42" is not a number
    shaped = RESHAPERS[key](opened)
    if shaped is None or shaped is opened or (isinstance(value, str) and CUT in value):
        return as_text(value)
    return as_text(shaped)
