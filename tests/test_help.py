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


def test_every_command_is_listed_once_under_a_task():
    shown = CliRunner().invoke(app, ["--help"]).output
    listed = re.findall(r"^  ([a-z-]+)  ", shown.partition("\nRun the sidecar:")[2], re.MULTILINE)

    assert sorted(listed) == sorted({path[0] for path in COMMANDS})
    assert "\nCheck masking:\n  scan " in shown and "<bool>" not in shown


@pytest.mark.parametrize("path", COMMANDS, ids=" ".join)
def test_help_keeps_flags_and_brackets_whole_at_any_width(path):
    command = COMMANDS[path]
    assert all(each.help.endswith(".") for each in command.params)
    texts = [command.help, *(each.help for each in command.params)]
    flags = re.findall(r"--[a-z-]+", " ".join([*texts, *(name for each in command.params for name in each.opts)]))

    for width in range(30, 81):
        shown = command.get_help(command.context_class(command, info_name=path[-1], terminal_width=width))
        assert sorted(re.findall(r"--[a-z-]+", shown)) == sorted([*flags, "--help"]), width
        assert all("".join(text.replace("\b", "").split()) in "".join(shown.split()) for text in texts), width


def test_windows_gets_a_message():
    script = "import sys; from spansieve.tools.cli.main import main; sys.platform = 'win32'; main()"

    ended = subprocess.run([sys.executable, "-c", script, "serve"], capture_output=True, text=True)

    assert ended.returncode == 1
    assert "WSL" in ended.stderr


def test_listing_the_commands_loads_no_heavy_or_unix_only_library():
    late = "resource cel_expr_python numpy jinja2 faker presidio_analyzer grpc aiohttp"
    script = (
        f"import sys, spansieve.tools.cli.main; sys.exit([name for name in {late.split()} if name in sys.modules] or 0)"
    )

    ended = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True)

    assert ended.returncode == 0, ended.stderr
