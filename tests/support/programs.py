"""Find the programs that `.ci/programs` provides."""

import os
import shutil
import subprocess
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
_USER_CACHE = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache")
CACHE = Path(os.environ.get("TEST_PROGRAMS_DIR") or _USER_CACHE / "spansieve-test-programs")

_FILES = {
    "collector": "collector/bin/collector",
    "compose": "compose/bin/docker-compose",
    "helm": "helm/bin/helm",
    "jaeger": "jaeger/bin/jaeger",
    "node-app": "node-app/app.js",
    "prometheus": "prometheus/bin/prometheus",
    "promtool": "prometheus/bin/promtool",
}


def find(name):
    """The path of a program, from the cache if `_FILES` lists it and else from PATH. A missing one skips the test."""
    if name in _FILES:
        path = CACHE / _FILES[name] if (CACHE / _FILES[name]).exists() else None
        reason = f"needs {name}: run `.ci/programs {Path(_FILES[name]).parts[0]}`"
    else:
        path, reason = shutil.which(name), f"needs {name} on PATH"
    if path is None:
        pytest.skip(reason)
    return str(path)


def run(*command, **options):
    """The output of a command that must succeed."""
    done = subprocess.run(command, capture_output=True, text=True, stdin=subprocess.DEVNULL, **options)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout
