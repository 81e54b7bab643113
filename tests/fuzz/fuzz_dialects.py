"""Fuzzes the dialect readers, and the stages after them, with captured records whose values are mutated.

uv run --with atheris python tests/fuzz/fuzz_dialects.py -max_total_time=60
"""

import json
import sys
from pathlib import Path

import atheris

sys.path.insert(0, str(Path(__file__).parents[1]))
with atheris.instrument_imports(include=["spansieve.normalise"]):
    from spansieve.config.counters import Count
    from spansieve.config.keys import Key
    from spansieve.config.settings import Settings
    from spansieve.pipeline.pipeline import Pipeline
    from spansieve_model import values
    from spansieve_model.json_values import open_json
    from spansieve_model.signals import SIGNALS
    from spansieve_model.splitting import split
    from support import captures
    from support.otlp import KEY

ODD_VALUES = [
    None,
    True,
    -1,
    2**70,
    1e308,
    float("nan"),
    "",
    "7",
    "²",
    "\ud83d",
    "{",
    [],
    {},
    [[]],
    [None],
    {"type": []},
]
RECORDS = [
    (SIGNALS[name], single.SerializeToString())
    for emitter in captures.EMITTERS
    for name in ("traces", "logs")
    for request in captures.requests(emitter, name)
    for single in split(SIGNALS[name], request, 0)
]
PIPELINE = Pipeline(Settings(names="off"), Key(KEY))


def mutated(value, choices):
    """Replace one node of the value with an odd value. The node may be inside a JSON string, at any depth."""
    opened = open_json(value)
    if not opened or not isinstance(opened, dict | list) or not choices.ConsumeIntInRange(0, 5):
        return choices.PickValueInList(ODD_VALUES)
    place = choices.PickValueInList(list(opened if isinstance(opened, dict) else range(len(opened))))
    opened[place] = mutated(opened[place], choices)
    return json.dumps(opened) if isinstance(value, str) else opened


def one_input(data):
    choices = atheris.FuzzedDataProvider(data)
    signal, body = choices.PickValueInList(RECORDS)
    request = signal.parse(body)
    (item,) = signal.items(request)
    targets = [pair.value for pair in item.attributes] + ([item.body] if signal.name == "logs" else [])
    changes = []
    while choices.remaining_bytes() and targets:
        target = choices.PickValueInList(targets)
        changes.append(mutated(values.read(target), choices))
        values.write(target, changes[-1])
    counts = PIPELINE.run(signal, request).counts
    faults = [key for key in counts if key[0] in (Count.STAGE_ERRORS, Count.CHECK_ERRORS, Count.UNMASKABLE)]
    assert not faults, (faults, changes)


if __name__ == "__main__":
    atheris.Setup([*sys.argv, "-max_len=24"], one_input)
    atheris.Fuzz()
