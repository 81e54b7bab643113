"""Tunes Python's cycle collector for a process that makes many small objects and few cycles."""

import gc

_SWEEP_BYTES = 8 * 2**20


def collect_rarely() -> None:
    """Call this after start-up. It exempts everything loaded so far, such as the models, from collection."""
    gc.freeze()
    gc.set_threshold(100_000, 50)
    gc.enable()


class Sweeper:
    """Collects by bytes flushed. Python counts only objects, but a trace's tree is a cycle that holds large spans."""

    def __init__(self) -> None:
        self._bytes = 0

    def count(self, size: int) -> None:
        self._bytes += size
        if self._bytes > _SWEEP_BYTES:
            self._bytes = 0
            gc.collect()
