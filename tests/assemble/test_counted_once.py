import pytest
from opentelemetry.proto.trace.v1.trace_pb2 import SPAN_FLAGS_CONTEXT_IS_REMOTE_MASK

from support.otlp import agent, attributes, chat, span, traces
from support.runs import Stages, assembled, during, flags, sub_agent, tool

INPUT = "gen_ai.usage.input_tokens"
USAGE = {INPUT: 1000, "gen_ai.usage.output_tokens": 100}


def bare(parent, more=USAGE):
    """A model call as a client library records it, without content."""
    return span("create", {"gen_ai.operation.name": "chat", "gen_ai.request.model": "gpt-4o"} | more, parent)


def counted(*items):
    """Steps and input tokens, after checking that the roots' totals equal a plain sum."""
    stages = Stages()
    stages.release(*items)
    assert stages.errors() == {}

    def total(key):
        return sum(attributes(each).get(key, 0) for each in stages.spans.values())

    assert total(INPUT) == total("spansieve.trace.input_tokens")
    cost = 0 if total("spansieve.trace.unpriced_calls") else total("spansieve.cost.usd")
    assert total("spansieve.trace.cost_usd") == pytest.approx(cost)
    return total("spansieve.trace.steps"), total(INPUT)


def test_the_duplicate_with_content_is_counted_and_filled_in_from_the_other():
    root = agent()
    duplicate = bare(root, USAGE | {"gen_ai.response.id": "r1", "gen_ai.response.time_to_first_chunk": 0.2})
    call = chat(parent=root, more={"gen_ai.response.id": "r1"})

    out = assembled(call, root, traces(duplicate, scope="client"))

    assert attributes(out(call)).items() >= {INPUT: 1000, "gen_ai.response.time_to_first_chunk": 0.2}.items()
    got = attributes(out(duplicate))
    assert got["spansieve.repeated.usage.input_tokens"] == 1000 and got["spansieve.twin"] is True
    assert not got.keys() & {INPUT, "spansieve.cost.usd", "spansieve.agent.step"}


def test_usage_and_cost_that_only_the_duplicate_has_move_to_the_call():
    root = agent()
    call = bare(root, {"gen_ai.input.messages": "[]"})
    duplicate = during(call, bare(root))

    assert counted(call, root, traces(duplicate, scope="client")) == (1, 1000)
    assert attributes(assembled(call, root, traces(duplicate, scope="client"))(call))["spansieve.cost.usd"] > 0


@pytest.mark.parametrize(
    ("scope", "more", "overlap", "steps"),
    [
        ("client", {INPUT: 990}, True, 1),
        ("client", USAGE | {"gen_ai.response.id": "run-1"}, True, 1),
        ("test", USAGE | {"gen_ai.response.id": "r1"}, True, 2),
        ("client", USAGE, False, 2),
        ("client", USAGE | {"gen_ai.request.model": "openai/gpt-4o-2024-08-06"}, True, 1),
        ("client", USAGE | {"gen_ai.request.model": "gpt-4o-mini"}, True, 2),
        ("client", {INPUT: 990, "gen_ai.request.model": "o3"}, True, 2),
        ("client", {INPUT: 990, "gen_ai.response.id": "r2"}, True, 2),
    ],
)
def test_siblings_are_duplicates_only_from_different_scopes_with_one_model_at_one_time(scope, more, overlap, steps):
    root = agent()
    call, other = chat(parent=root, more={"gen_ai.response.id": "r1"}), bare(root, more)

    assert counted(call, root, traces(during(call, other) if overlap else other, scope=scope))[0] == steps


def test_parallel_calls_each_pair_with_one_duplicate():
    root = agent()
    first = chat(parent=root)
    calls = [first, *(during(first, chat(parent=root)) for _ in range(19))]

    assert counted(*calls, root, traces(*(during(first, bare(root)) for _ in calls), scope="client")) == (20, 20_000)


def test_cousins_with_the_same_tokens_at_the_same_time_are_duplicates():
    root = agent()
    chain = span("chain", parent=root)
    call = chat(parent=chain)

    assert counted(call, chain, root, traces(during(call, bare(root)), scope="client")) == (1, 1000)


def test_a_call_inside_a_call_is_one_call_even_across_a_gateway():
    root = agent()
    call = chat(parent=root)
    http = span("POST", parent=call)
    assert counted(call, http, bare(http), root) == (1, 1000)

    gateway = span("POST /v1/chat", parent=call)
    gateway.flags = SPAN_FLAGS_CONTEXT_IS_REMOTE_MASK
    assert counted(call, root, traces(gateway, bare(gateway), service="gateway")) == (1, 1000)


def test_a_wrapper_around_retries_is_not_a_step():
    root = agent()
    outer = chat(parent=root)
    wrapper = chat(parent=outer)

    assert counted(outer, wrapper, bare(wrapper, {"error.type": "429"}), bare(wrapper), root) == (2, 1000)


def test_a_call_that_a_tool_or_guard_makes_inside_another_counts():
    root = agent()
    call = chat(parent=root)
    run = tool(parent=call)
    guard = bare(call, {INPUT: 7, "gen_ai.request.model": "guard-1"})

    assert counted(call, run, chat(parent=run), guard, root) == (3, 2007)


def test_an_agents_total_is_counted_only_if_no_call_below_it_has_usage():
    root = agent(USAGE)
    assert counted(chat(parent=root), root) == (1, 1000)
    assert counted(bare(root, {}), root) == (1, 1000)
    assert counted(sub_agent("hosted", root, USAGE), root) == (0, 1000)


def test_a_total_or_duplicate_in_a_later_flush_is_not_counted():
    stages, root = Stages(), agent(USAGE)
    call = chat(parent=root)
    stages.release(traces(bare(call), scope="client"))

    out = stages.release(call, root)

    assert INPUT not in attributes(out(call)) and INPUT not in attributes(out(root))
    assert attributes(out(root))["spansieve.trace.input_tokens"] == 1000


@pytest.mark.parametrize("nested", [True, False])
def test_duplicate_tool_spans_count_once_and_are_not_a_loop(nested):
    root = agent()
    runs = [tool("a", {"n": 1}, parent=root) for _ in range(2)]
    duplicates = [during(each, tool("a", {"n": 1}, parent=each if nested else root)) for each in runs]

    out = assembled(*runs, root, traces(*duplicates, scope="mcp"))

    assert attributes(out(root))["spansieve.trace.tool_calls"] == 2
    assert not flags(out(root))
