"""A model-based test of the sender, with a fake clock: every item is queued or delivered, unless it is poison."""

import itertools
import random
from collections import Counter

import pytest

from spansieve.server.destinations.fit import shortened
from spansieve_exporters import exporter
from spansieve_exporters.spool.batch import Batch
from spansieve_exporters.spool.database import Database
from spansieve_exporters.spool.pace import Pace
from spansieve_exporters.spool.queue import Queue
from spansieve_exporters.spool.sender import Sender
from spansieve_model.signals import LOGS, SIGNALS, TRACES
from support.otlp import logs, span, traces

TROUBLES = [
    exporter.Unavailable("down"),
    exporter.RetryLater("no connection"),
    exporter.TimedOut("late"),
    exporter.SlowDown("limited"),
    exporter.SlowDown("limited", 20),
    exporter.NotAuthorised("who?"),
    exporter.NotOtlp("a page"),
    exporter.SignalNotOffered("404"),
]


class World:
    """A backend that never stores a span named `unstorable` or `invalid`, and otherwise fails as `trouble` says."""

    def __init__(self, per_second=800):
        self.now, self.requests, self.trouble = 0.0, 0, lambda body: None
        self.owed, self.poison, self.arrived, self.counted = set(), set(), Counter(), Counter()
        self.queue = Queue(Database(), "backend", SIGNALS, pace=Pace(per_second, clock=lambda: self.now))
        self.accepted = []  # (time, body)
        self.restart()

    def restart(self):
        def count(name, amount, *_):
            self.counted[name] += amount

        self.sender = Sender(self.queue, lambda: self, lambda _, body: body, count, lambda: self.now, shortened)

    def export(self, signal, body):
        self.requests += 1
        if error := self.trouble(body):
            raise error.with_traceback(None)
        if b"unstorable" in body:
            raise exporter.Unavailable("down")
        if b"invalid" in body:
            raise exporter.PermanentRefusal("invalid")
        self.arrived.update(getattr(item, "span_id", None) for item in signal.items(signal.parse(body)))
        self.accepted.append((self.now, body))
        return 0

    def put(self, *rows):
        for names in rows:
            spans = [span(name) for name in names]
            for each in spans:
                (self.poison if each.name in ("unstorable", "invalid") else self.owed).add(each.span_id)
            self.queue.put([Batch.of(TRACES, traces(*spans))])

    def run(self, seconds, step=1, traffic=False):
        for _ in range(int(seconds / step)):
            if traffic:
                self.put(["fine"])
            while self.sender.send_due():
                pass
            self.now += step

    def ids_in(self, table):
        with self.queue.database.locked() as db:
            rows = db.execute(f"SELECT signal, items, size, body FROM {table}").fetchall()
        return [each.span_id for row in rows for each in TRACES.items(Batch(*row).request())]

    def check(self):
        dead = self.ids_in("dead")
        assert sorted([*self.ids_in("queue"), *dead, *self.arrived.elements()]) == sorted(self.owed | self.poison)
        assert set(dead) <= self.poison
        assert (self.counted["delivered_items"], self.counted["dropped_items"]) == (self.arrived.total(), 0)


@pytest.mark.parametrize("seed", range(25))
def test_whatever_the_backend_answers_good_data_arrives_once_and_only_poison_messages_are_dead_lettered(seed):
    rng, world = random.Random(seed), World()
    for _ in range(12):
        names = ["fine"] * rng.choice([5, 50]) + ["unstorable", "invalid"]
        world.put(*(rng.choices(names, k=rng.randint(1, 4)) for _ in range(rng.randint(0, 12))))
        error, share = rng.choice(TROUBLES), rng.choice([0, 0.3, 0.6, 0.9, 1])
        world.trouble = lambda _, error=error, share=share: rng.random() < share and error
        world.run(rng.choice([4, 40, 200]), step=4, traffic=rng.random() < 0.3)
        if rng.random() < 0.2:
            world.restart()
        world.check()

    world.trouble = lambda _: None
    for _ in range(100):
        if world.queue.waiting():
            world.run(100, step=10, traffic=True)

    world.check()
    assert (set(world.arrived), set(world.ids_in("dead"))) == (world.owed, world.poison)


@pytest.mark.parametrize("error", TROUBLES, ids=repr)
def test_an_outage_of_an_hour_dead_letters_nothing_and_is_caught_up_at_once(error):
    world = World()
    world.run(5, traffic=True)
    world.trouble = lambda _: error
    world.run(3600, step=15, traffic=True)

    world.trouble = lambda _: None
    world.run(30)

    assert set(world.arrived) == world.owed


@pytest.mark.parametrize("pattern", [(0, 1), (0, 1, 1), (0, 0, 0, 1), (0, 0, 0, 0, 1, 1, 1)], ids=str)
def test_a_balancer_with_some_backends_down_dead_letters_nothing(pattern):
    world, is_down = World(), itertools.cycle(pattern)
    world.trouble = lambda _: next(is_down) and TROUBLES[0]

    world.run(1200, step=3, traffic=True)
    world.run(60)

    assert set(world.arrived) == world.owed


def test_one_unstorable_span_costs_a_bisection_and_not_a_request_for_each_trace():
    world = World()
    world.put(*[["fine"]] * 700, ["fine", "unstorable", "fine"], *[["fine"]] * 1300)

    world.run(10, step=0.1)

    assert set(world.arrived) == world.owed
    assert world.requests < 50


