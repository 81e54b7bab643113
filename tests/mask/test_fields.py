"""Every field that can hold text is masked."""

import json

import pytest
from google.protobuf.descriptor import FieldDescriptor

from spansieve.config.settings import Settings
from spansieve.tools.erasure.person import pseudonyms
from spansieve_model.signals import SIGNALS, TRACES
from spansieve_model.values import add_pairs
from support import otlp
from support.masking import CARD, EMAIL, mask, mask_attributes, mask_span, mask_value, masker, types
from support.sidecar import Backend, serving, wait


def fill(message, depth=0):
    """Put an email in every string that the schema has, so that a field added upstream fails the test."""
    for field in message.DESCRIPTOR.fields:
        if field.type == FieldDescriptor.TYPE_STRING:
            if field.is_repeated:
                getattr(message, field.name).append(f"for {EMAIL}")
            else:
                setattr(message, field.name, f"for {EMAIL}")
        elif field.type == FieldDescriptor.TYPE_MESSAGE and depth < 12 and not field.containing_oneof:
            if not field.is_repeated:
                fill(getattr(message, field.name), depth + 1)
                continue
            members = getattr(message, field.name)
            fill(members.add(), depth + 1)
            for choice in (each for each in field.message_type.fields if each.containing_oneof and each.message_type):
                fill(getattr(members.add(), choice.name), depth + 1)


@pytest.mark.parametrize("signal", SIGNALS.values(), ids=SIGNALS)
def test_every_string_of_the_schema_is_masked(signal):
    request = signal.request()
    fill(request)
    planted = request.SerializeToString().count(EMAIL.encode())

    body = mask(request).SerializeToString()

    assert planted > 10
    assert b"solvang" not in body
    assert body.count(b"for <EMAIL_ADDRESS_") == planted


def test_unknown_protobuf_fields_are_discarded():
    span = otlp.span()
    span.MergeFromString(b"\xfa\x07" + bytes([len(EMAIL)]) + EMAIL.encode())
    request = otlp.traces(span)

    assert EMAIL.encode() in request.SerializeToString()
    assert EMAIL.encode() not in mask(request).SerializeToString()


def test_arrays_and_maps_keep_their_shape():
    masked = mask_value({"to": [EMAIL, "digest", 7, 0.5, True], "by": {EMAIL: {"card": int(CARD)}}})

    assert types(json.dumps(masked)) == json.dumps(
        {"to": ["<EMAIL_ADDRESS>", "digest", 7, 0.5, True], "by": {"<EMAIL_ADDRESS>": {"card": "<CREDIT_CARD>"}}}
    )


@pytest.mark.parametrize("number", [int(CARD), float(CARD)])
def test_a_number_can_be_a_card(number):
    assert types(mask_value(number)) == "<CREDIT_CARD>"


def test_bytes_become_their_size_and_hash():
    assert mask_value(EMAIL.encode()).startswith(f"<BLOB:application/octet-stream:{len(EMAIL)}:")


@pytest.mark.parametrize("encode", [list, json.dumps])
def test_the_word_after_a_password_flag_is_masked(encode):
    masked = mask_value(encode(["sync", "--password", "plumtree", "--queue", "invoices"]))

    assert types(masked if encode is json.dumps else json.dumps(masked)) == json.dumps(
        ["sync", "--password", "<SECRET>", "--queue", "invoices"]
    )


@pytest.mark.parametrize("encode", [list, json.dumps])
def test_a_name_and_value_pair_is_a_field(encode):
    masked = str(mask_value(encode([{"name": "password", "value": "plumtree"}, {"name": "colour", "value": "teal"}])))

    assert "plumtree" not in masked
    assert "teal" in masked


def test_each_of_two_equal_keys_is_masked():
    span = otlp.span(attributes={"note": EMAIL})
    add_pairs(span.attributes, {"note": f"also {EMAIL}"})

    notes = [types(pair.value.string_value) for pair in mask_span(span).attributes if pair.key == "note"]

    assert notes == ["<EMAIL_ADDRESS>", "also <EMAIL_ADDRESS>"]


