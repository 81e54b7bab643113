from itertools import pairwise

import pytest
from hypothesis import given
from hypothesis import strategies as st
from opentelemetry.proto.trace.v1.trace_pb2 import SPAN_FLAGS_CONTEXT_IS_REMOTE_MASK

from spansieve_model.values import add_pairs
from support.otlp import START, agent, attributes, chat, span, traces
from support.runs import SUPPLY, Stages, asks, evaluation, flags, sub_agent, tool

INPUT = "gen_ai.usage.input_tokens"
PLAIN = [
    lambda parent: asks(("vat", {"supply": "1"}), ("find", {}), parent=parent, schemas={"vat": SUPPLY, "find": {}}),
    lambda parent: chat(parent=parent, more={"gen_ai.response.id": "r1"}),
    lambda parent: chat(answer="I cannot do that.", parent=parent),
    lambda parent: tool("vat", {"supply": "1"}, parent=parent),
    lambda parent: tool("find", {}, "Error: no", parent),
]
MAKERS = [
    *PLAIN,
    lambda parent: sub_agent("helper", parent, {INPUT: 50, "user.id": "u1"}),
    lambda parent: span(parent=parent),
    lambda parent: evaluation("liked", 1, parent=parent),
]


@pytest.fixture(scope="module")
def flushed():
    stages = Stages()

    def flushed(*batches):
        stages.state, spans = None, {}
        for batch in batches:
            stages.release(*batch)
            spans |= stages.spans
        assert stages.errors() == {}
        return spans

    return flushed


@st.composite
def forests(draw):
    """Any shape of trace, with tied times, several scopes, remote parents and lost spans."""
    spans, requests = [agent()], []
    for make in draw(st.lists(st.sampled_from(MAKERS), max_size=12)):
        spans.append(make(draw(st.sampled_from(spans))))
    for each in spans:
        each.start_time_unix_nano = START + draw(st.integers(0, 5))
        each.end_time_unix_nano = each.start_time_unix_nano + draw(st.integers(-1, 5))
        fate = draw(st.integers(0, 9))
        each.flags = SPAN_FLAGS_CONTEXT_IS_REMOTE_MASK if fate == 8 else 0
        if fate != 9:
            requests.append(traces(each, scope=draw(st.sampled_from("ab"))))
    return requests


@given(forests(), st.randoms())
def test_the_order_of_spans_changes_nothing(flushed, requests, random):
    assert flushed(random.sample(requests, len(requests))) == flushed(requests)


@given(forests())
def test_a_second_pass_changes_nothing(flushed, requests):
    first = flushed(requests)
    scopes = {
        each.span_id: group.scope.name
        for r in requests
        for group in r.resource_spans[0].scope_spans
        for each in group.spans
    }

    assert flushed([traces(each, scope=scopes[span_id]) for span_id, each in first.items()]) == first


@given(forests())
def test_totals_on_roots_are_the_plain_sum_of_the_spans_that_came_with_them(flushed, requests):
    out = list(map(attributes, flushed(requests).values()))
    whole = [each for each in out if "spansieve.trace.incomplete" not in each]

    in_spans, on_roots = (sum(each.get(key, 0) for each in whole) for key in (INPUT, "spansieve.trace.input_tokens"))
    is_left_off = any("spansieve.agent.stop_reason" in each and "spansieve.trace.steps" not in each for each in out)
    assert on_roots <= in_spans if is_left_off else on_roots == in_spans


@given(st.lists(st.sampled_from(PLAIN), max_size=12), st.sets(st.integers(1, 12)))
def test_flushing_a_run_in_parts_gives_the_same_root_steps_and_tool_flags(flushed, makers, cuts):
    root = agent()
    spans = [*(make(root) for make in makers), root]
    edges = [0, *sorted(cut for cut in cuts if cut < len(spans)), len(spans)]

    whole, parts = flushed(spans), flushed(*(spans[a:b] for a, b in pairwise(edges)))

    assert parts[root.span_id] == whole[root.span_id]
    for span_id, each in whole.items():
        assert attributes(parts[span_id]).get("spansieve.agent.step") == attributes(each).get("spansieve.agent.step")
        assert flags(parts[span_id]) == flags(each)


KEYS = [INPUT, "spansieve.cost.usd", "spansieve.repeated.usage.input_tokens", "spansieve.flag.x", "error.type"]
KEYS += ["gen_ai.request.model", "gen_ai.prompt.version", "spansieve.agent.step", "spansieve.stop_reason", "user.id"]
VALUES = st.integers() | st.floats() | st.text() | st.binary() | st.booleans() | st.lists(st.integers(), max_size=2)


@given(st.sampled_from(MAKERS), st.dictionaries(st.sampled_from(KEYS), VALUES), st.integers(0, 2**64 - 1))
def test_one_bad_span_does_not_cost_the_others_their_assembly(flushed, make, odd, start):
    root = agent()
    good, bad = chat(parent=root), make(root)
    add_pairs(bad.attributes, odd)
    bad.start_time_unix_nano = start

    out = flushed([bad, bad], [good, root])

    assert "spansieve.agent.step" in attributes(out[good.span_id])
    assert attributes(out[root.span_id])["spansieve.trace.input_tokens"] >= 1000
