"""The order in which settings, evidence and suppressions decide, and how `scan --explain` shows it."""

import json
import subprocess
import sys

import pytest

from support.masking import masker, types

ORDER = "order 646-555-0119 shipped"


def masked(text, **detect):
    return types(masker(names="fast", detect=detect).mask_text(text))


def explained(text):
    command = [sys.executable, "-m", "spansieve", "scan", "--jsonl", "--explain"]
    return json.loads(subprocess.check_output(command, input=json.dumps({"text": text}), text=True))


@pytest.mark.parametrize(
    "settings",
    [
        {"allow": ["butterfly"]},
        {"types": {"SECRET": False}},
        {"disable": ["password_label"]},
        {"fields": {"password": None}},
    ],
)
def test_a_teams_settings_win_over_strong_evidence(settings):
    assert masked("password: butterfly") == "password: <SECRET>"
    assert masked("password: butterfly", **settings) == "password: butterfly"


@pytest.mark.parametrize("value", ["null", "${DB_PASSWORD}", "<your password>", "********"])
def test_a_value_that_is_plainly_none_stays(value):
    assert masked(f'password = "{value}"') == f'password = "{value}"'


def test_a_suppression_spares_weak_evidence_only_and_can_be_switched_off():
    assert masked(ORDER) == ORDER
    assert masked(f"Phone for my {ORDER}") == "Phone for my order <PHONE_NUMBER> shipped"
    assert masked(ORDER, disable=["business_id"]) == "order <PHONE_NUMBER> shipped"


def test_explain_names_each_rule_and_each_reason():
    result = explained(f"{ORDER} to ana@example.org")

    assert [(each["type"], each["rule"]) for each in result["findings"]] == [("EMAIL_ADDRESS", "email")]
    spared = {"start": 6, "end": 18, "type": "PHONE_NUMBER", "rule": "phone_north_american", "reason": "business_id"}
    assert spared in result["suppressed"]


def test_an_unknown_id_is_refused_with_the_nearest_one():
    with pytest.raises(Exception, match="did you mean business_id"):
        masked("", disable=["busines_id"])


def test_strict_also_masks_long_ids_but_not_dates_or_amounts():
    text = "order LB-20417 on 2026-03-11, total 20417"

    assert masked(text) == text
    assert masked(text, strict=True) == "order <ID_NUMBER> on 2026-03-11, total 20417"


def test_in_a_row_without_a_heading_a_persons_dates_and_ids_go():
    rows = "1|Odalys Brennick|1979-12-02|88410277|active\n2|Tavish Mokoena|1980-01-03|88410278|active"

    assert masked(rows) == "\n".join(f"{number}|<PERSON>|<DATE_OF_BIRTH>|<ID_NUMBER>|active" for number in (1, 2))


def test_a_special_category_gets_only_its_type():
    assert masker().mask_text('{"religion": "Sikh"}') == '{"religion": "<RELIGION>"}'


@pytest.mark.parametrize("operator", ["redact", "replace", "mask", "hash", "pseudonym"])
def test_an_operator_never_changes_what_is_found(operator):
    using = masker(mask={"operators": {"SECRET": operator}})

    text = using.mask_text("password=tulip42harbour retries=3 host=db1")

    assert "harbour" not in text and text.endswith(" retries=3 host=db1")
