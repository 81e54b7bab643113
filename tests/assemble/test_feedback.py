import pytest

from spansieve_model.signals import TRACES
from support.otlp import agent, attributes, by_id, chat, logs, message, traces
from support.runs import Stages, assembled, evaluation, flags
from support.sidecar import sieve


def about(judged, fields, name="gen_ai.evaluation.result"):
    return logs(None, fields, event_name=name, trace_id=judged.trace_id, span_id=judged.span_id)


def trace_spans(requests):
    return by_id(*(each for each in requests if isinstance(each, TRACES.request)))


def test_a_score_sent_in_time_is_applied_to_the_judged_span_and_the_latest_wins():
    stages, call = Stages(), chat()

    out = stages.release(call, evaluation("Thumbs up", 1, parent=call), evaluation("Thumbs up", 0, parent=call))

    assert attributes(out(call))["spansieve.score.thumbs_up"] == 0
    assert len(out(call).events) == 2 and len(stages.spans) == 1


def test_a_late_score_stays_a_child_span_and_names_the_prompt_it_judged():
    stages, root = Stages(), agent()
    stages.release(chat(parent=root, more={"gen_ai.prompt.version": "7"}), root)
    late = evaluation("helpful", 0.5, parent=root)

    got = attributes(stages.release(late)(late))

    assert got == {"spansieve.score.helpful": 0.5, "gen_ai.prompt.version": "7"}


@pytest.mark.parametrize(
    ("name", "value", "label", "expected"),
    [
        ("stars", 4, None, 0.75),
        ("toxicity", 0.25, None, 0.75),
        ("review", None, "Pass", 1),
        ("review", None, "so-so", None),
        ("latency", 87, None, None),
        ("review", float("nan"), None, None),
    ],
)
def test_scores_are_brought_to_zero_to_one_or_left_in_their_event(name, value, label, expected):
    call = chat()
    ranges = {"score_ranges": {"stars": [1, 5], "toxicity": [1, 0]}}

    got = assembled(call, evaluation(name, value, label, call), assemble=ranges)(call)

    assert attributes(got).get(f"spansieve.score.{name}") == expected
    assert len(got.events) == 1


def test_an_evaluation_log_record_is_masked_and_applied_to_its_span():
    call = chat()
    fields = {"name": "correct", "score.value": 0.5, "explanation": "said odalys@example.org"}
    record = about(call, {f"gen_ai.evaluation.{key}": value for key, value in fields.items()})

    (got,) = trace_spans(sieve(record, traces(call))).values()

    assert attributes(got)["spansieve.score.correct"] == 0.5
    assert attributes(got.events[0])["gen_ai.evaluation.explanation"].startswith("said <EMAIL_")


def test_a_flag_on_messages_sent_as_a_log_record_reaches_the_span_and_its_root():
    root = agent()
    call = chat(parent=root)
    content = {"gen_ai.operation.name": "chat", "gen_ai.output.messages": [message("assistant", "I cannot do that.")]}

    out = trace_spans(sieve(about(call, content, "gen_ai.client.inference.operation.details"), traces(call, root)))

    assert [flags(each) for each in out.values()] == [{"refusal"}] * 2


def test_only_an_evaluation_log_record_with_a_trace_id_becomes_a_span_and_always_the_same_span():
    fields, call = {"gen_ai.evaluation.name": "correct"}, chat()
    others = about(call, fields, "app.event"), logs(None, fields, event_name="gen_ai.evaluation.result")

    alone = trace_spans(sieve(about(call, fields)))

    assert [each.parent_span_id for each in alone.values()] == [call.span_id]
    assert trace_spans(sieve(about(call, fields), *others)) == alone
