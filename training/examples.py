"""Training examples for languages other than English and Korean: a public set, manuals, and filled-in templates."""

import re
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from pathlib import Path
from random import Random

import numpy as np
from faker import Faker

from training import word_lists
from training.generate import Generator, common_slots, marked, read_lines, read_phrases
from training.labelled import Labelled, ranges_of, read_rows

Keep = Callable[[str], bool]
Make = Callable[[], str]

_MARKUP = re.compile("[«»{}]")  # of templates


@dataclass(frozen=True)
class Recipe:
    code: str
    source: str  # in pii/train/
    locales: tuple[str, ...]  # Faker's
    bias: float  # added to the log-odds of a name; chosen on the tenth that --hold-out leaves out


class PublicTexts:
    def __init__(self, data: Path, recipe: Recipe, keep: Keep) -> None:
        rows = [row for row in read_rows(data / f"pii/train/{recipe.source}_train.jsonl") if keep(row["text"])]
        self.texts = [Labelled(row["text"], ranges_of(row, "PERSON")) for row in rows]
        self.people, self.places, self.firms = (
            [_MARKUP.sub("", row["text"][start:end]) for row in rows for start, end in ranges_of(row, kind)]
            for kind in ("PERSON", "LOCATION", "ORGANIZATION")
        )
        manuals = [row for row in read_rows(data / "pii/train/neg_docs_train.jsonl") if keep(row["text"])]
        self.manuals = [Labelled(row["text"]) for row in manuals if row["kind"] == recipe.code]
        self.english_manuals = [Labelled(row["text"]) for row in manuals if row["kind"] == "en"]


def mix(rng: Random, *weighted: tuple[float, Make | list[str]]) -> Make:
    """Each choice is a function or a list to draw from."""
    weights, choices = zip(*weighted, strict=True)

    def make() -> str:
        [choice] = rng.choices(choices, weights)
        return choice() if callable(choice) else rng.choice(choice)

    return make


def faked(recipe: Recipe, method: str, count: int = 600) -> list[str]:
    Faker.seed(0)
    makers = [getattr(Faker(locale), method) for locale in recipe.locales]
    return [_MARKUP.sub("", make()) for make in makers for _ in range(count)]


def software() -> list[str]:
    phrases = read_phrases("english-phrases.txt")
    return [each for each in phrases["software"] * 2 + word_lists.software() if "{" not in each]


def generated(
    rng: Random, recipe: Recipe, names: Mapping[str, Make], things: Mapping[str, Make], keep: Keep
) -> Iterator[Labelled]:
    """An endless series of texts from the templates, whose slots are filled from `names` and `things`."""
    slots = common_slots(rng) | {slot: lambda make=make: marked(make()) for slot, make in names.items()}
    for slot, method in {"address": "address", "phone": "phone_number", "job": "job"}.items():
        slots[slot] = mix(rng, (1, faked(recipe, method)))
    slots["software"] = mix(rng, (1, software()))
    slots["date"] = lambda: rng.choice("-/.").join(str(rng.randint(10, most)) for most in (28, 12, 99))
    slots["money"] = lambda: rng.choice(("{} €", "${}", "{},50 EUR", "R$ {}")).format(rng.randint(1, 900))
    phrases = {"colon": [": ", ": ", ":", " : "], "comma": [", "]} | read_phrases(f"{recipe.code}-phrases.txt")
    phrases["thing"] = [f"{{{slot}}}" for slot in ("noun", "product", "place", "org", "state", "job", "id", "date")]
    generator = Generator(rng, phrases, slots | dict(things))
    own, shared = (list(filter(keep, read_lines(name))) for name in (f"{recipe.code}.txt", "any-language.txt"))
    while True:
        templates = rng.choices(own * 2 + shared, k=rng.choice((1, 1, 1, 2)))
        yield generator(rng.choice((" ", "\n")).join(templates))


def for_pronouns(text: Labelled, pronoun: re.Pattern[str], name: Make) -> Iterator[Labelled]:
    """A name can stand wherever a pronoun does."""
    for found in list(pronoun.finditer(text.text)) * 2:
        if not any(start < found.end() and found.start() < end for start, end in text.names):
            yield text.edited(*found.span(), name(), True)


def with_bias(weights: dict[str, np.ndarray], recipe: Recipe) -> dict[str, np.ndarray]:
    return weights | {"output.bias": weights["output.bias"] + np.array([0, recipe.bias], np.float16)}
