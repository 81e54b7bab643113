import re
import shlex
import subprocess
import sys

import pytest
import typer
from typer.testing import CliRunner

from spansieve.tools.cli.main import app


def commands(group, path=()):
    for name, command in group.commands.items():
        yield from commands(command, (*path, name)) if hasattr(command, "commands") else [((*path, name), command)]


COMMANDS = dict(commands(typer.main.get_command(app)))


@pytest.mark.parametrize("path", COMMANDS, ids=" ".join)
def test_every_command_has_an_example_that_it_accepts(path):
    shown = CliRunner().invoke(app, [*path, "--help"]).output
    examples = re.findall(rf"Example: spansieve {' '.join(path)}(.*)", COMMANDS[path].help)

    assert "Example: spansieve" in shown
    assert "<bool>" not in shown
    assert examples
    for example in examples:
        COMMANDS[path].make_context(path[-1], shlex.split(example))


def test_windows_gets_a_message():
    script = "import sys; from spansieve.tools.cli.main import main; sys.platform = 'win32'; main()"

    ended = subprocess.run([sys.executable, "-c", script, "serve"], capture_output=True, text=True)

    assert ended.returncode == 1
    assert "WSL" in ended.stderr


def test_listing_the_commands_loads_no_heavy_or_unix_only_library():
    late = "resource cel_expr_python onnx onnxruntime numpy pygal jinja2 faker presidio_analyzer grpc aiohttp"
    script = (
        f"import sys, spansieve.tools.cli.main; sys.exit([name for name in {late.split()} if name in sys.modules] or 0)"
    )

    ended = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True)

    assert ended.returncode == 0, ended.stderr
