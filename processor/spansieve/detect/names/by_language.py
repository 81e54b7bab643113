"""Runs each language's tagger on its segments. Other Latin text gets the English tagger, on capitalised words only."""

from collections.abc import Iterable, Iterator, Mapping

import regex

from spansieve.detect.language_id import DEFAULT, GUEST, LATIN, LanguageSegment
from spansieve.detect.names import Name, Tagger
from spansieve.detect.names.whole_names import PARTICLES

# A word tagger would read a clause without spaces or capitals as one rare word. It was trained to cope with Hangul.
_UNCASED = regex.compile(r"[\p{Lo}--\p{Latin}--\p{Hangul}][[\p{Lo}\p{Lm}\p{M}]--\p{Latin}--\p{Hangul}]*", regex.V1)
_CASED = r"\p{Lu}\p{Ll}\p{M}"
_WORD = rf"\p{{Lu}}[{_CASED}'’-]*+"
_PARTICLE = rf"(?:{'|'.join(sorted(PARTICLES))}) "
_CAPITALISED = regex.compile(rf"(?<![{_CASED}]){_WORD}(?P<more>(?:\.? {{1,2}}|[./])(?:{_PARTICLE}){{0,2}}{_WORD})*")
_INSIDE_SENTENCE = regex.compile(r"(?<=[\p{L},] )\p{Lu}\p{Ll}")


def names_by_language(text: str, segments: list[LanguageSegment], taggers: Mapping[str | None, Tagger]) -> list[Name]:
    """The names in all the segments, sorted and disjoint."""
    names: list[Name] = []
    for start, end, script, language in segments:
        part = text[start:end]
        if script == LATIN and language != GUEST and not part.isascii():
            part = _UNCASED.sub(lambda run: " " * len(run[0]), part)
        found: Iterable[Name] = ()
        if language in taggers:
            found = taggers[language](part)
        elif script == LATIN:
            found = _capitalised(part, taggers[DEFAULT], alone=language != GUEST)
        names += [name._replace(start=start + name.start, end=start + name.end) for name in found] if start else found
    return _merged(names) if len(names) > 1 else names


def _capitalised(text: str, tagger: Tagger, alone: bool) -> Iterator[Name]:
    """Finds full names and, if `alone`, single capitalised words that do not start a sentence.

    The tagger sees only the capitalised runs, one per line, because foreign words around a name mislead it."""

    def runs(start: int, end: int) -> Iterator[regex.Match[str]]:
        found = _CAPITALISED.finditer(text, start, end)
        return (run for run in found if run["more"] or (alone and _INSIDE_SENTENCE.match(text, run.start())))

    shown: list[str] = []
    done = 0
    for run in runs(0, len(text)):
        shown += "\n".ljust(run.start() - done)[: run.start() - done], run[0]
        done = run.end()
    for name in tagger("".join(shown)):
        yield from (Name(*run.span(), name.is_confident and bool(run["more"])) for run in runs(name.start, name.end))


def _merged(names: list[Name]) -> list[Name]:
    merged: list[Name] = []
    for name in sorted(names):
        if merged and name.start < merged[-1].end:
            last = merged[-1]
            merged[-1] = Name(last.start, max(name.end, last.end), name.is_confident or last.is_confident)
        else:
            merged.append(name)
    return merged
