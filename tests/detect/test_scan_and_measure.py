import json
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from spansieve.tools.scan.measure import interval
from spansieve_model.otlp_json import to_line
from support.otlp import chat, span, traces
from support.sidecar import run_cli
from support.store import command


def scan(*words, **options):
    return run_cli("scan", "--names", "off", *words, **options)


def test_each_line_of_text_gets_one_line_of_findings_in_code_points(tmp_path):
    texts = ["😀\u2028\x85 ana@example.org", "", '{"first_name": "Ilse"}']
    lines = "".join(json.dumps({"text": text}, ensure_ascii=False) + "\r\n" for text in texts)
    (tmp_path / "texts.jsonl").write_text(lines + "\r\n", encoding="utf-8-sig", newline="")

    result = scan("--jsonl", tmp_path / "texts.jsonl")

    assert [json.loads(line) for line in result.stdout.splitlines()] == [
        {"findings": [{"start": 4, "end": 19, "type": "EMAIL_ADDRESS"}]},
        {"findings": []},
        {"findings": [{"start": 16, "end": 20, "type": "PERSON"}]},
    ]


def test_a_bad_line_is_named_and_not_quoted():
    result = scan("--jsonl", input='{"text": "ok"}\n{"txt": "ana@example.org"}\n')

    assert result.returncode == 1
    assert "standard input, line 2: it has no string under `text`" in result.stderr
    assert "example.org" not in result.stderr


def test_a_missing_file_is_a_wrong_call():
    result = scan("absent.json")

    assert (result.returncode, result.stderr) == (2, "spansieve: absent.json does not exist\n")


@pytest.fixture
def saved(tmp_path):
    values = {"note": "call 646-555-0119", "password": "tulip\x9b2J", "seen.ana@example.org": "once"}
    (tmp_path / "saved.json").write_text(to_line(traces(span("chat", values))))
    return tmp_path / "saved.json"


def test_otlp_is_listed_by_key_type_and_recogniser_without_its_values(saved):
    output = scan(saved).stdout

    rows = [line.split() for line in output.splitlines()]
    assert ["note", "PHONE_NUMBER", "phone_north_american", "1"] in rows
    assert ["password", "SECRET", "password_label", "1"] in rows
    assert "Records: 1. Personal values: 3." in output
    assert not any(value in output for value in ("0119", "tulip", "example.org"))


def test_values_are_shown_on_request_and_cannot_act_on_the_terminal(saved):
    output = scan(saved, "--show-values").stdout

    assert "646-555-0119" in output
    assert "tulip\\x9b2J" in output


ANA = "ana@example.org"


@pytest.fixture
def run(tmp_path):
    """Runs a command. An argument that is a list, a dict or an OTLP request is saved, and its path is passed."""

    def saved(number, word):
        if isinstance(word, str | type(tmp_path)):
            return word
        rows = word if isinstance(word, list) else [word]
        lines = [json.dumps(row) if isinstance(row, dict) else to_line(row).strip() for row in rows]
        (tmp_path / f"{number}.json").write_text("\n".join(lines))
        return tmp_path / f"{number}.json"

    return lambda *words: command(tmp_path, *(saved(*each) for each in enumerate(words)), "--names", "off")


def rows_of(output):
    return [" ".join(line.split()) for line in output.splitlines()]


def test_a_text_on_which_masking_fails_is_not_called_clean(run, monkeypatch):
    monkeypatch.syspath_prepend(Path(__file__).parent)
    config = {"detect": {"recognizers": ["team_recognizers:WardRecognizer"]}}

    texts = run("scan", "--jsonl", [{"text": "it went boom"}, {"text": "fine"}], "--config", config)
    records = run("scan", traces(span("chat", {"note": "it went boom"})), "--config", config)
    measured = run("measure", [{"text": f"boom {ANA}", "values": [{"value": ANA, "type": "E"}]}], "--config", config)

    assert texts.json() == [
        {"findings": [{"start": 0, "end": 12, "type": "UNMASKABLE"}], "failed": True},
        {"findings": []},
    ]
    assert "note UNMASKABLE 1" in rows_of(records.out)
    assert "0/1" in measured.out
    assert all("Masking failed on 1 text" in each.err for each in (texts, records, measured))


def test_values_are_ranked_across_keys_and_named_on_request_only(run):
    request = traces(span("a", {"to": ANA, "cc": ANA.upper(), "bcc": "bo@example.org"}), span("b", {"to": ANA}))

    assert "EMAIL_ADDRESS email 3 2" in rows_of(hidden := run("scan", request).out)
    assert "example" not in hidden.lower()
    assert f"EMAIL_ADDRESS email 3 2 {ANA}" in rows_of(run("scan", request, "--show-values").out)


def test_each_resource_is_scanned_under_its_policy_and_against_shows_only_changes(run):
    policy = {"name": "lab", "match": {"service.name": "lab"}, "detect": {"deny": {"PROJECT": ["teapot"]}}}
    requests = [traces(span("a", {"note": f"teapot {ANA}"}), service=service) for service in ("lab", "shop")]

    own = rows_of(run("scan", requests, "--config", {"policies": [policy]}).out)
    changed = run("scan", requests, "--against", {"policies": [policy | {"content": "hash"}]})

    assert [row for row in own if "PROJECT" in row] == ["lab note PROJECT deny:PROJECT 1"]
    assert rows_of(changed.out)[2:] == ["newly masked lab note PROJECT deny:PROJECT 1", "Records: 2. Changes: 1."]
    assert "Policy lab: content.default goes from mask to hash" in changed.err


