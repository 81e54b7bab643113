import json
import re
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from spansieve.config.errors import UsageError
from spansieve.evaluate import read_dataset
from spansieve.tools.experiments.dataset import append
from support import captures
from support.sidecar import sieve
from support.store import command, keep, trace_id, turn

FORMAT_1 = Path(__file__).parents[1] / "formats/dataset-1.jsonl"
TEXT = FORMAT_1.read_text("utf-8")
LINES = [json.loads(line) for line in TEXT.splitlines()]
PERSONAL = "Mail bob@example.org or call +1 415 555 0132. Card 4111 1111 1111 1111, 주민등록번호 900101-1234568."


def lines_of(path):
    return [json.loads(line) for line in path.read_text("utf-8").splitlines()]


@pytest.fixture(scope="module")
def shop(tmp_path_factory):
    down = {"error": "timed out"}
    sent = [turn(PERSONAL, down, {"user.id": "u-1"}), turn(PERSONAL, down), turn("Hi, bob@example.org here"), turn()]
    return keep(tmp_path_factory.mktemp("store"), *sieve(*sent)), [trace_id(each) for each in sent]


SAVED = {
    "bom": "\ufeff" + TEXT,
    "crlf": TEXT.replace("\n", "\r\n"),
    "blank lines": "\n" + TEXT.replace("\n", "\n \n"),
    "no last newline": TEXT.rstrip(),
    "pretty": "\n".join(json.dumps(line, indent=2) for line in LINES),
    "letter case": TEXT.replace('"input"', '"Input"').replace('"expected"', '"EXPECTED"'),
}


@pytest.mark.parametrize("form", SAVED)
def test_a_file_as_people_save_it_is_read_and_added_to(shop, tmp_path, form):
    path, saved = tmp_path / "cases.jsonl", SAVED[form].encode()
    path.write_bytes(saved)
    assert command(shop[0], "dataset", "add", path, "--flagged").status == 0

    *old, new = read_dataset(path)
    assert old == read_dataset(FORMAT_1) and new.trace_id == shop[1][0]
    assert path.read_bytes().startswith(saved) and path.read_bytes().endswith(b"}\r\n" if form == "crlf" else b"}\n")


def test_a_json_list_is_read_but_not_added_to(shop, tmp_path):
    path = tmp_path / "cases.json"
    path.write_text(json.dumps(LINES, indent=1))
    assert "one case per line" in command(shop[0], "dataset", "add", path, "--flagged").err
    assert read_dataset(path) == read_dataset(FORMAT_1)


@pytest.mark.parametrize(
    ("line", "says"),
    [
        ('{"input": "a",}', "line 2, column"),
        ('{"input": "a", "expceted": 1}', "line 2: `expceted` is not read; did you mean `expected`"),
        ('{"input": "a", "reference_outputs": 1}', "did you mean `expected`"),
        ('{"input": "a", "expected": 1, "expected": null}', "same key twice"),
        ('{"question": "a"}', "no `input`"),
        ('"a"', "a JSON object"),
        ('{"input": "a", "history": "b"}', "list of messages"),
        ('{"input": "a", "id": "one"}', "line 1 has the same id"),
        ('{"input": "a", "version": 2}', "newer spansieve"),
        pytest.param("[" * 100_000, "nested too deeply", id="deep"),
    ],
)
def test_a_mistake_is_named_and_the_file_left_alone(shop, tmp_path, line, says):
    path = tmp_path / "cases.jsonl"
    path.write_text(text := f'{{"id": "one", "input": "first"}}\n{line}\n')
    refused = command(shop[0], "dataset", "add", path, "--flagged")
    assert refused.status == 2 and says in refused.err
    assert path.read_text() == text


def test_another_encoding_is_named(tmp_path):
    (tmp_path / "cases.jsonl").write_text(TEXT, "utf-16")
    with pytest.raises(UsageError, match="save it as UTF-8"):
        read_dataset(tmp_path / "cases.jsonl")


@given(st.lists(st.text(st.characters(exclude_categories=["Cs"])), max_size=5))
def test_any_input_comes_back_once(tmp_path_factory, inputs):
    path = tmp_path_factory.mktemp("dataset") / "cases.jsonl"
    path.touch()
    for _ in range(2):
        append(path, ({"input": each} for each in inputs))
    assert [case.input for case in read_dataset(path)] == list(dict.fromkeys(inputs))


def test_a_case_is_masked_and_is_not_added_twice_even_once_edited(shop, tmp_path):
    path = tmp_path / "new" / "cases.jsonl"
    [counts] = command(shop[0], "dataset", "add", path, "--flagged", "--json").json()
    assert counts == {"added": 1, "already_there": 1, "without_input": 0}
    [line] = lines_of(path)
    assert line["input"].startswith("Mail <EMAIL_ADDRESS_") and line["user"].startswith("<USER_ID_")
    assert (line["output"], line["expected"]) == ("On its way", None)
    assert line["flags"] == ["tool_error_silent", "unresolved_error"]

    path.write_text(json.dumps(line | {"input": "Shorter", "expected": "Sorry"}))
    command(shop[0], "dataset", "add", path, *shop[1][:3])
    assert [case.trace_id for case in read_dataset(path)] == [shop[1][0], shop[1][2]]


@pytest.mark.parametrize("words", [[], ["a1", "--flagged"], ["--flagged", "--invent", "--locale", "xx"]])
def test_a_wrong_call_writes_nothing(shop, tmp_path, words):
    assert command(shop[0], "dataset", "add", tmp_path / "cases.jsonl", *words).status == 2
    assert not list(tmp_path.iterdir())


def test_dropped_content_makes_no_case(tmp_path):
    keep(tmp_path, *sieve(turn(), content="drop"))
    refused = command(tmp_path, "dataset", "add", tmp_path / "cases.jsonl", "--limit", "9")
    assert refused.status == 1 and "hashed or dropped" in refused.err


@pytest.mark.parametrize("locale", ["en_US", "ko-kr"])
def test_fake_values_are_consistent_and_valid(shop, tmp_path, locale):
    for name, options in {"masked": [], "a": ["--invent"], "b": ["--invent"]}.items():
        command(shop[0], "dataset", "add", tmp_path / name, "--limit", "9", "--locale", locale, *options)
    first, second, _ = (case.input for case in read_dataset(tmp_path / "a"))
    assert (tmp_path / "a").read_bytes() == (tmp_path / "b").read_bytes()
    assert "<" not in first and "bob@" not in first
    assert re.search(r"\w+@[\w.]+", first)[0] == re.search(r"\w+@[\w.]+", second)[0]

    keep(tmp_path, *sieve(turn(first)))
    command(tmp_path, "dataset", "add", tmp_path / "again", "--limit", "1")
    masked, again = (read_dataset(tmp_path / name)[0].input for name in ("masked", "again"))
    assert re.sub("_[0-9a-f]{12}", "", again) == re.sub("_[0-9a-f]{12}", "", masked)


@pytest.mark.parametrize("emitter", ["langfuse", "openinference-langgraph", "traceloop-anthropic", "vercel-ai"])
def test_real_libraries_traces_make_cases(tmp_path, emitter):
    keep(tmp_path, *sieve(*captures.requests(emitter)))
    command(tmp_path, "dataset", "add", tmp_path / "cases.jsonl", "--flag", "tool_error")
    english, korean = lines_of(tmp_path / "cases.jsonl")
    assert english["input"].startswith("I paid with card <CREDIT_CARD_") and english["output"]
    assert korean["input"].startswith("카드 <CREDIT_CARD_") and korean["history"]
