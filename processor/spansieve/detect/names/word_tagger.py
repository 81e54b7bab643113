"""A tagger for languages with spaces: a lexicon picks the words that may be names, and a network scores them."""

import re
from collections.abc import Iterator, Mapping
from functools import lru_cache
from itertools import accumulate
from pathlib import Path

import numpy as np

from spansieve.detect.names import Name, Names
from spansieve.detect.names.code import in_context
from spansieve.detect.names.network import Array, Network, read_weights
from spansieve.detect.names.whole_names import whole_names
from spansieve.detect.names.words import (
    CANDIDATE,
    EDGE,
    GAPS,
    LONGEST_WORD,
    RADIUS,
    VALUE_SHAPES,
    Lexicon,
    Spelling,
    candidates,
    is_near_placeholder,
)

# Log-odds. A word is a name above THRESHOLD, which is low because a missed name costs more than a false positive. A
# word above POSSIBLE is a name if the same word reaches CONFIDENT elsewhere in the text.
POSSIBLE, THRESHOLD, CONFIDENT = -4.0, -2.5, 0.5
THRESHOLD_ALONE = -0.5  # for a text of one word, which in a trace is seldom a person
BLOCK = 2048  # tokens scored at once, which bounds memory
REMEMBERED_TOKENS = 30_000
REMEMBERED_LINES, _LONGEST_LINE = 4096, 256
_MANY_ROWS = 256
_ROWS_AROUND = 8  # every row has a token, so a word's score never depends on rows farther away
_NEAR_ROWS = re.compile(rb"\x01(?:\x00{0,%d}\x01)*+" % (2 * _ROWS_AROUND))
_ZEROED = str.maketrans("123456789", "0" * 9)
_WINDOW = np.arange(2 * RADIUS + 1)
_MARGIN = [EDGE] * RADIUS
_VALUE = "0" * (LONGEST_WORD + 1)


def word_by_word(spelling: Spelling, weights: Path, reads: str = r"[^\W\d_]{2}") -> Names:
    return Names(re.compile(reads).search, lambda bias: WordTagger(spelling, read_weights(weights, bias)).find)


