"""When traces leave the trace buffer, with the default times and a fake clock."""

import time

import pytest

from spansieve.assemble.buffer.clock import Clock
from spansieve_model.signals import LOGS
from support.buffer import Buffer, spans_of
from support.otlp import START, agent, attributes, chat, logs, span, traces
from support.sidecar import Backend, serving, signal_of, wait

REMOTE_PARENT = 0x300
STEPS, INCOMPLETE = "spansieve.trace.steps", "spansieve.trace.incomplete"


def logs_left(buffer):
    return sum(LOGS.count(each) for each in buffer.left if signal_of(each) is LOGS)


def test_a_trace_leaves_when_its_root_has_come_and_no_span_has_come_for_ten_seconds():
    buffer, root = Buffer(), agent()
    first, straggler = chat(parent=root), chat(parent=root)

    buffer.add(0, first)
    assert not buffer.out(59)
    buffer.add(59, root)
    buffer.add(68, straggler)
    assert not buffer.out(77)

    assert buffer.out(78)[root.span_id][STEPS] == 2


def test_without_its_root_a_trace_waits_a_minute_from_its_latest_span_and_ten_from_its_first():
    buffer, root = Buffer(), agent()
    for now in range(0, 600, 50):
        assert not buffer.out(now)
        buffer.add(now, chat(parent=root))
    assert len(buffer.out(600)) == 12

    buffer.add(610, last := chat(parent=root))
    assert not buffer.out(669)
    assert buffer.out(670)[last.span_id].items() >= {"spansieve.agent.step": 13, INCOMPLETE: True}.items()
    buffer.add(700, root)
    assert buffer.out(710)[root.span_id][STEPS] == 13


@pytest.mark.parametrize("root_comes_first", [False, True])
def test_a_web_root_among_other_traces_gets_the_totals_of_its_calls(root_comes_first):
    buffer, root, others = Buffer(), span("POST /chat"), [span() for _ in range(3)]
    call = chat(parent=root)
    for now, spans in enumerate([[call], [*others, root]][:: -1 if root_comes_first else 1]):
        assert not buffer.out(now * 6)
        buffer.add(now * 6, *spans)

    out = buffer.out(16)

    assert len(out) == 5 and out[root.span_id][STEPS] == 1


def test_ordinary_traces_wait_the_grace_time_and_leave_in_the_batch_that_they_came_in():
    buffer = Buffer()
    buffer.add(5, span(), chat(parent=agent()), span(), span())

    assert buffer.buffer.age(7) == 2 and not buffer.out(14)
    assert len(buffer.out(15)) == 3
    assert [len(each.resource_spans) for each in buffer.left] == [1]


def test_an_ordinary_span_or_log_waits_for_its_root_and_holds_up_no_other():
    buffer, root, other = Buffer(), span(), span()
    child = span(parent=root)
    buffer.add(0, child, other, logs("in it", trace_id=root.trace_id), logs("in no trace"))
    buffer.add(0, logs("in a trace that is sent elsewhere", trace_id=b"1" * 16))

    assert (logs_left(buffer), buffer.out(10).keys()) == (1, {other.span_id})
    buffer.add(15, root)
    assert (buffer.out(25).keys(), logs_left(buffer)) == ({child.span_id, root.span_id}, 2)
    buffer.out(30)
    assert logs_left(buffer) == 3


def test_without_a_grace_time_ordinary_records_do_not_wait():
    buffer = Buffer(grace_seconds=0)
    buffer.add(0, span(parent=span()), logs("hello", trace_id=b"1" * 16))

    assert (len(buffer.out(0)), logs_left(buffer)) == (1, 1)


def test_everything_leaves_ended_traces_first_and_by_arrival_whatever_the_clock_says():
    buffer, spans = Buffer(), [chat(parent=agent()), chat(), chat(), chat(parent=agent())]
    for now, each in zip((9, 50, 1, 2), spans, strict=True):
        buffer.add(now, each)

    assert list(buffer.out(60, everything=True)) == [spans[at].span_id for at in (1, 2, 0, 3)]


def test_a_run_that_leaves_after_a_long_stop_is_remembered_from_then():
    buffer, root = Buffer(remember_seconds=100), agent()
    buffer.add(0, chat(parent=root))
    buffer.out(1000)
    buffer.forget(1010)
    buffer.add(1020, root)

    assert buffer.out(1030)[root.span_id][STEPS] == 1


@pytest.mark.parametrize("limit", [{"remember_seconds": 100}, {"remembered_mb": 1e-5}])
def test_a_run_that_was_forgotten_states_no_totals(limit):
    buffer, root = Buffer(**limit), agent()
    buffer.add(0, chat(parent=root))
    buffer.out(60)
    buffer.forget(200)
    buffer.add(300, chat(parent=root), root)

    assert STEPS not in buffer.out(310)[root.span_id]


