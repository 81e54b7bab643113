"""Finds the labels in a text or a key, however they are written: `billingPhoneNumber` has the label "phone number"."""

import re
import unicodedata
from collections.abc import Iterator, Mapping
from functools import cache, lru_cache
from itertools import product
from typing import NamedTuple

from ahocorasick_rs import AhoCorasick

from spansieve.detect import data
from spansieve.detect.labels import kinds
from spansieve.detect.labels.kinds import KINDS, Kind

_JOINED = "\u1100-\ud7ff"  # these scripts join words without spaces
# A character that has a word's edge before it, after it, or both. Starting with a class lets `re` skip ahead quickly.
_AT_A_BREAK = re.compile(
    rf"[A-Z0-9{_JOINED}](?P<before>(?<=[a-zß-ÿ].)|(?<=[A-Z][^A-Z])|(?<=[A-Z].)(?=[a-z])|(?<=[0-9{_JOINED}][A-Z]))?"
    r"(?:(?P<after>(?<![A-Z])(?=[a-z]))|(?(before)|(?!)))"
)
_IN_A_LABEL = re.compile(r"[\w ./'’#°º()-]+")
_DIGIT = re.compile("[0-9]")
_REMARK = re.compile(r"\([^()]*\)\s*$")
_HEX_LETTERS = "abcdefABCDEF"
_HEX_ID = re.compile(r"(?<![0-9A-Za-z])(?=(?:[0-9-]*+[A-Fa-f]){5})[0-9A-Fa-f-]{16,}(?![0-9A-Za-z])")
_LONGEST_HEX_ID = 128
_LONGEST_KEY = 80
_KEYS_KEPT = 8192


class Label(NamedTuple):
    start: int
    end: int
    kind: Kind
    is_name: bool  # it can be a field's name, unlike "call"
    is_hint: bool  # it is an everyday word too, like "card", so it is weak evidence from a distance

    @property
    def is_field_only(self) -> bool:
        return not self.kind.near


class _Folding(dict[int, str]):
    """Maps a letter to lower case without its accent, and any other character but a digit to a space."""

    def __missing__(self, code: int) -> str:
        character = chr(code)
        plain = character if code >= 0x1100 else unicodedata.normalize("NFKD", character)[0].lower()[0]
        folded = plain if character.isalnum() else " "
        return self.setdefault(code, folded) if code < 0xD800 else folded


_FOLDING = _Folding()


def _marked(match: re.Match[str]) -> str:
    return "\0" * (match["before"] is not None) + match[0] + "\0" * (match["after"] is not None)


def _is_in_hex_id(text: str, label: Label) -> bool:
    """In a UUID or a digest, letters such as `acc` spell a label only by chance."""
    if text[label.start : label.end].strip(_HEX_LETTERS):
        return False
    near = _HEX_ID.finditer(text, max(label.start - _LONGEST_HEX_ID, 0), label.end + _LONGEST_HEX_ID)
    return any(each.start() <= label.start and label.end <= each.end() for each in near)


def key_words(key: str) -> list[str]:
    """`númeroDeTeléfono` gives `numero`, `de`, `telefono`."""
    return _AT_A_BREAK.sub(_marked, key).translate(_FOLDING).split()


def _spellings(phrase: str) -> Iterator[str]:
    """With and without spaces between the words, and in the plural. A space at each end marks a word's edge."""
    first, *rest = key_words(phrase) or [""]
    is_latin = "".join((first, *rest)) < "\u1100" and max("".join((first, *rest)), default="") < "\u1100"
    for gaps in ({(" ",) * len(rest), ("",) * len(rest)}) if is_latin else product((" ", ""), repeat=len(rest)):
        form = first + "".join(gap + word for gap, word in zip(gaps, rest, strict=True))
        if form:
            start = " " if form[0] < "\u1100" or len(form) == 1 else ""
            yield start + form + " " * (form[-1] < "\u1100")
            if is_latin and len(form) > 2:
                yield f" {form}{'es' if form[-1] == 's' else 's'} "


_Entry = tuple[Kind, bool, bool]


