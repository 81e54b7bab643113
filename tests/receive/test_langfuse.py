"""The bodies have the shapes that Langfuse's Python SDKs 3.15 and 5.3 send."""

import base64
import json

import pytest

from spansieve.server.refusals import BadData
from spansieve.server.worker.langfuse_scores import decode_scores
from spansieve_model.signals import LOGS, TRACES
from support.otlp import agent, attributes, by_id, chat, traces
from support.sidecar import Backend, serving, sieve, signal_of, wait

TOKEN = "0123456789abcdef" * 2
WHEN = "2026-01-02T03:04:05.678Z"


def score(about, name, value, **more):
    return {"id": "1", "traceId": about.trace_id.hex(), "name": name, "value": value, "timestamp": WHEN} | more


def decoded(document):
    return decode_scores(json.dumps(document).encode())


def test_a_score_lands_on_its_observation_or_else_on_the_root():
    root = agent()
    call = chat(parent=root)
    scores = [score(call, "exact", 0.25, observationId=call.span_id.hex()), score(root, "Helpful", "good")]

    out = by_id(*(each for each in sieve(decoded(scores), traces(call, root)) if signal_of(each) is TRACES))

    assert len(out) == 2
    assert attributes(out[call.span_id])["spansieve.score.exact"] == 0.25
    assert attributes(out[root.span_id])["spansieve.score.helpful"] == 1


def test_odd_scores_cost_the_others_nothing_and_a_sessions_score_is_a_log_record():
    odd = {"name": "odd", "value": 10**400, "traceId": 5, "timestamp": [], "comment": "\ud83d", "dataType": {}}

    first, second = LOGS.items(decoded([odd, 7, {"name": "calm", "value": True, "sessionId": "s1"}]))

    assert attributes(first)["gen_ai.evaluation.name"] == "odd"
    assert (attributes(second)["session.id"], attributes(second)["gen_ai.evaluation.score.value"]) == ("s1", 1)


@pytest.mark.parametrize("document", [{"batch": [{"type": "generation-create", "body": {}}]}, {"batch": 1}, "Ann"])
def test_what_is_no_score_is_refused(document):
    with pytest.raises(BadData, match="only scores"):
        decoded(document)


def test_the_routes_need_the_token_and_a_late_score_reaches_the_root_masked():
    root = agent()
    plain = {"Content-Type": "application/json"}
    headers = plain | {"Authorization": "Basic " + base64.b64encode(f"pk:{TOKEN}".encode()).decode()}
    late = score(root, "helpful", 0.0, comment="Write to maria.lopez@example.com")
    batch = {"batch": [{"type": "score-create", "timestamp": WHEN, "body": late | {"name": "older"}}]}
    config = {"access": {"token": TOKEN}}
    with Backend() as backend, serving("--export", backend.url, config=config) as sidecar:
        sidecar.post(traces(chat(parent=root), root), {"Authorization": headers["Authorization"]})
        wait(lambda: root.span_id in backend.ids())
        for path, body in (("/api/public/scores", [late]), ("/api/public/ingestion", batch)):
            assert sidecar.http(path, json.dumps(body), plain).status == 401
            assert sidecar.http(path, json.dumps(body), headers).status == 200
        prompt = sidecar.http("/api/public/v2/prompts/greeting", None, headers)
        wait(lambda: len(backend.spans()) == 4)

    assert (prompt.status, "get_prompt" in prompt.json()["message"]) == (400, True)
    assert [span.parent_span_id for span in backend.spans()[2:]] == [root.span_id] * 2
    assert backend.saw("Write to <EMAIL")
    assert not backend.saw("maria")
