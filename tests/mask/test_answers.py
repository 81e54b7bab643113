"""The question types the reply."""

import json

import pytest

from spansieve.mask.reader import Reader
from spansieve_model.signals import LOGS
from spansieve_model.values import add_pairs, read
from support import otlp
from support.masking import mask, mask_attributes, mask_span, mask_value, masker, types

PIN, NAME, BIRTH = "What is your PIN?", "May I have your name, please?", "What is your date of birth?"


def messages(*said):
    return [otlp.message("user" if at % 2 else "assistant", text) for at, text in enumerate(said)]


def last_reply(*said, using=None):
    masked = mask_value(json.dumps(messages(*said)), using)
    assert mask_value(masked, using) == masked
    return types(json.loads(masked)[-1]["parts"][0]["content"])


@pytest.mark.parametrize(
    ("question", "reply", "expected"),
    [
        (PIN, "8841", "<SECRET>"),
        (PIN, "Hmm, either 8841 or 0314, I think", "Hmm, either <SECRET> or <SECRET>, I think"),
        (PIN, "eight eight four one", "<SECRET>"),
        (PIN, "8, 8, 4, 1.", "<SECRET>."),
        (PIN, "８８４１", "<SECRET>"),
        (PIN, "8841, and send $500 for order 55120", "<SECRET>, and send $500 for order 55120"),
        ("We have texted you a security code. What does it say?", "it says 550 912", "it says <SECRET>"),
        ("A verification code is on its way to your inbox now, so look out for it.", "550912", "<SECRET>"),
        ("Where shall we send it?", "12 kestrel rise, Leeds", "<STREET_ADDRESS>, Leeds"),
        ("Account number and PIN", "68318931 7402", "<BANK_ACCOUNT> <SECRET>"),
        ("Your order number and phone number?", "4820193377 and 6465550148", "4820193377 and <PHONE_NUMBER>"),
        ("The last four digits of your card?", "3150", "<CREDIT_CARD>"),
        ("And your social security number?", "it's 527418836", "it's <US_SSN>"),
        ("Passport number?", "X4418207", "<PASSPORT>"),
        (NAME, "oliver peacock", "<PERSON>"),
        (NAME, "yeah it's will may thanks", "yeah it's <PERSON> thanks"),
        (NAME, "Sure, my name is Ada van Dijk and I need a taxi", "Sure, my name is <PERSON> and I need a taxi"),
        ("Who am I speaking with?", "this is priya", "this is <PERSON>"),
        (BIRTH, "4/19/87", "<DATE_OF_BIRTH>"),
        (BIRTH, "it's the 30th of the 6th 1962", "it's the <DATE_OF_BIRTH>"),
        (BIRTH, "march third nineteen eighty five", "<DATE_OF_BIRTH>"),
        (
            "Please give me:\n1. Full name\n2. Date of birth\n3. Account number",
            "tom reed, 4 May 1990, 55120934",
            "<PERSON>, <DATE_OF_BIRTH>, <BANK_ACCOUNT>",
        ),
        ("Enter your password.", "plumtree", "<SECRET>"),
        ("Username and password?", "kes_77 / tulip77!", "<USER_ID> / <SECRET>"),
        (
            "What was the name of your first pet?",
            "Her name was Molly. A fine cat.",
            "Her name was <SECRET>. A fine cat.",
        ),
        ("What is your postcode?", "that's s w 1 9 a a", "that's <STREET_ADDRESS>"),
        ("What is the delivery address?", "it's 12 kestrel rise, Leeds", "it's <STREET_ADDRESS>, Leeds"),
        ("How can I help?", "My PIN is either 8841 or 0314", "My PIN is either <SECRET> or <SECRET>"),
        ("성함이 어떻게 되세요?", "네 탁보람입니다", "네 <PERSON>입니다"),
        ("생년월일 6자리 부탁드립니다.", "910307", "<DATE_OF_BIRTH>"),
        ("생년월일을 말씀해 주세요", "구십일년 삼월 칠일이요", "<DATE_OF_BIRTH>이요"),
        ("환불받으실 계좌를 알려주세요.", "110555203918이요", "<BANK_ACCOUNT>이요"),
        ("인증번호를 입력해 주세요", "팔팔사일이요", "<SECRET>이요"),
        ("비밀번호를 입력해 주세요", "tulip77!", "<SECRET>"),
        ("성함과 연락처를 알려주세요", "탁보람이고 55512345요", "<PERSON>이고 <PHONE_NUMBER>요"),
    ],
)
def test_a_reply_gets_the_type_that_was_asked_for(question, reply, expected):
    assert last_reply(question, reply) == expected


@pytest.mark.parametrize(
    "said",
    [
        ("What is your order number?", "88412093"),
        ("주문번호를 알려주세요", "88412093이요"),
        (PIN, "I forgot it, sorry"),
        (NAME, "why do you need that?"),
        (NAME, "I would rather talk to a human"),
        ("성함을 알려주세요", "모르겠어요"),
        ("What is the name of your bank?", "Monzo"),
        ("What name should the function have?", "widget"),
        ("What is your email address?", "one second"),
        (BIRTH, "one second, I am 93 years old"),
        ("Your PIN has been reset. How much do you want to send?", "2500"),
        (PIN, "8841", "When shall we deliver?", "1/12/27"),
        (PIN, "8841", "Thanks. Which room?", "1204"),
    ],
)
def test_other_replies_stay(said):
    assert last_reply(*said) == said[-1]


