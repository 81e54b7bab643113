"""Start the sidecar, run it until a signal, and drain it."""

import asyncio
import logging
import resource
import signal
import ssl
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any

import grpc
import uvloop
from aiohttp import web

from spansieve.config import logs
from spansieve.config.errors import Failure
from spansieve.config.keys import load_key, record_use
from spansieve.config.settings import Settings
from spansieve.config.sidecar import is_loopback, split_address
from spansieve.server.admin import admin_routes
from spansieve.server.data_dir import lock_data_dir, open_database
from spansieve.server.destinations.exporters import StoreOpener
from spansieve.server.destinations.plan import plan_routes, refuse_loops
from spansieve.server.garbage import collect_rarely
from spansieve.server.receive.access import Access
from spansieve.server.receive.grpc import grpc_server
from spansieve.server.receive.http import http_routes
from spansieve.server.receive.listener import Listener
from spansieve.server.receive.receiver import Receiver
from spansieve.server.reload import Reloader
from spansieve.server.sidecar import Sidecar

log = logging.getLogger(__name__)


def serve(load: Callable[[], Settings], file: Path | None, open_store: StoreOpener) -> None:
    """`load` reads the settings, at start-up and for each reload. `file` is the configuration file to watch."""
    signal.signal(signal.SIGHUP, signal.SIG_IGN)  # Ignored until a reload is possible. Workers inherit this.
    settings = load()
    resource.setrlimit(resource.RLIMIT_CORE, (0, 0))  # a core dump would put raw text on disk
    routes = plan_routes(settings, open_store)
    refuse_loops(routes, settings)
    access = Access(settings.access)
    with lock_data_dir(settings):
        logs.set_up()
        key = load_key(settings)
        record_use(key, settings.data_dir)
        sidecar = Sidecar(settings, key, open_database(settings), routes)
        log.info("starting", extra={"export": [route.name for route in routes], "names": settings.names})
        reloader = Reloader(load, file, settings, access, sidecar, open_store)
        uvloop.run(_Server(settings, access, sidecar).run(reloader))


class _Server:
    def __init__(self, settings: Settings, access: Access, sidecar: Sidecar) -> None:
        self._settings = settings
        self._access = access
        self._sidecar = sidecar
        self._receiver = Receiver(settings, access, sidecar.health, sidecar.workers.backlog, sidecar.check_room)
        self._has_loaded = False
        self._listeners: list[Listener] = []

    async def run(self, reloader: Reloader) -> None:
        stop = asyncio.Event()
        asyncio.get_running_loop().add_signal_handler(signal.SIGHUP, reloader.wanted.set)
        for number in (signal.SIGTERM, signal.SIGINT):
            asyncio.get_running_loop().add_signal_handler(number, stop.set)
        rpc = grpc_server(self._receiver)
        try:
            addresses = await self._listen(rpc)
            self._sidecar.start()
            # Requests that arrive now are queued until the workers have loaded their models.
            loading = asyncio.gather(*map(asyncio.wrap_future, self._sidecar.workers.start()))
            stopped = asyncio.ensure_future(stop.wait())
            either: list[asyncio.Future[Any]] = [loading, stopped]
            await asyncio.wait(either, return_when=asyncio.FIRST_COMPLETED)
            if loading.done():
                loading.result()
                collect_rarely()
                self._has_loaded = True
                log.info("ready", extra=addresses)
            reloading = asyncio.create_task(reloader.run())
            await stopped
            loading.cancel()
            reloading.cancel()
            await self._drain()
        finally:
            self._sidecar.workers.stop()
            await rpc.stop(0.5)
            for listener in self._listeners:
                await listener.close()

    def _is_ready(self) -> bool:
        return self._has_loaded and not self._receiver.is_closing and not self._sidecar.is_stuck

    async def _listen(self, rpc: grpc.aio.Server) -> dict[str, str]:
        settings, access = self._settings, self._access
        admin = admin_routes(self._sidecar, self._is_ready, access)
        routes = http_routes(self._receiver) + admin
        addresses = {"http": await self._listen_http("--http", settings.http, routes, access.http_tls)}
        if settings.admin:
            addresses["admin"] = await self._listen_http("--admin", settings.admin, admin, None)
        try:
            tls = access.grpc_tls
            port = rpc.add_secure_port(settings.grpc, tls) if tls else rpc.add_insecure_port(settings.grpc)
        except RuntimeError:
            raise Failure(f"cannot listen on {settings.grpc}; is it in use? Choose another with --grpc") from None
        await rpc.start()
        if access.is_open and not all(is_loopback(split_address(each)[0]) for each in (settings.grpc, settings.http)):
            log.warning("listening beyond loopback with no token or client certificate; see `access`")
        return addresses | {"grpc": _with_port(settings.grpc, port)}

    async def _listen_http(
        self, flag: str, address: str, routes: list[web.RouteDef], tls: ssl.SSLContext | None
    ) -> str:
        listener = Listener(routes)
        try:
            port = await listener.start(address, tls)
        except OSError as error:
            raise Failure(f"cannot listen on {address}: {error.strerror}. Choose another with {flag}") from None
        self._listeners.append(listener)
        return _with_port(address, port)

    async def _drain(self) -> None:
        """Requests in progress get up to half of `drain_seconds`, and delivery gets all of it."""
        log.info("draining")
        self._receiver.is_closing = True
        start, seconds = time.monotonic(), self._settings.limits.drain_seconds
        self._sidecar.hurry()
        while self._receiver.pending and time.monotonic() < start + seconds / 2:
            await asyncio.sleep(0.02)
        if unanswered := len(self._receiver.pending):
            self._sidecar.health.count("unanswered_requests", unanswered)
            log.warning(
                "shutting down before all requests are stored; senders must resend", extra={"requests": unanswered}
            )
        await asyncio.to_thread(self._sidecar.stop, start + seconds)


def _with_port(address: str, port: int) -> str:
    return f"{address.rpartition(':')[0]}:{port}"
