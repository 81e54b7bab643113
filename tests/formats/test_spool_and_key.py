"""Every release must read what earlier releases stored. Never change these files and values; add new ones instead."""

import json
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

from spansieve_model.signals import LOGS
from support.otlp import START, agent, attributes, by_id, chat, span, traces
from support.runs import tool
from support.sidecar import Backend, run_cli, serving, sieve, wait

KEY_FILE_1 = "spansieve-key-v1-" + "0123456789abcdef" * 4 + "\n"


def data_dir_with(spool, folder):
    (folder / "data").mkdir()
    shutil.copyfile(Path(__file__).with_name(spool), folder / "data/spool.db")
    return folder / "data"


def test_all_that_a_spool_of_format_1_holds_is_delivered(tmp_path):
    """The spool has a dead letter, a queued log, and a run with one queued call, one held call and no root yet."""
    root = agent()
    root.trace_id, root.span_id = bytes.fromhex("a1" + "2".zfill(30)), bytes.fromhex("b2" + "2".zfill(14))
    root.start_time_unix_nano = 1_780_000_000_002_000_000
    assert run_cli("dead-letters", "resend", "--data-dir", data_dir_with("spool-1.db", tmp_path)).returncode == 0

    with Backend() as backend:
        config = {"export": [{"to": backend.url, "name": "backend"}]}
        with serving(folder=tmp_path, config=config) as sidecar:
            wait(lambda: len(backend.spans()) == 3 and backend.requests(LOGS))
            sidecar.send(traces(root))
            wait(lambda: root.span_id in backend.ids())

    arrived = {each.name: attributes(each) for each in backend.spans()}
    assert arrived.keys() == {"refused", "released early", "held", root.name}
    assert arrived["held"]["spansieve.agent.step"] == 2
    assert arrived[root.name]["spansieve.trace.input_tokens"] == 2000


def test_a_trace_in_a_spool_of_format_2_keeps_its_masked_values_and_its_call_counts(tmp_path):
    """Version 0.1.0 was killed in the middle of this run, whose root had not arrived.

    It had flushed a call with the password `tulip-Harbour-9` and two identical tool calls, which the spool remembers in
    its assembly state. It still held a call with the password `maple-Lantern-4`, whose facts are stored with the span.
    """
    data_dir_with("spool-2.db", tmp_path)
    root = agent()
    root.trace_id, root.span_id, root.start_time_unix_nano = b"\xc3" * 16, b"\xd4" * 8, START
    third_call = tool("find_order", {"id": 7}, "shipped", root)
    note = span("note", {"flushed": "It was tulip-Harbour-9", "held": "It was maple-Lantern-4"}, root)
    for each in (third_call, note):
        each.start_time_unix_nano, each.end_time_unix_nano = START + 10**9, START + 2 * 10**9
    root.end_time_unix_nano = START + 3 * 10**9

    with Backend() as backend:
        config = {"export": [{"to": backend.url, "name": "backend"}]}
        key = {"SPANSIEVE_KEY": "the-key-of-spool-2-0123456789abcdef"}
        with serving(folder=tmp_path, config=config, env=key) as sidecar:
            sidecar.send(traces(third_call, note, root))
            wait(lambda: len(backend.ids()) == 4)

    arrived = {span_id: attributes(each) for span_id, each in by_id(*backend.requests()).items()}
    assert arrived[note.span_id]["flushed"].startswith("It was <SECRET_")
    assert arrived[note.span_id]["held"] == "It was <SECRET_ffb7251b41ad>"
    assert arrived[third_call.span_id]["spansieve.flag.loop"]
    assert arrived[root.span_id]["spansieve.trace.input_tokens"] == 2000


def test_dead_letters_of_an_older_spool_are_retried_if_their_status_was_retryable(tmp_path):
    spool = data_dir_with("spool-1.db", tmp_path) / "spool.db"
    with closing(sqlite3.connect(spool)) as db, db:
        for reason in ("HTTP 503", "gRPC UNAVAILABLE", "gRPC INVALID_ARGUMENT"):
            copy = "INSERT INTO dead SELECT NULL, destination, signal, since, ?, items, size, body FROM dead LIMIT 1"
            db.execute(copy, [reason])

    listed = map(json.loads, run_cli("dead-letters", "list", "--json", "--data-dir", spool.parent).stdout.splitlines())

    assert {each["reason"] for each in listed if each["is_retried"]} == {"HTTP 503", "gRPC UNAVAILABLE"}


def test_a_spool_from_a_newer_release_is_refused_and_left_alone(tmp_path):
    spool = data_dir_with("spool-1.db", tmp_path) / "spool.db"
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
