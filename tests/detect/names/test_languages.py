import re
import subprocess
import sys

import pytest
from hypothesis import given
from hypothesis import strategies as st

# The names are in «». No line is among the training templates.
TEXTS = [
    "«中島美咲»さんのアカウントを停止してほしい",
    "«長谷川 蒼»様からのお問い合わせを要約します。",
    "«エミリー・ワトソン»が来週から入社します。",
    "新宿から京都までの新幹線を予約して",
    "この関数はJSONのリストを返します。",
    "刚才打电话的是«周建国»，他说没收到货",
    "我是«張家豪»，想查詢訂單",
    "帮我订北京到杭州的高铁",
    "Hab vorhin mit «Jens Brückner» telefoniert, das Paket fehlt noch",
    "hi hier ist «lena hoffmann», komme nicht rein",
    "Die Garantiekarte vom Kühlschrank ist weg",
    "Hablé antes con «Iker Etxeberria» y el paquete no llega",
    "Bloquea la cuenta de «María de los Ángeles Ruiz»",
    "Compré unos auriculares en Amazon y el Bluetooth falla",
    "Bloque le compte d'«Amine Benali», s'il te plaît",
    "Quand expirent mes points de fidélité ?",
    "Bloqueia a conta do «João Pedro dos Santos»",
    "Meu cartão não passa na loja de São Paulo",
    "Please forward this to «Walter Pruitt».\nBitte ruf «Petra Vogel» morgen an.\n担当は«森田和也»です。",
    "my son «jayden» ordered the wrong size",
    "Hey «Vladi», is Aunt «Toni» coming?",
]
PLAIN = [re.sub("[«»]", "", text) for text in TEXTS]


def replaced(with_names, text, by):
    for start, end, *_ in reversed(with_names.find(text)):
        text = text[:start] + by(text[start:end]) + text[end:]
    return text


@pytest.mark.parametrize(("text", "expected"), list(zip(PLAIN, TEXTS, strict=True)))
def test_whole_names_are_found_and_nothing_else(with_names, text, expected):
    assert replaced(with_names, text, lambda name: f"«{name}»") == expected


@pytest.mark.parametrize("text", PLAIN)
def test_masked_text_holds_no_more_names(with_names, text):
    assert with_names.find(replaced(with_names, text, lambda _: "*" * 21)) == []


@pytest.mark.parametrize(("line", "name"), [(PLAIN[0], "中島美咲"), (PLAIN[8], "Jens Brückner")])
def test_every_mention_in_a_long_text_is_found(with_names, line, name):
    text = f"{line}\n" * 1000
    assert [text[start:end] for start, end, *_ in with_names.find(text)] == [name] * 1000


def test_a_tagger_loads_when_its_language_is_first_met():
    script = """
import sys
from spansieve import Sieve
sys.addaudithook(lambda event, args: event == "open" and str(args[0]).endswith("names.npz") and print(args[0][-12:-10]))
sieve = Sieve()
for text in ("Where is Ann Lee?", "Wo ist meine Bestellung?", "Wo bleibt mein Paket?"):
    sieve.mask(text)
"""
    assert subprocess.check_output([sys.executable, "-c", script], text=True).split() == ["en", "de"]


scraps = st.sampled_from(["・", "ー", "さん", "A", "Ann", "*", "\x01", "\ud83d", "𠮷", "\n", " ", "."])


@given(st.lists(st.sampled_from(PLAIN) | scraps | st.text(max_size=6), max_size=6).map("".join))
def test_names_are_sorted_disjoint_and_inside_any_text(with_names, text):
    edges = [0, *(edge for name in with_names.find(text) for edge in name[:2]), len(text)]
    assert edges == sorted(edges)
    assert all(text[start:end].strip() == text[start:end] != "" for start, end, *_ in with_names.find(text))
