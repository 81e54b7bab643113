"""The pretrained model: a second opinion on words that the small tagger is unsure of, and that tagger's teacher."""

import os
from collections.abc import Sequence
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from spansieve.config.errors import Failure
from training.distilbert.download import GRAPH, MEND, TOKENIZER, model_folder

PERSON_LABELS = slice(1, 3)  # B-PER and I-PER
START, END = 101, 102  # [CLS] and [SEP]
PIECES_PER_WORD = 6


class DistilBert:
    def __init__(self, models_dir: Path) -> None:
        os.environ["ORT_DISABLE_TELEMETRY"] = "1"  # read when the library loads
        import onnxruntime
        from tokenizers import Tokenizer

        onnxruntime.disable_telemetry_events()
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = options.inter_op_num_threads = 1
        options.log_severity_level = 4
        folder = model_folder(models_dir)
        try:
            self._tokenizer = Tokenizer.from_file(str(folder / TOKENIZER))
            self._session = onnxruntime.InferenceSession(folder / GRAPH, options, ["CPUExecutionProvider"])
        except Exception:  # both libraries raise direct subclasses of Exception
            raise Failure(f"the name model in {folder} is missing or damaged: delete that folder. {MEND}") from None

    def pieces(self, words: Sequence[str]) -> list[list[int]]:
        """Each word's token ids, at least one. Their number is what a call of `person_shares` costs."""
        encode = self._tokenizer.encode
        return [encode(word[:40], add_special_tokens=False).ids[:PIECES_PER_WORD] or [END] for word in words]

    def person_shares(self, pieces: Sequence[list[int]]) -> NDArray[np.float32]:
        """For each word, the probability that it is part of a person's name.

        One sequence a call: quantisation scales are taken over the whole input, so a batch would let one window
        change the result of another.
        """
        ids = np.array([START, *(piece for word in pieces for piece in word), END], np.int64)
        firsts = np.cumsum([1, *map(len, pieces[:-1])])
        odds = np.exp(self._session.run(None, {"ids": ids})[0][firsts])
        shares: NDArray[np.float32] = odds[:, PERSON_LABELS].sum(axis=1) / odds.sum(axis=1)
        return shares
