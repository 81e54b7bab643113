"""A tagger for languages without spaces: a network scores each character by its neighbours and a dictionary."""

from collections.abc import Iterator, Mapping

import numpy as np

from spansieve.detect.names import Name
from spansieve.detect.names.network import Array, Network
from spansieve.detect.names.words import is_near_placeholder

# Log-odds. A name is a run of characters above JOIN whose best score is above THRESHOLD (ALONE for one character).
JOIN, THRESHOLD, ALONE, CONFIDENT = -2.0, -1.0, 0.5, 2.5
RADIUS = 6  # characters that the tagger sees on each side
LONGEST_WORD = 9  # in the dictionary
BLOCK = 4096  # characters scored at once, which bounds memory
MARGIN = "\x01" * (RADIUS + LONGEST_WORD)
WINDOW = np.arange(-RADIUS, RADIUS + 1)

# The embedding table: characters, their kinds, hashed pairs, and the dictionary's tags in each of their roles.
_OTHER, _FIRST, _LAST = 127, 0x3000, 0x9FFF
_KINDS = 128 + _LAST - _FIRST + 1
_PAIR_BITS = 15
_PAIRS = _KINDS + 8
_TAGS = _PAIRS + (1 << _PAIR_BITS)
_SHORT = 4  # words up to this length tag their first and last character; longer ones tag all
ROWS = _TAGS + 256 * (2 * _SHORT + 2)
_TAG_ROWS = _TAGS + 256 * np.arange(2 * _SHORT, dtype=np.int32)[:, None]
_MULTIPLIER = np.uint32(0x9E3779B1)
_MARK, _JOINER, _CAPITALISED, _HIRAGANA, _KATAKANA, _HAN = range(6)
_UPPER, _CAPITALS, _LOWER, _DIGIT, _STAR = map(ord, "AUa0*")
_ALIKE = {"\t\xa0\u3000": " ", "\r": "\n", "，、": ",", "·•‧＝": "・", "“”「」『』": '"', "—": "-"}


def _row(character: str) -> int:
    return ord(character) - (_FIRST - 128) * (not character.isascii())


def _tables() -> tuple[Array, Array]:
    rows = np.full(0x10000, _OTHER, np.uint32)
    rows[1:128], rows[_FIRST : _LAST + 1] = np.arange(1, 128), np.arange(128, _KINDS)
    rows[0xC0:0x250] = _LOWER
    for first, last in ("09", "az", "AZ"):
        rows[ord(first) : ord(last) + 1] = ord(first)
    rows[0xFF01:0xFF5F] = rows[0x21:0x7F]
    for alike, usual in _ALIKE.items():
        rows[list(map(ord, alike))] = _row(usual)
    kinds = np.full(_KINDS, _MARK, np.uint32)
    for first, last, kind in (("ぁ", "ゟ", _HIRAGANA), ("ァ", "ヿ", _KATAKANA), ("㐀", "鿿", _HAN), ("々", "々", _HAN)):
        kinds[_row(first) : _row(last) + 1] = kind
    kinds[list(map(_row, " ・-.="))], kinds[_UPPER] = _JOINER, _CAPITALISED
    return rows, kinds


_ROWS, _KIND = _tables()
_IN_RUNS = np.isin(np.arange(_KINDS), (_UPPER, _LOWER, _DIGIT, _STAR))


def word_hashes(rows: Array) -> Array:
    """An array by (word length, position) of the hash of the word that starts there. It wraps around at the end."""
    hashes = np.empty((LONGEST_WORD, len(rows)), np.uint32)
    hashes[0], longer = rows, np.concatenate((rows, rows[:LONGEST_WORD]))
    for at in range(1, LONGEST_WORD):
        np.add(hashes[at - 1] * _MULTIPLIER, longer[at : at + len(rows)], out=hashes[at])
    return hashes


