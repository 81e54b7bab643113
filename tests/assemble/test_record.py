"""The span model that the stages, assembly, the metrics and the store share."""

import msgspec
import pytest

from spansieve_model import Facts, Kind, Record
from spansieve_model.facts import ToolCall
from support import otlp
from support.store import command, keep

TOOL = {"gen_ai.operation.name": "execute_tool"}


@pytest.mark.parametrize("decoded_first", [False, True])
def test_changes_reach_the_message_and_every_reader(decoded_first):
    record = Record(otlp.span(attributes={"kept": 1, "changed": "[1]", "taken": [2]}))
    if decoded_first:
        assert record.attributes["kept"] == 1
    assert record.parsed("changed") == [1]
    record.put("kept", 5)
    record.put("added", "x")
    record.replace("changed", "[3]")
    assert record.take(["taken", "absent"]) == {"taken": [2]}
    assert record.parsed("changed") == [3]
    assert record.attributes == otlp.attributes(record.message) == {"kept": 1, "changed": "[3]", "added": "x"}


def test_the_store_counts_a_tool_run_once_and_an_error_type_as_a_failure(tmp_path):
    root = otlp.agent()
    runs = [otlp.span("tool", TOOL | more, root) for more in ({"error.type": "E"}, {"spansieve.twin": True})]
    [trace] = command(keep(tmp_path, otlp.traces(root, *runs)), "traces", "--json").json()
    assert (trace["tool_calls"], trace["errors"]) == (1, 1)


def test_facts_stored_in_the_first_spool_format_can_be_read():
    held = b"""[{}, {"kind": "", "cost_usd": 0.5, "hidden": true}, {"kind": "tool", "call": ["i", "n", ""]},
        {"kind": "model", "asked": [["i", "n", "f"]], "faults": [true], "if_retrieved": ["g", 1, null, null]}]"""
    assert msgspec.json.decode(held, type=list[Facts]) == [
        Facts(),
        Facts(Kind.OTHER_LLM, hidden=True),
        Facts(Kind.TOOL, call=ToolCall("i", "n")),
        Facts(Kind.MODEL, asked=[ToolCall("i", "n", "f")], faults=[True], if_retrieved=("g", 1.0, None, None)),
    ]
