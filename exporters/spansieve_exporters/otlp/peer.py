"""The connection options and reply parsing that the gRPC and HTTP exporters share."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from pathlib import Path

from google.protobuf.message import DecodeError

from spansieve_model.signals import Signal

MAX_REPLY_BYTES = 4 * 2**20


@dataclass(frozen=True, slots=True)
class Peer:
    url: str
    # Called for each request, so that a token can be replaced in its file while we run.
    headers: Callable[[], Mapping[str, str]] = dict
    gzip: bool = True
    timeout: float | None = 10
    ca_file: Path | None = None
    cert_file: Path | None = None
    key_file: Path | None = None


def rejected_items(signal: Signal, reply: bytes) -> int:
    """The number of rejected items in a partial success. Its message is ignored, because it may quote a span."""
    try:
        partial = getattr(signal.response.FromString(reply), "partial_success")  # noqa: B009
    except DecodeError:
        return 0
    return max(0, int(getattr(partial, signal.rejected_field)))
