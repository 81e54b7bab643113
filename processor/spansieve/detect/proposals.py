"""Gathers the candidates of the built-in rules, the labels and the taggers for one text."""

from collections.abc import Callable, Iterator, Sequence
from functools import cache, lru_cache, partial

import regex

from spansieve.config.settings import Policy
from spansieve.detect import data, value_tagger
from spansieve.detect.data import FILLER, Regex
from spansieve.detect.finding import PERSON, SECRET, Candidate, Evidence, Rule
from spansieve.detect.labels import sql, tables
from spansieve.detect.labels.finder import LabelFinder
from spansieve.detect.labels.kinds import KINDS
from spansieve.detect.labels.reader import LabelReader
from spansieve.detect.labels.values import Values
from spansieve.detect.language_id import LATIN, language_identifier
from spansieve.detect.names import load_names
from spansieve.detect.randomness import from_base64
from spansieve.detect.scan import Scan
from spansieve.detect.shapes import Judge, rule_of

CONTENT = "CONTENT"  # the type of a passage that is hashed, because nothing here can read it
UNREAD_SCRIPT = Rule("unread_script", 110, is_guess=True)
TAGGERS = {id: rule_of(id, entry) for id, entry, _ in data.entries("taggers")}

_STRICT_BIAS = 3.5  # log-odds
_NAMES_KEPT, _LONGEST_REST = 4096, 64
_REST_OF_A_PASSWORD = Regex("{REST_OF_A_PASSWORD}")
_WORD = Regex(r"[^\s_.-]+")
_LETTER = r"[\p{L}--\p{Latin}--\p{Common}--\p{Hangul}]"
_PASSAGE = regex.compile(
    rf"{_LETTER}[{_LETTER}\p{{M}}]++(?:[\s\d,.!?:;()'’/،؟।-]{{1,24}}+{_LETTER}[{_LETTER}\p{{M}}]*+)*+", regex.V1
)


_value_tagger = cache(value_tagger.ValueTagger)


def as_whole_word(text: str, candidate: Candidate) -> Candidate:
    """Extends a guessed secret over the symbols that passwords have. What is left of one could not be found again."""
    if candidate.type != SECRET or not candidate.rule.is_guess:
        return candidate
    before = _REST_OF_A_PASSWORD.match(text[max(0, candidate.start - _LONGEST_REST) : candidate.start][::-1])
    after = _REST_OF_A_PASSWORD.match(text, candidate.end, candidate.end + _LONGEST_REST)
    return candidate.moved(candidate.start - (before.end() if before else 0), after.end() if after else candidate.end)


class Proposals:
    def __init__(self, policy: Policy, has_names: bool, holds_finding: Callable[[str], object]) -> None:
        settings = policy.detect
        self.language_identifier = language_identifier(settings.languages)
        self._hashes_scripts = settings.other_languages == "hash_scripts" and has_names
        self.names = partial(
            load_names(has_names, _STRICT_BIAS * settings.strict).find, identifier=self.language_identifier
        )
        self._names_in = lru_cache(_NAMES_KEPT)(self.names)
        self._least_chance = value_tagger.FLOOR if settings.strict else value_tagger.THRESHOLD
        self.finder = LabelFinder(settings.fields)
        self.values = Values(self.finder, lambda text: not has_names or bool(self._names_in(text)))
        self.label_reader = LabelReader(self.values)
        self.judges: dict[str, Judge] = {
            "name": self._is_name,
            "encoded": lambda token: bool((text := from_base64(token)) and holds_finding(text)),
        }

    def of_labels(self, scan: Scan, has_parameters: bool) -> Iterator[Candidate]:
        yield from self.label_reader.candidates(scan)
        for columns, rows in sql.with_parameters(scan.text) if has_parameters else ():
            yield from self.values.of_cells(scan.text, columns, rows)

    def of_rows(self, text: str, others: list[Candidate]) -> list[Candidate]:
        labelled = {each.start for each in others if each.rule.is_label}  # so its row has headings
        rows = list(tables.rows_of_people(text, [each for each in others if each.start not in labelled]))
        names = {each.start for each in others if each.type == PERSON}
        of_names = {(len(row), column) for row in rows for column, (start, _) in enumerate(row) if start in names}
        found: list[Candidate] = []
        for row in rows:
            for column, (start, end) in enumerate(row):
                if start not in names:
                    found += self.values.whole(
                        text, start, end, KINDS["name_in_row" if (len(row), column) in of_names else "row"]
                    )
        return found

    def of_taggers(self, text: str, of_rules: Sequence[Candidate] = ()) -> Iterator[Candidate]:
        """The tagger for values reads only what the rules passed over, since they know better where a value ends."""
        for start, end, is_confident in self.names(text.replace(FILLER, "*")):
            yield Candidate(start, end, PERSON, Evidence.WEAK, TAGGERS["name_model" if is_confident else "name_guess"])
        for start, end, type, chance in _value_tagger().find(text, (each[:2] for each in of_rules if each.evidence)):
            if chance >= self._least_chance:
                yield Candidate(start, end, type, Evidence.WEAK, TAGGERS["value_model"])
        if self._hashes_scripts and not text.isascii():
            for start, end, script, language in self.language_identifier.segments(text.replace(FILLER, "*")):
                for passage in _PASSAGE.finditer(text, start, end) if language is None and script != LATIN else ():
                    yield Candidate(*passage.span(), CONTENT, Evidence.STRONG, UNREAD_SCRIPT)

    def _is_name(self, written: str) -> bool:
        """Whether a tagger takes the words of a file name or a login for a name, with or without a possessive s."""
        name = " ".join(_WORD.findall(written)).title()
        forms = dict.fromkeys((name, name.removesuffix("s")))
        return any([each[:2] for each in self._names_in(form)] == [(0, len(form))] for form in forms)
