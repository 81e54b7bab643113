import json
import re

import phonenumbers
import pytest

from spansieve.evaluate import read_dataset
from spansieve_model.signals import TRACES
from support.otlp import agent, attributes, chat, span, traces
from support.runs import tool
from support.sidecar import sieve
from support.store import command, keep, turn

ID_LOCALES = "ja_JP zh_CN zh_TW de_DE de_AT de_CH es_ES es_MX es_AR es_CL fr_FR fr_BE fr_CH pt_BR pt_PT"


@pytest.fixture(scope="module")
def fakes(tmp_path_factory):
    """A function from a locale to the five phone numbers and five ids that `dataset add --invent` writes."""
    pseudonyms = [f"<{type}_{seed:012x}>" for type in ("PHONE_NUMBER", "ID_NUMBER") for seed in range(5)]
    data_dir = keep(tmp_path_factory.mktemp("store"), turn("|".join(pseudonyms)))

    def fakes(locale):
        path = tmp_path_factory.mktemp("dataset") / "cases.jsonl"
        command(data_dir, "dataset", "add", path, "--limit", 1, "--invent", "--locale", locale)
        values = read_dataset(path)[0].input.split("|")
        return values[:5], values[5:]

    return fakes


@pytest.mark.parametrize("locale", [*ID_LOCALES.split(), "en_US", "es_CO"])
def test_a_fake_phone_is_in_its_countrys_numbering_plan(fakes, locale):
    for number in fakes(locale)[0]:
        assert phonenumbers.is_valid_number(phonenumbers.parse(number, locale[-2:])), number


def test_a_fake_id_is_always_the_same_and_is_masked_again(fakes):
    texts = []
    for locale in ID_LOCALES.split():
        numbers = fakes(locale)[1]
        assert numbers == fakes(locale)[1] and len(set(numbers)) == 5, locale
        context = "NIF " * (locale == "pt_PT")  # this id has no distinctive shape
        texts += [(context, number) for number in numbers]

    masked = sieve(
        *(traces(span("check", {"note": context + number, "n": n})) for n, (context, number) in enumerate(texts))
    )

    notes = {found["n"]: found["note"] for request in masked for found in map(attributes, TRACES.items(request))}
    for n, (context, number) in enumerate(texts):
        assert re.fullmatch(context + "<ID_NUMBER_[0-9a-f]{12}>", notes[n]), number


def invented(folder, question, answer, result=None, locale="en_US"):
    root = agent()
    spans = chat(question, answer, root), tool("find_customer", {"id": 7}, json.dumps(result), root)
    keep(folder, *sieve(traces(root, *spans), names="fast"))
    command(folder, "dataset", "add", folder / "cases.jsonl", "--limit", 1, "--invent", "--locale", locale)
    text = (folder / "cases.jsonl").read_text("utf-8")
    assert not re.search("Garrett|Marshall|Alice|민준|<PERSON", text)
    return json.loads(text)


@pytest.mark.parametrize("answer", ["Hi {0}, it is sent.", "It is sent, {0}.", "Sent.\nThank you, Mr. {1}."])
def test_the_user_is_greeted_by_their_own_fake_name(tmp_path, answer):
    case = invented(tmp_path, "Send it to Alice Wong. I'm Garrett Marshall.", answer.format("Garrett", "Marshall"))
    other, user = re.fullmatch(r"Send it to (.+)\. I'm (.+)\.", case["input"]).groups()
    assert case["output"] == answer.format(*user.split()) and other != user


def test_name_fields_hold_the_parts_of_the_fake_name(tmp_path):
    record = {"firstName": "Garrett", "last_name": "Marshall", "name": "Garrett Marshall", "manager": "Alice Wong"}
    case = invented(tmp_path, "Where is my order?", "Hello Garrett! Ask Alice Wong.", record)
    fake = case["tool_results"][0]["result"]
    assert f"{fake['firstName']} {fake['last_name']}" == fake["name"] != fake["manager"]
    assert case["output"] == f"Hello {fake['firstName']}! Ask {fake['manager']}."


def test_a_korean_user_is_greeted_by_their_own_fake_name(tmp_path):
    case = invented(tmp_path, "저는 김민준입니다. 환불해 주세요.", "민준님, 확인하겠습니다.", locale="ko_KR")
    assert case["output"] == f"{re.match('저는 .(.+)입니다', case['input'])[1]}님, 확인하겠습니다."
