"""No type of value survives in any place, in any part of a record, with the name taggers on."""

import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from spansieve.detect.finding import BUILT_IN_TYPES, SPECIAL_CATEGORIES
from spansieve_model import Kind
from spansieve_model.signals import LOGS, TRACES
from spansieve_model.values import add_pairs, read
from support import otlp
from support.masking import mask, mask_value, masker
from support.planted import PLACES, VALUES, readable

PLANTINGS = [(each, text) for each in VALUES for place in PLACES.values() if (text := place(each))]


def test_every_type_is_planted():
    assert {each.type for each in VALUES} == BUILT_IN_TYPES - SPECIAL_CATEGORIES


@pytest.mark.parametrize("place", PLACES)
def test_every_value_goes_from_every_place_in_one_pass(place):
    using = masker(names="fast")
    texts = {each: text for each in VALUES if (text := PLACES[place](each))}
    masked = {each: mask_value(text, using) for each, text in texts.items()}

    assert all(each.core in readable(text) for each, text in texts.items())
    assert [text for each, text in masked.items() if each.core in readable(text)] == []
    assert [text for text in masked.values() if mask_value(text, using) != text] == []


def carried(text, part):
    if part == "log":
        return otlp.logs(text)
    span = otlp.span("span", {"app.value": text} if part == "attribute" else {})
    if part == "status":
        span.status.message = text
    elif part != "attribute":
        add_pairs((span.events.add() if part == "event" else span.links.add()).attributes, {"app.value": text})
    return otlp.traces(span)


def texts_of(request):
    if isinstance(request, LOGS.request):
        return [read(next(LOGS.items(request)).body) or ""]
    span = next(TRACES.items(request))
    holders = [span, *span.events, *span.links]
    return [span.status.message, *(otlp.attributes(holder).get("app.value", "") for holder in holders)]


@given(
    planting=st.sampled_from(PLANTINGS),
    wrappers=st.lists(st.sampled_from(["result", "history"]), max_size=2),
    part=st.sampled_from(["attribute", "event", "link", "status", "log"]),
    content=st.sampled_from(["mask", "mask", "hash", "drop"]),
    kind=st.sampled_from([Kind.MODEL, Kind.NOT_LLM]),
)
def test_nor_does_it_survive_nested_in_any_part_or_mode(planting, wrappers, part, content, kind):
    planted, text = planting
    for wrapper in wrappers:
        history = [otlp.message("system", "Be brief. " * 60), {"role": "tool", "content": text}]
        text = json.dumps(history if wrapper == "history" else {"result": text})

    masked = mask(carried(text, part), masker(names="fast", content=content), kind)

    assert planted.core not in readable("\n".join(texts_of(masked)))
