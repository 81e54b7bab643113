"""A value recognised once in a span is masked wherever else the span has it."""

import json

import pytest

from support import otlp
from support.masking import mask, mask_attributes, mask_span, types


def elsewhere(record, text):
    return types(mask_attributes({"record": json.dumps(record), "text": text})["text"])


@pytest.mark.parametrize(
    ("name", "text", "expected"),
    [
        ("Ingrid Solvang", "Thanks, INGRID SOLVANG!", "Thanks, <PERSON>!"),
        ("Ingrid Solvang", "Ask Solvang's desk, or ingrid.", "Ask <PERSON>'s desk, or <PERSON>."),
        ("Ingrid Solvang", "/find?q=Ingrid%20Solvang", "/find?q=<PERSON>"),
        ("Ingrid Solvang", "got 'a\\nSolvang'", "got 'a\\n<PERSON>'"),
        ("Ann Lee", "Annual fleet, Leeds; Lee agreed", "Annual fleet, Leeds; <PERSON> agreed"),
        ("Will May", "Will it ship in May? It will. Ask Will.", "Will it ship in May? It will. Ask <PERSON>."),
        ("Claude Roux", "chat claude-sonnet-4", "chat claude-sonnet-4"),
        ("한서윤", "한서윤이 말했고 서윤에게 전했다", "<PERSON>이 말했고 <PERSON>에게 전했다"),
        ("김지원", "배송비 지원이 됩니다", "배송비 지원이 됩니다"),
        ("정지원", "행정지원 부서", "행정지원 부서"),
        ("한서윤", "repr '\\ud55c\\uc11c\\uc724'", "repr '<PERSON>'"),
    ],
)
def test_names(name, text, expected):
    assert elsewhere({"full_name": name}, text) == expected


@pytest.mark.parametrize(
    ("record", "text", "expected"),
    [
        ({"user_id": "kestrel_77"}, "Found kestrel_77, not kestrel_778.", "Found <USER_ID>, not kestrel_778."),
        ({"user_id": 7}, "step 7 of 77", "step 7 of 77"),
        ({"user_id": 40417}, "row 40417 at 0.40417", "row <USER_ID> at 0.40417"),
        ({"user_id": "assistant"}, "the assistant", "the assistant"),
        ({"password": "plumtree"}, "tried plumtree twice", "tried <SECRET> twice"),
        ({"pin": "2031"}, "typed 2031 on 2031-04-02", "typed <SECRET> on 2031-04-02"),
        ({"date_of_birth": "1984-02-11"}, "It is 1984-02-11.", "It is <DATE_OF_BIRTH>."),
    ],
)
def test_other_values(record, text, expected):
    assert elsewhere(record, text) == expected


def test_keys_roles_and_model_names_survive_a_value_that_equals_them():
    messages = json.dumps([{"role": "reviewer", "parts": [{"type": "text", "content": "ok"}]}])
    secrets = json.dumps([{"password": "parts"}, {"password": "reviewer"}, {"first_name": "Claude"}])

    masked = mask_attributes({"secrets": secrets, "messages": messages, "gen_ai.request.model": "Claude"})

    assert (masked["messages"], masked["gen_ai.request.model"]) == (messages, "Claude")


def test_a_value_gets_the_same_pseudonym_in_every_part_of_the_span():
    span = otlp.span("greet Ingrid Solvang", {"record": '{"full_name": "Ingrid Solvang"}'})
    span.status.message = "no Ingrid Solvang"
    span.events.add(name="Ingrid Solvang left")

    masked = mask_span(span)

    name = json.loads(otlp.attributes(masked)["record"])["full_name"]
    assert (masked.name, masked.status.message, masked.events[0].name) == (
        f"greet {name}",
        f"no {name}",
        f"{name} left",
    )


def test_one_span_does_not_change_another():
    knowing, other = (
        otlp.span("a", {"password": "plumtree", "text": "a plumtree"}),
        otlp.span("b", {"text": "a plumtree"}),
    )

    masked = otlp.by_id(mask(otlp.traces(knowing, other)))

    assert types(otlp.attributes(masked[knowing.span_id])["text"]) == "a <SECRET>"
    assert otlp.attributes(masked[other.span_id])["text"] == "a plumtree"


def test_thousands_of_values_are_each_found_again():
    users = [f"member-{number}-q" for number in range(5000)]

    masked = elsewhere([{"user_id": user} for user in users], " ".join(users))

    assert masked == " ".join(["<USER_ID>"] * len(users))
