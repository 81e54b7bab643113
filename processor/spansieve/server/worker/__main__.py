"""A worker process. It reads messages from the socket that it was started with, until that socket closes.

For a request, it reports progress by sending part numbers, and then sends either a Refusal or (batches, counts).
For (settings, key), which come first and again at each reload, it sends None or a Failure.
"""

import gc

gc.disable()  # until start-up is over, since imports make much to scan and no garbage

# ruff: noqa: E402
import logging
import signal
import sys
import time
from contextlib import suppress
from functools import partial
from multiprocessing.connection import Connection
from typing import Any

from spansieve.config import logs
from spansieve.config.errors import Failure
from spansieve.config.keys import Key
from spansieve.config.settings import Settings
from spansieve.config.sidecar import MIB
from spansieve.server.garbage import collect_rarely
from spansieve.server.refusals import Refusal
from spansieve.server.request import RawRequest
from spansieve.server.worker.batches import Batcher
from spansieve.server.worker.decode import decode
from spansieve.server.worker.langfuse_scores import decode_scores
from spansieve_exporters.spool.batch import Batch
from spansieve_model.signals import SIGNALS

# After this many parts have killed a worker, blank the rest. The cause is probably something that they all share.
MAX_POISON_PARTS = 3
REPORT_SECONDS = 0.2


def _serve(parent: Connection) -> None:
    settings, key = parent.recv()
    if not (batcher := _load(settings, key, parent)):
        return
    collect_rarely()
    while True:
        message = parent.recv()
        if not isinstance(message, RawRequest):
            batcher = _load(message[0], key, parent) or batcher
            gc.unfreeze()  # Otherwise the old policies' caches, which hold raw text, would never be freed.
            gc.collect()
            gc.freeze()
            continue
        try:
            parent.send((_work(message, batcher, parent, settings.limits.worker_seconds), batcher.counters.drain()))
        except Refusal as refusal:
            parent.send(refusal)
        del message  # raw text: do not keep it while idle


def _load(settings: Settings, key: Key, parent: Connection) -> Batcher | None:
    try:
        batcher = Batcher(settings, key)
    except Failure as failure:
        parent.send(failure)
        return None
    batcher.warm_up()
    parent.send(None)
    return batcher


def _work(raw: RawRequest, batcher: Batcher, parent: Connection, timeout: float) -> list[Batch]:
    current: int | None = None
    last_report, allowance = time.monotonic(), timeout * len(raw.body) / MIB
    busy_until = time.process_time() + allowance

    def report_work(*_: object) -> None:
        """Report progress during a slow part. An endless loop would report too, so the time is limited by size."""
        if time.process_time() < busy_until:
            parent.send(current)

    def may_read(part: int) -> bool:
        nonlocal last_report, current, busy_until
        current, busy_until = part, time.process_time() + allowance
        if raw.one_by_one or time.monotonic() - last_report > REPORT_SECONDS:
            parent.send(part)
            last_report = time.monotonic()
        given_up = len(raw.poison_parts) >= MAX_POISON_PARTS and part > raw.poison_parts[-1]
        return not given_up and part not in raw.poison_parts

    kind = SIGNALS[raw.signal]
    options = {"hide_content": raw.hide_content, "is_generated": raw.is_generated, "one_by_one": raw.one_by_one}
    signal.signal(signal.SIGVTALRM, report_work)
    signal.setitimer(signal.ITIMER_VIRTUAL, REPORT_SECONDS, REPORT_SECONDS)  # This timer counts CPU time only.
    try:
        read = decode_scores if raw.is_langfuse_scores else partial(decode, kind, is_json=raw.is_json)
        request: Any = read(raw.body)
        for body in raw.more_bodies:
            request.MergeFrom(read(body))
        return list(batcher.masked_batches(kind, request, may_read=may_read, **options))
    finally:
        signal.setitimer(signal.ITIMER_VIRTUAL, 0)
        signal.signal(signal.SIGVTALRM, signal.SIG_IGN)  # The handler refers to the raw text.


def _main() -> None:
    # Survive a signal to the whole process group, because the main process needs its workers while it drains.
    for number in (signal.SIGINT, signal.SIGTERM, signal.SIGHUP):
        signal.signal(number, signal.SIG_IGN)
    logs.set_up()
    try:
        with suppress(EOFError, ConnectionError):
            _serve(Connection(int(sys.argv[1])))
    except BaseException:  # Python's own traceback would print the exception's message, which may quote raw text.
        logging.getLogger("spansieve.server.worker").exception("worker failed")
        sys.exit(1)


if __name__ == "__main__":
    _main()
