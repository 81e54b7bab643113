"""Masks, in all spans and logs of a trace, the values that were found in any of them. `fingerprints` explains how."""

import re
from collections import Counter
from collections.abc import Collection, Container, Iterator, Sequence
from contextlib import suppress
from functools import cache
from typing import Any

from ahocorasick_rs import AhoCorasick
from opentelemetry.proto.logs.v1.logs_pb2 import LogRecord
from opentelemetry.proto.trace.v1.trace_pb2 import Span

from spansieve.config.counters import Count, Counters
from spansieve.config.keys import Key
from spansieve.detect.labels.finder import LabelFinder
from spansieve.mask import fields
from spansieve.mask.propagation.fingerprints import digest, fold, index_words, worth
from spansieve.mask.propagation.in_span import is_the_value, mode_of
from spansieve_model import Record, walk
from spansieve_model.escapes import apply_changes, readings, without_surrogates
from spansieve_model.facts import ValueFingerprint
from spansieve_model.json_lexer import LOOKS_LIKE_JSON, Lexed, escape_json, json_offsets, lex
from spansieve_model.json_values import raw_items
from spansieve_model.shorten import MAX_LEVELS
from spansieve_semconv.attributes import SPANSIEVE_PII_COUNT, SPANSIEVE_PII_TYPES

MAX_FINGERPRINTS = 4096  # for each trace
_COUNT = re.compile(r"^(?:gen_ai|llm|spansieve|http)\.|token")
_WRITTEN = re.compile(r"<[A-Z][A-Z_]*+(?:[0-9a-f]{12}|:[^<>]*+)?>")  # a placeholder, or an operator's result
_built_in_labels = cache(lambda: LabelFinder({}))
_Text = tuple[Any, str, str, str]  # the message that holds a text, its field there, its key, the text
_Change = tuple[int, int, str, str]  # a range, its replacement, and the type


def most_valuable(earlier: Sequence[ValueFingerprint], found: Collection[ValueFingerprint]) -> list[ValueFingerprint]:
    """The fingerprints to keep for a trace: secrets first and names last, and the most recently seen among equals."""
    newest_first = dict.fromkeys([*sorted(found), *earlier])
    return sorted(newest_first, key=lambda each: -worth(each.type))[:MAX_FINGERPRINTS]


class AcrossSpans:
    def __init__(self, key: Key, kept: Container[str], counters: Counters) -> None:
        self._key, self._kept, self._counters = key, kept, counters

    def mask(self, items: Sequence[Span | LogRecord], fingerprints: list[ValueFingerprint]) -> None:
        texts = [(item, list(self._texts(item))) for item in items]
        finder = _Finder(self._key, fingerprints, {each[3] for _, own in texts for each in own})
        for item, own in texts if finder.indexed else ():
            types: Counter[str] = Counter()
            for holder, name, key, text in own:
                if changes := finder.changes(text, key):
                    setattr(holder, name, _changed(text, changes))
                    types.update(change[3] for change in changes)
            if types:
                self._count(Record(item), types)

    def _texts(self, item: Span | LogRecord) -> Iterator[_Text]:
        for part in walk.parts(item):
            yield from ((holder, name, "", getattr(holder, name)) for holder, name, _ in walk.text_fields(part))
        for key, value in walk.values(item):
            for path, leaf in () if key in self._kept else walk.leaves(value, (key,)):
                if text := leaf.string_value:
                    yield leaf, "string_value", path[-1], text
                elif leaf.int_value > 999 and not _COUNT.search(path[-1]):
                    yield leaf, "string_value", path[-1], str(leaf.int_value)

    def _count(self, span: Record, types: Counter[str]) -> None:
        for type, count in types.items():
            self._counters.add(Count.MASKED, type, count)
        listed = str(span.get(SPANSIEVE_PII_TYPES) or "").split(",")
        span.replace(SPANSIEVE_PII_COUNT, int(span.number(SPANSIEVE_PII_COUNT) or 0) + types.total())
        span.replace(SPANSIEVE_PII_TYPES, ",".join(sorted({*listed, *types} - {""})))


def _items(text: str) -> list[str]:
    """The objects of a JSON list, or else the text itself."""
    if text.startswith("[{"):
        with suppress(ValueError, RecursionError):
            items = [str(item, "utf-8") for item in raw_items(text)]
            if all(item[0] == "{" for item in items):
                return items
    return [text]


