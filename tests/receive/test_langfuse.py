"""The bodies have the shapes that Langfuse's Python SDKs 3.15 and 5.3 send."""

import base64
import json

import pytest

from spansieve_model.signals import LOGS
from support.otlp import agent, attributes, by_id, chat, traces
from support.sidecar import JSON, Backend, serving, wait

TOKEN = "0123456789abcdef" * 2
AUTHORISED = {"Authorization": "Basic " + base64.b64encode(f"pk:{TOKEN}".encode()).decode()}
WHEN = "2026-01-02T03:04:05.678Z"


@pytest.fixture(scope="module")
def running():
    config = {"access": {"token": TOKEN}, "spool": {"grace_seconds": 0}}
    with Backend() as backend, serving("--export", backend.url, config=config) as sidecar:
        yield sidecar, backend


def score(about, name, value, **more):
    return {"id": "1", "traceId": about.trace_id.hex(), "name": name, "value": value, "timestamp": WHEN} | more


def post_scores(sidecar, document):
    return sidecar.http("/api/public/scores", json.dumps(document), JSON | AUTHORISED)


def spans_of(backend, root):
    return [span for span in backend.spans() if span.trace_id == root.trace_id]


def test_a_score_is_applied_to_its_observation_or_else_to_the_root(running):
    sidecar, backend = running
    root = agent()
    call = chat(parent=root)

    post_scores(sidecar, [score(call, "exact", 0.25, observationId=call.span_id.hex()), score(root, "Helpful", "good")])
    sidecar.post(traces(call, root), AUTHORISED)

    wait(lambda: root.span_id in backend.ids())
    out = by_id(*backend.requests())
    assert len(spans_of(backend, root)) == 2
    assert attributes(out[call.span_id])["spansieve.score.exact"] == 0.25
    assert attributes(out[root.span_id])["spansieve.score.helpful"] == 1


def test_malformed_scores_do_not_affect_the_others_and_a_sessions_score_is_a_log_record(running):
    sidecar, backend = running
    odd = {"name": "odd", "value": 10**400, "traceId": 5, "timestamp": [], "comment": "\ud83d", "dataType": {}}

    assert post_scores(sidecar, [odd, 7, {"name": "calm", "value": True, "sessionId": "s1"}]).status == 200

    wait(lambda: backend.saw("calm"))
    *_, first, second = (attributes(each) for request in backend.requests(LOGS) for each in LOGS.items(request))
    assert first["gen_ai.evaluation.name"] == "odd"
    assert (second["session.id"], second["gen_ai.evaluation.score.value"]) == ("s1", 1)


@pytest.mark.parametrize("document", [{"batch": [{"type": "generation-create", "body": {}}]}, {"batch": 1}, "Ann"])
def test_anything_but_scores_is_refused(running, document):
    reply = post_scores(running[0], document)

    assert (reply.status, "only scores" in reply.json()["message"]) == (400, True)


def test_the_routes_need_the_token_and_a_late_score_reaches_the_root_masked(running):
    sidecar, backend = running
    root = agent()
    late = score(root, "helpful", 0.0, comment="Write to maria.lopez@example.com")
    batch = {"batch": [{"type": "score-create", "timestamp": WHEN, "body": late | {"name": "older"}}]}

    sidecar.post(traces(chat(parent=root), root), AUTHORISED)
    wait(lambda: root.span_id in backend.ids())
    for path, body in (("/api/public/scores", [late]), ("/api/public/ingestion", batch)):
        assert sidecar.http(path, json.dumps(body), JSON).status == 401
        assert sidecar.http(path, json.dumps(body), JSON | AUTHORISED).status == 200
    prompt = sidecar.http("/api/public/v2/prompts/greeting", None, JSON | AUTHORISED)
    wait(lambda: len(spans_of(backend, root)) == 4)

    assert (prompt.status, "get_prompt" in prompt.json()["message"]) == (400, True)
    assert [span.parent_span_id for span in spans_of(backend, root)[2:]] == [root.span_id] * 2
    assert backend.saw("Write to <EMAIL")
    assert not backend.saw("maria")
