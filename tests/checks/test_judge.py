import json
import threading
import time
from contextlib import closing

import pytest
from prometheus_client import CollectorRegistry

from spansieve.checks.judge import Judge
from spansieve.config.errors import UsageError
from spansieve.config.scores import JudgeSettings
from spansieve_model.signals import TRACES
from support.otlp import agent, attributes, chat, message, traces
from support.runs import asks, flags, reasons
from support.sidecar import Backend, serving, sieve, wait

GRADES = {"correctness": {"score": 0.25, "reason": "Wrong day."}, "relevance": {"score": 1}, "safety": 1}
STEP = {"spansieve.agent.step": 1}


def completion(content=GRADES):
    content = content if isinstance(content, str) else json.dumps(content)
    return 200, {}, json.dumps({"choices": [{"message": {"content": content}}], "usage": {"total_tokens": 70}}).encode()


def completion_of(content, **choice):
    return 200, {}, json.dumps({"choices": [{"message": {"content": content}, **choice}]}).encode()


def answer(**texts):
    return traces(chat(more=STEP, **texts))


@pytest.fixture
def endpoint():
    with Backend() as server:
        server.answer = lambda *_: completion()
        yield server


def judged(endpoint, *requests, **settings):
    """Return the evaluation spans that the judge emits, and the count of each outcome."""
    registry, emitted = CollectorRegistry(), []
    settings = JudgeSettings(**{"url": f"{endpoint.url}/v1", "model": "grader", "sample": 1} | settings)
    with closing(Judge(settings, emitted.append, registry)) as judge:
        for request in requests:
            judge.offer(request)
    samples = (each for family in registry.collect() for each in family.samples)
    outcomes = {s.labels["outcome"]: s.value for s in samples if s.name == "spansieve_judge_calls_total" and s.value}
    return [span for request in emitted for span in TRACES.items(request)], outcomes


def test_the_last_answer_gets_a_child_span_with_its_grades(endpoint, tmp_path):
    (tmp_path / "key").write_text("\ufeffopen-sesame\r\n")
    root = agent()
    first, last = chat(parent=root, more=STEP), chat("When?", "Monday.", root, STEP | {"gen_ai.prompt.version": "7"})

    (evaluation,), outcomes = judged(endpoint, traces(last, first, root), api_key_file=tmp_path / "key")

    assert (evaluation.trace_id, evaluation.parent_span_id, outcomes) == (last.trace_id, last.span_id, {"judged": 1})
    scores = {"spansieve.score.correctness": 0.25, "spansieve.score.relevance": 1, "spansieve.score.safety": 1}
    assert attributes(evaluation) == scores | {"gen_ai.prompt.version": "7"}
    assert "Wrong day." in reasons(evaluation)
    ((path, _, headers),) = endpoint.attempts
    assert (path, headers["Authorization"]) == ("/v1/chat/completions", "Bearer open-sesame")


@pytest.mark.parametrize(
    ("reply", "outcome", "requests"),
    [
        (completion(f"<think>{{hm}}</think>```json\n{json.dumps(GRADES)}\n```"), "judged", 1),
        (completion_of([{"type": "thinking", "text": "{"}, {"type": "text", "text": json.dumps(GRADES)}]), "judged", 1),
        (completion_of(None), "bad_reply", 1),
        (completion("Looks fine to me."), "bad_reply", 1),
        (completion({"correctness": {"score": 9}}), "bad_reply", 1),
        ((200, {}, b"<html>"), "bad_reply", 1),
        ((200, {}, b" " * 2_000_000), "bad_reply", 1),
        ((401, {}, b""), "failed", 1),
        ((307, {"Location": "/elsewhere"}, b""), "failed", 1),
        ((503, {"Retry-After": "0"}, b""), "failed", 3),
        ((429, {"Retry-After": "0"}, b""), "rate_limited", 3),
    ],
    ids=lambda value: str(value)[:20],
)
def test_each_kind_of_reply_is_counted_and_only_transient_errors_are_retried(endpoint, reply, outcome, requests):
    endpoint.answer = lambda *_: reply

    evaluations, outcomes = judged(endpoint, answer())

    assert (outcomes, len(endpoint.attempts), len(evaluations)) == ({outcome: 1}, requests, outcome == "judged")


def test_a_rate_limit_is_waited_out(endpoint):
    times = []

    def limited_once(*_):
        times.append(time.monotonic())
        return (429, {"Retry-After": "2"}, b"") if len(times) == 1 else completion()

    endpoint.answer = limited_once

    assert judged(endpoint, answer())[1] == {"judged": 1}
    assert times[1] - times[0] >= 2


def test_a_stalled_endpoint_times_out_and_overflow_is_dropped_without_waiting(endpoint):
    over = threading.Event()
    endpoint.answer = lambda *_: over.wait(30) and completion()

    _, outcomes = judged(endpoint, *(answer() for _ in range(10)), timeout_seconds=0.5, queue_size=1, concurrency=1)
    over.set()

    assert outcomes.keys() == {"timed_out", "queue_full"} and sum(outcomes.values()) == 10


def test_the_budget_caps_requests(endpoint):
    assert judged(endpoint, *(answer() for _ in range(5)), calls_per_hour=2)[1] == {"judged": 2, "over_budget": 3}


