"""Gives each stretch of a text to its language's tagger. Where there is none, the English one is only half believed."""

from collections.abc import Iterable, Iterator, Mapping

import regex

from spansieve.detect.language_id import DEFAULT, GUEST, LATIN, Stretch
from spansieve.detect.names import Name, Tagger
from spansieve.detect.names.whole_names import PARTICLES

# To a word tagger, a clause without spaces or capitals would be one rare word. It has learned to read round Hangul.
_UNCASED = regex.compile(r"[\p{Lo}--\p{Latin}--\p{Hangul}][[\p{Lo}\p{Lm}\p{M}]--\p{Latin}--\p{Hangul}]*", regex.V1)
_CASED = r"\p{Lu}\p{Ll}\p{M}"
_WORD = rf"\p{{Lu}}[{_CASED}'’-]*+"
_PARTICLE = rf"(?:{'|'.join(sorted(PARTICLES))}) "
_CAPITALISED = regex.compile(rf"(?<![{_CASED}]){_WORD}(?P<more>(?:\.? {{1,2}}|[./])(?:{_PARTICLE}){{0,2}}{_WORD})*")
_INSIDE_SENTENCE = regex.compile(r"(?<=[\p{L},] )\p{Lu}\p{Ll}")


def routed_names(text: str, stretches: Iterable[Stretch], taggers: Mapping[str | None, Tagger]) -> list[Name]:
    """Sorted and disjoint."""
    names: list[Name] = []
    for start, end, script, language in stretches:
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
    """Full names, and if `alone`, single words whose capital is not that of a sentence's start.

    The tagger sees only them, each on a line, since foreign words round a name mislead it.
    """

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
            merged[-1] = Name(
                merged[-1].start, max(name.end, merged[-1].end), name.is_confident or merged[-1].is_confident
            )
        else:
            merged.append(name)
    return merged
