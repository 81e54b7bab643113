"""Which spans are roots, calls and agents, and what a call learns from the spans around it."""

import json

import pytest
from opentelemetry.proto.trace.v1.trace_pb2 import Span

from spansieve_model.signals import TRACES
from support import captures
from support.otlp import agent, attributes, by_id, chat, span, traces
from support.runs import SUPPLY, Stages, asks, assembled, flags, sub_agent, tool
from support.sidecar import sieve
from support.store import command, keep, trace_id

STEPS, TOOL_CALLS, COST = "spansieve.trace.steps", "spansieve.trace.tool_calls", "spansieve.cost.usd"
REMOTE = 0x300


def entry(parent, kind=Span.SPAN_KIND_SERVER, flags=0, more=None, name="handle"):
    made = span(name, more, parent)
    made.kind, made.flags = kind, flags
    return made


@pytest.mark.parametrize(
    ("kind", "flags", "is_root"),
    [
        (Span.SPAN_KIND_SERVER, 0, True),
        (Span.SPAN_KIND_CONSUMER, 1, True),
        (Span.SPAN_KIND_SERVER, 0x100, False),
        (Span.SPAN_KIND_INTERNAL, 0, False),
    ],
)
def test_without_flags_the_span_kind_decides_what_is_a_root(kind, flags, is_root):
    top = entry(span("unseen"), kind, flags)

    assert (STEPS in attributes(assembled(chat(parent=top), top)(top))) == is_root


@pytest.mark.parametrize(("kind", "flags"), [(Span.SPAN_KIND_INTERNAL, REMOTE), (Span.SPAN_KIND_SERVER, 0)])
def test_a_span_below_its_own_service_begins_no_run(kind, flags):
    root = agent()
    inner = entry(root, kind, flags)

    out = assembled(chat(parent=root), chat(parent=inner), inner, root)

    assert attributes(out(root))[STEPS] == 2
    assert STEPS not in attributes(out(inner))


def mcp_run():
    root = agent()
    run = tool("orders_find", parent=root)
    send = span("MCP send tools/call find", {"mcp.method.name": "tools/call"}, run)
    served = entry(send, flags=REMOTE, more={"mcp.method.name": "tools/call"}, name="tools/call find")
    return root, traces(run, send, root), served


def test_an_mcp_servers_span_that_comes_late_is_still_a_duplicate():
    root, client, served = mcp_run()
    stages = Stages()

    assert attributes(stages.release(client)(root))[TOOL_CALLS] == 1
    late = attributes(stages.release(traces(served, service="orders"))(served))
    assert late["spansieve.twin"] is True
    assert TOOL_CALLS not in late


def test_a_failure_that_only_the_mcp_server_saw_counts_in_the_run():
    root, client, served = mcp_run()
    served.status.code = 2

    got = attributes(assembled(client, traces(served, service="orders"))(root))

    assert (got[TOOL_CALLS], got["spansieve.trace.errors"]) == (1, 1)


def test_an_mcp_server_that_calls_models_has_a_run_when_its_client_is_unseen():
    served = mcp_run()[2]

    assert attributes(assembled(chat(parent=served), served)(served))[STEPS] == 1


def test_a_gateways_record_leaves_the_call_in_its_callers_run_and_makes_none():
    root = agent()
    call = span("chat", {"gen_ai.operation.name": "chat", "gen_ai.request.model": "alias"}, root)
    proxy = entry(call, flags=REMOTE)

    out = assembled(call, root, traces(proxy, chat(parent=proxy), service="proxy"))

    assert attributes(out(root))["spansieve.trace.cost_usd"] == 0.0035
    assert STEPS not in attributes(out(proxy))


def test_an_agents_usage_is_priced_by_the_model_of_its_calls_or_at_what_it_reports():
    root = agent({"gen_ai.usage.input_tokens": 1000, "gen_ai.usage.output_tokens": 100})
    call = span("chat", {"gen_ai.operation.name": "chat", "gen_ai.request.model": "ours"}, root)
    priced = assembled(call, root, prices=[{"model": "ours", "input": 1, "output": 10}])
    assert attributes(priced(root))[COST] == 0.002

    root = agent({"gen_ai.usage.cost": 0.25})
    assert attributes(assembled(root)(root))["spansieve.trace.cost_usd"] == 0.25
    assert attributes(assembled(chat(parent=root), root)(root))["spansieve.trace.cost_usd"] == 0.0035


