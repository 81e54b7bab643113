"""The tagger for names in Hangul. At the start of each word it predicts how many syllables are a name, if any.

Predicting a length keeps particles and titles out of the name, and never tags scattered syllables."""

import re
from collections.abc import Iterator, Mapping
from enum import IntFlag
from pathlib import Path

import numpy as np

from spansieve.detect.data import Regex
from spansieve.detect.names import Name, Names
from spansieve.detect.names.network import Array, Network, read_weights
from spansieve.detect.names.words import is_near_placeholder

WEIGHTS = Path(__file__).with_suffix(".npz")
# These probabilities are low, because a missed name costs more than a false positive.
POSSIBLE, THRESHOLD, CONFIDENT = 0.05, 0.25, 0.9
UNLIKE_A_NAME = 0.7  # the threshold for a word that is neither a known given name nor shaped like a full name
BEFORE, AFTER = 7, 11  # characters that the tagger sees before a possible start, and from the start on
LONGEST_NAME = 7
WORD_LENGTHS = (2, 3, 4, 5)  # of the dictionary words looked up at each character
BLOCK = 4096  # characters scored at once, which bounds memory

_ADDRESSED = Regex(" ?{after_a_given_name}")
_HANGUL = re.compile("[가-힣]")
FIRST_SYLLABLE, LAST_SYLLABLE = ord("가"), ord("힣")
# For text written without spaces, a name may also start inside a word at one of these surnames.
COMMON_SURNAMES = "김이박최정강조윤장임한오서신권황안송류전홍"

# The embedding table: an empty row, then characters, hashed pairs, and dictionary tags for each word length.
_OTHER, _SYLLABLES = 128, 129
PAIR_BITS = 15
_PAIRS = _SYLLABLES + LAST_SYLLABLE - FIRST_SYLLABLE + 1
_TAGS = _PAIRS + (1 << PAIR_BITS)
ROWS = _TAGS + 256 * len(WORD_LENGTHS)
_TAG_ROWS = _TAGS + 256 * np.arange(len(WORD_LENGTHS))[:, None]
_MULTIPLIER = np.uint32(0x9E3779B1)
_MARGIN = AFTER + max(WORD_LENGTHS)
WINDOW = np.arange(-BEFORE, AFTER)


class Tag(IntFlag):
    """What the dictionary says that a word can be."""

    NOUN = 1
    PERSON = 2
    PLACE = 4
    PROPER = 8
    PREDICATE = 16
    ENDING = 32
    FREQUENT = 64
    GIVEN = 128


def _character_rows() -> Array:
    rows = np.full(LAST_SYLLABLE + 2, _OTHER, np.uint32)
    rows[:128] = np.arange(128)
    for first, last in ("09", "az", "AZ"):
        rows[ord(first) : ord(last) + 1] = ord(first)
    for alike, usual in {"\t": " ", "\xa0": " ", "\r": "\n", "“": '"', "”": '"', "‘": "'", "’": "'", "·": ","}.items():
        rows[ord(alike)] = ord(usual)
    rows[FIRST_SYLLABLE:-1] = np.arange(_SYLLABLES, _PAIRS)
    return rows


_CHARACTER_ROWS = _character_rows()
_IS_SURNAME = np.isin(np.arange(_PAIRS), _CHARACTER_ROWS[list(map(ord, COMMON_SURNAMES))])


def characters(text: str) -> Array:
    """Each character's row in the embedding table."""
    return _CHARACTER_ROWS.take(np.frombuffer(text.encode("utf-32-le", "replace"), "<u4"), mode="clip")


def padded(text: str) -> str:
    return "\x01" * BEFORE + text + "\x01" * _MARGIN


def word_hashes(rows: Array) -> Array:
    """An array by (word length, position) of the hash of the word that starts there. It wraps around at the end."""
    hashes = np.empty((len(WORD_LENGTHS), len(rows)), np.uint32)
    running, longer = rows, np.concatenate((rows, rows[: max(WORD_LENGTHS)]))
    for at, length in enumerate(WORD_LENGTHS):
        running = hashes[at] = running * _MULTIPLIER + longer[length - 1 : length - 1 + len(rows)]
    return hashes


def feature_ids(rows: Array, words: Array, tags: Array) -> Array:
    """An array by (feature, position) of rows of the embedding table. `words` holds the dictionary's sorted hashes."""
    hashes = word_hashes(rows)
    nearest = words.searchsorted(hashes)
    found = tags.take(nearest, mode="clip") * (words.take(nearest, mode="clip") == hashes)
    pairs = (hashes[0] * _MULTIPLIER >> (32 - PAIR_BITS)) + _PAIRS
    return np.concatenate(((rows, pairs), found + _TAG_ROWS))


