"""Pieces never leave in a form that joins into a personal value."""

import json
import re
from itertools import pairwise

import pytest
from hypothesis import given
from hypothesis import strategies as st

from spansieve_model.signals import LOGS
from spansieve_model.values import add_pairs, read
from support import otlp
from support.masking import EMAIL, mask, mask_attributes, mask_span, mask_value, types
from support.sidecar import sieve, signal_of

TEXT = f'I will call 415-555-0137 about "card" 4539 1882 0674 3150, or write to {EMAIL} today.'
MASKED = 'I will call <PHONE_NUMBER> about "card" <CREDIT_CARD>, or write to <EMAIL_ADDRESS> today.'
DETAILS = "gen_ai.client.inference.operation.details"
PIECES = re.findall(".{1,4}", TEXT)


def chunk(piece, index=0):
    return {"id": "c1", "choices": [{"index": index, "delta": {"content": piece}}]}


def content(text):
    return json.loads(text)["choices"][0]["delta"]["content"]


# How a chunk is written as an event, and read back.
EVENTS = {
    "mlflow": ("mlflow.chunk.item.{}", lambda piece: json.dumps(chunk(piece)), content),
    "bare": ("new_token", str, str),
    "unnamed": ("message", str, str),
    "sse": ("stream", lambda piece: f"data: {json.dumps(chunk(piece))}\n\n", lambda text: content(text[6:])),
    "repr": ("chunk", lambda piece: f"AIMessageChunk(content={piece!r})", lambda text: text[24:-2]),
}


def streamed(form, pieces, attributes=None):
    name, write, read_back = EVENTS[form]
    span = otlp.span("chat", attributes)
    for at, piece in enumerate(pieces):
        add_pairs(span.events.add(name=name.format(at), time_unix_nano=at).attributes, {"value": write(piece)})
    masked = mask_span(span)
    assert [event.time_unix_nano for event in masked.events] == list(range(len(pieces)))
    assert mask_span(masked) == masked
    return types("".join(read_back(otlp.attributes(event)["value"]) for event in masked.events))


@pytest.mark.parametrize("form", EVENTS)
@given(cuts=st.sets(st.integers(1, len(TEXT) - 1), min_size=4, max_size=30))
def test_events_join_into_the_masked_text(form, cuts):
    places = [0, *sorted(cuts), len(TEXT)]
    joined = streamed(form, [TEXT[start:end] for start, end in pairwise(places)])

    assert re.sub(r"<\w+>", "", joined).strip(" .") == re.sub(r"<\w+>", "", MASKED).strip(" .")


def test_a_value_that_only_the_span_gives_away_goes_from_the_chunks():
    assert streamed("mlflow", ["Try pl", "umtr", "ee now"], {"password": "plumtree"}) == "Try <SECRET> now"


def test_streamed_arguments_are_read_by_their_fields():
    pieces = re.findall(".{1,3}", '{"pin": "8841", "plan": "gold"}')

    assert streamed("mlflow", pieces) == '{"pin": "<SECRET>", "plan": "gold"}'


def test_choices_are_joined_apart():
    chunks = [each for piece in PIECES for each in (chunk(piece), chunk("la", index=1))]

    masked = json.loads(mask_value(json.dumps(chunks)))

    assert types("".join(each["choices"][0]["delta"]["content"] for each in masked[::2])) == MASKED


def test_server_sent_events():
    text = "".join(f"event: delta\ndata: {json.dumps(chunk(piece))}\n\n" for piece in PIECES) + "data: [DONE]"

    assert types("".join(map(content, re.findall("data: ({.*)", mask_value(text))))) == MASKED


def test_lists_of_tokens_and_words():
    words = [{"word": word, "start": at + 0.5} for at, word in enumerate(TEXT.split())]

    assert types("".join(mask_value(PIECES))) == MASKED
    assert types("".join(json.loads(mask_value(json.dumps({"output": PIECES})))["output"])) == MASKED
    for masked in (mask_value(words), json.loads(mask_value(json.dumps(words)))):
        assert types(" ".join(each["word"] for each in masked)).replace("   ", "") == MASKED
        assert [each["start"] for each in masked] == [each["start"] for each in words]


def test_a_tokens_bytes_and_runners_up_go_with_it():
    tokens = [{"token": piece, "logprob": -0.5, "bytes": list(piece.encode())} for piece in PIECES]
    masked = json.loads(mask_value(json.dumps({"content": [each | {"top_logprobs": [each]} for each in tokens]})))

    for each in (masked["content"], [token["top_logprobs"][0] for token in masked["content"]]):
        for joined in (
            "".join(token["token"] for token in each),
            str(b"".join(bytes(token["bytes"]) for token in each)),
        ):
            assert not re.search("0137|1882|olva", types(joined))
            assert "I will call" in joined


