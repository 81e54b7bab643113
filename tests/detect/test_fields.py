import json
import os
import shutil
import subprocess
import sys
from collections import Counter
from pathlib import Path

import pytest

import spansieve
from spansieve.detect import data
from support.marked import marked, unmarked
from support.masking import types

PERSONAL = [
    ("first_name", "ilse", "PERSON"),
    ("billingLastName", "van der Varga", "PERSON"),
    ("CARD-HOLDER", "ILSE VARGA", "PERSON"),
    ("passengers", "Ilse", "PERSON"),
    ("user_name", "Ilse Varga", "PERSON"),
    ("수령인", "문해솔", "PERSON"),
    ("보호자 성명(한글)", "해솔", "PERSON"),
    ("app.customer.email", "ilse@intranet", "EMAIL_ADDRESS"),
    ("contact.phoneNumbers.0", "5550119", "PHONE_NUMBER"),
    ("conta", "30912-4", "BANK_ACCOUNT"),
    ("비상연락처", "1055127788", "PHONE_NUMBER"),
    ("payment.card_number", "4111111111111112", "CREDIT_CARD"),
    ("routingNumber", "021000021", "BANK_ACCOUNT"),
    ("ssn", "123456789", "US_SSN"),
    ("passport_no", "X1234567", "PASSPORT"),
    ("address2", "Rear door", "STREET_ADDRESS"),
    ("ship_to", "3 The Green, Thornbury", "STREET_ADDRESS"),
    ("postal_code", "LS1 4AB", "STREET_ADDRESS"),
    ("dob", "1987-03-04T00:00:00Z", "DATE_OF_BIRTH"),
    ("userId", "48213", "USER_ID"),
    ("user.name", "qotter", "USER_ID"),
    ("client.address", "12.4.1.3", "IP_ADDRESS"),
    ("http.request.header.x-api-key", "tulip42", "SECRET"),
    ("http.request.header.cookie", "sid=tulip42", "SECRET"),
    ("Authorization", "Bearer tulip", "SECRET"),
    ("--db-password", "marmalade", "SECRET"),
    ("비밀번호", "1234", "SECRET"),
    ("cvv", "482", "SECRET"),
    ("full_name", "Michael Kitchen", "PERSON"),
    ("card_number", "230315-0824", "CREDIT_CARD"),
    ("shipping_address", "41 Fm 524 D", "STREET_ADDRESS"),
    ("mrn", "00482913", "ID_NUMBER"),
    ("license_plate", "KP19 XRD", "VEHICLE_ID"),
    ("diagnosis", "bipolar II disorder", "HEALTH_CONDITION"),
    ("religion", "Sikh", "RELIGION"),
    ("geo.location.lat", "37.566535", "COORDINATES"),
    ("device.id", "2ab2916d-a51f-4ac8-80ee-45ac31a28092", "DEVICE_ID"),
    ("app.installation.id", "2ab2916d-a51f-4ac8-80ee-45ac31a28092", "DEVICE_ID"),
    ("host.mac", "AC-DE-48-23-45-67", "DEVICE_ID"),
    ("user.hash", "364fc68eaf4c8acec74a4e52d7d1feaa", "USER_ID"),
    ("process.owner", "qotter", "USER_ID"),
    ("file.owner.name", "qotter", "USER_ID"),
    ("vcs.owner.name", "qotter", "USER_ID"),
    ("feature_flag.context.id", "5157782b-2203-4c80-a857-dbbd5e7761db", "USER_ID"),
]
HARMLESS = [
    ("email", "string"),
    ("phone", "N/A"),
    ("phone_type", "mobile"),
    ("first_name", "This field is required."),
    ("first_name", "<PERSON_0123456789ab>"),
    ("name", "Trail Lamp"),
    ("tool_name", "Ilse"),
    ("file_name", "Report"),
    ("recipient", "Billing Team"),
    ("server.address", "api.example.com"),
    ("client.address", "10.0.0.7"),
    ("address", "Seoul"),
    ("gen_ai.usage.input_tokens", "18342"),
    ("token", "Hello"),
    ("next_page_token", "abc123def456"),
    ("password", ""),
    ("password", "${DB_PASSWORD}"),
    ("password_policy", "strong"),
    ("db.user", "postgres"),
    ("account", "savings"),
    ("상품 이름", "정수기"),
    ("사고발생일", "2026-03-04"),
]


