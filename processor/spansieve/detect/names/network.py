"""The small network that the taggers use, and the files that hold its weights."""

import threading
from collections.abc import Mapping
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray
from threadpoolctl import ThreadpoolController

from spansieve.config.errors import Failure

FORMAT_VERSION = 1
LAYERS = ("item", "window", "hidden", "output")

Array = NDArray[Any]
_BLAS_LOCK = threading.Lock()
_blas_libraries = cache(lambda: ThreadpoolController().select(user_api="blas").lib_controllers)


def read_weights(path: Path, bias: float = 0) -> dict[str, Array]:
    """`bias` is added to the log-odds of every class but the first, which stands for no value."""
    with np.load(path, allow_pickle=False) as file:
        if (version := int(file["format_version"])) != FORMAT_VERSION:
            raise Failure(f"{path} has format {version} and this spansieve reads {FORMAT_VERSION}: reinstall spansieve")
        weights = dict(file)
    weights["output.bias"][0] -= bias
    return weights


class Network:
    """Classifies windows of items (words or characters): one layer on each item, then three on the whole window."""

    def __init__(self, weights: Mapping[str, Array]) -> None:
        self._layers = [
            (weights[f"{name}.matrix"].astype(np.float32), weights[f"{name}.bias"].astype(np.float32))
            for name in LAYERS
        ]

    def __call__(self, windows: Array) -> Array:
        """Maps an array of (windows, items, features) to one of (windows, logits).

        On matrices this small, BLAS's threads only spin. The app gets its own number of threads back afterwards."""
        with _BLAS_LOCK:
            threaded = [(each, count) for each in _blas_libraries() if (count := each.num_threads) > 1]
            try:
                for each, _ in threaded:
                    each.set_num_threads(1)
                return self._logits(windows)
            finally:
                for each, count in threaded:
                    each.set_num_threads(count)

    def _logits(self, windows: Array) -> Array:
        values = windows.reshape(-1, windows.shape[2]).astype(np.float32)
        for matrix, bias in self._layers[:-1]:
            values = values.reshape(-1, len(matrix)) @ matrix
            values += bias
            np.maximum(values, 0, out=values)
        matrix, bias = self._layers[-1]
        logits: Array = values @ matrix + bias
        return logits
