"""German addresses, in which the number follows the street: "Lindenstr. 14a", "Am Markt 3", "Wiener Straße 8/2"."""

from spansieve.detect.recognisers.local import Local
from spansieve.detect.recognisers.streets import CAPITALISED, ENDS, LETTER, STARTS, with_postcode
from spansieve.detect.rule import Matcher, any_of

_STRONG = r"straße strasse str\. gasse allee"
_KINDS = f"{_STRONG} weg platz damm ufer chaussee steig pfad graben markt promenade"
_ALONE = any_of(rf"{_KINDS.title()} Str Ring")
_NO_STREET = any_of("Arbeits Speicher Park Sitz Stell Steck Listen Tabellen Start Studien Stand Lösungs Rechen Super")
_PART = any_of("Top Tür Stiege Wohnung Whg Haus Etage")
_UNITS = rf"(?:[ ,/]{{1,2}}(?:{_PART}\.? ?\d{{1,3}}|\d\d?\. ?(?:OG|Stock|Etage)(?: links| rechts)?){ENDS}){{0,3}}"
_HOUSE = rf"(?:Nr\. ?)?\d{{1,3}}(?:[a-hA-H]| [a-h](?=[,.\n]|\Z))?(?:[-/]\d{{1,3}}){{0,2}}{ENDS}(?![.,:]\d){_UNITS}"
_JOINED = (
    rf"(?!{_NO_STREET}(?:platz|weg|markt))[A-ZÄÖÜ]{LETTER}{{1,24}}{any_of(_KINDS)}|{LETTER}{{3,24}}{any_of(_STRONG)}"
)
_APART = rf"(?:(?!(?:Der|Dieser|Einer|Jeder|Erster|Zweiter) )[A-ZÄÖÜ]{LETTER}{{1,22}}er |(?:{LETTER}{{2,20}}+-){{1,4}})"
_STREET = rf"{STARTS}(?:(?:Alte|Neue|Große|Kleine|Obere|Untere) )?(?:{_JOINED}|{_APART}{_ALONE}) ?{_HOUSE}"
_KIND = rf"(?:(?i:{any_of(_KINDS)})|Str|Ring)[ \dN]"
# Any street name counts if a postcode and a town follow it.
_PLACE = any_of("Am An_der An_den Auf_dem Auf_der Im In_der In_den Zum Zur Unter_den Hinter_der")
_POSTCODE = r"(?:(?:D|A|CH)-)?(?P<value>\d{5}|\d{4}(?= [A-ZÄÖÜ]))"
_BEFORE_TOWN = rf"{STARTS}{_PLACE} (?:{CAPITALISED} ){{1,2}}{_HOUSE}(?=(?:,? |,?\r?\n| in )\d{{4,5}} [A-ZÄÖÜ])"
_read = with_postcode(f"(?:in )?{_POSTCODE}")

ADDRESSES = Local(
    shapes=(
        Matcher("address_german", _KIND, _STREET, _read, before=100, after=16),
        Matcher("address_before_town", f"{_PLACE} ", _BEFORE_TOWN, _read, before=12, after=100),
    )
)
