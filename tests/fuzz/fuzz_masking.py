"""Fuzzes the JSON lexer, the decoding of escapes and the truncation of long values.

uv run --with atheris python tests/fuzz/fuzz_masking.py -max_total_time=60
"""

import json
import sys
from pathlib import Path

import atheris

sys.path.insert(0, str(Path(__file__).parents[1]))
with atheris.instrument_imports(include=["spansieve.mask"], exclude=["spansieve.detect"]):
    from spansieve_model.shorten import shorten
    from support.masking import CARD, EMAIL, mask_value

# Random bytes are seldom JSON, so each byte of the input picks a word.
WORDS = [
    *'{}[]:,"\\ \n/%<>-.0é한😀',
    *['{"a":', '"password":', '"value":', '"name":"email"', '["', '"]', '"}', '","', '\\"', "\\\\", '{\\"a\\":', "\\n"],
    *["\\u0040", "\\ud83d", "\\ude00", "\\u00", "%40", "null", "NaN", "1e5", "0.25,", "<CUT>", "--password", CARD],
    *[f" {EMAIL} ", "data:image/png;base64,", "iVBORw0KGgo" * 20, "lorem ipsum " * 45],
]


def is_json(text):
    try:
        return isinstance(json.loads(text), dict | list)
    except (ValueError, RecursionError):
        return False


def check(text, size):
    masked, short = mask_value(text), shorten(text, size)
    assert "UNMASKABLE" not in masked
    assert "solvang" not in masked
    assert mask_value(masked) == masked
    assert len(short.encode()) <= size
    assert not is_json(text) or (is_json(masked) and is_json(short))


def one_input(data):
    text, size = "".join(WORDS[byte % len(WORDS)] for byte in data[1:]), 16 + sum(data[:1])
    for form in (text, f'["{text}"]', json.dumps({"a": text, "b": [text]})):
        try:
            check(form, size)
        except AssertionError:
            print(f"failed at size {size}: {form!r}")
            raise


if __name__ == "__main__":
    atheris.Setup([*sys.argv, "-max_len=48"], one_input)
    atheris.Fuzz()
