import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from support.conversations import messages, replay, written
from support.otlp import agent, attributes, chat, message, span
from support.runs import Stages, answers, assembled, flags, reasons, scored, tool

WRITTEN = [pytest.param(expected, said, id=title) for title, expected, said in written()]
FAULTY = {expected: said for _, expected, said in written() if expected != "good" and not expected.startswith("not ")}
RETURNS = "Unused items can be returned within 30 days. The refund goes to the original card."


def run_flags(spans, **settings):
    return flags(assembled(*spans, **settings)(spans[-1]))


def retrieval(query, *passages):
    documents = json.dumps([{"content": each} for each in passages])
    made = {"gen_ai.retrieval.query.text": query, "gen_ai.retrieval.documents": documents}
    return scored(span("search", {"gen_ai.operation.name": "retrieval"} | made))


@pytest.mark.parametrize(("expected", "said"), WRITTEN)
def test_written_conversations_get_their_flags(expected, said):
    found = run_flags(replay(said))

    if expected == "good":
        assert found == set()
    else:
        assert (expected.removeprefix("not ") in found) is not expected.startswith("not ")


@pytest.mark.parametrize(("expected", "said"), WRITTEN)
def test_a_trace_for_each_turn_gets_the_same_flags(expected, said):
    starts = [at for at, each in enumerate(said) if each["role"] == "user"]
    turns = [replay(said[:end], start=start) for start, end in zip(starts, [*starts[1:], None], strict=True)]

    assert set().union(*map(run_flags, turns)) == run_flags(replay(said))


@pytest.mark.parametrize("name", FAULTY)
def test_a_flag_has_a_reason_that_quotes_nothing_and_can_be_switched_off(name):
    spans = replay(FAULTY[name])
    out = assembled(*spans)
    [reason] = {each["gen_ai.evaluation.explanation"] for sent in spans for event in out(sent).events
                if (each := attributes(event)).get("gen_ai.evaluation.score.label") == name}  # fmt: skip

    values = {word for each in FAULTY[name] for word in (each.get("content") or "").split() if len(word) > 8}
    assert reason.isascii() and not any(value in reason for value in values)
    assert name not in run_flags(replay(FAULTY[name]), scores={"disable": [name]})


@pytest.mark.parametrize(("name", "expected"), [("refund", set()), ("find_order", {"unbacked_claim"})])
def test_a_call_that_sees_no_tools_is_backed_by_the_runs_other_tools(name, expected):
    root, stages = agent(), Stages()
    stages.release(tool(name, parent=root))
    call = chat("Tell the customer.", "I've refunded you.", root)

    assert flags(stages.release(call, root)(root)) == expected


def test_a_claim_is_flagged_once_even_if_the_app_drops_tool_calls_from_the_history():
    said = messages(
        "user: Refund me.", "assistant: I've refunded you.", "user: Sure?", "assistant: I have refunded you."
    )

    assert run_flags(replay(said, start=2)) == set()


def test_an_id_is_not_judged_when_the_model_saw_more_than_the_span_shows():
    said = messages("user: Track this.", 'call track {"order_id": "ORD-55102"} -> ok')
    call = replay(said)[0]
    picture = {"role": "user", "parts": [{"type": "uri", "modality": "image", "uri": "file:receipt.png"}]}
    more = attributes(call) | {"gen_ai.input.messages": json.dumps([message("user", "Track this."), picture])}

    assert flags(scored(chat(more=more))) == set()


def test_an_unresolved_error_is_remembered_until_the_root_comes():
    root, stages = agent(), Stages()
    failed = tool(result="Error: down", parent=root)

    assert "unresolved_error" not in flags(stages.release(failed)(failed))
    assert "unresolved_error" in flags(stages.release(root)(root))


def test_an_unresolved_error_is_read_from_the_input_where_tools_have_no_spans():
    assert "unresolved_error" in run_flags([answers("Sorry.", {"error": "down"})])