def test_new_data_passes_a_long_row_of_unstorable_spans_at_once():
    world = World()
    world.put(*[["unstorable"]] * 200)
    world.run(120)

    world.run(1, traffic=True)

    assert set(world.arrived) == world.owed


def test_batches_shrink_while_they_time_out_and_grow_back():
    world = World()
    world.trouble = lambda body: len(body) > 200_000 and TROUBLES[2]
    world.put(*[["x" * 10_000]] * 300)
    world.run(60)
    assert set(world.arrived) == world.owed

    world.trouble = lambda _: None
    world.run(20, traffic=True)
    world.put(*[["x" * 10_000]] * 300)
    world.requests = 0
    world.run(1)

    assert (set(world.arrived), world.requests) == (world.owed, 1)


def test_a_signal_that_was_once_accepted_is_kept_through_a_404_and_a_restart():
    world, line = World(), Batch.of(LOGS, logs("a line"))
    world.queue.put([line])
    world.run(1)
    world.trouble = lambda body: b"a line" in body and TROUBLES[-1]
    world.queue.put([line])

    world.restart()
    world.run(60, traffic=True)

    assert (world.queue.waiting(), world.counted["dropped_items"]) == (1, 0)


def test_a_row_that_cannot_be_read_is_the_only_dead_letter():
    world = World()
    world.put(["fine"])
    world.queue.put([Batch(TRACES.name, 3, 100, b"not zstd")])
    world.put(["fine"])

    world.run(1)

    assert (set(world.arrived), world.queue.database.depth("dead")) == (world.owed, [("backend", "traces", 3)])


@pytest.mark.parametrize("restarts", [False, True])
def test_dead_letters_of_a_partial_outage_arrive_after_it_and_delay_nothing(restarts):
    world = World()
    world.trouble = lambda body: b"sharded" in body and TROUBLES[0]
    world.put(["unstorable"], ["invalid"], *[["sharded"]] * 10)
    world.run(500, traffic=True)
    assert len(world.ids_in("dead")) == 12

    world.requests = 0
    world.run(120, traffic=True)
    assert (world.queue.waiting(), 120 + 11 <= world.requests <= 120 + 22) == (0, True)

    world.trouble = lambda _: None
    if restarts:
        world.restart()
    world.run(65)

    world.check()
    assert set(world.arrived) == world.owed


def test_a_retried_dead_letter_that_is_then_refused_for_good_is_left_alone():
    world = World()
    world.put(["invalid"])
    world.queue.move_to_dead_letters(world.queue.peek(TRACES, 0)[0], "HTTP 503", is_retryable=True)

    world.run(600)

    assert (world.requests, len(world.ids_in("dead"))) == (1, 1)


def test_a_long_value_that_always_gets_try_again_is_shortened_but_not_in_an_outage():
    world, long = World(), span(attributes={"text": "x" * 70_000})
    world.trouble = lambda _: TROUBLES[0]
    world.queue.put([Batch.of(TRACES, traces(long))])
    world.run(600, step=5, traffic=True)
    world.trouble = lambda _: None
    world.run(30)
    assert any(b"x" * 70_000 in body for _, body in world.accepted)

    world.trouble = lambda body: b"x" * 65_000 in body and TROUBLES[0]
    world.queue.put([Batch.of(TRACES, traces(long))])
    world.run(300, traffic=True)

    assert (world.arrived[long.span_id], world.ids_in("dead")) == (2, [])


@pytest.mark.parametrize("error", TROUBLES, ids=repr)
def test_no_backoff_outlasts_a_second_of_shutdown(error):
    world = World()
    world.trouble = lambda body: b"sharded" in body and error
    world.put(["sharded"])
    world.run(100, traffic=True)

    world.trouble = lambda _: None
    world.sender.hurry()
    world.run(1, step=0.25)

    assert set(world.arrived) == world.owed


@pytest.mark.parametrize("seed", range(5))
def test_a_backlog_never_overfills_tempo(seed):
    """Scaled down by 100: Tempo holds 100 traces, each for up to 10 seconds."""
    rng, world = random.Random(seed), World(per_second=8)
    world.trouble = lambda _: TROUBLES[0]
    for _ in range(10):
        world.put(["fine"] * rng.choice([1, 30, 200]))
        world.run(60, step=10)

    world.trouble = lambda _: None
    world.run(len(world.owed) / 6 + 30, traffic=True)

    sent = [(at, TRACES.count(TRACES.parse(body))) for at, body in world.accepted]
    assert max(sum(count for at, count in sent if start <= at <= start + 10) for start, _ in sent) <= 100
    assert set(world.arrived) == world.owed


def test_the_pace_counts_traces_and_not_spans():
    world, root = World(per_second=8), span()
    world.queue.put([Batch.of(TRACES, traces(*(span(parent=root) for _ in range(100))))] * 3)

    world.run(1)

    assert (world.queue.waiting(), world.requests) == (0, 1)


@pytest.mark.parametrize("per_second", [5, 7, 8, 9, 30])
def test_steady_traffic_builds_no_endless_queue_at_any_rate(per_second):
    world = World(per_second=8)

    for _ in range(150):
        world.put(["fine"] * per_second)
        world.run(1)

    assert world.queue.waiting() <= per_second