def chain(name, parent=None, node=None):
    kind = "AGENT" if "agent" in name else "CHAIN"
    metadata = json.dumps({"langgraph_node": node})
    return span(name, {"openinference.span.kind": kind, "metadata": metadata, "session.id": "s"}, parent)


def test_the_agents_of_langgraph_are_its_graphs(tmp_path):
    spans = [root := chain("LangGraph")]
    for node, graph in (("research", "LangGraph"), ("write", "writer"), ("review_agent", "LangGraph")):
        spans += [outer := chain(node, root, node), inner := chain(graph, outer, node)]
        spans += [asking := chain("agent", inner, "agent"), chat(parent=asking)]

    [out] = sieve(traces(*spans))

    [turn] = command(keep(tmp_path, out), "show", trace_id(out), "--session", "--json").json()
    assert list(turn["agents"]) == ["research", "writer", "review_agent"]
    assert by_id(*sieve(out)) == by_id(out)


@pytest.mark.parametrize("run_name", ["support", "Chat request"])
def test_a_langgraph_agent_has_the_name_that_it_was_created_with(tmp_path, run_name):
    def of_agent(name, parent=None, **metadata):
        asked = {"llm.input_messages.0.message.role": "user", "llm.input_messages.0.message.content": "Hello"}
        named = {"openinference.span.kind": "CHAIN", "metadata": json.dumps({"lc_agent_name": "support"} | metadata)}
        return span(name, named | asked, parent)

    graph = of_agent(run_name)
    [out] = sieve(traces(graph, node := of_agent("model", graph, langgraph_node="model"), chat(parent=node)))

    rows = command(keep(tmp_path, out), "report", "--by", "agent", "--json").json()
    assert [(row["group"], row["input_tokens"]) for row in rows if row["by"] == "agent"] == [("support", 1000)]
    assert by_id(*sieve(out)) == by_id(out)


@pytest.mark.parametrize(
    ("arguments", "disable", "flagged"),
    [
        ({"supply": "12"}, [], True),
        ({"card": 4111111111111111}, [], True),
        ({"supply": 4111111111111111}, [], False),
        ({"supply": 12}, [], False),
        ({"supply": "12"}, ["tool_args"], False),
    ],
)
def test_calls_are_checked_against_definitions_on_the_agent_span(arguments, disable, flagged):
    root = agent({"gen_ai.tool.definitions": json.dumps([{"type": "function", "name": "vat", "parameters": SUPPLY}])})
    sent = [asks(("vat", arguments, "c1"), parent=root), tool("vat", arguments, parent=root), root]

    out = by_id(*sieve(traces(*sent), scores={"disable": disable}))

    assert ["tool_args_invalid" in flags(out[each.span_id]) for each in sent] == [flagged] * 3


def test_show_folds_a_frameworks_internal_spans_unless_asked_for_all(tmp_path):
    largest = max(sieve(*captures.requests("openinference-llamaindex")), key=TRACES.count)
    keep(tmp_path, largest)

    short, full = (command(tmp_path, "show", trace_id(largest), *options).out for options in ([], ["--full"]))

    assert [name in short for name in ("setup_agent", "_prepare_chat", "FunctionTool", "folded")] == [0, 0, 1, 1]
    assert short.count("  step ") == full.count("  step ") > 0
    assert "setup_agent" in full
    assert "folded" not in full


def test_a_gateway_that_retries_leaves_its_calls_in_the_callers_run():
    root = agent()
    call = chat(parent=root, more={"gen_ai.request.model": "alias"})
    http = span("POST", parent=call)
    proxy = entry(http, flags=REMOTE)
    failed = span("chat", {"gen_ai.operation.name": "chat", "error.type": "429"}, proxy)

    out = assembled(http, call, root, traces(proxy, failed, chat(parent=proxy), service="proxy"))

    expected = {"spansieve.trace.cost_usd": 0.0035, STEPS: 2, "spansieve.run.output": "Hi"}
    assert attributes(out(root)).items() >= expected.items()
    assert STEPS not in attributes(out(proxy))


def test_calls_beside_the_agent_give_neither_the_question_nor_the_answer():
    root = span("POST /chat")
    guard, helper = chat("Is this safe?", "Safe", root), sub_agent("helper", root)
    spans = [guard, helper, chat("Where is it?", "In Leeds", helper), chat("Write a title", "Parcel", root)]

    got = attributes(assembled(*spans, root)(root))

    assert (got["spansieve.run.input"], got["spansieve.run.output"]) == ("Where is it?", "In Leeds")
