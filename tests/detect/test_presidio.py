import json
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest
import spacy
from presidio_analyzer import AnalyzerEngine, RecognizerRegistry
from presidio_analyzer.nlp_engine import NlpEngineProvider, NoOpNlpEngine
from presidio_analyzer.recognizer_registry import RecognizerRegistryProvider
from presidio_anonymizer import AnonymizerEngine

from spansieve import Sieve
from spansieve.config.errors import UsageError
from spansieve_model.signals import TRACES
from support import otlp
from support.masking import types
from support.sidecar import Backend, serving, sieve, wait

HERE = Path(__file__).parent
CLASSES = ["team_recognizers:BadgeRecognizer", "team_recognizers:WardRecognizer"]


@pytest.fixture(autouse=True)
def _importable(monkeypatch):
    monkeypatch.syspath_prepend(HERE)


@pytest.fixture
def found(configured):
    return lambda text, **detect: configured(**detect).values(text)


def saved(folder, *recognizers, **keys):
    (folder / "own.yaml").write_text(json.dumps({"recognizers": recognizers} | keys))
    return folder / "own.yaml"


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("B-1234, B-0000, B-7777", [("B-1234", "BADGE")]),
        ("bus W12", []),
        ("patient in W12", [("W12", "WARD")]),
        ("환자는 W12에, 보호자는 31병동에", [("W12", "WARD"), ("31병동", "WARD")]),
        ("patient <WARD_0123456789ab> <BADGE>", []),
    ],
)
def test_a_teams_classes_find_values_with_their_context_words_and_the_allow_list(found, text, expected):
    assert found(text, recognizers=CLASSES, allow=["b-7777"]) == expected


def test_workers_load_the_classes_apply_operators_and_fail_closed():
    config = {"detect": {"recognizers": CLASSES}, "mask": {"operators": {"BADGE": "replace"}}}
    texts = {"app.a": "patient in W12 has B-1234", "app.b": "boom goes W12", "app.c": "a stray word"}
    with (
        Backend() as backend,
        serving("--export", backend.url, config=config, env={"PYTHONPATH": str(HERE)}) as sidecar,
    ):
        sidecar.send(otlp.traces(otlp.span("span", texts)))
        masked = otlp.attributes(wait(backend.spans)[0])

    assert [types(masked[key]) for key in texts] == ["patient in <WARD> has <BADGE>", "<UNMASKABLE>", "<UNMASKABLE>"]
    assert "boom" not in "".join(sidecar.log)


@pytest.mark.parametrize(
    ("name", "message"),
    [
        ("absent.pii:Badge", "cannot import `absent.pii:Badge`.*PYTHONPATH"),
        ("team_recognizers:Absent", "has no attribute 'Absent'"),
        ("team/pii.py", "module:Class"),
        ("team_recognizers", "not a subclass"),
        ("presidio_analyzer:PatternRecognizer", "called with no arguments"),
        ("presidio_analyzer.predefined_recognizers:SpacyRecognizer", "needs an NLP engine"),
    ],
)
def test_a_class_that_cannot_be_used_is_named(found, name, message):
    with pytest.raises(UsageError, match=message):
        found("", recognizers=[name])


@pytest.mark.parametrize(
    "keys",
    [
        {},
        {"score_thresholds": {"default": 0.2}},
        {"score_thresholds": {"default": 0.7}},
        {"score_thresholds": {"default": 0.9, "TICKET": 0}},
        {"score_thresholds": {"OTHER": 0.9}},
        {"deny_list": ["golden ticket"], "deny_list_score": 0.3},
        {"deny_list": ["golden ticket"], "country_code": "us"},
    ],
)
@pytest.mark.parametrize("flags", [26, 24])
def test_a_file_finds_what_it_finds_in_presidios_engine(found, tmp_path, keys, flags):
    patterns = [
        {"name": "weak", "regex": r"\bT\d\b", "score": 0.3},
        {"name": "strong", "regex": r"\bT[^a-z ]{3}\b", "score": 0.6},
    ]
    entry = {"name": "Tickets", "supported_entity": "TICKET", "patterns": patterns} | keys
    path = saved(tmp_path, entry, supported_languages=["en"], global_regex_flags=flags)
    registry = RecognizerRegistryProvider(path).create_recognizer_registry()
    stock = AnalyzerEngine(
        registry, NoOpNlpEngine([{"lang_code": "en", "model_name": "-"}]), default_score_threshold=0.4
    )
    text = "T1 or t2 or TXYZ or a Golden Ticket"

    expected = sorted((each.start, each.end) for each in stock.analyze(text, "en"))

    assert found(text, presidio_files=[path]) == [(text[start:end], "TICKET") for start, end in expected]


