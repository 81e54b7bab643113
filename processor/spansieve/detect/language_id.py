"""Which language each stretch of a text is in: by its script, and for Latin letters by its everyday words.

Latin letters are English until something says otherwise, since keys, code and logs are. Scripts are routed apart, so
a Korean sentence with an English name in it gives two stretches that overlap.
"""

import re
import unicodedata
from collections import Counter
from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass
from functools import cache, lru_cache
from importlib.resources import files
from itertools import chain, groupby
from typing import NamedTuple

import regex

from spansieve.config.errors import UsageError
from spansieve.detect import languages

LATIN, DEFAULT = "latin", "en"
WORDS = "words.txt"  # in a language's folder
OTHER_WORDS = "other_words.txt"  # beside the folders: a line for each language that has none
GUEST = "guest"  # for Latin letters in a sentence of another script

_FEW_WORDS = 4  # among which one may settle the language
_SHORT = 300  # characters. A longer text with one foreign word is English.
_LONGEST_REMEMBERED = 20_000
_SENTENCE = re.compile(r"(?:[^\n.!?。]++|[.!?](?! )|(?<![^\W\d_]{5})\.)*+[\n.!?。]*+")
_PUNCTUATION = b",!?:;()*'\"\t\r\n"
_SPACED = bytes.maketrans(_PUNCTUATION, b" " * len(_PUNCTUATION))
_NOT_LATIN = r"[\p{L}--\p{Latin}--\p{Common}]"
_BEYOND_LATIN = re.compile("[^\0-\u036f\u2000-\u206f€]")  # quicker to look for than any script
_PARTICLES = frozenset(b"bin das del della den der dos ten ter van von".split())  # names bring them into any language
_SCRIPT_NAMES = {"cjk": "han", "ideographic": "han", "hiragana": "kana", "katakana": "kana"}


@dataclass(frozen=True)
class Writing:
    """How a language is recognised. One in Latin letters also has a `words.txt`."""

    letters: str = ""  # those that are not Latin, as the inside of a `regex` class
    own_letters: str = ""  # if it shares a script: those that only it uses
    charsets: tuple[str, ...] = ()  # and the encodings that hold just the letters that it uses
    with_default: bool = False  # whether the English tagger has learned to read Latin letters in its sentences


class Stretch(NamedTuple):
    start: int
    end: int
    script: str
    language: str | None  # None if no folder reads it


