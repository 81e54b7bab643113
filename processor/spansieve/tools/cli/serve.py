from functools import partial
from typing import Annotated

import typer

from spansieve.config.load import config_file, load_settings
from spansieve.tools.cli import options

_address = partial(typer.Option, metavar="HOST:PORT")


def serve(
    grpc: Annotated[str | None, _address(help="Receive OTLP over gRPC here. The default is 127.0.0.1:4317.")] = None,
    http: Annotated[str | None, _address(help="Receive OTLP over HTTP here. The default is 127.0.0.1:4318.")] = None,
    admin: Annotated[
        str | None, _address(help="Serve /healthz, /readyz and /metrics here as well as on --http.")
    ] = None,
    export: options.Export = None,
    workers: Annotated[int | None, typer.Option(metavar="N", help="Mask in N processes. The default is 1.")] = None,
    config: options.Config = None,
    data_dir: options.DataDir = None,
    content: options.Content = None,
    names: options.Names = None,
) -> None:
    """Run the sidecar: receive OTLP, then normalise, mask, score and export it.

    If neither --export nor the configuration gives a destination, the sidecar sends to OTEL_EXPORTER_OTLP_ENDPOINT. Do
    not set that variable to the sidecar's own address in its environment. If it is unset, the data goes to `store` and
    `console`. SIGHUP makes it reload policies, rules, prices and certificates.

    Example: spansieve serve --export grpc://jaeger:4317
    """
    from spansieve.server import serve as server
    from spansieve.tools.store.exporter import open_store

    flags = {"grpc": grpc, "http": http, "admin": admin, "export": export, "workers": workers}
    load = partial(load_settings, config, data_dir=data_dir, content=content, names=names, **flags)
    server.serve(load, config_file(config), open_store)
