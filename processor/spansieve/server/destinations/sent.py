"""Implements `history: new`: removes the messages, system prompt and tool definitions that an earlier span has.

A key is compared only with the same key, so a backend that reads just one dialect still finds every message. Messages
are removed only from the start of a conversation that began like an earlier one, so a second "yes" is never lost.
"""

import re
from collections.abc import Sequence
from hashlib import blake2b

import msgspec
from opentelemetry.proto.common.v1.common_pb2 import AnyValue, KeyValue

from spansieve.normalise.dialects import gen_ai, names, pattern
from spansieve.normalise.mapping import Use
from spansieve_model import Kind, Record
from spansieve_model.values import Pairs, add_pairs, delete_where
from spansieve_semconv import attributes as attr

Sent = dict[bytes, bytes]  # a digest, and the id of the first span that had it

_FLAT_MESSAGES = names(Use.FLAT_HISTORY)
_FLAT = re.compile(rf"({'|'.join(map(re.escape, names(Use.FLAT_HISTORY, Use.FLAT_SETUP)))})\.(\d{{1,6}})(\..+)")
_REQUEST, _SETUP = pattern(names(Use.HISTORY)), pattern(names(Use.SETUP))
# Field names inside a request's JSON.
_MESSAGES = {"messages", "input", "contents", "chat_history", "prompt"}
_SETUPS = {"tools", "functions", "function_tools", "system", "system_instruction", "instructions", "instruction_parts"}
_WRAPPERS = {"inputs", "kwargs", "config"}
_MAX_DEPTH = 4
_open = msgspec.json.Decoder(list[msgspec.Raw] | dict[str, msgspec.Raw]).decode


def leave_out(span: Record, sent: Sent) -> None:
    """Trims the span, and adds digests of the remaining content to `sent`. The record's cached attributes go stale."""
    if span.kind in (Kind.TOOL, Kind.RETRIEVAL) or span.is_embedding or attr.SPANSIEVE_HISTORY_OMITTED in span:
        return
    message, trimmer = span.span, _Trimmer(span, sent)
    size = message.ByteSize()
    trimmer.attributes(message.attributes, "")
    for event in message.events:
        trimmer.attributes(event.attributes, event.name)
    places = [at for at, event in enumerate(message.events) if event.name in gen_ai.HISTORY_EVENTS]
    said = [message.events[at].name.encode() + _joined(message.events[at].attributes) for at in places]
    for at in reversed(places[: trimmer.known_start("events", said)]):
        del message.events[at]
    if message.ByteSize() < size:
        starts = trimmer.starts
        count, origin = starts.get(attr.GEN_AI_INPUT_MESSAGES) or max(starts.values(), default=(0, b""))
        add_pairs(message.attributes, {attr.SPANSIEVE_HISTORY_OMITTED: count})
        if count:
            add_pairs(message.attributes, {attr.SPANSIEVE_HISTORY_SPAN_ID: origin.hex()})


class _Trimmer:
    def __init__(self, span: Record, sent: Sent) -> None:
        self._id, self._sent = span.id, sent
        # Only spans of one kind are compared. A call keeps messages that a chain had, as backends show the call's.
        self._seed = f"{span.kind}\0".encode()
        self.starts: dict[str, tuple[int, bytes]] = {}  # {place: (messages removed, id of the span with the last)}

    def attributes(self, pairs: Pairs, event: str) -> None:
        flat: dict[str, dict[int, list[tuple[str, KeyValue]]]] = {}
        gone: set[str] = set()
        for pair in pairs:
            if match := _FLAT.fullmatch(key := pair.key):
                flat.setdefault(match[1], {}).setdefault(int(match[2]), []).append((match[3], pair))
            elif _REQUEST.fullmatch(key):
                self._request(event + key, pair.value)
            elif _SETUP.fullmatch(key) and self._is_known(event + key, pair.value.SerializeToString()):
                gone.add(key)
        renamed = []
        for name, by_index in flat.items():
            members = [by_index[index] for index in sorted(by_index)]
            texts = [b"".join(rest.encode() + pair.value.SerializeToString() for rest, pair in own) for own in members]
            if name in _FLAT_MESSAGES:
                count = self.known_start(event + name, texts)
            else:
                count = len(members) if self._is_known(event + name, b"\0".join(texts)) else 0
            gone.update(pair.key for own in members[:count] for _, pair in own)
            for index, own in enumerate(members[count:] if count else ()):
                renamed += [(pair, f"{name}.{index}{rest}") for rest, pair in own]
        if gone:
            delete_where(pairs, lambda pair: pair.key in gone)
        for pair, key in renamed:
            pair.key = key

    def known_start(self, place: str, messages: Sequence[bytes | msgspec.Raw]) -> int:
        """Counts the leading messages that an earlier span also had. The last message stays: the call answers it."""
        running, count = blake2b(self._seed + place.encode(), digest_size=16), 0
        for index, message in enumerate(messages, 1):
            running.update(b"\0")
            running.update(message)
            if (origin := self._sent.setdefault(running.digest(), self._id)) != self._id and index < len(messages):
                count, self.starts[place] = index, (index, origin)
        return count

    def _is_known(self, place: str, value: bytes) -> bool:
        digest = blake2b(self._seed + place.encode() + b"\1" + value, digest_size=16).digest()
        return self._sent.setdefault(digest, self._id) != self._id

    def _request(self, place: str, value: AnyValue) -> None:
        if items := value.array_value.values:
            del items[: self.known_start(place, [item.SerializeToString() for item in items])]
        elif shorter := self._json(place, value.string_value.encode(), _MAX_DEPTH):
            value.string_value = shorter.decode()

    def _json(self, place: str, text: bytes | msgspec.Raw, levels: int) -> bytes | None:
        """The trimmed JSON, or None if nothing was removed. The remaining values keep their bytes."""
        try:
            opened = _open(text) if levels else []
        except (ValueError, RecursionError):
            return None
        if isinstance(opened, list):
            if len(opened) == 1 and bytes(opened[0]).startswith(b"["):  # LangChain's batch of one conversation
                inner = self._json(place, opened[0], levels - 1)
                return inner and b"[" + inner + b"]"
            count = self.known_start(place, opened)
            return msgspec.json.encode(opened[count:]) if count else None
        kept = dict(opened)
        for name, member in opened.items():
            if name in _SETUPS and self._is_known(f"{place}/{name}", bytes(member)):
                del kept[name]
            elif name in _MESSAGES | _WRAPPERS and (inner := self._json(f"{place}/{name}", member, levels - 1)):
                kept[name] = msgspec.Raw(inner)
        return None if kept == opened else msgspec.json.encode(kept)


def _joined(pairs: Pairs) -> bytes:
    return b"".join(pair.SerializeToString() for pair in pairs)