def test_media_and_unrecorded_content_are_not_empty_answers():
    def answer(*parts):
        return {"gen_ai.output.messages": json.dumps([{"role": "assistant", "parts": parts}])}

    assert flags(scored(chat(more=answer({"type": "reasoning", "content": "Hm."})))) == {"empty_answer"}
    assert flags(scored(chat(more=answer({"type": "blob", "modality": "image", "content": "AAAA"})))) == set()
    assert flags(scored(chat("", more=answer()))) == set()


@pytest.mark.parametrize(
    ("query", "passage", "off_topic"),
    [
        ("Can I return an unused item?", RETURNS, False),
        ("How do I reset the router's password?", RETURNS, True),
        ("반품 기간은 며칠인가요?", "반품 기간은 수령 후 30일입니다.", False),
        ("공유기 비밀번호 초기화 방법", "반품 기간은 수령 후 30일입니다.", True),
    ],
)
def test_a_retrieval_is_judged_by_its_best_passage(query, passage, off_topic):
    search = retrieval(query, "Opening hours vary.", passage)

    assert flags(search) == ({"off_topic_retrieval"} if off_topic else set())
    assert (attributes(search)["spansieve.score.retrieval_relevance"] <= 1 / 3) is off_topic
    assert "router" not in reasons(search)


def test_a_search_across_scripts_is_not_judged():
    assert "spansieve.score.retrieval_relevance" not in attributes(retrieval("반품 기간 안내", RETURNS))


def test_a_refusal_after_a_tool_call_keeps_its_score_and_has_no_flag():
    call = scored(answers("I cannot cancel a basic ticket.", "A basic ticket is final: no one can cancel."))

    assert (attributes(call)["spansieve.score.answered"], flags(call)) == (0, set())


@pytest.fixture(scope="module")
def flagging_every_answer():
    return Stages(scores={"ungrounded_below": 1})


@given(st.integers(100, 9_999), st.integers(10_000, 99_999), st.integers(2, 9))
def test_sums_differences_and_multiples_are_not_new_numbers(flagging_every_answer, a, b, times):
    calculated = f"{a} and {b} make {a + b} or {b - a} or {a * times} or {a * times + b}"

    for answer, new_numbers in ((calculated, 0), (f"{calculated} or 1.37", 1)):
        flagging_every_answer.score(call := answers(answer, f"{a} and {b}"))
        assert f"New numbers: {new_numbers}." in reasons(call)


def test_a_negation_covers_only_its_own_clause():
    def score(answer):
        return attributes(scored(answers(answer, {"cafe": 1, "wifi": False, "parking": False})))[
            "spansieve.score.groundedness"
        ]

    assert score("The cafe has wifi but no parking.") < 0.8 < score("The cafe has no wifi and no parking.")


def test_prose_has_a_higher_threshold_than_records_unless_one_is_set():
    answer = "The shop sells maps. It employs 45 people in Lisbon."

    assert flags(scored(answers(answer, "The shop sells maps."))) == {"ungrounded"}
    assert flags(scored(answers(answer, {"shop": "sells maps"}))) == set()
    assert flags(scored(answers(answer, "The shop sells maps."), scores={"ungrounded_below": 0.1})) == set()
    assert flags(scored(answers(answer, {"shop": "sells maps"}), scores={"ungrounded_below": 0.5})) == {"ungrounded"}


@pytest.mark.parametrize(
    ("answer", "expected"),
    [
        ('Calling: track("A7")', True),
        ('track {"id": "A7"}', True),
        ('print("A7")', False),
        ('{"name": "x", "args": {}}', False),
    ],
)
def test_where_tools_are_offered_a_call_in_text_must_name_one(answer, expected):
    spans = replay(messages("user: Where is A7?", f"assistant: {answer}"), [{"function": {"name": "track"}}])

    assert ("tool_call_as_text" in run_flags(spans)) is expected
