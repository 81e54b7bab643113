import json

import msgspec
import pytest
from opentelemetry.proto.trace.v1.trace_pb2 import SPAN_FLAGS_CONTEXT_IS_REMOTE_MASK

from spansieve.config.errors import Failure
from support.otlp import agent, attributes, chat, message, span, traces
from support.runs import SUPPLY, Stages, asks, assembled, flags, reasons, sub_agent, tool


def step(span):
    return attributes(span).get("spansieve.agent.step")


def totals(root):
    prefix = "spansieve.trace."
    return {key.removeprefix(prefix): value for key, value in attributes(root).items() if key.startswith(prefix)}


def test_a_run_gets_steps_and_totals():
    root = agent()
    spans = [
        asks(("a", {}), parent=root),
        tool("a", {}, parent=root, more={"error.type": "KeyError"}),
        chat(parent=root),
    ]

    out = assembled(*spans, root)

    assert [step(out(each)) for each in spans] == [1, 1, 2]
    cost = sum(attributes(out(each)).get("spansieve.cost.usd", 0) for each in spans)
    expected = {"input_tokens": 2000, "output_tokens": 200, "steps": 2, "tool_calls": 1, "errors": 1}
    assert totals(out(root)) == expected | {"cost_usd": pytest.approx(cost)}
    assert flags(out(root)) == {"tool_error", "unresolved_error"}
    assert attributes(out(root))["spansieve.flagged"] is True


@pytest.mark.parametrize("unknown", [{"gen_ai.request.model": "own-7", "gen_ai.usage.input_tokens": 100_000}, {}])
def test_a_run_with_an_unpriced_call_states_no_cost(unknown):
    root = agent()
    call = span("chat", {"gen_ai.operation.name": "chat", "gen_ai.request.model": "gpt-4o"} | unknown, root)

    got = totals(assembled(chat(parent=root), call, root)(root))

    assert got["unpriced_calls"] == 1 and "cost_usd" not in got


def test_a_root_that_comes_alone_states_no_zeros():
    root = agent()

    assert not totals(assembled(root)(root))


def test_a_root_has_the_newest_question_and_the_answer_within_2000_bytes():
    root = span("POST /chat")
    history = [message("user", "Hi"), message("assistant", "Hello"), message("user", "Where is it?")]
    first = chat(answer="Let me look.", parent=root, more={"gen_ai.input.messages": json.dumps(history)})

    got = attributes(assembled(first, chat(answer="배송 중입니다. " * 300, parent=root), root)(root))

    assert got["spansieve.run.input"] == "Where is it?"
    assert got["spansieve.run.output"].startswith("배송") and 1900 < len(got["spansieve.run.output"].encode()) <= 2000


def test_a_trace_with_no_llm_span_is_untouched():
    root = span("GET /")
    child = span("SELECT", parent=root)

    assert assembled(child, root)(root) == root
    assert assembled(child)(child) == child


@pytest.mark.parametrize("clue", ["id", "arguments", "name"])
def test_a_tool_run_has_the_step_of_the_call_that_asked_for_it(clue):
    root = agent()
    first = asks(("slow", {"n": 1}, "c1"), parent=root)
    second = asks(("other" if clue == "name" else "slow", {"n": 2}, "c2"), parent=root)
    call_id = {"gen_ai.tool.call.id": "c1"} if clue == "id" else {}
    run = tool("slow", {"n": 1} if clue == "arguments" else None, parent=root, more=call_id)

    assert step(assembled(first, second, run, root)(run)) == 1


def test_with_no_clue_a_tool_run_follows_its_own_agents_last_call():
    root = agent()
    outer = chat(parent=root)
    helper = sub_agent("researcher", root)
    inner = chat(parent=helper)
    run = tool(parent=root)

    out = assembled(outer, helper, inner, run, root)

    assert [step(out(each)) for each in (outer, inner, run)] == [1, 2, 1]
    assert totals(out(root))["steps"] == 2 and not totals(out(helper))


