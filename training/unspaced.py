"""Builds the Japanese and Chinese weights."""

import re
from collections import Counter
from itertools import islice
from pathlib import Path
from random import Random

import numpy as np
from faker.providers.person import ja_JP, zh_CN

from spansieve.detect.names.character_tagger import MARGIN, ROWS, WINDOW, Characters
from training import unspaced_dictionary as dictionary
from training.examples import Keep, Make, PublicTexts, Recipe, faked, for_pronouns, generated, mix, with_bias
from training.fit import Examples, Shape, fit
from training.kinds import Vectors
from training.labelled import Labelled
from training.unspaced_dictionary import COMMON, FAMILY, FREQUENT, GIVEN, KATAKANA, LIKELY, PERSON, PLACE, PROPER

RECIPES = (Recipe("ja", "ja_stockmark", ("ja_JP",), bias=-0.5), Recipe("zh", "zh_gsd", ("zh_CN",), bias=-1.5))
GENERATED = 48_000
SHAPE = Shape(ROWS, 24, (20, 96, 48, 2), (0.15, 0, 0.5, *[0.12] * 8), epochs=5)

_HAN = re.compile("[一-鿿々]+")
_PRONOUN = re.compile("彼女?(?=[はがのをにもと])|(?<![其吉维])[他她](?![们人])")
_HIRAGANA = re.compile("[ぁ-ゟ]{2,4}")
_TO_KATAKANA = {code: code + ord("ァ") - ord("ぁ") for code in range(ord("ぁ"), ord("ゖ"))}
_TO_HIRAGANA = {kata: hira for hira, kata in _TO_KATAKANA.items()}


def train(recipe: Recipe, data: Path, models: Path, keep: Keep) -> dict[str, np.ndarray]:
    rng, public, is_japanese = Random(0), PublicTexts(data, recipe, keep), recipe.code == "ja"
    listed, variants = (dictionary.japanese(), {}) if is_japanese else (dictionary.chinese(), dictionary.simplified())
    words = dictionary.with_vectors(listed, Vectors(models, recipe.code), public, variants)
    names = (_japanese if is_japanese else _chinese)(rng, words, public)
    english = Recipe("en", "", ("en_US",), 0)
    names["latin"] = mix(rng, (1, faked(english, "first_name")), (1, ["Ann Lee"]))
    names["who"] = mix(
        rng, (6, names["name"]), (2 * is_japanese, names["family"]), (1, names["given"]), (1, names["foreign"])
    )

    def like(name: str) -> str:
        if len(name) == 1 or not name.strip("・·") or name.isascii():
            return name
        if (is_japanese and KATAKANA.match(name)) or (not is_japanese and len(name) > 3):
            return names["foreign"]()
        return names["family" if is_japanese and len(name) == 2 else rng.choice(("name", "name", "who"))]()

    labelled = public.texts * 2 + public.manuals
    labelled += [each.with_names(like) for each in public.texts * 5 if each.names]
    labelled += [variant for each in public.texts for variant in for_pronouns(each, _PRONOUN, names["who"])]
    labelled += islice(generated(rng, recipe, names, _things(rng, recipe, words, public), keep), GENERATED)
    arrays = dictionary.table(words, variants)
    return with_bias(fit(_examples(labelled, Characters(arrays)), SHAPE), recipe) | arrays


def _having(words: dict[str, int], wanted: int, unwanted: int = 0, shape: re.Pattern[str] | None = None) -> list[str]:
    chosen = (word for word, tag in words.items() if tag & wanted == wanted and not tag & unwanted)
    return [word for word in chosen if not shape or shape.fullmatch(word)]


def _japanese(rng: Random, words: dict[str, int], public: PublicTexts) -> dict[str, Make]:
    faker = ja_JP.Provider
    surnames = _having(words, FAMILY | LIKELY, GIVEN, _HAN)
    family = mix(
        rng,
        (2, list(faker.last_names)),
        (3, _having(words, FAMILY | FREQUENT, COMMON, _HAN)),
        (4, surnames),
        (2, _having(words, FAMILY, GIVEN, _HAN)),
    )
    known = _having(words, GIVEN, FAMILY, _HAN)
    pairs = [word for word in known if len(word) == 2]
    fashionable = "陽翔蓮結愛葵凛悠真咲菜奈莉優颯大斗太希花音心美彩海空樹人乃香衣月"

    def coined() -> str:
        if rng.random() < 0.5:
            return "".join(rng.sample(fashionable, rng.choice((1, 2, 2, 2))))
        return rng.choice(pairs)[0] + rng.choice(pairs)[1]

    kana = _having(words, GIVEN, FAMILY | COMMON, _HIRAGANA)
    given = mix(
        rng,
        (1, list(faker.first_names)),
        (4, _having(words, GIVEN | LIKELY, FAMILY, _HAN)),
        (2, known),
        (2, coined),
        (1, kana),
    )
    parts = [part for name in public.people for part in name.split("・") if KATAKANA.fullmatch(part)]
    part = mix(rng, (1, parts), (1, _having(words, LIKELY, COMMON | PLACE | PROPER, KATAKANA)))

    def reading() -> str:
        first = rng.choice((rng.choice(faker.first_kana_names), rng.choice(kana).translate(_TO_KATAKANA)))
        whole = rng.choice(faker.last_kana_names) + rng.choice(("", " ", "　")) + first
        return whole if rng.random() < 0.6 else whole.translate(_TO_HIRAGANA)

    return {
        "family": family,
        "given": given,
        "name": lambda: family() + rng.choice(("", "", "", "", " ", "　")) + given(),
        "foreign": lambda: "・".join(part() for _ in range(rng.choice((1, 2, 2)))),
        "reading": reading,
    }


