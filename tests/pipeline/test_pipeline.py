import sys
from concurrent.futures import ThreadPoolExecutor

import pytest

from spansieve.config.counters import Count
from spansieve.config.keys import Key
from spansieve.config.load import load_settings
from spansieve.mask.masker import Masker
from spansieve.pipeline.pipeline import Pipeline
from spansieve_model import Kind
from spansieve_model.signals import TRACES
from support import otlp
from support.masking import CARD, EMAIL, types


def build(**policy):
    return Pipeline(load_settings(**{"names": "off"} | policy), Key(otlp.KEY))


@pytest.fixture(scope="module")
def pipeline():
    return build()


def test_threads_get_what_one_thread_gets_and_each_its_own_counts():
    pipelines = [build(names="fast", mask={"cache_mb": 0}) for _ in range(2)]
    spans = [otlp.chat(f"I am Helen Carter. Ticket {n}, card {CARD}, mail {EMAIL}. " * 20) for n in range(40)]

    def run(number):
        masked = pipelines[number % 2].run(TRACES, otlp.traces(spans[number]))
        return masked.request, masked.counts[Count.MASKED, "EMAIL_ADDRESS"]

    interval = sys.getswitchinterval()
    sys.setswitchinterval(1e-5)
    try:
        with ThreadPoolExecutor(4) as pool:
            together = list(pool.map(run, range(40)))
    finally:
        sys.setswitchinterval(interval)

    assert together == [run(number) for number in range(40)]
    assert {count for _, count in together} == {20}


def test_facts_of_two_traces_stay_apart_though_their_span_ids_are_equal(pipeline):
    chat, agent = otlp.chat(), otlp.agent()
    agent.span_id = chat.span_id

    facts = pipeline.run(TRACES, otlp.traces(chat, agent, otlp.span("GET /"))).by_span_id()

    assert {ids: each.kind for ids, each in facts.items()} == {
        (chat.trace_id, chat.span_id): Kind.MODEL,
        (agent.trace_id, chat.span_id): Kind.AGENT,
    }


def test_a_span_that_masking_fails_on_loses_its_text_and_the_others_nothing(pipeline, monkeypatch):
    mask = Masker.mask

    def failing(self, signal, request, records, hide_content):
        if any(each.message.name == "bad" for each in records):
            raise RuntimeError
        mask(self, signal, request, records, hide_content)

    monkeypatch.setattr(Masker, "mask", failing)
    good, bad = otlp.span("good", {"to": EMAIL}), otlp.span("bad", {"to": EMAIL})

    masked = pipeline.run(TRACES, otlp.traces(good, bad))

    spans = otlp.by_id(masked.request)
    assert types(otlp.attributes(spans[good.span_id])["to"]) == "<EMAIL_ADDRESS>"
    assert (spans[bad.span_id].name, len(spans[bad.span_id].attributes)) == ("<UNMASKABLE>", 0)
    assert masked.counts[Count.UNMASKABLE, ""] == 1


@pytest.mark.parametrize("call", [Pipeline.run, Pipeline.blank])
def test_text_in_an_id_does_not_leave(pipeline, call):
    span = otlp.span()
    span.trace_id = span.parent_span_id = EMAIL.encode()

    assert EMAIL.encode() not in call(pipeline, TRACES, otlp.traces(span)).request.SerializeToString()


@pytest.mark.parametrize(
    ("policy", "expected"),
    [
        ({}, "Tell <EMAIL_ADDRESS>"),
        ({"content": "hash"}, "<CONTENT>"),
        ({"content": "drop"}, "None"),
        ({"mask": {"drop_keys": ["app.*"]}}, "None"),
    ],
)
def test_one_attribute_follows_the_policy(policy, expected):
    assert types(str(build(**policy).mask_attribute("app.note", f"Tell {EMAIL}"))) == expected