def test_a_run_that_began_before_the_spool_was_made_states_no_totals(tmp_path):
    buffer, root = Buffer(tmp_path / "spool.db"), agent()
    call = chat(parent=root)
    root.start_time_unix_nano, root.end_time_unix_nano = time.time_ns() - 10**11, time.time_ns() + 10**9
    buffer.add(0, call, root)

    assert STEPS not in buffer.out(10)[root.span_id]


def test_a_called_services_root_does_not_flush_the_callers_spans():
    buffer, root = Buffer(), agent()
    call, tool = chat(parent=root), span(parent=root)
    served = span(parent=tool)
    served.flags = REMOTE_PARENT

    buffer.add(0, call, served)
    assert not buffer.out(50)
    buffer.add(50, tool, root)

    assert INCOMPLETE not in buffer.out(60)[call.span_id]


@pytest.mark.parametrize(("pause", "steps"), [(50, 2), (70, None)])
def test_a_root_that_ends_before_its_work_waits_for_it_or_states_no_totals(pause, steps):
    buffer, root = Buffer(), span("turn/start")
    task = span(parent=root)
    first, second = chat(parent=task), chat(parent=task)

    buffer.add(0, root, first)
    buffer.out(pause)
    buffer.add(pause, second, task)
    buffer.out(1000)

    assert attributes(spans_of(buffer.left)[root.span_id]).get(STEPS) == steps


def test_a_trace_too_large_for_one_flush_is_masked_and_counted_as_a_whole(monkeypatch):
    monkeypatch.setattr("spansieve.assemble.buffer.rows.MAX_ASSEMBLY_BYTES", 2000)
    buffer, root = Buffer(), agent()
    calls = [chat("Try plumtree", parent=root) for _ in range(10)]
    for each in (root, *calls, chat('{"password": "plumtree"}', parent=root)):
        buffer.add(0, each)

    out = buffer.out(10)

    assert len(buffer.left) > 2 and out[root.span_id][STEPS] == 11
    assert "plumtree" not in str(buffer.left)


def test_a_resent_span_leaves_once_within_the_window():
    buffer, root = Buffer(remember_seconds=100), span()
    first, second = span(parent=root), span(parent=root)

    assert buffer.add(0, first, first) == 1
    assert buffer.out(60).keys() == {first.span_id}
    assert buffer.add(70, first, second) == 1
    assert buffer.out(130).keys() == {second.span_id}
    buffer.forget(171)
    assert buffer.add(171, first) == 0


def test_another_span_with_the_same_ids_is_not_taken_for_a_resent_span():
    buffer, first = Buffer(), span("client")
    buffer.add(0, first)
    first.name = "server"

    assert buffer.add(0, first) == 0


@pytest.mark.parametrize(("limit", "early"), [({"held_traces": 3}, 2), ({"held_mb": 1e-6}, 5)])
def test_past_its_limits_the_buffer_flushes_the_oldest(limit, early):
    buffer, calls = Buffer(**limit), [chat(parent=agent()) for _ in range(5)]
    for now, call in enumerate(calls):
        buffer.add(now, call)

    assert list(buffer.out(5)) == [call.span_id for call in calls[:early]]


def test_other_traffic_does_not_push_out_a_long_run():
    buffer, root, others = Buffer(remembered_traces=2), agent(), [span() for _ in range(5)]
    buffer.add(0, chat(parent=root))
    for now, other in enumerate(others, 1):
        buffer.add(now, other)
    buffer.out(60)
    buffer.forget(61)

    assert [buffer.add(62, other) for other in others] == [0, 0, 0, 1, 1]
    buffer.add(70, root)
    assert buffer.out(80)[root.span_id][STEPS] == 1


@pytest.mark.parametrize("restarts", [False, True])
def test_a_clock_that_is_set_back_does_not_stall_the_buffer(monkeypatch, restarts):
    buffer = Buffer()
    clock = Clock(buffer.database)
    buffer.add(clock.now(), chat())
    monkeypatch.setattr(time, "time", lambda: START / 1e9)

    now = (Clock(buffer.database) if restarts else clock).now()

    assert not buffer.out(now) and buffer.out(now + 11)


def test_a_request_that_still_waits_for_a_worker_counts_as_arriving():
    root = agent()
    calls = [chat(f"Tell me about order {n} " * 2500 + "x" * n, parent=root) for n in range(60)]

    with Backend() as backend, serving("--export", backend.url, config={"spool": {"grace_seconds": 1}}) as sidecar:
        sidecar.send(traces(root))
        sidecar.send(traces(*calls))
        wait(lambda: root.span_id in backend.ids())

    assert attributes(spans_of(backend.requests())[root.span_id])[STEPS] == 60
