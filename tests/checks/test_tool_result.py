import json

import pytest

from support.otlp import attributes, span
from support.runs import flags, scored, tool

FAILURES = [
    "Error: no such order",
    "ERROR - disk full",
    "Error executing tool lookup: boom",
    "requests.exceptions.ConnectionError: refused",
    "Traceback (most recent call last):\n  File ...",
    "An error occurred while running the tool.",
    "Failed to reach the warehouse",
    "503 Service Unavailable",
    "ConnectTimeout: no answer from the ledger",
    "bash: kubectx: command not found",
    "cp: cannot stat 'a.txt': No such file or directory",
    "3 tests ran, 1 did not pass\nProcess exited with code 1",
    "Exit code 127\nno such tool",
    "<html>\n<head><title>504 Gateway Time-out</title></head>",
    {"stdout": "", "exit_code": 2},
    {"stdout": "", "stderr": "disk is full", "exit_code": 1},
    {"stdout": "", "returncode": -9},
    {"exitCode": 1},
    {"output": "2 tests did not pass", "metadata": {"exit_code": 1, "duration_seconds": 0.2}},
    "Chunk ID: 0b3722\nWall time: 0.15 seconds\nProcess exited with code 1\nOriginal token count: 71\nOutput:\nno tax",
    {"output": "<untrusted_context>\nOutput: no\ntax\nExit Code: 1\nProcess Group PGID: 305\n</untrusted_context>"},
    {"rspCd": "9001", "rspMsg": "계좌 조회에 실패했습니다."},
    "오류: 주문이 없습니다",
    "주문 조회에 실패했습니다.",
    "{'error': 'timed out'}",
    {"error": "gateway timed out"},
    {"error": {"code": 17}},
    {"errors": [{"message": "bad field"}]},
    {"success": False},
    {"status": "FAILED"},
    {"statusCode": 502},
    {"isError": True, "content": []},
    {"result": {"ok": False}},
    [{"type": "text", "text": "Error: denied"}],
    json.dumps(json.dumps({"error": "encoded twice"})),
]
DATA = [
    "",
    "Error handling in Rust is done with Result.",
    "Errors are values, says the manual.",
    "The log shows Error: 17 at noon.",
    "404 items in stock",
    "ReadTimeout: 30",
    "Customer: Could not log in since Monday",
    "done\n[exit code 0]",
    "Exit code 1",
    "Chunk ID: d4688c\nProcess exited with code 0\nOutput:\nlast night's job\nProcess exited with code 1",
    "Output: the log\nExit Code: 1\nwas yesterday's\nExit Code: 0\nSignal: (none)",
    "The manual\nExit code: 2\nmeans a usage error.",
    {"stdout": "fine", "exit_code": 0},
    {"stdout": "", "exit_code": 1},
    {"from": "a customer", "message": "Unable to log in"},
    {"resultCode": "0000", "resultMsg": "정상 처리되었습니다"},
    "오류 코드 안내 문서입니다.",
    {"error": None, "tax": 1250},
    {"error": "", "errors": []},
    {"error": {"code": 0, "message": ""}},
    {"error_code": "0000"},
    {"error": 0.03},
    {"errors": 4, "warnings": 9},
    {"status": "PENDING"},
    {"order": {"status": "failed"}},
    [{"status": "failed"}, {"status": "ok"}],
    {"hits": []},
]


@pytest.mark.parametrize("result", FAILURES, ids=str)
def test_a_result_that_reports_failure_on_an_ok_span_is_a_silent_error(result):
    run = scored(tool(result=result))

    assert flags(run) == {"tool_error_silent"}
    assert attributes(run)["spansieve.score.tool_result"] == 0


@pytest.mark.parametrize("result", DATA, ids=str)
def test_data_that_only_mentions_errors_is_not_flagged(result):
    assert not flags(scored(tool(result=result)))


TRACEBACK = 'Traceback (most recent call last):\n  File "job.py", line 4, in <module>\n    load(rows)\nKeyError: 7'
TICKET = {"id": 7, "title": "Blank page", "owner": "web", "error": "TypeError: cart is undefined"}


@pytest.mark.parametrize(
    ("name", "argument", "result", "failed"),
    [
        ("bash", "python job.py", f"Read 3 files\n{TRACEBACK}\n", True),
        ("bash", "python job.py", f"{TRACEBACK}".replace("Traceback", "Retrying\nTraceback") + "\nok\nAll done", False),
        ("terminal", "node a.js", "up\nTypeError: x is null\n    at main (a.js:3:1)\n\nNode.js v22.1.0", True),
        ("run", "make", "cc a.c\nmake: *** [all] Error 2", True),
        ("run", "make", "building\nCommand failed with exit code 2.\ncleaning up", True),
        ("run", "make", "step 1\nexit code: 1\nstep 1 again\nexit code: 0\ncleaning up", False),
        ("exec", "make", "<output>no rule</output>\n<returncode>2</returncode>", True),
        ("명령_실행", "make", "빌드 시작\n종료 코드: 2\n정리 중", True),
        ("exec", "make", {"stdout": "no rule", "exit_code": "2"}, True),
        ("exec", "python job.py", {"stdout": "Read 3 files", "stderr": TRACEBACK}, True),
        ("exec", "python job.py", {"stdout": "ok", "stderr": TRACEBACK, "exit_code": 0}, False),
        ("bash", "tail -n 50 job.log", f"Read 3 files\n{TRACEBACK}", False),
        ("bash", "kubectl logs web-1", TRACEBACK, False),
        ("bash", "cat job.log", "cat: job.log: No such file or directory", True),
        ("bash", "cat in.csv | python job.py", f"Read 3 files\n{TRACEBACK}", True),
        ("get_logs", "web", "ERROR: pool is empty\nERROR: gave up", False),
        ("get_logs", "web", "Error: timed out", True),
        ("read_file", "web.log", "Error: disk is full", False),
        ("read_file", "web.log", "Error: file not found", True),
        ("read_file", "a.txt", TRACEBACK.replace("KeyError: 7", "OSError: No such file: 'a.txt'"), True),
        ("get_order", "7", TRACEBACK, True),
        ("get_ticket", "7", TICKET, False),
        ("close_ticket", "7", TICKET, True),
        ("get_ticket", "7", {"error": "not found", "id": 7, "request_id": "r1", "hint": "check the id"}, True),
    ],
)
def test_whose_error_it_is_depends_on_the_tool(name, argument, result, failed):
    assert flags(scored(tool(name, {"target": argument}, result))) == ({"tool_error_silent"} if failed else set())


def test_a_failed_run_is_not_silent():
    assert flags(scored(tool(result="Error: no", more={"error.type": "KeyError"}))) == {"tool_error"}


def test_a_run_with_no_recorded_result_has_no_score():
    assert "spansieve.score.tool_result" not in attributes(scored(tool(result=None)))


@pytest.mark.parametrize(
    ("documents", "expected"), [("[]", {"empty_retrieval"}), ('[{"id": "a"}]', set()), (None, set())]
)
def test_a_retrieval_is_flagged_only_when_known_to_be_empty(documents, expected):
    recorded = {"gen_ai.retrieval.documents": documents} if documents else {}

    assert flags(scored(span("retrieval", {"gen_ai.operation.name": "retrieval"} | recorded))) == expected
