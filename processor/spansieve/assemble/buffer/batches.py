"""The batches that go into the trace buffer, and how masked records are packed into them."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Self

import msgspec

from spansieve.assemble.inherit import CONVERSATION_KEYS
from spansieve_exporters.spool.batch import Batch, in_batches
from spansieve_model import Facts, Kind, Record
from spansieve_model.placeholders import BRACKETED, PSEUDONYM
from spansieve_model.record import is_local_root
from spansieve_model.signals import LOGS, TRACES, Request, Signal
from spansieve_model.splitting import ANY_SIZE, split

DIGEST_BYTES = 8
FactsById = Mapping[tuple[bytes, bytes], Facts]  # by trace id and span id


@dataclass(frozen=True, slots=True)
class HeldBatch(Batch):
    """Spans or logs, with the details that the trace buffer needs, so that it does not have to decompress them."""

    # A digest of each span as it was received, in order. A resent span has the same digest.
    digests: tuple[bytes, ...]
    # True if the sidecar made these spans itself.
    is_generated: bool


@dataclass(frozen=True, slots=True)
class TraceBatch(HeldBatch):
    """Records of one trace that has an LLM record."""

    trace_id: bytes
    session: bytes  # the digest of a coding agent's session id, or empty
    facts: bytes  # The records' `Facts` as JSON. Only assembly reads them.
    has_root: bool
    conversation: str = ""  # its masked id
    asked: tuple[int, str] | None = None  # when the user's request came, and the digests of its words

    @classmethod
    def of_trace(
        cls,
        signal: Signal,
        part: Request,
        facts: bytes,
        session: bytes = b"",
        digests: tuple[bytes, ...] = (),
        is_generated: bool = False,
        asked: tuple[int, str] | None = None,
    ) -> Self:
        trace_id = next(signal.items(part)).trace_id
        return cls.of(
            signal,
            part,
            digests=digests,
            is_generated=is_generated,
            trace_id=trace_id if any(trace_id) else session,
            session=session,
            facts=facts,
            has_root=signal is TRACES and any(map(is_local_root, TRACES.items(part))),
            conversation=next(_conversation_ids(part), "") if signal is TRACES else "",
            asked=asked,
        )


def _conversation_ids(part: Request) -> Iterator[str]:
    """An operator may have put the same placeholder in place of every id."""
    for span in TRACES.items(part):
        ids = (pair.value.string_value for pair in span.attributes if pair.key in CONVERSATION_KEYS)
        yield from (each for each in ids if each and (PSEUDONYM.fullmatch(each) or not BRACKETED.fullmatch(each)))


@dataclass(frozen=True, slots=True)
class MixedBatch(HeldBatch):
    """Records of any number of traces, with no LLM record among them. Most such batches are never taken apart."""

    trace_ids: tuple[bytes, ...]  # one for each record
    ended: frozenset[bytes]  # The traces that have a local root in this batch.
    facts: dict[bytes, bytes]  # by trace id


def pack_spans(
    masked: Request,
    facts: FactsById,
    digests: Sequence[bytes] = (),
    *,
    is_generated: bool = False,
    mixes: bool = True,
) -> Iterator[Batch]:
    """Yield one batch for each trace with an LLM span, and with `mixes` one batch for all other spans."""
    by_trace: dict[bytes, dict[str, Facts]] = {}
    for (trace_id, span_id), each in facts.items():
        if any(trace_id):  # Spans without a trace id are unrelated to each other.
            by_trace.setdefault(trace_id, {})[span_id.hex()] = each
    llm = {id for id, own in by_trace.items() if any(each.kind is not Kind.NOT_LLM for each in own.values())}
    keys = [span.trace_id if span.trace_id in llm or not mixes else b"" for span in TRACES.items(masked)]
    grouped: dict[bytes, list[bytes]] = {}
    for key, digest in zip(keys, digests, strict=False):
        grouped.setdefault(key, []).append(digest)
    for trace_id, part in _parts(TRACES, masked, keys):
        own = tuple(grouped.get(trace_id, ()))
        if trace_id:
            known = by_trace.get(trace_id, {})
            session = bytes.fromhex(max((each.session for each in known.values()), default=""))
            spans = ((span, known.get(span.span_id.hex())) for span in TRACES.items(part))
            requests = ((Record(span).start, " ".join(its.request)) for span, its in spans if its and its.request)
            asked = min(requests, default=None)
            yield TraceBatch.of_trace(TRACES, part, msgspec.json.encode(known), session, own, is_generated, asked)
        else:
            others = {id: msgspec.json.encode(each) for id, each in by_trace.items() if id not in llm}
            yield _mixed(TRACES, part, others, own, is_generated, is_local_root)


def pack_logs(masked: Request, facts: Sequence[Facts], *, mixes: bool = True) -> Iterator[Batch]:
    """`facts` has an entry for each record. A record with neither a trace nor a session does not wait."""
    keys: list[tuple[bytes, str] | bool] = []
    found: dict[tuple[bytes, str], set[Any]] = {}
    for record, known in zip(LOGS.items(masked), facts, strict=True):
        trace_id = record.trace_id if any(record.trace_id) else b""
        is_alone = known.session or (trace_id and (known.kind is not Kind.NOT_LLM or not mixes))
        keys.append((trace_id, known.session) if is_alone else bool(trace_id))
        if known.fingerprints:
            found.setdefault((trace_id, known.session), set()).update(known.fingerprints)
    stored = {key: msgspec.json.encode({"": Facts(fingerprints=sorted(own))}) for key, own in found.items()}
    for key, part in _parts(LOGS, masked, keys):
        if isinstance(key, tuple):
            yield TraceBatch.of_trace(LOGS, part, stored.get(key, b""), bytes.fromhex(key[1]))
        elif key:
            yield _mixed(LOGS, part, {id: each for (id, session), each in stored.items() if id and not session})
        else:
            yield from in_batches(LOGS, part)


def _parts(signal: Signal, request: Request, keys: Sequence[Any]) -> Iterator[tuple[Any, Request]]:
    """The request, split by the key of each of its records."""
    distinct, each = list(dict.fromkeys(keys)), iter(keys)
    parts = [request] if len(distinct) == 1 else split(signal, request, ANY_SIZE, lambda _: next(each))
    return zip(distinct, parts, strict=True)


def _mixed(
    signal: Signal,
    part: Request,
    facts: dict[bytes, bytes],
    digests: tuple[bytes, ...] = (),
    is_generated: bool = False,
    is_root: Callable[[Any], bool] = lambda _: False,
) -> MixedBatch:
    items = list(signal.items(part))
    trace_ids, ended = (
        tuple([each.trace_id for each in items]),
        frozenset(each.trace_id for each in items if is_root(each)),
    )
    return MixedBatch.of(
        signal, part, digests=digests, is_generated=is_generated, trace_ids=trace_ids, ended=ended, facts=facts
    )
