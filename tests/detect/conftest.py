import json
from functools import cache
from typing import NamedTuple

import pytest

from spansieve import Sieve


class Found(NamedTuple):
    start: int
    end: int
    type: str
    recogniser: str


class Detection:
    """A `Sieve`, which can also list its findings in a text."""

    def __init__(self, config):
        sieve = Sieve(config)
        self.mask, self._recognizer = sieve.mask, sieve.recognizer()
        self.types = set(self._recognizer.supported_entities)

    def find(self, text):
        results = self._recognizer.analyze(text, [])
        return [Found(r.start, r.end, r.entity_type, r.analysis_explanation.pattern_name) for r in results]

    def values(self, text):
        return [(text[each.start : each.end], each.type) for each in self.find(text)]

    def mask_json(self, document):
        return json.loads(self.mask(json.dumps(document, ensure_ascii=False)))


@pytest.fixture(scope="session")
def configured(tmp_path_factory):
    """Returns the one `Detection` for each `names` setting and `detect` section."""

    @cache
    def build(settings):
        config = tmp_path_factory.mktemp("config") / "spansieve.yaml"
        config.write_text(settings, encoding="utf-8")
        return Detection(config)

    return lambda names="off", **detect: build(json.dumps({"names": names, "detect": detect}, default=str))


@pytest.fixture(scope="session")
def detector(configured):
    return configured()


@pytest.fixture(scope="session")
def with_names(configured):
    return configured("fast")
