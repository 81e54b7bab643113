from pathlib import Path

import pytest

from support.components import Jaeger


@pytest.hookimpl(tryfirst=True)  # before `-m` selects the tests
def pytest_collection_modifyitems(items):
    for item in items:
        if item.path.is_relative_to(Path(__file__).parent):
            item.add_marker("deploy")


@pytest.fixture(scope="session")
def jaeger(tmp_path_factory):
    jaeger = Jaeger()
    with jaeger.running(tmp_path_factory.mktemp("jaeger")):
        yield jaeger
