"""The parts of a street address in Latin letters that several languages share."""

from collections.abc import Callable, Iterator

from spansieve.detect.fields.vocabulary import ACCENTED
from spansieve.detect.finding import STREET_ADDRESS
from spansieve.detect.recognisers.context import UNIT
from spansieve.detect.rule import Match, Regex, TextRange, any_of

LETTER = f"[A-Za-z{ACCENTED}]"
STARTS, ENDS = rf"(?<![\w{ACCENTED}/])", rf"(?![\w{ACCENTED}])"
CAPITALISED = rf"[A-ZÀ-ÖØ-Þ][A-Za-z{ACCENTED}ª'’-]{{0,24}}+"


def spellings(kinds: str) -> str:
    """Matches each word in lower case, capitalised or in capitals. Unlike `(?i)`, this works for accented letters."""
    return any_of(" ".join({form: "" for kind in kinds.split() for form in (kind, kind.capitalize(), kind.upper())}))


def kind_prefilter(kinds: str) -> str:
    """A prefilter for the kinds of street. It has plain words only, which Hyperscan compiles quickly."""
    accented = spellings(" ".join(kind for kind in kinds.split() if not kind.isascii()))
    plain = any_of(" ".join(kind for kind in kinds.split() if kind.isascii()))
    return f"(?:(?i:{plain})|{accented})[ .,]"


def street_name(links: str) -> str:
    """Capitalised words, with the small words and abbreviations between them: "de la Dra. Ruiz", "9 de Julio"."""
    link = rf"(?:{any_of(links)} |[dl]['’]){{0,3}}"
    word = rf"{link}(?:[A-Z][a-z]{{0,4}}\.(?= [A-Z])|{CAPITALISED})"
    return rf"(?:{link}\d\d?[º°]? (?=d[eo] ))?{word}(?: {{1,2}}{word}){{0,5}}"


def lower_case_name(links: str, no_names: str) -> str:
    """A street name as typed in a chat. The words in `no_names` end it, as "is" does in "the street is 5 km away"."""
    word = rf"(?!{any_of(f'{no_names} {links}')}{ENDS}){LETTER}{{3,20}}+"
    link = rf"(?:{any_of(links)} |[dl]['’]){{0,2}}"
    return rf"{link}{word}(?: {link}{word}){{0,2}}"


def units(unit: str, gaps: str = " ,-") -> str:
    """A pattern for up to four parts after the house number, such as a floor and a door."""
    return rf"(?:[{gaps}]{{1,3}}(?:{unit}){ENDS}){{0,4}}"


def with_postcode(postcode: str) -> Callable[[Match], Iterator[TextRange]]:
    """Builds a reader for a street and a later postcode, which keeps any place names between them readable.

    The pattern `postcode` must have a group called `value`."""
    place = rf"{CAPITALISED}(?: (?:d[aeo]l?s? )?{CAPITALISED}){{0,3}}"
    after = Regex(rf"[\s,.-]{{1,4}}(?:{place}[ ,/-]{{1,3}}){{0,3}}?(?:{postcode})(?!\w|[.,-]\d)")

    def read(match: Match) -> Iterator[TextRange]:
        if match[0][-1].isdigit() and UNIT.match(match.string, match.end()):
            return
        yield *match.span(), STREET_ADDRESS
        if found := after.match(match.string, match.end()):
            yield *found.span("value"), STREET_ADDRESS

    return read
