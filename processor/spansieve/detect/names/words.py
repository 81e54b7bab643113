"""Splits a text into tokens for a word tagger, and gives each token its features. Training uses the same code."""

import re
import unicodedata
from bisect import bisect_left
from collections.abc import Iterable, Mapping
from zlib import crc32

import numpy as np

from spansieve.detect.names.network import Array
from spansieve_model.placeholders import PSEUDONYM, PSEUDONYM_END

# A placeholder as written, or as the stars that the detector puts over it.
PLACEHOLDER = PSEUDONYM.pattern.replace("(", "(?:") + r"|\*{15,}"
REACH = 100  # characters
_END = re.compile(PSEUDONYM_END.pattern + r"|\*{15}")

_WORD = re.compile(r"[^\W\d_]++(?:['’-][^\W\d_]++)*+")
ACCENT = re.compile("[\u0300-\u036f]")
_DIGIT = re.compile(r"\d")
_HUMP = re.compile("[A-Z]?[a-z]{3,}")
# The lexicon has no Greek, Cyrillic or Armenian, so any ordinary word of theirs would look like a rare name.
_OTHER_ALPHABET = re.compile("[\u0370-\u058f]")

EDGE = ""  # stands before and after a text
RADIUS = 4  # tokens that the tagger sees on each side
BUCKETS = 1 << 14
FEATURES = 9
_OTHER_SCRIPTS = {"hangul": "가-힣"}  # by script, the letters that may touch a word but are not part of it
LONGEST_WORD = 40
GAPS = np.array([0, 6, 8], np.int8)  # the network's input for zero, one, or more spaces before a token
WORD_SHAPES = frozenset({"lower", "Title", "UPPER", "Mixed", "camel", "Initial"})
VALUE_SHAPES = frozenset({"number", "code", "identifier", "e-mail", "placeholder"})  # known by their shape alone

# Columns of the lexicon. The rest are the word's meaning and how often it is capitalised.
GATE, NAME_SCORE = 0, 1
# A token's rank says when the network scores it: never, only beside a candidate, or as a candidate itself. GATE holds
# the rank of the capitalised word. Lower case ranks one less, so only an ANY_CASE word is then a candidate.
NEVER, BESIDE, CANDIDATE, ANY_CASE = range(4)


def plain(token: str) -> str:
    """The token as the lexicon spells it: in lower case and without accents."""
    if token.isascii():
        return token.lower()
    return ACCENT.sub("", unicodedata.normalize("NFD", token.lower().replace("’", "'")))


def word_hash(word: str) -> int:
    return crc32(word.encode(errors="replace"))


def candidates(ranks: Array) -> Array:
    """The positions to score. `ranks` has a margin of RADIUS at each end, which the positions do not count."""
    strong = ranks == CANDIDATE
    near = strong[RADIUS - 2 : -RADIUS - 2] | strong[RADIUS - 1 : -RADIUS - 1] | strong[RADIUS + 1 : 1 - RADIUS]
    picked: Array = (ranks[RADIUS:-RADIUS] + near >= CANDIDATE).nonzero()[0]
    return picked


