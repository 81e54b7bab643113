import json

from hypothesis import given
from hypothesis import strategies as st

from spansieve.checks.phrases import all_languages
from spansieve.checks.phrases.language import CheckPhrases
from spansieve.score import Call
from spansieve_model import Record
from support import otlp

KEYS = ("gen_ai.system_instructions", "gen_ai.input.messages", "gen_ai.output.messages")
WORDS = st.sampled_from(["role", "parts", "type", "content", "text", "user", "tool_call"])
JSON = st.recursive(st.none() | WORDS, lambda inner: st.lists(inner) | st.dictionaries(WORDS, inner), max_leaves=12)


def read(*values):
    attributes = {key: json.dumps(value) for key, value in zip(KEYS, values, strict=True)}
    return Call(Record(otlp.span(attributes=attributes)))


def test_parts_come_in_order_with_their_roles_and_content():
    asked = {"type": "tool_call", "name": "refund", "arguments": {"order": 7}}
    said = read(
        [{"type": "text", "content": "Be brief."}],
        [
            {"role": "user", "parts": [{"type": "text", "content": "Refund me."}]},
            {"role": "tool", "parts": [{"type": "tool_call_response", "response": "paid"}]},
        ],
        [{"role": "assistant", "parts": [{"type": "text", "content": "One moment."}, asked]}],
    )
    given = [(part.role, part.content) for part in said.given]
    assert given == [("system", "Be brief."), ("user", "Refund me."), ("tool", "paid")]
    assert (said.input, said.output, said.tool_calls) == ("Refund me.", "One moment.", [asked])


@given(JSON)
def test_any_shape_can_be_read(value):
    said = read(value, value, value)
    assert isinstance(said.input + said.output, str)
    assert all(isinstance(part.fields, dict) for part in said.given + said.made if part.type is not None)


def test_a_language_with_no_phrases_for_a_topic_matches_nothing(monkeypatch):
    monkeypatch.setattr(all_languages, "LANGUAGES", (CheckPhrases(), CheckPhrases(refusal="nein")))
    refusal, courtesy = (
        all_languages.Pattern(lambda each: each.refusal),
        all_languages.Pattern(lambda each: each.courtesy),
    )
    assert (refusal.found_in("nein"), refusal.found_in("ja"), courtesy.found_in("ja")) == (True, False, False)
