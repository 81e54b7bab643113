"""Make sure that the model of the `balanced` tier is on disk. Light to import: the work is done by a child process."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

from spansieve.config.errors import Failure

REPOSITORY = "dslim/distilbert-NER"
REVISION = "dfa2838a127384aabb82ed7719e16dab84c42a2a"
GRAPH_VERSION = 1
GRAPH, GRAPH_WEIGHTS, TOKENIZER = "model.onnx", "model.data", "tokenizer.json"

MEND = (
    "Run `spansieve models download` where huggingface.co can be reached and point SPANSIEVE_MODELS_DIR at the result, "
    "or use `--names fast`, which needs no download."
)


def model_folder(models_dir: Path) -> Path:
    """Named by revision and graph version, so that releases of spansieve can share one models folder."""
    return models_dir / f"distilbert-ner-{REVISION[:12]}-v{GRAPH_VERSION}"


def ensure_model(tier: str, models_dir: Path) -> None:
    """Download and convert the tier's model, once. When it is there, nothing is written and no connection is made."""
    folder = model_folder(models_dir)
    if tier != "balanced" or _is_complete(folder):
        return
    from filelock import FileLock

    try:
        models_dir.mkdir(parents=True, exist_ok=True)
        with FileLock(f"{folder}.lock"):
            if not _is_complete(folder):  # else another process built it while this one waited
                _install(folder)
    except OSError as error:
        raise Failure(f"cannot write the name model to {models_dir}: {error.strerror}. {MEND}") from None


def _is_complete(folder: Path) -> bool:
    return all(os.access(folder / name, os.R_OK) for name in (GRAPH, GRAPH_WEIGHTS, TOKENIZER))


def _install(folder: Path) -> None:
    print(f"Downloading the name model {REPOSITORY} (261 MB, once) to {folder.parent}", file=sys.stderr, flush=True)
    staging = Path(f"{folder}.partial")
    shutil.rmtree(staging, ignore_errors=True)
    staging.mkdir()
    try:
        # The conversion takes several hundred megabytes, which only the end of a process gives back.
        child = subprocess.run(
            [sys.executable, "-P", "-m", "spansieve.detect.names.build", staging],
            env=os.environ | {"HF_HUB_DISABLE_TELEMETRY": "1"},
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            text=True,
        )
        if child.returncode:
            cause = child.stdout.strip() or f"its conversion ended with status {child.returncode}"
            raise Failure(f"cannot get the name model {REPOSITORY}: {cause}. {MEND}")
        shutil.rmtree(folder, ignore_errors=True)
        staging.rename(folder)
    finally:
        shutil.rmtree(staging, ignore_errors=True)
