"""Training the value tagger, on generated text alone."""

import importlib
import os
import subprocess
import sys
from hashlib import sha256
from pathlib import Path

import numpy as np
import pytest

from spansieve.detect.value_tagger import ValueTagger

ROOT = Path(__file__).parents[2]


@pytest.fixture
def values(monkeypatch):
    """`training` is not installed, and this folder has the same name."""
    monkeypatch.syspath_prepend(ROOT)
    monkeypatch.delitem(sys.modules, "training", raising=False)
    return importlib.import_module("training.values")


def test_a_tiny_model_learns_and_loads(values, tmp_path):
    texts = values.texts({}, ["size = 1048576  # The most that one block holds\n"], 4000, lambda key: True)
    np.savez_compressed(tmp_path / "tiny.npz", **values.train(texts, epochs=4))
    text = "you can call me at 415-555-0132 tomorrow"
    found = ValueTagger(tmp_path / "tiny.npz").find(text)
    assert "415-555-0132" in [text[start:end] for start, end, _, chance in found if chance > 0.5]


def test_training_is_repeatable_whatever_the_order_of_sets(tmp_path):
    script = "import sys; from training.values import *; np.savez(sys.argv[1], **train(texts({}, [], 1000, bool), 1))"
    for seed in "12":
        environment = os.environ | {"PYTHONHASHSEED": seed}
        subprocess.run([sys.executable, "-c", script, tmp_path / seed], cwd=ROOT, env=environment, check=True)
    assert (tmp_path / "1.npz").read_bytes() == (tmp_path / "2.npz").read_bytes()


def test_a_missing_or_changed_input_is_refused(values, tmp_path, monkeypatch):
    manifest = values.manifest
    entry = {"path": "a.jsonl", "used_by": ["values"], "sha256": sha256(b"{}").hexdigest()}
    monkeypatch.setitem(manifest.MANIFEST, "file", [entry])
    with pytest.raises(manifest.MismatchError, match="is missing"):
        manifest.verified_files(tmp_path, "values")
    (tmp_path / "a.jsonl").write_bytes(b"{}")
    assert manifest.verified_files(tmp_path, "values") == [tmp_path / "a.jsonl"]
    (tmp_path / "a.jsonl").write_bytes(b"[]")
    with pytest.raises(manifest.MismatchError, match="has SHA-256"):
        manifest.verified_files(tmp_path, "values")


def test_another_version_of_a_library_is_refused(values, monkeypatch):
    monkeypatch.setitem(values.manifest.MANIFEST, "libraries", {"faker": "0.1"})
    with pytest.raises(values.manifest.MismatchError, match=r"faker==0\.1"):
        next(values.manifest.verified_packages())
