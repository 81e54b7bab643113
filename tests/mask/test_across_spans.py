"""A value recognised in one span of a trace is masked in the others."""

import itertools
import json
import random

import msgspec
import pytest

from spansieve.config.keys import Key
from spansieve.config.load import load_settings
from spansieve.server.worker.batches import Batcher
from spansieve_model.signals import TRACES
from spansieve_model.values import add_pairs
from support import otlp
from support.buffer import Buffer, masked
from support.masking import mask_attributes, types
from support.sidecar import Backend, serving, sieve, wait


def processed(spans):
    """Each span is sent in a request of its own."""
    return otlp.by_id(*sieve(*map(otlp.traces, spans), mask={"keep_keys": ["app.kept"]}))


def elsewhere(record, value, key="app.note"):
    root = otlp.agent()
    spans = [otlp.chat(json.dumps(record), parent=root), otlp.span("query", {key: value}, root), root]
    return otlp.attributes(processed(spans)[spans[1].span_id])[key]


@pytest.mark.parametrize(
    ("record", "text", "expected"),
    [
        ({"password": "Tr0ub4dor&3x"}, "login Tr0ub4dor&3x now", "login <SECRET> now"),
        ({"password": "Tr0ub4dor&3x"}, "/in?q=Tr0ub4dor%263x", "/in?q=<SECRET>"),
        ({"password": "Tr0ub4dor&3x"}, "<b>Tr0ub4dor&amp;3x</b>", "<b><SECRET></b>"),
        ({"password": "비밀Pw/7731+x"}, "saw %EB%B9%84%EB%B0%80Pw%2F7731%2Bx", "saw <SECRET>"),
        ({"password": "비밀Pw/7731+x"}, f"saw {'비밀Pw/7731+x'.encode()}", "saw b'<SECRET>'"),
        ({"password": "fernotter"}, "CORP\\fernotter and\\nfernotter", "CORP\\<SECRET> and\\n<SECRET>"),
        ({"password": "plum!x tree 88421"}, "saw+plum!x+tree+88421", "saw+<SECRET>"),
        ({"password": "plum+tree 88421"}, "/in?q=plum%2Btree+88421", "/in?q=<SECRET>"),
        ({"password": "plumtree"}, "plumtree, not plumtrees", "<SECRET>, not plumtrees"),
        ({"pin": "2024"}, "tried 2024 on 2024-05-01, 0.2024", "tried <SECRET> on 2024-05-01, 0.2024"),
        ({"pin": "8841"}, '{"code": 8841, "total_tokens": 8841}', '{"code": "<SECRET>", "total_tokens": 8841}'),
        ({"pin": "8841"}, json.dumps([json.dumps({"a": 8841})]), json.dumps([json.dumps({"a": "<SECRET>"})])),
        ({"full_name": "Ingrid Solvang"}, "INGRID SOLVANG; ask Solvang", "<PERSON>; ask <PERSON>"),
        ({"full_name": "Will May"}, "Will it ship in May?", "Will it ship in May?"),
        ({"full_name": "Claude Roux"}, '{"model": "claude", "a": "claude-4"}', '{"model": "claude", "a": "claude-4"}'),
        ({"성명": "탁보람"}, json.dumps(["탁보람님께"]), '["<PERSON>\\ub2d8\\uaed8"]'),
        ({"dob": "1984-02-11"}, "on 1984-02-11, not 1984-02-12", "on <DATE_OF_BIRTH>, not 1984-02-12"),
        ({"account_number": "55120934"}, 55120934, "<BANK_ACCOUNT>"),
    ],
)
def test_values(record, text, expected):
    assert types(elsewhere(record, text)) == expected


@pytest.mark.parametrize(
    ("password", "names"),
    [
        ("Xk29!vv-Okoro", {"last_name": "Okoro"}),
        ("Okoro#7731#zz", {"last_name": "Okoro"}),
        ("9q!Adaeze.Okoro!77", {"first_name": "Adaeze", "last_name": "Okoro"}),
        ("9q!Adaeze Okoro!77", {"full_name": "Adaeze Okoro"}),
    ],
)
def test_a_password_goes_whole_where_a_part_of_it_was_masked_as_a_name(password, names):
    root = otlp.agent({"app.password": password})
    sibling = otlp.span("query", names | {"app.note": f"saw {password} from Okoro"}, root)

    masked = processed([sibling, root])

    note, secret = otlp.attributes(masked[sibling.span_id])["app.note"], otlp.attributes(masked[root.span_id])
    assert types(note) == "saw <SECRET> from <PERSON>"
    assert secret["app.password"] in note


@pytest.mark.parametrize("seed", range(10))
def test_a_sibling_span_is_masked_as_the_values_own_span_is(seed):
    rng = random.Random(seed)
    record = {"password": "plumtree", "pin": "8841", "full_name": "Ingrid Solvang", "app_password": "r3d!x fox 71"}
    words = ["plumtree", "8841", "Solvang", "solvang", "r3d!x fox 71", "r3d!x+fox+71", "box", "7", "ệ"]
    note = "".join(rng.choice(words) + rng.choice([" ", " ", ".", "-", "_", "(", ":", "/", ""]) for _ in range(30))

    assert elsewhere(record, note) == mask_attributes({"record": json.dumps(record), "app.note": note})["app.note"]


