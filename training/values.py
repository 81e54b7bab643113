"""Rebuild the value tagger's weights. The same inputs and library versions always give the same weights."""

import re
from array import array
from bisect import bisect_right
from collections.abc import Callable, Iterable, Iterator
from itertools import accumulate
from pathlib import Path
from random import Random
from typing import Annotated

import numpy as np
import typer

from spansieve.detect import value_tagger
from spansieve.detect.value_tagger import FEATURES, SUMMARY, TYPES, WINDOW, features, passages
from training import manifest
from training.fit import Examples, Shape, fit
from training.labelled import is_held_out
from training.value_makers import Values
from training.value_text import DOUBTFUL, Text, Writer, read_public, with_masks, with_other_values

GENERATED, EPOCHS = 260_000, 6
WEIGHTS = Path(value_tagger.__file__).with_suffix(".npz")
RAREST = 4  # a feature of fewer passages is left out, so that unknown tokens are met in training too
MOST = {"es_meddocan": 120, "ko_multiconer": 5000, "fr_europeana": 1000, "de_germeval": 3000}  # texts of a file
_LONG = re.compile(r"\d{5}|\d{4} \d|road|street")
_DIGIT = re.compile(r"\d")
_REMARK = re.compile(r"\b[A-Z][a-z]+(?: [a-z]+,?){4,16}\.?")  # formal English, which the chats lack
_OWNED = re.compile(r"(?i)author|copyright|passw|secret|street|phone")  # code may hold real or example values


def whole(text: Text) -> str:
    return "".join(piece for piece, _ in text)


def writers(
    rng: Random, public: dict[str, list[Text]], code: list[str], pool: int, keep: Callable[[str], bool]
) -> dict[str, Writer]:
    def prose(*names: str) -> list[str]:
        texts = (text for name in names for text in public.get(name, [])[:4000] if len(text) <= 2)
        return [line for text in texts for line in text[-1][0].splitlines() if 8 < len(line) < 160]

    remarks = _REMARK.findall("\n".join([*code, *map(whole, public.get("neg_tools", []))]))
    english, korean = prose("en_wnut17", "en_star", "en_multidogo") + remarks, prose("neg_ko_chat", "ko_multiconer")
    values = Values(rng, sorted(set(re.findall(r"\b[a-z]{4,10}\b", " ".join(english)))), pool)
    return {"en": Writer(rng, values, "en", english, keep), "ko": Writer(rng, values, "ko", korean, keep)}


def texts(public: dict[str, list[Text]], code: list[str], count: int, keep: Callable[[str], bool]) -> Iterator[Text]:
    rng = Random(0)
    write = writers(rng, public, code, min(count // 20, 2500), keep)
    for _ in range(count):
        text = write["en" if rng.random() < 0.58 else "ko"]()
        yield with_masks(rng, text) if rng.random() < 0.15 else text
    for name, found in public.items():
        for text in found[: MOST.get(name)]:
            if name == "en_multidogo":  # its labels often miss a long number, or a part of an address
                text = [(piece, DOUBTFUL if label == 0 and _LONG.search(piece) else label) for piece, label in text]
            if name == "ko_synth" and rng.random() < 0.5:
                text = with_other_values(text, write["ko"])
            yield with_masks(rng, text) if rng.random() < 0.15 else text
    for piece in code:
        yield [(line, DOUBTFUL if _OWNED.search(line) and '"' in line else 0) for line in piece.splitlines(True)]


def examples(labelled: Iterable[Text]) -> tuple[Examples, np.ndarray]:
    """One example for each token that the tagger would judge, and the sorted hashes of the features that it knows."""
    items, stream, places, labels = {"": 0}, array("i", [0] * FEATURES), array("i"), array("b")
    for text in labelled:
        ends = list(accumulate(len(piece) for piece, _ in text))
        for tokens, edges, picked in passages(whole(text)):
            for at in picked:
                middle = edges[at + 1] - 1 - len(tokens[at].lstrip()) // 2
                if (label := text[bisect_right(ends, middle)][1]) != DOUBTFUL:
                    places.append(len(stream) + at)
                    labels.append(max(label, 0))
            stream.extend([items.setdefault(token, len(items)) for token in tokens] + [0] * FEATURES)
    read, judged = np.array(stream), np.array(places)[:, None]
    hashes, inverse = np.unique(np.array([features(token) for token in items], np.uint32), return_inverse=True)
    is_known = np.bincount(inverse.ravel(), np.bincount(read).repeat(FEATURES)) >= RAREST
    ids = (is_known.cumsum() * is_known).astype(np.int32)[inverse].reshape(-1, FEATURES)
    summaries = ids[:, -1][read[judged + SUMMARY]]
    ids[:, -1] = 0
    windows = read[judged + WINDOW]
    windows[:, 0] = len(ids) + np.arange(len(judged))
    ids = np.concatenate((ids, summaries))
    known = np.concatenate((np.zeros(1, np.uint32), hashes[is_known]))
    return Examples(ids, np.zeros((len(ids), 0), np.int8), windows, np.array(labels)), known


def train(labelled: Iterable[Text], epochs: int) -> dict[str, np.ndarray]:
    made, known = examples(labelled)
    dropout = (0.3, *[0.15] * 8, 0.25, *[0.1] * 6)
    return fit(made, Shape(len(known), 24, (32, 96, 48, len(TYPES) + 1), dropout, epochs)) | {"features": known}


def read_data(data: Path, keep: Callable[[str], bool]) -> dict[str, list[Text]]:
    """Texts that differ only in their digits count once."""
    public = {}
    for path in manifest.verified_files(data, "values"):
        distinct = {_DIGIT.sub("0", whole(text)): text for text in read_public(path)}
        public[path.name.partition("_train")[0]] = [text for key, text in distinct.items() if keep(key)]
    return public


def read_code() -> list[str]:
    rng, pieces = Random(0), []
    for source in manifest.verified_packages():
        lines = source.splitlines(keepends=True)
        parts = ["".join(lines[at : at + 12])[:1200] for at in range(0, len(lines), 12)]
        judged = [part for part in rng.sample(parts, min(len(parts), 4000)) if next(passages(part), None)]
        pieces += judged[:350]
    return pieces


def main(
    data: Annotated[Path, typer.Argument(exists=True, help="The folder with pii/train/.")],
    output: Annotated[Path, typer.Option(help="Write the weights to this file.")] = WEIGHTS,
    hold_out: Annotated[bool, typer.Option(help="Hold out a tenth of the templates and public texts.")] = False,
) -> None:
    from threadpoolctl import threadpool_limits  # only in the training group, which the tests do without

    def keep(key: str) -> bool:
        return not (hold_out and is_held_out(key))

    threadpool_limits(1)
    try:
        public, code = read_data(data, keep), read_code()
    except manifest.MismatchError as error:
        raise SystemExit(str(error)) from None
    np.savez_compressed(output, allow_pickle=False, **train(texts(public, code, GENERATED, keep), EPOCHS))


if __name__ == "__main__":
    typer.run(main)
