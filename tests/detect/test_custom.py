import json
import subprocess
import sys
from pathlib import Path

import presidio_analyzer
import pytest
import spacy

from spansieve.config.errors import UsageError
from spansieve.detect.presidio import rules
from support.masking import types

PRESIDIO_FILES = Path(presidio_analyzer.__file__).parent / "conf"


@pytest.fixture(scope="module")
def team(configured):
    return configured(
        types={"ip_address": "off", "UK_NHS": True},
        allow=["Help@example.com", "14 Juniper Street Market"],
        allow_patterns=[r".*@robots\.example\.com"],
        deny={"PROJECT": ["Bluebird", "파랑새", "Émeraude", *(f"codename{n}x" for n in range(150))]},
        patterns=[
            {"type": "EMPLOYEE_ID", "regex": r"\bE\d{6}\b"},
            {"type": "LOCKER", "regex": r"\b\d{3}\b", "context": ["locker", "사물함"]},
            {"type": "BADGE", "regex": r"(?<=badge )(\w)\1\d+"},
            {"type": "TAG", "regex": r"TAG(?:-\d\d){,2}!"},  # Hyperscan would read the braces as text
            {"type": "SEAL", "regex": r"(?|SEAL(\d)|seal(\d))\u00a7"},  # Hyperscan refuses it
        ],
        fields={"diagnosisCode": "HEALTH", "holder": "none"},
    )


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("from 81.2.69.160", []),
        ("patient 401-023-2137", [("401-023-2137", "UK_NHS")]),
        ("help@example.com, ana@example.com, ci@robots.example.com", [("ana@example.com", "EMAIL_ADDRESS")]),
        ("at 14 Juniper Street Market", []),
        ("at 14 Juniper Street", [("14 Juniper Street", "STREET_ADDRESS")]),
        ("BLUEBIRD, bluebirds, 파랑새는", [("BLUEBIRD", "PROJECT"), ("파랑새", "PROJECT")]),
        ("éMERAUDE and codename7x", [("éMERAUDE", "PROJECT"), ("codename7x", "PROJECT")]),
        ("사번E123456입니다, e123456", [("E123456", "EMPLOYEE_ID")]),
        ("id=%45123456", [("%45123456", "EMPLOYEE_ID")]),
        ("page 123", []),
        ("사물함은 123번", [("123", "LOCKER")]),
        ("badge xx12, badge xy12", [("xx12", "BADGE")]),
        ("TAG-12!", [("TAG-12!", "TAG")]),
        ("seal4§", [("seal4§", "SEAL")]),
        ("diagnosis_code=J45.9 holder='Ilse Varga'", [("J45.9", "HEALTH")]),
        ("locker <LOCKER_123456789012>", []),
    ],
)
def test_the_policy_changes_what_is_found(team, text, expected):
    assert team.values(text) == expected


def test_the_policy_holds_for_fields_too(team):
    kept = {"holder": "Ilse Varga", "client_ip": "81.2.69.160", "email": "help@example.com"}

    assert types(team.mask_json({"patient.diagnosis_code": "J45.9"})["patient.diagnosis_code"]) == "<HEALTH>"
    assert team.mask_json(kept) == kept
    assert {"HEALTH", "UK_NHS", "PROJECT", "PERSON"} <= team.types


def test_presidios_own_files_load_as_they_are(configured):
    detector = configured(presidio_files=[PRESIDIO_FILES / "example_recognizers.yaml"], min_score=0.3)

    assert detector.values("Prof. Ink, zip 12345") == [("Prof.", "TITLE"), ("12345", "ZIP")]
    assert detector.values("12345 rows") == []


def test_presidios_default_registry_runs_without_the_network(tmp_path):
    config = tmp_path / "spansieve.yaml"
    files = [str(PRESIDIO_FILES / "default_recognizers.yaml")]
    config.write_text(json.dumps({"names": "off", "detect": {"presidio_files": files}}))
    program = """
import sys
from spansieve import Sieve
def refuse(event, arguments):
    if event in ("socket.connect", "socket.getaddrinfo"):
        raise SystemExit("it used the network")
sys.addaudithook(refuse)
print(Sieve(sys.argv[1]).mask("a@example.org"))
"""
    result = subprocess.run([sys.executable, "-c", program, config], capture_output=True, text=True)

    assert types(result.stdout) == "<EMAIL_ADDRESS>\n", result.stderr


def test_a_pattern_that_times_out_raises_and_is_not_skipped(configured, monkeypatch):
    monkeypatch.setattr(rules, "PATTERN_SECONDS", 0.01)
    detector = configured(patterns=[{"type": "SLOW", "regex": r"(?:a|aa){,99}(?<!a)b?c"}])

    with pytest.raises(TimeoutError):
        detector.find("a" * 200 + " c")


def test_an_nlp_engine_finds_names_in_another_language(configured, tmp_path):
    model = spacy.blank("de")
    model.add_pipe("entity_ruler").add_patterns(
        [{"label": "PER", "pattern": "Wiebke"}, {"label": "LOC", "pattern": "Kiel"}]
    )
    model.to_disk(tmp_path)
    detector = configured(nlp={"models": [{"lang_code": "de", "model_name": str(tmp_path)}]})

    assert detector.values("Gr\\u00fc\\u00dfe an Wiebke in Kiel") == [("Wiebke", "PERSON")]


@pytest.mark.parametrize(
    ("detect", "message"),
    [
        ({"types": {"EMAIL_ADRESS": False}}, "did you mean EMAIL_ADDRESS"),
        ({"patterns": [{"type": "X", "regex": "("}]}, "detect.patterns: `\\(` is not a regular expression"),
        ({"allow_patterns": ["["]}, "detect.allow_patterns"),
        ({"presidio_files": ["absent.yaml"]}, "cannot read absent.yaml"),
        ({"presidio_files": [PRESIDIO_FILES / "spacy.yaml"]}, "no list of `recognizers`"),
        ({"nlp": {"models": [{"lang_code": "de", "model_name": "de_absent"}]}}, "`de_absent` is not installed"),
    ],
)
def test_a_mistake_in_the_policy_is_named(configured, detect, message):
    with pytest.raises(UsageError, match=message):
        configured(**detect)


def test_a_recogniser_that_would_fetch_a_model_is_refused(configured, tmp_path):
    (tmp_path / "own.yaml").write_text("recognizers:\n  - {name: GLiNERRecognizer, type: predefined}\n")

    with pytest.raises(UsageError, match="GLiNERRecognizer needs a model or a service"):
        configured(presidio_files=[tmp_path / "own.yaml"])
