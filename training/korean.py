"""Builds the Korean weights."""

import re
from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path
from random import Random

import numpy as np
from faker import Faker

from spansieve.detect.languages.ko.names import (
    BEFORE,
    LONGEST_NAME,
    ROWS,
    WINDOW,
    characters,
    feature_ids,
    padded,
    starts,
)
from training import korean_dictionary
from training.english_text import Keep
from training.fit import Examples, Shape, fit
from training.generate import Generator, common_slots, ends_in_consonant, marked, read_lines, read_phrases
from training.korean_dictionary import SURNAMES, Tag
from training.labelled import Labelled, ranges_of, read_labelled, read_rows

GENERATED = 100_000
SHAPE = Shape(ROWS, 24, (24, 128, 64, LONGEST_NAME + 1), (0.1, 0.5, 0.1, 0.15, 0.1, 0.1), epochs=9)

_LONG_SURNAMES = ("남궁", "황보", "제갈", "선우", "독고", "사공", "서문", "동방")
_SYLLABLES = "서민지하도예수유윤준우현은시채아연진주원영재승태다소가나린율온빈호희건찬규혁솔안인후리"
_NATIVE = "하늘 보람 슬기 아름 한별 가람 이슬 나래 다솜 초롱 한결 새롬 누리 보라 사랑 바다 여름 겨울 한솔 다운"
_WORD = re.compile("[가-힣]+")
_SOMEBODY = re.compile(
    r"(?<![가-힣])(?:그 ?사람|그녀|걔|(?:남자|여자)? ?친구|[남여]친|[썸짝][남녀]|엄마|아빠|오빠|동생|선배|상사)"
    r"(?=(?:[이가은는을를랑와과도의]|이랑|한테|에게)?(?![가-힣]))"
)


@dataclass
class KoreanTexts:
    labelled: list[Labelled]
    linked: list[Labelled]  # only the words that link to an article are labelled
    small_talk: list[Labelled]
    manuals: list[Labelled]


def read_public(data: Path) -> KoreanTexts:
    train = data / "pii/train"
    return KoreanTexts(
        labelled=[each for name in ("klue", "synth") for each in read_labelled(train / f"ko_{name}_train.jsonl")],
        linked=[_linked(row) for row in read_rows(train / "ko_multiconer_train.jsonl") if row["spans"]],
        small_talk=read_labelled(train / "neg_ko_chat_train.jsonl"),
        manuals=[Labelled(row["text"]) for row in read_rows(train / "neg_docs_train.jsonl") if row["kind"] == "ko"],
    )


def _linked(row: dict) -> Labelled:
    edges = [0, *(edge for each in ranges_of(row, "PERSON", "LOCATION", "ORGANIZATION") for edge in each)]
    between = zip(edges[::2], [*edges[1::2], len(row["text"])], strict=True)
    return Labelled(row["text"], ranges_of(row, "PERSON"), tuple(between))


class KoreanPeople:
    def __init__(self, rng: Random, words: dict[str, int], keep: Keep) -> None:
        self._rng = rng
        self._listed = list(filter(keep, korean_dictionary.full_names(words)))
        counts = Counter(name[1:] for name in self._listed)
        self._given = [name[1:] for name in self._listed if counts[name[1:]] > 1]
        self._foreign = [word for word, tag in words.items() if tag == Tag.PERSON and word[0] not in "김박최"]
        self._foreign = [word for word in self._foreign if keep(word) and not words.get(word[1:], 0) & Tag.GIVEN]
        self._short_foreign = [word for word in self._foreign if len(word) < 5]

    def family(self) -> str:
        if self._rng.random() < 0.03:
            return self._rng.choice(_LONG_SURNAMES)
        return self._rng.choices(SURNAMES, [1 / (rank + 2) for rank in range(len(SURNAMES))])[0]

    def given(self) -> str:
        luck = self._rng.random()
        if luck < 0.04:
            return self._rng.choice(_NATIVE.split())
        return "".join(self._rng.sample(_SYLLABLES, 2)) if luck < 0.4 else self._rng.choice(self._given)

    def whole(self) -> str:
        luck = self._rng.random()
        if luck < 0.04:
            return self.family() + self._rng.choice("준훈혁민현진솔별철웅빈율찬숙")
        if luck < 0.06:
            return f"{self.family()} {self.given()}"
        return self._rng.choice(self._listed) if luck < 0.2 else self.family() + self.given()

    def foreign(self) -> str:
        return " ".join(self._rng.choices(self._short_foreign, k=self._rng.choice((1, 2))))

    def like(self, name: str) -> str:
        """Another name that takes the same particles."""
        if len(name) == 1 or not _WORD.fullmatch(name.replace(" ", "")) or name.endswith("모"):
            return name
        native = len(name) == 3 and name[0] in SURNAMES
        makers = [self.whole] * 5 + [self.foreign] if native else [self.foreign] * 2 + [self.given, self.whole]
        while ends_in_consonant(other := self._rng.choice(makers)()) != ends_in_consonant(name):
            pass
        return other


