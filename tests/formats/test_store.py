"""Earlier releases wrote the store and audit files here. Never regenerate them: every release must read them."""

import gzip
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from spansieve.tools.store.database import connect
from spansieve.tools.store.removal import cap
from spansieve_model.compression import zstd
from spansieve_model.mentions import mentions_in
from spansieve_model.signals import TRACES
from support.store import command, keep, summaries, turn

HERE = Path(__file__).parent


@pytest.fixture
def old(tmp_path):
    (tmp_path / "store.sqlite").write_bytes(gzip.decompress((HERE / "store-1.sqlite.gz").read_bytes()))
    shutil.copy(HERE / "audit-1.jsonl", tmp_path / "audit.jsonl")
    return tmp_path


def schema(data_dir):
    with closing(sqlite3.connect(data_dir / "store.sqlite")) as database:
        return sorted(database.execute("SELECT name, sql FROM sqlite_master"))


def test_format_1_is_read(old):
    [entry] = command(old, "audit", "--json").json()
    assert (entry["who"], entry["action"]) == ("ann", "feedback")

    [listed] = command(old, "traces", "--json", "--flag", "tool_error_silent", "--user", "bob@example.org").json()
    assert (listed["session"], listed["input_tokens"], listed["cost_usd"]) == ("s-1", 1000, pytest.approx(0.0035))
    shown = command(old, "show", listed["trace_id"]).out
    assert "Where is my teapot?" in shown and "feedback helpful 0 (ann) Too slow" in shown
    rows = command(old, "report", "--by", "agent", "--json").json()
    assert [(row["group"], row["count"], row["flag_rate"]) for row in rows if row["by"] == "agent"] == [
        ("helper", 2, 0.5)
    ]


def test_format_1_is_written_to_and_erased_from(old):
    request = turn()
    for span in TRACES.items(request):
        span.trace_id = b"not in the store"
    keep(old, request)
    assert command(old, "erase", "--user", "bob@example.org", "--yes").status == 0
    assert len(command(old, "traces", "--json").ids()) == 2


def test_format_1_gains_an_index_of_what_its_spans_and_comments_mention(old):
    with closing(sqlite3.connect(old / "store.sqlite")) as database, database:
        database.execute("UPDATE feedback SET comment = 'Ask <PERSON_0123456789ab>'")
        users = dict(database.execute("SELECT trace_id, user FROM traces WHERE user IS NOT NULL"))
        [(judged,)] = database.execute("SELECT trace_id FROM traces JOIN feedback ON trace = id")

    def mentioning(placeholder):
        return {each.trace_id for each in summaries(old, mentions=tuple(mentions_in(placeholder.encode())))}

    assert users and all(trace_id in mentioning(user) for trace_id, user in users.items())
    assert mentioning("<PERSON_0123456789ab>") == {judged}
    assert mentioning("<USER_ID_0123456789ab>") == set()


@pytest.mark.parametrize("version", [1, 2])
def test_an_old_store_answers_as_if_its_spans_were_stored_today(tmp_path, version):
    (old := tmp_path / "old").mkdir()
    (old / "store.sqlite").write_bytes(gzip.decompress((HERE / f"store-{version}.sqlite.gz").read_bytes()))
    with closing(sqlite3.connect(old / "store.sqlite")) as database, database:
        assert database.execute("PRAGMA user_version").fetchone() == (version,)
        database.execute("DELETE FROM scores WHERE span IS NULL")  # feedback is in no span
        parts = [TRACES.parse(zstd.decompress(body)) for (body,) in database.execute("SELECT body FROM parts")]
    new = keep(tmp_path / "new", *parts)

    for words in (
        "report --by user --by service --by agent",
        "traces --where service=shop --search teapot",
        "failures",
    ):
        rows = command(old, *words.split(), "--json").json()
        assert rows == command(new, *words.split(), "--json").json()
        assert rows
    assert {row["severity"] for row in rows} == {None}
    listed = {each for row in rows for each in command(old, "traces", "--json", "--failure", row["id"]).ids()}
    assert listed == set(command(old, "traces", "--json", "--flagged").ids())
    assert schema(old) == schema(new)


def test_a_full_store_gets_room_for_its_new_indexes(old):
    with closing(sqlite3.connect(old / "store.sqlite")) as database, database:
        database.execute("UPDATE limits SET max_mb = ?", [(old / "store.sqlite").stat().st_size / 2**20])
        [(traces,)] = database.execute("SELECT count(*) FROM traces")

    with closing(connect(old)) as database:
        cap(database)

        assert database.execute("SELECT count(*) FROM traces").fetchone() == (traces,)


def test_a_damaged_part_does_not_stop_the_migration(old):
    with closing(sqlite3.connect(old / "store.sqlite")) as database, database:
        database.execute("UPDATE parts SET body = x'00' WHERE rowid = 1")
    assert len(command(old, "traces", "--json").ids()) == 2
    assert "damaged trace" in command(old, "traces", "--search", "teapot").err


def test_a_newer_store_is_refused_untouched(old):
    with closing(sqlite3.connect(old / "store.sqlite")) as database:
        database.execute("PRAGMA user_version = 99")
    before = (old / "store.sqlite").read_bytes()
    refused = command(old, "traces")
    assert refused.status == 1 and "upgrade spansieve" in refused.err
    assert (old / "store.sqlite").read_bytes() == before


def test_another_programs_database_is_refused(tmp_path):
    with closing(sqlite3.connect(tmp_path / "store.sqlite")) as database:
        database.execute("CREATE TABLE notes (text)")
    assert "not a spansieve store" in command(tmp_path, "traces").err
    assert [name for name, _ in schema(tmp_path)] == ["notes"]


@pytest.mark.parametrize("damage", [lambda whole: b"not a database" * 99, lambda whole: whole[:5000]])
def test_a_damaged_store_is_named(old, damage):
    (old / "store.sqlite").write_bytes(damage((old / "store.sqlite").read_bytes()))
    refused = command(old, "traces")
    assert refused.status == 1 and "is damaged" in refused.err