def field_type(detector, key, value, parent="", siblings=()):
    """The type of the placeholder that replaces the whole value, or None if the value is kept."""
    fields = dict.fromkeys(siblings, "") | {key: value}
    masked = detector.mask_json({parent: fields})[parent][key] if parent else detector.mask_json(fields)[key]
    return None if masked == value else types(masked)[1:-1]


@pytest.mark.parametrize(("key", "value", "type"), PERSONAL)
def test_a_fields_name_gives_its_values_type(detector, key, value, type):
    assert field_type(detector, key, value) == type


@pytest.mark.parametrize(("key", "value"), HARMLESS)
def test_other_fields_and_values_that_do_not_fit_get_no_type(detector, key, value):
    assert field_type(detector, key, value) is None


@pytest.mark.parametrize(
    ("parent", "siblings", "type"),
    [
        ("customer", "", "PERSON"),
        ("travelers", "seat", "PERSON"),
        ("", "dob", "PERSON"),
        ("", "phone tier", "PERSON"),
        ("", "phone rating", None),
        ("", "id", None),
        ("function", "email", None),
        ("product", "phone", None),
    ],
)
def test_a_bare_name_is_a_person_only_with_support(detector, parent, siblings, type):
    assert field_type(detector, "name", "Juniper", parent, siblings.split()) == type


def test_the_enclosing_key_completes_a_short_one(detector):
    assert field_type(detector, "number", "5550119", "phone") == "PHONE_NUMBER"
    assert field_type(detector, "last", "Varga", "name") == "PERSON"
    assert field_type(detector, "number", "5550119", "order") is None
    assert field_type(detector, "title", "First Name", "first_name") is None


@pytest.mark.parametrize(
    ("key", "value", "is_kept"),
    [
        ("service.version", "120.4.51.3", True),
        ("orderId", "4111111111111111", True),
        ("city", "Charlotte", True),
        ("order_id", "4111 1111 1111 1111", False),
        ("order_id", "ana@example.org", False),
        ("product", "gift for Ilse", False),
        ("error", "Ilse Varga", False),
        ("note", "120.4.51.3", False),
    ],
)
def test_a_fields_name_excuses_only_what_it_explains(with_names, key, value, is_kept):
    assert (with_names.mask_json({key: value}) == {key: value}) is is_kept


def test_no_label_is_given_two_kinds_in_one_language():
    labels = {(file.language, each, kind) for kind, text, file in data.entries("labels") for each in data.listed(text)}

    assert [label for label, count in Counter(each[:2] for each in labels).items() if count > 1] == []


IN_NEW_LANGUAGE = [
    "Geboortedatum: ⟦04-03-1987⟧",
    '{"nieuwWachtwoord": "⟦tulpenbol⟧", "ACHTERNAAM": "⟦Bakker⟧"}',
    "id,telefoonnummer\n7,⟦5550119⟧",
    "mijn wachtwoord luidt ⟦tulpenbol⟧",
    "het wachtwoord luidt verkeerd",
]


def test_a_language_is_added_as_one_folder_of_words(tmp_path):
    guide = (Path(__file__).parents[2] / "docs/guides/add-a-language.md").read_text(encoding="utf-8")
    package = shutil.copytree(Path(spansieve.__file__).parent, tmp_path / "spansieve", copy_function=os.symlink)
    (package / "detect/languages/nl").mkdir()
    (package / "detect/languages/nl/words.yaml").write_text(guide.split("```yaml\n")[1].split("```")[0], "utf-8")

    output = subprocess.check_output(
        [sys.executable, "-m", "spansieve", "scan", "--names", "off", "--jsonl"],
        input="\n".join(json.dumps({"text": unmarked(line)}) for line in IN_NEW_LANGUAGE),
        cwd=tmp_path,
        env=os.environ | {"PYTHONPATH": str(tmp_path)},
        text=True,
    )

    for line, expected in zip(output.splitlines(), IN_NEW_LANGUAGE, strict=True):
        assert (
            marked(unmarked(expected), [(each["start"], each["end"]) for each in json.loads(line)["findings"]])
            == expected
        )
