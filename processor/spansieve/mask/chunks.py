"""Masks streamed text. The chunks are joined and read as one text, since a value may be cut across several.

The first chunk of a value gets the placeholder and the others lose their part: `["415-", "555-0183"]` becomes
`["<PHONE_NUMBER_…>", ""]`.
"""

import re
from bisect import bisect_right
from collections.abc import Callable, Iterator, Sequence
from itertools import accumulate, groupby

from spansieve.mask.context import is_answer
from spansieve.mask.edits import Edit
from spansieve_model.json_lexer import Container, Leaf

# CHUNK_KEYS always hold chunks. GENERAL_KEYS do if their texts are short, or if they lie under one of CHUNK_KEYS.
CHUNK_KEYS = frozenset(
    """token tokens word words punctuated_word delta deltas partial_json chunk chunks piece pieces characters chars
    textDelta text_delta argsTextDelta new_token decoded_token token_str""".split()  # noqa: SIM905
)
GENERAL_KEYS = frozenset(
    """text content arguments args thinking reasoning reasoning_content refusal response completion transcript value
    data outputText generation input""".split()  # noqa: SIM905
)
_KEYS = CHUNK_KEYS | GENERAL_KEYS | {None}
_SPELL_A_TOKEN = frozenset({"bytes", "top_logprobs", "topLogprobs", "id", "token_id", "tokenId", "token_ids"})
_PARALLEL = frozenset({"choices", "candidates", "tool_calls", "tool_call_chunks"})  # `index` tells their items apart
_SPACES = str.maketrans("▁Ġ", "  ")
_SHORT, _LONGEST = 24, 200  # on average
_PRINTED = re.compile(
    rf"\b({'|'.join(sorted(CHUNK_KEYS | GENERAL_KEYS))})(?:=|': )"
    r"""(?:'((?:[^'\\]|\\.){0,400}+)'|"([^"\\]{0,400}+)")"""
)
_SPOKEN_TO = re.compile(r"HumanMessage|'user'")
_Path = tuple[object, ...]
Cuts = dict[int, list[Edit]]  # the edits of each chunk's text, by the offset at which its JSON leaf starts


def cuts(leaves: Sequence[Leaf], read: Callable[[str], Sequence[Edit]]) -> Cuts:
    """Find every series of chunks among the leaves of one or more JSON values, and return its edits."""
    found: Cuts = {}
    for series in _series(leaves):
        is_words = "word" in (series[0].key or series[0].container.key or "")
        edits = joined([leaf.text for leaf in series], read, is_words)
        found |= {leaf.start: each for leaf, each in zip(series, edits, strict=True)}
    changed = {start: edits for start, edits in found.items() if edits}
    return found | dict(_other_spellings(leaves, changed)) if changed else found


def joined(texts: Sequence[str], read: Callable[[str], Sequence[Edit]], is_words: bool = False) -> list[list[Edit]]:
    """The edits of each chunk. If no chunk starts or ends with a space, they are joined both with and without one."""
    texts = [text.translate(_SPACES) for text in texts]
    has_spaces = any(text[:1].isspace() or text[-1:].isspace() for text in texts)
    found: list[list[Edit]] = [[] for _ in texts]
    for gap in ("",) if has_spaces else (" ",) if is_words else (" ", ""):
        for own, edits in zip(found, spread(read(gap.join(texts)), texts, len(gap)), strict=True):
            own += edits
    return found


def spread(edits: Sequence[Edit], texts: Sequence[str], gap: int) -> list[list[Edit]]:
    """Turn the edits of the joined text into edits of each of the texts."""
    starts = list(accumulate((len(text) + gap for text in texts), initial=0))
    found: list[list[Edit]] = [[] for _ in texts]
    for edit in edits:
        index, is_first = bisect_right(starts, edit.start) - 1, True
        while index < len(texts) and (is_first or starts[index] < edit.end):
            start, end = max(edit.start - starts[index], 0), min(edit.end - starts[index], len(texts[index]))
            if is_first or start < end:
                found[index].append(edit.moved(start, end, edit.replacement) if is_first else Edit(start, end, ""))
            index, is_first = index + 1, False
    return found


