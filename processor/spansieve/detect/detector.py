"""Finds personal data in a string: decodes it, runs the recognisers whose prefilter matches, then tags names."""

import re
import threading
from functools import lru_cache, partial

from spansieve.config.settings import Policy
from spansieve.detect.decoding import decode
from spansieve.detect.fields.kinds import ADDRESS
from spansieve.detect.fields.reader import FieldReader
from spansieve.detect.finding import GUESS, PERSON, Finding
from spansieve.detect.normal import normal_form, normal_of_decoded
from spansieve.detect.not_names import is_no_name
from spansieve.detect.overlaps import disjoint
from spansieve.detect.rule import FILLER, NOT_PERSONAL, RankedHit
from spansieve_model.placeholders import of_types

# All detectors share models and caches, so one lock guards them. Most of the work holds the GIL anyway.
LOCK = threading.RLock()
_MODEL_RANK = 1_000_000
_NAMES_KEPT = 4096
_MAY_HIDE = re.compile(rf"[\\%&+<\x1b{FILLER}]|\^\[")  # the start of an escape or a placeholder
_NOT_FILLER = re.compile(rf"[^\s{FILLER}](?:[^{FILLER}]*[^\s{FILLER}])?")


class Detector:
    """Findings depend only on the policy and the text. All detectors share their models."""

    def __init__(self, policy: Policy) -> None:
        # These take a second to import, which commands that only need a normal form must not pay.
        from spansieve.detect import respell
        from spansieve.detect.custom import Custom
        from spansieve.detect.language_id import language_identifier
        from spansieve.detect.names import load_names
        from spansieve.detect.recognisers import built_in
        from spansieve.detect.recognisers.local import without_city
        from spansieve.detect.scanner import Scanner

        self._respell = respell
        self._without_city = without_city
        self._custom = Custom(policy.detect)
        self.types, self.off = self._custom.types, self._custom.off
        self._language_identifier = language_identifier(policy.detect.languages)
        self.hashes_unread = policy.detect.other_languages == "hash"
        names = load_names(policy.names != "off" and PERSON not in self.off)
        self._names = partial(names.find, identifier=self._language_identifier)
        names_in = lru_cache(_NAMES_KEPT)(self._names)
        self._fields = FieldReader(policy.detect.fields, lambda text: policy.names == "off" or bool(names_in(text)))
        recognisers = [
            *self._custom.recognisers,
            *built_in(self._fields, lambda text: [name[:2] for name in names_in(text)] == [(0, len(text))]),
        ]
        self._nlp = None
        if policy.detect.nlp:
            from spansieve.detect.presidio.nlp import NlpFinder

            self._nlp = NlpFinder(policy.detect.nlp)
        self._scanner = Scanner(recognisers)
        self._placeholder = of_types(self.types)

    def find(self, text: str, names: bool = True) -> list[Finding]:
        """The findings, sorted and disjoint. Raises TimeoutError if a team's own pattern takes too long."""
        decoded = decode(text)
        visible = self._without_placeholders(decoded.text)
        hits = self._respell.read_again(visible, self._scanner.hits(visible), self._scanner.hits)
        if names:
            hits += self._model_hits(visible, [hit for hit in hits if hit.type == NOT_PERSONAL])
        if not hits:
            return []
        findings, done = [], 0
        for hit in disjoint(self._wanted(hits, visible, visible is not decoded.text), visible):
            start, end = decoded.original(hit.start, hit.end)
            if end > done:  # one source character may decode to several, which two values then share
                normal = normal_of_decoded(hit.type, visible[hit.start : hit.end])
                findings.append(Finding(max(start, done), end, hit.type, hit.recogniser, normal))
                done = end
        return findings

    def matches(self, text: str) -> bool:
        return bool(self._scanner.hits(text))

    def leaves_it_to_matchers(self, text: str, names: bool) -> bool:
        """True if `matches` alone decides whether `find` and `unread` find anything, even with other digits."""
        if _MAY_HIDE.search(text):
            return False
        return not names or not (self._nlp or self.unread(text) or self._names(text))

    def reads_field(self, key: str, parent: str) -> bool:
        """Whether `field_type` or `find_under` could find anything under this key."""
        kind = self._fields.kind(key, parent)
        return (kind is not None and kind.type != NOT_PERSONAL) or bool(
            self._custom.context_in(parent[-80:], key[-80:])
        )

    def unread(self, text: str) -> list[str]:
        """The script of each segment of the text whose language is unsupported or switched off."""
        segments = self._language_identifier.segments(decode(text).text)
        return [each.script for each in segments if each.language is None]

    def find_under(self, key: str, parent: str, text: str) -> list[Finding]:
        """Runs the team's recognisers on a value as if the context words in its key stood before it."""
        if not (context := self._custom.context_in(parent[-80:], key[-80:])):
            return []
        shift, own = len(context) + 1, {each.name for each in self._custom.recognisers}
        found = (each for each in self.find(f"{context}\n{text}", names=False) if each.recogniser in own)
        return [each._replace(start=each.start - shift, end=each.end - shift) for each in found if each.start >= shift]

    def field_type(self, key: str, value: str, parent: str = "", siblings: frozenset[str] = frozenset()) -> str | None:
        """The type of the whole value, if the field's name settles it."""
        kind = self._fields.kind(key, parent)
        if kind is None or kind.type == NOT_PERSONAL:
            return None
        decoded = self._without_placeholders(decode(value).text).strip()
        type = self._fields.type_of(kind, self._respell.said_digits(decoded), siblings)
        if type is None or type in self.off or self.allows(decoded):
            return None
        # An address with a city is left to `find`, which keeps the city and gives the street its usual pseudonym.
        has_city = kind is ADDRESS and "," in decoded and self._without_city(decoded)
        return None if has_city and any(not each.start for each in self.find(decoded, names=False)) else type

    def harmless(self, key: str, value: str, parent: str = "") -> bool:
        """True if the field's name, such as `version` or `city`, explains everything that `find` sees in the value."""
        kind = self._fields.kind(key, parent)
        if kind is None or kind.type != NOT_PERSONAL or not kind.fits(value):
            return False
        return not self.find(f"{key[-32:].replace('.', '_')}: {value}", names=False)

    def allows(self, value: str) -> bool:
        return self._custom.has_exceptions and self._custom.allows(value, 0, len(value))

    def normal(self, type: str, value: str) -> str:
        return normal_form(type, value)

    def _model_hits(self, text: str, skipped: list[RankedHit]) -> list[RankedHit]:
        if skipped or FILLER in text:
            characters = list(text.replace(FILLER, "*"))
            for hit in skipped:
                characters[hit.start : hit.end] = "*" * (hit.end - hit.start)
            text = "".join(characters)
        hits = [
            RankedHit(start, end, PERSON, "name_model" if is_confident else GUESS, _MODEL_RANK)
            for start, end, is_confident in self._names(text)
            if not is_no_name(text, start, end)
        ]
        return hits + [RankedHit(*found, "nlp", _MODEL_RANK) for found in self._nlp.find(text)] if self._nlp else hits

    def _without_placeholders(self, text: str) -> str:
        if FILLER in text:  # a filler in the input could otherwise hide a value
            text = text.replace(FILLER, " ")
        return self._placeholder.sub(lambda match: FILLER * len(match[0]), text) if "<" in text else text

    def _wanted(self, hits: list[RankedHit], text: str, has_placeholders: bool) -> list[RankedHit]:
        hits = [hit for hit in hits if hit.type != NOT_PERSONAL and hit.type not in self.off]
        if has_placeholders:
            hits = [
                hit._replace(start=part.start(), end=part.end())
                for hit in hits
                for part in _NOT_FILLER.finditer(text, hit.start, hit.end)
            ]
        if self._custom.has_exceptions:
            allowed = [hit for hit in hits if self._custom.allows(text, hit.start, hit.end)]
            inside = {at for hit in allowed for at in range(hit.start, hit.end)}
            hits = [hit for hit in hits if not inside.issuperset(range(hit.start, hit.end))]
        return hits
