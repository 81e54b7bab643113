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

Config = Annotated[Path | None, typer.Option("--config", metavar="FILE", help="Read settings from this YAML file.")]
DataDir = Annotated[
    Path | None, typer.Option("--data-dir", metavar="DIR", help="Use the spool and local store in this directory.")
]
Content = Annotated[
    Mode | None, typer.Option(case_sensitive=False, help="Mask (the default), hash or drop the text of conversations.")
]
Names = Annotated[
    NameTier | None,
    typer.Option(case_sensitive=False, help="Find names in free text (fast, the default), or not (off)."),
]
_EXPORT_HELP = (
    "Send the masked data to DEST, which is grpc://HOST:4317, grpcs://..., http://HOST:4318, https://..., "
    "file:PATH, store or console. You can give several."
)
Export = Annotated[list[str] | None, typer.Option("--export", metavar="DEST", help=_EXPORT_HELP)]
Yes = Annotated[bool, typer.Option("--yes", help="Do not ask for confirmation.")]
Files = Annotated[
    list[Path] | None,
    typer.Argument(metavar="FILE", help="The files to read. Give none, or `-`, to read standard input."),
]
_FLAGS = {"config": Config, "data_dir": DataDir, "content": Content, "names": Names, "export": Export}
Command = Callable[..., None]


def in_place_of(
    parameter: str, options: Iterable[inspect.Parameter], build: Callable[[dict[str, Any]], object]
) -> Callable[[Command], Command]:
    """Replace a command's `parameter` with `options`. The command receives `build(option values)` for it."""

    def decorate(command: Command) -> Command:
        own = {name: each for name, each in inspect.signature(command).parameters.items() if name != parameter}

        @functools.wraps(command)
        def run(**values: Any) -> None:
            command(**{parameter: build(values)}, **{name: values[name] for name in own})

        run.__signature__ = inspect.Signature([*own.values(), *options])  # type: ignore[attr-defined]
        return run

    return decorate


def with_settings(*flags: str) -> Callable[[Command], Command]:
    """Give a command the options --config, --data-dir and `flags`, and pass it the loaded `settings`."""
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
