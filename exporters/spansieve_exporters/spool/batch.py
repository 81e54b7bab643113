"""A batch is the unit that the spool stores: one serialised, compressed OTLP request of masked items."""

import threading
from dataclasses import dataclass
from typing import Any, Self

import zstandard
from google.protobuf.message import DecodeError

from spansieve_model.signals import SIGNALS, Request, Signal
from spansieve_model.splitting import split

# Well under the 4 MiB at which gRPC servers refuse by default.
BATCH_BYTES = 3_500_000
# Reading a batch raises one of these if the batch is damaged or nested too deeply.
UNREADABLE = (zstandard.ZstdError, DecodeError, TypeError, MemoryError)


class _Codecs(threading.local):
    """One zstd codec for each thread. Creating a codec is slow, and threads cannot share one."""

    def __init__(self) -> None:
        self.compress = zstandard.ZstdCompressor(level=1, write_checksum=True).compress
        self.decompress = zstandard.ZstdDecompressor().decompress


_codecs = _Codecs()


@dataclass(frozen=True, slots=True)
class Batch:
    signal: str
    items: int
    size: int
    # Agents resend their history on every call, so a trace compresses to a fraction of `size`.
    compressed: bytes

    @classmethod
    def of(cls, signal: Signal, request: Request, **more: Any) -> Self:
        body = request.SerializeToString()
        return cls(signal.name, signal.count(request), len(body), _codecs.compress(body), **more)

    def body(self) -> bytes:
        return _codecs.decompress(self.compressed)

    def request(self) -> Request:
        return SIGNALS[self.signal].parse(self.body())


def in_batches(signal: Signal, request: Request, max_bytes: int = BATCH_BYTES) -> list[Batch]:
    whole = Batch.of(signal, request)
    if whole.size <= max_bytes:
        return [whole]
    return [Batch.of(signal, part) for part in split(signal, request, max_bytes)]
