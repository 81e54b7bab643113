"""What holds for any input."""

import json
import sys

import pytest
from hypothesis import given
from hypothesis import strategies as st

from spansieve_model.cache import Budget, Cache
from spansieve_model.shorten import shorten
from spansieve_model.signals import LOGS, TRACES
from support import captures, otlp
from support.masking import CARD, EMAIL, mask, mask_value, masker, opened

# Each planted value, and the pieces of it that must not be left.
PLANTED = {EMAIL: ("ingrid", "solvang"), "4539 1882 0674 3150": ("4539 1", "1882", "4 3150"), CARD: (CARD[:7],)}
texts = st.text(st.sampled_from([*'"\\/\n\t {}[]:,<>%u한é😀\ud83d', "x"]), max_size=20) | st.just("lorem ipsum " * 50)
scalars = st.none() | st.booleans() | st.integers() | st.floats() | texts | st.sampled_from([*PLANTED, int(CARD)])
keys = texts | st.sampled_from(["email", "password", "name", "value", "messages", "user_id", EMAIL])
styles = st.fixed_dictionaries(
    {"ensure_ascii": st.booleans(), "indent": st.sampled_from([None, 1]), "separators": st.sampled_from([None, ",:"])}
)


def dump(value, style):
    return json.dumps(value, **style).encode(errors="backslashreplace").decode()


values = st.recursive(
    scalars,
    lambda inner: (
        st.lists(inner, max_size=4) | st.dictionaries(keys, inner, max_size=4) | st.builds(dump, inner, styles)
    ),
    max_leaves=12,
)
documents = st.builds(dump, st.lists(values, max_size=4) | st.dictionaries(keys, values, max_size=4), styles)


@st.composite
def plantings(draw):
    """A value among other text, some levels deep in JSON, with some of its characters escaped."""
    planted = draw(st.sampled_from(list(PLANTED)))
    hidden = draw(st.sets(st.integers(0, len(planted) - 1), max_size=4))
    spelled = "".join(f"\\u{ord(each):04x}" if at in hidden else each for at, each in enumerate(planted))
    before, after = (json.dumps(draw(texts))[1:-1] for _ in range(2))
    gap = draw(st.sampled_from([" ", "\\n", "\\t"]))
    text = f'{{"pad": "{"." * draw(st.integers(0, 300))}", "text": "{before}{gap}{spelled}{gap}{after}"}}'
    for _ in range(draw(st.integers(0, 3))):
        text = dump(draw(st.sampled_from([[text], {"arguments": text}, [{"a": [text, 1]}]])), draw(styles))
    return planted, text


def shape(value):
    if isinstance(value, dict):
        return [shape(item) for item in value.values()]
    return [shape(item) for item in value] if isinstance(value, list) else None


@given(documents)
def test_json_in_is_json_of_the_same_shape_out(document):
    assert shape(json.loads(mask_value(document))) == shape(json.loads(document))


@given(plantings())
def test_a_planted_value_never_survives(planting):
    planted, text = planting

    masked = opened(mask_value(text))

    assert not any(piece in str(masked) for piece in PLANTED[planted])
    assert shape(masked) == shape(opened(text))


@given(plantings())
def test_no_part_of_a_planted_value_survives_a_cut(planting):
    planted, text = planting
    using = masker(mask={"value_bytes": 256})
    for padding in range(0, 60, 7):
        masked = mask_value(" " * padding + text, using)

        assert len(masked.encode()) <= 256
        assert not any(piece in str(opened(json.loads(masked))) for piece in PLANTED[planted])
        assert mask_value(masked, using) == masked


@pytest.mark.parametrize("planted", PLANTED)
def test_free_text_is_never_cut_inside_a_value(planted):
    for offset in range(170, 260):
        masked = mask_value(
            f"{'é' * (offset // 2)}{'-' * (offset % 2)} {planted} {'z' * 99}", masker(mask={"value_bytes": 256})
        )

        assert masked.endswith("<CUT>")
        assert not any(piece in masked for piece in PLANTED[planted])


@given(documents, st.integers(16, 300))
def test_shortened_json_is_json(document, size):
    short = shorten(document, size)

    assert len(short.encode()) <= size
    assert short == document or "<CUT>" in short
    json.loads(short)


@given(documents, st.integers(0, 400))
def test_a_second_pass_changes_nothing(document, end):
    for text in (document, document[:end], f"got {document}"):
        masked = mask_value(text)

        assert mask_value(masked) == masked


@pytest.mark.parametrize(
    "text", [f"{CARD}--passworddata:image/png;base64,AAAA", "\\u0040" + "iVBORw0KGgo" * 40], ids=["data URI", "bare"]
)
def test_a_blob_that_masking_lays_bare_goes_in_the_same_pass(text):
    masked = mask_value(text)

    assert "<BLOB:" in masked
    assert mask_value(masked) == masked


@given(st.lists(st.lists(documents, min_size=1, max_size=3), min_size=1, max_size=3))
def test_the_result_depends_on_neither_cache_nor_batch(groups):
    spans = [otlp.span("span", {f"app.{at}": text for at, text in enumerate(group)}) for group in groups]
    together = otlp.by_id(mask(otlp.traces(*spans)))

    for cache_mb in (0, 0.05):
        alone = [mask(otlp.traces(span), masker(mask={"cache_mb": cache_mb})) for span in reversed(spans)]
        assert otlp.by_id(*alone) == together


@pytest.mark.parametrize("content", ["mask", "hash", "drop", {"tool_results": "hash"}], ids=str)
def test_a_second_pass_over_real_captures_changes_nothing(content):
    using = masker(names="fast", content=content)
    for emitter in captures.EMITTERS:
        for request in [*captures.requests(emitter, TRACES.name), *captures.requests(emitter, LOGS.name)]:
            once = mask(request, using)

            assert mask(once, using) == once


def test_the_cache_stays_within_its_bytes_and_keeps_what_is_used():
    cache, text = Cache(Budget(100_000)), "x" * 1000
    cache.put("hot", text, sys.getsizeof(text))
    for number in range(1000):
        cache.put(number, text, sys.getsizeof(text))
        assert cache.get("hot")

    assert 20 < sum(cache.get(number) is not None for number in reversed(range(1000))) < 100


@pytest.mark.parametrize(("entries", "least_share"), [(900, 1), (1100, 0.7), (2000, 0.2)])
def test_entries_that_take_turns_hit_less_and_less_as_they_outgrow_the_cache(entries, least_share):
    cache, hits = Cache(Budget(1_000_000)), 0
    for turn in range(6):
        for number in range(entries):
            if cache.get(number):
                hits += turn == 5
            else:
                cache.put(number, True, 720)

    assert hits >= least_share * entries