def test_a_file_may_give_a_bare_name(found, tmp_path):
    assert found("401-023-2137", presidio_files=[saved(tmp_path, "NhsRecognizer")]) == [("401-023-2137", "UK_NHS")]


def test_a_file_configures_a_teams_class(found, tmp_path):
    entry = {"name": "BadgeRecognizer", "context": ["badge"], "score_thresholds": {"BADGE": 0.8}}
    files = [saved(tmp_path, entry)]

    assert found("B-1111, badge B-2222", recognizers=CLASSES, presidio_files=files) == [("B-2222", "BADGE")]


def test_an_entity_that_no_placeholder_can_name_is_refused(found, tmp_path):
    with pytest.raises(UsageError, match="ASCII letters"):
        found("", presidio_files=[saved(tmp_path, {"name": "Own", "supported_entity": "사번", "deny_list": ["x"]})])


def test_the_detector_works_in_a_stock_engine_under_any_language_code_and_in_threads(tmp_path):
    spacy.blank("de").to_disk(tmp_path)
    nlp = {"nlp_engine_name": "spacy", "models": [{"lang_code": "de", "model_name": str(tmp_path)}]}
    ours = Sieve().recognizer("de")
    registry = RecognizerRegistry([ours], supported_languages=["de"])
    engine = AnalyzerEngine(
        registry, NlpEngineProvider(nlp_configuration=nlp).create_engine(), supported_languages=["de"]
    )
    text = "Write to Henrik Dahlgren at hd@example.org. " * 40

    def values(entities):
        return {(each.entity_type, text[each.start : each.end]) for each in engine.analyze(text, "de", entities)}

    with ThreadPoolExecutor(4) as pool:
        results = list(pool.map(values, [None] * 40))

    assert results == [{("PERSON", "Henrik Dahlgren"), ("EMAIL_ADDRESS", "hd@example.org")}] * 40
    assert values(["PERSON"]) == {("PERSON", "Henrik Dahlgren")}


def test_presidios_engines_find_and_replace_by_default(monkeypatch):
    calls = []
    for engine, method in ((AnalyzerEngine, "analyze"), (AnonymizerEngine, "anonymize")):
        real = getattr(engine, method)
        monkeypatch.setattr(engine, method, lambda *a, real=real, **k: calls.append(real.__name__) or real(*a, **k))

    masked = Sieve(key=otlp.KEY).mask("Henrik Dahlgren, 646-555-0119, GB82 WEST 1234 5698 7654 32")

    assert types(masked) == "<PERSON>, <PHONE_NUMBER>, <IBAN_CODE>"
    assert set(calls) == {"analyze", "anonymize"}


def test_the_example_runs_without_the_network():
    program = """
import runpy, sys
sys.addaudithook(lambda event, _: event in ("socket.connect", "socket.getaddrinfo") and sys.exit("it used the network"))
runpy.run_path(sys.argv[1])
"""
    command = [sys.executable, "-c", program, HERE.parents[1] / "examples/presidio_engine.py"]
    output = subprocess.check_output(command, text=True)

    assert output == "<PERSON> paid from <CRYPTO>.\n연락처는 <PHONE_NUMBER>입니다\n"


def test_a_class_gets_tokens(found):
    assert found("Locker 41, please", recognizers=["team_recognizers:TokenRecognizer"]) == [("41", "LOCKER")]


def test_a_key_is_context_for_a_teams_recogniser(configured):
    pattern = {"type": "BADGE", "regex": r"\bQ?\d{4}\b", "context": ["badge", "locker"]}
    detect = {"patterns": [pattern], "recognizers": CLASSES[1:]}
    sent = {"locker": {"id": "Q1234 (visitor)"}, "badgeNo": 5678, "patient": "W12", "room": "Q9999"}

    assert json.loads(types(configured(**detect).mask(json.dumps(sent)))) == {
        "locker": {"id": "<BADGE> (visitor)"},
        "badgeNo": "<BADGE>",
        "patient": "<WARD>",
        "room": "Q9999",
    }
    [request] = sieve(otlp.traces(otlp.span("span", {"app.badge": "Q1234"})), detect=detect)
    assert types(otlp.attributes(next(TRACES.items(request)))["app.badge"]) == "<BADGE>"


@pytest.mark.parametrize("word", ["Ｂｌｕｅ Bird", "Blue\u00a0Bird", "Blue Bird"])
def test_a_deny_word_matches_however_it_and_the_text_are_typed(found, word):
    for text in ("blue bird", "Ｂｌｕｅ\u00a0Bird"):
        assert found(text, deny={"PROJECT": [word]}) == [(text, "PROJECT")]
