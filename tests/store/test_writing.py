import random
import sqlite3
import stat
import time
from contextlib import closing

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from spansieve.tools.store import StoreExporter
from spansieve_exporters.exporter import RetryLater, SignalNotOffered
from spansieve_model.signals import LOGS, TRACES
from support import captures
from support.otlp import agent, attributes, chat, logs, span, traces
from support.runs import evaluation, sub_agent, tool
from support.sidecar import sieve
from support.store import command, keep, trace_id, turn

DAY = 86_400 * 10**9


def bulky(count, size=20_000):
    noise = random.Random(0)
    return [turn(noise.randbytes(size).hex()) for _ in range(count)]


def age(data_dir, request, days):
    with closing(sqlite3.connect(data_dir / "store.sqlite")) as database, database:
        stored_at = time.time_ns() - days * DAY
        database.execute("UPDATE traces SET stored_at = ? WHERE trace_id = ?", [stored_at, trace_id(request)])


def stored_ids(data_dir):
    return command(data_dir, "traces", "--json").ids()[::-1]


@pytest.mark.parametrize("emitter", captures.EMITTERS)
def test_the_stores_totals_are_those_on_the_root(tmp_path, emitter):
    masked = sieve(*captures.requests(emitter))
    stored = {line["trace_id"]: line for line in command(keep(tmp_path, *masked), "traces", "--json").json()}
    spans = [each for request in masked for each in TRACES.items(request)]
    roots = [each for each in spans if attributes(each).get("spansieve.trace.input_tokens")]

    assert roots and sum(summary["spans"] for summary in stored.values()) == len(spans)
    for root in roots:
        summary, totals = stored[root.trace_id.hex()], attributes(root)
        for name in ("input_tokens", "output_tokens", "steps", "tool_calls"):
            assert summary[name] == totals[f"spansieve.trace.{name}"]
        if "spansieve.trace.unpriced_calls" not in totals:
            assert summary["cost_usd"] == pytest.approx(totals["spansieve.trace.cost_usd"])


@pytest.fixture(scope="module")
def team():
    root = agent({"gen_ai.conversation.id": "s"})
    step = span("step", parent=root)
    helper = sub_agent("researcher", step)
    inner = span("step", parent=helper)
    members = root, step, helper, inner, chat(parent=step), chat(parent=inner), tool(result="Error: no", parent=inner)
    return [each for request in sieve(traces(*members)) for each in TRACES.items(request)]


def figures(folder, parts):
    keep(folder, *(traces(*part) for part in parts))
    [shown] = command(folder, "show", parts[0][0].trace_id.hex(), "--json").json()
    return shown | {"tree": len(shown["tree"])}, command(folder, "report", "--by", "agent", "--json").json()


@pytest.fixture(scope="module")
def sent_whole(tmp_path_factory, team):
    return figures(tmp_path_factory.mktemp("store"), [team])


@settings(max_examples=30)
@given(st.data())
def test_parts_may_come_in_any_order_and_twice(tmp_path_factory, team, sent_whole, data):
    shuffled = data.draw(st.permutations([*team, *data.draw(st.lists(st.sampled_from(team), max_size=3))]))
    size = data.draw(st.integers(1, 4))
    parts = [shuffled[at : at + size] for at in range(0, len(shuffled), size)]
    assert figures(tmp_path_factory.mktemp("store"), parts) == sent_whole


def test_a_late_score_counts_but_does_not_lengthen_its_trace(tmp_path):
    root = agent()
    keep(tmp_path, *sieve(traces(root, chat(parent=root))))
    [before] = command(tmp_path, "traces", "--json").json()
    late = evaluation("helpful", 0.25, parent=root)
    late.start_time_unix_nano = late.end_time_unix_nano = root.end_time_unix_nano + DAY
    keep(tmp_path, *sieve(traces(late)))

    [after] = command(tmp_path, "traces", "--json").json()
    assert after["scores"]["helpful"] == 0.25
    assert after["seconds"] == before["seconds"]


ODD = st.one_of(st.text(max_size=9), st.integers(-(2**63), 2**63 - 1), st.floats(), st.binary(max_size=3), st.just([1]))
READ_KEYS = """gen_ai.usage.input_tokens spansieve.cost.usd spansieve.agent.step spansieve.score.x spansieve.flag.x
    gen_ai.request.model gen_ai.input.messages gen_ai.output.messages gen_ai.response.time_to_first_chunk
    gen_ai.conversation.id gen_ai.tool.call.result gen_ai.prompt.version spansieve.experiment.repeat user.id"""


@settings(max_examples=25)
@given(st.dictionaries(st.sampled_from(READ_KEYS.split()), ODD), *[st.integers(0, 2**64 - 1)] * 2)
def test_attributes_of_any_type_and_any_times_break_no_command(tmp_path_factory, odd, start, end):
    call = chat(more=odd)
    call.start_time_unix_nano, call.end_time_unix_nano = start, end
    folder = keep(tmp_path_factory.mktemp("store"), traces(call))
    for words in (["traces"], ["show", call.trace_id.hex()], ["report"]):
        assert command(folder, *words).status == 0
        assert command(folder, *words, "--json").json()


