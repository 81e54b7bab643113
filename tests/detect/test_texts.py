import base64
import random
import re
import string
from pathlib import Path

import pytest

from spansieve_model.escapes import apply_changes
from support.marked import marked, read, unmarked

HERE = Path(__file__).parent


@pytest.fixture(scope="module")
def rules(configured):
    """These files say exactly what the rules do. `tests/accuracy` measures them together with the taggers."""
    return configured(disable=["value_model"])


def labelled():
    for line in read(HERE / "personal.txt"):
        if heading := re.fullmatch(r"\[([A-Z_]+)\]", line):
            type = heading[1]
        else:
            yield type, line


@pytest.mark.parametrize(("type", "line"), list(labelled()))
def test_exactly_the_marked_values_are_found(rules, type, line):
    findings = rules.find(unmarked(line))

    assert marked(unmarked(line), findings) == line
    assert {each.type for each in findings} == {type}


@pytest.mark.parametrize("line", read(HERE / "harmless.txt") + read(HERE / "labelled.txt"))
def test_nothing_but_the_marked_values_is_found(rules, line):
    assert marked(unmarked(line), rules.find(unmarked(line))) == line


@pytest.mark.parametrize("form", ["<{}>", "<{}_012345678901>"])
def test_a_second_pass_finds_nothing(detector, form):
    texts = [unmarked(line) for _, line in labelled()]
    masked = [
        apply_changes(text, [(*each[:2], form.format(each.type)) for each in detector.find(text)]) for text in texts
    ]

    assert [text for text in masked if detector.find(text)] == []


def test_values_are_found_wherever_they_stand_in_a_long_text(rules):
    padding = "그리고 the rest of it é.\n\n" * 30
    for _, line in labelled():
        text = padding + unmarked(line) + "\n\n" + padding
        assert marked(text, rules.find(text)) == padding + line + "\n\n" + padding


@pytest.mark.parametrize(
    "text", ["<CARD_4111111111111111>", "<TEL_010551277880>x <ana@example.org>", "\x1aana@example.org"]
)
def test_what_only_resembles_a_placeholder_is_scanned(detector, text):
    assert detector.find(text)


def noise(length, alphabet=string.ascii_letters + string.digits):
    return "".join(random.Random(length).choices(alphabet, k=length))


# Put together here, so that no file holds anything that looks like a key.
KEYS = [
    *(prefix + noise(40) for prefix in ("sk-", "sk-proj-", "sk-ant-api03-", "ghp_", "hf_", "gsk_", "sk_live_", "AIza")),
    "github_pat_" + noise(22) + "_" + noise(59),
    "xoxb-" + noise(12, string.digits) + "-" + noise(24),
    "AKIA" + noise(16, string.ascii_uppercase + "234567"),
    "SG." + noise(22) + "." + noise(43),
    noise(10, string.digits) + ":AA" + noise(33),
    "eyJ" + noise(700) + ".eyJ" + noise(900) + "." + noise(43),
    "-----BEGIN RSA {0}-----\n{1}\n{1}\nAB==\n-----END RSA {0}-----".format("PRIVATE KEY", noise(64)),
    "-----BEGIN {0}-----\\n{1}\\n{1}".format("PRIVATE KEY", noise(64)),
]


@pytest.mark.parametrize("key", KEYS, ids=range(len(KEYS)))
@pytest.mark.parametrize("around", ["it failed with {}, sadly", "키는{}입니다"])
def test_a_key_is_found_by_its_shape(detector, key, around):
    text = around.format(key)

    assert [(text[each.start : each.end], each.type) for each in detector.find(text)] == [(key, "SECRET")]


def test_a_long_token_is_masked_to_its_end(detector):
    token = noise(5000)
    for text in (f"token={token} ok", f"Bearer {token} ok", f"'api_key': '{token}'", f"my password is {token} ok"):
        assert [text[each.start : each.end] for each in detector.find(text)] == [token]


@pytest.mark.parametrize("seed", range(5))
def test_a_key_of_an_unknown_vendor_is_found(detector, seed):
    rng = random.Random(seed)
    alphabets = [string.ascii_letters + string.digits, string.ascii_lowercase + string.digits]
    prefixes = ["", "acme_", "zq-live-", "K8."]
    keys = [
        rng.choice(prefixes) + "".join(rng.choices(rng.choice(alphabets), k=rng.randint(24, 64))) for _ in range(40)
    ]

    assert [key for key in keys if key[-20:] in detector.mask(f"Use {key} for the staging site.")] == []


@pytest.mark.parametrize(
    "template",
    ["{}", "kind: Secret\ndata:\n  other: {}\n", '{{"payload": "{}"}}', "https://example.org/cb?state={}&page=2"],
)
def test_short_base64_goes_if_it_holds_a_finding(detector, template):
    encoded = base64.b64encode(b"mail ana@example.org").decode()

    assert encoded[:12] not in detector.mask(template.format(encoded))


def test_a_private_key_with_line_numbers_goes_whole(detector):
    body = [noise(64 + number) for number in range(4)]
    lines = ["-----BEGIN {}-----".format("PRIVATE KEY"), *body, "-----END {}-----".format("PRIVATE KEY")]

    masked = detector.mask("\n".join(f"{number:6}\t{line}" for number, line in enumerate(lines, 1)))

    assert [line for line in body if line[:12] in masked] == []


def test_each_row_of_an_insert_is_read_by_its_columns(detector):
    line = "INSERT INTO t (at, surname, pwd) VALUES (now(), '⟦Varga⟧', '⟦it''s⟧'), (NULL, '⟦Pires⟧', NULL); 'Next'"

    assert marked(unmarked(line), detector.find(unmarked(line))) == line
