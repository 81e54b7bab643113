"""The public English texts. Most leave some names unlabelled, and those must not be taught as ordinary words."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, replace
from pathlib import Path

from spansieve.detect.languages.en.names import SPELLING
from spansieve.detect.names.words import plain
from training.english_lexicon import Words
from training.labelled import Labelled, read_labelled, read_rows


@dataclass
class EnglishTexts:
    prose: list[Labelled]
    chats: list[Labelled]  # in lower case
    dialogues: list[Labelled]  # a few names recur in these, so other names are always swapped in
    nameless: list[Labelled]


class Doubts:
    """Marks as doubtful each unlabelled word that the lexicon takes for a name, and a capitalised word after it."""

    def __init__(self, words: Words) -> None:
        person = words.kinds["given"] + words.kinds["family"]
        likely = words.listed & (person > 0.4) | (person > 0.7) | (words.kinds["somebody"] > 0.7)
        self._names = set(words.where(likely & (words.capitalised > 0.2)))
        self._in_any_case = set(words.where(likely & (words.kinds["given"] > 0.5) & (words.capitalised > 0.2)))

    def __call__(self, text: Labelled) -> Labelled:
        doubtful, previous = [], -2
        for token in SPELLING.token.finditer(text.text):
            word, (start, end) = token[0], token.span()
            if word[0].isupper():
                is_doubtful = plain(word) in self._names or (start == previous + 1 and word.istitle())
            else:
                is_doubtful = word in self._in_any_case or text.text[start - 1 : start] == "@"
            if is_doubtful and not any(first <= start < last for first, last in text.names):
                doubtful.append((start, previous := end))
        return replace(text, doubtful=tuple(doubtful))


def read_public(data: Path, taught: list[Labelled], doubts: Doubts) -> EnglishTexts:
    train = data / "pii/train"
    manuals = [row["text"] for row in read_rows(train / "neg_docs_train.jsonl")]
    nameless = [each for name in ("shell", "tools") for each in read_labelled(train / f"neg_{name}_train.jsonl")]
    return EnglishTexts(
        prose=[*map(_without_handles, read_labelled(train / "en_wnut17_train.jsonl")), *taught],
        chats=list(map(doubts, _few_of_each(read_labelled(train / "en_multidogo_train.jsonl"), 3))),
        dialogues=list(map(doubts, _few_of_each(read_labelled(train / "en_star_train.chat.jsonl"), 1))),
        nameless=list(map(doubts, nameless + list(map(Labelled, manuals)))),
    )


def _few_of_each(texts: Iterable[Labelled], most: int) -> list[Labelled]:
    return [text for text, count in Counter(texts).items() for _ in range(min(count, most))]


def _without_handles(tweet: Labelled) -> Labelled:
    """Handles carry no label in these tweets, though many are names."""
    tokens = SPELLING.token.finditer(tweet.text)
    return replace(tweet, doubtful=tuple(t.span() for t in tokens if tweet.text[: t.start()].endswith("@")))