class _Finder:
    def __init__(self, key: Key, fingerprints: list[ValueFingerprint], texts: set[str]) -> None:
        self._key = key
        by_index_word: dict[str, list[ValueFingerprint]] = {}
        for each in fingerprints:
            by_index_word.setdefault(each.index_word, []).append(each)
        lengths = {each.index_word_length for each in fingerprints}
        # A resent history splits into the same few messages, so each is searched only once.
        self._items = {text: _items(text) for text in texts}
        distinct = {item for items in self._items.values() for item in items}
        decoded = {item: fold("\n".join([each.text for each in readings(item)])) for item in distinct}
        words = index_words("\n".join(decoded.values()), with_pairs=2 in lengths)
        digests = ((word, digest(key, word)) for word in words if len(word) in lengths)
        self.indexed = {word: by_index_word[found] for word, found in digests if found in by_index_word}
        self._words = list(self.indexed)
        self._find = AhoCorasick(self._words).find_matches_as_indexes
        self._hot = {
            item for item, folded in decoded.items() if self.indexed and self._find(without_surrogates(folded))
        }
        self._done: dict[tuple[str, bool], list[_Change]] = {}

    def changes(self, text: str, key: str) -> list[_Change]:
        found: list[_Change] = []
        at = 0
        for item in () if self._hot.isdisjoint(self._items[text]) else self._items[text]:
            at = text.index(item[:1], at)
            if item in self._hot:
                inside = self._in(item, fields.is_identifier(fields.Field(key), item), MAX_LEVELS)
                found += [(at + start, at + end, new, type) for start, end, new, type in inside]
            at += len(item)
        return found

    def _in(self, text: str, is_identifier: bool, levels: int) -> list[_Change]:
        if (text, is_identifier) not in self._done:
            lexed = lex(text) if levels and LOOKS_LIKE_JSON.match(text) else None
            is_json = lexed and lexed.end == len(text)
            self._done[text, is_identifier] = (
                self._in_json(text, lexed, levels) if lexed and is_json else self._in_prose(text, is_identifier)
            )
        return self._done[text, is_identifier]

    def _in_json(self, text: str, lexed: Lexed, levels: int) -> list[_Change]:
        found: list[_Change] = []
        strings = [(*place, name, True, "", fields.is_program_key(name)) for name, place, _ in lexed.keys]
        for leaf, field in zip(lexed.leaves, fields.of_leaves(lexed, fields.NO_FIELD, _built_in_labels()), strict=True):
            strings.append((*leaf[:4], leaf.key or "", fields.is_identifier(field, leaf.text)))
        for start, end, inner, is_string, key, is_identifier in sorted(strings):
            if not (inside := self._in(inner, is_identifier, levels - 1)):
                continue
            if is_string:
                at = json_offsets(text[start:end])
                found += [
                    (start + at(low), start + at(high), escape_json(new), type) for low, high, new, type in inside
                ]
            elif not _COUNT.search(key):
                found.append((start, end, f'"{escape_json(_changed(inner, inside))}"', inside[0][3]))
        return found

    def _in_prose(self, text: str, is_identifier: bool) -> list[_Change]:
        matches = ((each, at) for each in readings(text) for at in self._matches(each.text, is_identifier))
        found = [(*each.original(*at[:2]), *at[2:]) for each, at in matches]
        changes: list[_Change] = []
        for change in sorted(found, key=lambda each: (each[0], -each[1])):
            if not changes or change[0] >= changes[-1][1]:
                changes.append(change)
        return changes

    def _matches(self, text: str, is_identifier: bool) -> list[_Change]:
        folded, found = fold(text), []
        for word, at, _ in self._find(without_surrogates(folded), overlapping=True):
            for each in self.indexed[self._words[word]]:
                start, end = at - each.offset, at - each.offset + each.length
                spelling = (text if each.is_word else folded)[start:end]
                is_spelled = start >= 0 and digest(self._key, spelling) == each.digest
                if is_spelled and is_the_value(
                    mode_of(spelling, each.type, each.is_word), text, start, end, is_identifier
                ):
                    found.append((start, end, each.replacement, each.type))
        # A value may hold a whole placeholder, but never a part of one.
        inside = {at for each in _WRITTEN.finditer(text) for at in range(each.start() + 1, each.end())} if found else ()
        return [each for each in found if each[0] not in inside and each[1] not in inside]


def _changed(text: str, changes: list[_Change]) -> str:
    return apply_changes(text, (change[:3] for change in changes))
