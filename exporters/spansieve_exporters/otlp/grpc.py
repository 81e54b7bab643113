"""OTLP over gRPC."""

import os
import re
import ssl
from contextlib import suppress
from pathlib import Path
from urllib.parse import urlsplit

import grpc
from google.protobuf.message import DecodeError
from google.rpc import error_details_pb2, status_pb2

from spansieve_exporters import exporter
from spansieve_exporters.otlp.message import masked
from spansieve_exporters.otlp.peer import Peer, rejected_items
from spansieve_model.signals import Signal

DEFAULT_PORTS = {"grpc": 4317, "grpcs": 443}
Code = grpc.StatusCode
# OTLP says not to retry INTERNAL and UNKNOWN, but backends and proxies also return them in an outage.
_UNAVAILABLE = {
    *(Code.CANCELLED, Code.ABORTED, Code.OUT_OF_RANGE, Code.UNAVAILABLE, Code.DATA_LOSS),
    *(Code.INTERNAL, Code.UNKNOWN),
}
_FAILURES: dict[grpc.StatusCode, type[exporter.ExportError]] = {
    Code.UNAUTHENTICATED: exporter.NotAuthorised,
    Code.PERMISSION_DENIED: exporter.NotAuthorised,
    Code.UNIMPLEMENTED: exporter.SignalNotOffered,
    Code.DEADLINE_EXCEEDED: exporter.TimedOut,
}
# gRPC's size limit and a backend's rate limit have the same status code. Only these messages tell them apart.
_OVER_THE_SIZE_LIMIT = re.compile(r"larger than max|exceeds maximum size|message (length )?too large", re.IGNORECASE)
_NOT_CONNECTED = re.compile(r"failed to connect to all addresses|DNS resolution failed|errors resolving")
# By default gRPC waits up to two minutes before it tries a backend that has come back.
_OPTIONS = (("grpc.enable_http_proxy", 0), ("grpc.max_reconnect_backoff_ms", 3000))


class GrpcExporter(exporter.Exporter):
    def __init__(self, peer: Peer) -> None:
        self._peer = peer
        url = urlsplit(peer.url)
        address = url.netloc if url.port else f"{url.netloc}:{DEFAULT_PORTS[url.scheme]}"
        compression = grpc.Compression.Gzip if peer.gzip else grpc.Compression.NoCompression
        if url.scheme == "grpcs":
            files = (peer.ca_file or _system_authorities(), peer.key_file, peer.cert_file)
            credentials = grpc.ssl_channel_credentials(*(path.read_bytes() if path else None for path in files))
            self._channel = grpc.secure_channel(address, credentials, _OPTIONS, compression)
        else:
            self._channel = grpc.insecure_channel(address, _OPTIONS, compression)

    def export(self, signal: Signal, body: bytes) -> int:
        call: grpc.UnaryUnaryMultiCallable[bytes, bytes] = self._channel.unary_unary(f"/{signal.grpc_service}/Export")
        metadata = tuple((name.lower(), value) for name, value in self._peer.headers().items())
        try:
            return rejected_items(signal, call(body, timeout=self._peer.timeout, metadata=metadata))
        except grpc.RpcError as error:
            refusal = _error_for(error)
            refusal.message = masked(error.details() or "")
            raise refusal from None

    def close(self) -> None:
        self._channel.close()


def _system_authorities() -> Path | None:
    """By default gRPC trusts only its built-in CA list, not the system's. gRPC's own variable still has priority."""
    bundle = os.environ.get("GRPC_DEFAULT_SSL_ROOTS_FILE_PATH") or ssl.get_default_verify_paths().cafile
    return Path(bundle) if bundle else None


def _error_for(error: grpc.RpcError) -> exporter.ExportError:
    code, delay, message = error.code(), _retry_delay(error), error.details() or ""
    reason = f"gRPC {code.name}"
    if code is Code.RESOURCE_EXHAUSTED and delay is None and _OVER_THE_SIZE_LIMIT.search(message):
        return exporter.BatchTooLarge(reason)
    if code is Code.RESOURCE_EXHAUSTED or (code in _UNAVAILABLE and delay):
        return exporter.SlowDown(reason, delay)
    if code in _UNAVAILABLE:
        return exporter.RetryLater(reason) if _NOT_CONNECTED.match(message) else exporter.Unavailable(reason)
    return _FAILURES.get(code, exporter.PermanentRefusal)(reason)


def _retry_delay(error: grpc.RpcError) -> float | None:
    for trailer in error.trailing_metadata() or ():
        if trailer.key == "grpc-status-details-bin":
            with suppress(DecodeError):
                for detail in status_pb2.Status.FromString(trailer.value).details:
                    if detail.Unpack(info := error_details_pb2.RetryInfo()):
                        return float(info.retry_delay.ToNanoseconds() / 1e9)
    return None
