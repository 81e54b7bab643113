"""The ways to install spansieve, each in a new environment outside the checkout."""

import json
import re
import shutil
import sys
from zipfile import ZipFile

import pytest

from support.components import plain_environment
from support.programs import ROOT, find, run


@pytest.fixture(scope="module")
def repository(tmp_path_factory):
    """A repository with the tracked files as they are now, committed or not."""
    folder = tmp_path_factory.mktemp("repository")
    for name in run(find("git"), "ls-files", "-z", cwd=ROOT).split("\0"):
        if (ROOT / name).is_file():
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copy(ROOT / name, folder / name)
    git = [find("git"), "-c", "user.name=test", "-c", "user.email=test@example.com", "-c", "commit.gpgsign=false"]
    for words in (["init"], ["add", "."], ["commit", "--no-verify", "--message", "All"]):
        run(*git, *words, cwd=folder)
    return folder


@pytest.fixture
def outside(tmp_path):
    """Runs a command in an empty folder, with a new virtual environment that holds only pip first on the path."""
    environment = plain_environment() | {"VIRTUAL_ENV": str(tmp_path / "venv"), "PIP_DISABLE_PIP_VERSION_CHECK": "1"}
    environment |= {"PATH": f"{tmp_path / 'venv/bin'}:{environment['PATH']}", "XDG_DATA_HOME": str(tmp_path / "data")}
    (tmp_path / "empty").mkdir()
    run(find("uv"), "venv", "--no-project", "--seed", "--python", sys.executable, tmp_path / "venv", env=environment)
    yield lambda *command: run(*command, cwd=tmp_path / "empty", env=environment)
    shutil.rmtree(tmp_path / "venv")


def assert_the_demo_runs(outside, tmp_path):
    shown = outside(tmp_path / "venv/bin/spansieve", "demo", "--names", "fast")

    assert "<PERSON_" in shown
    assert "tool_error_silent" in shown


def test_the_demo_runs_from_a_built_wheel(repository, outside, tmp_path):
    outside(find("uv"), "build", repository, "--out-dir", tmp_path / "dist")  # by way of the source distribution

    outside(find("uv"), "pip", "install", *(tmp_path / "dist").glob("*.whl"))

    assert_the_demo_runs(outside, tmp_path)


def test_the_demo_runs_after_pip_installs_from_a_git_url(repository, outside, tmp_path):
    # uv puts the dependencies in place in a fraction of pip's time. The image's test has pip install those too.
    outside(find("uv"), "pip", "install", "--requirements", repository / "pyproject.toml")

    outside("pip", "install", f"git+file://{repository}")

    assert_the_demo_runs(outside, tmp_path)


def test_the_conventions_install_alone(repository, outside):
    outside("pip", "install", f"git+file://{repository}#subdirectory=semconv")

    installed = {each["name"].replace("_", "-") for each in json.loads(outside("pip", "list", "--format", "json"))}
    key = outside("python", "-c", "from spansieve_semconv import attributes; print(attributes.SPANSIEVE_FLAGGED)")
    assert key == "spansieve.flagged\n"
    assert {"spansieve-semconv", "opentelemetry-api"} <= installed
    assert not installed & {"spansieve", "opentelemetry-sdk", "protobuf", "presidio-analyzer"}


def test_sieve_and_the_demo_work_with_the_oldest_opentelemetry(repository, outside, tmp_path):
    [oldest] = re.findall(r"opentelemetry-sdk>=([\d.]+)", (repository / "pyproject.toml").read_text())
    outside(find("uv"), "pip", "install", repository, f"opentelemetry-sdk=={oldest}", "hypothesis", "pytest", "psutil")

    tests = [repository / "tests/pipeline/test_sdk_exporters.py", "--override-ini=addopts=--import-mode=importlib"]
    assert " passed" in outside("python", "-m", "pytest", "-p", "no:cacheprovider", *tests)
    assert_the_demo_runs(outside, tmp_path)
    logs = "import spansieve\ntry: spansieve.Sieve().log_exporter(None)\nexcept ImportError as error: print(error)"
    assert "1.46 or later" in outside("python", "-c", logs)


def test_the_two_distributions_share_no_file(repository, outside, tmp_path):
    for source in (repository, repository / "semconv"):
        outside(find("uv"), "build", source, "--wheel", "--out-dir", tmp_path / "dist")

    first, second = (set(ZipFile(wheel).namelist()) for wheel in (tmp_path / "dist").glob("*.whl"))

    assert "spansieve_semconv/attributes.py" in first | second
    assert not first & second