def printed(text: str, read: Callable[[str], Sequence[Edit]]) -> Iterator[Edit]:
    """Mask chunks that were printed as Python objects, such as `AIMessageChunk(content='415-')`."""
    series: dict[str, list[tuple[int, str]]] = {}
    for match in _PRINTED.finditer(text):
        series.setdefault(match[1], []).append((match.start(match.lastindex or 0), match[match.lastindex or 0]))
    for key, found in series.items():
        texts = [chunk for _, chunk in found]
        if are_chunks(texts, key in CHUNK_KEYS) and not _SPOKEN_TO.search(text):
            for (start, _), edits in zip(found, joined(texts, read, "word" in key), strict=True):
                yield from (edit.moved(start + edit.start, start + edit.end, edit.replacement) for edit in edits)


def are_chunks(texts: Sequence[str], is_marked: bool) -> bool:
    """Whether the texts look like a stream. Unless a key's name says so (`is_marked`), they must be many and short."""
    fewest, longest = (2, _LONGEST) if is_marked else (3, _SHORT)
    return len(texts) >= fewest and sum(map(len, texts)) <= longest * len(texts)


def are_tokens(texts: Sequence[str]) -> bool:
    """Whether the texts have the leading or trailing spaces of a tokeniser's output."""
    return are_chunks(texts, False) and any(text[:1] in (" ", "▁", "Ġ") or text[-1:] == " " for text in texts)


def _series(leaves: Sequence[Leaf]) -> Iterator[list[Leaf]]:
    candidates = [leaf for leaf in leaves if leaf.key in _KEYS and leaf.is_string]
    if len(candidates) < 2:
        return
    indexes = {leaf.container: leaf.text for leaf in leaves if leaf.key == "index"}
    asked = {leaf.container for leaf in leaves if leaf.key == "role" and leaf.text == "user"}
    answers = _answers(leaves)
    paths: dict[Container, _Path] = {}
    series: dict[_Path, list[Leaf]] = {}
    for leaf in candidates:
        container = leaf.container
        if container not in paths:
            paths[container] = _path(container, indexes)
        series.setdefault((leaf.key or container, *paths[container]), []).append(leaf)
    for path, found in series.items():
        if len(found) < 2 or "top_logprobs" in path:
            continue
        texts, is_marked = [leaf.text for leaf in found], not CHUNK_KEYS.isdisjoint(path[:4])
        is_history = any(leaf.container in asked or _two_up(leaf.container) in asked for leaf in found)
        if not is_history and (are_chunks(texts, is_marked) if is_marked or found[0].key else are_tokens(texts)):
            yield found
        elif path[0] in ("text", "content"):
            runs = ((answer, list(run)) for answer, run in groupby(found, lambda leaf: answers(leaf.container)))
            yield from (run for answer, run in runs if answer and len(run) > 1)


def _answers(leaves: Sequence[Leaf]) -> Callable[[Container], tuple[int, str] | None]:
    """For a model's message or a part of one: its turn and its type. Messages in a row with one role are one turn."""
    types = {leaf.container: leaf.text for leaf in leaves if leaf.key == "type"}
    by_role = groupby((leaf for leaf in leaves if leaf.key == "role"), lambda leaf: leaf.text)
    turns: dict[Container | None, int] = {
        leaf.container: turn
        for turn, (role, run) in enumerate(by_role)
        for leaf in run
        if is_answer(role, leaf.container.keys)
    }

    def answer(container: Container) -> tuple[int, str] | None:
        turn = turns.get(container, turns.get(_two_up(container)))
        return None if turn is None else (turn, types.get(container, ""))

    return answer


def _two_up(container: Container) -> Container | None:
    return container.outer and container.outer.outer


def _path(container: Container | None, indexes: dict[Container, str]) -> _Path:
    path: list[object] = []
    for _ in range(8):
        if container is None:
            break
        if container.key:
            path.append(container.key)
        elif container.outer and container.outer.key in _PARALLEL:
            path.append(indexes.get(container))
        container = container.outer
    return tuple(path)


def _other_spellings(leaves: Sequence[Leaf], found: Cuts) -> Iterator[tuple[int, list[Edit]]]:
    """Blank the bytes, id and alternatives of a masked token, since they reveal it too."""
    changed = {leaf.container for leaf in leaves if leaf.start in found and leaf.key in ("token", "decoded_token")}
    for leaf in leaves:
        key, container = leaf.key, leaf.container
        for _ in range(4):
            if container in changed and key in _SPELL_A_TOKEN:
                yield leaf.start, [Edit(0, len(leaf.text), "" if leaf.is_string else "0")]
                break
            key, container = container.key, container.outer or container
