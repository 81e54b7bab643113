import os
import tempfile
import uuid
from contextlib import ExitStack
from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings

from support import warm
from support.otlp import KEY

settings.register_profile(
    "seeded", derandomize=True, database=None, deadline=None, max_examples=100, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")


def pytest_configure(config):
    stack = ExitStack()
    config.add_cleanup(stack.close)
    stack.enter_context(warm.fork_server())


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    """In CI a skipped test is a failure, so that a missing program cannot go unnoticed."""
    report = yield
    if report.skipped and not hasattr(report, "wasxfail") and os.environ.get("CI") == "true":
        report.outcome, report.longrepr = "failed", f"No test may skip in CI. {report.longrepr[2]}"
    return report


@pytest.fixture(scope="session", autouse=True)
def clean_environment(tmp_path_factory):
    """No test reads the developer's own settings or writes to their data directory or configuration folder."""
    with pytest.MonkeyPatch.context() as patch:
        for name in list(os.environ):
            if name.startswith(("SPANSIEVE_", "OTEL_")):
                patch.delenv(name)
        patch.setenv("SPANSIEVE_KEY", KEY)
        patch.setenv("SPANSIEVE_DATA_DIR", str(tmp_path_factory.mktemp("data")))
        patch.setenv("XDG_CONFIG_HOME", str(tmp_path_factory.mktemp("config")))
        patch.setenv("SPANSIEVE_SPOOL__PERSISTENT", "true")  # The temporary folder may be in memory.
        yield


@pytest.fixture(autouse=True)
def users_key(clean_environment, tmp_path_factory, monkeypatch):
    """Where a key is generated. No test finds the key of another."""
    folder = tmp_path_factory.getbasetemp() / "configs" / uuid.uuid4().hex
    monkeypatch.setenv("XDG_CONFIG_HOME", str(folder))
    return folder / "spansieve/key"


@pytest.fixture
def in_memory():
    """A folder that would not outlive a container."""
    if not Path("/dev/shm").is_dir():
        pytest.skip("needs /dev/shm")
    with tempfile.TemporaryDirectory(dir="/dev/shm") as folder:
        yield Path(folder)
