"""Builds the German, Spanish, French and Portuguese weights."""

import re
from collections.abc import Iterator
from importlib import import_module
from itertools import islice
from pathlib import Path
from random import Random

import numpy as np

from spansieve.detect.names.words import BUCKETS
from training import latin_lexicon, word_lists
from training.english_text import any_case, mistyped
from training.examples import Keep, Make, PublicTexts, Recipe, faked, for_pronouns, generated, mix, with_bias
from training.fit import Shape, fit
from training.generate import read_phrases
from training.kinds import Vectors
from training.labelled import Labelled
from training.latin_lexicon import LatinWords
from training.word_examples import examples

RECIPES = (
    Recipe("de", "de_germeval", ("de_DE", "de_AT", "de_CH"), bias=-1),
    Recipe("es", "es_meddocan", ("es_ES", "es_MX", "es_CO", "es_AR"), bias=0.5),
    Recipe("fr", "fr_europeana", ("fr_FR", "fr_CA", "fr_CH"), bias=-1),
    Recipe("pt", "pt_bosque", ("pt_BR", "pt_PT"), bias=-1),
)
GENERATED = 50_000
SHAPE = Shape(BUCKETS, 16, (32, 96, 48, 2), (0, 0.5, 0.1, 0.2, 0.4, 0.1, 0.2, 0.3, 0.4), epochs=5)

_PRONOUNS = {
    "de": "[Ee]r|ih[mn]",
    "es": "(?:[Ee]l|[Ll]a) paciente",
    "fr": "[Ee]lle|Il(?! y| faut| est)",
    "pt": "[Ee]l[ea]",
}
_PARTICLES = {
    "de": ("von", "van", "zu"),
    "es": ("de", "de la", "del", "de los"),
    "fr": ("de", "Le", "du"),
    "pt": ("da", "de", "dos"),
}
_SURNAMES = {"de": (1,), "es": (1, 2, 2), "fr": (1,), "pt": (1, 1, 2, 2, 3)}  # how many a person has
# The public sets are tokenised. Half of the training examples are restored to normal spelling.
_CONTRACTIONS = {"de o": "do", "de a": "da", "em o": "no", "em a": "na", "a o": "ao", "por o": "pelo", "por a": "pela"}
_SPLIT = re.compile(rf"\b(?:{'|'.join(_CONTRACTIONS)})(?=s? )")
_LOOSE = re.compile(r" (?=[,.)])|(?<=[(]) |(?<=\w') ")
_LONG_WORD = re.compile(r"(?<= )\w{5,}(?= )")


def train(recipe: Recipe, data: Path, models: Path, keep: Keep) -> dict[str, np.ndarray]:
    spelling = import_module(f"spansieve.detect.languages.{recipe.code}.names").SPELLING
    public = PublicTexts(data, recipe, keep)
    words = latin_lexicon.build(Vectors(models, recipe.code), public, recipe, spelling)
    labelled = _training_texts(Random(0), recipe, words, public, keep)
    return with_bias(fit(examples(labelled, words.lexicon, spelling), SHAPE), recipe) | words.arrays


def _training_texts(
    rng: Random, recipe: Recipe, words: LatinWords, public: PublicTexts, keep: Keep
) -> Iterator[Labelled]:
    names, pronoun = _people(rng, recipe, words), re.compile(rf"\b(?:{_PRONOUNS[recipe.code]})(?= )")
    texts = [line for each in public.texts for line in _lines(each)]
    usual = [_as_written(each, recipe.code) for each in texts]
    about_people = [each for each in texts + usual if each.names]

    def like(name: str) -> str:
        if not name[0].isupper() or len(name) < 3:
            return name
        other = names["name" if " " in name else rng.choice(("family", "family", "given"))]()
        return other.upper() if name.isupper() else other

    yield from texts + usual + public.manuals * 2 + public.english_manuals
    yield from (each.recased(str.lower) for each in usual[::4])
    yield from (any_case(rng, each.with_names(like)) for each in about_people * 2)
    for each in usual:
        yield from islice(for_pronouns(each, pronoun, names["who"]), 2)
        if not each.names and rng.random() < 0.4 and (found := list(_LONG_WORD.finditer(each.text))):
            word = rng.choice(found)  # a typo is an unknown word that is not a name
            yield each.edited(*word.span(), mistyped(rng, word[0]), False)
    made_up = generated(rng, recipe, names, _things(rng, recipe, words, public), keep)
    yield from (any_case(rng, each) for each in islice(made_up, GENERATED))


