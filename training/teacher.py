"""Natural English text and single words, labelled by DistilBERT for the English name tagger to learn from."""

import json
import re
from collections.abc import Callable
from pathlib import Path
from random import Random

from rich.progress import track

from spansieve.detect.languages.en.names import SPELLING
from training.distilbert.model import DistilBert
from training.labelled import Labelled, read_rows

# File, field, and how many characters of it the teacher reads.
SOURCES = (
    ("groundedness-ragtruth-summary.jsonl", "answer", 300_000),
    ("groundedness-ragtruth-qa.jsonl", "answer", 140_000),
    ("groundedness-ragtruth-data2txt.jsonl", "answer", 80_000),
    ("groundedness-begin-wow.jsonl", "question", 120_000),
    ("groundedness-begin-wow.jsonl", "context", 100_000),
)
_SENTENCE_END = re.compile(r"(?<=[a-z]{3}[.!?]) (?=[A-Z])|\n\n")


class Teacher:
    """Labelling takes minutes, so the results are kept in the folder `cache`."""

    def __init__(self, cache: Path) -> None:
        self._model, self._cache = DistilBert(), cache

    def texts(self, data: Path) -> list[Labelled]:
        rows = self._answers("texts", _sentences(data), _label)
        return [Labelled(r["text"], *(tuple(map(tuple, r[key])) for key in ("names", "doubtful"))) for r in rows]

    def person_shares(self, words: list[str]) -> list[float]:
        """For each word, the probability that it names a person in a neutral sentence."""
        return [row["share"] for row in self._answers("words", words, _judge_word)]

    def _answers(self, kind: str, questions: list[str], answer: Callable[[DistilBert, str], dict]) -> list[dict]:
        path = self._cache / f"{kind}.jsonl"
        known = {row["text"]: row for row in read_rows(path)} if path.exists() else {}
        if missing := [each for each in questions if each not in known]:
            known |= {each: answer(self._model, each) for each in track(missing, f"Labelling {kind}")}
            self._cache.mkdir(parents=True, exist_ok=True)
            path.write_text("".join(json.dumps(row) + "\n" for row in known.values()), encoding="utf-8")
        return [known[each] for each in questions]


def _judge_word(model: DistilBert, word: str) -> dict:
    return {"text": word, "share": model.person_probabilities(["What", "about", word.title(), "?"]).item(2)}


def _sentences(data: Path) -> list[str]:
    chosen = []
    for name, field, size in SOURCES:
        texts = {each for row in read_rows(data / "quality" / name) for each in _SENTENCE_END.split(row[field])}
        cased = sorted(text for text in texts if 15 < len(text) < 400 and not text.islower())
        Random(0).shuffle(cased)
        chosen += [text for text in cased if (size := size - len(text)) > 0]
    return chosen


def _simplified(token: str) -> str:
    """The model learned from news, so it is spared line breaks, long words and runs of digits or markup."""
    return "." if token == "\n" else token[:20] if token[0].isalpha() else token[0]


def _label(model: DistilBert, text: str) -> dict:
    tokens = list(SPELLING.token.finditer(text))
    shares = model.person_probabilities([_simplified(token[0]) for token in tokens])
    names, doubtful = [], []
    for token, share in zip(tokens, shares, strict=True):
        if share > 0.9 and token[0][0].isupper():
            joins = names and text[names[-1][1] : token.start()] == " "
            names.append((names.pop()[0] if joins else token.start(), token.end()))
        elif share > 0.1:
            doubtful.append(token.span())
    return {"text": text, "names": names, "doubtful": doubtful}
