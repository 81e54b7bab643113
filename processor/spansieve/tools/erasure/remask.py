"""Applies today's policy to the spool and the store. A first pass only reads, and a second one rewrites."""

import os
import sqlite3
from collections.abc import Callable
from contextlib import nullcontext, suppress
from dataclasses import replace

import msgspec

from spansieve.config.errors import Failure, UsageError
from spansieve.config.keys import load_key, other_keys, write_private
from spansieve.config.settings import Settings
from spansieve.tools.erasure.erase import places
from spansieve.tools.erasure.remasker import Affected, Remasker
from spansieve.tools.store import audit
from spansieve.tools.store.database import transaction
from spansieve.tools.store.filters import Filter
from spansieve.tools.store.store import Store
from spansieve_exporters.spool import dead_letters
from spansieve_exporters.spool.batch import UNREADABLE, Batch
from spansieve_exporters.spool.database import Database
from spansieve_model import Record
from spansieve_model.signals import SIGNALS, TRACES
from spansieve_semconv.attributes import GEN_AI_EVALUATION_EXPLANATION as COMMENT

# Once the text that reveals a value is masked, nothing else can find its copies. So the findings are saved first.
PENDING_FILE = "remask.pending"


def remask(settings: Settings, *, dry_run: bool, confirm: Callable[[Affected], None]) -> tuple[Affected, int]:
    """Returns the affected traces, with those of an interrupted run, and the number of damaged traces and batches."""
    pending, earlier = settings.data_dir / PENDING_FILE, Affected()
    with places(settings, "remasked") as (store, spool):
        key = load_key(settings, create=False)
        if any(name != "unknown" and until > 2**62 for name, _, until in other_keys([key], settings.data_dir)):
            raise UsageError(f"{settings.data_dir} was last used with another key: give the sidecar's key")
        with suppress(FileNotFoundError, ValueError):
            earlier = msgspec.json.decode(pending.read_bytes(), type=Affected)
        remasker = Remasker(settings, key, earlier)
        damaged = _pass_over(store, spool, remasker, writes=False)
        if (affected := remasker.affected) and not dry_run:
            confirm(affected)
        audit.record(settings.data_dir, "read" if dry_run else "remask", "remask", traces=len(affected.keys() - {""}))
        if affected and not dry_run:
            write_private(pending, msgspec.json.encode(affected).decode(), os.replace)
            _pass_over(store, spool, remasker, writes=True)
            if store:
                store.scrub()
            if spool and not spool.shrink():
                raise Failure("the spool's log may keep old copies, as another process is reading it: run this again")
            pending.unlink(missing_ok=True)
    return affected, damaged


def _pass_over(store: Store | None, spool: Database | None, remasker: Remasker, *, writes: bool) -> int:
    """Goes the way that data does, so that nothing which a running sidecar moves is passed over."""
    damaged = 0
    try:
        for place in ("held", "queue", "dead") if spool else ():
            assert spool
            for row_id, batch, request in dead_letters.rows(spool, place):
                damaged += request is None
                if request and (masked := remasker.mask(SIGNALS[batch.signal], request)) and writes:
                    dead_letters.replace(spool, place, row_id, batch, Batch.of(SIGNALS[batch.signal], masked))
    except sqlite3.DatabaseError as error:
        raise Failure(f"cannot remask the spool ({error}): run this again") from None
    if store:
        affected = [each or "0" * 32 for each in remasker.affected]  # the store takes an id of zeros too
        for trace_id in affected if writes else [each.trace_id for each in store.traces(Filter())]:
            try:
                with transaction(store.database) if writes else nullcontext():
                    _remask_stored(store, trace_id, remasker, writes)
            except UNREADABLE:
                damaged += 1
    return damaged


def _remask_stored(store: Store, trace_id: str, remasker: Remasker, writes: bool) -> None:
    request, feedback = store.request(trace_id), store.feedback(trace_id)
    # Each comment goes along as a span, so that it shares found values with the trace.
    comments = request.resource_spans.add().scope_spans.add().spans
    for each in feedback:
        Record(comments.add(trace_id=bytes.fromhex(trace_id))).put(COMMENT, each.comment)
    if (masked := remasker.mask(TRACES, request)) and writes:
        comments = getattr(masked, TRACES.resources_field).pop().scope_spans[0].spans
        given = [
            replace(each, comment=Record(span).get(COMMENT)) for each, span in zip(feedback, comments, strict=True)
        ]
        store.rewrite(trace_id, masked, given)
