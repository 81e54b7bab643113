"""Fuzzes the OTLP decoders. Each request must be decoded, or refused with a message that does not quote it.

uv run --with atheris python tests/fuzz/fuzz_otlp.py -max_total_time=60
"""

import json
import sys
import tempfile
from pathlib import Path

import atheris

with atheris.instrument_imports(include=["spansieve.server.worker.decode", "spansieve_exporters"]):
    from spansieve.config.errors import Failure
    from spansieve.server.refusals import BadData
    from spansieve.server.worker.decode import decode
    from spansieve.tools.importers.files import read_requests
    from spansieve_model.otlp_json import to_line
    from spansieve_model.signals import TRACES

SECRET = "quoted"
KEYS = [
    *["traceId", "spanId", "parent_span_id", "TraceID", "links", "events", "attributes", "key", "value", "kind"],
    *["status", "code", "name", "stringValue", "intValue", "bytesValue", "doubleValue", "arrayValue", "values"],
    *["startTimeUnixNano", "batches", "result", SECRET, f"[{SECRET}]"],
]
LEAVES = [
    *[None, True, 0, -1, 2**64, 1.5, float("inf"), "", "1", "\ud83d", "NaN", "server", SECRET, f"{SECRET} field: "],
    *["ab" * 8, "AB" * 16, "q83vq83vq80=", "q83vq83vq83vq83vq83vqw==", "============", "é" * 11 + "="],
]
SAVED = Path(tempfile.mkdtemp()) / "saved"


def tree(choices, depth=0):
    shape = choices.ConsumeIntInRange(0, 2) if depth < 6 else 0
    if not shape:
        return choices.PickValueInList(LEAVES)
    children = [tree(choices, depth + 1) for _ in range(choices.ConsumeIntInRange(0, 3))]
    return children if shape == 1 else {choices.PickValueInList(KEYS): child for child in children}


def check(body):
    SAVED.write_bytes(body)
    for read in (lambda: [(TRACES, decode(TRACES, body, is_json=True))], lambda: list(read_requests(SAVED))):
        try:
            for signal, request in read():
                to_line(signal.parse(request.SerializeToString()))
        except (BadData, Failure) as refusal:
            assert SECRET not in str(refusal), body


def one_input(data):
    choices = atheris.FuzzedDataProvider(data)
    made = {choices.PickValueInList(KEYS): tree(choices)}
    check(json.dumps({"resourceSpans": [{"scopeSpans": [{"spans": [made]}]}]}).encode())
    check(data)


if __name__ == "__main__":
    atheris.Setup([*sys.argv, "-max_len=64"], one_input)
    atheris.Fuzz()
