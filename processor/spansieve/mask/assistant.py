"""Keeps the assistant's own name readable. A span gives it as the agent's name, or early in the system prompt."""

import re
from collections.abc import Iterable, Iterator, Mapping
from copy import copy
from functools import lru_cache

from spansieve.detect import data
from spansieve.detect.finding import PERSON
from spansieve.mask.edits import Edit
from spansieve.mask.segments import Segment
from spansieve_model.escapes import unescape
from spansieve_semconv.attributes import GEN_AI_AGENT_NAME, GEN_AI_INPUT_MESSAGES, GEN_AI_SYSTEM_INSTRUCTIONS

_KEYS = frozenset({GEN_AI_AGENT_NAME, GEN_AI_INPUT_MESSAGES, GEN_AI_SYSTEM_INSTRUCTIONS})
_INTRODUCTIONS = [data.Regex(form, file) for _, form, file in data.entries("introductions")]
_SYSTEM_MESSAGE = re.compile(r'\[?\s*\{\s*"role":\s*"(?:system|developer)"(.*?)(?="role":|\Z)', re.DOTALL)
_REACH = 1000


def spare_own_name(
    results: dict[Segment, Segment], raw: Mapping[Segment, str], texts: Iterable[tuple[str, list[str | Segment]]]
) -> None:
    """`texts` are the span's texts with their keys. The name stays masked if a person in the span shares it."""
    people = [edit for each in results.values() if PERSON in each.types for edit in each.edits if edit.type == PERSON]
    if not people:
        return
    firsts = ((key, part) for key, parts in texts if key in _KEYS for part in parts[:3] if isinstance(part, Segment))
    own = {name for key, first in firsts for name in _names(key, raw[first][:_REACH])}
    for edit in people if own else ():
        if edit.rule.is_label or edit.normal not in own:
            own = {name for name in own if name not in edit.normal}
    for segment, result in results.items() if own else ():
        edits = [edit for edit in result.edits if edit.type != PERSON or edit.normal not in own]
        if len(edits) < len(result.edits):
            results[segment] = _with_edits(result, edits)


def _with_edits(cached: Segment, edits: list[Edit]) -> Segment:
    segment = copy(cached)
    segment.set_edits(edits)
    return segment


@lru_cache(maxsize=256)
def _names(key: str, text: str) -> tuple[str, ...]:
    """Only one-word names count, since a full name may belong to a real person whom the model is playing."""
    return tuple(name.casefold() for name in _introduced(key, text) if name.isalpha())


def _introduced(key: str, text: str) -> Iterator[str]:
    if key == GEN_AI_AGENT_NAME:
        yield text
        return
    if key == GEN_AI_INPUT_MESSAGES:  # only a system message can name the assistant
        text = system[1] if (system := _SYSTEM_MESSAGE.match(text)) else ""
    decoded = unescape(text).text
    yield from (match["name"] for form in _INTRODUCTIONS if (match := form.search(decoded)))
