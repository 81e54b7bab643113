"""Plans a route to each destination, and checks the routes before the sidecar starts."""

import socket
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from urllib.parse import urlsplit

from spansieve.config.errors import UsageError
from spansieve.config.keys import Key
from spansieve.config.settings import Settings
from spansieve.config.sidecar import MIB, Destination, is_loopback, split_address
from spansieve.server.destinations import content, langfuse
from spansieve.server.destinations.environment import destinations_from_environment
from spansieve.server.destinations.exporters import REMOTE, TRACES_ONLY, Opener, StoreOpener, opener
from spansieve.server.destinations.fit import fit, shortened
from spansieve.server.destinations.history import NewHistory
from spansieve.server.spool import Spool
from spansieve_exporters.otlp.grpc import DEFAULT_PORTS
from spansieve_exporters.spool.pace import Pace
from spansieve_exporters.spool.queue import Queue
from spansieve_exporters.spool.sender import Sender
from spansieve_model.signals import SIGNALS, TRACES, Signal

_LOCAL = (Destination(to="store"), Destination(to="console"))
_ANY_ADDRESS = ("0.0.0.0", "::")


@dataclass(frozen=True, slots=True)
class Route:
    # The name of the route's queue in the spool. It stays the same across restarts.
    name: str
    signals: tuple[str, ...]
    settings: Destination
    is_remote: bool
    open: Opener


def plan_routes(settings: Settings, open_store: StoreOpener) -> list[Route]:
    destinations = settings.export or destinations_from_environment() or _LOCAL
    routes = [_route(each, partial(open_store, settings)) for each in destinations]
    names = [route.name for route in routes]
    for name in names:
        if names.count(name) > 1:
            raise UsageError(f"the destination {name} is listed twice; remove one, or give each its own `name`")
    return routes


def _route(destination: Destination, open_store: Opener) -> Route:
    is_remote, traces_only = destination.to.lower().startswith(REMOTE), destination.to.lower() in TRACES_ONLY
    signals = tuple(str(name) for name in destination.signals if name == TRACES.name or not traces_only)
    for name in SIGNALS:
        if is_remote and destination.to.rstrip("/").endswith(f"/v1/{name}"):
            destination, signals = destination.model_copy(update={"append_path": False}), (name,)
    if destination.history == "new" and destination.to.lower() == "store":
        raise UsageError("the store cannot use `history: new`: datasets and reports need each call's whole input")
    if not signals:
        raise UsageError(f"{destination.to} takes only traces")
    return Route(destination.name or destination.to, signals, destination, is_remote, opener(destination, open_store))


def add_routes(spool: Spool, routes: list[Route], key: Key | None = None, *, is_live: bool = True) -> None:
    """Give each route a queue and a sender. Data that is not live, such as a file's, is all backlog."""
    for route in routes:
        own = route.settings
        drops_oldest, rewrite = own.when_full == "drop_oldest", None
        if own.history == "new":  # A queue that drops rows may have dropped an earlier flush, so remember none.
            rewrite = NewHistory(max_messages=0) if drops_oldest else NewHistory()
        pace = Pace(own.traces_per_second, is_live=is_live) if route.is_remote and own.traces_per_second else None
        queue = Queue(spool.database, route.name, route.signals, own.queue_mb * MIB, drops_oldest, rewrite, pace)
        prepare: Callable[[Signal, bytes], bytes]
        prepare = partial(fit, max_value_bytes=own.max_value_bytes, is_remote=route.is_remote)
        if langfuse.is_at(own.to):
            prepare = partial(langfuse.prepared, prepare)
        if own.content != "mask":
            assert key
            prepare = partial(content.hidden, own.content, key, prepare)
        spool.queues.append(queue)
        spool.senders.append(Sender(queue, route.open, prepare, spool.count, shortened=shortened))


def refuse_loops(routes: list[Route], settings: Settings) -> None:
    for route in routes:
        url = urlsplit(route.settings.to) if route.is_remote else None
        port = url.port or DEFAULT_PORTS.get(url.scheme) if url else None
        if url and any(_reaches(url.hostname or "", port, own) for own in (settings.grpc, settings.http)):
            source = "" if settings.export else " (from OTEL_EXPORTER_OTLP_ENDPOINT)"
            raise UsageError(
                f"{route.settings.to}{source} is the sidecar's own address. "
                "Name the backend with --export, or move the sidecar with --grpc and --http"
            )


def _reaches(host: str, port: int | None, own: str) -> bool:
    own_host, own_port = split_address(own)
    if port != own_port:
        return False
    if own_host in _ANY_ADDRESS:
        return is_loopback(host) or host in (*_ANY_ADDRESS, socket.gethostname().lower())
    localhost = ("localhost", "127.0.0.1", "::1", *_ANY_ADDRESS)
    return host == own_host or (host in localhost and own_host in localhost)
