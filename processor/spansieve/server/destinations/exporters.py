"""Chooses a destination's exporter. The settings are checked at once; the sender's thread opens the exporter later."""

import os
import re
import ssl
from collections.abc import Callable
from functools import partial
from pathlib import Path
from urllib.parse import urlsplit

from spansieve.config.errors import UsageError
from spansieve.config.keys import read_secret
from spansieve.config.settings import Settings
from spansieve.config.sidecar import Destination
from spansieve_exporters.console.exporter import ConsoleExporter
from spansieve_exporters.exporter import Exporter, NotAuthorised
from spansieve_exporters.file import FileExporter
from spansieve_exporters.otlp.grpc import GrpcExporter
from spansieve_exporters.otlp.http import HttpExporter
from spansieve_exporters.otlp.peer import Peer

REMOTE = ("grpc://", "grpcs://", "http://", "https://")
TRACES_ONLY = ("store", "console")

Opener = Callable[[], Exporter]
# The local store is one of the tools, which the server may not import. So the command passes this function in.
StoreOpener = Callable[[Settings], Exporter]


def opener(destination: Destination, open_store: Opener) -> Opener:
    to, as_json = destination.to.lower(), destination.encoding == "json"
    if to.startswith(("grpc://", "grpcs://")):
        peer = _peer(destination)
        url = urlsplit(peer.url)
        if url.path.strip("/") or as_json:
            raise UsageError("a gRPC destination is grpc://HOST:PORT or grpcs://HOST:PORT, with no path and no JSON")
        return partial(GrpcExporter, peer)
    if to.startswith(("http://", "https://")):
        return partial(HttpExporter, _peer(destination), append_path=destination.append_path, as_json=as_json)
    if to.startswith("file:"):
        path = Path(destination.to.partition(":")[2].removeprefix("//")).expanduser()
        if path.is_dir() or not path.parent.is_dir():
            raise UsageError(f"{destination.to} must name a file in a folder that exists")
        return partial(FileExporter, path)
    if to == "store":
        return open_store
    if to == "console":
        return ConsoleExporter
    raise UsageError(
        "a destination is grpc://HOST:PORT, grpcs://HOST:PORT, http://HOST:PORT, https://HOST:PORT, "
        "file:PATH, store or console"
    )


def _peer(destination: Destination) -> Peer:
    try:
        url = urlsplit(destination.to)
        is_valid = url.hostname and url.port != 0
    except ValueError:
        is_valid = False
    if not is_valid:
        raise UsageError("a destination's URL lacks a valid host or port")
    if "@" in url.netloc or url.query:
        raise UsageError("a destination's URL is logged, so it must not have a password or query: use `headers`")
    _check_tls(destination, uses_tls=url.scheme.endswith("s"))
    _headers(destination)

    def current_headers() -> dict[str, str]:
        try:
            return _headers(destination)
        except UsageError as error:
            raise NotAuthorised(str(error)) from None

    return Peer(
        url.geturl(),
        current_headers,
        destination.compression == "gzip",
        destination.timeout_seconds or None,
        destination.ca_file,
        destination.cert_file,
        destination.key_file,
    )


def _check_tls(destination: Destination, *, uses_tls: bool) -> None:
    if not (destination.ca_file or destination.cert_file):
        return
    if not uses_tls:
        raise UsageError(f"{destination.to} has certificates but no TLS: use https:// or grpcs://")
    try:
        context = ssl.create_default_context(cafile=destination.ca_file)
        if destination.cert_file:
            context.load_cert_chain(destination.cert_file, destination.key_file, password="")
    except OSError as error:
        raise UsageError(f"cannot load the certificates of {destination.to}: {error.strerror}") from None


def _headers(destination: Destination) -> dict[str, str]:
    headers = {name: value.get_secret_value() for name, value in destination.headers.items()}
    headers |= {name: read_secret(path) for name, path in destination.header_files.items()}
    for name, variable in destination.header_variables.items():
        if not os.environ.get(variable):
            raise UsageError(f"the variable {variable}, for the header {name}, is not set")
        headers[name] = os.environ[variable].strip()
    for name, value in headers.items():
        if not re.fullmatch(r"[\w.-]+", name, re.ASCII) or not (value.isascii() and value.isprintable()):
            raise UsageError(f"a header of {destination.to} has a name or value that is not one line of ASCII")
    return headers
