"""Builds the English tagger's lexicon: spaCy's vector for each frequent word, reduced to a few bytes."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from spacy.vocab import Vocab

from spansieve.detect.languages.en.names import SPELLING
from spansieve.detect.names.words import ANY_CASE, BESIDE, CANDIDATE, GATE, NAME_SCORE, NEVER, Lexicon, plain, word_hash
from training import word_lists
from training.generate import read_phrases
from training.teacher import Teacher

WORDS = 170_000
JUDGED = 9000  # how many of the most frequent proper nouns the teacher judges
MEANING = 28  # principal components kept
DETAILED = 60_000  # rarer words keep their kind and casing only
JARGON = 4  # an unknown word is jargon if this many software projects use it
CONTEXT_WORDS = ("mr", "mrs", "ms", "dr", "prof", "name", "surname")
STEP = 0.5  # of a standard deviation: coarse values compress well


@dataclass
class Words:
    """Words by falling frequency."""

    spellings: list[str]
    kinds: dict[str, np.ndarray]  # how much each word is like a given name, surname, place, brand...: about 0 to 1
    capitalised: np.ndarray  # log of how much commoner the capitalised form is than the lower-case one
    shouted: np.ndarray  # the same for the all-capitals form, against the other two forms
    listed: np.ndarray  # in a list of people's names
    technical: list[str]  # words that many software projects use
    coinages: list[str]  # words that only a project or two use
    lexicon: Lexicon
    arrays: dict[str, np.ndarray]

    def where(self, wanted: np.ndarray, first: int = 0, last: int = WORDS) -> list[str]:
        return [self.spellings[at] for at in wanted[:last].nonzero()[0] if at >= first and len(self.spellings[at]) > 2]


def build(spacy_model: Path, teacher: Teacher, projects: Counter[str]) -> Words:
    """`projects` says how many software projects use each word."""
    spellings, vectors, ranks = _read_vectors(spacy_model)
    index = {word: at for at, word in enumerate(spellings)}

    def among(words: Iterable[str]) -> np.ndarray:
        found = np.zeros(len(spellings), bool)
        found[[index[word] for word in map(plain, words) if word in index]] = True
        return found

    capitalised = np.log(ranks[:, 0] / ranks[:, 1])
    shouted = np.log(ranks[:, :2].min(axis=1) / ranks[:, 2])
    people, phrases = word_lists.people(), read_phrases("english-phrases.txt")
    given, family = (among(name for lists in people.values() for name in lists[part]) for part in (0, 1))
    common = [among(name for locale in ("en_US", "en_GB") for name in people[locale][part]) for part in (0, 1)]
    proper = capitalised > 0
    examples = {
        "given": given & proper,
        "family": family & proper,
        "place": among(word for words in word_lists.places().values() for word in words) & proper & ~given & ~family,
        "brand": among(phrases["firm"] + phrases["software"] + word_lists.software()) & ~given & ~family,
    }
    others = (capitalised < -0.7) & ~given & ~family
    kinds = _probe(vectors, examples, others, (100, 100, 100, 25, 300))
    # The lists lack public figures and characters. The teacher knows many, and the probe evens out its mistakes.
    judged = ((capitalised > 0.2) & (shouted < 0)).nonzero()[0][:JUDGED]
    shares = np.full(len(spellings), np.nan)
    shares[judged] = teacher.person_shares([spellings[at] for at in judged])
    examples = {"somebody": shares > 0.9, "something": (shares < 0.2) | examples["brand"]}
    kinds |= _probe(vectors, examples, others, (200, 200, 200))
    person = kinds["given"] + kinds["family"]

    frequency = np.log(np.arange(len(spellings)) + 20)
    gate = np.full(len(spellings), CANDIDATE)
    gate[(person > 0.45) & (capitalised > -0.7) | common[0] | common[1] & (frequency > 6.5)] = ANY_CASE
    gate[(kinds["somebody"] > 0.6) & (capitalised > 0)] = ANY_CASE
    gate[(gate == CANDIDATE) & (frequency < 6) & (capitalised < -0.5) & ~given & ~family & (person < 0.3)] = NEVER
    used = np.array([projects[word] for word in spellings])
    everyday = (frequency < 9.2) & ((capitalised < -0.1) | (shouted > 0.3)) | (used >= 2 * JARGON)
    gate[(gate == CANDIDATE) & everyday & ~given & ~family & (person < 0.3) & (kinds["somebody"] < 0.5)] = BESIDE
    gate[(given | family) & (frequency > 9)] = ANY_CASE
    gate[among(CONTEXT_WORDS)] = ANY_CASE  # not names, but the word after a candidate is scored too
    meaning = _principal_components(vectors) / STEP
    meaning[DETAILED:] = 0
    columns = [gate, person * 10, *(score * 10 for score in kinds.values()), capitalised.clip(-3, 3) * 3]
    columns += [shouted.clip(-1, 2) * 2]
    columns += [(13 - frequency) * 1.5, common[0] * 4, common[1] * 4, (given | family) * 3, *meaning.T]
    columns += [_technical(used)]
    rows = np.rint(np.stack(columns, axis=1)).clip(-15, 15).astype(np.int8)

    unknown = [word for word in projects if word not in index]
    jargon = [word for word in unknown if projects[word] >= JARGON]
    special = np.zeros((Lexicon.FIRST_WORD, rows.shape[1]), np.int8)
    special[Lexicon.UNKNOWN, GATE], special[Lexicon.UNKNOWN, NAME_SCORE] = ANY_CASE, 4
    more = np.zeros((len(jargon), rows.shape[1]), np.int8)
    more[:, GATE], more[:, -1] = CANDIDATE, _technical(np.array([projects[word] for word in jargon]))
    hashes, firsts = np.unique(np.array(list(map(word_hash, spellings + jargon)), np.uint32), return_index=True)
    table = np.concatenate((special, np.concatenate((rows, more))[firsts]))
    arrays = {"hash_steps": np.diff(hashes, prepend=np.uint32(0)), "lexicon": table.T.copy()}
    coinages = [word for word in unknown if projects[word] < JARGON and 4 < len(word) < 12]
    technical = [word for word, count in projects.items() if count >= 2 * JARGON]
    technical = [word for word in technical if word not in index or not common[0][index[word]]]
    lexicon = Lexicon(hashes, table, SPELLING)
    return Words(spellings, kinds, capitalised, shouted, given | family, technical, coinages, lexicon, arrays)


def _technical(projects: np.ndarray) -> np.ndarray:
    """Zero for a word that few projects use, so that in training such words look like the new words of real traffic."""
    return np.rint(np.log2(np.maximum(projects, 1)) * 1.5) * (projects >= JARGON)


def _read_vectors(spacy_model: Path) -> tuple[list[str], np.ndarray, np.ndarray]:
    """Words, their unit vectors, and the frequency ranks of their lower-case, capitalised and upper-case forms."""
    vocab = Vocab().from_disk(spacy_model / "vocab")
    total = len(vocab.vectors.key2row)
    rows: dict[str, int] = {}
    ranks: dict[str, list[int]] = {}
    for rank, (key, row) in enumerate(vocab.vectors.key2row.items(), 20):  # stored by falling frequency
        form = vocab.strings[key]
        word = plain(form)
        if word.replace("'", "").isalpha() and (word in rows or len(rows) < WORDS):
            rows.setdefault(word, row)
            seen = ranks.setdefault(word, [total] * 3)
            for at, is_so in enumerate((form.islower(), form.istitle(), form.isupper())):
                if is_so:
                    seen[at] = min(seen[at], rank)
    vectors = vocab.vectors.data[list(rows.values())]
    vectors /= np.linalg.norm(vectors, axis=1, keepdims=True) + 1e-6
    return list(rows), vectors, np.array(list(ranks.values()), float)


def _probe(
    vectors: np.ndarray, examples: dict[str, np.ndarray], others: np.ndarray, sizes: tuple[int, ...]
) -> dict[str, np.ndarray]:
    """Softmax regression from a word's vector to its kind. Linear, so listed words score like unlisted ones.

    `sizes` says how many words of each kind, and of the others, go into a batch.
    """
    members = [each.nonzero()[0] for each in (*examples.values(), others)]
    rng, matrix = np.random.default_rng(0), np.zeros((vectors.shape[1], len(members)), np.float32)
    targets, bias = np.eye(len(members), dtype=np.float32).repeat(sizes, axis=0), np.zeros(len(members), np.float32)

    def shares(inputs: np.ndarray) -> np.ndarray:
        odds = np.exp(inputs @ matrix + bias)
        return odds / odds.sum(axis=1, keepdims=True)

    for step in range(3000):
        batch = vectors[np.concatenate([rng.choice(each, size) for each, size in zip(members, sizes, strict=True)])]
        error = (shares(batch) - targets) / len(batch) * (1 - step / 3000)
        matrix -= 10 * batch.T @ error
        bias -= error.sum(axis=0)
    return dict(zip(examples, shares(vectors).T, strict=False))


def _principal_components(vectors: np.ndarray) -> np.ndarray:
    centred = vectors - vectors[:30_000].mean(axis=0)
    axes = np.linalg.eigh(centred[:30_000].T @ centred[:30_000])[1][:, ::-1][:, :MEANING]
    components = centred @ axes
    return components / components[:30_000].std(axis=0)