def test_invalid_arguments_are_flagged_on_the_tool_run_that_got_them():
    root = agent()
    call = asks(("vat", {"supply": 1}), ("vat", {"supply": "2"}), parent=root, schemas={"vat": SUPPLY})
    bad, good = tool("vat", {"supply": "2"}, parent=root), tool("vat", {"supply": 1}, parent=root)

    out = assembled(call, bad, good, root)

    assert [flags(out(each)) for each in (call, bad, root)] == [{"tool_args_invalid"}] * 3
    assert not flags(out(good))


@pytest.mark.parametrize(
    ("calls", "looping"),
    [
        ([({"q": 1}, "ok")] * 2, []),
        ([({"q": n}, "ok") for n in range(5)], []),
        ([(None, "ok")] * 5, []),
        ([('{"a":1,"b":2}', "ok"), ({"q": 0}, "ok"), ({"b": 2, "a": 1}, "ok"), ({"a": 1, "b": 2}, "ok")], [3]),
        ([({"q": 1}, "Error: no")] * 2, [1]),
        ([({"q": 1}, "Error: no"), ({"q": 1}, "ok")], []),
    ],
)
def test_a_loop_is_three_identical_calls_or_two_identical_failures(calls, looping):
    root = agent()
    runs = [tool("search", arguments, result, root) for arguments, result in calls]

    out = assembled(*runs, root)

    assert [index for index, each in enumerate(runs) if "loop" in flags(out(each))] == looping
    assert ("loop" in flags(out(root))) == bool(looping)


def test_a_loop_is_seen_without_tool_spans_and_ends_the_run():
    root = agent()
    calls = [asks(("search", {"q": 1}), parent=root) for _ in range(3)]

    out = assembled(*calls, root)

    assert "3 times" in reasons(out(calls[2]))
    assert attributes(out(root))["spansieve.agent.stop_reason"] == "loop"


def test_different_agents_that_make_the_same_call_are_not_a_loop():
    root = agent()
    helpers = [sub_agent(name, root) for name in "abc"]

    assert not flags(assembled(*helpers, *(tool("today", {}, parent=each) for each in helpers), root)(root))


def test_the_step_past_the_limit_is_flagged():
    root = agent()
    calls = [asks(("search", {"page": n}), parent=root) for n in range(4)]

    out = assembled(*calls, root, assemble={"max_steps": 2})

    assert [flags(out(each)) for each in calls] == [set(), set(), {"max_steps"}, set()]
    assert attributes(out(root))["spansieve.agent.stop_reason"] == "max_steps"


@pytest.mark.parametrize(
    ("on_agent", "on_call", "expected"),
    [
        ({}, {}, "completed"),
        ({}, {"gen_ai.response.finish_reasons": ["length"]}, "length"),
        ({}, {"gen_ai.response.finish_reasons": ["content_filter"]}, "guardrail"),
        ({}, {"error.type": "Timeout"}, "error"),
        ({}, {"gen_ai.response.finish_reasons": ["tool_call"]}, "unfinished"),
        ({"error.type": "KeyError"}, {}, "error"),
        ({"error.type": "asyncio.CancelledError"}, {}, "cancelled"),
        ({"error.type": "GraphRecursionError"}, {}, "max_steps"),
        ({"error.type": "GraphInterrupt"}, {}, "needs_input"),
        ({"spansieve.agent.stop_reason": "needs_input"}, {"error.type": "Timeout"}, "needs_input"),
    ],
)
def test_the_stop_reason_reaches_a_plain_root(on_agent, on_call, expected):
    root = span("POST /chat")
    helper = sub_agent("helper", root, on_agent)
    recovered = chat(parent=helper, more={"error.type": "RateLimit"})

    out = assembled(recovered, chat(parent=helper, more=on_call), helper, root)

    assert attributes(out(root))["spansieve.agent.stop_reason"] == expected


