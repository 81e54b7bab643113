"""Classifies words as names, places, brands and so on, from spaCy's word vectors."""

from collections.abc import Iterable, Mapping
from pathlib import Path

import numpy as np
from spacy.vocab import Vocab


class Vectors:
    """The vectors of a spaCy `md` model. Its words share 20,000 vectors, so similar words get the same result."""

    def __init__(self, models: Path, code: str) -> None:
        vocab = Vocab().from_disk(min(models.glob(f"**/{code}_core_*_md-*/vocab")))
        self.rows = {vocab.strings[key]: row for key, row in vocab.vectors.key2row.items()}  # by falling frequency
        centred = vocab.vectors.data / (np.linalg.norm(vocab.vectors.data, axis=1, keepdims=True) + 1e-6)
        centred -= centred.mean(axis=0)
        self.table = centred / centred.std()

    def kinds(self, examples: Mapping[str, Iterable[str]]) -> dict[str, np.ndarray]:
        """For each vector, the share of each kind: a softmax regression, so listed words score like unlisted ones."""
        members = [[self.rows[word] for word in sorted(set(words)) if word in self.rows] for words in examples.values()]
        members, size = list(map(np.array, members)), 64
        rng, targets = np.random.default_rng(0), np.eye(len(members), dtype=np.float32).repeat(size, axis=0)
        matrix, bias = np.zeros((self.table.shape[1], len(members)), np.float32), np.zeros(len(members), np.float32)

        def shares(inputs: np.ndarray) -> np.ndarray:
            odds = np.exp(inputs @ matrix + bias)
            return odds / odds.sum(axis=1, keepdims=True)

        for step in range(1500):
            batch = self.table[np.concatenate([rng.choice(each, size) for each in members])]
            error = (shares(batch) - targets) / len(batch) * (1 - step / 1500)
            matrix -= 0.05 * (batch.T @ error + 0.01 * matrix)
            bias -= 0.5 * error.sum(axis=0)
        return dict(zip(examples, shares(self.table).T, strict=True))

    def components(self, count: int) -> np.ndarray:
        axes = np.linalg.eigh(self.table.T @ self.table)[1][:, ::-1][:, :count]
        return (self.table @ axes) / (self.table @ axes).std(axis=0)
