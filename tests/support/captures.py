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
