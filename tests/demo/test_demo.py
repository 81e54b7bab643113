import os
import subprocess
import sys
from pathlib import Path

from support import otlp
from support.sidecar import Backend, free_port, run_cli, wait

AGENT = [sys.executable, "-m", "spansieve.demo.agent"]
CUSTOMERS = "Helen Carter", "정하윤", "Daniel Brooks"
USERS = "helen.carter@example.com", "hayun.jung@example.com", "daniel.brooks@example.com"
QUESTIONS = (
    "Hi, I'm Helen Carter. Where is order LB-20417? Call me on +1 202 555 0147.",
    "정하윤입니다. 주문 LB-20533을 서울시 마포구 양화로 45로 보내 주세요. 연락처는 010-5550-0183입니다.",
    "This is Daniel Brooks. Please refund order LB-20688 to my card 4111 1111 1111 1111.",
)


def test_the_demo_shows_before_and_after_and_fills_a_backend(tmp_path):
    with Backend() as backend:
        done = run_cli("demo", "--export", backend.url, env={"SPANSIEVE_DATA_DIR": str(tmp_path), "COLUMNS": "400"})

    assert done.returncode == 0, done.stderr
    assert all(question in done.stdout for question in QUESTIONS)
    assert "<PERSON_" in done.stdout and "tool_error_silent" in done.stdout and "unbacked_claim" in done.stdout
    roots = [otlp.attributes(span) for span in backend.spans() if not span.parent_span_id]
    assert sorted(root.get("spansieve.flagged", False) for root in roots) == [False, False, True]
    assert not any(backend.saw(value) for value in (*CUSTOMERS, *USERS))
    assert not list(tmp_path.iterdir())
    *_, top, last = done.stdout.splitlines()
    page = Path(last.rpartition(": ")[2]).read_text()
    assert top.startswith("Top failure: Unbacked claim") and "refunded $42.50" in page
    assert not any(value in page for value in (*CUSTOMERS, *USERS))


def test_the_demo_fills_the_store_that_the_other_commands_read(tmp_path):
    env = {"SPANSIEVE_DATA_DIR": str(tmp_path), "SPANSIEVE_ACCESS__TOKEN": "t" * 40}

    done = run_cli("demo", "--export", "store", "--names", "off", "--content", "drop", env=env)

    assert done.returncode == 0, done.stderr
    assert len(run_cli("traces", "--json", env=env).stdout.splitlines()) == len(QUESTIONS)


def test_a_backend_that_is_down_fails_the_demo():
    flags = ["--names", "off", "--export", f"http://127.0.0.1:{free_port()}"]

    done = run_cli("demo", *flags, env={"SPANSIEVE_LIMITS__DRAIN_SECONDS": "2"})

    assert done.returncode == 1
    assert "--export destination" in done.stderr


def test_a_wrong_destination_is_a_wrong_call():
    done = run_cli("demo", "--names", "off", "--export", "jaeger")

    assert done.returncode == 2
    assert "Traceback" not in done.stderr


def test_the_agent_alone_keeps_sending_until_it_is_stopped():
    with Backend() as backend:
        env = os.environ | {"OTEL_EXPORTER_OTLP_ENDPOINT": backend.url}
        with subprocess.Popen([*AGENT, "--forever", "--pause", "0"], env=env) as agent:
            try:
                wait(lambda: len(backend.requests()) >= 2)
            finally:
                agent.terminate()

    assert agent.returncode == 0