@pytest.mark.parametrize("encode", [dict, json.dumps])
def test_keys_that_become_equal_are_kept_apart(encode):
    using = masker(mask={"operators": {"EMAIL_ADDRESS": "replace"}})

    masked = mask_value(encode({EMAIL: 1, "bo@example.org": 2}), using)

    assert masked == encode({"<EMAIL_ADDRESS>": 1, "<EMAIL_ADDRESS>#2": 2})


def test_our_own_keys_are_scanned_when_a_sender_sets_them():
    masked = mask_attributes({"spansieve.prompt.hash": EMAIL, "spansieve.pii.types": EMAIL, "gen_ai.tool.name": EMAIL})

    assert "solvang" not in str(masked)


def test_a_span_says_how_much_was_masked():
    masked = mask_attributes({"note": f"{EMAIL}, again {EMAIL}, card {CARD}"})

    assert (masked["spansieve.pii.count"], masked["spansieve.pii.types"]) == (3, "CREDIT_CARD,EMAIL_ADDRESS")
    assert mask_attributes({"note": "nothing here"}) == {"note": "nothing here"}


@pytest.mark.parametrize(
    "user", ["u-81", "kestrel", 40417, "Ingrid@Example.org", "550e8400-e29b-41d4-a716-446655440000"]
)
def test_a_user_has_one_pseudonym_under_every_alias(user):
    aliases = ["user.id", "enduser.id", "gen_ai.user", "langsmith.metadata.user_id", "ai.settings.context.userId"]
    inside = json.dumps({"model": "gpt-4o", "user": user, "metadata": {"user_id": user}})

    masked = mask_attributes(dict.fromkeys(aliases, user) | {"parameters": inside})

    parameters = json.loads(masked["parameters"])
    found = {*(masked[alias] for alias in aliases), parameters["user"], parameters["metadata"]["user_id"]}
    assert found == set(pseudonyms(Settings(key=otlp.KEY), str(user)))


def test_an_email_has_the_same_digits_as_a_user_id():
    masked = mask_attributes({"user.id": EMAIL, "note": EMAIL.upper()})

    assert masked["user.id"][-13:] == masked["note"][-13:]


def test_keys_can_be_kept_or_dropped():
    settings = {"keep_keys": ["team.*", "user.id"], "drop_keys": ["http.request.header.*"]}
    sent = {"team.owner": EMAIL, "user.id": "u-81", "http.request.header.cookie": "a=b"}

    assert mask_attributes(sent, masker(mask=settings)) == {"team.owner": EMAIL, "user.id": "u-81"}
    assert "u-81" in pseudonyms(Settings(key=otlp.KEY, mask=settings), "u-81")


def test_a_value_that_cannot_be_masked_is_replaced_and_counted():
    text = json.dumps({"to": EMAIL})
    for _ in range(40):  # JSON in JSON past the limit, without the doubling of backslashes
        text = '["' + text.replace("\\", "\\u005c").replace('"', "\\u0022") + '"]'

    with Backend() as backend, serving("--export", backend.url) as sidecar:
        sidecar.send(otlp.traces(otlp.span("span", {"deep": text, "note": "fine"})))
        masked = otlp.attributes(wait(backend.spans)[0])
        counted = sidecar.metrics()("spansieve_unmaskable_values_total")

    assert "<UNMASKABLE>" in masked["deep"]
    assert "solvang" not in masked["deep"]
    assert json.loads(masked["deep"])
    assert masked["note"] == "fine"
    assert counted == 1


def test_explain_names_the_key_of_each_finding():
    request = otlp.traces(otlp.span(f"mail {EMAIL}", {"args": '{"password": "plum-tree"}', "echo": "got plum-tree"}))

    found = {(key, type, raw) for key, type, _, raw in masker().explain(TRACES, request)}

    assert found == {
        ("span name", "EMAIL_ADDRESS", EMAIL),
        ("args", "SECRET", "plum-tree"),
        ("echo", "SECRET", "plum-tree"),
    }


def test_a_prompt_reduced_to_types_is_the_same_for_all_customers():
    using = masker(mask={"operators": {"EMAIL_ADDRESS": "keep"}})

    assert using.to_types(f"Serve {EMAIL}.") == using.to_types("Serve bo@example.org.") == "Serve <EMAIL_ADDRESS>."
