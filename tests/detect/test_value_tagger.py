"""The shipped weights of the value tagger."""

import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from spansieve.detect.value_tagger import FLOOR, THRESHOLD, TYPES, ValueTagger, passages

TAGGER = ValueTagger()
PERSONAL = [
    ("the wifi thing is Sunflower!22 btw", "Sunflower!22", "SECRET"),
    ("pls wire it to 004512339876 at first national", "004512339876", "BANK_ACCOUNT"),
    ("if I'm late just ring 0161 496 0754", "0161 496 0754", "PHONE_NUMBER"),
    ("put it on 4111 1111 1111 1112 instead", "4111 1111 1111 1112", "CREDIT_CARD"),
    ("his nhs no is 943 476 5919 I believe", "943 476 5919", "ID_NUMBER"),
    ("he was born 3rd of june 1961 in a small town", "3rd of june 1961", "DATE_OF_BIRTH"),
    ("I'm skater_boi2004 on twitch", "skater_boi2004", "USER_ID"),
    ("Leave it at 2210 W Monroe St Apt 3F if nobody answers", "2210 W Monroe St Apt 3F", "STREET_ADDRESS"),
    ("어제 밥값 카뱅3333012345678 김민수로 쏴주라", "3333012345678", "BANK_ACCOUNT"),
    ("ㅋㅋ 내 넷플 비번 rhdiddl123!! 이거 쓰셈", "rhdiddl123!!", "SECRET"),
    ("주소는마포구월드컵북로21길5,302호로보내주세요", "마포구월드컵북로21길5,302호", "STREET_ADDRESS"),
]
HARMLESS = [
    "Your order #W1234567 with item 8310926033 costs **$272.33** and ships on 2024-05-20.",
    "Use gpt-4o-2024-08-06 with commit 3fa9c1e and numpy 2.4.6",
    "Reservation ZFA04Y: flight HAT123 on May 20, 2024 from JFK.",
    "Meet at Grand Central Terminal, 3 Blocks from the hotel",
    "The password reset link expires shortly.",
    "송장 6012-3456-7890 이에요 내일 도착",
    "강남역 11번 출구에서 7시에 봐, 회비 30000원",
    "4155550132",
]


def likely(text):
    return [(text[start:end], kind) for start, end, kind, chance in TAGGER.find(text) if chance >= THRESHOLD]


@pytest.mark.parametrize(("text", "value", "kind"), PERSONAL)
def test_a_value_is_found_once_whatever_its_digits(text, value, kind):
    assert likely(text) == [(value, kind)]
    assert TAGGER.find(re.sub(r"\d", "7", text)) == TAGGER.find(re.sub(r"\d", "７", text)) == TAGGER.find(text)
    assert likely(text.replace(value, "\x1a" * len(value))) == []


@pytest.mark.parametrize("text", HARMLESS)
def test_harmless_values_stay(text):
    assert likely(text) == []


@given(st.lists(st.text(st.characters(), max_size=5) | st.sampled_from(["pw ", "1234", " ", "\ud83d", "\x1a", "3동"])))
def test_any_text_gives_sound_ranges(pieces):
    text = "".join(pieces)
    for start, end, kind, chance in TAGGER.find(text):
        assert 0 <= start < end <= len(text) and kind in TYPES and FLOOR <= chance <= 1


@pytest.mark.parametrize("unit", ["1", "1 ", "a1", "1-", "pw ", "1 Aa ", "로1", "pin" + " " * 999])
def test_a_long_text_is_read_in_bounded_pieces(unit):
    sizes = [edges[-1] - edges[0] for _, edges, _ in passages(unit * (50_000 // len(unit)))]
    assert max(sizes) < 2500 and sum(sizes) < 100_000
