"""When traces leave the trace buffer. These tests call it directly, with a fake clock, so that nothing waits."""

import pytest

from spansieve.assemble.buffer.trace_buffer import TraceBuffer
from spansieve.config.keys import load_key
from spansieve.config.load import load_settings
from spansieve.server.worker.batches import Batcher
from spansieve_exporters.spool.database import Database
from spansieve_model.signals import TRACES
from support.otlp import agent, attributes, by_id, chat, span, traces

REMOTE_PARENT = 0x300


@pytest.fixture(scope="module")
def batcher():
    settings = load_settings(names="off")
    return Batcher(settings, load_key(settings))


@pytest.fixture
def buffering(batcher):
    def start(**spool_settings):
        settings = load_settings(spool=spool_settings)
        buffer = TraceBuffer(Database(), settings, key=None)

        def add(now, *spans):
            return sum(buffer.add(batch, now) for batch in batcher.masked_batches(TRACES, traces(*spans)))

        def out(now):
            batches = [batch for flush in buffer.flushes(now) for batch in flush.batches]
            found = by_id(*(batch.request() for batch in batches))
            assert len(found) == sum(batch.items for batch in batches)
            return {span_id: attributes(each) for span_id, each in found.items()}

        return buffer, add, out

    return start


def test_a_trace_without_an_llm_span_is_not_held(buffering):
    _, add, out = buffering()
    child = span(parent=span())
    add(0, child)

    assert out(0) == {child.span_id: {}}


def test_children_wait_for_their_root_and_a_short_grace(buffering):
    _, add, out = buffering()
    root = agent()
    first, straggler = chat(parent=root), chat(parent=root)

    add(0, first)
    assert not out(9)
    add(10, root)
    assert not out(10.5)
    add(10.6, straggler)

    assert out(11)[root.span_id]["spansieve.trace.steps"] == 2


def test_a_run_longer_than_hold_seconds_still_gets_its_totals(buffering):
    buffer, add, out = buffering()
    root = agent()
    for minute in range(10):
        call = chat(parent=root)
        add(minute * 60, call)
        left = out(minute * 60 + 30)[call.span_id]
        assert (left["spansieve.agent.step"], left["spansieve.trace.incomplete"]) == (minute + 1, True)
        buffer.forget(minute * 60 + 30)
    add(600, root)

    assert out(601)[root.span_id]["spansieve.trace.input_tokens"] == 10_000


@pytest.mark.parametrize("root_comes_first", [False, True])
def test_a_web_root_among_other_traces_gets_the_totals_of_its_calls(buffering, root_comes_first):
    _, add, out = buffering()
    root, others = span("POST /chat"), [span() for _ in range(3)]
    call = chat(parent=root)
    for spans in [[call], [*others, root]][:: -1 if root_comes_first else 1]:
        add(0, *spans)

    assert out(0).keys() == {each.span_id for each in others}
    assert out(1)[root.span_id]["spansieve.trace.steps"] == 1


def test_ordinary_traces_leave_in_the_batch_that_they_came_in(buffering):
    buffer, add, _ = buffering()
    add(5, span(), chat(parent=agent()), span(), span())

    assert buffer.age(7) == 2
    [[batch]] = [flush.batches for flush in buffer.flushes(7)]
    assert (batch.items, len(batch.request().resource_spans)) == (3, 1)


def test_everything_leaves_ended_traces_first_and_by_arrival_whatever_the_clock_says(buffering):
    buffer, add, _ = buffering()
    spans = [chat(parent=agent()), chat(), chat(), chat(parent=agent())]
    for now, each in zip((9, 50, 1, 2), spans, strict=True):
        add(now, each)

    left = by_id(*(flush.assembled for _ in range(2) for flush in buffer.flushes(60, everything=True)))
    assert list(left) == [spans[at].span_id for at in (1, 2, 0, 3)]


def test_a_run_that_leaves_after_a_long_stop_is_remembered_from_then(buffering):
    buffer, add, out = buffering(remember_seconds=100)
    root = agent()
    add(0, chat(parent=root))
    out(1000)
    buffer.forget(1010)
    add(1020, root)

    assert out(1021)[root.span_id]["spansieve.trace.steps"] == 1


def test_a_called_services_root_does_not_flush_the_callers_spans(buffering):
    _, add, out = buffering()
    root = agent()
    call, tool = chat(parent=root), span(parent=root)
    served = span(parent=tool)
    served.flags = REMOTE_PARENT

    add(0, call, served)
    assert not out(5)
    add(6, tool, root)

    assert "spansieve.trace.incomplete" not in out(7)[call.span_id]


def test_a_resent_span_leaves_once_within_the_window(buffering):
    buffer, add, out = buffering(remember_seconds=100)
    root = span()
    first, second = span(parent=root), span(parent=root)

    assert add(0, first, first) == 1
    assert out(0).keys() == {first.span_id}
    assert add(50, first, second) == 1
    assert out(50).keys() == {second.span_id}
    buffer.forget(151)
    assert add(151, first) == 0


def test_another_span_with_the_same_ids_is_not_taken_for_a_resent_span(buffering):
    _, add, _ = buffering()
    first = span("client")
    add(0, first)
    first.name = "server"

    assert add(0, first) == 0


@pytest.mark.parametrize(("limit", "early"), [({"held_traces": 3}, 2), ({"held_mb": 1e-6}, 5)])
def test_past_its_limits_the_buffer_flushes_the_oldest(buffering, limit, early):
    _, add, out = buffering(**limit)
    calls = [chat(parent=agent()) for _ in range(5)]
    for now, call in enumerate(calls):
        add(now, call)

    assert list(out(5)) == [call.span_id for call in calls[:early]]


def test_other_traffic_does_not_push_out_a_long_runs_counters(buffering):
    buffer, add, out = buffering(remembered_traces=2)
    root, others = agent(), [span() for _ in range(5)]
    add(0, chat(parent=root))
    for now, other in enumerate(others, 1):
        add(now, other)
    out(30)
    buffer.forget(31)

    assert [add(32, other) for other in others] == [0, 0, 0, 1, 1]
    add(40, root)
    assert out(41)[root.span_id]["spansieve.trace.steps"] == 1
