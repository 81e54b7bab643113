"""Japanese and Chinese words and their kinds: from IPAdic and jieba, and from word vectors for the rest."""

import re
import struct
from collections import defaultdict
from importlib.resources import files
from pathlib import Path

import ipadic
import numpy as np

from spansieve.detect.names.character_tagger import LONGEST_WORD, MARGIN, Characters, word_hashes
from training.examples import PublicTexts
from training.kinds import Vectors

# A tag's bits. The lowest two say how likely the word is to be a person's name, judging by its vector.
UNLIKELY, MAYBE, LIKELY = 1, 2, 3
FAMILY, GIVEN, PLACE, PROPER, COMMON, FREQUENT = (4 << bit for bit in range(6))
PERSON = FAMILY | GIVEN  # both: a whole name, or a foreign one

KATAKANA = re.compile("[ァ-ヺー]+")
_WORD = re.compile(f"[ぁ-ゟァ-ヺー一-鿿々]{{1,{LONGEST_WORD}}}")
_ENTRY = np.dtype([("context", "<u2", 3), ("cost", "<i2"), ("feature", "<u4"), ("unused", "<u4")])
_FREQUENT, _KNOWN = 25_000, 120_000  # ranks among the vectors' words; past the second, only names are kept
_JIEBA = {"nr": GIVEN, "nrfg": GIVEN, "nrt": PERSON, "ns": PLACE, "nt": PROPER, "nz": PROPER}


def japanese() -> dict[str, int]:
    raw = (Path(ipadic.DICDIR) / "sys.dic").read_bytes()
    trie_size, entries_size = struct.unpack_from("<2I", raw, 24)
    entries = np.frombuffer(raw, _ENTRY, entries_size // _ENTRY.itemsize, 72 + trie_size)
    words: dict[str, int] = defaultdict(int)
    for offset in (entries["feature"] + 72 + trie_size + entries_size).tolist():
        _, kind, of, part, _, _, word = raw[offset : raw.index(0, offset)].decode().split(",")[:7]
        if of == "人名" and kind == "固有名詞":
            words[word] |= {"姓": FAMILY, "名": GIVEN}.get(part, PERSON)
        else:
            words[word] |= COMMON if kind != "固有名詞" else PLACE if of == "地域" else PROPER
    return {word: tag for word, tag in words.items() if _WORD.fullmatch(word)}


def chinese() -> dict[str, int]:
    entries = (line.split() for line in (files("jieba") / "dict.txt").read_text(encoding="utf-8").splitlines())
    return {
        word: _JIEBA.get(part, COMMON)
        for word, count, part in entries
        if _WORD.fullmatch(word) and (len(word) < 4 or int(count) > 3)
    }


def simplified() -> dict[str, str]:
    lines = (files("opencc") / "dictionary/TSCharacters.txt").read_text(encoding="utf-8").splitlines()
    return {line[0]: line[2] for line in lines if line[0] != line[2] and max(line[0], line[2]) <= "鿿"}


def with_vectors(
    listed: dict[str, int], vectors: Vectors, public: PublicTexts, variants: dict[str, str]
) -> dict[str, int]:
    def only(*tags: int) -> list[str]:
        return [word for word, tag in listed.items() if tag in tags and len(word) > 1]

    parts = [part for name in public.people for part in re.split("[・· ]", name) if len(part) > 1]
    kinds = vectors.kinds(
        {
            "listed": only(FAMILY, GIVEN, PERSON)[::3],
            "person": parts,
            "place": only(PLACE)[::8] + public.places,
            "firm": public.firms,
            "common": only(COMMON),
            "loan": [word for word in only(COMMON) if KATAKANA.fullmatch(word)] or only(COMMON),
        }
    )
    person = kinds["person"] + kinds["listed"]
    tags = (np.digitize(person, (0.45, 0.8)) + UNLIKELY) | (kinds["place"] > 0.5) * PLACE
    words, judged, fold, tags = dict(listed), set(), str.maketrans(variants), tags.tolist()
    for rank, (word, row) in enumerate(vectors.rows.items()):
        if _WORD.fullmatch(word) and (word := word.translate(fold)) not in judged:
            judged.add(word)
            is_loan = rank < 2 * _KNOWN and KATAKANA.fullmatch(word)
            if word in listed or rank < _KNOWN or is_loan or tags[row] & LIKELY > UNLIKELY:
                words[word] = listed.get(word, 0) | tags[row] | FREQUENT * (rank < _FREQUENT)
    return words


def table(words: dict[str, int], variants: dict[str, str]) -> dict[str, np.ndarray]:
    """The arrays that `Characters` reads."""
    pairs = np.array([list(map(ord, variants)), list(map(ord, variants.values()))], np.uint16)
    characters = Characters({"hash_steps": np.zeros(1, np.uint32), "tags": np.zeros(1, np.uint8), "variants": pairs})
    hashes, tags = [], []
    for length in range(1, LONGEST_WORD + 1):
        chosen = [word for word in words if len(word) == length]
        rows, _ = characters.items("".join(chosen) + MARGIN)
        hashes.append(word_hashes(rows)[length - 1, : length * len(chosen) : length])
        tags += [words[word] for word in chosen]
    distinct, firsts = np.unique(np.concatenate(hashes), return_index=True)
    steps = np.diff(distinct, prepend=np.uint32(0))
    return {"hash_steps": steps, "tags": np.array(tags, np.uint8)[firsts], "variants": pairs}
