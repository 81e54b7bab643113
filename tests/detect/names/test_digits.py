"""The word tagger skips lines that differ only in digits. That is right only while no feature tells digits apart."""

import random
import re

from spansieve.detect.languages.en.names import NAMES
from spansieve.detect.names import word_tagger

ROW = "12,user345@example.org,312-555-0142,67.00"
WITH_NAMES = [
    "Order 4711 was signed by Maria Jensen at 10:45",
    "user maria42 <PERSON_0123456789ab> Jensen-2 logged in from v1.2",
    "8,Henrik Dahlgren,312-555-0142,9.00",
]


def with_other_digits(text, rng):
    return re.sub(r"\d", lambda _: rng.choice("0123456789"), text)


def test_a_line_gets_the_names_that_it_would_get_without_the_cache(monkeypatch):
    rng, find = random.Random(0), NAMES.load(0)
    lines = [with_other_digits(line, rng) for line in [ROW, "Jensen 7", *WITH_NAMES] * 20]
    remembered = list(map(find, lines))
    monkeypatch.setattr(word_tagger, "_LONGEST_LINE", 0)

    assert list(map(find, lines)) == remembered
    assert any(remembered)


def test_a_long_table_gets_the_names_that_it_would_get_if_every_row_were_read(monkeypatch):
    rng, find = random.Random(0), NAMES.load(0)
    rows = [WITH_NAMES[0], *rng.choices([ROW, *WITH_NAMES], [60, 1, 1, 1], k=1000), WITH_NAMES[2]]
    table = with_other_digits("\n".join(rows), rng)
    found = find(table)
    monkeypatch.setattr(word_tagger, "_MANY_ROWS", len(table))

    assert find(table) == found
    assert len(found) > 20
