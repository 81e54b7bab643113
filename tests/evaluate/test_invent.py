import phonenumbers
import pytest

from spansieve.config.settings import Policy
from spansieve.detect.detector import Detector
from spansieve.tools.experiments.fake_formats import IDS, PHONES
from spansieve.tools.experiments.fake_values import FakeValues


def invented(locale, type):
    return FakeValues(locale).case({"input": [f"<{type}_{seed:012x}>" for seed in range(5)]})["input"]


@pytest.fixture(scope="module")
def detector():
    return Detector(Policy(names="off"))


@pytest.mark.parametrize("locale", sorted(PHONES.keys() - {"ko_KR"}))
def test_an_invented_phone_is_in_its_countrys_numbering_plan(locale):
    for number in invented(locale, "PHONE_NUMBER"):
        assert phonenumbers.is_valid_number(phonenumbers.parse(number, locale[-2:])), number


@pytest.mark.parametrize("locale", IDS)
def test_an_invented_id_is_always_the_same_and_is_masked_again(detector, locale):
    numbers = invented(locale, "ID_NUMBER")
    cue = "NIF " * (locale == "pt_PT")  # it has no shape of its own

    assert numbers == invented(locale, "ID_NUMBER") and len(set(numbers)) == 5
    for number in numbers:
        text = cue + number
        assert [(text[each.start : each.end], each.type) for each in detector.find(text)] == [(number, "ID_NUMBER")]
