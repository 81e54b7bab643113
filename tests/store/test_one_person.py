import json
from contextlib import closing
from functools import partial

import pytest
from hypothesis import given
from hypothesis import strategies as st

from spansieve_exporters.spool import dead_letters
from spansieve_exporters.spool.batch import Batch
from spansieve_exporters.spool.database import SPOOL_FILE, Database
from spansieve_exporters.spool.queue import Queue
from spansieve_model import mentions
from spansieve_model.signals import LOGS, TRACES
from spansieve_model.values import add_pairs
from support.otlp import agent, attributes, chat, logs, span, traces
from support.sidecar import sieve
from support.store import command, keep, trace_id, turn

MARA = "mara.quill@example.org"


def ids(*requests):
    return sorted(map(trace_id, requests))


def configured(folder, settings):
    (folder / "config.yaml").write_text(json.dumps(settings))
    return lambda *words: command(folder, *words, "--config", folder / "config.yaml")


def mentioning(run, value):
    return sorted(run("traces", "--json", "--mentions", value).ids())


@pytest.fixture(scope="module")
def hers():
    in_an_event, in_a_resource = span("GET /"), traces(span("GET /"))
    add_pairs(in_an_event.events.add(name="mail").attributes, {"to": MARA})
    add_pairs(in_a_resource.resource_spans[0].resource.attributes, {"owner": MARA})
    said = [turn(root={"user.id": MARA}), turn(f"I am {MARA.upper()}"), turn(result=f"sent to {MARA}")]
    return sieve(*said, traces(in_an_event), traces(span(f"mail {MARA}")), in_a_resource)


@pytest.fixture(scope="module")
def others():
    return sieve(turn("Call 010-5550-0183", root={"user.id": "u7"}), turn(root={"user.id": "U-7"}))


@pytest.fixture
def run(tmp_path, hers, others):
    return partial(command, keep(tmp_path, *hers, *others))


def test_a_value_is_found_in_any_field_and_spelling(run, hers, others):
    assert mentioning(run, " Mara.Quill@example.org") == ids(*hers)
    assert mentioning(run, run("pseudonym", MARA).out.split()[0]) == ids(*hers)
    assert mentioning(run, "+82 10 5550 0183") == ids(others[0])


def test_user_ids_that_differ_in_case_or_punctuation_are_different_people(run, others):
    assert [mentioning(run, each) for each in ("u7", "U-7", "u-7")] == [ids(others[0]), ids(others[1]), []]


def test_a_dataset_takes_mentions_and_no_value_reaches_the_audit_log(run, tmp_path):
    assert run("dataset", "add", tmp_path / "cases.jsonl", "--mentions", MARA, "--json").json()[0]["added"] == 3
    run("erase", "--mentions", MARA, "--dry-run")
    run("erase", "--mentions", MARA, "--yes")

    assert [entry["action"] for entry in run("audit", "--json", "--user", MARA).json()] == ["export", "read", "erase"]
    assert "quill" not in (tmp_path / "audit.jsonl").read_text()


def test_a_dry_run_lists_what_erase_then_removes_with_its_index(run, hers, others, tmp_path):
    digest = run("pseudonym", MARA).out.split()[0][-13:-1]

    dry = run("erase", "--mentions", MARA, "--dry-run")
    assert dry.out.startswith("Would erase 6 traces") and dry.out.splitlines()[1:] == ids(*hers)
    done = run("erase", "--mentions", MARA, "--yes")

    assert (done.status, done.out) == (0, dry.out.replace("Would erase", "Erased"))
    assert sorted(run("traces", "--json").ids()) == ids(*others)
    assert not any(digest.encode() in path.read_bytes() for path in tmp_path.iterdir())
    assert run("erase", "--mentions", MARA, "--yes").status == 1
    assert run("erase", "--yes").status == run("erase", "--mentions", " ", "--yes").status == 2


def test_the_last_line_names_only_what_is_in_fact_left(run, tmp_path):
    def last_line(run, *words):
        return run("erase", *words, "--dry-run").err.splitlines()[-1]

    plain = last_line(run, "--mentions", MARA)
    assert plain.startswith("Not reached:") and not any(word in plain for word in ("hashed", "operator", "queue"))
    assert "5 stored traces with this value in another field" in last_line(run, "--user", MARA)

    keep(tmp_path, *sieve(turn(MARA), content="hash"))
    policy = {"name": "lab", "match": {"a": "b"}, "mask": {"operators": {"EMAIL_ADDRESS": "redact"}}}
    line = last_line(configured(tmp_path, {"policies": [policy]}), "--mentions", MARA)
    assert "hashed content, in 1 stored trace" in line and "EMAIL_ADDRESS under the operator redact" in line


