import stat

import pytest

from spansieve.config.errors import UsageError
from spansieve.config.keys import load_key
from spansieve.config.load import load_settings
from support.sidecar import run_cli


def from_file(folder, text, **flags):
    (folder / "config.yaml").write_bytes(text.encode())
    return load_settings(folder / "config.yaml", **flags)


def test_flag_beats_variable_beats_file(tmp_path, monkeypatch):
    monkeypatch.setenv("SPANSIEVE_WORKERS", "3")
    monkeypatch.setenv("SPANSIEVE_NAMES", "fast")
    monkeypatch.setenv("SPANSIEVE_LIMITS__REQUEST_MB", "5")
    monkeypatch.setenv("SPANSIEVE_EXPORT", "store, console")

    settings = from_file(tmp_path, "workers: 2\nnames: off\nlimits: {request_mb: 1, pending_mb: 7}", workers=4)

    assert (settings.workers, settings.names) == (4, "fast")
    assert (settings.limits.request_mb, settings.limits.pending_mb) == (5, 7)
    assert [each.to for each in settings.export] == ["store", "console"]


def test_a_file_as_people_type_it(tmp_path):
    settings = from_file(tmp_path, "\ufeff\r\nnames: Off\r\n\r\nlimits:\r\n  # request_mb: 1\r\nexport: store\r\n")

    assert (settings.names, settings.export[0].to) == ("off", "store")


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("contnet: drop", "did you mean `content`"),
        ("export: [{to: store, singals: [traces]}]", "export.0.singals: unknown key; did you mean `signals`"),
        ("content: drop\ncontent: mask", "line 2: `content` is given twice"),
        ("workers: 1\n\thttp: x", "line 2"),
        ("http: 4318", "http: "),
        ("grpc: localhost", "HOST:PORT"),
        ("- a", "key: value"),
        ("access:\n  token:\n", "`access.token` is empty"),
        ("key:", "`key` is empty"),
        ("access:\n  token: ${env:NOT_SET_ANYWHERE}", "NOT_SET_ANYWHERE, which is not set"),
        ("access:\n  token: ${file:/hunter2}", "not supported"),
        ("access: {token: [hunter2]}", "access.token"),
    ],
)
def test_a_mistake_is_named_and_no_value_is_quoted(tmp_path, monkeypatch, text, message):
    monkeypatch.delenv("SPANSIEVE_KEY")
    with pytest.raises(UsageError, match=message) as caught:
        from_file(tmp_path, text)

    assert "hunter2" not in str(caught.value)


@pytest.mark.parametrize(
    ("written", "meant"),
    [
        ("${env:SECRET}", "s3: ${x}"),
        ("Bearer ${SECRET}", "Bearer s3: ${x}"),
        ("${env:NOT_SET_ANYWHERE:-other}", "other"),
        ("${NOT_SET_ANYWHERE:-a:b}", "a:b"),
        ("$${env:SECRET} pa$$word ${2}", "${env:SECRET} pa$$word ${2}"),
    ],
)
def test_the_collectors_references_to_variables_are_expanded(tmp_path, monkeypatch, written, meant):
    monkeypatch.setenv("SECRET", "s3: ${x}")

    assert from_file(tmp_path, f"access:\n  token: {written}").access.token.get_secret_value() == meant


def test_a_misspelt_variable_is_an_error_but_those_of_kubernetes_are_not(monkeypatch):
    for name in ("PORT", "PORT_4317_TCP_ADDR", "SERVICE_HOST", "GATEWAY_SERVICE_PORT_GRPC"):
        monkeypatch.setenv(f"SPANSIEVE_{name}", "x")
    assert load_settings().workers == 1

    monkeypatch.setenv("SPANSIEVE_CONTNET", "drop")
    with pytest.raises(UsageError, match=r"SPANSIEVE_CONTNET.*did you mean `content`"):
        load_settings()


def test_a_key_is_made_once_for_its_owner_and_can_be_moved_to_the_variable(tmp_path, monkeypatch, users_key):
    monkeypatch.delenv("SPANSIEVE_KEY")
    first, second = (load_key(load_settings(data_dir=tmp_path / "data")).digest("p", "x") for _ in range(2))
    assert stat.S_IMODE(users_key.stat().st_mode) == 0o600

    monkeypatch.setenv("SPANSIEVE_KEY", users_key.read_text())
    assert first == second == load_key(load_settings()).digest("p", "x")


def test_a_format_1_key_file_keeps_its_digests(tmp_path, monkeypatch):
    monkeypatch.delenv("SPANSIEVE_KEY")
    (tmp_path / "key").write_text("spansieve-key-v1-" + "0" * 64 + "\n")

    assert load_key(load_settings(data_dir=tmp_path)).digest("p", "x")[:16] == "8de884ecccd28bb2"


def test_check_accepts_a_good_configuration_and_exits_2_on_a_bad_rule(tmp_path):
    path = tmp_path / "config.yaml"
    path.write_text("rules: [{name: settled, scope: tool, require: 'result.ok'}]\nexport: [store]")
    good = run_cli("check", "--config", path)
    path.write_text("rules: [{name: settled, scope: tool, require: 'result.ok =='}]")
    bad = run_cli("check", "--config", path)

    assert (good.returncode, bad.returncode) == (0, 2)
    assert "traces to store" in good.stdout
    assert "settled" in bad.stderr


def test_a_key_that_is_no_typo_gets_no_suggestion(monkeypatch):
    monkeypatch.setenv("SPANSIEVE_MODELS_DIR", "models")

    with pytest.raises(UsageError, match=r"SPANSIEVE_MODELS_DIR: unknown key$"):
        load_settings()
