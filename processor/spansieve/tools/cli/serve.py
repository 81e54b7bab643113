from functools import partial
from typing import Annotated

import typer

from spansieve.config.load import config_file, load_settings
from spansieve.tools.cli import options

_address = partial(typer.Option, metavar="HOST:PORT")


def serve(
    grpc: Annotated[str | None, _address(help="OTLP over gRPC. Default: 127.0.0.1:4317.")] = None,
    http: Annotated[str | None, _address(help="OTLP over HTTP, health and metrics. Default: 127.0.0.1:4318.")] = None,
    admin: Annotated[str | None, _address(help="Also serve /healthz, /readyz and /metrics here.")] = None,
    export: options.Export = None,
    workers: Annotated[int | None, typer.Option(metavar="N", help="Processes that mask. Default: 1.")] = None,
    config: options.Config = None,
    data_dir: options.DataDir = None,
    content: options.Content = None,
    names: options.Names = None,
) -> None:
    """Run the sidecar.

    Without --export it sends to OTEL_EXPORTER_OTLP_ENDPOINT if that is set, else to `store` and `console`.
    SIGHUP reloads policies, rules, prices and certificates.

    Example: spansieve serve --export grpc://jaeger:4317
    """
    from spansieve.server import serve as server
    from spansieve.tools.store.exporter import open_store

    flags = {"grpc": grpc, "http": http, "admin": admin, "export": export, "workers": workers}
    load = partial(load_settings, config, data_dir=data_dir, content=content, names=names, **flags)
    server.serve(load, config_file(config), open_store)
