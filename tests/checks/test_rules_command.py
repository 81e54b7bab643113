import json

import pytest

from spansieve.config.counters import Count
from spansieve.server.metrics.health import Health
from spansieve_model.otlp_json import to_line
from support.store import command, trace_id, turn

RULES = [
    {"name": "raw", "scope": "tool", "require": "!result.to.contains('@')"},
    {"name": "never", "scope": "model", "when": "input == 'x'", "require": "false"},
    {"name": "run", "scope": "trace", "when": "trace.input.contains('late')", "require": "trace.steps == 2"},
]


@pytest.fixture
def saved(tmp_path, monkeypatch):
    sent = [turn("It is late", {"to": "bob@example.org"}), turn(result={"to": "shop"}), turn(result={})]
    (tmp_path / "saved.jsonl").write_text("".join(map(to_line, sent)))
    (tmp_path / "rules.yaml").write_text(json.dumps({"rules": RULES, "names": "off"}))
    monkeypatch.setenv("SPANSIEVE_CONFIG", str(tmp_path / "rules.yaml"))
    return tmp_path / "saved.jsonl", [trace_id(each) for each in sent]


def findings(ended):
    return {each["rule"]: each for each in map(json.loads, ended.out.splitlines())}


def counts(finding):
    return [finding[name] for name in ("checked", "passed", "flagged", "failed")]


def test_on_saved_traces_rules_see_raw_text_and_the_reader_does_not(saved, tmp_path):
    path, ids = saved
    found, shown = findings(command(tmp_path, "rules", path, "--json")), command(tmp_path, "rules", path)

    assert [counts(each) for each in found.values()] == [[3, 1, 1, 1], [3, 0, 0, 0], [3, 0, 1, 0]]
    assert {each["trace_id"]: each["result"] for each in found["raw"]["matches"]} == dict(
        zip(ids, ("flagged", "passed", "failed"), strict=True)
    )
    assert shown.status == 1 and "there is no `to`" in shown.out and "`when` never held" in shown.out
    assert "<EMAIL_ADDRESS_" in shown.out and "bob@" not in shown.out + json.dumps(found)


def test_process_names_a_failed_rule_and_the_store_gives_the_sidecars_results(saved, tmp_path):
    path, _ = saved
    assert (
        "rule.raw: in `require`, there is no `to` (1 time)"
        in command(tmp_path, "process", path, "--export", "store").err
    )

    [found] = command(tmp_path, "rules", "--rule", "run", "--json").json()

    flagged = command(tmp_path, "traces", "--flag", "rule.run", "--json").ids()
    assert counts(found) == [3, 0, 1, 0] and [each["trace_id"] for each in found["matches"]] == flagged
    assert "There are: raw, never, run" in command(tmp_path, "rules", "--rule", "rum").err


def test_the_sidecar_logs_each_cause_once_and_keeps_it_out_of_the_metric(caplog):
    health = Health()
    for _ in range(2):
        health.add({(Count.CHECK_ERRORS, "rule.vat: it divides by zero"): 2})

    assert [(each.check, each.cause) for each in caplog.records] == [("rule.vat", "it divides by zero")]
    assert health.series("check_errors") == {("rule.vat",): 4}
