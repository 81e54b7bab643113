"""A value recognised in one span of a held trace is masked in the others."""

import functools
import itertools
import json

import msgspec
import pytest

from spansieve.assemble.buffer.batches import MixedBatch
from spansieve.config.keys import Key
from spansieve.config.settings import Settings
from spansieve.server.make_spool import make_spool
from spansieve.server.metrics.health import Health
from spansieve.server.worker.batches import Batcher
from spansieve_exporters.spool.database import Database
from spansieve_model.signals import TRACES
from spansieve_model.values import add_pairs
from support import otlp
from support.masking import types

SETTINGS = Settings(names="off", mask={"keep_keys": ["app.kept"]})


@functools.cache
def batcher():
    return Batcher(SETTINGS, Key(otlp.KEY))


def batches(span):
    return list(batcher().masked_batches(TRACES, otlp.traces(span)))


def released(*turns):
    """Each span comes in a request of its own, and the hold is emptied after each turn."""
    health, requests = Health(), []
    hold = make_spool(Database(), SETTINGS, health, Key(otlp.KEY)).buffer
    for spans in turns:
        for span in spans:
            hold.add(*batches(span), now=0)
        requests += [batch.request() for each in hold.flushes(1, everything=True) for batch in each.batches]
    assert health.total("stage_errors") == 0
    return otlp.by_id(*requests)


def elsewhere(record, value, key="app.note"):
    root = otlp.agent()
    spans = [otlp.chat(json.dumps(record), parent=root), otlp.span("query", {key: value}, root), root]
    return otlp.attributes(released(spans)[spans[1].span_id])[key]


@pytest.mark.parametrize(
    ("record", "text", "expected"),
    [
        ({"password": "Tr0ub4dor&3x"}, "login Tr0ub4dor&3x now", "login <SECRET> now"),
        ({"password": "Tr0ub4dor&3x"}, "/in?q=Tr0ub4dor%263x", "/in?q=<SECRET>"),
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


def test_kept_keys_and_counts_stay():
    assert elsewhere({"pin": "8841"}, "8841", key="app.kept") == "8841"
    assert elsewhere({"pin": "8841"}, 8841, key="app.input_tokens") == 8841


def test_any_order_of_arrival_gives_the_same_spans_and_one_pseudonym():
    root = otlp.agent({"input.value": "plumtree"})
    database = otlp.span("lookup", {"app.row": '{"password": "plumtree"}'}, root)
    call = otlp.chat("is it plumtree?", parent=root)
    add_pairs(call.events.add(name="tried plumtree").attributes, {"words": ["plumtree"]})

    first, *others = (released(order) for order in itertools.permutations([root, database, call]))

    assert all(each == first for each in others)
    assert "plumtree" not in str(first)
    masked = otlp.attributes(first[root.span_id])
    assert masked["input.value"] in otlp.attributes(first[database.span_id])["app.row"]
    assert masked["spansieve.pii.types"] == "SECRET"


def test_a_span_that_comes_after_its_trace_has_left_is_masked_too():
    root = otlp.agent({"app.password": "plumtree"})

    assert "plumtree" not in str(released([root], [otlp.span("retry plumtree", parent=root)]))


def test_nothing_passes_between_traces():
    other = otlp.chat("plumtree")

    assert "plumtree" in str(released([otlp.agent({"app.password": "plumtree"}), other])[other.span_id])


def test_the_facts_hold_no_text_and_are_bounded():
    rows = [{"password": f"plumtree{number}x", "full_name": "Ingrid Solvang"} for number in range(300)]

    [batch] = batches(otlp.chat(json.dumps(rows)))

    assert not any(word in batch.facts.lower() for word in (b"plumtree", b"ingrid", b"solvang"))
    assert 100 < len(next(iter(msgspec.json.decode(batch.facts).values()))["sought"]) < 140


def test_a_web_trace_with_a_masked_value_is_not_held():
    [batch] = batches(otlp.span("GET", {"app.password": "plumtree"}))

    assert isinstance(batch, MixedBatch)
