"""Recognises a resent span by its digest. Each trace stores its latest digests, concatenated, in `traces.seen`."""

from collections.abc import Iterable

from spansieve.assemble.buffer.batches import DIGEST_BYTES, HeldBatch
from spansieve_exporters.spool.batch import UNREADABLE, Batch
from spansieve_model.signals import TRACES

REMEMBERED_SPANS_PER_TRACE = 2048


def append_digests(seen: bytes, digests: Iterable[bytes]) -> bytes:
    return (seen + b"".join(digests))[-REMEMBERED_SPANS_PER_TRACE * DIGEST_BYTES :]


def without_resent(batch: HeldBatch, seen: bytes) -> tuple[Batch, list[bytes]]:
    """The batch without its resent spans, and the digests of the spans that remain."""
    known = {seen[at : at + DIGEST_BYTES] for at in range(0, len(seen), DIGEST_BYTES)}
    new = [digest for digest in dict.fromkeys(batch.digests) if digest not in known]
    if len(new) in (0, len(batch.digests)):
        return batch, new
    try:
        request, digests = batch.request(), iter(batch.digests)
    except UNREADABLE:
        return batch, new
    for _, scope in TRACES.scopes(request):
        resent = []
        for index, digest in zip(range(len(scope.spans)), digests, strict=False):
            if digest in known:
                resent.append(index)
            known.add(digest)
        for index in reversed(resent):
            del scope.spans[index]
    return Batch.of(TRACES, request), new
