"""`remask` applies today's policy to what is stored, and changes nothing else."""

import json
import signal
import subprocess
import sys
from contextlib import closing
from functools import partial

import pytest

from spansieve.config.keys import Key, record_use
from spansieve.tools.store.store import opened
from spansieve_exporters.spool.batch import in_batches
from spansieve_exporters.spool.database import Database
from spansieve_exporters.spool.queue import Queue
from spansieve_model import Record
from spansieve_model.compression import zstd
from spansieve_model.mentions import mentions_in
from spansieve_model.signals import SIGNALS, TRACES
from support import captures
from support.otlp import agent, chat, logs, traces
from support.runs import evaluation, tool
from support.sidecar import Backend, serving, sieve, signal_of, wait
from support.store import command, keep, trace_id, turn

CARD = "LY-88A"
# The pattern needs its label, so the other copies of a value are found only through the trace.
TODAY = {"names": "off", "detect": {"fields": {"club": "CLUB_CARD"}}}


@pytest.fixture
def remask(tmp_path):
    def run(*words, config=TODAY, data_dir=tmp_path / "data"):
        (tmp_path / "today.yaml").write_text(json.dumps(config))
        return command(data_dir, "remask", "--config", tmp_path / "today.yaml", *words)

    return run


def missed(card=CARD):
    root = agent({"gen_ai.conversation.id": f"talk {card}"})
    failed = tool("find_order", {"club": card}, json.dumps({"error": f"no points on {card}"}), root)
    judged = evaluation("liked", 0.5, parent=root)
    judged.events[0].attributes.add(key="gen_ai.evaluation.explanation").value.string_value = f"It lost {card}."
    return traces(root, chat(f"I am ann@example.org, with {card}", f"{card} it is", root), failed, judged)


def spool(data_dir, *requests):
    """Queue each span or log record on its own, and make every other one a dead letter."""
    with closing(Database(data_dir / "spool.db")) as database:
        queue = Queue(database, "backend", SIGNALS)
        for request in requests:
            queue.put(in_batches(signal_of(request), request, 1))
        for row in queue.peek(TRACES, 10**9)[::2]:
            queue.move_to_dead_letters(row, "HTTP 400")


def blobs(data_dir):
    with closing(Database(data_dir / "spool.db")) as database, database.locked() as db, opened(data_dir) as store:
        spooled = db.execute("SELECT body FROM held UNION ALL SELECT body FROM queue UNION ALL SELECT body FROM dead")
        return [body for (body,) in (*spooled, *store.database.execute("SELECT body FROM parts"))]


def with_card(data_dir):
    return [each for each in blobs(data_dir) if CARD.encode() in zstd.decompress(each)]


def assert_gone(data_dir, old):
    files = b"".join(path.read_bytes() for path in data_dir.iterdir())
    assert old and not with_card(data_dir)
    assert CARD.lower().encode() not in files.lower()
    assert not any(each in files for each in old)


@pytest.fixture
def filled(tmp_path):
    """The data directory, and the id of its one trace with the value."""
    request = missed()
    masked = sieve(request, turn(), logs(f"Looked up {CARD}", trace_id=bytes.fromhex(id := trace_id(request))))
    data_dir = keep(tmp_path / "data", *(each for each in masked if signal_of(each) is TRACES))
    spool(data_dir, *masked)
    assert command(data_dir, "feedback", id, "helpful", "down", "--comment", f"It forgot {CARD}").status == 0
    return data_dir, id


def test_the_value_is_masked_everywhere_and_can_then_be_erased(filled, remask):
    data_dir, id = filled
    run, old = partial(command, data_dir), with_card(data_dir)

    def kept():
        with opened(data_dir) as store:
            tables = "id, stored_at, flags, cost FROM traces", "* FROM scores", "name, who, at, value FROM feedback"
            return [sorted(store.database.execute(f"SELECT {each}"), key=str) for each in tables]

    def spend():
        return [each for each in run("report", "--json", "--by", "model").json() if each["by"] in ("all", "model")]

    before = kept(), spend()
    assert remask("--dry-run").out == f"{id}\n" and "add --yes" in remask().err
    assert with_card(data_dir) == old

    done = remask("--yes")

    assert (done.status, done.out) == (0, f"{id}\n")
    assert_gone(data_dir, old)
    assert (kept(), spend()) == before
    assert run("traces", "--json", "--search", CARD).ids() == []
    assert "It forgot <CLUB_CARD_" in run("show", id, "--full").out
    assert [each["what"] for each in run("audit", "--json").json() if each["action"] == "remask"] == [{"traces": 1}]
    assert remask("--yes").out == ""
    [erased] = run("erase", "--mentions", CARD, "--yes", "--json").json()
    assert erased["trace_ids"] == [id] and erased["dead_letters"]


