"""Builds the English weights."""

import re
from collections.abc import Iterator
from itertools import islice
from random import Random

import numpy as np

from spansieve.detect.languages.en.names import SPELLING
from spansieve.detect.names.words import BUCKETS
from training.code_text import Code, with_people
from training.english_lexicon import Words
from training.english_public import Doubts, EnglishTexts
from training.english_text import Keep, People, any_case, generated, mistyped
from training.fit import Shape, fit
from training.labelled import Labelled
from training.word_examples import examples

GENERATED, PIECES, IN_CODE = 210_000, 18_000, 9000
# The whole-token feature is often dropped, or rare words would be learned by heart and context ignored.
SHAPE = Shape(BUCKETS, 24, (40, 128, 64, 2), (0, 0.4, 0.1, 0.2, 0.4, 0.1, 0.2, 0.3, 0.4), epochs=8)

_PRONOUN = re.compile(r"\b(?:[Ss]?[Hh]e|him|[Hh]is)\b(?!['’])")
_LOWER_WORD = re.compile(r"(?<= )[a-z]{4,}(?= )")
_SPACE_BY_A_MARK = re.compile(r"(?<=[,.:!?-]) (?=[A-Z])|(?<=[,:!?]) | (?=[(-])")


def train(words: Words, public: EnglishTexts, code: Code, keep: Keep) -> dict[str, np.ndarray]:
    return fit(examples(_training_texts(words, public, code, keep), words.lexicon, SPELLING), SHAPE) | words.arrays


def _training_texts(words: Words, public: EnglishTexts, code: Code, keep: Keep) -> Iterator[Labelled]:
    rng = Random(0)
    prose, chats, dialogues, nameless = ([each for each in texts if keep(each.text)] for texts in vars(public).values())
    people = People(rng, words, keep, [each.text[start:end] for each in chats for start, end in each.names])

    def swapped(texts: list[Labelled]) -> Iterator[Labelled]:
        return (each.with_names(people.like) for each in texts if each.names and not each.doubtful)

    yield from prose * 2 + chats + nameless
    yield from swapped([each for each in chats if " " in each.text])
    yield from (each.recased(str.title) for each in chats[::8])
    yield from (any_case(rng, each) for each in prose + [each for each in dialogues if not each.names])
    yield from (_untidy(rng, any_case(rng, each)) for each in swapped(prose * 6 + dialogues * 2))
    yield from (any_case(rng, variant) for each in prose for variant in _variants(rng, people, each))
    made_up = generated(rng, words, people, keep)
    yield from (_untidy(rng, each) for each in islice(made_up, GENERATED))
    pieces = list(filter(keep, rng.sample(code.pieces, min(PIECES, len(code.pieces)))))
    yield from map(Doubts(words), map(Labelled, pieces))
    sentences = (each for each in made_up if each.names and "\n" not in each.text and len(each.text) < 100)
    for piece in rng.sample(pieces, min(IN_CODE, len(pieces))):
        yield from with_people(rng, piece, people.whole, sentences.__next__)


def _untidy(rng: Random, text: Labelled) -> Labelled:
    """Sometimes removes the spaces around punctuation, so that the tagger does not take untidy prose for code."""
    if text.names and rng.random() < 0.08:
        for space in reversed(list(_SPACE_BY_A_MARK.finditer(text.text))):
            if not any(start <= space.start() < end for start, end in text.names):
                text = text.edited(*space.span(), "", False)
    return text


def _variants(rng: Random, people: People, text: Labelled) -> Iterator[Labelled]:
    """Variants with a name in place of a pronoun, or with a typo, which is an unknown word but not a name."""
    for pronoun in list(_PRONOUN.finditer(text.text)) * 5:
        start, end = pronoun.span()
        owned = text.edited(end, end, "'s", False) if pronoun[0].lower() == "his" else text
        yield owned.edited(start, end, people.short(), True)
    if not text.names and not text.doubtful and (words := list(_LOWER_WORD.finditer(text.text))):
        word = rng.choice(words)
        yield text.edited(*word.span(), mistyped(rng, word[0]), False)
