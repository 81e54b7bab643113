"""Download the pretrained model and run it. The files stay in Hugging Face's usual cache."""

import hashlib
import os
from collections.abc import Sequence
from pathlib import Path

import numpy as np
from huggingface_hub import hf_hub_download
from numpy.typing import NDArray
from safetensors.numpy import load_file
from tokenizers import Tokenizer

from training.distilbert.graph import distilbert_graph

REPOSITORY = "dslim/distilbert-NER"
REVISION = "dfa2838a127384aabb82ed7719e16dab84c42a2a"
SHA256 = {
    "tokenizer.json": "cb26b43c98e8266ae3e99c2a583cf8315d73b33a17e6b20b4df7ff1f22392d34",
    "model.safetensors": "235ecd699f650ca36513b122d11ce5a80339be1388f06c33c2278368b99914e1",
}
PERSON_CLASSES = slice(1, 3)  # B-PER and I-PER
START, END = 101, 102  # [CLS] and [SEP]
TOKENS_PER_WORD = 6


class DistilBert:
    def __init__(self) -> None:
        os.environ["ORT_DISABLE_TELEMETRY"] = "1"  # onnxruntime reads this when it is imported
        import onnxruntime

        onnxruntime.disable_telemetry_events()
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = options.inter_op_num_threads = 1
        self._tokenizer = Tokenizer.from_file(_download("tokenizer.json"))
        graph = distilbert_graph(load_file(_download("model.safetensors")))
        self._session = onnxruntime.InferenceSession(graph.SerializeToString(), options, ["CPUExecutionProvider"])

    def person_probabilities(self, words: Sequence[str]) -> NDArray[np.float32]:
        """For each word of one sentence, the probability that it is part of a person's name.

        Sentences are not batched: quantisation scales cover the whole input, so one would change another's result.
        """
        encode = self._tokenizer.encode
        tokens = [encode(word[:40], add_special_tokens=False).ids[:TOKENS_PER_WORD] or [END] for word in words]
        ids = np.array([START, *(token for word in tokens for token in word), END], np.int64)
        first_tokens = np.cumsum([1, *map(len, tokens[:-1])])
        odds = np.exp(self._session.run(None, {"ids": ids})[0][first_tokens])
        return odds[:, PERSON_CLASSES].sum(axis=1) / odds.sum(axis=1)


def _download(name: str) -> str:
    path = hf_hub_download(REPOSITORY, name, revision=REVISION, token=False)
    with Path(path).open("rb") as file:
        if hashlib.file_digest(file, "sha256").hexdigest() != SHA256[name]:
            raise SystemExit(f"{path} does not have the pinned checksum; delete it and try again")
    return path