def test_the_result_is_what_todays_policy_would_have_stored(tmp_path, remask):
    request = missed()
    fresh = sieve(TRACES.parse(request.SerializeToString()), **TODAY)
    keep(tmp_path / "data", *sieve(request))

    remask("--yes")

    def stored(data_dir):
        with opened(data_dir) as store:
            spans = store.spans(trace_id(request))
        # A failure's id is a hash, and stays. The copies of a value on the root are counted only by `remask`.
        own = ("spansieve.failure.id", "spansieve.pii.")
        return [({k: v for k, v in each.attributes.items() if not k.startswith(own)}, each.reasons()) for each in spans]

    assert stored(tmp_path / "data") == stored(keep(tmp_path / "fresh", *fresh))


@pytest.mark.parametrize(
    "policy",
    [
        {"names": "fast"},
        {"content": "hash"},
        {"mask": {"operators": {"EMAIL_ADDRESS": "hash", "PHONE_NUMBER": "mask"}}},
    ],
)
def test_an_unchanged_policy_changes_nothing_in_real_traffic(tmp_path, remask, policy):
    sent = [each for name in captures.EMITTERS for each in captures.requests(name)]
    masked = sieve(*sent, *(each for name in captures.PROGRAMS for each in captures.program(name)), **policy)
    keep(tmp_path / "data", *(each for each in masked if signal_of(each) is TRACES))

    done = remask("--dry-run", config={"names": "off"} | policy)

    assert (done.status, done.out) == (0, "")


def test_a_broad_pattern_spares_hashes_and_pseudonyms(tmp_path, remask):
    [masked] = sieve(request := missed())
    keep(tmp_path / "data", masked)

    remask(
        "--yes", config={"names": "off", "detect": {"patterns": [{"type": "CODE", "regex": "[0-9a-f]{12,}|LY-88A"}]}}
    )

    with opened(tmp_path / "data") as store:
        after = store.spans(trace_id(request))
    for old, new in zip(Record.spans_of(masked), after, strict=True):
        assert mentions_in(old.span.SerializeToString()) <= mentions_in(new.span.SerializeToString())
        for key in ("spansieve.prompt.hash", "spansieve.failure.id", "spansieve.trace.cost_usd"):
            assert new.get(key) == old.get(key)
        assert new.get("spansieve.pii.count") > (old.get("spansieve.pii.count") or 0)


def test_each_service_keeps_its_own_policy(tmp_path, remask):
    requests = [turn(f"My card is {CARD}", service=name) for name in ("shop", "bank")]
    keep(tmp_path / "data", *sieve(*requests))
    policy = {"name": "bank", "match": {"service.name": "bank"}, "content": "drop"}

    assert remask("--yes", config={"names": "off", "policies": [policy]}).out.split() == [trace_id(requests[1])]


KILLED = """
import os, signal
from spansieve.tools.cli.main import main
from spansieve.tools.store.store import Store
from spansieve_exporters.spool import dead_letters
real = {0}
{0} = lambda *given: (real(*given), os.kill(os.getpid(), signal.SIGKILL))
main()
"""


@pytest.mark.parametrize("after", ["dead_letters.replace", "Store.rewrite", "Store.scrub"])
def test_a_killed_run_is_completed_by_the_next(filled, remask, after):
    data_dir, id = filled
    old = with_card(data_dir)
    remask("--dry-run")
    words = ["remask", "--yes", "--data-dir", data_dir, "--config", data_dir.parent / "today.yaml"]

    assert subprocess.run([sys.executable, "-c", KILLED.format(after), *words]).returncode == -signal.SIGKILL
    done = remask("--yes")

    assert (done.status, done.out) == (0, f"{id}\n")
    assert_gone(data_dir, old)
    assert len(blobs(data_dir)) > 8 and not (data_dir / "remask.pending").exists()


def test_beside_a_sidecar_it_reaches_held_and_queued_spans_and_loses_none(tmp_path, remask):
    with Backend() as backend:
        backend.status = 503
        config = {"export": ["store", backend.url], "spool": {"hold_seconds": 600}}
        with serving(config=config, folder=tmp_path) as sidecar:
            run, root = partial(command, sidecar.data_dir), agent()
            sidecar.send(*(missed() for _ in range(20)), traces(chat(CARD, parent=root, more={"club": CARD})))
            wait(lambda: len(run("traces", "--json", "--limit", "99").ids()) == 20)
            old = with_card(sidecar.data_dir)

            assert len(remask("--yes").out.split()) == 21
            assert_gone(sidecar.data_dir, old)

            backend.status = 200
            sidecar.send(traces(root))
            wait(lambda: len(backend.ids()) == 62)
            assert sidecar.terminate() == 0
        assert backend.saw("<CLUB_CARD_") and not backend.saw(CARD)


def test_damage_is_reported_and_the_rest_is_masked(filled, remask):
    data_dir, id = filled
    with opened(data_dir) as store:
        store.database.execute(
            "UPDATE parts SET body = x'00' WHERE trace IN (SELECT id FROM traces WHERE trace_id != ?)", [id]
        )

    done = remask("--yes")

    assert (done.status, done.out) == (1, f"{id}\n") and "cannot read 1 " in done.err
    assert CARD not in command(data_dir, "show", id, "--full").out


def test_another_key_is_refused(filled, remask):
    record_use(Key("another-key-" * 4), filled[0])

    assert "another key" in remask("--yes").err and with_card(filled[0])
