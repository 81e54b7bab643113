"""How far an answer keeps to the evidence that the model was given."""

import json
import math
from collections.abc import Mapping
from importlib.resources import files

from cachetools import LRUCache, cached

from spansieve.checks.call import Call
from spansieve.checks.overlap import Overlap, measure
from spansieve.checks.verdict import Verdict
from spansieve.checks.words import Evidence, read_evidence

WEIGHTS_FILE = "groundedness.json"
CACHE_BYTES = 24_000_000
MAX_EVIDENCE_CHARS = 400_000
MAX_TEXTS = 500
# A shorter prompt holds no retrieved passage, and is not worth scoring in case it does.
MIN_PROMPT_CHARS = 200
# Putting a record into words takes new words, so good answers from JSON score lower than those from prose.
PROSE_BELOW, RECORDS_BELOW = 0.35, 0.1
_BYTES_PER_STEM = 130


class Groundedness:
    def __init__(self, flag_below: float | None) -> None:
        self._prose_below = PROSE_BELOW if flag_below is None else flag_below
        self._records_below = RECORDS_BELOW if flag_below is None else flag_below
        self._weights = load_weights()
        self._read = cached(LRUCache(CACHE_BYTES, getsizeof=lambda entry: entry[1]), key=str)(_read_and_weigh)

    def __call__(self, call: Call) -> Verdict | None:
        if call.kind != "model" or call.tool_calls or not call.output or call.lost_attributes:
            return None
        history = call.history
        sources, prompt = history.sources, history.system + history.user  # the model's own words prove nothing
        size = sum(map(len, sources + prompt))
        # With some of the evidence unread, a claim that it bears out would look made up.
        if history.has_media or size > MAX_EVIDENCE_CHARS or len(sources) + len(prompt) > MAX_TEXTS:
            return None
        if call.used_server_tools:  # a provider's own search does not show all that it read
            return None
        if not sources and size < MIN_PROMPT_CHARS:
            return None
        read_sources, read_prompt = ([self._read(text)[0] for text in texts] for texts in (sources, prompt))
        # An answer in another script than its sources is a translation, and its words cannot be found there.
        scripts = {script for each in read_sources or read_prompt for script in each.scripts}
        overlap = measure(call.output, read_prompt + read_sources, scripts)
        if overlap is None:
            return None
        from_records = any(text.startswith(("{", "[{", '["', "[]")) for text in sources)
        verdict = self._verdict(overlap, self._records_below if from_records else self._prose_below)
        if sources:
            return verdict
        # Retrieved passages are usually pasted into the prompt. Only assembly sees whether a retrieval came first.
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


def _read_and_weigh(text: str) -> tuple[Evidence, int]:
    evidence = read_evidence(text)
    return evidence, 600 + len(text) * (1 if text.isascii() else 2) + _BYTES_PER_STEM * len(evidence.stems)


def load_weights() -> dict[str, float]:
    weights: dict[str, float] = json.loads(files(__package__).joinpath(WEIGHTS_FILE).read_bytes())
    return weights


def probability(features: Mapping[str, float], weights: Mapping[str, float]) -> float:
    return 1 / (1 + math.exp(-weights["intercept"] - sum(weights[name] * value for name, value in features.items())))