def generated(rng: Random, words: dict[str, int], people: KoreanPeople, keep: Keep, count: int) -> Iterator[Labelled]:
    generator = Generator(rng, read_phrases("korean-phrases.txt"), _slots(rng, words, people))
    templates = list(filter(keep, read_lines("korean.txt")))
    for _ in range(count):
        yield generator(rng.choice((" ", "\n")).join(rng.choices(templates, k=rng.choice((1, 1, 1, 2)))))


def _slots(rng: Random, words: dict[str, int], people: KoreanPeople) -> dict[str, Callable[[], str]]:
    def having(tag: Tag, without: Tag = Tag.PERSON) -> list[str]:
        wanted, unwanted = tag.value, without.value
        return [
            word for word, tags in words.items() if tags & wanted == wanted and not tags & unwanted and len(word) < 6
        ]

    frequent, nouns = having(Tag.NOUN | Tag.FREQUENT, Tag(0)), having(Tag.NOUN, Tag.PERSON | Tag.GIVEN)
    # Ordinary words that start like a surname are the hard cases.
    alike = [word for word in frequent if word[0] in SURNAMES[:45] and len(word) < 4]
    stems, places, proper = [word for word in alike if len(word) == 2], having(Tag.PLACE), having(Tag.PROPER)
    Faker.seed(0)
    fake = Faker("ko_KR")

    def noun() -> str:
        pool = rng.choices((frequent, alike, nouns, stems), (8, 6, 2, 2))[0]
        return rng.choice(pool) + (rng.choice("권료서비자일금액량률증점실용별형제법품처명") if pool is stems else "")

    def place() -> str:
        known = rng.choice((fake.city, fake.borough, fake.town, fake.province, fake.country))().split()[0]
        return rng.choice((known, known[:-1] if len(known) > 2 else known, rng.choice(places)))

    return common_slots(rng) | {
        "name": lambda: marked(people.whole()),
        "given": lambda: marked(people.given()),
        "family": lambda: marked(people.family()),
        "foreign": lambda: marked(people.foreign()),
        "who": lambda: marked(rng.choices((people.whole, people.given, people.foreign), (7, 2, 1))[0]()),
        "noun": noun,
        "place": place,
        "proper": lambda: rng.choice(proper),
        "address": fake.address,
        "phone": fake.phone_number,
        "date": lambda: fake.date(rng.choice(("%Y-%m-%d", "%m월 %d일")), 1_800_000_000),
        "money": lambda: f"{rng.randint(1, 900) * 1000:,}원",
    }


def train(words: dict[str, int], public: KoreanTexts, keep: Keep) -> dict[str, np.ndarray]:
    rng = Random(0)
    people = KoreanPeople(rng, words, keep)
    kept, linked, small_talk, manuals = ([each for each in texts if keep(each.text)] for texts in vars(public).values())
    sentences = [each for each in kept if len(each.text) < 200]
    labelled = kept + sentences + [each.with_names(people.like) for each in kept + sentences * 4 if each.names]
    labelled += linked + small_talk * 2 + manuals
    labelled += _gossip(rng, people, _slots(rng, words, people)["noun"], small_talk * 2)
    labelled += generated(rng, words, people, keep, GENERATED)
    hashes, tags = korean_dictionary.table(words)
    arrays = fit(_examples(labelled, hashes, tags), SHAPE)
    return arrays | {"hash_steps": np.diff(hashes, prepend=np.uint32(0)), "tags": tags}


def _gossip(
    rng: Random, people: KoreanPeople, noun: Callable[[], str], small_talk: list[Labelled]
) -> Iterator[Labelled]:
    """Replaces words like "my friend" with a name, so that small talk has names too, and with nouns, for contrast."""
    for each in small_talk:
        if somebody := _SOMEBODY.search(each.text):
            for make in (rng.choice((people.whole, people.given)), noun, noun):
                while ends_in_consonant(word := make()) != ends_in_consonant(somebody[0]):
                    pass
                yield each.edited(somebody.end() - len(somebody[0].lstrip()), somebody.end(), word, make is not noun)


def _examples(texts: list[Labelled], hashes: np.ndarray, tags: np.ndarray) -> Examples:
    rows = characters("".join(padded(each.text) for each in texts))
    lengths, offset = np.zeros(len(rows), np.int8), BEFORE
    for each in texts:
        for start, end in each.doubtful:
            lengths[offset + start : offset + end] = -1
        for start, end in each.names:
            for word in _WORD.finditer(each.text, start, end):
                lengths[offset + word.start()] = min(len(word[0]), LONGEST_NAME)
        offset += len(padded(each.text))
    at = starts(rows).astype(np.int32)
    at = at[lengths[at] >= 0]
    ids = feature_ids(rows, hashes, tags).T.astype(np.int32, order="C")
    return Examples(ids, np.zeros((len(rows), 0), np.int8), at[:, None] + WINDOW.astype(np.int32), lengths[at])
