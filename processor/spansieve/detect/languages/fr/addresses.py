"""French addresses: number, kind of street and name, as in "8 bis rue des Tilleuls". In Belgium the number is last."""

from spansieve.detect.recognisers import streets
from spansieve.detect.recognisers.local import Local
from spansieve.detect.recognisers.streets import ENDS, STARTS, lower_case_name, spellings, street_name
from spansieve.detect.rule import Matcher, any_of

_STRONG = spellings("rue avenue boulevard impasse allée chemin quai")
_KINDS = "impasse allée chemin quai ruelle faubourg chaussée résidence lotissement"
_OWN = spellings(f"rue bd {_KINDS}")
# These are English words too, so a French word such as "de" must follow.
_SHARED = (
    f"{spellings('avenue av boulevard place route cours passage square voie')}(?=\\.? (?:d[eu]s? |[dl]['’]|Saint))"
)
_LINKS = "de du des la le les aux"
_NO_NAMES = """est sont et ou dans pour par avec sans sur qui que depuis vers chez près merci mais plus the and for with
    from was are has near"""
_HOUSE = r"\d{1,4}(?:-\d{1,4})?(?: ?(?:bis|ter)|[A-Da-d])?"
_PART = any_of("appartement appt apt app bâtiment bât bat escalier esc étage porte boîte bte")
_UNITS = streets.units(rf"(?i:{_PART})\.? ?(?:\d{{1,4}}[A-Z]?|[A-Z])|\d\d?(?:e|er|ème) étage")
_NAME = rf"(?:du \d\d?(?:er)? [A-Za-zéû]{{3,9}}(?: 19\d\d)?|{street_name(_LINKS)})"
_PLAIN = rf"(?![Aa]venue|[Bb]oulevard){_STRONG} {lower_case_name(_LINKS, _NO_NAMES)}"
_NUMBER_FIRST = rf"(?<!\d[.,:]){_HOUSE},? (?:(?:{_OWN}|{_SHARED}|avenue|boulevard)\.? {_NAME}|{_PLAIN})"
_NUMBER_LAST = rf"(?=[A-Z])(?:{_OWN}|{_SHARED}) {_NAME},? \d{{1,3}}[a-d]?(?![.,:]\d)"
_STREET = rf"{STARTS}(?:{_NUMBER_FIRST}|{_NUMBER_LAST}){ENDS}{_UNITS}"
_SHARED_START = r"(?i:av|place|route|cours|passage|square|voie)\.? (?:d[eu]|[dl]['\xe2]|Saint)"
_KIND = rf"{streets.kind_prefilter(f'{_KINDS} avenue boulevard')}|\b(?i:rue|bd)[ .]|{_SHARED_START}"
_read = streets.with_postcode(r"(?:à )?(?P<value>\d{5}|\d{4}(?= [A-Z])|[A-Z]\d[A-Z] ?\d[A-Z]\d)")

ADDRESSES = Local(shapes=(Matcher("address_french", _KIND, _STREET, _read, before=32, after=100),))
