"""Finds personal data in a string: decodes it, gathers candidates in one scan, and has `decide` judge them."""

import difflib
import re
from collections.abc import Iterable, Sequence
from functools import partial

from spansieve.config.errors import UsageError
from spansieve.config.settings import Policy
from spansieve.detect import respell, shapes
from spansieve.detect.answers.topics import ANSWER
from spansieve.detect.custom import Custom
from spansieve.detect.data import FILLER
from spansieve.detect.decide import NO_VALUE, Decision, decide
from spansieve.detect.decoding import decode
from spansieve.detect.finding import PERSON, Candidate, Finding
from spansieve.detect.labels import rows, sql
from spansieve.detect.labels.finder import Label
from spansieve.detect.labels.kinds import KINDS, Kind
from spansieve.detect.normal import normal_of_decoded
from spansieve.detect.prefilter import Prefilter
from spansieve.detect.presidio.engine import Analysis, Engine, Recogniser
from spansieve.detect.presidio.nlp import NlpFinder
from spansieve.detect.presidio.rules import TeamRule
from spansieve.detect.proposals import TAGGERS, UNREAD_SCRIPT, Proposals, as_whole_word
from spansieve.detect.scan import Scan
from spansieve.detect.suppressions import SUPPRESSIONS
from spansieve_model.escapes import Decoded, apply_changes
from spansieve_model.placeholders import of_types

ASSISTANTS_NAME = "assistants_name"  # a suppression that needs the whole span, so the masker applies it
_MAY_HIDE = re.compile(rf"[\\%&+<\x1b{FILLER}]|\^\[")  # the start of an escape or a placeholder

Ranges = Sequence[tuple[int, int]]


class Detector:
    """Findings depend only on the policy and the text. All detectors share their models."""

    def __init__(self, policy: Policy) -> None:
        settings = policy.detect
        self._team = team = Custom(settings)
        _check_ids(team.disabled)
        self.types, self.off, self.disabled = team.types, team.off, team.disabled
        self.hashes_unread = settings.other_languages == "hash"
        self._proposals = Proposals(policy, policy.names != "off" and PERSON not in self.off, self.find)
        self.labels = self._proposals.finder
        self._shapes = [each for each in shapes.built_in() if settings.strict or not each.is_strict]
        local = [(each.prefilter, each.precondition) for each in self._shapes]
        self._is_said, self._has_parameters = len(local), len(local) + 1
        local += [(respell.PREFILTER, ""), (sql.PARAMETERS, "")]
        self._prefilter = Prefilter(local, [each.prefilter for each in team.recognisers])
        recognisers = {at: _of_presidio(at, each) for at, each in enumerate(self._shapes) if each.presidio}
        recognisers |= {at: _of_team(each) for at, each in enumerate(team.recognisers, len(local))}
        self._engine, self._in_engine = Engine(recognisers, team), recognisers.keys()
        self._nlp = NlpFinder(settings.nlp) if settings.nlp else None
        self._placeholder = of_types(self.types)

    def find(self, text: str, names: bool = True, field: Kind | None = None, written: Ranges = ()) -> list[Finding]:
        """The findings, sorted and disjoint. Raises TimeoutError if a team's own pattern takes too long.

        `field` is the kind of the field that holds the text. `written` are ranges that are replaced already."""
        decoded, respelled, decision = self._examine(text, names, field, written)
        return _findings(decision.masked, decoded, respelled)

    def suppressed(self, text: str) -> list[tuple[Candidate, str]]:
        """The candidates that are left readable, each with its reason."""
        decoded, respelled, decision = self._examine(text, True, None, ())
        return [
            (each.moved(*decoded.original(*respelled.original(each.start, each.end))), reason)
            for each, reason in decision.suppressed
        ]

    def find_whole(self, text: str, kind: Kind, siblings: Iterable[str] = ()) -> list[Finding]:
        """The finding for a field's whole value, if the field's name settles it. Such a text needs no scan."""
        decoded = self._decode(text, ())
        respelled = respell.respell(decoded.text) if len(text) < 200 and " " in text else Decoded(decoded.text)
        value = respelled.text
        start, end = len(value) - len(value.lstrip()), len(value.rstrip())
        candidates = self._proposals.values.whole(value, start, end, kind, siblings)
        return (
            _findings(decide(Scan(value, []), candidates, self._team).masked, decoded, respelled) if candidates else []
        )

    def find_given(self, text: str, candidates: Iterable[Candidate], written: Ranges = ()) -> list[Finding]:
        """The findings among candidates that come from outside the text, such as from the question before it."""
        plain = Decoded(_blanked(text, written))
        found = _findings(decide(Scan(plain.text, []), candidates, self._team).masked, plain, plain)
        return [
            each._replace(normal=normal_of_decoded(each.type, decode(text[each.start : each.end]).text))
            for each in found
        ]

    def in_rows(self, text: str, columns: Sequence[str]) -> list[Candidate]:
        """The candidates in a query's result, which is printed as rows in brackets."""
        table = (row for row, _ in rows.in_brackets(text, 0) if len(row) == len(columns))
        return list(self._proposals.values.of_cells(text, list(columns), table))

    def find_under(self, key: str, parent: str, text: str) -> list[Finding]:
        """Runs the team's recognisers on a value as if the context words in its key stood before it."""
        if not (context := self._team.context_in(parent[-80:], key[-80:])):
            return []
        shift, own = len(context) + 1, {each.name for each in self._team.recognisers}
        found = (each for each in self.find(f"{context}\n{text}", names=False) if each.rule.id in own)
        return [each._replace(start=each.start - shift, end=each.end - shift) for each in found if each.start >= shift]

    def depends_on_digits_alone(self, text: str, names: bool) -> bool:
        """True if `rules_find` alone tells whether `find` and `unread` find anything, even with other digits."""
        if _MAY_HIDE.search(text):
            return False
        return not names or not (self._nlp or self.unread(text) or any(self._proposals.of_taggers(text)))

    def rules_find(self, text: str, field: Kind | None, has_labels: bool = True) -> bool:
        """A quick test of a text that needs no decoding and no tagger. It replaces nothing, so it skips the engine."""
        if not (has_labels or self._prefilter.places(text)):
            return False
        _, analysis = self._propose(text, False, field)
        candidates = self._engine.candidates(analysis)
        return bool(candidates and decide(analysis.scan, candidates, self._team).masked)

    def may_read_labels(self, zeroed: str) -> bool:
        """False if no label can have a value in this text, whatever digits stand for its zeros."""
        return self.labels.depends_on_digits(zeroed) or any(
            self._proposals.label_reader.may_have_a_value(zeroed, each) for each in self.labels.find(zeroed)
        )

    def has_context_in(self, key: str, parent: str) -> bool:
        return bool(self._team.context_in(parent[-80:], key[-80:]))

    def unread(self, text: str) -> list[str]:
        """The script of each segment of the text whose language is unsupported or switched off."""
        segments = self._proposals.language_identifier.segments(decode(text).text)
        return [each.script for each in segments if each.language is None]

    def _examine(
        self, text: str, names: bool, field: Kind | None, written: Ranges
    ) -> tuple[Decoded, Decoded, Decision]:
        decoded = self._decode(text, written)
        respelled, analysis = self._propose(decoded.text, names, field)
        has_candidates = analysis.proposed or analysis.places
        return decoded, respelled, self._engine.analyze(analysis) if has_candidates else analysis.decision

    def _propose(self, text: str, names: bool, field: Kind | None) -> tuple[Decoded, Analysis]:
        places, respelled = self._prefilter.places(text), Decoded(text)
        found: list[Candidate] = []
        if self._is_said in places and (respelled := respell.respell(text)).layers:
            found += respell.long_numbers(text, respelled)
            places = self._prefilter.places(text := respelled.text)
        proposals = self._proposals
        labels = proposals.finder.find(text)
        # A field's name is near everything at the start of its value.
        scan = Scan(text, [Label(0, 0, field, False, False), *labels] if field and field.near else labels, field)
        for number, ends in places.items():
            if number < self._is_said and number not in self._in_engine:
                found += self._shapes[number].candidates(text, ends, proposals.judges)
        if scan.labels or self._has_parameters in places:
            found += proposals.of_labels(scan, self._has_parameters in places)
        if names:
            found += list(proposals.of_taggers(text, found))
            found += self._nlp.find(text.replace(FILLER, "*")) if self._nlp else ()
        found = [as_whole_word(text, each) for each in found]
        found += proposals.of_rows(text, found) if found else ()
        return respelled, Analysis(scan, found, {at: ends for at, ends in places.items() if at in self._in_engine})

    def _decode(self, text: str, written: Ranges) -> Decoded:
        decoded = decode(_blanked(text, written))
        if "<" not in decoded.text:
            return decoded
        return decoded._replace(text=self._placeholder.sub(lambda match: FILLER * len(match[0]), decoded.text))


