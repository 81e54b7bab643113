"""Masks the texts of one span, log record, resource, scope or data point together, so that they share found values."""

import re
from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import Any

import msgspec
from opentelemetry.proto.common.v1.common_pb2 import AnyValue, KeyValue

from spansieve.detect.detector import ASSISTANTS_NAME
from spansieve.detect.labels import sql
from spansieve.mask import assistant, context, fields, streams
from spansieve.mask.blobs import OPAQUE, of_encoded
from spansieve.mask.chunks import spread
from spansieve.mask.columns import HEADER_KEYS
from spansieve.mask.context import NO_CONTEXT, Context
from spansieve.mask.edits import Edit, apply
from spansieve.mask.fields import NO_FIELD, Field
from spansieve.mask.map_keys import UniqueKeys
from spansieve.mask.reader import Reader
from spansieve.mask.segments import Read, Segment, SegmentMasker
from spansieve.mask.streams import Stream
from spansieve.normalise.dialects import names, pattern
from spansieve.normalise.mapping import Use
from spansieve_model import encoded
from spansieve_model.key_patterns import KeyPatterns
from spansieve_model.placeholders import UNMASKABLE
from spansieve_model.shorten import shorten
from spansieve_model.values import Pairs, has_key_index

_LONGEST_REMEMBERED_KEY = 256
_QUERIES = ("db.query.text", "db.statement")
_PARAMETERS = re.compile(r"db\.(?:[\w.]+\.)?(?:parameters|params|values|parameter\.\$?(\d{1,4}))")
_RESULT = re.compile(rf"(?:.*[._])?(?:result|response|output|{pattern(names(Use.RESULT)).pattern})")


@lru_cache(maxsize=4096)
def attribute_field(key: str) -> tuple[Field, bool]:
    """The key's field, and whether reading its value depends on other attributes. Cached fields compare quickly."""
    return Field(key), bool(context.flat(key) or _PARAMETERS.fullmatch(key) or _RESULT.fullmatch(key))