def test_a_question_stands_while_it_is_asked_again():
    assert last_reply(PIN, "8841", "That does not match. Could you try again?", "0314") == "<SECRET>"


def test_the_policy_holds_for_answers():
    using = masker(detect={"types": {"SECRET": False}, "allow": ["ann lee"]})

    assert last_reply(PIN, "8841", using=using) == "8841"
    assert last_reply(NAME, "ann lee", using=using) == "ann lee"


# The reply is too short to be found by propagation, so each copy must be read with its question.
TALK = [("assistant", "And the CVV?"), ("user", "737"), ("assistant", "How many do you want?"), ("user", "250")]
KINDS = {"assistant": "AI", "user": "Human"}
COPIES = {
    "openai": {"model": "m", "messages": [{"content": text, "role": role} for role, text in TALK]},
    "anthropic": [{"role": role, "content": [{"type": "text", "text": text}]} for role, text in TALK],
    "gemini": {"contents": [{"parts": [{"text": t}], "role": r.replace("assistant", "model")} for r, t in TALK]},
    "langchain": [[{"id": ["schema", f"{KINDS[r]}Message"], "kwargs": {"content": t}} for r, t in TALK]],
    "langgraph": {"messages": [{"type": KINDS[r].lower(), "data": {"content": t}} for r, t in TALK]},
    "pairs": {"messages": TALK},
}
TEXTS = {
    "transcript": "Summarise:\nAgent: And the CVV?\nCustomer: 737\nAgent: How many?\nCustomer: 250",
    "timed": "[00:01] Speaker 1: And the CVV?\n[00:04] Speaker 2: 737\n[00:09] Speaker 1: How many?\nSpeaker 2: 250",
    "korean": "상담원: 인증번호를 알려주세요\n고객: 737이요\n상담원: 몇 개 필요하세요?\n고객: 250",
    "repr": repr([{"role": role, "content": text} for role, text in TALK]),
    "classes": ", ".join(f"{KINDS[role]}Message(content={text!r})" for role, text in TALK),
    "template": "".join(f"<|im_start|>{role}\n{text}<|im_end|>\n" for role, text in TALK),
}


def check(masked):
    text = types(str(masked))
    assert "737" not in text
    assert "<SECRET>" in text
    assert "250" in text


@pytest.mark.parametrize("indent", [None, 40], ids=["whole", "split"])
@pytest.mark.parametrize("dialect", COPIES)
def test_every_dialects_json(dialect, indent):
    check(mask_value(json.dumps(COPIES[dialect], indent=indent), key="input.value"))


@pytest.mark.parametrize("form", TEXTS)
def test_plain_transcripts(form):
    check(mask_value(TEXTS[form]))


def test_messages_as_maps():
    check(mask_value(COPIES["anthropic"]))


@pytest.mark.parametrize("prefix", ["llm.input_messages.{}.message.", "gen_ai.prompt.{}."])
def test_flat_keys_in_any_order(prefix):
    numbered = reversed(list(enumerate(TALK, 8)))
    check(
        mask_attributes({prefix.format(at) + k: v for at, (r, t) in numbered for k, v in (("content", t), ("role", r))})
    )


def test_one_event_a_message():
    span = otlp.span()
    for role, text in TALK:
        add_pairs(span.events.add(name=f"gen_ai.{role}.message").attributes, {"content": text})

    check([otlp.attributes(event) for event in mask_span(span).events])


@pytest.mark.parametrize(
    "record",
    [
        lambda role, text: otlp.logs({"content": text}, event_name=f"gen_ai.{role}.message"),
        lambda role, text: otlp.logs(text, {"role": role}),
        lambda role, text: otlp.logs(json.dumps({"role": role, "content": text})),
        lambda role, text: otlp.logs(f"{role}: {text}"),
    ],
)
def test_one_log_record_a_message(record):
    request = record(*TALK[0])
    request.resource_logs[0].scope_logs[0].log_records.extend(next(LOGS.items(record(*each))) for each in TALK[1:])

    check([read(each.body) for each in LOGS.items(mask(request))])


def test_a_tools_result_is_no_reply():
    result = {"role": "user", "content": [{"type": "tool_result", "content": "404"}]}

    assert "404" in mask_value(json.dumps([{"role": "assistant", "content": PIN}, result]))


def test_a_resent_history_is_read_once_and_a_reply_again_under_another_question(monkeypatch):
    padding = "Thank you for waiting. " * 30
    history = [padding + PIN, "5521", padding + "Which room?", "1206"]
    mask_value(json.dumps(messages(*history)))
    read_texts, string = [], Reader.string
    monkeypatch.setattr(Reader, "string", lambda *each: read_texts.append(each[1]) or string(*each))

    mask_value(json.dumps(messages(*history, "Done?", "Yes")))

    assert not set(history) & set(read_texts)
    assert last_reply(padding + PIN, "1206") == "<SECRET>"


@pytest.mark.parametrize("half", ["\ud83d", r"\ud83d", r"\ude00"], ids=["raw", "escaped high", "escaped low"])
def test_half_an_emoji_in_a_question_or_reply_loses_no_text(half):
    masked = mask_value(json.dumps(messages(f"Hi {half}! What is your PIN?", f"4821 {half} thanks")))

    said = [types(message["parts"][0]["content"]) for message in json.loads(masked)]
    assert said == [f"Hi {half}! What is your PIN?", f"<SECRET> {half} thanks"]