@pytest.mark.parametrize(
    "record",
    [
        lambda piece: otlp.logs(piece, event_name="llm.stream.chunk"),
        lambda piece: otlp.logs("new_token", {"token": piece}),
        lambda piece: otlp.logs(json.dumps(chunk(piece))),
        lambda piece: otlp.logs(chunk(piece)),
        lambda piece: otlp.logs(f"Received chunk: {piece!r}"),
    ],
)
def test_a_logged_chunk_loses_its_text_even_alone_in_its_request(record):
    masked = mask(record("0137"))

    assert "0137" not in str(masked)
    assert mask(masked) == masked


def test_bare_chunks_in_one_request_of_logs():
    request = otlp.logs(PIECES[0])
    request.resource_logs[0].scope_logs[0].log_records.extend(next(LOGS.items(otlp.logs(each))) for each in PIECES[1:])

    assert types("".join(read(each.body) for each in LOGS.items(mask(request)))) == MASKED


@pytest.mark.parametrize("value", [["4155", "550137", "gold"], "token: expired", '[{"text": "a"}, {"text": "b"}]'])
def test_what_is_no_stream_stays(value):
    assert read(next(LOGS.items(mask(otlp.logs(value)))).body) == value


# How a chunk is written as a message or a part of an answer.
ANSWERS = {
    "Gemini CLI": lambda pieces: [otlp.message("system", each) | {"finish_reason": "stop"} for each in pieces],
    "messages": lambda pieces: [{"role": "assistant", "content": each} for each in pieces],
    "parts": lambda pieces: [{"role": "model", "parts": [{"text": each} for each in pieces]}],
    "responses": lambda pieces: [
        {"candidates": [{"content": {"role": "model", "parts": [{"text": each}]}, "index": 0}]} for each in pieces
    ],
}


def said(text):
    return "".join(json.loads(each) for each in re.findall(r'"(?:content|text)": ?("(?:[^"\\]|\\.)*")', text))


@pytest.mark.parametrize("form", ANSWERS)
@pytest.mark.parametrize("size", [13, 40, 250])
@pytest.mark.parametrize("before", [[], [otlp.message("user", "Well?")]], ids=["alone", "in a history"])
def test_an_answer_with_a_message_or_part_for_each_chunk(form, size, before):
    pieces = re.findall(f".{{1,{size}}}", f"{TEXT} " * 12)

    masked = mask_value(json.dumps(before + ANSWERS[form](pieces)), key="gen_ai.output.messages")

    assert types(said(masked)) == "Well?" * len(before) + f"{MASKED} " * 12
    assert len(json.loads(masked)) == len(before + ANSWERS[form](pieces))
    assert mask_value(masked) == masked


@pytest.mark.parametrize("as_log", [False, True])
def test_such_an_answer_sent_as_a_structured_value(as_log):
    sent = {"gen_ai.operation.name": "chat", "gen_ai.output.messages": ANSWERS["Gemini CLI"](PIECES)}
    request = otlp.logs("call", sent, event_name=DETAILS) if as_log else otlp.traces(otlp.span("chat", sent))

    answers = [
        otlp.attributes(each).get("gen_ai.output.messages")
        for out in sieve(request)
        for each in signal_of(out).items(out)
    ]

    assert {types(said(each if isinstance(each, str) else json.dumps(each))) for each in answers if each} == {MASKED}


@pytest.mark.parametrize(
    "key",
    [
        "gen_ai.completion.{}.content",
        "llm.output_messages.{}.message.content",
        "llm.output_messages.0.message.contents.{}.message_content.text",
    ],
)
def test_such_an_answer_spread_over_attributes(key):
    sent = {key.format(at): piece for at, piece in enumerate(PIECES)}

    masked = mask_attributes(sent)

    assert types("".join(masked[key] for key in sent)) == MASKED


def test_separate_turns_and_parts_of_other_types_are_not_joined():
    padding = "There is nothing more to say about it. "
    ends, starts = f"{padding}Room 415-555", f"-0137 degrees. {padding}"
    parts = [{"type": "reasoning", "content": ends}, {"type": "text", "content": starts}]
    turns = [otlp.message("assistant", ends), otlp.message("user", padding), otlp.message("assistant", starts)]

    for messages in (turns, [{"role": "assistant", "parts": parts}]):
        assert mask_value(json.dumps(messages)) == json.dumps(messages)


@pytest.mark.parametrize(("name", "key"), [("llm.chunk", "chunk.content"), ("stream.token", "token")])
def test_a_span_that_is_one_chunk_loses_its_text(name, key):
    sent = [otlp.traces(otlp.span(name, {"chunk.index": 1, key: piece})) for piece in ("4539 ", "1882 ", "0674")]

    found = [otlp.attributes(span) for each in sieve(*sent) for span in signal_of(each).items(each)]

    assert found == [{"chunk.index": 1, key: "<CUT>"}] * 3


def test_a_span_that_splits_a_document_keeps_its_text():
    text = "Refunds take five days. " * 10

    [out] = sieve(otlp.traces(otlp.span("index.chunk", {"text": text})))

    assert [otlp.attributes(span) for span in signal_of(out).items(out)] == [{"text": text}]
