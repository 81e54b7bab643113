"""Seeded random runs against a simple model. No order, batching, pause or restart may change a result."""

import random
from collections import Counter

import pytest

from support.buffer import Buffer, masked, spans_of
from support.otlp import START, agent, attributes, chat, logs, span, traces
from support.runs import SUPPLY, asks, sub_agent, tool

INPUT, COST = "gen_ai.usage.input_tokens", "spansieve.cost.usd"
TOTALS = ("input_tokens", "steps", "tool_calls", "errors", "cost_usd", "unpriced_calls")
REMOTE = 0x300


class Run:
    """A random run, and what it adds up to. The model is the counter `truth`, which knows nothing of assembly."""

    def __init__(self, seed):
        self.random, self.truth, self.requests, self.now = random.Random(seed), Counter(), [], START
        self.root = self.random.choice([agent, span])()
        self.root.start_time_unix_nano = self.tick()
        self.call(self.root)
        self.work(self.root, depth=2)
        self.root.end_time_unix_nano = self.tick()

    def tick(self):
        self.now += 10**6
        return self.now

    def add(self, made, inside=lambda made: None, **origin):
        made.start_time_unix_nano = self.tick()
        inside(made)
        made.end_time_unix_nano = self.tick()
        self.requests.append(traces(made, **origin))

    def work(self, parent, depth):
        kinds = [
            self.call,
            self.call,
            self.tool,
            self.tool,
            self.recorded_twice,
            self.gateway,
            self.retried,
            self.hosted,
        ]
        for _ in range(self.random.randint(1, 5)):
            if depth and self.random.random() < 0.35:
                made = self.random.choice([span(parent=parent), sub_agent(f"helper{self.now}", parent)])
                self.add(made, lambda made: self.work(made, depth - 1))
            else:
                self.random.choice(kinds)(parent)

    def usage(self, steps=1):
        tokens = self.random.randint(1, 999) * 10
        self.truth.update(input_tokens=tokens, steps=steps, cost_usd=tokens * 2.5e-6)
        return {INPUT: tokens, "gen_ai.usage.output_tokens": 0, "gen_ai.request.model": "gpt-4o"}

    def call(self, parent):
        more = self.usage() | {"gen_ai.response.finish_reasons": [self.random.choice(["stop"] * 5 + ["length"])]}
        if self.random.random() < 0.05:
            more["gen_ai.request.model"] = "own-7"
            self.truth.update(unpriced_calls=1, cost_usd=-more[INPUT] * 2.5e-6)
        invalid = asks(("vat", {"supply": "1"}), parent=parent, schemas={"vat": SUPPLY}, more=more)
        self.add(self.random.choice([invalid, *[chat(f"Question {self.now}", f"Answer {self.now}", parent, more)] * 5]))

    def tool(self, parent):
        fails = self.random.random() < 0.2
        self.truth.update(tool_calls=1, errors=fails)
        self.add(tool("read", {"path": self.random.choice("ab")}, "ok", parent, {"error.type": "IO"} if fails else {}))

    def recorded_twice(self, parent):
        more = self.usage()
        self.add(chat(parent=parent, more=more), lambda outer: self.add(chat(parent=outer, more=more), scope="client"))

    def gateway(self, parent):
        more = self.usage()

        def serve(call):
            served = span("POST /chat/completions", parent=call)
            served.flags, served.kind = REMOTE, served.SPAN_KIND_SERVER
            self.add(served, lambda _: self.add(chat(parent=served, more=more), service="proxy"), service="proxy")

        self.add(chat(parent=parent, more=more | {"gen_ai.request.model": "alias"}), serve)

    def retried(self, parent):
        more, failed = self.usage(steps=2), {"gen_ai.operation.name": "chat", "error.type": "429"}
        self.truth.update(errors=1)

        def attempts(outer):
            self.add(span("chat", failed, outer), scope="client")
            self.add(chat(parent=outer, more=more), scope="client")

        self.add(chat(parent=parent, more=more), attempts)

    def hosted(self, parent):
        self.add(sub_agent("hosted", parent, self.usage(steps=0)))

    def expected_totals(self):
        totals = {name: self.truth[name] for name in TOTALS}
        del totals["cost_usd" if totals["unpriced_calls"] else "unpriced_calls"]
        return pytest.approx(totals)