class LanguageIdentifier:
    def __init__(self, wanted: tuple[str, ...] | None = None) -> None:
        every = languages.load("writing", Writing)
        if unknown := set(wanted or ()) - set(every):
            raise UsageError(f"detect.languages: {min(unknown)!r} is none of {', '.join(every)}")
        self._read = {code for code in every if wanted is None or code in wanted} | {DEFAULT, GUEST}
        self._scripts = {code: each for code, each in every.items() if each.letters and code in self._read}
        self._letters = {code: _letters(f"[{each.letters}]") for code, each in self._scripts.items()}
        self._own = {code: _letters(f"[{each.own_letters}]") for code, each in every.items() if each.own_letters}
        self._shared = {code: each for code, each in every.items() if each.charsets}
        self._in_shared = _letters(f"[{''.join(each.letters for each in self._shared.values())}]+")
        known = "".join(each.letters for code, each in every.items() if code in self._read or each.charsets)
        self._unknown = _letters(rf"[{_NOT_LATIN}--[{known}]][[{_NOT_LATIN}\p{{M}}]--[{known}]]+")
        at_home = "".join(each.letters for each in every.values() if each.with_default)
        self._foreign = _letters(f"[{_NOT_LATIN}--[{at_home}]]+")
        self._votes, self._signs = _words()
        self._remembered = lru_cache(16)(self._route)  # the taggers ask, and then the masker

    def route(self, text: str) -> list[Stretch]:
        return self._remembered(text) if len(text) <= _LONGEST_REMEMBERED else self._route(text)

    def _route(self, text: str) -> list[Stretch]:
        is_latin = text.isascii() or not _BEYOND_LATIN.search(text)
        is_foreign = not is_latin and self._foreign.search(text) is not None
        if is_foreign or len(self._signs.intersection(_split(text))) > (len(text) > _SHORT):
            stretches = _joined(self._latin(text, is_foreign))
        else:
            stretches = [Stretch(0, len(text), LATIN, DEFAULT)]
        if not is_latin:
            for code, each in self._scripts.items():
                if not each.charsets and (letter := self._letters[code].search(text)):
                    stretches.append(Stretch(0, len(text), _script(letter[0]), code))
            if is_foreign and self._in_shared.search(text):
                stretches += self._of_shared_script(text)
            if unknown := self._unknown.search(text):
                runs = self._unknown.finditer(text, unknown.start())
                stretches += _joined(Stretch(*run.span(), _script(run[0]), None) for run in runs)
        return stretches

    def _latin(self, text: str, is_foreign: bool) -> Iterator[Stretch]:
        """A sentence that does not show its language is in that of most of the text."""
        sentences = [(each.span(), self._guess(each[0], is_foreign)) for each in _SENTENCE.finditer(text) if each[0]]
        total = Counter({DEFAULT: 0})
        for _, votes in sentences:
            total.update(votes)

        def standing(code: str) -> tuple[int, bool, bool, str]:
            """Ties are settled by the languages alone, never by the order of a set."""
            return total[code], code == DEFAULT, code in languages.CODES, code

        main = max(total, key=standing)
        for span, votes in sentences:
            best = max(votes, key=lambda code: (votes[code], standing(code)), default=main)
            code = best if votes.get(best, 0) >= votes.get(main, 0) + (1 if best == DEFAULT else 2) else main
            yield Stretch(*span, LATIN, code if code in self._read else None)

    def _guess(self, sentence: str, is_foreign: bool) -> dict[str, int]:
        """The votes of a sentence's words, for the languages that it may be in."""
        words = set(_split(sentence))
        votes = Counter(chain.from_iterable(filter(None, map(self._votes.get, words))))
        english = votes[DEFAULT]
        likely = {DEFAULT: english} if english else {}
        if is_foreign and (guest := sum(map(len, self._foreign.findall(sentence))) // 2) > english:
            return {GUEST: guest + 1}
        if not self._signs.isdisjoint(words):
            least = max(english + 1, len(words) / 5, max(votes.values()) - 1)
            few = len(words) <= _FEW_WORDS
            for code, count in votes.items():
                if count >= least and (count > 1 or (few and code in languages.CODES)):
                    likely[code] = count
        return likely

    def _of_shared_script(self, text: str) -> Iterator[Stretch]:
        """By sentence. What could be in either language, such as a name alone, goes to both."""
        of_text = self._fitting("".join(self._in_shared.findall(text)))
        sentences: list[tuple[tuple[int, int], str, Collection[str | None]]] = []
        for sentence in _SENTENCE.finditer(text):
            if letters := "".join(self._in_shared.findall(sentence[0])):
                fitting = of_text if sentence.span() == (0, len(text)) else self._fitting(letters)
                fitting = fitting & of_text or fitting
                sentences.append((sentence.span(), _script(letters), fitting & self._read or [None]))
        for code in (*self._shared, None):
            for is_its, run in groupby(sentences, lambda each: code in each[2]):  # noqa: B023
                if is_its:
                    spans, scripts, _ = zip(*run, strict=True)
                    yield Stretch(spans[0][0], spans[-1][1], scripts[0], code)

    def _fitting(self, letters: str) -> set[str]:
        if own := {code for code, pattern in self._own.items() if pattern.search(letters)}:
            return own
        held = {
            code: max(len(letters.encode(charset, "ignore")) for charset in each.charsets)
            for code, each in self._shared.items()
        }
        return {code for code in held if held[code] == max(held.values())}


language_identifier = cache(LanguageIdentifier)


def _letters(pattern: str) -> regex.Pattern[str]:
    return regex.compile(pattern, regex.V1)


def _split(text: str) -> list[bytes]:
    """A dot inside a word does not end it: the "com" of a host is no Portuguese."""
    spaced = f"{text} ".lower().encode(errors="replace").translate(_SPACED)
    return spaced.replace(b"...", b" ").replace(b". ", b" ").split()


def _script(letters: str) -> str:
    """One of Unicode's few names, so it may label a metric."""
    name = unicodedata.name(letters[0], "other").split()[0].lower()
    return _SCRIPT_NAMES.get(name, name)


def _joined(stretches: Iterable[Stretch]) -> list[Stretch]:
    joined: list[Stretch] = []
    for each in stretches:
        if joined and joined[-1][2:] == each[2:]:
            joined[-1] = joined[-1]._replace(end=each.end)
        else:
            joined.append(each)
    return joined


@cache
def _words() -> tuple[dict[bytes, tuple[str, ...]], frozenset[bytes]]:
    """The languages that each word votes for, and the words that are signs of another language than English."""
    folder = files(languages)
    lists = {code: path.read_bytes() for code in languages.CODES if (path := folder / code / WORDS).is_file()}
    lists |= {str(number): line for number, line in enumerate((folder / OTHER_WORDS).read_bytes().splitlines())}
    votes: dict[bytes, tuple[str, ...]] = {}
    for code, line in lists.items():
        alone = (code,)
        for word in line.split():
            votes[word] = votes.get(word, ()) + alone
    return votes, frozenset(
        word for word, codes in votes.items() if len(word) > 2 and DEFAULT not in codes
    ) - _PARTICLES
