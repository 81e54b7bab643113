import secrets
from pathlib import Path
from typing import Annotated

import typer

from spansieve.config.keys import Key, existing_key
from spansieve.config.load import load_settings
from spansieve.tools.cli import options


def check(
    file: Annotated[Path | None, typer.Argument(metavar="[FILE]", help="Check this configuration file.")] = None,
    config: options.Config = None,
    data_dir: options.DataDir = None,
    content: options.Content = None,
    names: options.Names = None,
) -> None:
    """Validate a configuration, including its rules, patterns, key and certificates.

    Nothing is sent or downloaded.

    Example: spansieve check spansieve.yaml
    """
    from prometheus_client import CollectorRegistry

    from spansieve.assemble import Assembler
    from spansieve.checks.judge import Judge
    from spansieve.config.counters import Counters
    from spansieve.pipeline.pipeline import Pipeline
    from spansieve.server.destinations.plan import plan_routes, refuse_loops
    from spansieve.server.receive.access import Access
    from spansieve.tools.store.exporter import open_store

    settings = load_settings(file or config, data_dir=data_dir, content=content, names=names)
    routes = plan_routes(settings, open_store)
    refuse_loops(routes, settings)
    Access(settings.access)
    key = existing_key(settings)
    off = {"names": "off"}  # loading the name taggers would only slow the check down
    policies = tuple(each.model_copy(update=off) for each in settings.policies)
    Pipeline(settings.model_copy(update=off | {"policies": policies}), key or Key(secrets.token_hex(32)))
    Assembler(settings, Counters())
    if settings.judge:
        Judge(settings.judge, lambda _: None, CollectorRegistry()).close()
    typer.echo("The configuration is valid.")
    typer.echo(f"  listens  gRPC {settings.grpc}, HTTP {settings.http}")
    for route in routes:
        typer.echo(f"  exports  {', '.join(route.signals)} to {route.settings.to}")
    typer.echo(f"  masks    content: {settings.content.default}, names: {settings.names}")
    typer.echo(f"  rules    {', '.join(rule.name for rule in settings.rules) or 'none'}")
    for policy in settings.policies:
        typer.echo(f"  policy   {policy.name}: content: {policy.content.default}, names: {policy.names}")
    typer.echo(f"  data     {settings.data_dir}" + ("" if key else " (a key will be generated)"))