class Spelling:
    """How a language writes its words. Changing this requires retraining the language's weights."""

    def __init__(
        self,
        apostrophe: str,  # the pattern of an apostrophe that stays inside a word
        one_letter_words: tuple[str, ...],  # capitals that need not be initials
        endings: Mapping[str, str] | None = None,  # each contraction's ending, and the word that it is looked up as
        lead_in: str = "(?!)",  # a pattern for words before a name, such as "my son"; needs no retraining
    ) -> None:
        self.lead_in = re.compile(rf"(?:{lead_in})\Z")
        self.endings, self.one_letter_words = endings or {}, one_letter_words
        self.other_letters = other = "".join(_OTHER_SCRIPTS.values())
        self.other_script = re.compile("|".join(f"(?P<{name}>[{each}])" for name, each in _OTHER_SCRIPTS.items()))
        letters = rf"[^\W{other}]++(?:[\u0300-\u036f][^\W{other}]*+)*+"
        # Identifiers, hosts, e-mail addresses and URLs stay in one piece, so that no part of them is taken for a name.
        self.token = re.compile(
            rf"""(
                https?://[^\s?"'<>{other}]++
              | {letters}(?:(?:[-@]|\.(?=[a-z0-9])|{apostrophe}){letters})*+
              | [{other}]++
              | {PLACEHOLDER}
              | \*++
              | [^\w\s<*]++
              | [<\n]
            )""",
            re.VERBOSE,
        )

    def shape(self, token: str) -> str:
        """A word's casing (`Title`, `lower`, `UPPER`, `Mixed`, `camel`, `Initial`), or the class of any other token."""
        other = self.other_script.match(token)
        return str(other.lastgroup) if other else _shape(token)

    def feature_ids(self, token: str, kind: str) -> list[int]:
        """Rows of the embedding table; row 0 is empty. First the shape, then the whole token, then its parts."""
        if kind in WORD_SHAPES:
            word = plain(token)
            size = f"{min(len(word), 8)}{'-' in word}{token.isascii()}"
            parts = [f"={word}", f"#{size}", f"^{word[:2]}", f"^{word[:3]}", f"{word[-1:]}$", f"{word[-2:]}$"]
            parts += [f"{word[-3:]}$", f"{word[-4:]}$"]
        elif kind == "mark" or kind in _OTHER_SCRIPTS:
            parts = [f"={token[:4]}", f"^{token[0]}", f"{token[-1]}$"]
        else:
            parts = []
        return [word_hash(part) % (BUCKETS - 1) + 1 for part in (kind, *parts)]


def _shape(token: str) -> str:
    if token == EDGE:
        return "edge"
    if not token[0].isalnum() and token[0] != "_":
        return "placeholder" if token[0] in "<*" and len(token) > 3 else "mark"
    if len(token) > LONGEST_WORD or not (token.isalpha() or _WORD.fullmatch(ACCENT.sub("", token))):
        if "@" in token:
            return "e-mail"
        if token[0].isdigit():
            return "number"
        return "code" if _DIGIT.search(token) else "identifier"
    if token.islower():
        return "lower"
    if token.isupper():
        return "UPPER" if len(token) > 1 else "Initial"
    if token[0].isupper():
        return "Title" if token.istitle() else "Mixed"
    return "camel" if token[0].islower() else "uncased"


class Lexicon:
    """Small vectors for frequent words, found by hash. Row 0 stands for unknown words and row 1 for other tokens."""

    UNKNOWN, NOT_A_WORD, FIRST_WORD = range(3)

    def __init__(self, hashes: Array, rows: Array, spelling: Spelling) -> None:
        self._hashes, self.rows, self._endings = hashes.data, rows, spelling.endings

    def row(self, token: str, kind: str) -> int:
        if kind not in WORD_SHAPES:
            return self.NOT_A_WORD
        word = plain(token)
        if row := self._find(word):
            return row
        if word.isalpha():
            humps = _HUMP.findall(token) if kind in ("Mixed", "camel") else ()
            return self._least_like_a_name(map(str.lower, humps))
        for ending, meaning in self._endings.items():
            if word.endswith(ending):
                return self._find(meaning)
        if "-" in word:
            return self._least_like_a_name(word.split("-"))
        return self._find(max(word.split("'"), key=len))

    def rank(self, token: str, row: int, kind: str) -> int:
        gate: int = self.rows.item(row, GATE)
        if kind == "Initial" or (kind == "lower" and _OTHER_ALPHABET.match(token)):
            return NEVER
        return max(gate - 1, NEVER) if kind in ("lower", "camel") else min(gate, CANDIDATE)

    def _least_like_a_name(self, parts: Iterable[str]) -> int:
        return min(map(self._find, parts), key=lambda row: self.rows.item(row, NAME_SCORE), default=self.UNKNOWN)

    def _find(self, word: str) -> int:
        wanted = word_hash(word)
        at = bisect_left(self._hashes, wanted)
        return at + self.FIRST_WORD if at < len(self._hashes) and self._hashes[at] == wanted else self.UNKNOWN


def is_near_placeholder(text: str, at: int) -> bool:
    """A placeholder distorts the scores of nearby words, so callers accept only confident names there."""
    return _END.search(text, max(0, at - REACH), at + REACH) is not None
