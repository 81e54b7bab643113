"""An HTTP listener that does not decompress bodies, and never quotes a request in an error."""

import asyncio
import ssl
from typing import Any

from aiohttp import web

from spansieve.config.sidecar import split_address
from spansieve.server.receive.receiver import IDLE_SECONDS


class _Connection(web.RequestHandler):
    def handle_error(
        self, request: web.BaseRequest, status: int = 500, exc: BaseException | None = None, message: str | None = None
    ) -> web.StreamResponse:
        """aiohttp's message shows the bytes that it could not parse, and those may be a span's text."""
        return super().handle_error(request, status, exc, "the request is not valid HTTP\n" if status == 400 else None)


class Listener:
    def __init__(self, routes: list[web.RouteDef]) -> None:
        app = web.Application()
        app.add_routes(routes)
        self._runner = web.AppRunner(app, shutdown_timeout=0.5)

    async def start(self, address: str, tls: ssl.SSLContext | None) -> int:
        """Returns the port, which the system chooses when it is 0."""
        await self._runner.setup()
        self._socket = await asyncio.get_running_loop().create_server(self._connect, *split_address(address), ssl=tls)
        return int(self._socket.sockets[0].getsockname()[1])

    def _connect(self) -> _Connection:
        assert self._runner.server
        loop = asyncio.get_running_loop()
        options: dict[str, Any] = {"access_log": None, "auto_decompress": False, "keepalive_timeout": IDLE_SECONDS}
        return _Connection(self._runner.server, loop=loop, tcp_keepalive=False, **options)  # idle ones get closed

    async def close(self) -> None:
        self._socket.close()
        await self._runner.cleanup()