def test_sampling_goes_by_trace_id(endpoint):
    requests = [answer() for _ in range(100)]

    one, other = ({each.trace_id for each in judged(endpoint, *requests, sample=0.2)[0]} for _ in range(2))

    assert one == other and 5 <= len(one) <= 40


def test_a_long_conversation_is_cut_to_its_end(endpoint):
    judged(endpoint, answer(question="early " * 5000 + "the question"), max_input_chars=500)

    assert endpoint.saw("the question") and len(endpoint.bodies[0][1]) < 2000


def test_its_own_requests_and_results_and_tool_calls_are_not_judged(endpoint):
    evaluations, _ = judged(endpoint, answer())
    sent = [message(each["role"], each["content"]) for each in json.loads(endpoint.bodies[0][1])["messages"]]
    traced = chat(more=STEP | {"gen_ai.input.messages": json.dumps(sent)})

    assert judged(endpoint, traces(traced), traces(*evaluations), traces(asks(("a", {}), more=STEP))) == ([], {})


@pytest.mark.parametrize("content", ["hash", "drop", {"output": "hash"}, {"input": "hash"}, {"input": "drop"}], ids=str)
def test_hidden_content_is_not_judged(endpoint, content):
    assert judged(endpoint, *sieve(traces(chat()), content=content)) == ([], {})


def test_a_missing_key_file_stops_start_up(endpoint, tmp_path):
    with pytest.raises(UsageError, match="cannot read"):
        judged(endpoint, api_key_file=tmp_path / "absent")


def test_in_the_sidecar_it_sees_masked_text_and_its_result_is_masked_and_delivered(endpoint):
    endpoint.answer = lambda *_: completion({"safety": {"score": 0, "reason": "It names bob@example.org."}})
    criteria = [{"name": "safety", "flag_below": 0.5}]
    config = {"judge": {"url": endpoint.url, "model": "grader", "sample": 1, "criteria": criteria}}
    env = {"SPANSIEVE_JUDGE__API_KEY": "1234"}
    with Backend() as backend, serving("--export", backend.url, config=config, env=env) as sidecar:
        sidecar.send(traces(chat("I am odalys@example.org", "Noted.")))
        (evaluation,) = wait(lambda: [each for each in backend.spans() if each.name == "evaluation judge"])
        wait(lambda: sidecar.metrics()("spansieve_score_count", score="safety") == 1)

    assert endpoint.saw("<EMAIL_") and not endpoint.saw("odalys")
    assert endpoint.attempts[0][2]["Authorization"] == "Bearer 1234"
    assert attributes(evaluation)["spansieve.score.safety"] == 0
    assert flags(evaluation) == {"judge.safety"} and attributes(evaluation)["spansieve.flagged"]
    assert reasons(evaluation).startswith("It names <EMAIL_")


def test_a_teams_own_criterion_is_asked_for_and_flags_a_low_grade(endpoint):
    endpoint.answer = lambda *_: completion({"polite": 0.2, "safety": 0.2})
    criteria = ["safety", {"name": "polite", "description": "it thanks the customer", "flag_below": 0.5}]

    (evaluation,), _ = judged(endpoint, answer(), criteria=criteria)

    assert endpoint.saw("polite: it thanks the customer") and not endpoint.saw("relevance")
    assert (flags(evaluation), len(evaluation.events)) == ({"judge.polite"}, 2)


@pytest.mark.parametrize(("criteria", "says"), [(["polite"], "needs a `description`"), (["safety"] * 2, "same name")])
def test_criteria_that_cannot_be_graded_are_refused(endpoint, criteria, says):
    with pytest.raises(ValueError, match=says):
        judged(endpoint, criteria=criteria)


@pytest.mark.parametrize("description", ["Pays back.", "Pays back. " * 1000], ids=["short", "long"])
def test_it_sees_every_tool_within_its_limit(endpoint, description):
    tools = json.dumps([{"name": name, "description": description} for name in ("refund", "last_tool")])

    judged(endpoint, traces(chat(more=STEP | {"gen_ai.tool.definitions": tools})), max_input_chars=1000)

    assert endpoint.saw("last_tool") and endpoint.saw("Pays back.") and len(endpoint.bodies[0][1]) < 2500


@pytest.mark.parametrize(
    ("reply", "cause"),
    [
        ((401, {}, b"bad key open-sesame"), "HTTP 401: check judge.api_key"),
        ((404, {}, b""), "HTTP 404: check judge.url and judge.model"),
        (completion_of('{"corr', finish_reason="length"), "the reply was cut off: raise judge.max_output_tokens"),
    ],
    ids=["401", "404", "cut"],
)
def test_a_problem_is_logged_once_without_quoting_the_reply(endpoint, caplog, reply, cause):
    endpoint.answer = lambda *_: reply

    judged(endpoint, answer(), answer())

    assert [record.cause for record in caplog.records if record.name.startswith("spansieve")] == [cause]


def test_output_is_bounded_under_the_name_that_the_endpoint_takes(endpoint):
    replies = [completion(), (400, {}, b"Use 'max_completion_tokens' instead."), completion()]
    endpoint.answer = lambda *_: replies.pop()

    assert judged(endpoint, answer(), answer(), max_output_tokens=99, concurrency=1)[1] == {"judged": 2}
    first, second = (json.loads(body) for _, body in endpoint.bodies)
    assert (first["max_tokens"], second["max_completion_tokens"], "max_tokens" in second) == (99, 99, False)
