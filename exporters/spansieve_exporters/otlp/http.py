"""OTLP over HTTP."""

import gzip
from contextlib import suppress

import urllib3
from google.protobuf import json_format
from google.protobuf.message import DecodeError
from google.rpc import status_pb2

from spansieve_exporters import exporter
from spansieve_exporters.otlp.message import masked
from spansieve_exporters.otlp.peer import MAX_REPLY_BYTES, Peer, rejected_items
from spansieve_model import otlp_json
from spansieve_model.signals import Signal

_FAILURES: dict[int, type[exporter.ExportError]] = {
    401: exporter.NotAuthorised,
    403: exporter.NotAuthorised,
    404: exporter.SignalNotOffered,
    405: exporter.SignalNotOffered,
    408: exporter.TimedOut,
    413: exporter.BatchTooLarge,
    501: exporter.SignalNotOffered,
    504: exporter.TimedOut,
}


class HttpExporter(exporter.Exporter):
    def __init__(self, peer: Peer, *, append_path: bool = True, as_json: bool = False) -> None:
        self._peer = peer
        self._append_path = append_path
        self._as_json = as_json
        files = {"ca_certs": peer.ca_file, "cert_file": peer.cert_file, "key_file": peer.key_file}
        self._pool = urllib3.PoolManager(1, None, **{name: str(path) for name, path in files.items() if path})

    def export(self, signal: Signal, body: bytes) -> int:
        url = f"{self._peer.url.rstrip('/')}/v1/{signal.name}" if self._append_path else self._peer.url
        headers = {**self._peer.headers(), "Content-Type": "application/x-protobuf"}
        if self._as_json:
            body, headers["Content-Type"] = otlp_json.to_line(signal.parse(body)).encode(), "application/json"
        if self._peer.gzip:
            body, headers["Content-Encoding"] = gzip.compress(body, compresslevel=1), "gzip"
        try:
            # No redirects: they would take the data and our credentials to an address that nobody configured.
            reply = self._pool.request(
                "POST",
                url,
                body=body,
                headers=headers,
                timeout=self._peer.timeout,
                retries=False,
                redirect=False,
                preload_content=False,
            )
            content = reply.read(MAX_REPLY_BYTES)
        except urllib3.exceptions.ReadTimeoutError as error:
            raise exporter.TimedOut(type(error).__name__) from None
        except urllib3.exceptions.ProtocolError as error:  # The peer closed the connection or stopped reading.
            cause = error.args[-1] if isinstance(error.args[-1], Exception) else error
            failure = exporter.TimedOut if isinstance(cause, TimeoutError) else exporter.Unavailable
            raise failure(type(cause).__name__) from None
        except urllib3.exceptions.HTTPError as error:
            raise exporter.RetryLater(type(error).__name__) from None
        if not reply.closed:
            reply.close()
        reply.release_conn()
        if not 200 <= reply.status < 300:
            refusal = _error_for(reply)
            refusal.message = masked(_message_in(content))
            raise refusal
        if "html" in reply.headers.get("Content-Type", "").lower() or content.lstrip()[:2].lower() in (b"<!", b"<h"):
            raise exporter.NotOtlp(f"HTTP {reply.status} with a web page")
        return rejected_items(signal, _as_protobuf(signal, content) if self._as_json else content)

    def close(self) -> None:
        self._pool.clear()


def _error_for(reply: urllib3.BaseHTTPResponse) -> exporter.ExportError:
    status, reason, delay = reply.status, f"HTTP {reply.status}", _retry_after(reply)
    if status == 429 or (status >= 500 and delay):
        return exporter.SlowDown(reason, delay)
    if status in _FAILURES:
        return _FAILURES[status](reason)
    if status >= 500:  # OTLP says not to retry 500, but backends and proxies also return it in an outage.
        return exporter.Unavailable(reason)
    return exporter.NotOtlp(reason) if status < 400 else exporter.PermanentRefusal(reason)


def _message_in(reply: bytes) -> str:
    """OTLP asks for a `Status`, but proxies and some backends answer with text or JSON."""
    with suppress(DecodeError):
        if message := status_pb2.Status.FromString(reply).message:
            return str(message)
    return reply.decode(errors="replace")


def _retry_after(reply: urllib3.BaseHTTPResponse) -> float | None:
    with suppress(urllib3.exceptions.InvalidHeader):
        return urllib3.Retry().get_retry_after(reply)
    return None


def _as_protobuf(signal: Signal, reply: bytes) -> bytes:
    with suppress(json_format.ParseError, ValueError):
        return json_format.Parse(reply, signal.response(), ignore_unknown_fields=True).SerializeToString()
    return b""
