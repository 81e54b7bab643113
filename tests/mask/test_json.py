"""JSON stays JSON, and all but the masked values stays as sent."""

import base64
import json
import random
import re

import pytest

from support.masking import CARD, EMAIL, mask_value, masker, opened, types

PICTURE = base64.b64encode(b"\x89PNG\r\n\x1a\n" + random.Random(0).randbytes(2992)).decode()


@pytest.mark.parametrize("padding", ["", "x " * 400], ids=["short", "long enough to be split"])
@pytest.mark.parametrize(
    "template",
    [
        '{ "a" :\t"12500",\r\n "to":"@", "n": 1.50E+3, "big": 123456789012345678901234567890123, "l": [ ], "p": "~"}',
        '{"to": "@", "to": "again @", "l": [{"p": "~"}]}',
        '[ {"to": "\\u00e9\\/\\ud83d\\ude00 @\\n"} ,\n{"p": "~", "x": NaN, "y": -Infinity}]',
        '[{"to": "\\ud83d @"}, {"p": "~"}]',
        '{"l": [[{"to": "한글 @"}],[{"p": "~"}]] , "n": 7 }\n',
        '{"to": "@"}\n{"p": "~"}\n',
    ],
)
def test_only_the_value_changes(template, padding):
    template = template.replace("~", padding)

    assert types(mask_value(template.replace("@", EMAIL))) == template.replace("@", "<EMAIL_ADDRESS>")


def test_a_masked_number_becomes_a_string_at_its_own_depth():
    sent = json.dumps({"arguments": json.dumps({"paid_with": int(CARD), "total": 7350})})

    assert opened(types(mask_value(sent))) == {"arguments": {"paid_with": "<CREDIT_CARD>", "total": 7350}}


@pytest.mark.parametrize(
    "text",
    [
        '{"title": "for ingrid.solvang\\u0040example.org", "body": "Dear',
        '{"password": "solvang',
        '{"password": "solvang", oops',
        '{"a": "\\q \\u12 ingrid.solvang\\u0040example.org"}',
        'The tool said {"password": "solvang"} and stopped.',
        '```json\n{"first_name": "Solvang"}\n```',
        '{"a":' * 5000 + f'"{EMAIL}"' + "}" * 5000,
        f"[INFO] mailed {EMAIL}",
    ],
    ids=range(8),
)
def test_broken_and_embedded_json_is_masked(text):
    masked = mask_value(text)

    assert "solvang" not in masked.lower()
    assert "UNMASKABLE" not in masked
    assert masked[:6] == text[:6]


def test_digits_in_brackets_are_not_taken_for_a_list():
    assert types(mask_value("[4539 1882 0674 3150]")) == "[<CREDIT_CARD>]"


def test_a_schema_keeps_its_names_and_types():
    properties = {
        "email": {"type": "string", "title": "Email", "description": "Where to write"},
        "password": {"type": "string", "format": "password"},
        "user_id": {"type": "string"},
        "first_name": {"anyOf": [{"type": "string"}, {"type": "null"}]},
    }
    tools = json.dumps([{"name": "find_user", "parameters": {"properties": properties, "required": ["email"]}}])

    assert mask_value(tools, key="gen_ai.tool.definitions") == tools


@pytest.mark.parametrize(
    "text",
    [
        f"see data:image/png;base64,{PICTURE} there",
        f"see {PICTURE} there",
        "see " + "\n".join(re.findall(".{1,76}", PICTURE)) + " there",
    ],
    ids=["data URI", "bare", "wrapped"],
)
def test_an_image_becomes_its_type_size_and_hash(text):
    assert mask_value(text) == f"see {mask_value(PICTURE)} there"
    assert re.fullmatch(r"<BLOB:image/png:3000:[0-9a-f]{12}>", mask_value(PICTURE))


def test_a_short_blob_is_known_by_its_field():
    part = {"type": "blob", "mime_type": "text/plain", "content": base64.b64encode(EMAIL.encode()).decode()}

    assert json.loads(mask_value(json.dumps(part)))["content"].startswith("<BLOB:")


def test_an_image_past_the_limit_does_not_cost_the_words_after_it():
    sent = json.dumps([{"url": f"data:image/png;base64,{PICTURE}"}, {"text": "What is this?"}]).replace("/", "\\/")

    masked = json.loads(mask_value(sent, masker(mask={"value_bytes": 500})))

    assert masked == [{"url": mask_value(PICTURE)}, {"text": "What is this?"}]


