import json

from spansieve_model.otlp_json import from_document, to_line
from spansieve_model.signals import TRACES
from support import captures
from support.otlp import agent, attributes, by_id, chat, traces
from support.sidecar import Backend, free_port, run_cli, serving, sieve, wait

EMAIL = "pat.process@example.org"


def spans_of(text):
    return by_id(*(from_document(TRACES, json.loads(line)) for line in text.splitlines()))


def test_standard_input_to_standard_output():
    root = agent()
    call = chat(f"I am {EMAIL}", parent=root)

    done = run_cli("process", "--names", "off", input=to_line(traces(root)) + to_line(traces(call)))

    assert attributes(spans_of(done.stdout)[root.span_id])["spansieve.trace.steps"] == 1
    assert EMAIL not in done.stdout
    assert "2 records" in done.stderr


def test_a_bad_file_leaves_the_old_output_and_nothing_else(tmp_path):
    (tmp_path / "good.jsonl").write_text(to_line(traces(chat())))
    (tmp_path / "bad.jsonl").write_text(to_line(traces(chat())) + "{oops\n")
    (tmp_path / "out.jsonl").write_text("before")

    done = run_cli("process", "good.jsonl", "bad.jsonl", "-o", "out.jsonl", "--names", "off", cwd=tmp_path)

    assert done.returncode == 1
    assert "bad.jsonl, line 2" in done.stderr
    assert (tmp_path / "out.jsonl").read_text() == "before"
    assert len(list(tmp_path.iterdir())) == 3


def test_export_waits_for_the_backend_and_fails_without_one():
    call = chat()
    words, line = ("process", "-", "--names", "off", "--export"), to_line(traces(call))
    with Backend() as backend:
        done = run_cli(*words, backend.url, input=line)
        assert (done.returncode, done.stdout, backend.ids()) == (0, "", {call.span_id})

    env = {"SPANSIEVE_LIMITS__DRAIN_SECONDS": "0.5"}
    failed = run_cli(*words, f"http://127.0.0.1:{free_port()}", input=line, env=env)
    assert failed.returncode == 1
    assert "not delivered: 1 to http://127.0.0.1" in failed.stderr


def test_process_and_serve_give_the_same_spans_for_every_capture():
    def requests():
        """One for each emitter: `serve` does not hold a web root for a call that comes in a later request."""
        for emitter in captures.EMITTERS:
            yield TRACES.parse(b"".join(each.SerializeToString() for each in captures.requests(emitter, "traces")))

    processed = by_id(*sieve(*requests()))

    with Backend() as backend, serving("--export", backend.url, config={"spool": {"grace_seconds": 30}}) as sidecar:
        sidecar.send(*requests())
        assert sidecar.terminate() == 0

    wait(lambda: backend.ids() == processed.keys())
    assert by_id(*backend.requests()) == processed
