"""Text in a language with no tagger is never passed on in silence."""

import json
import re

import pytest

from spansieve_model.placeholders import is_hashed
from support import otlp
from support.masking import EMAIL, mask_attributes, masker, types
from support.sidecar import Backend, serving, wait

RUSSIAN, ITALIAN = "Где мой заказ?", "Vorrei sapere quando arriva il mio ordine"
AS_IT_IS = {"other_languages": "mask"}
MARK = "spansieve.pii.unread"


def test_it_is_marked_and_counted_by_script_on_every_span_that_holds_it():
    # The later spans find the same words in the caches.
    sent = [{"a": json.dumps({"note": RUSSIAN, "number": n}), "b": f"{ITALIAN}, {EMAIL}"} for n in range(3)]
    with (
        Backend() as backend,
        serving("--export", backend.url, config={"names": "fast", "detect": AS_IT_IS}) as sidecar,
    ):
        sidecar.send(*(otlp.traces(otlp.span("span", each)) for each in sent))
        wait(lambda: len(backend.spans()) == 3)
        counts = [sidecar.metrics()("spansieve_unread_records_total", script=each) for each in ("cyrillic", "latin")]

    assert counts == [3, 3]
    for raw, masked in zip(sent, map(otlp.attributes, backend.spans()), strict=True):
        assert (masked["a"], types(masked["b"])) == (raw["a"], f"{ITALIAN}, <EMAIL_ADDRESS>")
        assert masked[MARK] == "cyrillic,latin"
        assert mask_attributes(masked, masker(names="fast", detect=AS_IT_IS)) == masked


@pytest.mark.parametrize(
    "text", ["Where is it?", "Wo ist mein Paket?", "返品したいです", "배송 언제 와요?", "α + β = 1"]
)
def test_a_language_with_a_folder_is_not(text):
    assert mask_attributes({"a": text}, masker(names="fast", detect={"other_languages": "hash"})) == {"a": text}


@pytest.mark.parametrize("name", ["สมชาย ใจดี", "राहुल शर्मा", "محمد العلي", "דוד כהן", "ивана петрова"])
def test_by_default_a_script_that_no_tagger_reads_is_hashed_where_it_stands(name):
    using = masker(names="fast")

    masked = mask_attributes({"a": f"Refund order 4711 for {name}, please. {ITALIAN}"}, using)

    before, hashed, after = re.split("(<.*>)", masked["a"])
    assert (before, after) == ("Refund order 4711 for ", f", please. {ITALIAN}")
    assert is_hashed(hashed)
    assert mask_attributes(masked, using)["a"] == masked["a"]


def test_a_language_left_out_is():
    assert mask_attributes({"a": "返品したいです"}, masker(names="fast", detect={"languages": ["de"]}))[MARK] == "han"


def test_a_setting_hashes_it_and_keeps_the_rest_of_the_conversation():
    using = masker(names="fast", detect={"other_languages": "hash"})
    messages = [otlp.message("user", RUSSIAN), otlp.message("assistant", "It left today.")]
    masked = mask_attributes({"gen_ai.input.messages": json.dumps(messages)}, using)
    question, answer = (each["parts"][0]["content"] for each in json.loads(masked["gen_ai.input.messages"]))
    assert is_hashed(question)
    assert (answer, masked[MARK]) == ("It left today.", "cyrillic")
    assert mask_attributes(masked, using) == masked


def test_it_is_hashed_in_the_chunks_of_a_stream_too():
    chunks = [{"choices": [{"delta": {"content": piece}}]} for piece in ("Где мой", " заказ", "?")]
    masked = mask_attributes(
        {"a": json.dumps(chunks, ensure_ascii=False)}, masker(names="fast", detect={"other_languages": "hash"})
    )["a"]
    assert masked.isascii()
    assert len(json.loads(masked)) == 3