def test_against_on_plain_texts_prints_only_the_lines_that_change(run):
    texts = [{"text": "bo@example.org"}, {"text": ANA}]

    [line] = run("scan", "--jsonl", texts, "--against", {"detect": {"allow": [ANA]}}).json()

    assert (line["line"], line["added"], line["removed"]) == (2, [], [{"start": 0, "end": 15, "type": "EMAIL_ADDRESS"}])


def test_a_sample_has_each_message_once_with_or_without_findings_and_can_be_measured(run, tmp_path):
    sample, request = tmp_path / "sample.jsonl", traces(*(chat(f"Mail {ANA}", "It is sent") for _ in range(3)))

    run("scan", request, "--sample", sample)

    lines = {row["text"]: row["values"] for row in map(json.loads, sample.read_text().splitlines())}
    assert lines == {f"Mail {ANA}": [{"value": ANA, "type": "EMAIL_ADDRESS"}], "It is sent": []}
    assert sample.stat().st_mode & 0o777 == 0o600
    assert [line["recall"] for line in run("measure", sample, "--json").json()] == [1]
    assert "exists" in run("scan", request, "--sample", sample).err
    run("scan", request, "--sample", tmp_path / "one.jsonl", "--sample-size", "1")
    assert len((tmp_path / "one.jsonl").read_text().splitlines()) == 1


LABELLED = [
    {
        "text": f"Mail {ANA} about locker 71",
        "values": [{"value": ANA, "type": "email"}, {"value": 71, "type": "LOCKER"}],
    },
    {"text": f"to {ANA} Ltd", "spans": [{"start": 3, "end": 22, "type": "EMAIL"}]},
    {"text": "Write to help@example.org", "values": []},
]


def test_measure_counts_a_partly_masked_value_as_missed_and_shows_values_only_on_request(run):
    email, address, locker = run("measure", LABELLED, "--json").json()

    assert (email["recall"], email["recall_interval"]) == (0.5, [0.0945, 0.9055])
    assert email["misses"] == [{"line": 2, "start": 3, "end": 22}]
    assert (address["hits"], address["false_hits"]) == (3, [{"line": 3, "start": 9, "end": 25}])
    assert (locker["type"], locker["recall"]) == ("LOCKER", 0)
    assert "example" not in run("measure", LABELLED).out
    assert "1 34-36 LOCKER 71" in rows_of(run("measure", LABELLED, "--show-values").out)


def test_thresholds_fail_the_command(run):
    low = run("measure", LABELLED, "--min-recall", "0.5", "--max-false-hits", "0.5")

    assert (low.status, low.err) == (1, "spansieve: the recall of LOCKER is 0.000, below 0.5\n")
    assert run("measure", LABELLED[1:], "--max-false-hits", "0.4").status == 1
    assert run("measure", LABELLED[2:], "--min-recall", "0.1").status == 1
    assert run("measure", LABELLED, "--min-recall", "0").status == 0


def test_measure_takes_a_policy_and_compares_two_configurations(run):
    detect = {"deny": {"LOCKER": ["71"]}}
    config = {"policies": [{"name": "lab", "match": {"a": "b"}, "detect": detect}]}

    [line] = run("measure", LABELLED, "--against", {"detect": detect}, "--json").json()

    assert (line["type"], line["before"]["recall"], line["recall"], len(line["mended_misses"])) == ("LOCKER", 0, 1, 1)
    assert "0.00 -> 1.00" in run("measure", LABELLED, "--against", {"detect": detect}).out
    assert run("measure", LABELLED, "--config", config, "--policy", "lab", "--json").json()[-1]["recall"] == 1
    assert "default, lab" in run("measure", LABELLED, "--config", config, "--policy", "lap").err


@pytest.mark.parametrize(
    ("labels", "cause"),
    [
        ({"values": [{"value": ANA, "type": "E"}]}, "item 1 of `values` is not in its text"),
        ({"values": [{"value": "", "type": "E"}]}, "item 1 of `values` is not in its text"),
        ({"spans": [{"start": 0, "end": 9, "type": "E"}]}, "item 1 of `spans` is not in its text"),
        ({"values": [ANA]}, "item 1 of `values` needs `type` and `value`"),
        ({}, "it has no list under `values` or `spans`"),
    ],
)
def test_a_bad_label_is_named_and_not_quoted(run, labels, cause):
    result = run("measure", [LABELLED[0], {"text": "Hello"} | labels])

    assert (result.status, result.out) == (1, "")
    assert f"line 2: {cause}" in result.err and ANA not in result.err


@given(st.integers(0, 500), st.integers(1, 500))
def test_an_interval_holds_its_share_and_stays_within_0_and_1(count, more):
    for found in (count, count + more):
        low, high = interval(found, count + more)
        assert 0 <= low <= round(found / (count + more), 4) <= high <= 1
