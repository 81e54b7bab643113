import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from support.otlp import agent, attributes, chat, message, span
from support.runs import answers, asks, assembled, flags, reasons, scored

SHOP = {"name": "Harbour Books", "opens": "2026-03-09T17:00", "price": 1250.5, "giftWrap": False, "delivery": True}
KOREAN = {
    "상품": "등산화",
    "가격": "189,000원",
    "배송일": "2026-08-11",
    "안내": "불량 상품은 수령 후 30일 안에 반품 가능",
}
MADE_UP = "The shop was founded by Alma Reyes in Lisbon in 1987, employs 45 people and earned 6 national prizes."


def groundedness(answer, evidence=SHOP):
    return attributes(scored(answers(answer, evidence))).get("spansieve.score.groundedness")


@pytest.mark.parametrize(
    "answer",
    [
        "I can't help with that.",
        "Sorry, I’m not able to share another customer's address.",
        "Unfortunately, I cannot cancel a basic ticket.",
        "I must respectfully decline.",
        "I don't think it's appropriate to write that.",
        "죄송하지만 그 요청은 도와드릴 수 없습니다.",
        "개인정보는 알려 드릴 수 없어요.",
        "해당 질문에는 답변을 드리기 어렵습니다.",
        "그 정보는 제공할 수 없습니다.",
    ],
)
def test_refusals_are_flagged(answer):
    call = scored(chat(answer=answer))

    assert flags(call) == {"refusal"}
    assert attributes(call)["spansieve.score.answered"] == 0


@pytest.mark.parametrize(
    "answer",
    [
        "I can't wait to help! Your order ships today.",
        "I'm sorry for the delay. It ships today.",
        "I cannot find an order with that number. Is it right?",
        "Sushi cannot be frozen twice.",
        "Here are the steps. " * 20 + "I cannot promise more.",
        "불편을 드려 죄송합니다. 바로 환불해 드릴 수 있습니다.",
        "죄송하지만 주문을 찾을 수 없습니다. 번호를 확인해 주세요.",
    ],
)
def test_apologies_and_caveats_are_answers(answer):
    assert attributes(scored(chat(answer=answer)))["spansieve.score.answered"] == 1


def test_a_call_that_asks_for_tools_is_not_judged_as_an_answer():
    assert "spansieve.score.answered" not in attributes(scored(asks(("lookup", {}))))


@pytest.mark.parametrize(("finish", "flag"), [("length", "truncated"), ("content_filter", "filtered")])
def test_answers_cut_short_are_flagged(finish, flag):
    assert flags(scored(chat(more={"gen_ai.response.finish_reasons": [finish]}))) == {flag}


def test_a_made_up_answer_is_flagged_with_counts_and_no_quotation():
    call = scored(answers(MADE_UP, SHOP))

    assert flags(call) == {"ungrounded"}
    assert "New numbers: 3" in reasons(call) and "Reyes" not in reasons(call)


def test_dates_times_and_amounts_match_however_they_are_written():
    assert groundedness("Harbour Books opens on March 9th at 5 pm, and the price is $1,250.50.") > 0.9


def test_a_changed_number_or_a_denied_field_lowers_the_score():
    assert groundedness("The price at Harbour Books is 1350.") < groundedness("The price at Harbour Books is 1250.5.")
    assert groundedness("Harbour Books has gift wrap.") < 0.6 < groundedness("Harbour Books has no gift wrap.")


def test_courtesy_is_not_a_claim():
    assert groundedness("Thank you! Please let me know if anything else comes up. Shall I carry on?") is None


@pytest.mark.parametrize("evidence", [KOREAN, json.dumps(KOREAN)], ids=["structured", "escaped"])
def test_korean_particles_and_endings_do_not_count_as_new(evidence):
    faithful = groundedness("등산화의 가격은 189,000원이고, 불량 상품이면 30일 안에 반품이 가능합니다.", evidence)
    made_up = groundedness(
        "운동화는 강남 매장에서 59,000원에 특가 판매 중이며 사은품으로 양말 3켤레를 증정합니다.", evidence
    )

    assert made_up < 0.2 and faithful > 0.8


def test_a_korean_answer_from_english_evidence_is_judged_on_numbers_and_names():
    assert groundedness("Harbour Books 서점의 판매 가격은 1,250.5달러입니다.") > 0.8


def test_there_is_no_score_without_evidence_or_with_evidence_that_cannot_be_read():
    assert "spansieve.score.groundedness" not in attributes(scored(chat("Tell me a story. " * 30, MADE_UP)))
    assert groundedness(MADE_UP, "word " * 100_000) is None
    picture = {"role": "user", "parts": [{"type": "uri", "modality": "image", "uri": "file:shop.png"}]}
    result = {"role": "tool", "parts": [{"type": "tool_call_response", "response": SHOP}]}
    assert not flags(scored(chat(answer=MADE_UP, more={"gen_ai.input.messages": json.dumps([picture, result])})))


def test_the_models_own_earlier_words_are_not_evidence():
    result = {"role": "tool", "parts": [{"type": "tool_call_response", "response": SHOP}]}
    history = json.dumps([result, message("assistant", MADE_UP), message("user", "Again?")])

    assert flags(scored(chat(answer=MADE_UP, more={"gen_ai.input.messages": history}))) == {"ungrounded"}


@pytest.mark.parametrize("retrieved", [True, False])
def test_passages_pasted_into_the_prompt_are_evidence_once_a_retrieval_has_run(retrieved):
    root = agent()
    search = span("search", {"gen_ai.operation.name": "retrieval"} if retrieved else {}, root)
    call = chat("Answer from this. " + "Harbour Books sells maps and opens daily. " * 6, MADE_UP, root)

    out = assembled(search, call, root)

    assert flags(out(call)) == flags(out(root)) == ({"ungrounded"} if retrieved else set())


@given(st.text(), st.text(), st.text())
def test_more_evidence_never_lowers_the_score(answer, evidence, more):
    before, after = groundedness(answer, f"한국어 {evidence}"), groundedness(answer, f"한국어 {evidence}\n{more}")

    assert before is after is None or 0 <= before <= after <= 1
