"""Recognises simple spans and log records that need no masking, without the cost of building a `Group`.

Most traffic is like that. Every method returns True only if nothing can change. Otherwise the record takes the normal
path, which finds the segments that were read here in the cache.
"""

from functools import lru_cache

from opentelemetry.proto.common.v1.common_pb2 import KeyValue
from opentelemetry.proto.logs.v1.logs_pb2 import LogRecord
from opentelemetry.proto.trace.v1.trace_pb2 import Span

from spansieve.detect.labels import sql
from spansieve.mask import context, streams
from spansieve.mask.fields import NO_FIELD, Field, holds_fractions
from spansieve.mask.group import attribute_field
from spansieve.mask.reader import Reader
from spansieve.mask.segments import SegmentMasker
from spansieve.mask.split import SHORTEST
from spansieve_model import encoded, walk
from spansieve_model.key_patterns import KeyPatterns
from spansieve_model.values import Pairs, has_key_index

_LONGEST_KEY = 64
_REMEMBERED = 4096


class FastPath:
    def __init__(self, segments: SegmentMasker, dropped: KeyPatterns) -> None:
        self._segment, self._dropped = segments.segment, dropped
        self._is_clean, self._detector = segments.is_clean, segments.detector
        self._longest = min(SHORTEST - 1, segments.limit // 4)  # a longer text would be split or cut
        self._field = lru_cache(4096)(self._simple_field)
        self._name = lru_cache(_REMEMBERED)(self._text)
        self._harmless: tuple[set[bytes], set[bytes]] = set(), set()  # serialised attributes: of spans, of logs

    def span(self, span: Span) -> bool:
        return (
            not (span.events or span.links) and self._fields(span) and self._attributes(span.attributes, of_log=False)
        )

    def log(self, record: LogRecord) -> bool:
        """The caller must not use this for a record that follows a question, since the record may be the reply."""
        body = record.body.string_value
        if not body or record.event_name or streams.may_mark_a_chunk(body):
            return False
        return self._attributes(record.attributes, of_log=True) and self._text(body) and self._fields(record)

    def _fields(self, item: Span | LogRecord) -> bool:
        # The cut bounds the cache's keys. A text that was cut is still too long for the fast path.
        for holder, name, _ in walk.text_fields(item):  # noqa: SIM110  # a generator would double the cost
            if not self._name(getattr(holder, name)[:SHORTEST]):
                return False
        return True

    def _attributes(self, pairs: Pairs, of_log: bool) -> bool:
        harmless = self._harmless[of_log]
        for pair in pairs[:]:
            if (whole := pair.SerializeToString()) not in harmless:
                if not self._attribute(pair, of_log):
                    return False
                if len(harmless) >= _REMEMBERED:
                    harmless.clear()
                if len(whole) <= SHORTEST:
                    harmless.add(whole)
        return True

    def _attribute(self, pair: KeyValue, of_log: bool) -> bool:
        key, value = pair.key, pair.value
        if len(key) > _LONGEST_KEY or has_key_index(pair) or (field := self._field(key)) is None:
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