def starts(rows: Array) -> Array:
    """Positions in a padded text where a name may start."""
    hangul = rows >= _SYLLABLES
    inside = _IS_SURNAME.take(rows[2:-2]) & hangul[:-4] & hangul[3:-1] & hangul[4:]
    at: Array = ((hangul[2:-2] & ~hangul[1:-3]) | inside).nonzero()[0] + 2
    return at


class KoreanTagger:
    def __init__(self, weights: Mapping[str, Array]) -> None:
        self._words, self._tags = np.cumsum(weights["hash_steps"], dtype=np.uint32), weights["tags"]
        self._embeddings = weights["embeddings"].astype(np.int16)
        self._network = Network(weights)

    def find(self, text: str) -> list[Name]:
        found = list(self._scores(text))
        known = {text[start:end] for start, end, share in found if share >= CONFIDENT}
        # The words of a foreign name support each other.
        gaps = {at for start, end, share in found if share > UNLIKE_A_NAME for at in (start - 1, end)}
        names: list[Name] = []
        for start, end, share in found:
            word = text[start:end]
            is_supported = share > THRESHOLD and (start - 1 in gaps or end in gaps or self._is_like_a_name(word))
            likely = word in known or share > UNLIKE_A_NAME or is_supported
            likely = likely or bool(
                _ADDRESSED.match(text, end)
                and Tag.GIVEN in self._tags_of(word)
                and Tag.FREQUENT not in self._tags_of(word)
            )
            if share < CONFIDENT and (not likely or is_near_placeholder(text, start)):
                continue
            if names and _continues(text, names[-1], start, end):
                names[-1] = Name(names[-1].start, max(end, names[-1].end), names[-1].is_confident or share >= CONFIDENT)
            else:
                names.append(Name(start, end, share >= CONFIDENT))
        return names

    def _is_like_a_name(self, word: str) -> bool:
        tags = self._tags_of(word)
        return Tag.GIVEN in tags or (len(word) > 2 and Tag.NOUN not in tags)

    def _tags_of(self, word: str) -> Tag:
        if len(word) not in WORD_LENGTHS:
            return Tag(0)
        wanted = word_hashes(characters(word.ljust(_MARGIN)))[WORD_LENGTHS.index(len(word)), 0]
        at = min(self._words.searchsorted(wanted), len(self._words) - 1)
        return Tag(int(self._tags[at]) if self._words[at] == wanted else 0)

    def _scores(self, text: str) -> Iterator[tuple[int, int, float]]:
        """Start, end and probability of each possible name, by start. They may overlap."""
        whole = padded(text)
        for offset in range(0, len(text), BLOCK):
            rows = characters(whole[offset : offset + BEFORE + BLOCK + _MARGIN])
            at = starts(rows)
            at = at[(at >= BEFORE) & (at < BEFORE + BLOCK)]
            if not len(at):
                continue
            ids = feature_ids(rows, self._words, self._tags)
            items = self._embeddings.take(ids, axis=0).sum(axis=0, dtype=np.int16)
            logits = self._network(items.take(at[:, None] + WINDOW, axis=0))
            odds = np.exp(logits - logits.max(axis=1, keepdims=True))
            shares = 1 - odds[:, 0] / odds.sum(axis=1)
            for index in (shares > POSSIBLE).nonzero()[0].tolist():
                start = offset + at.item(index) - BEFORE
                length = _length(text[start : start + LONGEST_NAME], odds[index].tolist())
                yield start, start + length, shares.item(index)


def _length(word: str, odds: list[float]) -> int:
    """The likeliest length that stays within Hangul. Longer is safer, so it wins a near tie."""
    most = next((at for at, character in enumerate(word) if not "가" <= character <= "힣"), len(word))
    return max(range(1, most + 1), key=lambda length: odds[length] * 1.5**length)


def _continues(text: str, previous: Name, start: int, end: int) -> bool:
    """Overlapping guesses, a spaced surname and the words of a foreign name are one name; two full names are not."""
    both_full = previous.end - previous.start == end - start == 3
    return start < previous.end or (start == previous.end + 1 and text[start - 1] == " " and not both_full)


NAMES = Names(
    reads=lambda text: not text.isascii() and _HANGUL.search(text),
    load=lambda bias: KoreanTagger(read_weights(WEIGHTS, bias)).find,
)
