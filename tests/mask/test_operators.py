"""Presidio's operators, chosen per type."""

import json
import random
import re
import secrets

import pytest
from presidio_anonymizer import AnonymizerEngine
from presidio_anonymizer.operators import Decrypt
from pydantic import ValidationError

from spansieve.config.errors import UsageError
from spansieve.config.keys import Key
from spansieve.config.mask import Operator
from spansieve.detect.finding import BUILT_IN_TYPES, SPECIAL_CATEGORIES
from spansieve.mask.operators import Operators
from support import otlp
from support.masking import CARD, mask_attributes, mask_value, masker, types

LAST_FOUR = {"type": "mask", "chars_to_mask": 12}


def using(operator, **more):
    return masker(mask={"operators": {"CREDIT_CARD": operator}, **more})


@pytest.fixture(scope="module")
def encrypt(tmp_path_factory):
    path = tmp_path_factory.mktemp("keys") / "aes"
    path.write_text(secrets.token_hex(16) + "\n")
    return {"type": "encrypt", "key_file": str(path)}


@pytest.mark.parametrize(
    ("operator", "expected"),
    [
        ("replace", "<CREDIT_CARD>"),
        ({"type": "replace", "new_value": 'a "card" 1'}, 'a "card" 1'),
        ("redact", ""),
        ("keep", CARD),
        (LAST_FOUR, r"<CREDIT_CARD:\*{12}3150>"),
        ({"type": "mask", "chars_to_mask": 10, "from_end": True, "masking_char": "#"}, "<CREDIT_CARD:453918#{10}>"),
        ("mask", r"<CREDIT_CARD:\*{16}>"),
        ("hash", "<CREDIT_CARD:[0-9a-f]{64}>"),
        ({"type": "hash", "hash_type": "sha512"}, "<CREDIT_CARD:[0-9a-f]{128}>"),
    ],
)
def test_an_operator_keeps_json_valid_and_is_not_applied_twice(operator, expected):
    masked = mask_value(json.dumps({"card_number": CARD, "note": f"paid by {CARD}."}), using(operator))

    assert re.fullmatch(expected, json.loads(masked)["card_number"])
    assert re.fullmatch(f"paid by {expected}\\.", json.loads(masked)["note"])
    assert mask_value(masked, using(operator)) == masked


def test_presidio_decrypts_what_was_encrypted(encrypt):
    masked = mask_value(CARD, using(encrypt), key="card_number")

    with open(encrypt["key_file"]) as file:  # noqa: PTH123
        assert Decrypt().operate(masked.removeprefix("<CREDIT_CARD:")[:-1], {"key": file.read().strip()}) == CARD
    assert mask_value(masked, using(encrypt), key="card_number") == masked


def test_a_long_encrypted_value_is_not_taken_for_a_blob_on_a_second_pass(encrypt):
    encrypting = masker(mask={"operators": {"SECRET": encrypt}})
    masked = mask_value(secrets.token_hex(150), encrypting, key="password")

    assert masked.startswith("<SECRET:")
    assert mask_value(masked, encrypting) == masked


def test_a_blob_goes_even_if_it_holds_an_operators_text():
    assert mask_value("iVBORw0KGgo" * 40, using({"type": "replace", "new_value": "KG"})).startswith("<BLOB:image/png:")


def test_hash_and_encrypt_give_the_same_result_every_time(encrypt):
    for operator in ("hash", encrypt):
        assert mask_value(CARD, using(operator)) == mask_value(CARD, using(operator, cache_mb=0)) != CARD


def test_wrapping_a_value_does_not_protect_it():
    assert CARD not in mask_value(f"<CREDIT_CARD:{CARD}>", using(LAST_FOUR))


@pytest.mark.parametrize(("type", "message"), [("CARD", "no type CARD"), ("USER_ID", "always a pseudonym")])
def test_a_wrong_type_is_refused(type, message):
    with pytest.raises(UsageError, match=message):
        masker(mask={"operators": {type: "redact"}})


@pytest.mark.parametrize("operator", [{"type": "redact", "new_value": "x"}, "encrypt", "shuffle"])
def test_a_wrong_operator_is_refused(operator):
    with pytest.raises(ValidationError):
        Operator.model_validate(operator)


def operators(**chosen):
    return Operators({type: Operator(**each) for type, each in chosen.items()}, BUILT_IN_TYPES, Key(otlp.KEY))


@pytest.fixture
def engine_calls(monkeypatch):
    calls, anonymize = [], AnonymizerEngine.anonymize

    def watched(*arguments, **named):
        calls.append(result := anonymize(*arguments, **named))
        return result

    monkeypatch.setattr(AnonymizerEngine, "anonymize", watched)
    return calls


def test_presidios_engine_makes_the_pseudonym(engine_calls):
    masked = mask_value("write to engine.check@example.org")

    assert masked.removeprefix("write to ") in [item.text for call in engine_calls for item in call.items]


@pytest.mark.parametrize(
    ("operator", "released"),
    [
        ("pseudonym", "<PERSON_613c2441bd53>"),
        ("hash", "<PERSON:79e6cbb57bee78534913e91ba5f683cef0a87e50e0698619375ac827041547e7>"),
        ("mask", "<PERSON:******>"),
        ("encrypt", "<PERSON:8P-he2LJgaUPQ1xiURhB_s7gPGR4YNUOcNXk-_NKHj8=>"),
    ],
)
def test_results_keep_their_released_values(operator, released, tmp_path):
    (tmp_path / "aes").write_text("0123456789abcdef")
    chosen = {"type": operator, "key_file": tmp_path / "aes" if operator == "encrypt" else None}

    assert operators(PERSON=chosen).replacement("PERSON", "Zoë <Li>", "zoë li") == released


def test_many_values_take_few_calls_and_come_out_as_they_do_alone(engine_calls, encrypt):
    rng = random.Random(0)
    each = operators(SECRET=encrypt, PERSON={"type": "redact"}, US_SSN=LAST_FOUR, PASSPORT={"type": "hash"})
    texts = ["".join(rng.choices("ab <\né", k=rng.randrange(5))) for _ in range(600)]
    values = [(rng.choice(["SECRET", "PERSON", "US_SSN", "PASSPORT", "USER_ID"]), raw, raw.strip()) for raw in texts]

    together = each.replacements(values)

    assert len(engine_calls) < 10
    assert sum(len(call.items) for call in engine_calls) <= len(set(values))
    assert together == [each.replacement(*value) for value in values]


@pytest.mark.parametrize("type", sorted(SPECIAL_CATEGORIES))
@pytest.mark.parametrize("content", ["mask", "hash"])
def test_a_special_category_leaves_only_its_type(type, content):
    policy = masker(detect={"fields": {"trait_code": type}}, content=content)

    masked = mask_attributes({"trait_code": "alpha"}, policy)

    assert masked["trait_code"] == f"<{type}>"
    assert mask_attributes({"trait_code": f"<{type}>"}, policy) == {"trait_code": f"<{type}>"}


def test_a_team_can_give_a_special_category_a_pseudonym():
    assert types(operators(RELIGION={"type": "pseudonym"}).replacement("RELIGION", "Jain", "jain")) == "<RELIGION>"
    assert operators(RELIGION={"type": "pseudonym"}).replacement("RELIGION", "Jain", "jain") != "<RELIGION>"
