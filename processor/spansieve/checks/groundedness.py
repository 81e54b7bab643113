"""Scores how well the evidence that a model was given supports its answer."""

import json
import math
from collections.abc import Mapping
from importlib.resources import files

from spansieve.checks.call import Call
from spansieve.checks.overlap import Overlap, measure
from spansieve.checks.verdict import Verdict
from spansieve.checks.words import read_evidence
from spansieve_model.cache import remembered

WEIGHTS_FILE = "groundedness.json"
CACHE_BYTES = 20_000_000
MAX_EVIDENCE_CHARS = 400_000
MAX_TEXTS = 500
# A shorter prompt is unlikely to contain a retrieved passage, so it is not scored.
MIN_PROMPT_CHARS = 200
# Flag thresholds. Describing a JSON record takes new words, so good answers score lower than they do with prose.
PROSE_BELOW, RECORDS_BELOW = 0.35, 0.1
_BYTES_PER_STEM = 16  # most stems are shared


class Groundedness:
    def __init__(self, flag_below: float | None) -> None:
        self._prose_below = PROSE_BELOW if flag_below is None else flag_below
        self._records_below = RECORDS_BELOW if flag_below is None else flag_below
        self._weights = load_weights()
        self._read = remembered(read_evidence, lambda each: 150 + _BYTES_PER_STEM * len(each.stems), CACHE_BYTES)

    def __call__(self, call: Call) -> Verdict | None:
        if call.kind != "model" or call.tool_calls or not call.output or call.lost_attributes:
            return None
        history = call.history
        sources, prompt = history.sources, history.system + history.user  # earlier answers are not evidence
        size = sum(map(len, sources + prompt))
        # If part of the evidence cannot be read, a claim that this part supports would look made up.
        if history.has_media or size > MAX_EVIDENCE_CHARS or len(sources) + len(prompt) > MAX_TEXTS:
            return None
        if call.used_server_tools:  # a provider's built-in search does not report everything that it read
            return None
        if not sources and size < MIN_PROMPT_CHARS:
            return None
        read_sources, read_prompt = ([self._read(text) for text in texts] for texts in (sources, prompt))
        # Words in a script that the sources do not use are a translation, so they are not looked up in the sources.
        scripts = {script for each in read_sources or read_prompt for script in each.scripts}
        overlap = measure(call.output, read_prompt + read_sources, scripts)
        if overlap is None:
            return None
        from_records = any(text.startswith(("{", "[{", '["', "[]")) for text in sources)
        verdict = self._verdict(overlap, self._records_below if from_records else self._prose_below)
        if sources:
            return verdict
        # The prompt may contain retrieved passages. Assembly records this result only if a retrieval came first.
        call.facts.if_retrieved = verdict.name, verdict.score, verdict.flag, verdict.reason
        return None

    def _verdict(self, overlap: Overlap, flag_below: float) -> Verdict:
        score = round(probability(overlap.features, self._weights), 4)
        if score >= flag_below:
            return Verdict("groundedness", score)
        reason = (
            f"The evidence lacks {overlap.new_words} of the answer's {overlap.words} content words. "
            f"New numbers: {overlap.new_numbers}. New names: {overlap.new_names}. "
            f"Mentions of fields that are false or null: {overlap.contradicted}."
        )
        return Verdict("groundedness", score, "ungrounded", reason)


def load_weights() -> dict[str, float]:
    weights: dict[str, float] = json.loads(files(__package__).joinpath(WEIGHTS_FILE).read_bytes())
    return weights


def probability(features: Mapping[str, float], weights: Mapping[str, float]) -> float:
    return 1 / (1 + math.exp(-weights["intercept"] - sum(weights[name] * value for name, value in features.items())))
