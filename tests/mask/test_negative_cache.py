"""The negative cache of short texts never changes a result."""

import random
import re
from pathlib import Path

from spansieve.config.keys import Key
from spansieve.config.load import load_settings
from spansieve.mask.negative_cache import NegativeCache
from spansieve.pipeline.pipeline import Pipeline
from support import otlp

KEYS = ["note", "url.path", "user.id", "app.pin", "city", "gen_ai.request.model", "db.query.text", "badge"]
BADGES = {"patterns": [{"type": "BADGE", "regex": r"\b7\d{3}\b", "context": ["badge"]}]}


def texts(rng):
    """Each example twice with zeros, which pass few checks, then as it is, then with other digits."""
    for path in (
        Path(__file__).parents[1] / "detect" / name for name in ("personal.txt", "harmless.txt", "labelled.txt")
    ):
        for line in path.read_text().splitlines():
            text = re.sub("[⟦⟧]", "", line).replace("⏎", "\n")
            yield from (re.sub(r"\d", "0", text),) * 2 + (text, re.sub(r"\d", lambda _: str(rng.randrange(10)), text))
    yield from ("0000", "7311", "Agent: Your PIN?\nUser: 0000", "Agent: Your PIN?\nUser: 4821", "41%31%31") * 20
    yield from ("0fa code 000000", "0fa code 000000", "2fa code 482113") * 20


def test_texts_come_out_as_they_do_without_it(monkeypatch):
    def masked():
        pipeline, rng = Pipeline(load_settings(detect=BADGES), Key(otlp.KEY)), random.Random(0)
        return [pipeline.mask_attribute(rng.choice(KEYS), text) for text in texts(rng)]

    results, is_clean = [], NegativeCache.__call__
    monkeypatch.setattr(NegativeCache, "__call__", lambda *given: results.append(is_clean(*given)) or results[-1])
    with_shortcut = masked()
    monkeypatch.setattr(NegativeCache, "__call__", lambda *_: False)

    assert sum(results) > 100
    assert with_shortcut == masked()
