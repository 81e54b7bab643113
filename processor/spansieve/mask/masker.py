"""Masks every text of an OTLP request."""

import re
import sys
from collections.abc import Callable, Container, Iterator, Sequence
from functools import partial
from typing import Any

from opentelemetry.proto.common.v1.common_pb2 import KeyValueList
from opentelemetry.proto.logs.v1.logs_pb2 import LogRecord
from opentelemetry.proto.trace.v1.trace_pb2 import Span

from spansieve.config.counters import Count, Counters
from spansieve.config.keys import Key
from spansieve.config.settings import Policy
from spansieve.detect.detector import Detector
from spansieve.detect.finding import Candidate, Rule
from spansieve.mask import context, streams
from spansieve.mask.content import ContentFilter, is_sampled
from spansieve.mask.edits import Edit, apply, outside
from spansieve.mask.fast_path import FastPath
from spansieve.mask.fields import NO_FIELD, Field
from spansieve.mask.group import Group, attribute_field
from spansieve.mask.reader import Reader
from spansieve.mask.segments import Segment, SegmentMasker
from spansieve_model import Kind, Record, walk
from spansieve_model.cache import Budget, Cache, key_of
from spansieve_model.key_patterns import KeyPatterns
from spansieve_model.placeholders import PSEUDONYM, UNMASKABLE
from spansieve_model.signals import LOGS, Request, Signal
from spansieve_model.values import add_pairs
from spansieve_semconv.attributes import SERVICE_NAME, SPANSIEVE_PII_COUNT, SPANSIEVE_PII_TYPES, SPANSIEVE_PII_UNREAD

_RULES = {"BLOB": "blob", "CONTENT": "unread_script", "UNMASKABLE": ""}
_UNTYPED = re.compile(f"<({'|'.join(_RULES)})")
_PROGRAM_NAME = Field(SERVICE_NAME)  # scanned for everything but people's names


