"""The content modes `hash` and `drop`. They run before masking, so hidden text costs no detection."""

import re
from collections.abc import Callable, Iterable

import msgspec
from opentelemetry.proto.common.v1.common_pb2 import AnyValue
from opentelemetry.proto.logs.v1.logs_pb2 import LogRecord
from opentelemetry.proto.trace.v1.trace_pb2 import Span

from spansieve.config.keys import Key
from spansieve.config.mask import ContentSettings, Mode
from spansieve.mask.content_keys import CLASSES, known_classes
from spansieve.mask.not_content import URL_KEYS, describes_origin, is_sentence, is_sql_without_text, stays
from spansieve_model import walk
from spansieve_model.key_patterns import KeyPatterns
from spansieve_model.messages import SERVER_CALL, SERVER_RESULT, TOOL_CALL, TOOL_RESULT
from spansieve_model.placeholders import is_hashed
from spansieve_model.signals import Request, Signal
from spansieve_model.values import Pairs
from spansieve_semconv.attributes import GEN_AI_INPUT_MESSAGES, GEN_AI_OUTPUT_MESSAGES

_STRICTNESS: tuple[Mode, ...] = ("mask", "hash", "drop")
_ROLES = {"system": "system", "developer": "system", "user": "input", "assistant": "output", "tool": "tool_results"}
_PART_TYPES = dict.fromkeys((TOOL_CALL, SERVER_CALL), "tool_arguments")
_PART_TYPES |= dict.fromkeys((TOOL_RESULT, SERVER_RESULT), "tool_results")
_MESSAGES = (GEN_AI_INPUT_MESSAGES, GEN_AI_OUTPUT_MESSAGES)
_STRUCTURE = frozenset({"role", "type", "id", "name", "finish_reason", "modality", "mime_type"})
_QUERY = re.compile(r"(?<=[?#]).+", re.DOTALL)
_Object = dict[str, msgspec.Raw]


def is_sampled(trace_id: bytes, share: float, key: Key) -> bool:
    """Whether this trace keeps its masked text. Every replica with the same key picks the same traces."""
    return share > 0 and any(trace_id) and int(key.digest("share", trace_id)[:8], 16) < share * 2**32


class ContentFilter:
    def __init__(self, settings: ContentSettings, key: Key, kept: KeyPatterns, at_least: Mode = "mask") -> None:
        self._modes = {name: _strictest([getattr(settings, name) or settings.default, at_least]) for name in CLASSES}
        self._unknown = _strictest([*self._modes.values(), settings.default])
        self._key = key
        self._kept = kept
        self._spares_other_spans = settings.other_spans == "mask"
        self.hides_anything = self._unknown != "mask"

    def hide(self, item: Span | LogRecord, is_llm: bool) -> None:
        """With `other_spans: mask`, an ordinary span loses only its status message and known content attributes."""
        everything = is_llm or isinstance(item, LogRecord) or not self._spares_other_spans
        for part in walk.parts(item):
            self.hide_attributes(part.attributes, everything=everything)
            for holder, name, _ in walk.text_fields(part) if everything else ():
                # A name cannot be dropped, so one that is a sentence is hashed in both modes.
                if is_sentence(text := getattr(holder, name)) and not is_sql_without_text(text):
                    setattr(holder, name, self._hashed(text))
        if isinstance(item, LogRecord):
            if item.body.WhichOneof("value") and not self._hide_value(item.body, self._unknown):
                item.ClearField("body")
        elif item.status.message:
            item.status.message = self._hashed(item.status.message) if self._unknown == "hash" else ""

    def hide_origins(self, signal: Signal, request: Request) -> None:
        """Resources and scopes can hold content too, such as a prompt on the command line."""
        for outer in getattr(request, signal.resources_field):
            for origin in (outer.resource, *(each.scope for each in getattr(outer, signal.scopes_field))):
                self.hide_attributes(origin.attributes, everything=True, stays=describes_origin)

    def hide_attributes(
        self, pairs: Pairs, *, everything: bool, stays: Callable[[str, AnyValue], bool] = stays
    ) -> None:
        dropped = []
        for index, pair in enumerate(pairs):
            key, value = pair.key, pair.value
            if key in self._kept:
                continue
            if classes := known_classes(key):
                modes = {self._modes[name] for name in classes}
                if len(modes) > 1 and key in _MESSAGES and self._hide_parts(value):
                    continue
                mode = _strictest(modes)
            elif not everything or (self._hide_query(value) if key in URL_KEYS else stays(key, value)):
                continue
            else:
                mode = self._unknown
            if not self._hide_value(value, mode):
                dropped.append(index)
        for index in reversed(dropped):
            del pairs[index]

    def _hide_query(self, url: AnyValue) -> bool:
        """Hash or drop a URL's query. Returns False, and changes nothing, if the whole URL must be hidden."""
        if not url.string_value or is_sentence(_QUERY.sub("", url.string_value).rstrip("?#")):
            return False
        is_hash = self._unknown == "hash"
        url.string_value = _QUERY.sub(lambda query: self._hashed(query[0]) if is_hash else "", url.string_value)
        return True

    def _hide_value(self, value: AnyValue, mode: Mode) -> bool:
        """Hash the value if the mode says so. Returns False if the caller must drop it."""
        if mode == "hash" and value.HasField("string_value"):
            value.string_value = self._hashed(value.string_value)
        elif mode == "hash":
            value.string_value = self._key.hashed(value.SerializeToString(deterministic=True))
        return mode != "drop"

    def _hashed(self, text: str) -> str:
        return text if not text or is_hashed(text) else self._key.hashed(text)

    def _hide_parts(self, value: AnyValue) -> bool:
        """Give each part of standard messages the mode of its class. False if the value has another shape.

        The JSON is read raw, so that what stays keeps its bytes.
        """
        try:
            messages = msgspec.json.decode(value.string_value, type=list[_Object])
            value.string_value = msgspec.json.encode([self._message(each) for each in messages]).decode()
        except (ValueError, KeyError, RecursionError):
            return False
        return True

    def _message(self, message: _Object) -> dict[str, object]:
        by_role = _ROLES.get(msgspec.json.decode(message["role"], type=str), "")
        parts = []
        for part in msgspec.json.decode(message["parts"], type=list[_Object]):
            content_class = _PART_TYPES.get(msgspec.json.decode(part["type"], type=str), by_role)
            parts.append(self._members(part, self._modes.get(content_class, self._unknown)))
        others = {key: raw for key, raw in message.items() if key != "parts"}
        return self._members(others, self._unknown) | {"parts": parts}

    def _members(self, members: _Object, mode: Mode) -> dict[str, object]:
        kept: dict[str, object] = {}
        for key, raw in members.items():
            text = str(raw, "utf-8")
            if mode == "mask" or (key in _STRUCTURE and text[0] == '"' and not is_sentence(text)):
                kept[key] = raw
            elif mode == "hash":
                kept[key] = self._hashed(msgspec.json.decode(raw) if text[0] == '"' else text)
        return kept


def _strictest(modes: Iterable[Mode]) -> Mode:
    return max(modes, key=_STRICTNESS.index)
