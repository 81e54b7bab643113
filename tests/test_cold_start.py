"""Other tests fork the command from a warm process. These start it as a user does, so a missing import shows here."""

from spansieve_model.otlp_json import to_line
from support.masking import types
from support.otlp import agent, chat, traces
from support.planted import VALUES
from support.sidecar import Backend, run_cli, serving, wait

EMAIL = "cora.cold@example.org"


def test_process_gives_the_same_result_cold_as_forked(tmp_path):
    root = agent()
    call = chat(", ".join([EMAIL, *(each.value for each in VALUES)]), parent=root)
    (tmp_path / "root.jsonl").write_text(to_line(traces(root)))
    options = {"input": to_line(traces(call)), "cwd": tmp_path, "env": {"SPANSIEVE_KEY": "another-key-" * 3}}

    cold, forked = (run_cli("process", "root.jsonl", "-", cold=cold, **options) for cold in (True, False))

    assert cold.returncode == 0, cold.stderr
    assert "<EMAIL" in cold.stdout and EMAIL not in cold.stdout
    assert (forked.returncode, forked.stdout, forked.stderr) == (cold.returncode, cold.stdout, cold.stderr)


def test_serve_masks_delivers_and_leaves_no_worker_behind():
    with Backend() as backend, serving("--export", backend.url, cold=True) as sidecar:
        (worker,) = sidecar.workers()
        assert worker.ppid() == sidecar.process.pid

        sidecar.send(traces(chat(EMAIL)))

        assert sidecar.terminate() == 0
        assert backend.saw("<EMAIL") and not backend.saw(EMAIL)
        assert wait(lambda: not sidecar.workers())


def test_the_demo_runs_with_no_settings():
    done = run_cli("demo", cold=True)

    assert done.returncode == 0, done.stderr
    assert "<PERSON_" in done.stdout


def test_compiled_patterns_are_reused_repaired_and_hold_nothing_of_the_team(tmp_path):
    (config := tmp_path / "c.yaml").write_text("detect: {patterns: [{type: PROJECT, regex: 'bluefinch-[0-9]+'}]}")
    (file := tmp_path / "in.jsonl").write_text(to_line(traces(chat(f"bluefinch-7 of {EMAIL}"))))
    env = {"XDG_CACHE_HOME": str(tmp_path / "cache"), "HOME": str(tmp_path)}

    def start():
        done = run_cli("process", file, "--config", config, "--names", "off", env=env, cold=True)
        assert "<PROJECT> of <EMAIL_ADDRESS>" in types(done.stdout)
        return {each: each.stat().st_ino for each in tmp_path.rglob("*.hsdb")}

    written = start()
    assert start() == written
    assert not any(b"bluefinch" in each.read_bytes().lower() for each in written)

    for each in written:
        each.write_bytes(each.read_bytes()[:5000] + b"damage" + each.read_bytes()[5006:])
    assert start() != written