class Characters:
    """Turns a text into the tagger's features. Training uses the same code."""

    def __init__(self, weights: Mapping[str, Array]) -> None:
        self._words, self._tags = np.cumsum(weights["hash_steps"], dtype=np.uint32), weights["tags"]
        self._rows = _ROWS.copy()
        variants, usual = weights["variants"]  # such as traditional characters, and their simplified forms
        self._rows[variants] = _ROWS[usual]
        self._may_be_word = np.zeros(1 << 22, bool)  # a filter on the hash's low bits that saves most searches
        self._may_be_word[self._words & 0x3FFFFF] = True

    def items(self, text: str) -> tuple[Array, Array]:
        """Rows of the embedding table, and their places in the text. A Latin word or a number is one item."""
        rows = self._rows.take(np.frombuffer(text.encode("utf-32-le", "replace"), "<u4"), mode="clip")
        rows[:-1][(rows[:-1] == _UPPER) & (rows[1:] == _UPPER)] = _CAPITALS
        in_run = _IN_RUNS.take(rows) | (rows == _CAPITALS)
        in_run[1:] &= in_run[:-1]
        places = (~in_run).nonzero()[0]
        return rows.take(places), places

    def may_be_name(self, rows: Array) -> Array:
        kinds = _KIND.take(rows)
        may: Array = kinds > _JOINER
        may[1:-1] |= (kinds[1:-1] == _JOINER) & may[:-2] & may[2:]
        return may

    def feature_ids(self, rows: Array) -> Array:
        """An array by (feature, position) of rows of the embedding table."""
        hashes = word_hashes(rows)
        tags, asked = np.zeros(hashes.shape, np.int32), self._may_be_word.take(hashes & 0x3FFFFF)
        wanted = hashes[asked]
        nearest = self._words.searchsorted(wanted)
        tags[asked] = self._tags.take(nearest, mode="clip") * (self._words.take(nearest, mode="clip") == wanted)
        ids = np.zeros((3 + 2 * _SHORT, len(rows)), np.int32)
        ids[0], ids[1] = rows, _KIND.take(rows) + _KINDS
        ids[2] = (hashes[1] * _MULTIPLIER >> (32 - _PAIR_BITS)) + _PAIRS
        ids[3 : 3 + _SHORT] = tags[:_SHORT]
        for length in range(2, _SHORT + 1):
            ids[1 + _SHORT + length, length - 1 :] = tags[length - 1, : 1 - length]
        ids[-1] = _covering(tags)
        ids[3:] += _TAG_ROWS
        return ids


def _covering(tags: Array) -> Array:
    """For each position, the tag of the farthest-reaching word (3+ characters) over it, with start and end flags."""
    places, lengths = np.arange(tags.shape[1]), np.arange(3, LONGEST_WORD + 1)[:, None]
    longest = np.where(tags[2:] > 0, lengths << 12 | lengths << 8 | tags[2:], 0).max(axis=0)
    best = np.maximum.accumulate(longest + (places << 12))
    left, length = (best >> 12) - places, best >> 8 & 15
    return np.where(left > 0, (best & 255) + 256 * (left == length) + 512 * (left == 1), 0)


class CharacterTagger:
    def __init__(self, weights: Mapping[str, Array]) -> None:
        self._characters, self._network = Characters(weights), Network(weights)
        self._embeddings = weights["embeddings"].astype(np.int16)

    def find(self, text: str) -> list[Name]:
        rows, places = self._characters.items(MARGIN + text + MARGIN)
        scores = self._scores(rows)
        names: list[Name] = []
        for first, last, best in _runs(scores, _KIND.take(rows)) if scores.max() > THRESHOLD else ():
            start, end = places.item(first) - len(MARGIN), places.item(last) - len(MARGIN)
            if best >= CONFIDENT or not is_near_placeholder(text, start):
                names.append(Name(start, end, best >= CONFIDENT and last - first > 1))
        return names

    def _scores(self, rows: Array) -> Array:
        """Each item's log-odds of being part of a name."""
        scores, reach = np.full(len(rows), 2 * JOIN, np.float32), len(MARGIN)
        for offset in range(0, len(rows) - 2 * reach, BLOCK):
            block = rows[offset : offset + BLOCK + 2 * reach]
            at = self._characters.may_be_name(block)[reach:-reach].nonzero()[0] + reach
            if len(at):
                items = self._embeddings.take(self._characters.feature_ids(block), axis=0).sum(axis=0, dtype=np.int16)
                logits = self._network(items.take(at[:, None] + WINDOW, axis=0))
                scores[at + offset] = logits[:, 1] - logits[:, 0]
        return scores


def _runs(scores: Array, kinds: Array) -> Iterator[tuple[int, int, float]]:
    """The first item of each name, the one after its last, and its best score."""
    inside = scores > JOIN
    for first, last in _edges(kinds == _KATAKANA):  # a katakana word is tagged as a whole or not at all
        if last - first > 1:
            inside[first:last] = 5 * np.count_nonzero(inside[first:last]) >= 2 * (last - first)
    for first, last in _edges(inside):
        first, last = first + int(kinds[first] == _JOINER), last - int(kinds[last - 1] == _JOINER)
        if first < last and (best := float(scores[first:last].max())) > (THRESHOLD if last - first > 1 else ALONE):
            yield first, last, best


def _edges(marked: Array) -> list[list[int]]:
    """The start and end of each run. The margins are never marked."""
    edges: list[list[int]] = ((marked[1:] != marked[:-1]).nonzero()[0] + 1).reshape(-1, 2).tolist()
    return edges
