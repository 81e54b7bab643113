"""What real instrumentation libraries sent: see tests/captures/README.md."""

import gzip
import json
from pathlib import Path

from spansieve_model.otlp_json import from_document
from spansieve_model.signals import SIGNALS

FOLDER = Path(__file__).parents[1] / "captures"
EMITTERS = sorted(path.parent.name for path in FOLDER.glob("*/expect.json"))


def expected(emitter):
    return json.loads((FOLDER / emitter / "expect.json").read_bytes())


# The others ran a shorter scenario, with one refused call and one failed tool run.
LONG_SCENARIO = [name for name in EMITTERS if len(expected(name)["llm_calls"]) == 14]


def requests(emitter, signal="traces"):
    """Fresh protobuf requests, batched as they were sent. Most emitters have no "logs"."""
    path = FOLDER / emitter / f"{signal}.jsonl.gz"
    lines = gzip.decompress(path.read_bytes()).splitlines() if path.exists() else []
    return [from_document(SIGNALS[signal], json.loads(line)) for line in lines]


PROGRAMS = sorted(path.name.removesuffix(".jsonl.gz") for path in FOLDER.glob("programs/*.jsonl.gz"))


def program(name, *signals):
    """The requests of a whole program, in their order of arrival. Without `signals`, its traces and logs."""
    fields = {SIGNALS[each].resources_field.replace("_", ""): SIGNALS[each] for each in signals or ("traces", "logs")}
    lines = gzip.decompress((FOLDER / f"programs/{name}.jsonl.gz").read_bytes()).splitlines()
    found = ((fields.get(next(iter(document)).lower()), document) for document in map(json.loads, lines))
    return [from_document(signal, document) for signal, document in found if signal]


def truth(name):
    return json.loads((FOLDER / f"programs/{name}.truth.json").read_bytes())