def test_a_value_past_the_limit_is_cut_to_valid_json_with_a_mark():
    rows = json.dumps([{"row": number, "to": EMAIL} for number in range(100)])

    masked = mask_value(json.dumps({"result": rows}), masker(mask={"value_bytes": 500}))

    assert 400 < len(masked.encode()) <= 500
    assert "<CUT>" in masked
    assert types(json.loads(json.loads(masked)["result"])[0]["to"]) == "<EMAIL_ADDRESS>"


def said(role, text):
    return {"role": role, "parts": [{"type": "text", "content": text}]}


@pytest.mark.parametrize("seed", range(20))
def test_a_history_past_the_limit_keeps_its_first_and_newest_messages_in_order(seed):
    rng = random.Random(seed)
    sizes = [rng.choice([1, 5, 20, 60, 900]) for _ in range(rng.randrange(2, 40))]
    sent = [said("user", f"{at} " + rng.choice(["word ", "낱말 "]) * size) for at, size in enumerate([*sizes, 900, 1])]
    limit = rng.randrange(600, 4000)

    masked = mask_value(json.dumps(sent, ensure_ascii=False), masker(mask={"value_bytes": limit}))

    first, *texts = (each["parts"][0]["content"] for each in json.loads(masked))
    newest = [int(text.split()[0]) for text in texts if text != "<CUT>"]
    assert len(masked.encode()) <= limit and "<CUT>" in masked
    assert sent[0]["parts"][0]["content"].startswith(first.removesuffix("<CUT>"))
    assert newest == list(range(newest[0], len(sent)))
    assert json.loads(masked)[-1] == sent[-1]


@pytest.mark.parametrize("limit", [256, 512, 2048])
@pytest.mark.parametrize(
    "wrap",
    [
        lambda texts: [{"role": "user", "content": each} for each in texts],
        lambda texts: {"model": "m", "messages": [{"role": "user", "content": each} for each in texts], "n": 1},
        lambda texts: {"contents": [{"role": "user", "parts": [{"text": each}]} for each in texts]},
        lambda texts: {"messages": [[{"lc": 1, "kwargs": {"content": each}} for each in texts]]},
    ],
)
def test_a_history_inside_a_request_keeps_its_newest_message(wrap, limit):
    masked = mask_value(json.dumps(wrap([f"turn {at}" for at in range(200)])), masker(mask={"value_bytes": limit}))

    assert json.loads(masked) and len(masked) <= limit
    assert "turn 199" in masked and "<CUT>" in masked


def test_our_own_digests_are_never_taken_for_personal_numbers():
    rng = random.Random(0)
    for digest in ["9acc123456789012", *("".join(rng.choices("0123456789acc", k=15)) + "a" for _ in range(300))]:
        assert mask_value(digest, key="spansieve.prompt.template_hash") == digest
    assert types(mask_value("4539188206743150", key="spansieve.prompt.hash")) == "<CREDIT_CARD>"


def test_a_message_that_is_cut_from_a_history_still_reveals_its_password():
    filler = [said("assistant", "One moment, please. " * 10)] * 20
    sent = [said("system", "Help."), said("user", "My password is plumtree7"), *filler, said("user", "So, plumtree7")]

    masked = json.loads(mask_value(json.dumps(sent), masker(mask={"value_bytes": 1000})))

    assert types(masked[-1]["parts"][0]["content"]) == "So, <SECRET>"
    assert masked[1] == said("system", "<CUT>")


@pytest.mark.parametrize(
    ("sent", "expected"),
    [
        ({"type": "phone", "value": "5550119"}, {"type": "phone", "value": "<PHONE_NUMBER>"}),
        ({"type": "integer", "value": "5550119"}, {"type": "integer", "value": "5550119"}),
        ({"selector": "#password", "text": "marmalade"}, {"selector": "#password", "text": "<SECRET>"}),
        ([["X-Api-Key", "tulip42"], ["x-api-key", "cookie"]], [["X-Api-Key", "<SECRET>"], ["x-api-key", "cookie"]]),
        ({"to": 6465550119, "from": 1767312845}, {"to": "<PHONE_NUMBER>", "from": 1767312845}),
        ({"dob": {"year": 1987}, "year": 2026}, {"dob": {"year": "<DATE_OF_BIRTH>"}, "year": 2026}),
        ({"password": "correct horse lamp"}, {"password": "<SECRET>"}),
        ({"password": "must not match"}, {"password": "must not match"}),
        ({"address": "9 Elm St, Boise, ID 83702"}, {"address": "<STREET_ADDRESS>, Boise, ID <STREET_ADDRESS>"}),
        ({"address": "9 Elm St, rear door, Boise"}, {"address": "<STREET_ADDRESS>"}),
    ],
)
def test_the_members_around_a_value_say_what_it_is(sent, expected):
    assert json.loads(types(mask_value(json.dumps(sent)))) == expected
