import json
import unicodedata
from itertools import pairwise
from urllib.parse import quote

import pytest
from hypothesis import given
from hypothesis import strategies as st

VALUES = ["ana.k@example.org", "010-5512-7788", "4111 1111 1111 1111", "910203-2345671", "서울 마포구 새싹로8길 21"]
ENCODINGS = {
    "none": lambda text: text,
    "json": lambda text: json.dumps(text)[1:-1],
    "json in json": lambda text: json.dumps(json.dumps(json.dumps(text)[1:-1])[1:-1])[1:-1],
    "all escaped": lambda text: "".join(f"\\u{ord(each):04X}" for each in text),
    "bytes": lambda text: repr(text.encode())[2:-1],
    "percent": lambda text: quote(text, safe=""),
    "percent twice": lambda text: quote(quote(text, safe="")),
    "entities": lambda text: "".join(f"&#{ord(each)};" for each in text),
    "wide": lambda text: "".join(chr(ord(each) + 0xFEE0) if "!" <= each <= "~" else each for each in text),
    "zero width": lambda text: "\u200b".join(text),
    "decomposed": lambda text: unicodedata.normalize("NFD", text),
}
PIECES = [
    *VALUES,
    *"\\\"'%&<>@:=+ \n가é😀\u200b\u1161\ud83d",
    "\\n",
    "\\u0040",
    "%40",
    "password",
    "name",
    "<PERSON>",
    "42",
]
jumbles = st.lists(st.sampled_from(PIECES), max_size=12).map("".join)
neighbours = st.lists(st.sampled_from(["그리고", "so", "é", "(", '"', "\t"]), max_size=6).map(" ".join)


@given(st.sampled_from(VALUES), st.sampled_from(list(ENCODINGS)), neighbours, neighbours)
def test_an_encoded_value_is_found_exactly_and_gets_its_usual_pseudonym(detector, value, name, before, after):
    encode = ENCODINGS[name]
    head, body = encode(before + "\n"), encode(value)

    (found,) = detector.find(head + body + encode("\n" + after))

    assert (found.start, found.end) == (len(head), len(head) + len(body))
    assert detector.mask(body) == detector.mask(value) != value


@given(jumbles)
def test_findings_are_sorted_disjoint_and_inside_the_text(detector, text):
    findings = detector.find(text)

    assert all(0 <= each.start < each.end <= len(text) for each in findings)
    assert all(first.end <= second.start for first, second in pairwise(findings))


@given(jumbles, st.booleans())
def test_replacing_findings_never_splits_an_escape(detector, text, in_ascii):
    inside = json.dumps(text, ensure_ascii=in_ascii)[1:-1]
    for each in reversed(detector.find(inside)):
        inside = f"{inside[: each.start]}<{each.type}>{inside[each.end :]}"

    assert isinstance(json.loads(f'"{inside}"'), str)


@pytest.mark.parametrize(
    ("key", "spellings", "other"),
    [
        ("phone", ["(646) 555-0119", "+16465550119", "1-646-555-0119", "646.555.0119 x12"], "(646) 555-0112"),
        ("phone", ["010-5512-7788", "01055127788", "+82 10 5512 7788", "(+82) 010-5512-7788"], "010-5512-7782"),
        ("phone", ["+44 (0)20 7946 0555", "020 7946 0555", "0044 20 7946 0555"], "+44 (0)20 7946 0552"),
        ("card", ["4111 1111 1111 1111", "4111111111111111"], "4111 1111 1111 1112"),
        ("account_number", ["하나은행 123-456789-01207", "12345678901207"], "하나은행 123-456789-01202"),
        ("email", ["Ana@Example.org", "ana%40example.org"], "Ana@Example.net"),
        ("full_name", ["Ilse Varga", "VARGA/ILSE", "Varga, Ilse"], "Ilse Vargo"),
        ("full_name", ["문해솔", "문 해솔"], "문해수"),
        ("ip", ["2001:db8::1", "2001:DB8:0:0:0:0:0:1"], "2001:db8::2"),
    ],
)
def test_spellings_of_one_value_share_a_pseudonym_that_other_values_lack(detector, key, spellings, other):
    (pseudonym,) = {detector.mask_json({key: each})[key] for each in spellings}

    assert detector.mask_json({key: other})[key] not in (pseudonym, other)
