"""Chooses which of a span's masked values assembly will look for in the rest of the trace."""

import re
from collections.abc import Iterator
from heapq import heapify, heappop
from itertools import islice, pairwise

from spansieve.detect.finding import EMAIL_ADDRESS, IP_ADDRESS, PERSON, SECRET, SPECIAL_CATEGORIES, USER_ID
from spansieve.detect.normal import normal_form
from spansieve.mask.edits import PROPAGATED, apply
from spansieve.mask.propagation.fingerprints import fingerprint, worth
from spansieve.mask.propagation.in_span import DetectedValue, MatchMode, spellings
from spansieve.mask.prose import Prose
from spansieve_model.cache import Budget, Cache
from spansieve_model.facts import ValueFingerprint

MOST_SPELLINGS = 128
_LONGEST = 256
_BYTES = 400
_MAY_BE_A_NAME = re.compile(r"(?<![^\W_])[^\W\d_]{3,}+(?!\d)")
_IN_LATIN = re.compile("[!-~]{6,}")
_MOST_NAMES = 6
# By `is_llm`. Emails and IPs are found anywhere by their shape. The user ids of ordinary spans are too many.
# The digest of a special category would serve as the pseudonym that it must not have.
_NEVER = SPECIAL_CATEGORIES | {EMAIL_ADDRESS, IP_ADDRESS}
_NOT_PROPAGATED = {True: _NEVER, False: _NEVER | {USER_ID}}
_PHRASES = (MatchMode.ANYWHERE, MatchMode.WORD_START)
_WORDS = (MatchMode.AS_WRITTEN, MatchMode.NAME, MatchMode.CAPITALISED_NAME)


class Fingerprinter:
    def __init__(self, prose: Prose, budget: Budget) -> None:
        self._prose = prose
        self._cache: Cache[list[ValueFingerprint]] = Cache(budget)

    def fingerprints(self, values: frozenset[DetectedValue], is_llm: bool) -> list[ValueFingerprint]:
        """Secrets come first, in case the limit is reached. The list is cached, so do not change it."""
        skipped = _NOT_PROPAGATED[is_llm]
        if all(each.type in skipped for each in values):
            return []
        found = self._cache.get((values, is_llm))
        if found is None:
            found = []
            heapify(
                waiting := [
                    (-worth(each.type), each.type, each.raw, each) for each in values if each.type not in skipped
                ]
            )
            while waiting and len(found) < MOST_SPELLINGS:
                found += self._of(heappop(waiting)[-1])
            secrets = sorted(each for each in values if each.type == SECRET and len(each.raw) <= _LONGEST)
            partly_masked = (form for each in secrets for form in self._partly_masked(each) if form)
            found += islice(partly_masked, max(MOST_SPELLINGS - len(found), 0))
            self._cache.put((values, is_llm), found, 100 * len(values) + 8 * len(found))
        return found

    def _of(self, detected: DetectedValue) -> list[ValueFingerprint]:
        found = self._cache.get(detected)
        if found is None:
            found = list(filter(None, self._fingerprint_spellings(detected))) if len(detected.raw) <= _LONGEST else []
            self._cache.put(detected, found, _BYTES * (1 + len(found)))
        return found

    def _fingerprint_spellings(self, detected: DetectedValue) -> Iterator[ValueFingerprint | None]:
        """A spelling that could be an everyday word, such as "Will", gets no fingerprint."""
        sought = []
        for spelling, mode, is_whole in spellings(detected):
            is_word = mode in _WORDS or (len(spelling) < 5 and spelling.isdigit())
            if not (is_word or mode in _PHRASES) or (is_word and len(spelling) < 3):
                continue
            forms = {spelling, spelling.title()} if is_word and detected.type == PERSON else {spelling}
            for form in sorted(forms | {spelling.lower()} if mode is MatchMode.NAME else forms):
                normal = detected.normal if is_whole else normal_form(detected.type, form)
                sought.append(((detected.type, form, normal), is_word))
        replacements = self._prose.operators.replacements([value for value, _ in sought])
        for ((type, form, _), is_word), replacement in zip(sought, replacements, strict=True):
            yield fingerprint(self._prose.key, form, type, replacement, is_word)

    def _partly_masked(self, secret: DetectedValue) -> Iterator[ValueFingerprint | None]:
        """A span without the label may mask only a part of a password, so it is sought in those forms too."""
        raw, edit = secret.raw, self._prose.edit
        words = list(_MAY_BE_A_NAME.finditer(raw))[:_MOST_NAMES]
        choices = [[(*word.span(), PERSON)] for word in words]
        for first, last in pairwise(words):
            if first[0].istitle() and last[0].istitle():
                choices += [[(*first.span(), PERSON), (*last.span(), PERSON)], [(first.start(), last.end(), PERSON)]]
        if raw[0] in "bfnrt":  # after a backslash, that letter is read as an escape
            choices += [[(1, len(raw), SECRET)]]
        choices += [[(*run.span(), SECRET)] for run in _IN_LATIN.finditer(raw) if not raw.isascii()]
        forms = [[edit(raw, *place, PROPAGATED) for place in places] for places in choices]
        if own := self._prose.of_findings(raw, self._prose.detector.find(raw, names=False)):
            forms += [own, *(self._prose.merge(raw, [*parts, *own]) for parts in forms)]
        for parts in forms:
            # If the parts are all of it, or leave no trace, the form would match text that is not the password.
            if sum(len(each.raw) for each in parts) < len(raw.replace(" ", "")) and parts[0].replacement:
                replacement = edit(raw, 0, len(raw), SECRET, PROPAGATED, secret.normal).replacement
                yield fingerprint(self._prose.key, apply(raw, parts), SECRET, replacement, is_word=False)
