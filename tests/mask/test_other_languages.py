"""Text in a language with no tagger is never passed on in silence."""

import json

import pytest

from spansieve.config.counters import Count, Counters
from spansieve.config.keys import Key
from spansieve.config.settings import Settings
from spansieve.detect.detector import Detector
from spansieve.mask.masker import Masker
from spansieve_model.placeholders import is_hashed
from support import otlp
from support.masking import EMAIL, mask_attributes, types

RUSSIAN, ITALIAN = "Где мой заказ?", "Vorrei sapere quando arriva il mio ordine"
MARK = "spansieve.pii.unread"


def masker(counters=None, **detect):
    settings = Settings(names="fast", detect=detect)
    return Masker(settings, Key(otlp.KEY), counters or Counters(), Detector(settings))


def test_it_is_marked_and_counted_by_script_on_every_span_that_holds_it():
    counters = Counters()
    using = masker(counters)
    for number in range(3):  # the later spans find the same words in the caches
        sent = {"a": json.dumps({"note": RUSSIAN, "number": number}), "b": f"{ITALIAN}, {EMAIL}"}
        masked = mask_attributes(sent, using)
        assert (masked["a"], types(masked["b"])) == (sent["a"], f"{ITALIAN}, <EMAIL_ADDRESS>")
        assert masked[MARK] == "cyrillic,latin"
    counts = counters.drain()
    assert (counts[Count.UNREAD, "cyrillic"], counts[Count.UNREAD, "latin"]) == (3, 3)
    assert mask_attributes(masked, using) == masked


@pytest.mark.parametrize(
    "text", ["Where is it?", "Wo ist mein Paket?", "返品したいです", "배송 언제 와요?", "α + β = 1"]
)
def test_a_language_with_a_folder_is_not(text):
    assert mask_attributes({"a": text}, masker(other_languages="hash")) == {"a": text}


def test_a_language_left_out_is():
    assert mask_attributes({"a": "返品したいです"}, masker(languages=["de"]))[MARK] == "han"


def test_a_setting_hashes_it_and_keeps_the_rest_of_the_conversation():
    using = masker(other_languages="hash")
    messages = [otlp.message("user", RUSSIAN), otlp.message("assistant", "It left today.")]
    masked = mask_attributes({"gen_ai.input.messages": json.dumps(messages)}, using)
    question, answer = (each["parts"][0]["content"] for each in json.loads(masked["gen_ai.input.messages"]))
    assert is_hashed(question)
    assert (answer, masked[MARK]) == ("It left today.", "cyrillic")
    assert mask_attributes(masked, using) == masked


def test_it_is_hashed_in_the_pieces_of_a_stream_too():
    chunks = [{"choices": [{"delta": {"content": piece}}]} for piece in ("Где мой", " заказ", "?")]
    masked = mask_attributes({"a": json.dumps(chunks, ensure_ascii=False)}, masker(other_languages="hash"))["a"]
    assert masked.isascii()
    assert len(json.loads(masked)) == 3
