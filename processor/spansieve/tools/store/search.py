"""Finds text in stored conversations. There is no index, as one would double the store and outlive an erasure."""

import json
import re
from typing import Any

from spansieve_model.compression import zstd
from spansieve_model.json_values import open_json
from spansieve_model.signals import TRACES
from spansieve_model.values import read
from spansieve_semconv import attributes as attr

_MESSAGE_KEYS = (attr.GEN_AI_INPUT_MESSAGES, attr.GEN_AI_OUTPUT_MESSAGES)
_TEXT_KEYS = (attr.SPANSIEVE_RUN_INPUT, attr.SPANSIEVE_RUN_OUTPUT)
CONVERSATION_KEYS = {*_MESSAGE_KEYS, *_TEXT_KEYS, attr.GEN_AI_TOOL_CALL_ARGUMENTS, attr.GEN_AI_TOOL_CALL_RESULT}
_STRUCTURE = ("role", "type", "id", "finish_reason")  # of a message: nobody said these
_WORD = re.compile(r"\w+")


def says(part: bytes, text: str) -> bool:
    """Whether a stored part has the text, in any case and with any white space between its words."""
    body, text = zstd.decompress(part), _plain(text)
    word = max(_WORD.findall(text), key=len, default="")
    # JSON may escape what is not ASCII. Parsing is slow, so first look for the word or for one of its escapes.
    other = next((each for each in word if not each.isascii()), "")
    escapes = [json.dumps(each)[2:7].encode() for each in (other, other.upper()) if each]
    lowered = (
        body.lower()
        if word.encode().upper() == word.upper().encode()
        else body.decode(errors="ignore").lower().encode()
    )
    if not any(each in lowered for each in (word.encode(), *escapes)):
        return False
    for span in TRACES.items(TRACES.parse(body)):
        if _has(span.status.message, text, ()):
            return True
        for pair in span.attributes:
            if pair.key in CONVERSATION_KEYS:
                raw = pair.value.string_value
                may_have = not raw or word in raw.lower() or "\\u" in raw
                if may_have and _has(read(pair.value), text, _STRUCTURE if pair.key in _MESSAGE_KEYS else ()):
                    return True
    return False


def _has(content: Any, text: str, skipped: tuple[str, ...]) -> bool:
    stack = [content]
    while stack:
        value = open_json(stack.pop())
        if isinstance(value, dict):
            stack += [each for key, each in value.items() if key not in skipped]
        elif isinstance(value, list):
            stack += value
        elif value is not None and text in _plain(str(value)):
            return True
    return False


def _plain(text: str) -> str:
    return " ".join(text.lower().split())
