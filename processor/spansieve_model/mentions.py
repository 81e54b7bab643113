"""A mention is a pseudonym that occurs in a span. Each gets an attribute, so that a backend can search for it.

Jaeger compares whole values and has no "or", so the key must follow from the value: the first two digits of the digest
choose one of 256 keys. If two values of a span need the same key, the second goes into an event.
"""

import base64
import re
from collections.abc import Iterable, Sequence
from functools import cache, lru_cache
from itertools import compress, groupby, zip_longest
from operator import itemgetter
from typing import NamedTuple

from opentelemetry.proto.trace.v1.trace_pb2 import Span

from spansieve_model.key_patterns import KeyPatterns
from spansieve_model.placeholders import DIGEST, DIGITS, TYPE
from spansieve_model.signals import TRACES, Request
from spansieve_model.values import delete_where
from spansieve_semconv.attributes import SPANSIEVE_MENTION

# The result of the `hash` or `encrypt` operator. Its first characters serve as the digest.
_OPERATED = rf":(?:({DIGEST})[0-9a-f]{{52,116}}|([\w-]{{8}})[\w-]{{35,}}+={{0,2}})>"
_MENTION = re.compile(rf"<({TYPE})(?:_({DIGEST})>|{_OPERATED})".encode())
_PSEUDONYM = re.compile(rf"<(?!CONTENT_{DIGEST}>){TYPE}_({DIGEST})>".encode())
_MAY_BE_OPERATED = re.compile(rf"<{TYPE}+:".encode())
_MARK = re.compile(rf"{re.escape(SPANSIEVE_MENTION)}\.[0-9a-f]{{2}}")
_PREFIX = SPANSIEVE_MENTION.encode()


class Mention(NamedTuple):
    type: str
    digest: str


HASHED_CONTENT = Mention("CONTENT", "")  # hashed content, which may hide any value


def mentions_in(masked: bytes) -> set[Mention]:
    """Protobuf stores text unchanged, so one search of a message's bytes covers every field."""
    return {_mention(*found) for found in set(_MENTION.findall(masked))}


@lru_cache(maxsize=4096)
def _mention(type: bytes, digest: bytes, hashed: bytes, encrypted: bytes) -> Mention:
    if type == b"CONTENT":
        return HASHED_CONTENT
    return Mention(type.decode(), (digest or hashed).decode() or base64.urlsafe_b64decode(encrypted).hex())


def key_of(digest: str) -> str:
    return f"{SPANSIEVE_MENTION}.{digest[:2]}"


def are_dropped(drop_keys: Sequence[str]) -> bool:
    return key_of("00") in KeyPatterns(drop_keys)


def mark(request: Request, wanted: Iterable[bool]) -> None:
    """Give spans an attribute for each value that they, their scope or their resource mention.

    `wanted` says, for each span in order, whether it gets them.
    """
    wanted = iter(wanted)
    for resource, scope in TRACES.scopes(request):
        around = _digests_in(resource.resource.SerializeToString() + scope.scope.SerializeToString())
        for span in compress(scope.spans, wanted):
            masked = span.SerializeToString()
            if _PREFIX in masked:
                _unmark(span)
            if found := _digests_in(masked) | around:
                _mark(span, found)


def unmark(request: Request) -> None:
    """Remove the mention attributes that an earlier sidecar added, so that no stage takes them for the app's own."""
    if _PREFIX in request.SerializeToString():
        for span in TRACES.items(request):
            _unmark(span)


def _digests_in(masked: bytes) -> frozenset[bytes]:
    if b"<" not in masked:
        return frozenset()
    if _MAY_BE_OPERATED.search(masked):
        return frozenset(each.digest.encode() for each in mentions_in(masked) if each.digest)
    return frozenset(_PSEUDONYM.findall(masked))


@cache
def _template(of_event: bool) -> bytes:
    """One mention attribute as protobuf bytes. Parsing thousands at once is ten times as fast as adding each."""
    message = Span.Event() if of_event else Span()
    message.attributes.add(key=key_of("%b")).value.string_value = "%b".ljust(DIGITS, "-")
    return message.SerializeToString().replace(b"%", b"%%").replace(b"%%b", b"%b").replace(b"-" * (DIGITS - 2), b"")


def _mark(span: Span, digests: frozenset[bytes]) -> None:
    for level, marks in enumerate(_marks(digests)):
        holder = span.events.add(name=SPANSIEVE_MENTION, time_unix_nano=span.end_time_unix_nano) if level else span
        holder.MergeFromString(marks)


@lru_cache(maxsize=2)  # a call mostly mentions what the one before it did
def _marks(digests: frozenset[bytes]) -> list[bytes]:
    """The serialised attributes for the span, followed by those for each extra event."""
    by_key = [list(same) for _, same in groupby(sorted(digests), itemgetter(0, 1))]
    rows = ((_template(level > 0), row) for level, row in enumerate(zip_longest(*by_key)))
    return [b"".join([template % (digest[:2], digest) for digest in row if digest]) for template, row in rows]


def _unmark(span: Span) -> None:
    delete_where(span.attributes, lambda pair: _MARK.fullmatch(pair.key) is not None)
    delete_where(span.events, lambda event: event.name == SPANSIEVE_MENTION)