def _lines(text: Labelled) -> Iterator[Labelled]:
    """Splits a long report into a few lines each, so that swapping its names does not duplicate all its prose."""
    for piece in re.finditer(r"(?:[^\n]{0,150}\n){1,4}|[^\n]+\n?", text.text):
        start, end = piece.span()
        yield Labelled(piece[0], tuple((a - start, min(b, end) - start) for a, b in text.names if start <= a < end))


def _as_written(text: Labelled, code: str) -> Labelled:
    changes = [(found.span(), "") for found in _LOOSE.finditer(text.text)]
    changes += [(found.span(), _CONTRACTIONS[found[0]]) for found in _SPLIT.finditer(text.text) if code == "pt"]
    for (start, end), new in sorted(changes, reverse=True):
        if not any(first < end and start < last for first, last in text.names):
            text = text.edited(start, end, new, False)
    return text


def _people(rng: Random, recipe: Recipe, words: LatinWords) -> dict[str, Make]:
    lists = word_lists.people()

    def part(at: int, alike: list[str]) -> Make:
        own = [name for locale in recipe.locales if locale in lists for name in lists[locale][at]]
        abroad = [each[at] for each in (*lists.values(), *[lists["en_US"], lists["en_GB"]] * 8)]

        def coined() -> str:
            first, second = rng.choice(alike), rng.choice(own)
            return first[: len(first) // 2 + 1] + second[len(second) // 2 :].lower()

        usual = faked(recipe, ("first_name", "last_name")[at])
        return mix(rng, (3, own), (3, usual), (3, alike), (2, lambda: rng.choice(rng.choice(abroad))), (1, coined))

    given, surname = part(0, words.given), part(1, words.family)

    def family() -> str:
        luck = rng.random()
        if luck < 0.05:
            return f"{surname()}-{surname()}"
        parts = [surname() for _ in range(rng.choice(_SURNAMES[recipe.code]))]
        if luck > 0.88:
            parts.insert(-1, rng.choice(_PARTICLES[recipe.code]))
        return " ".join(parts)

    second = mix(
        rng, (16, [""]), (3, lambda: f" {given()}"), (1, lambda: f"-{given()}"), (1, lambda: f" {given()[0]}.")
    )
    name = mix(
        rng,
        (30, lambda: f"{given()}{second()} {family()}"),
        (1, lambda: f"{given()[0]}. {family()}"),
        (1, lambda: f"{given()} {family().upper()}"),
        (1, lambda: f"{surname()}{rng.choice((', ', ' '))}{given()}"),
    )
    return {"given": given, "family": family, "name": name, "who": mix(rng, (6, name), (3, given), (1, surname))}


def _things(rng: Random, recipe: Recipe, words: LatinWords, public: PublicTexts) -> dict[str, Make]:
    noun = mix(rng, (3, words.ordinary[200:8000]), (1, words.ordinary))
    if recipe.code == "de":  # German capitalises its nouns and joins them freely
        single = mix(rng, (3, words.nouns[:6000]), (1, words.nouns))
        noun = mix(rng, (4, single), (1, lambda: single() + rng.choice(("", "s")) + single().lower()))
    firms = [each for each in read_phrases("english-phrases.txt")["firm"] if "{" not in each]
    everyday = mix(rng, (2, words.ordinary[:150]), (1, words.ordinary[:3000]), (1, noun))
    cities = word_lists.places()["city"]
    return {
        "words": lambda: " ".join(everyday() for _ in range(rng.randint(1, 4))),
        "noun": noun,
        "Noun": lambda: noun().title(),
        "proper": mix(rng, (1, words.brands)),
        "place": mix(rng, (3, public.places), (2, words.places), (1, cities)),
        "org": mix(rng, (2, public.firms), (2, words.brands), (1, firms)),
    }
