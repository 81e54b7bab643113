import json

import pytest

from support.otlp import agent, chat, traces
from support.runs import tool
from support.store import command, keep

TOOLS = {
    "exchange_items": ("Exchange the items of an order for other items.", ["order", "items"]),
    "modify_items": ("Change the items of an order to other items.", ["order", "items"]),
    "get_order": ("Read the status and address.", ["order"]),
}
DEFINITIONS = [
    {"name": name, "description": text, "parameters": {"properties": dict.fromkeys(parameters, True)}}
    for name, (text, parameters) in TOOLS.items()
]


def run(*calls, definitions=DEFINITIONS):
    """The first call fails."""
    root = agent()
    asked = chat(parent=root, more={"spansieve.agent.step": 1, "gen_ai.tool.definitions": json.dumps(definitions)})
    tools = [
        tool(
            name,
            {"order": order},
            parent=root,
            more={} if at else {"error.type": "Refused", "spansieve.flag.tool_error": True},
        )
        for at, (name, order) in enumerate(calls)
    ]
    return traces(root, asked, *tools)


def advice(data_dir, *sent):
    [group] = command(keep(data_dir, *sent), "failures", "--json").json()
    return group["advice"]


def test_a_swap_explains_its_failure_group(tmp_path):
    swapped = run(("modify_items", "W17"), ("get_order", "W17"), ("exchange_items", "W17"))

    said = advice(tmp_path, swapped, run(("modify_items", "W18")), run())

    assert "In 1 of the newest 2 runs, exchange_items then" in said and "items, order, other" in said
    assert said in command(tmp_path, "report").out


@pytest.mark.parametrize(
    "then",
    [[], [("exchange_items", "W99")], [("get_order", "W17")], [("modify_items", "W17"), ("exchange_items", "W17")]],
)
def test_likeness_alone_other_ids_a_look_up_and_a_good_retry_are_no_swap(tmp_path, then):
    assert advice(tmp_path, run(("modify_items", "W17"), *then)) == ""


@pytest.mark.parametrize("definitions", [[], "<CONTENT_0123456789ab>", [7, {"name": "x", "description": 3}]])
def test_a_swap_is_seen_without_definitions(tmp_path, definitions):
    said = advice(tmp_path, run(("modify_items", "W17"), ("exchange_items", "W17"), definitions=definitions))

    assert "exchange_items then" in said and "say: items." in said