def test_dead_letters_lose_the_persons_traces_and_nothing_else(tmp_path, hers, others):
    mixed = TRACES.parse(b"".join(each.SerializeToString() for each in (*hers, *others)))
    [logged] = sieve(logs(f"mail to {MARA}"))
    with closing(Database(tmp_path / SPOOL_FILE)) as spool:
        queue = Queue(spool, "jaeger", ["traces", "logs"])
        for signal, request in ((TRACES, mixed), (LOGS, logged)):
            queue.put([Batch.of(signal, request)])
            queue.move_to_dead_letters(queue.peek(signal, 0)[0], "refused")
        queue.put([Batch.of(TRACES, others[0])])

        [done] = command(tmp_path, "erase", "--mentions", MARA, "--yes", "--json").json()

        assert (done["erased"], done["dead_letters"], done["trace_ids"]) == (0, 13, ids(*hers))
        assert done["not_reached"][0].startswith("3 items still in the trace buffer or a queue")
        [(_, _, left)] = dead_letters.rows(spool)
        assert list(TRACES.items(left)) == [each for request in others for each in TRACES.items(request)]
        assert command(tmp_path, "erase", "--user", "u7", "--yes", "--json").json()[0]["dead_letters"] == 3
        assert sum(items for *_, items in spool.depth("dead")) == 3

        queue.put([Batch.of(LOGS, logs("<CONTENT_0123456789ab>")), Batch("logs", 2, 9, b"not zstd")])
        for row in queue.peek(LOGS, 10**6):
            queue.move_to_dead_letters(row, "refused")
        (tmp_path / "key-fingerprints").write_text("earlier 0")
        last_line = command(tmp_path, "erase", "--mentions", MARA, "--yes").err.splitlines()[-1]
        assert all(each in last_line for each in ("another key", "hashed content", "2 damaged dead letters"))


@pytest.fixture
def sealed(tmp_path):
    """A store in which each service has another policy for email addresses."""
    (tmp_path / "aes").write_text("0123456789abcdef")
    masks = {
        "encrypt": {"operators": {"EMAIL_ADDRESS": {"type": "encrypt", "key_file": str(tmp_path / "aes")}}},
        "hash": {"operators": {"EMAIL_ADDRESS": "hash"}},
        "kept": {"keep_keys": ["note"]},
    }
    settings = {"policies": [{"name": name, "match": {"service.name": name}, "mask": masks[name]} for name in masks]}
    masked = sieve(*(traces(span("mail", {"note": MARA}), service=name) for name in (*masks, "plain")), **settings)
    masked.sort(key=trace_id)
    keep(tmp_path, *masked)
    return configured(tmp_path, settings), [attributes(next(TRACES.items(each))) for each in masked]


def test_each_policys_operators_and_kept_keys_are_heeded(sealed):
    run, spans = sealed
    printed = run("pseudonym", MARA)

    assert len(mentioning(run, MARA)) == 4
    assert {each["note"] for each in spans} - set(printed.out.split()) == {MARA}
    marks = [f"{key}={value}" for each in spans for key, value in each.items() if key.startswith("spansieve.mention")]
    assert len(marks) == 3 and all(mark in printed.err for mark in marks)


def test_reveal_needs_the_key_and_a_reason_and_is_logged_without_the_value(sealed, tmp_path):
    run, spans = sealed
    encrypted = spans[0]["note"]
    (tmp_path / "wrong").write_text("fedcba9876543210")

    assert run("reveal", encrypted, "--reason", f"Ticket 4821 of {MARA}, bo@example.org").out == f"{MARA}\n"
    wrong = run("reveal", encrypted, "--reason", "Curious", "--key-file", tmp_path / "wrong")

    assert (wrong.status, wrong.out) == (1, "") and "wrong key" in wrong.err
    log = [entry["what"] for entry in run("audit", "--json").json()]
    assert [(each["revealed"], each["reason"]) for each in log] == [
        (True, "Ticket 4821 of (the value), <EMAIL_ADDRESS>"),
        (False, "Curious"),
    ]
    for words in ([encrypted], [encrypted, "--reason", " "], [encrypted[:-9] + ">", "--reason", "Why"]):
        assert run("reveal", *words).status == 2
    assert "no policy encrypts" in command(tmp_path, "reveal", encrypted, "--reason", "Why").err


def marks_of(holder):
    return [(key, value) for key, value in attributes(holder).items() if key.startswith("spansieve.mention.")]


def test_marks_cover_values_masked_across_spans_survive_a_second_pass_and_can_be_dropped():
    def run():
        root = agent({"password": "tulip-Harbour-9"})
        return traces(root, chat("Is it tulip-Harbour-9?", parent=root), span("GET /", {"user.id": "u-7"}, root))

    [once] = sieve(run())
    root, call, web = map(marks_of, TRACES.items(once))
    assert len(root) == 1 and root[0] in call and web
    assert [list(map(marks_of, TRACES.items(each))) for each in sieve(TRACES.parse(once.SerializeToString()))] == [
        [root, call, web]
    ]
    assert b"mention" not in sieve(run(), mask={"drop_keys": ["spansieve.mention.*"]})[0].SerializeToString()


@given(st.sets(st.text("01", min_size=12, max_size=12), max_size=12))
def test_every_digest_is_marked_once_under_its_key_and_no_key_occurs_twice(digests):
    request = traces(span("a", {"note": " ".join(f"<PERSON_{each}>" for each in digests)}))

    for _ in range(2):
        mentions.mark(request, [True])

    [marked] = TRACES.items(request)
    found = [each for holder in (marked, *marked.events) for each in marks_of(holder)]
    assert sorted(found) == [(mentions.key_of(each), each) for each in sorted(digests)]
