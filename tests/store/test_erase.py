import sqlite3
import threading
from contextlib import closing
from functools import partial

import pytest

from spansieve.tools.store import StoreExporter, database, store
from spansieve_model.signals import TRACES
from support.sidecar import run_cli, serving, sieve, wait
from support.store import command, keep, trace_id, turn

BOB = "bob@example.org"


def by(user, number=0):
    return turn(root={"user.id": user, "gen_ai.conversation.id": f"talk-of-{user[:3]}-{number}"})


@pytest.fixture(scope="module")
def masked():
    return sieve(*(by(user, number) for number in range(40) for user in (BOB, "ann@example.org")))


def bytes_of(data_dir, user):
    """Bytes that only this user's traces put into the file: ids, the pseudonym and the compressed spans."""
    listed = command(data_dir, "traces", "--json", "--user", user).json()
    needles = {line[name].encode() for line in listed for name in ("trace_id", "user", "session")}
    with store.opened(data_dir) as opened:
        query = "SELECT body FROM parts JOIN traces ON id = trace WHERE user = ?"
        return needles | {body for (body,) in opened.database.execute(query, [listed[0]["user"]])}


def still_there(data_dir, needles):
    content = b"".join(path.read_bytes() for path in data_dir.glob("store.sqlite*"))
    return {needle for needle in needles if needle in content}


def test_erase_removes_the_bytes_from_the_file_and_its_log_while_serving(tmp_path):
    with serving("--export", "store", folder=tmp_path) as sidecar:
        run = partial(command, sidecar.data_dir)
        sidecar.send(*(by(user, number) for number in range(30) for user in (BOB, "ann@example.org")))
        wait(lambda: len(run("traces", "--json").ids()) == 60)
        run("feedback", run("traces", "--json", "--user", BOB).ids()[0], "judged-bob", "1")
        bobs = bytes_of(sidecar.data_dir, BOB) | {b"judged-bob"}
        assert (sidecar.data_dir / "store.sqlite-wal").stat().st_size
        assert len(still_there(sidecar.data_dir, bobs)) > 60

        assert run("erase", "--user", " Bob@Example.org", "--yes", "--json").json()[0]["erased"] == 30
        assert still_there(sidecar.data_dir, bobs) == set()
        sidecar.send(by("eve@example.org"))
        wait(lambda: len(run("traces", "--json").ids()) == 31)
        assert sidecar.terminate() == 0
    assert not any(b"example.org" in path.read_bytes() for path in sidecar.data_dir.iterdir())


def test_readers_see_whole_traces_while_a_sidecar_writes():
    with serving("--export", "store") as sidecar:
        run = partial(command, sidecar.data_dir)
        sidecar.send(turn())
        wait(lambda: run("traces", "--json").ids())
        sender = threading.Thread(target=sidecar.send, args=[turn() for _ in range(199)])
        sender.start()

        def read():
            newest = run("traces", "--json", "--limit", "1").ids()[0]
            assert len(run("show", newest, "--json").json()[0]["tree"]) == 3
            total, model, *_ = run("report", "--json").json()
            assert total["count"] == model["count"] == total["input_tokens"] / 1000
            return total["count"] == 200

        wait(read, 120)
        sender.join()


def test_an_erasure_that_a_reader_blocks_says_so_and_is_finished_later(tmp_path, masked, monkeypatch):
    monkeypatch.setattr(store, "connect", partial(database.connect, wait_seconds=0.05))
    with closing(StoreExporter(tmp_path)) as exporter:
        for request in masked:
            exporter.export(TRACES, request.SerializeToString())
        bobs = bytes_of(tmp_path, BOB)
        with closing(sqlite3.connect(tmp_path / "store.sqlite")) as reader:
            reader.execute("BEGIN")
            reader.execute("SELECT * FROM traces").fetchone()
            blocked = command(tmp_path, "erase", "--user", BOB, "--yes")
        assert blocked.status == 1 and "Run this again" in blocked.err

        assert command(tmp_path, "erase", "--user", BOB, "--yes").status == 0
        assert still_there(tmp_path, bobs) == set()


def test_a_pseudonym_erases_too_and_others_stay(tmp_path, masked):
    keep(tmp_path, *masked)
    anns = command(tmp_path, "traces", "--json", "--user", "ann@example.org").json()
    pseudonym = command(tmp_path, "traces", "--json", "--user", BOB).json()[0]["user"]
    assert "Erased 40 traces" in command(tmp_path, "erase", "--user", pseudonym, "--yes").out
    assert command(tmp_path, "traces", "--json").json() == anns


def test_nothing_is_erased_by_mistake(tmp_path, masked, monkeypatch):
    keep(tmp_path, *masked)
    unconfirmed = command(tmp_path, "erase", "--user", BOB)
    assert unconfirmed.status == 2 and "40 traces" in unconfirmed.err and "--yes" in unconfirmed.err
    assert command(tmp_path / "elsewhere", "erase", "--user", BOB, "--yes").status == 1
    monkeypatch.setenv("SPANSIEVE_KEY", "another-key-than-the-sidecars-0123456789")
    wrong_key = command(tmp_path, "erase", "--user", BOB, "--yes")
    assert wrong_key.status == 1 and "nothing was erased" in wrong_key.err
    assert len(command(tmp_path, "traces", "--json").ids()) == 80


