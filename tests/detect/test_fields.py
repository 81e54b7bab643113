import json
import os
import shutil
import subprocess
import sys
from collections import Counter
from pathlib import Path

import pytest

import spansieve
from spansieve.detect.fields.vocabulary import FIELDS, joined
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


def test_no_name_is_given_two_kinds():
    languages = FIELDS.by_language.values()
    named = {(name, kind) for each in languages for kind, names in each.names.items() for name in joined(names)}

    assert [name for name, count in Counter(name for name, _ in named).items() if count > 1] == []


NEW_LANGUAGE = {
    "fields.py": """from spansieve.detect.fields.language import FieldWords
FIELDS = FieldWords(
    names={
        "BIRTH": "fecha_de_nacimiento Geburtsdatum",
        "PHONE": "teléfono",
        "ID_NUMBER": "numéro_de_sécurité_sociale",
        "STREET": "Straße",
        "PERSON": "氏名 姓",
        "ADDRESS": "住所",
        "PASSWORD": "contraseña 密码",
    },
    bare_name="[一-鿿]{1,5}",
    address="[一-鿿]{4,12}[0-9-]{1,9}",
)""",
    "context_words.py": """from spansieve.detect.context_words import ContextWords
CONTEXT_WORDS = ContextWords(script="ぁ-ヿ一-鿿")""",
    "secrets.py": """from spansieve.detect.recognisers.secrets_in_prose import SecretWords
SECRETS = SecretWords(password="密码", pin="验证码", links="是 改 为", spaced=False)""",
}
IN_NEW_LANGUAGE = [
    "Fecha de nacimiento: ⟦04/03/1987⟧",
    "GEBURTSDATUM: ⟦04.03.1987⟧",
    "Teléfono: ⟦5550119⟧, telefono=⟦5550120⟧",
    "Numéro de sécurité sociale : ⟦187037512345⟧",
    '{"númeroDeTeléfono": "⟦5550119⟧", "STRASSE": "⟦Am Hang⟧", "Contraseña": "⟦tulipán⟧"}',
    "id,Teléfono\n7,⟦5550119⟧",
    "お客様の氏名：⟦山田太郎⟧です。住所：⟦東京都港区芝4-2-8⟧まで",
    '{"姓": "⟦山田⟧", "住所": "⟦東京都港区芝4-2-8⟧"}',
    "我的密码是⟦tulip42⟧，验证码为⟦903112⟧。密码：⟦otter42⟧谢谢",
    "密码是什么",
]


def test_a_language_is_added_as_one_folder_of_words(tmp_path):
    package = shutil.copytree(Path(spansieve.__file__).parent, tmp_path / "spansieve", copy_function=os.symlink)
    (package / "detect/languages/xx").mkdir()
    for name, source in (NEW_LANGUAGE | {"__init__.py": ""}).items():
        (package / "detect/languages/xx" / name).write_text(source, encoding="utf-8")
    texts = [line.replace("⟦", "").replace("⟧", "") for line in IN_NEW_LANGUAGE]

    output = subprocess.check_output(
        [sys.executable, "-m", "spansieve", "scan", "--names", "off", "--jsonl"],
        input="\n".join(json.dumps({"text": text}) for text in texts),
        cwd=tmp_path,
        text=True,
    )

    for text, line, expected in zip(texts, output.splitlines(), IN_NEW_LANGUAGE, strict=True):
        for each in reversed(json.loads(line)["findings"]):
            text = f"{text[: each['start']]}⟦{text[each['start'] : each['end']]}⟧{text[each['end'] :]}"
        assert text == expected
