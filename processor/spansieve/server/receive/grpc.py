"""OTLP over gRPC."""

import asyncio
from collections.abc import AsyncIterator
from functools import partial

import grpc

from spansieve.server.receive.receiver import IDLE_SECONDS, READ_SECONDS, Receiver
from spansieve.server.refusals import Refusal, TryLater, retry_info
from spansieve.server.request import RawRequest
from spansieve_model.signals import SIGNALS, Signal

# Reads are limited in number, because a message's size is known only once it is in memory.
CONCURRENT_READS = 4
# A slower read continues but frees its slot, because its client may have stalled.
SLOT_SECONDS = 0.25
_CODES = {code.value[0]: code for code in grpc.StatusCode}

Context = grpc.aio.ServicerContext[bytes, bytes]


def grpc_server(receiver: Receiver) -> grpc.aio.Server:
    server = grpc.aio.server(
        options=[
            ("grpc.max_receive_message_length", receiver.max_request_bytes),
            ("grpc.so_reuseport", 0),  # or a second program could share the port unnoticed
            ("grpc.max_concurrent_streams", 32),
            ("grpc.max_connection_idle_ms", IDLE_SECONDS * 1000),
        ]
    )
    reads = asyncio.Semaphore(CONCURRENT_READS)
    for signal in SIGNALS.values():
        # A streaming handler accepts unary calls too, and lets us refuse a call before its message is read.
        export: grpc.RpcMethodHandler[bytes, bytes]
        export = grpc.stream_unary_rpc_method_handler(partial(_export, receiver, reads, signal))
        server.add_generic_rpc_handlers([grpc.method_handlers_generic_handler(signal.grpc_service, {"Export": export})])
    return server


async def _read(messages: AsyncIterator[bytes], reads: asyncio.Semaphore) -> bytes | None:
    async with reads:
        reading = asyncio.ensure_future(anext(aiter(messages), None))
        try:
            await asyncio.wait([reading], timeout=SLOT_SECONDS)
        except asyncio.CancelledError:
            reading.cancel()
            raise
    return await reading


async def _export(
    receiver: Receiver, reads: asyncio.Semaphore, signal: Signal, messages: AsyncIterator[bytes], context: Context
) -> bytes:
    authorization = next((value for key, value in context.invocation_metadata() or () if key == "authorization"), "")
    try:
        with receiver.admit(signal.name, str(authorization)) as reservation:
            async with asyncio.timeout(READ_SECONDS):
                body = await _read(messages, reads)
            if body is None:  # gRPC has already refused the message as too large, or the client has gone.
                raise TryLater("no message was received", "not_received")
            await receiver.submit(reservation, RawRequest(signal.name, body))
    except Refusal as refusal:
        trailers = [("grpc-status-details-bin", refusal.status().SerializeToString())]
        if isinstance(refusal, TryLater):  # the Python SDK reads the delay only under this name
            trailers.append(("google.rpc.retryinfo-bin", retry_info().SerializeToString()))
        await context.abort(_CODES[refusal.grpc_code], str(refusal), tuple(trailers))
    return b""
