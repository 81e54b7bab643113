"""Splits a text into segments by language, using the script and, for Latin letters, everyday words.

Latin letters default to English, because keys, code and logs are English. Each script is segmented on its own, so a
Korean sentence that contains an English name gives two overlapping segments."""

import re
import unicodedata
from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cache, lru_cache
from importlib.resources import files
from itertools import chain, groupby
from typing import NamedTuple

import regex

from spansieve.config.errors import UsageError
from spansieve.detect import data, languages

LATIN, DEFAULT = "latin", "en"
WORDS = "words.txt"  # in a language's folder
OTHER_WORDS = "other_words.txt"  # beside the folders, with one line for each unsupported language
GUEST = "guest"  # the language code for Latin letters inside a sentence in another script

_FEW_WORDS = 4  # in a sentence this short, one word may decide the language
_SHORT = 300  # characters. A longer text with one foreign word is English.
_LONGEST_REMEMBERED = 20_000
_SENTENCE = re.compile(r"(?:[^\n.!?。]++|[.!?](?! )|(?<![^\W\d_]{5})\.)*+[\n.!?。]*+")
_PUNCTUATION = b",!?:;()*'\"\t\r\n"
_SPACED = bytes.maketrans(_PUNCTUATION, b" " * len(_PUNCTUATION))
_NOT_LATIN = r"[\p{L}--\p{Latin}--\p{Common}]"
_BEYOND_LATIN = re.compile("[^\0-\u036f\u2000-\u206f€]")  # quicker to look for than any script
_PARTICLES = frozenset(b"bin das del della den der dos ten ter van von".split())  # names use these in any language
_SCRIPT_NAMES = {"cjk": "han", "ideographic": "han", "hiragana": "kana", "katakana": "kana"}


@dataclass(frozen=True)
class Writing:
    """How a language is identified. A language in Latin letters also has a `words.txt`."""

    letters: str = ""  # its non-Latin letters, as the inside of a `regex` class
    own_letters: str = ""  # if it shares a script, the letters that only this language uses
    charsets: Sequence[str] = ()  # if it shares a script, the encodings that cover just its letters
    with_default: bool = False  # whether the English tagger was trained on Latin words in this language's sentences


class LanguageSegment(NamedTuple):
    start: int
    end: int
    script: str
    language: str | None  # None if the language is unsupported or switched off


class LanguageIdentifier:
    def __init__(self, wanted: tuple[str, ...] | None = None) -> None:
        every = {
            file.language: Writing(**file.sections["writing"]) for file in data.files() if "writing" in file.sections
        }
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
        self._votes, self._foreign_words = _words()
        self._remembered = lru_cache(16)(self._identify)  # the taggers and the masker both ask about each text

    def segments(self, text: str) -> list[LanguageSegment]:
        return self._remembered(text) if len(text) <= _LONGEST_REMEMBERED else self._identify(text)

    def _identify(self, text: str) -> list[LanguageSegment]:
        is_latin = text.isascii() or not _BEYOND_LATIN.search(text)
        is_foreign = not is_latin and self._foreign.search(text) is not None
        if is_foreign or len(self._foreign_words.intersection(_split(text))) > (len(text) > _SHORT):
            segments = _joined(self._latin(text, is_foreign))
        else:
            segments = [LanguageSegment(0, len(text), LATIN, DEFAULT)]
        if not is_latin:
            for code, each in self._scripts.items():
                if not each.charsets and (letter := self._letters[code].search(text)):
                    segments.append(LanguageSegment(0, len(text), _script(letter[0]), code))
            if is_foreign and self._in_shared.search(text):
                segments += self._of_shared_script(text)
            if unknown := self._unknown.search(text):
                runs = self._unknown.finditer(text, unknown.start())
                segments += _joined(LanguageSegment(*run.span(), _script(run[0]), None) for run in runs)
        return segments

    def _latin(self, text: str, is_foreign: bool) -> Iterator[LanguageSegment]:
        """Segments by sentence. A sentence with no clear language gets the main language of the text."""
        sentences = [(each.span(), self._guess(each[0], is_foreign)) for each in _SENTENCE.finditer(text) if each[0]]
        total = Counter({DEFAULT: 0})
        for _, votes in sentences:
            total.update(votes)

        def standing(code: str) -> tuple[int, bool, bool, str]:
            """Breaks ties by language code, so that the result never depends on the order of a set."""
            return total[code], code == DEFAULT, code in languages.CODES, code

        main = max(total, key=standing)
        for place, votes in sentences:
            best = max(votes, key=lambda code: (votes[code], standing(code)), default=main)
            code = best if votes.get(best, 0) >= votes.get(main, 0) + (1 if best == DEFAULT else 2) else main
            yield LanguageSegment(*place, LATIN, code if code in self._read else None)

    def _guess(self, sentence: str, is_foreign: bool) -> dict[str, int]:
        """Each language that the sentence may be in, with the number of words that vote for it."""
        words = set(_split(sentence))
        votes = Counter(chain.from_iterable(filter(None, map(self._votes.get, words))))
        english = votes[DEFAULT]
        likely = {DEFAULT: english} if english else {}
        if is_foreign and (guest := sum(map(len, self._foreign.findall(sentence))) // 2) > english:
            return {GUEST: guest + 1}
        if not self._foreign_words.isdisjoint(words):
            least = max(english + 1, len(words) / 5, max(votes.values()) - 1)
            few = len(words) <= _FEW_WORDS
            for code, count in votes.items():
                if count >= least and (count > 1 or (few and code in languages.CODES)):
                    likely[code] = count
        return likely

    def _of_shared_script(self, text: str) -> Iterator[LanguageSegment]:
        """Segments Chinese and Japanese by sentence. Ambiguous text, such as a name alone, goes to both languages."""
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
                    places, scripts, _ = zip(*run, strict=True)
                    yield LanguageSegment(places[0][0], places[-1][1], scripts[0], code)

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
    """Splits the text into words. An inner dot does not split, or a host's "com" would count as Portuguese."""
    spaced = f"{text} ".lower().encode(errors="replace").translate(_SPACED)
    return spaced.replace(b"...", b" ").replace(b". ", b" ").split()


def _script(letters: str) -> str:
    """The name of the first letter's script. Unicode has few such names, so it is safe as a metric's label."""
    name = unicodedata.name(letters[0], "other").split()[0].lower()
    return _SCRIPT_NAMES.get(name, name)


def _joined(segments: Iterable[LanguageSegment]) -> list[LanguageSegment]:
    joined: list[LanguageSegment] = []
    for each in segments:
        if joined and joined[-1][2:] == each[2:]:
            joined[-1] = joined[-1]._replace(end=each.end)
        else:
            joined.append(each)
    return joined


@cache
def _words() -> tuple[dict[bytes, tuple[str, ...]], frozenset[bytes]]:
    """The languages that each word votes for, and the words that indicate a language other than English."""
    folder = files(languages)
    lists = {code: path.read_bytes() for code in languages.CODES if (path := folder / code / WORDS).is_file()}
    lists |= {str(number): line for number, line in enumerate((folder / OTHER_WORDS).read_bytes().splitlines())}
    votes: dict[bytes, tuple[str, ...]] = {}
    for code, line in lists.items():
        alone = (code,)
        for word in line.split():
            votes[word] = votes.get(word, ()) + alone
    foreign = frozenset(word for word, codes in votes.items() if len(word) > 2 and DEFAULT not in codes)
    return votes, foreign - _PARTICLES
