"""Builds the lexicons of the German, Spanish, French and Portuguese taggers: each word's kind, casing and meaning."""

from dataclasses import dataclass

import numpy as np

from spansieve.detect.names.words import (
    ANY_CASE,
    BESIDE,
    CANDIDATE,
    GATE,
    NAME_SCORE,
    Lexicon,
    Spelling,
    plain,
    word_hash,
)
from training import word_lists
from training.examples import PublicTexts, Recipe, software
from training.generate import read_phrases
from training.kinds import Vectors

WORDS = 110_000  # rarer words are kept only if they look like names
DETAILED = 25_000  # rarer words keep their kind and casing only
MEANING = 16  # principal components kept


@dataclass
class LatinWords:
    """The lists are by falling frequency."""

    given: list[str]
    family: list[str]
    places: list[str]
    brands: list[str]
    nouns: list[str]  # capitalised, but not names
    ordinary: list[str]  # in lower case
    lexicon: Lexicon
    arrays: dict[str, np.ndarray]


def build(vectors: Vectors, public: PublicTexts, recipe: Recipe, spelling: Spelling) -> LatinWords:
    kinds = _kinds(vectors, public, recipe)
    forms: dict[str, dict[str, tuple[int, int]]] = {}  # by word and casing, the commonest form's rank and vector
    usual: dict[str, str] = {}
    for rank, (form, row) in enumerate(vectors.rows.items(), 20):
        if form.isalpha():
            usual.setdefault(word := plain(form), form)
            casing = "lower" if form.islower() else "upper" if form.isupper() else "title"
            forms.setdefault(word, {}).setdefault(casing, (rank, row))
    first = np.array([vectors.rows[form] for form in usual.values()])
    as_name = np.array([each.get("title", (0, row))[1] for each, row in zip(forms.values(), first, strict=True)])
    lower, title, upper = (
        np.array([each.get(casing, (len(vectors.rows), 0))[0] for each in forms.values()])
        for casing in ("lower", "title", "upper")
    )
    capitalised, frequency = np.log(lower / title), np.log(np.minimum(np.minimum(lower, title), upper))
    kind = {name: shares[as_name] for name, shares in kinds.items()}
    person = kind["given"] + kind["family"]
    everyone = {plain(name) for lists in word_lists.people().values() for names in lists for name in names}
    listed = np.array([word in everyone for word in forms])

    gate = np.where((person > 0.4) & (capitalised > -0.5) | listed & (capitalised > 0), ANY_CASE, CANDIDATE)
    gate[(frequency < 8) & (person < 0.15) & ~listed & (kind["ordinary"] > 0.5)] = BESIDE
    meaning = vectors.components(MEANING)[first] * 1.5
    meaning[DETAILED:] = 0
    columns = [gate, np.rint(person * 5) * 2, *(np.rint(shares * 4) * 2 for shares in kind.values())]
    columns += [np.rint(capitalised.clip(-3, 3) * 1.5) * 2, (upper < np.minimum(lower, title)) * 4]
    columns += [np.rint(13 - frequency) * 2, listed * 3, *meaning.T]
    kept = (np.arange(len(forms)) < WORDS) | (person > 0.6) | listed
    rows = np.rint(np.stack(columns, axis=1)).clip(-15, 15).astype(np.int8)[kept]

    hashes, firsts = np.unique(np.array(list(map(word_hash, forms)), np.uint32)[kept], return_index=True)
    special = np.zeros((Lexicon.FIRST_WORD, rows.shape[1]), np.int8)
    special[Lexicon.UNKNOWN, GATE], special[Lexicon.UNKNOWN, NAME_SCORE] = ANY_CASE, 4
    table, spellings = np.concatenate((special, rows[firsts])), list(usual.values())

    def where(wanted: np.ndarray, last: int) -> list[str]:
        return [spellings[at] for at in wanted[:last].nonzero()[0] if len(spellings[at]) > 2]

    proper, nameless = title < np.minimum(lower, upper), (person < 0.2) & ~listed
    return LatinWords(
        given=where(proper & (kind["given"] > 0.7), 100_000),
        family=where(proper & (kind["family"] > 0.7), 200_000),
        places=where(proper & nameless & (kind["place"] > 0.7), 60_000),
        brands=where(proper & nameless & (kind["brand"] > 0.6), 80_000),
        nouns=where(proper & nameless & (kind["ordinary"] > 0.6), 200_000),
        ordinary=where((capitalised < 0) & (lower < upper) & (person < 0.5), 150_000),
        lexicon=Lexicon(hashes, table, spelling),
        arrays={"hash_steps": np.diff(hashes, prepend=np.uint32(0)), "lexicon": table.T.copy()},
    )


def _kinds(vectors: Vectors, public: PublicTexts, recipe: Recipe) -> dict[str, np.ndarray]:
    lists = [each for locale, each in word_lists.people().items() if locale in (*recipe.locales, "en_US", "it_IT")]
    full = [name.split() for name in public.people if " " in name]
    given = {name for each in lists for name in each[0]} | {name[0] for name in full}
    family = {name for each in lists for name in each[1]} | {name[-1] for name in full}
    places = {*public.places, *word_lists.places()["city"]}
    brands = {*public.firms, *software(), *read_phrases("english-phrases.txt")["firm"]}
    ranks = {form: rank for rank, form in enumerate(vectors.rows)}

    def proper(names: set[str]) -> list[str]:
        return [name for name in names if ranks.get(name, len(ranks)) < ranks.get(name.lower(), len(ranks))]

    # Words of the public text that are in no name of any kind, in both casings.
    in_names = {word for name in given | family | places | brands for word in name.split()}
    words = {word for each in public.texts for word in each.text.split() if word.isalpha()} - in_names
    ordinary = {word for word in words if word.islower() or recipe.code == "de"}
    return vectors.kinds(
        {
            "given": proper(given),
            "family": proper(family - given),
            "place": proper(places - given - family),
            "brand": proper(brands - given - family - places),
            "ordinary": ordinary | {word.title() for word in ordinary} - in_names,
        }
    )
