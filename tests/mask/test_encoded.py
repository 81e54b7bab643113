"""Numbers that encode content become blobs, and ordinary numbers stay."""

import base64
import json
import random
import re
import time

import pytest

from support import otlp
from support.masking import EMAIL, mask_attributes, mask_value, masker, opened, types
from support.sidecar import sieve

RNG = random.Random(0)
PICTURE = b"\x89PNG\r\n\x1a\n" + RNG.randbytes(192)
TOKENS = [RNG.choice([11, 13, 279, 323, RNG.randrange(100_000)]) for _ in range(40)]
SHORT = [5159, 836, 374, 43881]
VECTOR = [RNG.gauss(0, 0.05) for _ in range(384)]
BLOB = re.compile(r"<BLOB:([^:]+:\d+):[0-9a-f]{12}>")

ENCODED = {
    "token ids": (TOKENS, "application/x-token-ids:40"),
    "vector": (VECTOR, "application/x-embedding:384"),
    "bytes": (list(PICTURE), "image/png:200"),
    "signed bytes": ([each - 256 * (each > 127) for each in PICTURE], "image/png:200"),
    "typed array": ({str(at): each for at, each in enumerate(PICTURE)}, "image/png:200"),
    "a short text": (list(EMAIL.encode()), f"application/octet-stream:{len(EMAIL)}"),
}
WRAPPERS = {
    "structured": lambda value: value,
    "JSON": json.dumps,
    "indented": lambda value: json.dumps(value, indent=2),
    "JSON in JSON": lambda value: json.dumps([json.dumps(value, separators=(",", ":"))]),
}


def blobs(value):
    return BLOB.findall(str(value))


@pytest.mark.parametrize("wrapper", WRAPPERS)
@pytest.mark.parametrize("kind", ENCODED)
def test_in_json_and_in_structured_values(kind, wrapper):
    numbers, expected = ENCODED[kind]
    wrap, blob = WRAPPERS[wrapper], mask_value(numbers)

    masked = mask_value(wrap({"a": numbers, "b": [numbers, numbers], "to": EMAIL, "n": [3, 1]}))

    assert blobs(blob) == [expected]
    assert opened(masked) == opened(wrap({"a": blob, "b": [blob, blob], "to": mask_value(EMAIL), "n": [3, 1]}))
    assert mask_value(masked) == masked


@pytest.mark.parametrize("kind", ENCODED)
def test_in_a_sentence(kind):
    numbers, expected = ENCODED[kind]
    blob = mask_value(numbers)

    assert blobs(blob) == [expected]
    assert mask_value(f"Got Reply(body={numbers!r}) today") == f"Got Reply(body={blob}) today"
    assert mask_value(f"Got {json.dumps({'a': numbers})} today") == f"Got {json.dumps({'a': blob})} today"


@pytest.mark.parametrize(
    ("key", "sent"),
    [
        ("input.value", json.dumps({"input": [SHORT], "model": "text-embedding-3-small"})),
        ("input.value", json.dumps(SHORT)),
        ("app.prompt", [SHORT]),
        ("app.reply", {"prompt_token_ids": SHORT}),
        ("app.log", f"create(input={[SHORT]})"),
        ("app.log", f"sent {{'input_ids': tensor({[SHORT]})}}"),
    ],
)
def test_a_few_token_ids_are_known_by_their_label(key, sent):
    masked = mask_value(sent, key=key)

    assert blobs(masked) == ["application/x-token-ids:4"]
    assert mask_value(masked, key=key) == masked


def test_every_row_of_a_printed_batch_has_its_label():
    assert len(blobs(mask_value(f"create(input={[SHORT, SHORT[:2], SHORT[:1]]}, shape=[3, 4])"))) == 3


@pytest.mark.parametrize("sent", [SHORT, str(SHORT), json.dumps([otlp.message("user", str(SHORT))])])
def test_an_embeddings_call_loses_any_token_ids_and_keeps_its_cost(sent):
    call = {"gen_ai.operation.name": "embeddings", "gen_ai.provider.name": "openai", "app.shape": [1, 1536]}
    call |= {"gen_ai.request.model": "text-embedding-3-small", "gen_ai.usage.input_tokens": 1000}
    span = otlp.span("embed", call | {"gen_ai.prompt.0.content": sent})

    masked = otlp.attributes(otlp.by_id(*sieve(otlp.traces(span)))[span.span_id])

    assert "43881" not in str(masked) and blobs(masked) == ["application/x-token-ids:4"]
    assert masked.items() >= call.items() and masked["spansieve.cost.usd"] > 0
    assert mask_attributes({"gen_ai.prompt.0.content": sent}) == {"gen_ai.prompt.0.content": sent}


