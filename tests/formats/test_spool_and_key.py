"""What a release stored opens whole in every later one. These files and values never change: add new ones."""

import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

from spansieve_model.signals import LOGS
from support.otlp import agent, attributes, chat, traces
from support.sidecar import Backend, run_cli, serving, sieve, wait

KEY_FILE_1 = "spansieve-key-v1-" + "0123456789abcdef" * 4 + "\n"


def data_dir_1(folder):
    """Left by SIGKILL: a dead letter, a queued log, and a run with one call queued, one held and no root yet."""
    (folder / "data").mkdir()
    shutil.copyfile(Path(__file__).with_name("spool-1.db"), folder / "data/spool.db")
    return folder / "data"


def test_all_that_a_spool_of_format_1_holds_is_delivered(tmp_path):
    root = agent()
    root.trace_id, root.span_id = bytes.fromhex("a1" + "2".zfill(30)), bytes.fromhex("b2" + "2".zfill(14))
    root.start_time_unix_nano = 1_780_000_000_002_000_000
    assert run_cli("dead-letters", "resend", "--data-dir", data_dir_1(tmp_path)).returncode == 0

    with Backend() as backend:
        config = {"export": [{"to": backend.url, "name": "backend"}]}
        with serving(folder=tmp_path, config=config) as sidecar:
            wait(lambda: len(backend.spans()) == 3 and backend.requests(LOGS))
            sidecar.send(traces(root))
            wait(lambda: root.span_id in backend.ids())

    arrived = {span.name: attributes(span) for span in backend.spans()}
    assert arrived.keys() == {"refused", "released early", "held", root.name}
    assert arrived["held"]["spansieve.agent.step"] == 2
    assert arrived[root.name]["spansieve.trace.input_tokens"] == 2000


def test_a_spool_from_a_newer_release_is_refused_and_left_alone(tmp_path):
    spool = data_dir_1(tmp_path) / "spool.db"
    with closing(sqlite3.connect(spool)) as db:
        db.execute("PRAGMA user_version = 99")
    before = spool.read_bytes()

    done = run_cli("dead-letters", "discard", "--data-dir", spool.parent, input="y\n")

    assert done.returncode
    assert "newer spansieve" in done.stderr
    assert spool.read_bytes() == before


def test_a_key_file_of_format_1_gives_the_pseudonyms_and_hashes_that_it_always_gave(tmp_path, monkeypatch):
    monkeypatch.delenv("SPANSIEVE_KEY")
    (tmp_path / "key").write_text(KEY_FILE_1)

    (request,) = sieve(traces(chat("Write to ida@example.com", more={"user.id": "u-1042"})), data_dir=tmp_path)

    made = attributes(request.resource_spans[0].scope_spans[0].spans[0])
    assert "<EMAIL_ADDRESS_6b660e26afb6>" in made["gen_ai.input.messages"]
    assert made["user.id"] == "<USER_ID_ddda8a0fd0e8>"
    assert made["spansieve.prompt.hash"] == "6f0052845165ab00"
