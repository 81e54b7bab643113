"""`history: new`: a destination gets each input message once, and can still put every conversation together."""

import json
import random

import pytest

from spansieve.config.load import load_settings
from spansieve.server.destinations.history import NewHistory
from spansieve.server.destinations.once import export_all
from spansieve.server.destinations.plan import plan_routes
from spansieve.server.in_process import InProcess
from spansieve.tools.importers.files import read_requests
from spansieve.tools.store.exporter import open_store
from spansieve_exporters.spool.batch import in_batches
from spansieve_model.json_values import open_json
from spansieve_model.signals import TRACES
from support import captures
from support.otlp import agent, attributes, by_id, chat, message, span, traces

INPUT, OMITTED, ORIGIN = "gen_ai.input.messages", "spansieve.history.omitted", "spansieve.history.span_id"
SETUP = {"gen_ai.system_instructions": '[{"type": "text", "content": "Be brief"}]', "gen_ai.tool.definitions": "[{}]"}


def call(root, *texts, more=None):
    return chat(parent=root, more={INPUT: json.dumps([message("user", text) for text in texts]), **(more or {})})


def through(history, *spans):
    """One flush of these spans. Calling `history` directly lets a test choose the flushes and limit its memory."""
    found = by_id(*(batch.request() for batch in history(in_batches(TRACES, traces(*spans)))))
    return [found[each.span_id] for each in spans]


def said(sent):
    return [each["parts"][0]["content"] for each in json.loads(attributes(sent)[INPUT])]


def test_only_the_destination_that_asks_gets_less(tmp_path):
    root = agent()
    calls = [call(root, "a", more=SETUP), call(root, "a", "yes", more=SETUP), call(root, "a", "yes", "yes", more=SETUP)]
    export = [f"file:{tmp_path}/all", {"to": f"file:{tmp_path}/new", "history": "new"}]
    settings = load_settings(export=export)
    export_all(settings, plan_routes(settings, open_store), [(TRACES, traces(*reversed(calls), root))])

    whole, new = (by_id(*(request for _, request in read_requests(tmp_path / name))) for name in ("all", "new"))
    assert [whole[each.span_id] for each in calls] == calls
    first, second, third = (new[each.span_id] for each in calls)
    assert first == calls[0]
    assert (said(second), said(third)) == (["yes"], ["yes"])
    assert (attributes(third)[OMITTED], attributes(third)[ORIGIN]) == (2, second.span_id.hex())
    assert not SETUP.keys() & attributes(third).keys()


@pytest.mark.parametrize("seed", range(20))
def test_branching_conversations_can_be_put_together_over_any_flushes(seed):
    rng, root, conversations = random.Random(seed), agent(), [[]]
    for _ in range(20):
        conversations.append(rng.choice(conversations)[: rng.randrange(9)] + rng.choices("abc", k=2))
    calls = [call(root, *texts) for texts in conversations[1:]]
    history, size = NewHistory(max_messages=rng.choice([0, 30, 1000])), rng.randrange(1, 9)
    order = rng.sample(calls, len(calls))
    sent = {each.span_id.hex(): each for at in range(0, 20, size) for each in through(history, *order[at : at + size])}

    def whole(id):
        own = attributes(sent[id])
        return (whole(own[ORIGIN])[: own[OMITTED]] if ORIGIN in own else []) + said(sent[id])

    assert [whole(each.span_id.hex()) for each in calls] == conversations[1:]


def test_a_long_run_goes_on_from_its_last_flush_and_other_traces_do_not():
    root, history = agent(), NewHistory()
    through(history, call(root, "a", "b"))

    assert list(map(said, through(history, call(root, "a", "b", "c"), call(agent(), "a", "b")))) == [["c"], ["a", "b"]]


def test_a_flush_that_could_not_be_queued_does_not_count_as_sent():
    root, history = agent(), NewHistory()
    earlier, failed = call(root, "a", "b"), call(root, "a", "b", "c")
    through(history, failed)

    assert list(map(said, through(history, earlier, failed))) == [["a", "b"], ["c"]]


def test_flat_messages_are_numbered_from_zero_and_events_go_too():
    root = agent()
    flat = [{f"llm.input_messages.{n}.message.content": text for n, text in enumerate(own)} for own in ("ab", "abcd")]
    calls = [span("call", each, root) for each in flat]
    for each, texts in zip(calls, ("ab", "abcd"), strict=True):
        for text in texts:
            each.events.add(name="gen_ai.user.message").attributes.add(key="content").value.string_value = text

    _, second = through(NewHistory(), *calls)

    left = {"llm.input_messages.0.message.content": "c", "llm.input_messages.1.message.content": "d"}
    assert attributes(second) == left | {OMITTED: 2, ORIGIN: calls[0].span_id.hex()}
    assert [attributes(event)["content"] for event in second.events] == ["c", "d"]


@pytest.mark.parametrize("value", ['[{"a": 1}, {"b"', "plain", "[" * 5000, 7])
def test_a_value_that_is_not_a_list_of_messages_stays(value):
    root = agent()
    calls = [chat(parent=root, more={INPUT: value}) for _ in range(2)]

    assert through(NewHistory(), *calls) == calls


def leaves(value):
    value = open_json(value)
    if isinstance(value, dict | list):
        return {leaf for each in (value.values() if isinstance(value, dict) else value) for leaf in leaves(each)}
    return {value}


@pytest.fixture(scope="module")
def batch():
    with InProcess(load_settings(names="off")) as made:
        yield made


@pytest.mark.parametrize("emitter", ["openinference-openai", "langfuse", "vercel-ai-legacy", "mlflow-streamed"])
def test_a_dialects_own_copy_shrinks_and_loses_nothing(batch, emitter):
    for request in captures.requests(emitter):
        batch.add(TRACES, request)
    shrunk = set()
    for _, request in batch.results():
        spans = list(TRACES.items(request))
        before, after = list(map(attributes, spans)), list(map(attributes, through(NewHistory(), *spans)))
        assert leaves(before) <= leaves(after)
        shrunk |= {key for old, new in zip(before, after, strict=True) for key in new if old.get(key) != new[key]}

    assert INPUT in shrunk
    assert shrunk & {"input.value", "langfuse.observation.input", "ai.prompt.messages", "mlflow.spanInputs"}