@pytest.mark.parametrize("wrapper", WRAPPERS)
def test_a_short_node_buffer(wrapper):
    assert blobs(mask_value(WRAPPERS[wrapper]({"type": "Buffer", "data": [52, 56, 50, 49]})))


def xxd(data):
    rows = [data[at : at + 16] for at in range(0, len(data), 16)]
    readable = [re.sub("[^ -~]", ".", row.decode("latin-1")) for row in rows]
    return "\n".join(f"{at * 16:08x}: {row.hex(' ', -2):39}  {readable[at]}" for at, row in enumerate(rows))


@pytest.mark.parametrize(
    ("written", "around"),
    [
        (repr(PICTURE), "b'{}'"),
        (PICTURE.hex(), "{}"),
        (PICTURE.hex(" "), "{}"),
        (f"<Buffer {PICTURE.hex(' ')}>", "<Buffer {}>"),
        (", ".join(f"0x{each:02X}" for each in PICTURE), "{}"),
        (xxd(PICTURE), "{}"),
    ],
    ids=["repr", "hex", "spaced", "Node", "C", "xxd"],
)
def test_a_file_has_one_placeholder_however_it_is_written(written, around):
    expected = f"read:\n{around.format(mask_value(base64.b64encode(PICTURE).decode()))}\nok"

    assert mask_value(f"read:\n{written}\nok") == expected
    assert json.loads(mask_value(json.dumps({"a": f"read:\n{written}\nok"}))) == {"a": expected}
    assert mask_value(expected) == expected


@pytest.mark.parametrize("limit", [300, 301])
def test_a_hex_dump_that_the_size_limit_cuts_goes_too(limit):
    assert BLOB.sub("", mask_value(PICTURE.hex(), masker(mask={"value_bytes": limit}))) == "<CUT>"


def test_the_repr_of_a_text_stays_readable():
    assert types(mask_value(str(f"안녕하세요 {EMAIL}".encode()))).endswith("\\x94 <EMAIL_ADDRESS>'")


@pytest.mark.parametrize(
    "numbers",
    [
        [0.91, 0.87, -0.12],
        [1, 3, 224, 224],
        [85, 92, 78, 99, 100, 64, 71, 88, 93, 97, 98, 46],
        [[1, 20417, 3], [2, 20418, 120]],
        [5 * step**3 for step in range(40)],
        [RNG.randrange(20_000, 30_000) for _ in range(50)],
        [RNG.randrange(101) for _ in range(100)],
        [round(RNG.random(), 3) for _ in range(100)],
        {"0": 34, "1": 55},
    ],
    ids=["scores", "shape", "marks", "rows", "bounds", "ids", "percentages", "probabilities", "column"],
)
def test_ordinary_numbers_stay(numbers):
    for sent in (numbers, json.dumps({"values": numbers}), f"Input: {numbers}"):
        assert mask_value(sent) == sent


@pytest.mark.parametrize("kind", ["token ids", "vector", "bytes", "typed array"])
@pytest.mark.parametrize("limit", [901, 902, 903, 1000])
def test_a_list_that_the_size_limit_cuts_goes_too(kind, limit):
    numbers, _ = ENCODED[kind]
    policy = masker(mask={"value_bytes": limit})

    masked = mask_value(json.dumps({"a": numbers * 9 if isinstance(numbers, list) else numbers}), policy)

    assert len(blobs(json.loads(masked))) == 1 and len(masked) < 100
    assert mask_value(masked, policy) == masked


@pytest.mark.parametrize("seed", range(40))
def test_json_stays_valid_and_a_second_pass_changes_nothing(seed):
    rng = random.Random(seed)

    def value(depth):
        if depth and rng.random() < 0.7:
            members = {rng.choice(["input", "data", "0", "1", "vector"]): value(depth - 1) for _ in range(3)}
            return rng.choice([members, list(members.values()), json.dumps(members), f"saw {members}"])
        size = rng.choice([1, 9, 40])
        lists = [TOKENS[:size], VECTOR[:size], list(PICTURE[:size]), [*TOKENS[:size], 4155550137]]
        return rng.choice([*lists, repr(rng.randbytes(size)), rng.randbytes(size).hex(" "), EMAIL, 7, None])

    masked = mask_value(json.dumps([value(3)]))

    json.loads(masked)
    assert mask_value(masked) == masked


@pytest.mark.parametrize(
    "unit", ["[1,", "[1] ", "1, ", '{"0":1,', "b'\\x", "\\", "0a ", "0a0a0a0a: 0a0a ", "(   ", "ab"]
)
def test_time_grows_in_step_with_the_text(unit):
    def seconds(count):
        start = time.process_time()
        mask_value(f"see [{unit * count}z \\x 00 00 00 00")
        return time.process_time() - start

    seconds(10)
    assert seconds(16_000) < 24 * seconds(2_000) + 0.2