class Masker:
    def __init__(
        self, policy: Policy, key: Key, counters: Counters, detector: Detector, budget: Budget | None = None
    ) -> None:
        budget = budget or Budget(policy.mask.cache_mb * 1e6)
        self._key = key
        self._counters = counters
        self._share = policy.content.masked_share
        kept, self._dropped = KeyPatterns(policy.mask.keep_keys), KeyPatterns(policy.mask.drop_keys)
        self._kept = kept
        self._content = ContentFilter(policy.content, key, kept)
        self._content_when_behind = ContentFilter(policy.content, key, kept, at_least="hash")
        self._segments = self._pseudonymising = SegmentMasker(policy.mask, key, detector, counters, budget)
        if policy.mask.operators:
            pseudonyms_only = policy.mask.model_copy(update={"operators": {}})
            self._pseudonymising = SegmentMasker(pseudonyms_only, key, detector, counters, budget)
        self._new_group = partial(Group, self._segments, kept, self._dropped)
        self._fast_path = FastPath(self._segments, self._dropped)
        self._types: Cache[str] = Cache(budget)
        self._unchanged: Cache[bool] = Cache(budget)

    def mask(self, signal: Signal, request: Request, records: Sequence[Record], hide_content: bool = False) -> None:
        """Mask in place. `records` are the request's spans or log records; `hide_content` turns `mask` into `hash`."""
        request.DiscardUnknownFields()
        content = self._content_when_behind if hide_content else self._content
        for record in records if content.hides_anything else ():
            if hide_content or not is_sampled(record.message.trace_id, self._share, self._key):
                record.facts.hidden = record.kind is not Kind.NOT_LLM
                content.hide(record.message, is_llm=record.facts.hidden)
        if self._content.hides_anything and self._share < 1:  # sampled and other traces share one resource
            self._content.hide_origins(signal, request)
        by_item = {id(record.message): record for record in records}
        embedding_calls = {at for at, record in by_item.items() if record.kind is Kind.MODEL and record.is_embedding}
        for group, item in self._groups(signal, request, embedding_calls):
            changed = group.mask()
            if changed:
                self._count(changed, item)
            if changed and (owner := by_item.get(id(item))) and (owner.session or any(owner.message.trace_id)):
                owner.facts.fingerprints = self._segments.fingerprints(changed, owner.kind is not Kind.NOT_LLM)
                owner.facts.kind = owner.kind if owner.kind is Kind.NOT_LLM else owner.facts.kind
        self._segments.count_lookups()

    def mask_text(self, text: str) -> str:
        texts, group = [text], self._new_group()
        group.add_texts(texts, "text")
        group.mask()
        return texts[0]

    def mask_attribute(self, key: str, text: str) -> str | None:
        pairs, group = KeyValueList().values, self._new_group()
        add_pairs(pairs, {key: text})
        if self._content.hides_anything and self._share < 1:
            self._content.hide_attributes(pairs, everything=True)
        group.add_attributes(pairs)
        group.mask()
        return pairs[0].value.string_value if pairs else None

    def to_types(self, text: str) -> str:
        """The text with each personal value replaced by its type alone, which makes it the same for every customer."""
        if (reduced := self._types.get(known_as := key_of(text))) is None:
            text = self._pseudonymising.within_limit(text)
            reduced = PSEUDONYM.sub(r"<\1>", apply(text, _alone(self._pseudonymising, text).edits))
            if UNMASKABLE not in reduced:
                self._types.put(known_as, reduced, sys.getsizeof(reduced))
        return reduced

    def locate(self, text: str) -> list[Edit]:
        """The personal values that masking would replace in one text. A failure is reported as the type UNMASKABLE."""
        return list(filter(None, map(_typed, _alone(self._segments, text).edits)))

    def suppressed(self, text: str) -> list[tuple[Candidate, str]]:
        """The candidates in one text that stay readable, each with its reason."""
        masked = [edit[:2] for edit in _alone(self._segments, text).edits]
        return [each for each in self._segments.detector.suppressed(text) if any(outside(text, *each[0][:2], masked))]

    def explain(self, signal: Signal, request: Request) -> Iterator[tuple[str, str, str, str]]:
        """The key, type, rule and raw value of each value that masking replaces. It modifies the request."""
        for group, _ in self._groups(signal, request):
            group.mask()
            typed = ((key, _typed(edit)) for key, edit in group.edits())
            yield from ((key, edit.type, edit.rule.id, edit.raw) for key, edit in typed if edit)

    def _groups(
        self, signal: Signal, request: Request, embedding_calls: Container[int] = ()
    ) -> Iterator[tuple[Group, Span | LogRecord | None]]:
        """Yield a group for each resource, scope, item and data point. Groups do not share found values."""
        for resource in getattr(request, signal.resources_field):
            yield from self._of_origin(resource, resource.resource, _of_resource)
            for scope in getattr(resource, signal.scopes_field):
                yield from self._of_origin(scope, scope.scope, _of_scope)
                if signal is LOGS:
                    yield from self._of_logs(scope.log_records)
                    continue
                for item in getattr(scope, signal.items_field):
                    if isinstance(item, Span):
                        if group := self._of_span(item, id(item) in embedding_calls):
                            yield group, item
                    else:
                        yield _add_parts(self._new_group(), [item]), None
                        for point in walk.data_points(item):
                            yield _add_parts(self._new_group(), walk.parts(point)), None

    def _of_span(self, span: Span, is_embedding_call: bool) -> Group | None:
        streams.cut_chunk_span(span, self._kept)
        self._dropped.remove_from(span.attributes)  # now, or the fast path would not apply
        pairs = None if is_embedding_call else self._fast_path.span(span)
        if pairs == []:
            return None
        group = self._new_group()
        group.is_embedding_call = is_embedding_call
        if pairs is None or pairs[0].key in self._kept:
            return _of_span(group, span)
        group.add_value(pairs[0].value, pairs[0].key, attribute_field(pairs[0].key)[0])
        return group

    def _of_origin(self, outer: Any, origin: Any, fill: Callable[[Group, Any], Group]) -> Iterator[tuple[Group, None]]:
        """Every request of a sender repeats its resource and scope, so those that stay as they are get remembered."""
        sent = origin.SerializeToString()
        if not self._unchanged.get(known_as := (fill, outer.schema_url, sent)):
            yield (group := fill(self._new_group(), outer)), None
            if not group.changed and origin.SerializeToString() == sent and outer.schema_url == known_as[1]:
                self._unchanged.put(known_as, True, len(sent) + len(outer.schema_url))

    def _of_logs(self, records: Sequence[LogRecord]) -> Iterator[tuple[Group, LogRecord | None]]:
        """Records are read in order, because one may hold a question and a later one of its trace the reply."""
        for stream in streams.of_bodies(records):
            group = self._new_group()
            group.add_stream(stream)
            yield group, None
        left: dict[bytes, context.Context | None] = {}
        for record in records:
            if not (left and left.get(record.trace_id)) and self._fast_path.log(record):
                continue
            streams.cut_logged_chunk(record)
            group = self._new_group()
            group.context = left.get(record.trace_id)
            yield _of_log(group, record), record
            left[record.trace_id] = context.Context(group.context.dialogue) if group.context else None

    def _count(self, changed: list[Segment], item: Span | LogRecord | None) -> None:
        types: dict[str, int] = {}
        unread: set[str] = set()
        for each in changed:
            unread.update(each.unread)
            for type, count in each.types.items():
                types[type] = types.get(type, 0) + count
            if each.failures:
                self._counters.add(Count.UNMASKABLE, amount=each.failures)
        for type, count in types.items():
            self._counters.add(Count.MASKED, type, count)
        for script in unread:
            self._counters.add(Count.UNREAD, script)
        if (types or unread) and item is not None:
            present = {pair.key for pair in item.attributes[:]}
            summary = {
                SPANSIEVE_PII_COUNT: sum(types.values()),
                SPANSIEVE_PII_TYPES: ",".join(sorted(types)),
                SPANSIEVE_PII_UNREAD: ",".join(sorted(unread)),
            }
            absent = (key for key in summary if summary[key] and key not in present and key not in self._dropped)
            add_pairs(item.attributes, {key: summary[key] for key in absent})


