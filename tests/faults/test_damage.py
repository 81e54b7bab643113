"""A spool whose rows or pages are damaged, or whose files are deleted."""

import os
import shutil
import sqlite3
from contextlib import closing

from spansieve_exporters.spool.batch import Batch
from spansieve_exporters.spool.database import Database
from spansieve_exporters.spool.queue import Queue
from spansieve_model.signals import TRACES
from support.otlp import agent, attributes, by_id, chat, span, traces
from support.sidecar import Backend, serving, wait


def test_rows_on_intact_pages_are_salvaged_and_the_rest_counted(tmp_path):
    path = tmp_path / "spool.db"
    batches = [Batch.of(TRACES, traces(span(os.urandom(100).hex()))) for _ in range(1000)]
    with closing(Database(path)) as database:
        Queue(database, "backend", ["traces"]).put(batches)
    pages = bytearray(path.read_bytes())
    for batch in batches[::200]:
        start = pages.index(batch.compressed) // 4096 * 4096
        pages[start : start + 4096] = bytes(4096)
    path.write_bytes(pages)
    intact = [batch for batch in batches if batch.compressed in pages]

    with closing(Database(path)) as database:
        database.verify()
        assert database.needs_repair()
        lost = database.repair()

        assert [row.batch for row in Queue(database, "backend", ["traces"]).peek(TRACES, 10**9)] == intact
        assert lost == len(batches) - len(intact)
        assert not database.needs_repair()


def test_an_unreadable_held_row_is_dead_lettered_and_the_rest_of_its_trace_is_delivered(tmp_path):
    root = agent()
    bad, good = chat(parent=root), chat(parent=root)
    with Backend() as backend, serving("--export", backend.url, folder=tmp_path) as sidecar:
        sidecar.send(traces(bad))
        with closing(sqlite3.connect(sidecar.data_dir / "spool.db", timeout=30)) as db, db:
            db.execute("UPDATE held SET body = zeroblob(length(body))")
        assert sidecar.metrics()("spansieve_hold_age_seconds") > 0

        sidecar.send(traces(good, root))

        wait(lambda: sidecar.metrics()("spansieve_dead_letters") == 1 and len(backend.spans()) == 2)
        assert "spansieve.trace.steps" not in attributes(by_id(*backend.requests())[root.span_id])


def test_a_deleted_spool_is_recreated_and_readiness_fails_until_then(tmp_path):
    sent = span()
    with Backend() as backend:
        backend.status = 503
        with serving("--export", backend.url, folder=tmp_path) as sidecar:
            sidecar.send(traces(sent))
            (sidecar.data_dir / "spool.db.new").mkdir()
            (sidecar.data_dir / "spool.db").unlink()
            wait(lambda: sidecar.http("/readyz").status == 503)
            assert sidecar.post(traces(span())).status == 503

            shutil.rmtree(sidecar.data_dir)

            wait(lambda: sidecar.http("/readyz").status == 200)
            assert sidecar.events("the spool was damaged")[0]["items_lost"] == 0
        backend.status = 200
        with serving("--export", backend.url, folder=tmp_path):
            assert wait(backend.ids) == {sent.span_id}
