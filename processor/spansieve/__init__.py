"""An OTLP sidecar that normalises, masks and scores LLM traces."""

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from spansieve.pipeline.sieve import Sieve

__all__ = ["Sieve"]


def __getattr__(name: str) -> object:
    if name != "Sieve":
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    from spansieve.pipeline.sieve import Sieve  # on first use, so that commands start fast

    return Sieve