def test_kept_keys_and_counts_stay():
    assert elsewhere({"pin": "8841"}, "8841", key="app.kept") == "8841"
    assert elsewhere({"pin": "8841"}, 8841, key="app.input_tokens") == 8841


def test_any_order_of_arrival_gives_the_same_spans_and_one_pseudonym():
    root = otlp.agent({"input.value": "plumtree"})
    database = otlp.span("lookup", {"app.row": '{"password": "plumtree"}'}, root)
    call = otlp.chat("is it plumtree?", parent=root)
    add_pairs(call.events.add(name="tried plumtree").attributes, {"words": ["plumtree"]})

    first, *others = (processed(order) for order in itertools.permutations([root, database, call]))

    assert all(each == first for each in others)
    assert "plumtree" not in str(first)
    masked = otlp.attributes(first[root.span_id])
    assert masked["input.value"] in otlp.attributes(first[database.span_id])["app.row"]
    assert masked["spansieve.pii.types"] == "SECRET"


def test_a_span_that_comes_after_its_trace_has_left_is_masked_too():
    root = otlp.agent({"app.password": "plumtree"})

    with Backend() as backend, serving("--export", backend.url, config={"spool": {"grace_seconds": 0.01}}) as sidecar:
        sidecar.send(otlp.traces(root))
        wait(backend.spans)
        sidecar.send(otlp.traces(otlp.span("retry plumtree", parent=root)))
        wait(lambda: len(backend.spans()) == 2)

    assert types(backend.spans()[1].name) == "retry <SECRET>"


def test_nothing_passes_between_traces():
    other = otlp.chat("plumtree")

    assert "plumtree" in str(processed([otlp.agent({"app.password": "plumtree"}), other])[other.span_id])


def test_the_facts_hold_no_text_and_are_bounded():
    rows = [{"password": f"plumtree{number}x", "full_name": "Ingrid Solvang"} for number in range(300)]
    batcher = Batcher(load_settings(names="off"), Key(otlp.KEY))

    [batch] = batcher.masked_batches(TRACES, otlp.traces(otlp.chat(json.dumps(rows))))

    assert not any(word in batch.facts.lower() for word in (b"plumtree", b"ingrid", b"solvang"))
    assert 100 < len(next(iter(msgspec.json.decode(batch.facts).values()))["sought"]) < 140


def test_a_special_category_leaves_no_fingerprint():
    batcher = Batcher(load_settings(names="off", detect={"fields": {"creed": "RELIGION"}}), Key(otlp.KEY))

    [batch] = batcher.masked_batches(TRACES, otlp.traces(otlp.chat('{"creed": "Zoroastrian", "pin": "8841"}')))

    assert b"SECRET" in batch.facts and b"RELIGION" not in batch.facts


def test_a_long_trace_remembers_a_password_however_many_names_follow(monkeypatch):
    monkeypatch.setattr("spansieve.mask.propagation.in_trace.MAX_FINGERPRINTS", 50)
    buffer, root = Buffer(), otlp.agent()
    people = [{"full_name": f"Ingrid {first}{last}son"} for first in "ABCDEFGH" for last in ("ol", "el", "an", "ur")]
    for said in (people[:16], {"password": "plumtree47x"}, people[16:], "It refused plumtree47x"):
        buffer.add(0, otlp.chat(json.dumps(said), parent=root))
        assert buffer.out(0, everything=True)

    assert "plumtree" not in str(buffer.left)


def test_a_password_that_a_later_span_reveals_is_not_left_in_the_spool(tmp_path):
    buffer, root = Buffer(tmp_path / "spool.db"), otlp.agent()
    [early] = masked(otlp.chat("Try plumtree47x", parent=root))

    def on_disk():
        buffer.database.shrink()
        return early.compressed in b"".join(path.read_bytes() for path in tmp_path.iterdir())

    buffer.add_batches(0, [early])
    assert b"plumtree" in early.body() and on_disk()
    buffer.add(1, otlp.chat(json.dumps({"password": "plumtree47x"}), parent=root), root)
    buffer.out(20)

    assert not on_disk()


@pytest.mark.parametrize("seed", range(20))
@pytest.mark.parametrize("in_same_span", [True, False])
def test_a_value_is_found_again_however_it_is_escaped(seed, in_same_span):
    rng = random.Random(seed)
    password = rng.choice("bfnrtx") + "".join(rng.choices("abcdefgh23456789&é", k=10)) + "k"
    escapes = [lambda c: c, lambda c: f"\\u{ord(c):04x}", lambda c: f"%{c.encode().hex('%')}", lambda c: f"&#{ord(c)};"]
    escaped = "".join(rng.choice(escapes)(character) for character in password)
    note = f"tried {escaped} as CORP\\{password} twice"

    if in_same_span:
        masked = mask_attributes({"app.password": password, "app.note": note})["app.note"]
    else:
        masked = elsewhere({"password": password}, note)

    assert types(masked) == "tried <SECRET> as CORP\\<SECRET> twice"