class WordTagger:
    def __init__(self, spelling: Spelling, weights: Mapping[str, Array]) -> None:
        self._spelling = spelling
        self._lexicon = Lexicon(
            np.cumsum(weights["hash_steps"], dtype=np.uint32), weights["lexicon"].T.copy(), spelling
        )
        self._embeddings = weights["embeddings"].astype(np.int16)
        self._network = Network(weights)
        self._width = self._lexicon.rows.shape[1] + self._embeddings.shape[1]
        self._of_values: dict[str, bytes] = {}
        self._remembered = lru_cache(REMEMBERED_TOKENS)(self._encode)
        self._scores_of_line = lru_cache(REMEMBERED_LINES)(self._telling_scores)

    def find(self, text: str) -> list[Name]:
        # All digits have the same features, and log lines often differ only in digits, so they share a cache entry.
        if len(text) <= _LONGEST_LINE:
            return self._names(text, self._scores_of_line(text.translate(_ZEROED)))
        if text.count("\n") < _MANY_ROWS:
            return self._find(text)
        found = ((start, name) for start, end in self._telling_rows(text) for name in self._find(text[start:end]))
        return [Name(start + name.start, start + name.end, name.is_confident) for start, name in found]

    def _telling_rows(self, text: str) -> Iterator[tuple[int, int]]:
        """The ranges of rows that surround a row with a possible name."""
        rows = text.translate(_ZEROED).split("\n")
        if 4 * len(distinct := set(rows)) > len(rows):
            yield 0, len(text)
            return
        telling = {row for row in distinct if self._has_candidate(self._spelling.token.findall(row))}
        starts = list(accumulate((len(row) + 1 for row in rows), initial=0))
        for near in _NEAR_ROWS.finditer(bytes(row in telling for row in rows)):
            yield starts[max(near.start() - _ROWS_AROUND, 0)], starts[min(near.end() + _ROWS_AROUND, len(rows))]

    def _has_candidate(self, tokens: list[str]) -> bool:
        return any(self._remembered(token)[0] == CANDIDATE for token in _without_blobs(tokens))

    def _find(self, text: str) -> list[Name]:
        return self._names(text, self._telling_scores(text))

    def _names(self, text: str, scores: dict[int, float]) -> list[Name]:
        if not scores:
            return []
        pieces, scores = self._spelling.token.split(text), dict(scores)
        tokens = pieces[1::2]
        ends = list(accumulate(map(len, pieces)))
        for at, score in scores.items():
            if score > POSSIBLE:
                scores[at] = in_context(text, ends[2 * at], tokens[at], score)
        names = {at for at, score in scores.items() if score >= CONFIDENT}
        known = {tokens[at] for at in names}
        possible = {at: score for at, score in scores.items() if POSSIBLE < score < CONFIDENT}
        possible = {at: score for at, score in possible.items() if not is_near_placeholder(text, ends[2 * at])}
        names.update(at for at, score in possible.items() if score > THRESHOLD or tokens[at] in known)
        return whole_names(pieces, names, scores, self._spelling) if names else []

    def _telling_scores(self, text: str) -> dict[int, float]:
        """Empty if no token may be a name."""
        pieces = self._spelling.token.split(text)
        scores = self._scores(tokens := pieces[1::2], pieces)
        return scores if scores and max(scores.values()) > (POSSIBLE if len(tokens) > 1 else THRESHOLD_ALONE) else {}

    def _scores(self, tokens: list[str], pieces: list[str]) -> dict[int, float]:
        """The log-odds of being part of a name, by position, for each candidate token."""
        padded = _MARGIN + _without_blobs(tokens) + _MARGIN
        scores: dict[int, float] = {}
        gaps: list[int] = []
        for start in range(0, len(tokens), BLOCK):
            encoded = bytearray().join(map(self._remembered, padded[start : start + BLOCK + 2 * RADIUS]))
            if CANDIDATE in encoded[:: 2 * self._width]:
                items = np.frombuffer(encoded, "<i2").reshape(-1, self._width)
                picked = candidates(items[:, 0])
                gaps = gaps or [0] * RADIUS + [*map(len, pieces[:-1:2])] + [0] * RADIUS
                items[:, 0] = GAPS.take(gaps[start : start + len(items)], mode="clip")  # in place of the ranks
                logits = self._network(items.take(picked[:, None] + _WINDOW, axis=0))
                scores.update(zip((picked + start).tolist(), (logits[:, 1] - logits[:, 0]).tolist(), strict=True))
        return scores

    def _encode(self, token: str) -> bytes:
        """The token's rank followed by its features. They are integers, so caching cannot change a result."""
        kind = self._spelling.shape(token)
        if kind not in VALUE_SHAPES:
            return self._features(token, kind)
        if kind not in self._of_values:
            self._of_values[kind] = self._features(token, kind)
        return self._of_values[kind]

    def _features(self, token: str, kind: str) -> bytes:
        row = self._lexicon.row(token, kind)
        item = np.empty(self._width, "<i2")
        known = self._lexicon.rows[row]
        item[: len(known)] = known
        item[0] = self._lexicon.rank(token, row, kind)
        np.add.reduce(self._embeddings.take(self._spelling.feature_ids(token, kind), axis=0), out=item[len(known) :])
        return item.tobytes()


def _without_blobs(tokens: list[str]) -> list[str]:
    """Replaces very long tokens with a dummy, to keep them out of the cache."""
    if max(map(len, tokens), default=0) <= 4 * LONGEST_WORD:
        return tokens
    return [token if len(token) <= 4 * LONGEST_WORD else _VALUE for token in tokens]
