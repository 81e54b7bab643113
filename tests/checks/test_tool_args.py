import json

import pytest

from support.otlp import attributes
from support.runs import SUPPLY, asks, flags, reasons, scored
from support.sidecar import Backend


def check(arguments, schema=SUPPLY, name="calc_vat"):
    return scored(asks((name, arguments), schemas={"calc_vat": schema}))


def field(schema, **more):
    return {"type": "object", "properties": {"supply": schema}, **more}


@pytest.mark.parametrize("arguments", [{"supply": 12500}, {"supply": 12500.0}, '{"supply": 1}', {"supply": 10**30}])
def test_valid_arguments_score_one(arguments):
    call = check(arguments)

    assert attributes(call)["spansieve.score.tool_args"] == 1
    assert not flags(call) and not call.events


@pytest.mark.parametrize(
    ("arguments", "name", "reason"),
    [
        ({"supply": "12500"}, "calc_vat", "`supply` has type string, and the schema asks for integer"),
        ({}, "calc_vat", "lacks the required field `supply`"),
        ('{"supply": 125', "calc_vat", "not valid JSON"),
        ({"supply": 1}, "calc_tax", "no tool of that name"),
    ],
)
def test_each_fault_is_flagged_with_its_reason(arguments, name, reason):
    call = check(arguments, name=name)

    assert flags(call) == {"tool_args_invalid"}
    assert reason in reasons(call)


def test_the_score_is_the_share_of_valid_calls():
    call = scored(asks(("calc_vat", {"supply": 1}), ("calc_vat", {}), schemas={"calc_vat": SUPPLY}))

    assert attributes(call)["spansieve.score.tool_args"] == 0.5
    assert "call 2 of 2" in reasons(call)


@pytest.mark.parametrize(
    "schema",
    [
        {"additionalProperties": False},
        {"additionalProperties": {"type": "integer"}},
        {"additionalProperties": {"enum": ["a"]}},
        {"propertyNames": {"maxLength": 2}},
    ],
)
def test_a_reason_quotes_neither_keys_nor_values_of_the_arguments(schema):
    call = check({"Odalys": "Brennecke"}, schema)

    assert flags(call) == {"tool_args_invalid"}
    assert "Odalys" not in reasons(call) and "Brennecke" not in reasons(call)


def test_a_local_reference_is_followed():
    schema = field({"$ref": "#/$defs/amount"}, **{"$defs": {"amount": {"type": "integer"}}})

    assert flags(check({"supply": "1"}, schema)) == {"tool_args_invalid"}


def test_a_reference_to_a_server_or_file_is_not_read_and_the_rest_is_still_checked(tmp_path):
    (tmp_path / "schema.json").write_text(json.dumps({"type": "integer"}))
    with Backend() as server:
        connections = []
        server._server.verify_request = lambda *request: connections.append(request)
        for address in (f"{server.url}/schema.json", (tmp_path / "schema.json").as_uri()):
            schema = field({"$ref": address}, required=["supply"], **{"$schema": address})
            assert not flags(check({"supply": "text"}, schema))
            assert flags(check({}, schema)) == {"tool_args_invalid"}
    assert not connections


def test_patterns_and_references_that_explode_do_not_hang():
    assert flags(check({"supply": "a" * 5000 + "!"}, field({"pattern": "^(a+)+$"}))) == {"tool_args_invalid"}
    doubling = {f"d{n}": {"anyOf": [{"$ref": f"#/$defs/d{n + 1}"}] * 2} for n in range(60)} | {"d60": False}
    assert not flags(check({"supply": 1}, field({"$ref": "#/$defs/d0"}, **{"$defs": doubling})))


@pytest.mark.parametrize(
    ("schema", "value"),
    [
        ({"type": "STRING", "nullable": True}, None),
        ({"type": "string", "pattern": r"^(?!\.)\w+$"}, "abc"),
        ({"not": {"pattern": "(?=x)"}}, "abc"),
        ({"oneOf": [{"pattern": "(?=x)"}, {"pattern": "(?=a)"}]}, "abc"),
        ({"type": "string", "format": "date"}, "tomorrow"),
        ({"type": "array", "items": [{"type": "integer"}]}, [1]),
        ({"$ref": "#"}, {"supply": {}}),
        ({"type": "no such type"}, 1),
    ],
)
def test_what_cannot_be_checked_is_not_flagged(schema, value):
    assert not flags(check({"supply": value}, field(schema)))


def test_types_in_capitals_are_checked():
    assert flags(check({"supply": "1"}, field({"type": "INTEGER"}))) == {"tool_args_invalid"}


def test_a_tool_is_not_called_unknown_if_the_definitions_may_be_incomplete():
    cut = asks(("other", {}), schemas={"calc_vat": SUPPLY})
    cut.dropped_attributes_count = 3

    assert not flags(scored(cut))
    assert "spansieve.score.tool_args" not in attributes(scored(asks(("other", {}))))
