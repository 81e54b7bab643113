"""Options that several commands share."""

import functools
import inspect
import sys
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import Annotated, Any

import typer

from spansieve.config.errors import UsageError
from spansieve.config.load import load_settings
from spansieve.config.mask import Mode
from spansieve.config.settings import NameTier

Config = Annotated[Path | None, typer.Option("--config", metavar="FILE", help="YAML configuration.")]
DataDir = Annotated[
    Path | None, typer.Option("--data-dir", metavar="DIR", help="Where the key, the spool and the local store are.")
]
Content = Annotated[
    Mode | None,
    typer.Option("--content", case_sensitive=False, help="What becomes of conversation text. Default: mask."),
]
Names = Annotated[
    NameTier | None,
    typer.Option("--names", case_sensitive=False, help="How person names are found. Default: fast."),
]
Export = Annotated[
    list[str] | None,
    typer.Option(
        "--export",
        metavar="DEST",
        help="grpc://HOST:4317, grpcs://..., http://HOST:4318, https://..., file:PATH, store or console. Repeatable.",
    ),
]
Yes = Annotated[bool, typer.Option("--yes", help="Do not ask.")]
Files = Annotated[
    list[Path] | None, typer.Argument(metavar="FILE...", help="Saved traces or logs; - is standard input.")
]
_FLAGS = {"config": Config, "data_dir": DataDir, "content": Content, "names": Names, "export": Export}
Command = Callable[..., None]


def in_place_of(
    parameter: str, options: Iterable[inspect.Parameter], build: Callable[[dict[str, Any]], object]
) -> Callable[[Command], Command]:
    """Show typer `options` in place of a command's `parameter`, which gets what `build` makes of the values."""

    def decorate(command: Command) -> Command:
        own = {name: each for name, each in inspect.signature(command).parameters.items() if name != parameter}

        @functools.wraps(command)
        def run(**values: Any) -> None:
            command(**{parameter: build(values)}, **{name: values[name] for name in own})

        run.__signature__ = inspect.Signature([*own.values(), *options])  # type: ignore[attr-defined]
        return run

    return decorate


def with_settings(*flags: str) -> Callable[[Command], Command]:
    """`settings` is loaded from --config, --data-dir and these flags."""
    keyword = functools.partial(inspect.Parameter, kind=inspect.Parameter.KEYWORD_ONLY, default=None)
    options = [keyword(name, annotation=_FLAGS[name]) for name in (*flags, "config", "data_dir")]
    return in_place_of("settings", options, lambda values: load_settings(**{name: values.get(name) for name in _FLAGS}))


def existing(files: list[Path] | None) -> list[Path]:
    if not files and sys.stdin.isatty():
        raise UsageError("name the files to read, or pipe them in")
    for path in files or ():
        if str(path) != "-" and (path.is_dir() or not path.exists()):
            raise UsageError(f"{path} is a folder; name its files" if path.is_dir() else f"{path} does not exist")
    return files or [Path("-")]
