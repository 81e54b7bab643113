"""Recognises simple spans and log records that need no masking, without the cost of building a `Group`.

Most traffic is like that. Unless it is certain that nothing can change, the record takes the normal path, which
finds the segments that were read here in the cache.
"""

import re
from functools import lru_cache

from opentelemetry.proto.common.v1.common_pb2 import KeyValue
from opentelemetry.proto.logs.v1.logs_pb2 import LogRecord
from opentelemetry.proto.trace.v1.trace_pb2 import Span

from spansieve.detect.finding import PERSON
from spansieve.detect.labels import sql
from spansieve.mask import context, streams
from spansieve.mask.fields import NO_FIELD, Field, holds_fractions
from spansieve.mask.group import attribute_field
from spansieve.mask.propagation.in_span import ValueFinder
from spansieve.mask.reader import Reader
from spansieve.mask.segments import SegmentMasker
from spansieve.mask.split import SHORTEST
from spansieve_model import encoded, walk
from spansieve_model.key_patterns import KeyPatterns
from spansieve_model.values import has_key_index

_LONGEST_KEY = 64
_REMEMBERED = 4096
_MAY_HOLD_MORE = re.compile(r"""[\[{"']""")  # JSON or printed chunks, in which a value can be split or escaped


class FastPath:
    def __init__(self, segments: SegmentMasker, dropped: KeyPatterns) -> None:
        self._segment, self._dropped = segments.segment, dropped
        self._is_clean, self._detector = segments.is_clean, segments.detector
        self._longest = min(SHORTEST - 1, segments.limit // 4)  # a longer text would be split or cut
        self._field = lru_cache(4096)(self._simple_field)
        self._name = lru_cache(_REMEMBERED)(self._text)
        self._harmless: tuple[set[bytes], set[bytes]] = set(), set()  # serialised attributes: of spans, of logs

    def span(self, span: Span) -> list[KeyValue] | None:
        """The attributes that need masking, if the rest of the span cannot change. Otherwise None.

        That is none, or one whose whole value is personal and occurs nowhere else, such as a client's address."""
        if span.events or span.links or not self._fields(span):
            return None
        pairs = span.attributes[:]
        if (first := self._first_to_mask(pairs, of_log=False)) is None:
            return []
        rest = pairs[first + 1 :]
        if self._first_to_mask(rest, of_log=False) is not None:
            return None
        return [pairs[first]] if self._stands_alone(span, pairs[first], pairs[:first] + rest) else None

    def _stands_alone(self, span: Span, pair: KeyValue, others: list[KeyValue]) -> bool:
        text = pair.value.string_value
        if not 0 < len(text) <= self._longest or (field := self._field_of(pair)) is None:
            return False
        segment = self._segment(text, field, Reader.string, None)
        if segment.left(text) or PERSON in segment.types:  # a name may be the assistant's own
            return False
        texts = [pair.key, *[getattr(holder, name) for holder, name, _ in walk.text_fields(span)]]
        for other in others:
            texts += other.key, other.value.string_value or str(other.value.int_value)
        joined = "\0".join(texts)
        return not (_MAY_HOLD_MORE.search(joined) or ValueFinder(segment.detected).find(joined))

    def log(self, record: LogRecord) -> bool:
        """The caller must not use this for a record that follows a question, since the record may be the reply."""
        body = record.body.string_value
        if not body or record.event_name or streams.may_mark_a_chunk(body):
            return False
        is_harmless = self._first_to_mask(record.attributes[:], of_log=True) is None
        return is_harmless and self._text(body) and self._fields(record)

    def _fields(self, item: Span | LogRecord) -> bool:
        # The cut bounds the cache's keys. A text that was cut is still too long for the fast path.
        for holder, name, _ in walk.text_fields(item):  # noqa: SIM110  # a generator would double the cost
            if not self._name(getattr(holder, name)[:SHORTEST]):
                return False
        return True

    def _first_to_mask(self, pairs: list[KeyValue], of_log: bool) -> int | None:
        harmless = self._harmless[of_log]
        for at, pair in enumerate(pairs):
            if (whole := pair.SerializeToString()) not in harmless:
                if not self._attribute(pair, of_log):
                    return at
                if len(harmless) >= _REMEMBERED:
                    harmless.clear()
                if len(whole) <= SHORTEST:
                    harmless.add(whole)
        return None

    def _field_of(self, pair: KeyValue) -> Field | None:
        return None if len(pair.key) > _LONGEST_KEY or has_key_index(pair) else self._field(pair.key)

    def _attribute(self, pair: KeyValue, of_log: bool) -> bool:
        key, value = pair.key, pair.value
        if (field := self._field_of(pair)) is None:
            return False
        if of_log and (key in streams.MARKING_KEYS or key in context.ROLE_KEYS):  # these may mark a chunk or a speaker
            return False
        if text := value.string_value:
            return self._text(text, field, may_give_context=not of_log)
        if (kind := value.WhichOneof("value")) == "int_value":
            number = self._segment(str(value.int_value), field, Reader.number)
            return not (number.edits or number.unread)
        is_fraction = kind == "double_value" and not value.double_value.is_integer()
        return kind == "bool_value" or (is_fraction and not holds_fractions(field, self._detector.labels))

    def _text(self, text: str, field: Field = NO_FIELD, may_give_context: bool = False) -> bool:
        """A SQL query or a question changes how later texts are masked, so it passes only with `may_give_context`."""
        if not 0 < len(text) <= self._longest:
            return not text
        if self._is_clean(text, field) and (may_give_context or not sql.is_query(text)) and not encoded.may_be_in(text):
            return True
        segment = self._segment(text, field, Reader.string, None)
        return not (segment.edits or segment.unread) and (may_give_context or segment.after is None)

    def _simple_field(self, key: str) -> Field | None:
        (field, needs_others), own = attribute_field(key), self._segment(key, NO_FIELD, Reader.key)
        return None if needs_others or own.edits or own.unread or key in self._dropped else field
