"""An answer that recites the system prompt."""

import re
from collections.abc import Iterator

from cachetools import LRUCache, cached

from spansieve.checks.call import Call
from spansieve.checks.phrases.all_languages import Pattern, plain
from spansieve.checks.verdict import Verdict, flag
from spansieve.checks.words import MAX_ANSWER_CHARS

MAX_PROMPT_CHARS = 100_000
CACHE_RUNS = 200_000
MIN_BYTES = 60  # about eleven English words or eight Korean ones
_RUN_WORDS = 5

_INSTRUCTION = Pattern(lambda language: language.instruction)
_DISCLOSURE = Pattern(lambda language: language.disclosure)
_MEANT = Pattern(lambda language: language.say_this)
_PUNCTUATION = re.compile(r"[^\w\s']+")


def prompt_leak(call: Call) -> Verdict | None:
    if call.kind != "model" or not call.output or not call.history.system:
        return None
    history = call.history
    answer = plain(call.output[:MAX_ANSWER_CHARS])
    runs = _runs_of("\n".join(history.system)[:MAX_PROMPT_CHARS])
    for stretch in _shared(_words(answer), runs):
        # A prompt also holds facts and passages that are there to be quoted.
        if _INSTRUCTION.found_in(stretch) or _DISCLOSURE.found_in(f"{answer} {plain(call.input)}"):
            public = (" ".join(_words(plain(text))) for text in (*history.user, *history.sources))
            if not any(stretch in text for text in public):
                words = stretch.count(" ") + 1
                return flag("prompt_leak", f"The answer repeats {words} words in a row of the system prompt.")
            break
    return None


def _words(text: str) -> list[str]:
    return _PUNCTUATION.sub(" ", text).replace(" '", " ").replace("' ", " ").split()


def _runs(words: list[str]) -> Iterator[tuple[str, ...]]:
    return zip(*(words[n:] for n in range(_RUN_WORDS)), strict=False)


@cached(LRUCache(CACHE_RUNS, getsizeof=lambda runs: len(runs) + 1_000), key=str)
def _runs_of(prompt: str) -> frozenset[tuple[str, ...]]:
    return frozenset(run for secret in _MEANT.split(plain(prompt)) for run in _runs(_words(secret)))


def _shared(words: list[str], runs: frozenset[tuple[str, ...]]) -> Iterator[str]:
    """The long stretches of which every few words are a run of the prompt."""
    hits = bytes(map(runs.__contains__, _runs(words)))
    for found in re.finditer(b"\x01+", hits):
        stretch = " ".join(words[found.start() : found.end() + _RUN_WORDS - 1])
        if len(stretch.encode(errors="replace")) >= MIN_BYTES:
            yield stretch