def _blanked(text: str, ranges: Ranges) -> str:
    text = text.replace(FILLER, " ")  # a filler in the input could otherwise hide a value
    return apply_changes(text, ((start, end, FILLER * (end - start)) for start, end in ranges)) if ranges else text


def _findings(masked: list[Candidate], decoded: Decoded, respelled: Decoded) -> list[Finding]:
    findings, done = [], 0
    for each in masked:
        low, high = respelled.original(each.start, each.end)
        start, end = decoded.original(low, high)
        if end > done:  # one source character may decode to several, which two values then share
            normal = normal_of_decoded(each.type, decoded.text[low:high])
            findings.append(Finding(max(start, done), end, each.type, each.rule, normal))
            done = end
    return findings


def _of_presidio(number: int, shape: shapes.Shape) -> Recogniser:
    propose = partial(shape.candidates, judges={})
    return Recogniser(shape.presidio, [shape.type], lambda each: propose(each.scan.text, each.places[number]))


def _of_team(rule: TeamRule) -> Recogniser:
    return Recogniser(rule.name, rule.source.supported_entities, lambda each: rule.candidates(each.scan.text))


def known_ids() -> set[str]:
    """The ids that `detect.disable` takes."""
    rules = [each.rule for each in shapes.built_in()] + [kind.rule for kind in KINDS.values() if kind.type]
    rules += [*TAGGERS.values(), ANSWER, respell.SAID_NUMBER, UNREAD_SCRIPT]
    return {rule.id for rule in rules} | {*SUPPRESSIONS, NO_VALUE, ASSISTANTS_NAME}


def _check_ids(disabled: frozenset[str]) -> None:
    if disabled and (unknown := disabled - known_ids()):
        [nearest] = difflib.get_close_matches(min(unknown), sorted(known_ids()), n=1, cutoff=0)
        raise UsageError(f"detect.disable: no rule or suppression is called {min(unknown)}; did you mean {nearest}?")