def _chinese(rng: Random, words: dict[str, int], public: PublicTexts) -> dict[str, Make]:
    faker = zh_CN.Provider
    surnames = [*faker.last_names, "欧阳", "司马", "诸葛", "上官"]
    weights = [weight**0.7 for weight in faker.last_names.values()] + [0.03] * 4
    drawn = rng.choices(surnames, weights, k=5000)
    for surname in surnames[:200]:
        words[surname] = words.get(surname, 0) | FAMILY
    usual = set(surnames[:100])
    listed = [word for word in _having(words, GIVEN, FAMILY | FREQUENT) if len(word) == 3 and word[0] in usual]
    counts = Counter(word[1:] for word in listed)
    known = [word[1:] for word in listed if counts[word[1:]] > 1]
    fashionable = "子梓涵轩宇浩然欣怡雨诗思佳嘉俊杰晨一诺博文婷雪琪萱瑶睿泽若语晓静丽敏芳娜"

    def coined() -> str:
        if rng.random() < 0.4:
            return "".join(rng.sample(fashionable, 2))
        return rng.choice(known)[0] + rng.choice(known)[1]

    given = mix(rng, (4, known), (3, coined), (1, [name for name in faker.first_names if len(name) == 2]))
    short = mix(rng, (1, lambda: given()[1]), (1, list(faker.first_names)))
    parts = [part for name in public.people if "·" in name for part in name.split("·") if _HAN.fullmatch(part)]
    part = mix(rng, (1, parts), (1, _having(words, PERSON | LIKELY, PLACE)))
    any_given, seen = mix(rng, (7, given), (3, short)), [word for word in listed if words[word] & LIKELY == LIKELY]
    return {
        "family": mix(rng, (1, drawn)),
        "given": given,
        "name": mix(rng, (8, lambda: rng.choice(drawn) + any_given()), (2, seen)),
        "foreign": lambda: "·".join(part() for _ in range(rng.choice((1, 2, 2)))),
    }


def _things(rng: Random, recipe: Recipe, words: dict[str, int], public: PublicTexts) -> dict[str, Make]:
    def plain(tag: int, unwanted: int = PERSON) -> list[str]:
        found = _having(words, tag, unwanted | dictionary.MAYBE)
        return [word for word in found if 1 < len(word) < 8 and not "ぁ" <= word[-1] <= "ゟ"]

    unit = "円" if recipe.code == "ja" else "元"
    clauses = [
        part for each in public.texts if not each.names for part in re.findall("[^、，。]{4,20}[、，。]", each.text)
    ]
    frequent = _having(words, FREQUENT, PERSON | PLACE | dictionary.MAYBE)
    everyday = mix(rng, (2, frequent), (1, [word for word in frequent if len(word) == 1 or _HIRAGANA.match(word)]))
    return {
        # Random words, so that the tagger cannot recognise a name just from its neighbours in a template.
        "words": mix(rng, (1, clauses), (2, lambda: "".join(everyday() for _ in range(rng.randint(1, 4))))),
        "noun": mix(rng, (5, plain(COMMON | FREQUENT)), (2, plain(COMMON)), (2, plain(FREQUENT, PERSON | COMMON))),
        "Noun": mix(rng, (1, plain(COMMON | FREQUENT))),
        "proper": mix(rng, (1, plain(PROPER))),
        "place": mix(rng, (2, public.places), (1, faked(recipe, "city")), (2, plain(PLACE | FREQUENT, 0))),
        "org": mix(rng, (2, public.firms), (1, faked(recipe, "company"))),
        "date": lambda: rng.choice(("2024年", "")) + f"{rng.randint(1, 12)}月{rng.randint(1, 28)}日",
        "money": lambda: f"{rng.randint(1, 900) * 10:,}{unit}",
    }


def _examples(texts: list[Labelled], characters: Characters) -> Examples:
    whole = MARGIN + "".join(each.text + MARGIN for each in texts)
    labels, offset = np.zeros(len(whole), np.int8), len(MARGIN)
    for each in texts:
        for start, end in each.names:
            labels[offset + start : offset + end] = 1
        offset += len(each.text) + len(MARGIN)
    rows, places = characters.items(whole)
    at = characters.may_be_name(rows).nonzero()[0].astype(np.int32)
    ids = np.ascontiguousarray(characters.feature_ids(rows).T)
    return Examples(ids, np.zeros((len(rows), 0), np.int8), at[:, None] + WINDOW.astype(np.int32), labels[places[at]])
