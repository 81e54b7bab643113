"""Finds a value that was detected in one place of a span in all its other places."""

import itertools
import re
from collections.abc import Iterable, Iterator
from enum import Enum, auto
from operator import itemgetter
from typing import Any, NamedTuple

from ahocorasick_rs import AhoCorasick, Implementation

from spansieve.detect import data
from spansieve.mask.propagation.fingerprints import fold
from spansieve_model.escapes import readings
from spansieve_model.lazy import cached_property


class DetectedValue(NamedTuple):
    """`by_field` says that a field's name gave the type, which is more reliable than a tagger's guess."""

    type: str
    raw: str
    normal: str
    by_field: bool


class MatchMode(Enum):
    """Where a spelling counts as the value. The more ordinary a spelling is, the stricter its mode."""

    ANYWHERE = auto()  # between word boundaries, in any letter case, even in keys and identifiers
    AS_WRITTEN = auto()  # a single word that is not a name; the letter case must match
    NAME = auto()  # one word of a name, in any letter case
    CAPITALISED_NAME = auto()
    ORDINARY_NAME = auto()  # also an everyday word, so it must be capitalised in the middle of a sentence
    # For scripts without capitals:
    WORD_START = auto()  # any particle may follow
    SHORT_NAME = auto()  # two letters are often a word: only before a title or a particle used for people
    SHORT_VALUE = auto()  # a whole value of two letters: also before any particle, or alone


class Script(NamedTuple):
    """How names are written in a script without capitals, where particles follow a name with no space."""

    word: re.Pattern[str]
    given_name: re.Pattern[str]  # matches a full name; the group is the part that a person is called by
    after_given_name: re.Pattern[str]  # titles, and the particles used for people
    after_short_value: re.Pattern[str]  # the same, plus any other particle or the end of the word
    is_spaced: bool  # whether a space comes before a name


class Occurrence(NamedTuple):
    start: int
    end: int
    detected: DetectedValue
    is_whole: bool  # False for one part of the value, such as a first name


def _compiled(setting: Any) -> Any:
    return re.compile(setting) if isinstance(setting, str) else setting


_Owner = tuple[MatchMode, DetectedValue, bool]  # a spelling's mode and value, and whether it is the whole value
_SCRIPTS = [
    Script(**{part: _compiled(each) for part, each in file.sections["script"].items()})
    for file in data.files()
    if "script" in file.sections
]
_STAND_INS, _TITLES = data.words("stand_ins"), data.words("titles")
_ORDINARY_NAMES, _MONTHS = data.words("ordinary_names"), data.words("months_as_names")
_NO_ABBREVIATION = "".join(f"(?<!{word})" for word in sorted(data.words("abbreviations")))
_BEFORE_A_MONTH = data.Regex(r"(?:\d|{before_a_month}) \Z")
_OPENS_A_SENTENCE = re.compile(rf"""(?:\A|\n|{_NO_ABBREVIATION}[.!?])[\s"'*#>-]*\Z""")
_NAME_PART = re.compile(r"[^\W\d_]{2,}(?:['’][^\W\d_]{2,})?")
_GLUED_BEFORE = re.compile(r"[A-Za-z0-9][._-]\Z")
_GLUED_AFTER = re.compile(r"[._-][A-Za-z0-9]|\(")
_IN_A_NUMBER = re.compile("[ ()+.-]")
_SHORTEST_TEXT = 4
_SHORTEST_NUMBER = 5  # a PIN may be shorter
_FEW = 4  # so few spellings are sought faster than an automaton is built
_serials = itertools.count()


class ValueFinder:
    def __init__(self, values: Iterable[DetectedValue]) -> None:
        self.serial = next(_serials)
        by_spelling: dict[str, list[_Owner]] = {}
        for detected in values:
            for spelling, mode, is_whole in spellings(detected):
                by_spelling.setdefault(fold(spelling), []).append((mode, detected, is_whole))
        self._owners = [each if len(each) == 1 else _first_of_each_mode(each) for each in by_spelling.values()]
        self._spellings = list(by_spelling)
        self.size = 2000 + 400 * len(by_spelling) + 30 * sum(map(len, by_spelling))

    @cached_property
    def _automaton(self) -> AhoCorasick:
        # The noncontiguous form is quicker to build, and the contiguous one is quicker to search.
        form = Implementation.NoncontiguousNFA if len(self._spellings) > 1000 else Implementation.ContiguousNFA
        return AhoCorasick(self._spellings, implementation=form)

    def find(self, text: str, *, is_identifier: bool = False) -> list[Occurrence]:
        """Occurrences may overlap."""
        occurrences = []
        for reading in readings(text):
            folded = fold(decoded := reading.text)
            if len(self._spellings) <= _FEW and not any(each in folded for each in self._spellings):
                continue
            for index, start, end in self._automaton.find_matches_as_indexes(folded, overlapping=True):
                for mode, detected, is_whole in self._owners[index]:
                    is_spelled = mode is not MatchMode.AS_WRITTEN or decoded[start:end] == detected.raw.strip()
                    if is_spelled and is_the_value(mode, decoded, start, end, is_identifier):
                        occurrences.append(Occurrence(*reading.original(start, end), detected, is_whole))
                        break
        return list(dict.fromkeys(occurrences))


def _first_of_each_mode(owners: list[_Owner]) -> list[_Owner]:
    """Sorted first, so that the result does not depend on the order of a set."""
    first: dict[MatchMode, _Owner] = {}
    for owner in sorted(owners, key=itemgetter(1)):
        first.setdefault(owner[0], owner)
    return list(first.values())


