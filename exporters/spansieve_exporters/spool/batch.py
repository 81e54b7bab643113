"""A batch is the unit that the spool stores: one serialised, compressed OTLP request of masked items."""

from dataclasses import dataclass
from typing import Any, Self

from google.protobuf.message import DecodeError

from spansieve_model.compression import zstd
from spansieve_model.signals import SIGNALS, Request, Signal
from spansieve_model.splitting import split

# Well under the 4 MiB at which gRPC servers refuse by default.
BATCH_BYTES = 3_500_000
# Reading a batch raises one of these if the batch is damaged or nested too deeply.
UNREADABLE = (zstd.ZstdError, DecodeError, TypeError, MemoryError)
_OPTIONS: dict[int, int] = {zstd.CompressionParameter.compression_level: 1, zstd.CompressionParameter.checksum_flag: 1}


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
        return cls(signal.name, signal.count(request), len(body), zstd.compress(body, options=_OPTIONS), **more)

    def body(self) -> bytes:
        return zstd.decompress(self.compressed)

    def request(self) -> Request:
        return SIGNALS[self.signal].parse(self.body())


def in_batches(signal: Signal, request: Request, max_bytes: int = BATCH_BYTES) -> list[Batch]:
    whole = Batch.of(signal, request)
    if whole.size <= max_bytes:
        return [whole]
    return [Batch.of(signal, part) for part in split(signal, request, max_bytes)]
