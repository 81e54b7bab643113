"""Chooses the masked values of a span that assembly looks for in the rest of its trace."""

from collections.abc import Iterator
from heapq import heapify, heappop

from spansieve.detect.finding import EMAIL_ADDRESS, IP_ADDRESS, PERSON, SECRET, USER_ID
from spansieve.mask.cache import Cache
from spansieve.mask.edits import REPEAT
from spansieve.mask.propagation.fingerprints import describe
from spansieve.mask.propagation.in_span import DetectedValue, Fit, spellings
from spansieve.mask.prose import Prose
from spansieve_model.facts import ValueFingerprint

MOST_SPELLINGS = 128
_LONGEST = 256
_BYTES = 400
# Their shape gives these away anywhere. Web spans are full of user ids, and few belong to a held trace.
_STAY_BEHIND = {True: (EMAIL_ADDRESS, IP_ADDRESS), False: (EMAIL_ADDRESS, IP_ADDRESS, USER_ID)}
_PHRASES = (Fit.ANYWHERE, Fit.WORD_START)
_WORDS = (Fit.AS_WRITTEN, Fit.NAME, Fit.CAPITALISED_NAME)


class Describer:
    def __init__(self, prose: Prose, cache_bytes: float) -> None:
        self._prose = prose
        self._cache: Cache[list[ValueFingerprint]] = Cache(cache_bytes)

    def fingerprints(self, values: frozenset[DetectedValue], is_llm: bool) -> list[ValueFingerprint]:
        """Secrets first, should there be too many. Do not change the result."""
        found = self._cache.get((values, is_llm))
        if found is None:
            found = []
            staying = _STAY_BEHIND[is_llm]
            heapify(
                waiting := [
                    (each.type != SECRET, each.type, each.raw, each) for each in values if each.type not in staying
                ]
            )
            while waiting and len(found) < MOST_SPELLINGS:
                found += self._of(heappop(waiting)[-1])
            self._cache.put((values, is_llm), found, _BYTES * (len(values) + len(found)))
        return found

    def _of(self, known: DetectedValue) -> list[ValueFingerprint]:
        found = self._cache.get(known)
        if found is None:
            found = list(filter(None, self._describe(known))) if len(known.raw) <= _LONGEST else []
            self._cache.put(known, found, _BYTES * (1 + len(found)))
        return found

    def _describe(self, known: DetectedValue) -> Iterator[ValueFingerprint | None]:
        """A spelling that only its surroundings tell from an everyday word stays behind."""
        for spelling, fit, is_whole in spellings(known):
            is_word = fit in _WORDS or (len(spelling) < 5 and spelling.isdigit())
            if not (is_word or fit in _PHRASES) or (is_word and len(spelling) < 3):
                continue
            forms = {spelling, spelling.title()} if is_word and known.type == PERSON else {spelling}
            for form in sorted(forms | {spelling.lower()} if fit is Fit.NAME else forms):
                edit = self._prose.edit(form, 0, len(form), known.type, REPEAT, known.normal if is_whole else None)
                yield describe(self._prose.key, form, known.type, edit.replacement, is_word)