def _scripts_of(word: str) -> list[Script]:
    """A name in Han characters may be Chinese or Japanese."""
    return [] if word.isascii() else [script for script in _SCRIPTS if script.word.fullmatch(word)]


def spellings(detected: DetectedValue) -> Iterator[tuple[str, MatchMode, bool]]:
    raw = readings(detected.raw)[-1].text.strip()
    if raw.lower() in _STAND_INS or not raw.lstrip(raw[:1]) or "\0" in raw:
        return
    if not raw.isascii() and (scripts := _scripts_of(raw)):
        yield raw, MatchMode.WORD_START if len(raw) > 2 else MatchMode.SHORT_VALUE, True
        for script in scripts:
            if detected.type == "PERSON" and (name := script.given_name.fullmatch(raw)):
                yield name[1], MatchMode.SHORT_NAME, False
    elif detected.type == "PERSON":
        yield from _name_spellings(raw, detected.by_field)
    elif len(raw) >= (_SHORTEST_NUMBER if raw.isdigit() and detected.type != "SECRET" else _SHORTEST_TEXT):
        yield raw, MatchMode.AS_WRITTEN if raw.isalpha() else MatchMode.ANYWHERE, True
        if " " in raw:  # as a form or a URL's query writes it
            yield raw.replace(" ", "+"), MatchMode.ANYWHERE, True
        if detected.type == "STREET_ADDRESS":
            street = raw.partition(",")[0]
            if street != raw and len(street) >= 8 and any(map(str.isdigit, street)):
                yield street, MatchMode.ANYWHERE, False
        elif len(digits := _IN_A_NUMBER.sub("", raw)) >= 9 and digits.isdigit():
            yield digits, MatchMode.ANYWHERE, True


def _name_spellings(raw: str, by_field: bool) -> Iterator[tuple[str, MatchMode, bool]]:
    parts = _NAME_PART.findall(raw)
    is_one_word = parts == [raw]
    if not is_one_word and len(raw) >= _SHORTEST_TEXT:
        yield raw, MatchMode.ANYWHERE, True
    for part in parts:
        lower = part.lower()
        if lower in _TITLES or lower in _STAND_INS:
            continue
        if _scripts_of(part):
            mode = MatchMode.WORD_START if len(part) > 2 else MatchMode.SHORT_NAME
        elif lower in _ORDINARY_NAMES:
            mode = MatchMode.ORDINARY_NAME
        elif len(part) >= _SHORTEST_TEXT and (by_field or not is_one_word or part == lower):
            mode = MatchMode.NAME
        else:
            mode = MatchMode.CAPITALISED_NAME
        yield part, mode, is_one_word


def _is_word_character(character: str) -> bool:
    """Scripts from U+1100 up join words without spaces, except for the Latin letters of Vietnamese."""
    return character.isalnum() and (character < "\u1100" or "\u1e00" <= character <= "\u1eff")


def _is_bounded(text: str, start: int, end: int) -> bool:
    if start and _is_word_character(text[start]) and _is_word_character(text[start - 1]):
        return False
    if _is_word_character(text[end - 1]) and _is_word_character(text[end : end + 1]):
        return False
    # Skip digits that are part of a decimal number, a date or a time.
    part_of_more = r"\d\.\d" if end - start >= _SHORTEST_NUMBER else r"\d[-/:.]\d"
    return not text[start:end].isdigit() or not re.search(part_of_more, text[max(start - 2, 0) : end + 2])


def mode_of(spelling: str, type: str, is_word: bool) -> MatchMode:
    """The mode of a spelling that a fingerprint matched. Its digest has already checked the letter case."""
    if is_word:
        return MatchMode.NAME if type == "PERSON" else MatchMode.AS_WRITTEN
    return MatchMode.WORD_START if _scripts_of(spelling) else MatchMode.ANYWHERE


def is_the_value(mode: MatchMode, text: str, start: int, end: int, is_identifier: bool) -> bool:
    """Whether a spelling stands for its value here, in any span. In a key or a role, only distinctive ones do."""
    if not _is_bounded(text, start, end) or (is_identifier and mode is not MatchMode.ANYWHERE):
        return False
    if mode in (MatchMode.ANYWHERE, MatchMode.AS_WRITTEN):
        return True
    word, before = text[start:end], text[max(start - 12, 0) : start]
    if scripts := _scripts_of(word):
        endings = (
            each.after_given_name if mode is MatchMode.SHORT_NAME else each.after_short_value for each in scripts
        )
        is_inside = any(each.is_spaced and each.word.match(before[-1:]) for each in scripts)
        return not is_inside and (mode is MatchMode.WORD_START or any(ending.match(text, end) for ending in endings))
    if word[0].islower():  # "claude-sonnet" and "order.grace" are code, whoever the customer is
        return mode is MatchMode.NAME and not _GLUED_BEFORE.search(before) and not _GLUED_AFTER.match(text, end)
    if mode is MatchMode.ORDINARY_NAME:
        is_date = word.lower() in _MONTHS and (_BEFORE_A_MONTH.search(before) or re.match(r" \d", text[end : end + 2]))
        is_addressed = text.startswith(",", end)
        return word.istitle() and not is_date and (is_addressed or not _OPENS_A_SENTENCE.search(before))
    return len(word) > 2 or word.istitle()