def test_session_user_and_prompt_pass_down_but_not_to_another_prompt():
    given = {"session.id": "s1", "user.id": "u1", "gen_ai.prompt.name": "support", "gen_ai.prompt.version": "7"}
    root = span("POST /chat", given)
    plain = chat(parent=root)
    own = chat(parent=root, more={"gen_ai.prompt.name": "title", "user.id": "u2"})
    run = tool(parent=root)
    helper = sub_agent("researcher", run)
    delegated = chat(parent=helper)

    out = assembled(plain, own, run, helper, delegated, root)

    keys = ("gen_ai.conversation.id", "user.id", "gen_ai.prompt.name", "gen_ai.prompt.version")
    assert [[attributes(out(each)).get(key) for key in keys] for each in (plain, own, run, delegated)] == [
        ["s1", "u1", "support", "7"],
        ["s1", "u2", "title", None],
        ["s1", "u1", None, None],
        ["s1", "u1", None, None],
    ]


def test_each_local_root_counts_its_own_spans():
    root = agent()
    near = chat(parent=root)
    remote = sub_agent("billing", root)
    remote.flags = SPAN_FLAGS_CONTEXT_IS_REMOTE_MASK
    far = [chat(parent=remote), chat(answer="I cannot do that.", parent=remote)]

    out = assembled(near, root, traces(*far, remote, service="billing"))

    assert [totals(out(each))["steps"] for each in (root, remote)] == [1, 2]
    assert [flags(out(each)) for each in (root, remote)] == [set(), {"refusal"}]


def test_a_call_whose_parent_is_lost_still_counts_on_the_root():
    root = agent()
    call = chat(parent=span("lost", parent=root))
    root.end_time_unix_nano = call.end_time_unix_nano

    out = assembled(call, root)

    assert totals(out(root))["steps"] == 1 and not totals(out(call))


def test_a_run_flushed_in_parts_keeps_its_totals_loops_and_requested_calls():
    stages, root = Stages(), agent()
    first = asks(("vat", {"supply": "1"}), parent=root, schemas={"vat": SUPPLY})
    assert totals(stages.release(first)(first)) == {"incomplete": True}
    run = tool("vat", {"supply": "1"}, parent=root)
    out = stages.release(run, tool("vat", {"supply": "1"}, parent=root))
    assert (step(out(run)), flags(out(run))) == (1, {"tool_args_invalid"})
    last = chat(parent=root)

    out = stages.release(last, tool("vat", {"supply": "1"}, parent=root), root)

    assert step(out(last)) == 2
    assert totals(out(root)).items() >= {"steps": 2, "tool_calls": 3, "input_tokens": 2000}.items()
    assert flags(out(root)) == {"tool_args_invalid", "loop"}


def test_a_span_that_comes_after_its_root_is_marked_and_goes_on_counting():
    stages, root = Stages(), agent({"user.id": "u1"})
    stages.release(chat(parent=root), root)
    late = chat(parent=root)

    got = attributes(stages.release(late)(late))

    assert (got["spansieve.agent.step"], got["user.id"], got["spansieve.trace.incomplete"]) == (2, "u1", True)


def test_the_state_stops_growing_and_then_the_root_keeps_its_flags_but_states_no_totals(monkeypatch):
    monkeypatch.setattr("spansieve.assemble.state.MAX_OUTLINES", 600)
    stages, root, sizes = Stages(assemble={"max_steps": 5000}), agent(), []
    stages.release(chat(parent=root, more={"gen_ai.response.finish_reasons": ["length"]}))
    for _ in range(6):
        stages.release(*(chat(parent=root) for _ in range(300)))
        sizes.append(len(stages.state))
    last = chat(parent=root)

    out = stages.release(last, root)

    assert sizes[-1] <= sizes[2] * 1.2
    assert (step(out(last)), totals(out(root)), flags(out(root))) == (1802, {}, {"truncated"})


def test_a_state_from_a_newer_version_is_refused():
    stages = Stages()
    stages.state = msgspec.msgpack.encode({"version": 3})

    with pytest.raises(Failure, match="newer spansieve"):
        stages.release(chat())


def test_a_very_deep_trace_and_a_cycle_of_parents_are_assembled():
    chain = [agent()]
    for _ in range(3000):
        chain.append(span(parent=chain[-1]))
    assert totals(assembled(*chain, chat(parent=chain[-1]))(chain[0]))["steps"] == 1

    one = span()
    other = chat(parent=one)
    one.parent_span_id = other.span_id
    assert step(assembled(one, other)(other)) == 1