@cache
def _built_in() -> dict[str, _Entry]:
    found: dict[str, _Entry] = {}
    written: dict[str, _Entry] = {}  # a phrase as it is listed wins over another's joined or plural form
    for section in ("labels", "hints"):
        for id, text, _ in data.entries(section):
            for phrase in data.listed(text):
                for form in _spellings(phrase):
                    table = written if form.split() == key_words(phrase) else found
                    kind, is_name, _ = table.get(form, (KINDS[id], section == "labels", False))
                    table[form] = kind, is_name, section == "hints"
    for form, (kind, is_name, is_hint) in written.items():
        other = found.get(form)
        found[form] = (kind, is_name or other[1], is_hint or other[2]) if other and other[0] is kind else written[form]
    return found


@cache
def _automaton(own: tuple[str, ...]) -> tuple[AhoCorasick, list[str]]:
    forms = list(dict.fromkeys([*_built_in(), *own]))
    return AhoCorasick(forms), forms


class LabelFinder:
    def __init__(self, own: Mapping[str, str | None]) -> None:
        self._own = {"".join(key_words(name)): kinds.of_team(type) for name, type in own.items()}
        entries = {
            form: (self._own["".join(key_words(name))], True, False) for name in own for form in _spellings(name)
        }
        self._automaton, forms = _automaton(tuple(entries))
        self._entries = [(form[0] == " ", form[-1] == " ", *(entries.get(form) or _built_in()[form])) for form in forms]
        self._fillers = frozenset(word for each in data.words("key_fillers") for word in key_words(each))
        self._with_digits = {_DIGIT.sub("0", form).strip() for form in forms if _DIGIT.search(form)}
        self._cached_kind = lru_cache(_KEYS_KEPT)(self._kind)

    def find(self, text: str) -> list[Label]:
        """Sorted and disjoint. Where labels overlap the later one wins, since a phrase ends in its main word."""
        marked = _AT_A_BREAK.sub(_marked, text.replace("\0", " "))
        matches = self._automaton.find_matches_as_indexes(f" {marked.translate(_FOLDING)} ", overlapping=True)
        if not matches:
            return []
        ranges = [(end - 1 - self._entries[at][1], 1 - start - self._entries[at][0], at) for at, start, end in matches]
        labels: list[Label] = []
        free, breaks = len(marked), len(marked) - len(text)
        for end, start, index in sorted(ranges, reverse=True):
            if end <= free:
                before_end = breaks - marked.count("\0", end, free) if breaks else 0
                before_start = before_end - marked.count("\0", -start, end) if breaks else 0
                label = Label(-start - before_start, end - before_end, *self._entries[index][2:])
                phrase = text[label.start : label.end]
                if (phrase.isalnum() or _IN_A_LABEL.fullmatch(phrase)) and not _is_in_hex_id(text, label):
                    labels.append(label)
                    free, breaks = -start, before_start
        return labels[::-1]

    def depends_on_digits(self, zeroed: str) -> bool:
        """Whether other digits in place of the zeros could make a label, such as `2fa code`."""
        words = " ".join(key_words(zeroed))
        return any(form in words for form in self._with_digits)

    def kind(self, key: str, parent: str = "") -> Kind | None:
        """The kind of the label that ends a field's name. The enclosing field's name can complete a short one."""
        # A numeric parent tells nothing, and each new number would miss the cache.
        return self._cached_kind(key[-_LONGEST_KEY:], "" if parent.isdigit() else parent[-_LONGEST_KEY:])

    def _kind(self, key: str, parent: str) -> Kind | None:
        own = key_words(_REMARK.sub("", key) or key)
        outer = [word.removesuffix("s") if word[-2:] != "ss" else word for word in key_words(parent) if word.isalpha()]
        parts = outer + own
        while own and parts:
            if team := next(filter(None, (self._own.get("".join(parts[at:])) for at in range(len(parts)))), None):
                return team
            text = " ".join(parts)
            last = next(reversed(self.find(text)), None)
            if last and last.end == len(text) and last.is_name:
                is_suffix = last.kind.as_suffix and len(" ".join(own)) > last.end - last.start
                return KINDS[last.kind.as_suffix] if is_suffix else last.kind
            if not (parts[-1].isdigit() or parts[-1] in self._fillers):
                break
            parts.pop()
        return None
