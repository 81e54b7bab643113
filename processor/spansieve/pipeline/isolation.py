"""Keeps one bad item from costing the rest of its batch."""

from collections.abc import Callable, Iterable
from typing import TypeVar

B = TypeVar("B")
R = TypeVar("R")


def isolate_failures(
    work: Callable[[B], R], batch: B, one_by_one: Callable[[B], Iterable[B]], fallback: Callable[[B, Exception], R]
) -> list[R]:
    """Run `work` on the batch or, if that raises, on each item alone. An item that fails alone gets the fallback."""
    try:
        return [work(batch)]
    except Exception as error:
        singles = list(one_by_one(batch))
        if len(singles) == 1:
            return [fallback(batch, error)]
    return [result for single in singles for result in isolate_failures(work, single, one_by_one, fallback)]