def test_spans_that_are_their_own_ancestors_are_shown(tmp_path):
    first = span("first")
    second = span("second", parent=first)
    first.parent_span_id = second.span_id
    shown = command(keep(tmp_path, traces(first, second)), "show", first.trace_id.hex()).out
    assert "first" in shown and "second" in shown


def test_a_span_without_a_trace_id_is_rejected_alone(tmp_path):
    nameless, sound = chat(), chat()
    nameless.trace_id = b""
    with closing(StoreExporter(tmp_path)) as exporter:
        assert exporter.export(TRACES, traces(nameless, sound).SerializeToString()) == 1
        with pytest.raises(SignalNotOffered):
            exporter.export(LOGS, logs("text").SerializeToString())
    assert stored_ids(tmp_path) == [sound.trace_id.hex()]


def test_traces_expire_30_days_after_they_were_stored(tmp_path):
    old, young = turn(), turn()
    keep(tmp_path, old, young)
    assert len(stored_ids(tmp_path)) == 2  # although their own times are long past
    age(tmp_path, old, 31)
    age(tmp_path, young, 29)

    assert stored_ids(keep(tmp_path)) == [trace_id(young)]
    assert stored_ids(keep(tmp_path, retention_days=7)) == []
    with closing(sqlite3.connect(tmp_path / "store.sqlite")) as database:
        for table in ("parts", "spans", "labels"):
            assert not database.execute(f"SELECT * FROM {table}").fetchall()


def test_a_clock_that_leaps_ahead_is_believed_only_after_a_day(tmp_path, monkeypatch):
    keep(tmp_path, turn())
    start = time.time_ns()

    def stored_on(day):
        monkeypatch.setattr(time, "time_ns", lambda: start + int(day * DAY))
        return len(stored_ids(keep(tmp_path)))

    assert [stored_on(day) for day in (40, 40.5, 1, 41, 41.5, 42.1)] == [1, 1, 1, 1, 1, 0]


def test_a_different_span_with_a_stored_id_is_counted_and_a_copy_is_not(tmp_path):
    first, other = span(attributes={"n": 1}), span()
    other.CopyFrom(first)
    other.attributes[0].value.int_value = 2
    with closing(StoreExporter(tmp_path)) as exporter:
        sent = ([first, other, first], [first], [other])
        assert [exporter.export(TRACES, traces(*spans).SerializeToString()) for spans in sent] == [1, 0, 1]


def test_a_store_that_is_deleted_under_its_writer_is_started_again(tmp_path):
    later = turn()
    with closing(StoreExporter(tmp_path)) as exporter:
        exporter.export(TRACES, turn().SerializeToString())
        (tmp_path / "store.sqlite").unlink()
        exporter.export(TRACES, later.SerializeToString())

        assert stored_ids(tmp_path) == [trace_id(later)]


def test_a_command_without_the_configuration_keeps_the_stores_limits(tmp_path):
    old = turn()
    keep(tmp_path, old, retention_days=90)
    age(tmp_path, old, 60)
    saved = tmp_path / "saved.pb"
    saved.write_bytes(turn().SerializeToString())

    assert command(tmp_path, "process", saved, "--export", "store", "--names", "off").status == 0
    assert len(stored_ids(tmp_path)) == 2


def test_the_cap_removes_the_oldest_and_the_file_shrinks(tmp_path):
    sent = bulky(120)
    keep(tmp_path, *sent)
    assert (tmp_path / "store.sqlite").stat().st_size > 2 * 2**20

    left = stored_ids(keep(tmp_path, max_mb=1))
    assert left == [trace_id(each) for each in sent[-len(left) :]]
    assert 0.8 * 2**20 < (tmp_path / "store.sqlite").stat().st_size <= 2**20


def test_the_cap_holds_between_rounds_of_upkeep(tmp_path):
    with closing(StoreExporter(tmp_path, max_mb=1)) as exporter:
        for request in bulky(120):
            exporter.export(TRACES, request.SerializeToString())
        assert 20 < len(stored_ids(tmp_path)) < 52


def test_a_locked_store_makes_spans_wait_and_can_still_be_read(tmp_path):
    keep(tmp_path, turn())
    body = turn().SerializeToString()
    with closing(StoreExporter(tmp_path)) as exporter, closing(sqlite3.connect(tmp_path / "store.sqlite")) as other:
        other.execute("BEGIN IMMEDIATE")
        with pytest.raises(RetryLater, match="locked"):
            exporter.export(TRACES, body)
        assert len(command(tmp_path, "traces", "--json").ids()) == 1
        other.rollback()
        exporter.export(TRACES, body)
    assert len(stored_ids(tmp_path)) == 2


def test_only_the_owner_can_read_the_files(tmp_path):
    command(keep(tmp_path / "data", turn()), "traces")
    modes = {path.name: stat.S_IMODE(path.stat().st_mode) for path in (tmp_path / "data").iterdir()}
    assert modes == {"store.sqlite": 0o600, "store.clock": 0o600, "audit.jsonl": 0o600}
