"""`/healthz`, `/readyz` and `/metrics`."""

import asyncio
from collections.abc import Callable

from aiohttp import web
from prometheus_client.exposition import choose_encoder

from spansieve.server.receive.access import Access
from spansieve.server.receive.http import refusal_reply
from spansieve.server.refusals import Refusal
from spansieve.server.sidecar import Sidecar


def admin_routes(sidecar: Sidecar, is_ready: Callable[[], bool], access: Access) -> list[web.RouteDef]:
    """`/metrics` needs the token, if there is one. The health probes never do."""

    async def healthz(_: web.Request) -> web.Response:
        return web.Response(text="ok\n")

    async def readyz(_: web.Request) -> web.Response:
        return web.Response(text="ready\n") if is_ready() else web.Response(status=503, text="not ready\n")

    async def metrics(request: web.Request) -> web.Response:
        try:
            access.check(request.headers.get("Authorization", ""))
        except Refusal as refusal:
            return refusal_reply(request, refusal)
        encode, content_type = choose_encoder(request.headers.get("Accept", ""))
        body = await asyncio.to_thread(sidecar.scrape, encode)
        return web.Response(body=body, headers={"Content-Type": content_type})

    return [web.get("/healthz", healthz), web.get("/readyz", readyz), web.get("/metrics", metrics)]
