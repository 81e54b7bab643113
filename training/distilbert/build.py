"""The child process of `download`: fetch the pinned files, verify them and write the int8 graph into a folder."""

import hashlib
import os
import shutil
import sys
import tempfile
from pathlib import Path

import onnx
from huggingface_hub import hf_hub_download
from safetensors.numpy import load_file

from spansieve.config.errors import Failure
from training.distilbert.download import GRAPH, GRAPH_WEIGHTS, REPOSITORY, REVISION, TOKENIZER
from training.distilbert.graph import distilbert_graph

CHECKPOINT = "model.safetensors"
SHA256 = {
    TOKENIZER: "cb26b43c98e8266ae3e99c2a583cf8315d73b33a17e6b20b4df7ff1f22392d34",
    CHECKPOINT: "235ecd699f650ca36513b122d11ce5a80339be1388f06c33c2278368b99914e1",
}


def build(folder: Path) -> None:
    with tempfile.TemporaryDirectory(dir=folder) as downloads:
        shutil.copyfile(_fetch(TOKENIZER, downloads), folder / TOKENIZER)
        model = distilbert_graph(load_file(_fetch(CHECKPOINT, downloads)))
    # Weights beside the graph are mapped into memory, where weights inside it would be parsed and copied.
    onnx.save_model(model, folder / GRAPH, save_as_external_data=True, location=GRAPH_WEIGHTS)
    shutil.copymode(folder / GRAPH, folder / GRAPH_WEIGHTS)
    for path in folder.iterdir():
        with path.open("ab") as file:
            os.fsync(file.fileno())


def _fetch(name: str, downloads: str) -> Path:
    try:
        path = Path(hf_hub_download(REPOSITORY, name, revision=REVISION, cache_dir=downloads, token=False))
    except Exception as error:  # the hub's client lets its transports' many error types through
        raise Failure(f"the download of {name} failed ({type(error.__cause__ or error).__name__})") from None
    with path.open("rb") as file:
        if hashlib.file_digest(file, "sha256").hexdigest() != SHA256[name]:
            raise Failure(f"{name} does not have the pinned checksum")
    return path


if __name__ == "__main__":
    try:
        build(Path(sys.argv[1]))
    except (Failure, OSError) as failure:
        print(failure)
        sys.exit(1)