def _typed(edit: Edit) -> Edit | None:
    """Gives a blob, a hashed text or a failure the name in its placeholder as its type."""
    if edit.type:
        return edit
    name = _UNTYPED.search(edit.replacement)
    return edit._replace(type=name[1], rule=Rule(_RULES[name[1]], 0)) if name else None


def _alone(segments: SegmentMasker, text: str) -> Segment:
    return segments.propagate({segments.segment(text, NO_FIELD, Reader.string): text})[0]


def _of_resource(group: Group, outer: Any) -> Group:
    group.add_text(outer, "schema_url", "schema url")
    group.add_attributes(outer.resource.attributes)
    for entity in outer.resource.entity_refs:
        group.add_text(entity, "schema_url", "entity")
        group.add_text(entity, "type", "entity")
        group.add_texts(entity.id_keys, "entity")
        group.add_texts(entity.description_keys, "entity")
    return group


def _of_scope(group: Group, outer: Any) -> Group:
    group.add_text(outer, "schema_url", "schema url")
    return _add_parts(group, [outer.scope], _PROGRAM_NAME)


def _of_span(group: Group, span: Span) -> Group:
    _add_parts(group, [span])
    for stream in streams.of_events(span.events) if len(span.events) > 1 else ():
        group.add_stream(stream)
    group.context = None
    return _add_parts(group, walk.parts(span)[1:])


def _add_parts(group: Group, parts: Sequence[Any], field: Field = NO_FIELD) -> Group:
    for part in parts:
        for holder, name, location in walk.text_fields(part):
            group.add_text(holder, name, location, field)
        speaker = context.of_event(part.name, part.attributes) if isinstance(part, Span.Event) else ""
        group.add_attributes(walk.attributes(part), speaker)
    return group


def _of_log(group: Group, record: LogRecord) -> Group:
    before, speaker = group.context, context.of_event(record.event_name, record.attributes)
    is_name = record.body.string_value.endswith(("_prompt", ".message", "_response"))  # as Claude Code writes events
    group.add_value(record.body, "log body", speaker="" if is_name else speaker)
    after, group.context = group.context, before
    for holder, name, location in walk.text_fields(record):
        group.add_text(holder, name, location)
    group.add_attributes(record.attributes, speaker)
    group.context = after if after != before else group.context
    return group
