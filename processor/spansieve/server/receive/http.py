"""OTLP over HTTP, and the part of Langfuse's API that takes traces and scores."""

import asyncio
import gzip
import io
import zlib
from collections.abc import Callable
from functools import partial

from aiohttp import web
from aiohttp.http import HttpProcessingError
from google.protobuf import json_format
from google.protobuf.message import Message

from spansieve.server.receive.receiver import READ_SECONDS, Receiver, Reservation
from spansieve.server.refusals import RETRY_SECONDS, BadData, Refusal, TryLater, UnsupportedType, WrongMethod
from spansieve.server.request import RawRequest
from spansieve_model.compression import zstd
from spansieve_model.signals import LOGS, SIGNALS, TRACES, Signal

PROTOBUF, JSON = "application/x-protobuf", "application/json"
LANGFUSE_PATH = "/api/public/otel/v1/traces"
_LANGFUSE_SCORES = ("/api/public/scores", "/api/public/ingestion")
# The reply to a score. Each version of Langfuse's SDK expects some of these fields.
_SCORES_TAKEN = {"message": "Accepted", "id": "", "successes": [], "errors": []}
_NOT_LANGFUSE = (
    "this is spansieve, which accepts only Langfuse's traces and scores. For prompts, datasets, media and queries, "
    "keep your Langfuse server as the base URL and pass Langfuse() a span_exporter that points here. Scores and "
    "media then reach Langfuse unmasked. Alternatively, give get_prompt() a fallback"
)


def _inflate(body: bytes, size: int) -> bytes:
    stream = zlib.decompressobj()
    plain = stream.decompress(body, size)
    if not stream.eof and len(plain) < size:
        raise EOFError
    return plain


# Each function returns at most `size` bytes, so a decompression bomb uses no more memory than the limit.
_UNPACKERS: dict[str, Callable[[bytes, int], bytes]] = {
    "gzip": lambda body, size: gzip.GzipFile(fileobj=io.BytesIO(body)).read(size),
    "deflate": _inflate,
    "zlib": _inflate,
    "zstd": lambda body, size: zstd.ZstdFile(io.BytesIO(body)).read(size),
}


def http_routes(receiver: Receiver) -> list[web.RouteDef]:
    unpacking = asyncio.Lock()  # One body at a time, because its decompressed size is unknown.
    paths = {f"/v1/{name}": signal for name, signal in SIGNALS.items()} | {LANGFUSE_PATH: TRACES}
    paths |= dict.fromkeys(_LANGFUSE_SCORES, LOGS)
    routes = [web.route("*", path, partial(_export, receiver, unpacking, signal)) for path, signal in paths.items()]
    return [*routes, web.route("*", "/api/public/{rest:.*}", _not_langfuse)]


async def _not_langfuse(request: web.Request) -> web.Response:
    """Answers 400. Langfuse's SDK would take 404 to mean that the prompt does not exist, and would retry 501."""
    return refusal_reply(request, BadData(_NOT_LANGFUSE))


async def _export(receiver: Receiver, unpacking: asyncio.Lock, signal: Signal, request: web.Request) -> web.Response:
    is_scores = request.path in _LANGFUSE_SCORES
    if is_scores and request.method != "POST":
        return await _not_langfuse(request)
    encoding = request.headers.get("Content-Encoding", "").strip().lower()
    try:
        with receiver.admit(signal.name, request.headers.get("Authorization", "")) as reservation:
            if request.method != "POST":
                raise WrongMethod("OTLP is sent with POST")
            if request.content_type not in (PROTOBUF, JSON):
                raise UnsupportedType(f"Content-Type must be {PROTOBUF} or {JSON}")
            if encoding not in ("", "identity", "none", *_UNPACKERS):
                raise UnsupportedType(f"Content-Encoding must be absent or one of {', '.join(_UNPACKERS)}")
            receiver.check_size(request.content_length or 0)
            body = await _read(request, receiver, reservation)
            if encoding in _UNPACKERS:
                async with unpacking:
                    body = await asyncio.to_thread(_unpack, encoding, body, receiver.max_request_bytes + 1)
            raw = RawRequest(signal.name, body, request.content_type == JSON, is_langfuse_scores=is_scores)
            await receiver.submit(reservation, raw)
    except Refusal as refusal:
        return refusal_reply(request, refusal)
    return web.json_response(_SCORES_TAKEN) if is_scores else _reply(request, signal.response(), 200)


def _unpack(encoding: str, body: bytes, max_bytes: int) -> bytes:
    try:
        return _UNPACKERS[encoding](body, max_bytes)
    except (OSError, EOFError, zlib.error, zstd.ZstdError):
        raise BadData(f"the body is not valid {encoding}") from None


async def _read(request: web.Request, receiver: Receiver, reservation: Reservation) -> bytes:
    chunks = []
    try:
        if request.content.is_eof():  # It came with the headers, so it is small and needs no timer.
            return request.content.read_nowait()
        async with asyncio.timeout(READ_SECONDS):
            async for chunk in request.content.iter_any():
                receiver.reserve(reservation, reservation.size + len(chunk))
                chunks.append(chunk)
    except (web.RequestPayloadError, HttpProcessingError, ConnectionError):
        raise BadData("the body was cut short or is not valid HTTP") from None
    return b"".join(chunks)


def refusal_reply(request: web.Request, refusal: Refusal) -> web.Response:
    reply = _reply(request, refusal.status(), refusal.http_status)
    if isinstance(refusal, TryLater):
        reply.headers["Retry-After"] = str(RETRY_SECONDS)
    reply.headers.update({401: {"WWW-Authenticate": "Bearer"}, 405: {"Allow": "POST"}}.get(refusal.http_status, {}))
    return reply


def _reply(request: web.Request, message: Message, status: int) -> web.Response:
    if request.content_type == PROTOBUF:
        return web.Response(status=status, body=message.SerializeToString(), content_type=PROTOBUF)
    return web.Response(status=status, body=json_format.MessageToJson(message, indent=None).encode(), content_type=JSON)
