from spansieve.config.load import load_settings
from spansieve.tools.cli import options


def demo(
    export: options.Export = None,
    config: options.Config = None,
    data_dir: options.DataDir = None,
    content: options.Content = None,
    names: options.Names = None,
) -> None:
    """Send a scripted agent's traces through a real sidecar, and show them before and after masking.

    The demo needs no API key. It keeps only its report, unless you give it a data directory or a destination.

    Example: spansieve demo --export grpc://127.0.0.1:4317
    """
    from spansieve.tools.demo.run import run

    settings = load_settings(config, data_dir=data_dir, content=content, names=names, export=export)
    given = {"config": config, "content": content, "names": names}
    flags = [f"--{name}={value}" for name, value in given.items() if value]
    # A store in a temporary directory would be gone before anyone could read it.
    run(flags, settings.data_dir if data_dir or "store" in (export or ()) else None, export or [])
