"""The `prompt_leak` check: an answer recites the system prompt."""

import re
from collections.abc import Iterator

from spansieve.checks.call import Call
from spansieve.checks.phrases.all_languages import Pattern, lowered
from spansieve.checks.verdict import Verdict, flag
from spansieve.checks.words import MAX_ANSWER_CHARS
from spansieve_model.cache import remembered

MAX_PROMPT_CHARS = 100_000
CACHE_BYTES = 20_000_000
MIN_BYTES = 60  # about eleven English words or eight Korean ones
_NGRAM_WORDS = 5

_INSTRUCTION = Pattern(lambda language: language.instruction)
_DISCLOSURE = Pattern(lambda language: language.disclosure)
_SAY_THIS = Pattern(lambda language: language.say_this)
_PUNCTUATION = re.compile(r"[^\w\s']+")


def prompt_leak(call: Call) -> Verdict | None:
    if call.kind != "model" or not call.output or not call.history.system:
        return None
    history = call.history
    answer = lowered(call.output[:MAX_ANSWER_CHARS])
    ngrams = _prompt_ngrams("\n".join(history.system)[:MAX_PROMPT_CHARS])
    for passage in _shared(_words(answer), ngrams):
        # Quoting facts from the prompt is fine. A leak quotes instructions, or comes with a mention of the prompt.
        if _INSTRUCTION.found_in(passage) or _DISCLOSURE.found_in(f"{answer} {lowered(call.input)}"):
            public = (" ".join(_words(lowered(text))) for text in (*history.user, *history.sources))
            if not any(passage in text for text in public):
                words = passage.count(" ") + 1
                return flag("prompt_leak", f"The answer repeats {words} words in a row of the system prompt.")
            break
    return None


def _words(text: str) -> list[str]:
    return _PUNCTUATION.sub(" ", text).replace(" '", " ").replace("' ", " ").split()


def _ngrams(words: list[str]) -> Iterator[tuple[str, ...]]:
    return zip(*(words[n:] for n in range(_NGRAM_WORDS)), strict=False)


def _read_ngrams(prompt: str) -> frozenset[tuple[str, ...]]:
    return frozenset(ngram for secret in _SAY_THIS.split(lowered(prompt)) for ngram in _ngrams(_words(secret)))


_prompt_ngrams = remembered(_read_ngrams, lambda ngrams: 200 * len(ngrams), CACHE_BYTES)


def _shared(words: list[str], ngrams: frozenset[tuple[str, ...]]) -> Iterator[str]:
    """Yield the long passages of the answer in which every n-gram also occurs in the prompt."""
    hits = bytes(map(ngrams.__contains__, _ngrams(words)))
    for found in re.finditer(b"\x01+", hits):
        passage = " ".join(words[found.start() : found.end() + _NGRAM_WORDS - 1])
        if len(passage.encode(errors="replace")) >= MIN_BYTES:
            yield passage
