"""People's names inside file names such as `CV_Ann_Lee_2024.pdf`, which a tagger reads as one identifier."""

from collections.abc import Callable, Iterator
from itertools import pairwise

from spansieve.detect.finding import PERSON
from spansieve.detect.rule import Match, Matcher, Regex, TextRange, any_of

_ENDING = rf"\.(?i:{any_of('pdf doc docx odt rtf xls xlsx ppt pptx jpg jpeg png heic tif tiff eml vcf')})\b"
_FILE = rf"(?<![\w-])[\w-]{{5,96}}+(?: ?\(\d\))?{_ENDING}"
_WORD = Regex(r"(?<![^\W_])(?:[A-Z][a-z]{1,19}|[a-z]{2,20}|[A-Z]{2,20})(?![^\W_])")


def rules(is_name: Callable[[str], bool]) -> tuple[Matcher, ...]:
    def is_full_name(given: str, family: str) -> bool:
        """A single word is more often a product or a place. If the words are not capitalised, each must be a name."""
        both = f"{given} {family}"
        return is_name(given.title()) and (both.istitle() or is_name(family.title())) and is_name(both.title())

    def read(match: Match) -> Iterator[TextRange]:
        words = _WORD.finditer(match.string, match.start(), match.start() + match[0].rfind("."))
        for first, last in pairwise(words):
            if first.end() + 1 == last.start() and is_full_name(first[0], last[0]):
                yield first.start(), last.end(), PERSON

    return (Matcher("document_name", _ENDING, _FILE, read, before=110, after=2),)