class Group:
    """Add the texts, then call `mask`. A `location` says where a text is, for `spansieve scan` to print."""

    def __init__(self, segments: SegmentMasker, kept: KeyPatterns, dropped: KeyPatterns) -> None:
        self._segments, self._kept, self._dropped = segments, kept, dropped
        # For each text: the message and field that hold it, its location, its segments, and whether it was cut.
        self._texts: list[tuple[Any, str | int, str, list[str | Segment], bool]] = []
        self._maps: list[tuple[Pairs, list[Segment]]] = []
        self._raw: dict[Segment, str] = {}
        self._results: dict[Segment, Segment] = {}
        self._streams: list[tuple[Stream, Segment]] = []
        self._streamed: set[int] = set()  # the `id` of each value that belongs to a stream
        self.is_embedding_call = False
        self.changed: list[Segment] = []  # what `mask` returned
        self.context: Context | None = None  # the open question or the query's columns, for the next text

    def add_text(self, holder: Any, name: str, location: str, field: Field = NO_FIELD) -> None:
        if text := getattr(holder, name):
            self._add_string(holder, name, location, text, field)

    def add_texts(self, texts: Any, location: str) -> None:
        for index, text in enumerate(texts):
            self._add_string(texts, index, location, text, NO_FIELD)

    def add_attributes(self, pairs: Pairs, speaker: str = "") -> None:
        """Several attributes may hold copies of the same messages, so each one is read from the same context."""
        kept, dropped = self._kept, self._dropped
        dropped.remove_from(pairs)
        keys, later = [], []
        before = after = self.context
        for pair in pairs:
            keys.append(segment := self._key(pair))
            location = apply(key := self._raw[segment], segment.edits)
            if kept and key in kept:
                continue
            field, waits = attribute_field(key) if len(key) <= _LONGEST_REMEMBERED_KEY else (Field(key), False)
            if waits:
                later.append((pair.value, location, field))
                continue
            self.add_value(pair.value, location, field, speaker if speaker and context.is_said(key) else "")
            if self.context is not before:
                after, self.context = self.context if self.context != before else after, before
        self.context = after
        if later:
            self._add_dependants(pairs, later, speaker)
        self._maps.append((pairs, keys))

    def add_stream(self, stream: Stream) -> None:
        """Call this before adding the attributes that hold the stream's values. Those values are then skipped."""
        if stream.key in self._kept or stream.key in self._dropped:
            return
        texts = [self._segments.within_limit(value.string_value) for value in stream.values]
        for value, text in zip(stream.values, texts, strict=True):
            value.string_value = text
        if stream.is_structured:
            segment = self._segment("\n".join(texts), Field(stream.key), Reader.string)
        else:
            segment = self._segment(msgspec.json.encode(texts).decode(), Field(stream.key), Reader.stream)
        self._streams.append((stream, segment))
        self._streamed.update(map(id, stream.values))

    def add_value(self, value: AnyValue, location: str, field: Field = NO_FIELD, speaker: str = "") -> None:
        kind = value.WhichOneof("value")
        if kind == "string_value":
            if not (self._streamed and id(value) in self._streamed):
                self._add_string(value, kind, location, value.string_value, field, speaker)
        elif kind == "int_value" or (kind == "double_value" and value.double_value.is_integer()):
            number = self._segment(str(int(getattr(value, kind))), field, Reader.number)
            self._texts.append((value, "string_value", location, [number], False))
        elif kind == "double_value":
            if fields.holds_fractions(field, self._segments.detector.labels):
                number = self._segment(repr(value.double_value), field, Reader.string)
                self._texts.append((value, "string_value", location, [number], False))
        elif found := encoded.of_value(value, field.key, self.is_embedding_call):
            value.string_value = of_encoded(found, self._segments.key)
        elif kind == "array_value":
            self._add_items(value.array_value.values, location, field, speaker)
        elif kind == "kvlist_value":
            self._add_members(value.kvlist_value.values, location, field, speaker)
        elif kind == "bytes_value" and (data := value.bytes_value):
            value.string_value = self._segments.key.blob(OPAQUE, len(data), data)
        elif kind == "string_value_strindex":  # only profiles have the table that this points into
            value.Clear()

    def mask(self) -> list[Segment]:
        """Write the masked texts back. Returns each segment that changed or was in an unread language, once per use."""
        raw = self._raw
        self._results = results = dict(zip(raw, self._segments.propagate(raw), strict=True))
        if ASSISTANTS_NAME not in self._segments.detector.disabled:
            assistant.spare_own_name(results, raw, ((text[2], text[3]) for text in self._texts))
        for stream, segment in self._streams:
            self._write_stream(stream, raw[segment], results[segment].edits)
        changed = {segment: result for segment, result in results.items() if result.edits or result.unread}
        uses: list[Any] = [segment for _, segment in self._streams]
        for holder, name, _, parts, was_cut in self._texts:
            if not was_cut and changed.keys().isdisjoint(parts):
                continue
            uses += parts
            text = "".join([part if isinstance(part, str) else apply(raw[part], results[part].edits) for part in parts])
            text = shorten(text, self._segments.limit)  # placeholders can be longer than what they replace
            if isinstance(name, int):
                holder[name] = text
            else:
                setattr(holder, name, text)
        for pairs, keys in self._maps:
            if not changed.keys().isdisjoint(keys):
                uses += keys
                self._write_keys(pairs, keys)
        self.changed = [changed[each] for each in uses if each in changed]
        return self.changed

    def edits(self) -> Iterator[tuple[str, Edit]]:
        """Each replacement that `mask` made, with its location."""
        for _, _, location, parts, _ in self._texts:
            segments = (part for part in parts if not isinstance(part, str))
            yield from ((location, edit) for each in segments for edit in self._results[each].edits)
        for stream, segment in self._streams:
            yield from ((stream.key, edit) for edit in self._results[segment].edits)
        for _, keys in self._maps:
            yield from (("key", edit) for key in keys for edit in self._results[key].edits)

    def _add_string(
        self, holder: Any, name: str | int, location: str, text: str, field: Field, speaker: str = ""
    ) -> None:
        fitting = self._segments.readable(text)
        before = (self.context or NO_CONTEXT)._replace(speaker=speaker) if speaker else self.context
        parts: list[str | Segment]
        if self.is_embedding_call and "[" in text:
            parts = [self._segment(fitting, field, Reader.embedded, before)]
        else:
            parts, self.context = self._segments.of_string(fitting, field, before, self._raw)
        self._texts.append((holder, name, location, parts, fitting is not text))

    def _add_dependants(self, pairs: Pairs, later: list[tuple[AnyValue, str, Field]], speaker: str) -> None:
        """Add attributes that depend on others: a query's result and parameters, and messages spread over many keys."""
        columns = self.context.columns if self.context else ()
        flat: list[tuple[tuple[tuple[str, int], bool], tuple[AnyValue, str, Field]]] = []
        bound: tuple[str, ...] | None = None
        for value, location, field in later:
            if place := context.flat(field.key):
                flat.append((place, (value, location, field)))
            elif parameter := _PARAMETERS.fullmatch(field.key):
                if bound is None:
                    query = next((pair.value.string_value for pair in pairs if pair.key in _QUERIES), "")
                    bound, first = sql.bound_columns(query), not any(each.key.endswith(".0") for each in pairs)
                column = bound[int(parameter[1]) - first :][:1] if parameter[1] else ()
                self.context = Context(columns=bound) if bound else None
                self.add_value(value, location, Field(column[0]) if any(column) else field)
            elif speaker:
                self.add_value(value, location, field, speaker)
            else:
                before, self.context = self.context, Context(columns=columns) if columns else None
                self.add_value(value, location, field)
                self.context = before
        roles = {message: context.speaker_of(each[0].string_value) for (message, is_role), each in flat if is_role}
        flat.sort(key=lambda each: each[0][0])
        for stream in streams.of_flat_answers([(place[0][0], each[0]) for place, each in flat if not place[1]]):
            self.add_stream(stream)
        for (message, is_role), each in flat:
            self.add_value(*each, speaker="" if is_role else roles.get(message) or "")

    def _add_items(self, items: Sequence[AnyValue], location: str, field: Field, speaker: str) -> None:
        if len(items) > 1 and (stream := streams.of_items(items, field.key)):
            self.add_stream(stream)
        columns = self.context.columns if self.context and self.context.columns else ()
        named = [Field(column, "", frozenset(columns)) for column in columns if len(columns) == len(items)]
        previous, has_fractions = "", fields.holds_fractions(field, self._segments.detector.labels)
        passwords = (
            fields.of_command([item.string_value for item in items[:64]]) if items and items[0].string_value else {}
        )
        for index, item in enumerate(items):
            if item.double_value.is_integer() or has_fractions:  # other types read as 0.0
                text = item.string_value
                own = passwords.get(index) or (fields.after(previous, text, field) if previous else field)
                self.add_value(item, location, named[index] if named and not item.array_value.values else own, speaker)
                previous = text

    def _add_members(self, pairs: Pairs, location: str, outer: Field, speaker: str) -> None:
        keys = [self._key(pair) for pair in pairs]
        siblings = frozenset(self._raw[key] for key in keys)
        names = {pair.key: pair.value.string_value for pair in pairs} if siblings & fields.VALUE_KEYS else {}
        speaker = context.of_members(pairs, speaker) if not siblings.isdisjoint(context.ROLE_KEYS) else speaker
        before = self.context
        headers = (pair.value.array_value.values for pair in pairs if pair.key in HEADER_KEYS)
        headings = tuple(each.string_value for each in next(headers, ())) if siblings & HEADER_KEYS else ()
        for pair in pairs:
            field = Field(key := pair.key, outer.key, siblings)
            if key in fields.VALUE_KEYS:
                field = fields.named_by_sibling(names, outer if outer.key else field, self._segments.detector.labels)
            elif key == "data" and any(each.value.string_value == encoded.BUFFER for each in pairs[:3]):
                field = Field(encoded.BUFFER)
            if headings:
                self.context = before if key in HEADER_KEYS else Context(columns=headings)
            self.add_value(pair.value, location, field, speaker if context.passes_on(key) else "")
        self.context = before if headings else self.context
        self._maps.append((pairs, keys))

    def _write_stream(self, stream: Stream, raw: str, edits: Sequence[Edit]) -> None:
        if not edits:
            return
        if (masked := apply(raw, edits)) == UNMASKABLE:
            texts = [UNMASKABLE] * len(stream.values)
        elif stream.is_structured:
            texts = [value.string_value for value in stream.values]
            texts = list(map(apply, texts, spread(edits, texts, gap=1)))
        else:
            texts = msgspec.json.decode(masked)
        for value, text in zip(stream.values, texts, strict=True):
            value.string_value = shorten(text, self._segments.limit)

    def _key(self, pair: KeyValue) -> Segment:
        if has_key_index(pair):
            pair.key_strindex = 0
        key = pair.key
        if len(key) > _LONGEST_REMEMBERED_KEY // 4:
            key = pair.key = self._segments.within_limit(key)
        return self._segment(key, NO_FIELD, Reader.key)

    def _write_keys(self, pairs: Pairs, keys: list[Segment]) -> None:
        unique = UniqueKeys([self._raw[key] for key in keys])
        for pair, key in zip(pairs, keys, strict=False):
            if edits := self._results[key].edits:
                masked = apply(self._raw[key], edits)
                pair.key = shorten(masked + unique.suffix(self._raw[key], masked), self._segments.limit)

    def _segment(self, text: str, field: Field, read: Read, before: Context | None = None) -> Segment:
        self._raw[segment := self._segments.segment(text, field, read, before)] = text
        return segment
