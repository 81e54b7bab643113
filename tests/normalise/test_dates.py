"""A date or time in the system prompt does not change the template hash."""

from datetime import datetime

import pytest
from hypothesis import given
from hypothesis import strategies as st

from spansieve.normalise.dates import without_dates
from support.one_span import processed

FORMATS = [
    *("%Y-%m-%d", "%Y-%m-%dT%H:%M:%S.%fZ", "%Y-%m-%d %H:%M:%S+09:00", "%Y/%m/%d", "%d.%m.%Y", "%m/%d/%y", "%H:%M UTC"),
    *("%A, %B %d, %Y", "%A, %B %d, %Y at %I:%M %p", "%a, %d %b %Y %H:%M:%S GMT", "%d %B %Y", "%B %Y", "%c", "%A"),
    *("%Y-%m-%d (%A)", "%m/%d/%Y, %I:%M:%S\u202f%p", "%Y년 %m월 %d일 %H시 %M분", "%Y年%m月%d日 %H:%M", "%d-%b-%Y"),
]


def hashes(system):
    messages = [
        {"role": role, "parts": [{"type": "text", "content": text}]}
        for role, text in (("system", system), ("user", "Hi"))
    ]
    record = processed({"gen_ai.operation.name": "chat", "gen_ai.input.messages": messages})
    return record.get("spansieve.prompt.hash"), record.get("spansieve.prompt.template_hash")


def test_only_the_exact_hash_follows_the_date():
    first, second, edited = map(
        hashes, ("Be brief. Today is 2026-12-30.", "Be brief. Today is 2026-12-31.", "Be kind. Today is 2026-12-31.")
    )

    assert first[0] != second[0]
    assert first[1] == second[1] != edited[1]


@pytest.mark.parametrize("form", FORMATS)
@given(st.datetimes(datetime(2000, 1, 1), datetime(2099, 1, 1)))
def test_every_moment_in_one_format_gives_the_same_text(form, moment):
    assert without_dates(f"Today is {moment:{form}}, so be brief.") == "Today is <DATE>, so be brief."


@pytest.mark.parametrize(
    "text",
    [
        "Donnerstag, 31. Dezember 2026",
        "Mittwoch, der 30. Dezember 2026",
        "jeudi 1er janvier 2027",
        "jueves, 31 de diciembre de 2026",
        "2026년 12월 31일 목요일 오후 3시 5분",
        "2026年12月31日(木)",
        "Thursday, the 3rd of May, 2026",
    ],
)
def test_dates_in_words(text):
    assert without_dates(text) == "<DATE>"


@pytest.mark.parametrize(
    "text",
    [
        "Refund up to 2026 dollars within 30 days. You may ask 3 questions.",
        "Use version 1.12.2026.4 on 10.1.12.20, and call 010-12-2026-55.",
        "We are closed on Sunday, and answer in 24시간.",
    ],
)
def test_other_numbers_and_days_stay(text):
    assert without_dates(text) == text
