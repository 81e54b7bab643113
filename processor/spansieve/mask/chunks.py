"""Text that came in pieces is read joined. A value's first piece gets the placeholder; the others lose their part."""

import re
from bisect import bisect_right
from collections.abc import Callable, Iterator, Sequence
from itertools import accumulate

from spansieve.mask.edits import Edit
from spansieve_model.json_lexer import Container, Leaf

# These keys always hold pieces; the general ones only if they are short, or under one of these.
PIECE_KEYS = frozenset(
    """token tokens word words punctuated_word delta deltas partial_json chunk chunks piece pieces characters chars
    textDelta text_delta argsTextDelta new_token decoded_token token_str""".split()  # noqa: SIM905
)
GENERAL_KEYS = frozenset(
    """text content arguments args thinking reasoning reasoning_content refusal response completion transcript value
    data outputText generation input""".split()  # noqa: SIM905
)
_KEYS = PIECE_KEYS | GENERAL_KEYS | {None}
_SPELL_A_TOKEN = frozenset({"bytes", "top_logprobs", "topLogprobs", "id", "token_id", "tokenId", "token_ids"})
_PARALLEL = frozenset({"choices", "candidates", "tool_calls", "tool_call_chunks"})  # their items are told by `index`
_SPACES = str.maketrans("▁Ġ", "  ")
_SHORT, _LONGEST = 24, 200  # on average
_PRINTED = re.compile(
    rf"\b({'|'.join(sorted(PIECE_KEYS | GENERAL_KEYS))})(?:=|': )"
    r"""(?:'((?:[^'\\]|\\.){0,400}+)'|"([^"\\]{0,400}+)")"""
)
_SPOKEN_TO = re.compile(r"HumanMessage|'user'")
_Path = tuple[object, ...]
Cuts = dict[int, list[Edit]]  # the edits of leaves' own texts, by the leaves' starts


def cuts(leaves: Sequence[Leaf], read: Callable[[str], Sequence[Edit]]) -> Cuts:
    """Of all the series of pieces among the leaves of one or more JSON values."""
    found: Cuts = {}
    for series in _series(leaves):
        is_words = "word" in (series[0].key or series[0].container.key or "")
        edits = joined([leaf.text for leaf in series], read, is_words)
        found |= {leaf.start: each for leaf, each in zip(series, edits, strict=True) if each}
    return found | dict(_other_spellings(leaves, found)) if found else found


def joined(texts: Sequence[str], read: Callable[[str], Sequence[Edit]], is_words: bool = False) -> list[list[Edit]]:
    """The edits of each piece. Where no piece has a space, they may be words or parts of words."""
    texts = [text.translate(_SPACES) for text in texts]
    has_spaces = any(text[:1].isspace() or text[-1:].isspace() for text in texts)
    found: list[list[Edit]] = [[] for _ in texts]
    for gap in ("",) if has_spaces else (" ",) if is_words else (" ", ""):
        for own, edits in zip(found, spread(read(gap.join(texts)), texts, len(gap)), strict=True):
            own += edits
    return found


def spread(edits: Sequence[Edit], texts: Sequence[str], gap: int) -> list[list[Edit]]:
    """Edits of the joined texts, as edits of each."""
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
    """In the reprs of chunks, such as `AIMessageChunk(content='415-')`."""
    series: dict[str, list[tuple[int, str]]] = {}
    for match in _PRINTED.finditer(text):
        series.setdefault(match[1], []).append((match.start(match.lastindex or 0), match[match.lastindex or 0]))
    for key, found in series.items():
        texts = [piece for _, piece in found]
        if are_pieces(texts, key in PIECE_KEYS) and not _SPOKEN_TO.search(text):
            for (start, _), edits in zip(found, joined(texts, read, "word" in key), strict=True):
                yield from (edit.moved(start + edit.start, start + edit.end, edit.replacement) for edit in edits)


def are_pieces(texts: Sequence[str], is_marked: bool) -> bool:
    """`is_marked`: a name says so. Else they must be many and short."""
    fewest, longest = (2, _LONGEST) if is_marked else (3, _SHORT)
    return len(texts) >= fewest and sum(map(len, texts)) <= longest * len(texts)


def are_tokens(texts: Sequence[str]) -> bool:
    """Whether a list with no telling name has the leading spaces of a tokeniser's output."""
    return are_pieces(texts, False) and any(text[:1] in (" ", "▁", "Ġ") or text[-1:] == " " for text in texts)


def _series(leaves: Sequence[Leaf]) -> Iterator[list[Leaf]]:
    candidates = [leaf for leaf in leaves if leaf.key in _KEYS and leaf.is_string]
    if len(candidates) < 2:
        return
    indexes = {leaf.container: leaf.text for leaf in leaves if leaf.key == "index"}
    asked = {leaf.container for leaf in leaves if leaf.key == "role" and leaf.text == "user"}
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
        texts, is_marked = [leaf.text for leaf in found], not PIECE_KEYS.isdisjoint(path[:4])
        is_history = any(leaf.container in asked or _two_up(leaf.container) in asked for leaf in found)
        if not is_history and (are_pieces(texts, is_marked) if is_marked or found[0].key else are_tokens(texts)):
            yield found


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
    """A token's bytes, id and runners-up give it away as well. A list of ids beside the pieces goes whole."""
    changed = {leaf.container for leaf in leaves if leaf.start in found and leaf.key in ("token", "decoded_token")}
    for leaf in leaves:
        key, container = leaf.key, leaf.container
        for _ in range(4):
            if key == "token_ids" or (container in changed and key in _SPELL_A_TOKEN):
                yield leaf.start, [Edit(0, len(leaf.text), "" if leaf.is_string else "0")]
                break
            key, container = container.key, container.outer or container