def totals(root):
    return {name: root[key] for name in TOTALS if (key := f"spansieve.trace.{name}") in root}


def verdicts(root):
    return {
        key: value
        for key, value in root.items()
        if key.startswith(("spansieve.flag", "spansieve.agent.", "spansieve.run.", "spansieve.sev", "spansieve.fail"))
    }


def deliver(buffer, requests, chance, pauses):
    """Each request comes after a random pause, and the sidecar may restart in between."""
    now = 0
    for request in requests:
        now += chance.choice(pauses)
        buffer.out(now)
        buffer.forget(now)
        if chance.random() < 0.1:
            buffer.out(now, everything=max(pauses) > 10)
            buffer.restart()
        buffer.add_batches(now, request)
    buffer.out(now + 1000)
    return {id: attributes(each) for id, each in spans_of(buffer.left).items()}


def shuffled(items, chance):
    return chance.sample(items, len(items)) if chance.random() < 0.7 else list(items)


@pytest.fixture(scope="module", params=range(40))
def run(request):
    made = Run(request.param)
    made.children, made.last = [masked(each) for each in made.requests], masked(made.root)
    made.whole = deliver(Buffer(), [*made.children, made.last], made.random, [0])
    return made


def test_a_whole_run_has_the_totals_of_the_model(run):
    assert totals(run.whole[run.root.span_id]) == run.expected_totals()


def test_within_the_grace_time_no_order_changes_any_span(run):
    requests = shuffled([*run.children, run.last], run.random)

    assert deliver(Buffer(), requests, run.random, [0, 0.05, 9 / len(requests)]) == run.whole


def test_however_the_children_are_cut_the_root_and_the_plain_sums_are_those_of_the_whole(run):
    for _ in range(3):
        out = deliver(Buffer(), [*shuffled(run.children, run.random), run.last], run.random, [0, 0, 5, 70])

        root, whole = out[run.root.span_id], run.whole[run.root.span_id]
        assert (totals(root), verdicts(root)) == (run.expected_totals(), verdicts(whole))
        assert out.keys() == run.whole.keys()
        assert sum(each.get(INPUT, 0) for each in out.values()) == run.truth["input_tokens"]
        assert sum(each.get(COST, 0) for each in out.values()) == pytest.approx(run.truth["cost_usd"])


@pytest.mark.parametrize("limit", [{"remember_seconds": 100}, {"remembered_mb": 0.001}])
def test_when_spans_are_forgotten_a_total_is_right_or_absent(run, limit):
    out = deliver(Buffer(**limit), [*run.children, run.last], run.random, [0, 0, 0, 70, 70, 200])

    assert totals(out[run.root.span_id]) in ({}, run.expected_totals())


@pytest.mark.parametrize("seed", range(20))
def test_a_password_is_masked_in_every_span_and_log_of_its_trace_in_any_order(seed):
    chance, root = random.Random(seed), span("POST /login")
    log = logs("refused plumtree47x")
    log.resource_logs[0].scope_logs[0].log_records[0].trace_id = root.trace_id
    records = [log, span("SELECT plumtree47x", parent=root), chat("Try plumtree47x", parent=root)]
    records.append(tool("get_login", {}, {"password": "plumtree47x"}, root))
    buffer = Buffer()

    out = deliver(buffer, [*map(masked, chance.sample(records, 4)), masked(root)], chance, [0, 1, 10])

    assert len(out) == 4 and "refused <SECRET_" in str(buffer.left)
    assert "plumtree" not in str(buffer.left)
