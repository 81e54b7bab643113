"""Trains `spansieve.detect.names.network.Network` and the embedding table under it, in NumPy."""

from dataclasses import dataclass
from itertools import pairwise

import numpy as np
from rich.progress import track
from thinc.api import NumpyOps

from spansieve.detect.names.network import FORMAT_VERSION, LAYERS

BATCH = 256
EMBEDDING_STEP = 0.04  # of the stored integers


@dataclass
class Examples:
    """Items (distinct tokens, or characters in place), and windows of them with a label each."""

    ids: np.ndarray  # (items, features): rows of the embedding table, 0 for none
    dense: np.ndarray  # (items, columns): small integers
    windows: np.ndarray  # (examples, width): items
    labels: np.ndarray


@dataclass
class Shape:
    table_rows: int
    embedding: int
    layers: tuple[int, int, int, int]  # outputs of each of LAYERS
    feature_dropout: tuple[float, ...]  # for each column of `ids`
    epochs: int


class _Model:
    DENSE_SCALE = 0.25
    DROPOUT = 0.15

    def __init__(self, examples: Examples, shape: Shape, rng: np.random.Generator) -> None:
        self.examples, self.shape, self.rng = examples, shape, rng
        self.table = np.zeros((shape.table_rows, shape.embedding), np.float32)
        common = np.bincount(examples.ids.ravel(), minlength=shape.table_rows) > 200
        common[0] = False
        self.table[common] = rng.normal(0, 0.1, (common.sum(), shape.embedding))
        self.table_squares = np.full(shape.table_rows, 1e-7, np.float32)
        sizes = [(examples.dense.shape[1] + shape.embedding, shape.layers[0])]
        sizes += [(shape.layers[0] * examples.windows.shape[1], shape.layers[1]), *pairwise(shape.layers[1:])]
        self.matrices = [rng.normal(0, size[0] ** -0.5, size).astype(np.float32) for size in sizes]
        self.biases = [np.zeros(size[1], np.float32) for size in sizes]
        self.moments = [(np.zeros_like(each), np.zeros_like(each)) for each in self.matrices + self.biases]

    def step(self, batch: np.ndarray, rate: float) -> np.ndarray:
        """Learns from a batch. Returns the probability that each example's wrong classes had."""
        items = self.examples.windows[batch].ravel()
        ids = self.examples.ids[items]
        ids *= self.rng.random(ids.shape, np.float32) >= np.float32(self.shape.feature_dropout)
        dense = self.examples.dense[items] * np.float32(self.DENSE_SCALE)
        values = np.concatenate((dense, self.table.take(ids.T, axis=0).sum(axis=0)), axis=1)
        inputs = []
        for at, (matrix, bias) in enumerate(zip(self.matrices, self.biases, strict=True)):
            inputs.append(values.reshape(-1, len(matrix)))
            values = inputs[-1] @ matrix + bias
            if at < len(LAYERS) - 1:
                values *= (values > 0) & (self.rng.random(values.shape, np.float32) > self.DROPOUT)
                values /= 1 - self.DROPOUT
        error = np.exp(values - values.max(axis=1, keepdims=True))
        error /= error.sum(axis=1, keepdims=True)
        error[np.arange(len(batch)), self.examples.labels[batch]] -= 1
        wrong = -error.min(axis=1)
        error /= len(batch)
        for at in reversed(range(len(LAYERS))):
            error = error.reshape(len(inputs[at]), -1)
            below = error @ self.matrices[at].T
            self._adam(at, self.matrices[at], inputs[at].T @ error, rate)
            self._adam(len(LAYERS) + at, self.biases[at], error.sum(axis=0), rate)
            error = below * (inputs[at] > 0) / (1 - self.DROPOUT) if at else below
        self._adagrad(ids, np.ascontiguousarray(error[:, dense.shape[1] :]), rate)
        return wrong

    def _adam(self, at: int, values: np.ndarray, gradient: np.ndarray, rate: float) -> None:
        mean, square = self.moments[at]
        mean += 0.1 * (gradient - mean)
        square += 0.01 * (gradient * gradient + 1e-20 - square)
        mean[np.abs(mean) < 1e-20] = 0  # subnormal numbers are slow
        values -= 0.002 * rate * (mean / (np.sqrt(square) + 1e-7) + 0.05 * values)

    def _adagrad(self, ids: np.ndarray, error: np.ndarray, rate: float) -> None:
        rows = np.bincount(ids.ravel(), minlength=len(self.table)).nonzero()[0]
        places = np.zeros(len(self.table), np.int32)
        places[rows] = np.arange(len(rows))
        gradient, add = np.zeros((len(rows), self.shape.embedding), np.float32), NumpyOps().scatter_add
        for column in ids.T:
            add(gradient, places[column], error)
        self.table_squares[rows] += (gradient * gradient).mean(axis=1)
        self.table[rows] -= 0.05 * rate * gradient / np.sqrt(self.table_squares[rows])[:, None]
        self.table[0] = 0

    def arrays(self) -> dict[str, np.ndarray]:
        """The inputs' scales are folded into the first matrix, so that the tagger can feed it integers."""
        scales = [self.DENSE_SCALE] * self.examples.dense.shape[1] + [EMBEDDING_STEP] * self.shape.embedding
        matrices = [self.matrices[0] * np.array(scales)[:, None], *self.matrices[1:]]
        arrays = {"format_version": np.array(FORMAT_VERSION)}
        arrays["embeddings"] = np.rint(self.table / EMBEDDING_STEP).clip(-127, 127).astype(np.int8)
        for name, matrix, bias in zip(LAYERS, matrices, self.biases, strict=True):
            arrays |= {f"{name}.matrix": matrix.astype(np.float16), f"{name}.bias": bias.astype(np.float16)}
        return arrays


def fit(examples: Examples, shape: Shape) -> dict[str, np.ndarray]:
    """Most examples are easy, so each epoch takes those that the model last found hard, and a few of the rest."""
    rng = np.random.default_rng(0)
    model = _Model(examples, shape, rng)
    interest = np.where(examples.labels > 0, 1, 0.4)
    for epoch in range(shape.epochs):
        order = rng.permutation((rng.random(len(interest)) < interest).nonzero()[0])
        steps = len(order) // BATCH
        for step in track(range(steps), f"Epoch {epoch + 1}: {len(order):,} of {len(interest):,} examples"):
            batch, progress = order[step * BATCH : (step + 1) * BATCH], (epoch + (step + 1) / steps) / shape.epochs
            interest[batch] = np.maximum(50 * model.step(batch, min(progress * 200, 1.02 - progress)), 0.12)
    return model.arrays()