def test_a_lost_key_is_reported_and_erase_does_not_claim_success(tmp_path, monkeypatch, users_key):
    monkeypatch.delenv("SPANSIEVE_KEY")
    for is_replaced in (False, True):
        users_key.unlink(missing_ok=True)
        (tmp_path / "key-location").unlink(missing_ok=True)
        (tmp_path / "saved.pb").write_bytes(by(BOB).SerializeToString())
        done = run_cli("process", tmp_path / "saved.pb", "--export", "store", "--names", "off", "--data-dir", tmp_path)
        assert (done.returncode, "another key" in done.stderr) == (0, is_replaced)

    listed = command(tmp_path, "traces", "--user", BOB)
    erased = command(tmp_path, "erase", "--user", BOB, "--yes")

    assert "Not searched: 1 stored trace" in listed.err
    assert erased.status == 1 and "1 erased, and 1 of the stored traces could not be searched" in erased.err


@pytest.mark.parametrize("option", ["--user", "--mentions"])
def test_every_known_key_is_searched(tmp_path, monkeypatch, option):
    def store_one():
        (tmp_path / "saved.pb").write_bytes(by(BOB).SerializeToString())
        run_cli("process", tmp_path / "saved.pb", "--export", "store", "--names", "off", "--data-dir", tmp_path)

    monkeypatch.delenv("SPANSIEVE_KEY")
    store_one()
    command(tmp_path, "traces", option, BOB)
    (tmp_path / "key").write_text("spansieve-key-v1-" + "0123456789abcdef" * 4)
    store_one()
    monkeypatch.setenv("SPANSIEVE_KEY", "a-key-from-the-variable-0123456789")
    store_one()

    users = {each["user"] for each in command(tmp_path, "traces", "--json").json()}
    assert set(command(tmp_path, "pseudonym", BOB, "--type", "USER_ID").out.split()) == users and len(users) == 3
    erased = command(tmp_path, "erase", option, BOB, "--yes")
    assert (erased.status, "Erased 3 traces" in erased.out) == (0, True)
    assert [each["action"] for each in command(tmp_path, "audit", "--json", "--user", BOB).json()] == ["read", "erase"]


def test_erase_needs_no_room_in_the_temporary_folder(tmp_path, masked):
    data_dir, scratch = keep(tmp_path / "it's data", *masked), tmp_path / "tmp"
    with closing(sqlite3.connect(data_dir / "store.sqlite")) as db, db:
        db.execute("INSERT INTO parts SELECT max(id), randomblob(20000000) FROM traces")  # more than SQLite's cache
    scratch.mkdir()
    untouched = scratch.stat().st_mtime_ns

    done = run_cli("erase", "--user", BOB, "--yes", "--data-dir", data_dir, env={"TMPDIR": str(scratch)})

    assert (done.returncode, scratch.stat().st_mtime_ns) == (0, untouched)


def test_every_read_export_and_erasure_is_logged_without_naming_the_user(tmp_path, masked, monkeypatch):
    monkeypatch.setenv("LOGNAME", "auditor")
    run, one = partial(command, keep(tmp_path, *masked)), trace_id(masked[0])
    pseudonym = run("traces", "--user", BOB, "--json").json()[0]["user"]
    run("show", one)
    run("show", "--session", "talk-of-bob-1")
    run("report", "--session", "talk-of-bob-1")
    run("report", "--html", tmp_path / "page.html")
    run("feedback", one, "helpful", "1")
    run("dataset", "add", tmp_path / "cases.jsonl", one)
    run("erase", "--user", BOB, "--yes")

    log = run("audit", "--json").json()
    assert [entry["action"] for entry in log] == [*["read"] * 4, "export", "feedback", "export", "erase"]
    assert {entry["who"] for entry in log} == {"auditor"}
    assert (log[1]["what"], log[-1]["what"]["traces"]) == ({"trace_id": one}, 40)
    assert log[4]["what"]["file"] == str(tmp_path / "page.html")
    assert [entry["command"] for entry in run("audit", "--json", "--user", BOB).json()] == ["traces", "erase"]
    assert run("audit", "--json", "--since", "2200-01-01").json() == []
    shown = run("audit").out
    assert len(shown.splitlines()) == 8 and "bob" not in shown and pseudonym[-13:-1] not in shown


def test_nothing_is_read_or_erased_unlogged(tmp_path, masked):
    (keep(tmp_path, *masked) / "audit.jsonl").mkdir()
    for words in (["traces"], ["erase", "--user", BOB, "--yes"]):
        refused = command(tmp_path, *words)
        assert (refused.status, refused.out) == (1, "") and "audit.jsonl" in refused.err
    (tmp_path / "audit.jsonl").rmdir()
    assert len(command(tmp_path, "traces", "--json").ids()) == 80


def test_a_cut_line_of_the_log_hides_no_other(tmp_path):
    (keep(tmp_path, turn()) / "audit.jsonl").write_text('{"version": 1, "when": "20')
    command(tmp_path, "traces")
    assert [entry["action"] for entry in command(tmp_path, "audit", "--json").json()] == ["damaged", "read"]
