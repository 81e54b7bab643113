"""Street addresses in Latin script: number, street, unit and postcode. The city is kept."""

from collections.abc import Iterator

from spansieve.detect.fields.vocabulary import EXCLUDED_KEYWORDS, SCRIPTS
from spansieve.detect.finding import STREET_ADDRESS
from spansieve.detect.languages.en.context_words import MONTHS
from spansieve.detect.recognisers.local import Local
from spansieve.detect.rule import Match, Matcher, Regex, TextRange, any_of, shape, value_of, words

# From USPS Publication 28. The strong words are almost always streets, so they also count in lower case.
_STRONG = """street st road rd avenue ave boulevard blvd lane ln drive parkway pkwy highway hwy terrace terr crescent
    cres mews wynd"""
_USUAL = """dr court ct place pl way circle cir square sq trl alley plaza plz pike crossing cove heights gardens grove
    quay wharf parade esplanade turnpike expressway freeway broadway causeway ter av str cv xing"""
# These also end the names of products and of things in code, so the sentence must treat them as a place.
_EVERYDAY = """trail loop close row walk path run pass ridge hill hills park point bypass creek harbor hollow landing
    manor meadow meadows trace valley view vista green rise gate bend glen circuit commons estates junction springs"""
_OTHER = f"{_USUAL} {_EVERYDAY}"
_SUFFIX = rf"(?i:{any_of(f'{_STRONG} {_OTHER}')})"
_STRONG_WORDS, _EVERYDAY_WORDS = words(_STRONG), words(_EVERYDAY)
_UPPER, _LOWER = "A-ZÀ-ÖØ-ÞĀ-țΆ-ΫЀ-Я", "a-zß-öø-țά-ώа-џ"
_LETTERS = rf"[{_UPPER}{_LOWER}'’-]"
_CAPITALISED = rf"[{_UPPER}]{_LETTERS}{{0,24}}+"
_EDGE = rf"(?![{_UPPER}{_LOWER}0-9_])"
_HOUSE = r"\d{1,6}(?:[A-Za-z]|[-/]\d{1,4}| 1/2)?"
_UNIT_WORD = any_of("apartment apt suite ste unit flat floor fl room rm building bldg")
_UNIT = rf"(?:(?i:{_UNIT_WORD})\b\.? ?#?|# ?)(?:[A-Z]?-?\d{{1,5}}-?[A-Za-z]?|[A-Z])\b|\d\d?(?:st|nd|rd|th) (?i:floor)\b"
_UNITS = rf"(?:\.?,?[\s>]{{1,4}}(?:{_UNIT})){{0,3}}"
_FRONT = rf"(?<![\w$€£/-])(?<!\d[,.:])(?:(?:{_UNIT}),? )?"

_IN_A_YEAR = r"(?P<year>(?<=[Ii]n )(?=(?:19|20)\d\d ))?"
_NAME = rf"(?P<name>(?:(?:{_LETTERS}{{1,24}}+|\d{{1,3}}(?:st|nd|rd|th)|[A-Z][a-z]?\.) ){{1,4}}?)"
_SUFFIXES = rf"(?P<suffix>{_SUFFIX}{_EDGE}(?: (?=[A-Z]|{any_of(_STRONG)}){_SUFFIX}{_EDGE}){{0,2}})"
_SIDE = r"(?:\.? (?:[NS][EW]|[NSEW]|North|South|East|West|Upper|Lower)(?![\w']))?"
_STREET = rf"{_IN_A_YEAR}{_FRONT}(?:{_HOUSE},?|One(?= [A-Z])) {_NAME}{_SUFFIXES}{_SIDE}(?P<units>{_UNITS})"
_WHOLE_STREET = Regex(_STREET)
_NOT_IN_NAMES = words(
    """a an the of on in at to for from by with and or is are was my your our their his her this that per more other
    min mins minute minutes hour hours hr day days week weeks month months year years mile miles km meters blocks block
    lane lanes way am pm gb tb mb usb ssd hard flash disk test wheel star stars point inch items people different
    google shared network"""
)

# In other countries the kind of street comes first or ends the name, and the number often follows.
_FIRST = any_of(
    """Rue Avenue Avenida Avda Av Boulevard Chemin Allée Impasse Quai Via Viale Piazza Piazzetta Corso Vicolo
    Strada Largo Calle Carrer Paseo Plaza Camino Carretera Ctra Rua Travessa Praça Estrada Alameda Rodovia ul Ulica
    Aleja Jalan Jl Λεωφόρος Λεωφ Οδός Πλατεία ул"""
)
_ENDING = any_of(
    """straße strasse str gasse weg platz allee damm ring ufer straat laan plein gracht kade dreef gatan vägen
    gränd gata gaten veien vegen vej gade stræde katu tie kuja vegur braut stræti"""
)
_LAST = any_of(
    "Straße Strasse Str Weg Platz Allee Gasse utca út útja u tér körút krt rkp ulica cesta gate vei tee põik"
)
_LINK = any_of("de del della dei delle di da do dos das du des la las los le les el van der am an")
_FOREIGN_NAME = rf"(?:(?:{_LINK} |[dl]['’]){{0,2}}{_CAPITALISED}\.? ?){{1,4}}"
_NUMBER_FIRST = rf"{_HOUSE},? (?i:{_FIRST})\.? {_FOREIGN_NAME}(?<![ .])(?:,? {_HOUSE})?"
_KIND_FIRST = rf"{_FIRST}\.? {_FOREIGN_NAME}(?<! ),?"
_NO_RING = "(?<!ering)(?<![aiou]ring)(?<![Ss][tp]ring)"
_KIND_JOINED = rf"(?:{_CAPITALISED} )?[{_UPPER}]{_LETTERS}{{2,24}}{_ENDING}{_NO_RING}\.?"
_KIND_LAST = rf"(?:{_CAPITALISED} ){{1,3}}{_LAST}\.?"
_NUMBER_LAST = rf"(?:{_HOUSE} )?(?:{_KIND_FIRST}|{_KIND_JOINED}|{_KIND_LAST}) {_HOUSE}(?![.,:]\d)"
_FOREIGN = f"{_FRONT}(?:{_NUMBER_FIRST}|{_NUMBER_LAST}){_EDGE}{_UNITS}"
# Any street name counts if a unit follows it or a context word precedes it.
_ANY_WORD = rf"(?:{_LINK} ){{0,2}}{_CAPITALISED}\.?"
_ANY_STREET = rf"(?:{_HOUSE},? (?:{_ANY_WORD} ){{0,4}}{_ANY_WORD}(?: {_HOUSE})?|(?:{_ANY_WORD} ){{1,4}}{_HOUSE})"
_DWELLING = r"(?i:apartment|apt|suite|flat)\b\.? ?#?\d"
_CONTEXT = (
    r"\b(?i:address(?: is| to| as|:)|(?:lives?|living|lived|resides?|residing|located|staying) (?:at|on)"
    r"|(?:moved?|moving|ship(?:ped)?|deliver(?:ed)?|mail(?:ed)?)(?: it| this| them)? to|send (?:it|this|them) to"
    r"|(?:take|drive|bring) (?:me|us) to|(?:pick|drop) (?:me|us) (?:up|off) at)"
)
_AFTER_CONTEXT = Regex(rf"{_CONTEXT}:?\s\Z")
_BEFORE_A_PLACE = Regex(
    rf"(?:\A|[^\w\s]\s*|\n\s*|[{SCRIPTS}] |\b(?i:at|to|is|was|as|on|of|in|for|from|near|outside|opposite|behind|past"
    r"|reach|address|visit) )\Z"
)
_NUMBERED = Regex(r"\b(?:(?i:top|section|chapter|level|step|phase|form|page|version|fortune)|Q[1-4]|S&P) \Z")
_DAY_AND_MONTH = Regex(rf"[0-3]?\d {any_of(MONTHS.title())} \w+ \w")
_NO_STREET_WORD = any_of(
    f"""{MONTHS} jan feb mar apr jun jul aug sep oct nov dec [ap]m step phase version page line section chapter gate
    terminal level tier order zone windows python port option group seat row room flight"""
)
_NO_STREET = Regex(rf"(?i)\b{_NO_STREET_WORD}\b")
_BOX = (
    r"(?i:\bp\.? ?o\.? ?box|\bpost office box) #?\d{1,6}\b"
    r"|\b(?:(?:PSC|Unit) \d{1,5},? Box \d{1,5}|USN?[SV] [A-Z][a-z]+|USCGC [A-Z][a-z]+),?\s[ADF]PO A[AEP] \d{5}\b"
)

_OTHER_FORMS = (
    rf"{_FRONT}{_HOUSE},? (?:(?:(?:State|County|US|[NSEW]) )?(?:Route|Highway|Hwy|Road) \d{{1,4}}"
    rf"|Avenue of the {_CAPITALISED}|(?:[NSEW]\.? )?Broadway(?! [a-z]+s\b)"
    rf"|[A-Z][a-z]{{1,20}}-(?:ro|daero|gil)(?: \d{{1,3}}(?:beon|[a-z]{{2}})?-gil)?){_EDGE}{_UNITS}"
)

_POSTCODE = r"(?:\d{5}(?:-\d{4})?|[A-Z]{1,2}\d[A-Z\d]? \d[A-Z]{2}|[A-Z]\d[A-Z] ?\d[A-Z]\d)"
_PLACE = rf"(?:{_CAPITALISED}\.?,? ){{0,4}}{_CAPITALISED}"
_CITY_AND_POSTCODE = Regex(
    rf"\.?,?(?: |\s{{1,3}}(?={_PLACE}, [A-Z]{{2}} \d{{5}}))(?:{_PLACE},? )?"
    rf"(?P<postcode>{_POSTCODE}|(?<=[A-Z]{{2}} )\d{{4}})(?![\w-]|[.,]\d)"
)
# A postcode as typed in a chat, where only its shape or a preceding state distinguishes it from other numbers.
_TYPED_POSTCODE = Regex(
    r"(?i),?(?: [a-z]{2,20},?){0,3}? (?:(?!a[mnst]|b[ey]|[gnst]o|i[dfnst]|m[ey]|o[fnr]|u[ps])[a-z]{2} (?=\d{5})|(?!\d))"
    r"(?P<postcode>\d{5}|[a-z]{1,2}\d[a-z\d]? \d(?![ap]m|st|nd|rd|th|[gmkt]b)[a-z]{2}|[a-z]\d[a-z] ?\d[a-z]\d)(?![\w-])"
)
_STATE_AND_ZIP = r"\b[A-Z]{2},? \d{5}\b|\b[A-Z]{1,2}\d[A-Z\d]? \d[A-Z]{2}\b"
_BEFORE_CITY = (
    rf"{_FRONT}(?P<value>(?P<street>{_HOUSE} (?:(?:{_ANY_WORD}|\d{{1,4}}(?:st|nd|rd|th)?) ){{0,4}}{_ANY_WORD}){_UNITS})"
    rf"(?=(?:, |,?\r?\n){_PLACE},? (?:{_STATE_AND_ZIP}))"
)
_ONLY_PLACES = Regex(rf"\.?(?:(?:,? {_PLACE})?(?:,? {_POSTCODE})?(?:,? {_PLACE})?)\.?")
# In other layouts a city cannot be told from a building, so all lines down to the postcode are part of the address.
_BREAK = r",? ?(?:\r?\n[ >]{0,4}){1,2}"
_ENVELOPE = Regex(
    rf"\.?(?:,? {_PLACE})?(?:{_BREAK}{_PLACE}){{1,3}}?(?:{_BREAK}|,? {{1,2}})(?:{_POSTCODE}|\d{{3,6}})(?![\w-]|[.,]\d)"
    rf"|\.?{_BREAK}\d{{4,5}} {_PLACE}"
)


def _with_postcode(match: Match, group: int | str = 0) -> Iterator[TextRange]:
    start, end = match.span(group)
    city = _CITY_AND_POSTCODE.match(match.string, end) or _TYPED_POSTCODE.match(match.string, end)
    if city and not _has_excluded_keyword(city[0]):
        yield *city.span("postcode"), STREET_ADDRESS
    elif (envelope := _ENVELOPE.match(match.string, end)) and not _has_excluded_keyword(envelope[0]):
        end = envelope.end()
    yield start, end, STREET_ADDRESS


def _has_excluded_keyword(text: str) -> bool:
    return not EXCLUDED_KEYWORDS.isdisjoint(text.lower().split())


def _read_street(match: Match) -> Iterator[TextRange]:
    name = match["name"].split()
    text, (start, end) = match.string, match.span()
    suffix = match["suffix"].split()[-1].lower()
    is_strong = suffix in _STRONG_WORDS
    if match["year"] is not None and not (is_strong or match["units"]):
        return
    if _NUMBERED.search(text, max(0, start - 9), start) or _DAY_AND_MONTH.match(match[0]):
        return
    is_capitalised = not match["suffix"].islower() and not any(word[0].islower() for word in (name[0], name[-1]))
    judged = [name[0], *(word for word in name if word in ("to", "in", "for", "at"))] if is_capitalised else name
    if "a" in name or not _NOT_IN_NAMES.isdisjoint(word.lower() for word in judged if len(word) > 1):
        return
    if is_capitalised and suffix in _EVERYDAY_WORDS:
        is_capitalised = text.startswith(",", end) or bool(_BEFORE_A_PLACE.search(text, max(0, start - 12), start))
    is_given = (
        match["units"] or _AFTER_CONTEXT.search(text, max(0, start - 24), start) or _TYPED_POSTCODE.match(text, end)
    )
    if is_capitalised or is_given or (is_strong and len(name) < 4):
        yield from _with_postcode(match)


def _without_city(address: str) -> list[TextRange]:
    if not (street := _WHOLE_STREET.match(address)) or not _ONLY_PLACES.fullmatch(rest := address[street.end() :]):
        return []
    has_stray_number = any(map(str.isdigit, rest)) and not _CITY_AND_POSTCODE.match(rest)
    return [] if has_stray_number else list(_read_street(street))


def _read_any_street(match: Match) -> Iterator[TextRange]:
    # After verbs such as "moved" the number must come first, or "Moved to Postgres 16" would be an address.
    is_doubtful = match[0].lower().startswith(("mov", "ship", "deliver", "locat")) and not match["street"][0].isdigit()
    if not (is_doubtful or _NO_STREET.search(match["street"]) or _has_excluded_keyword(match["street"])):
        yield from _with_postcode(match, "value")


_NUMBER_AND_SUFFIX = rf"(?i)(?:\d[a-z]?,?|\b(?-i:One)) (?:[^\s,]+ ){{1,4}}{_SUFFIX}\b"
_FOREIGN_KIND = rf"\b(?i:{_FIRST})[. ]|{_ENDING}[. ]+\d| {_LAST}[. ]+\d"
_OTHER_KIND = r" (?:Route|Highway|Hwy|Road) \d|Avenue of the | Broadway|-(?:ro|daero|gil)\b"
_BEFORE_UNIT = rf"{_FRONT}(?P<value>(?P<street>{_ANY_STREET})(?=,?[\s>]{{1,4}}{_DWELLING}){_UNITS})"
_MINE, _LIVES_ON = "(?i:my|home|our) address is:? ", "(?i:lives?|living|lived) on "
_LOWER_CASE = rf"{_MINE}(?P<value>(?P<street>{_HOUSE}(?: [a-z]{{2,20}}+){{1,3}}))(?=[,.\n]|\Z)"
_WITH_CONTEXT = rf"{_CONTEXT}:?\s{{1,3}}(?P<value>(?P<street>{_ANY_STREET})(?<!\.){_EDGE}(?![.,:-]\d){_UNITS})"
_NO_NUMBER = rf"{_LIVES_ON}(?P<value>(?:{_CAPITALISED} ){{1,3}}(?=[A-Z]){_SUFFIX}){_EDGE}"
_FLAT = r"\b(?:(?i:apartment|apt)\b\.? ?#?\d{1,5}|(?<![Tt]est )Suite \d{3,4})[A-Za-z]?\b(?![.,]\d| tests)"

ADDRESSES = Local(
    shapes=(
        Matcher("address_street", _NUMBER_AND_SUFFIX, _STREET, _read_street, before=80, after=2),
        Matcher("address_foreign", _FOREIGN_KIND, _FOREIGN, _with_postcode, before=64, after=64),
        Matcher("address_before_unit", rf"\b{_DWELLING}", _BEFORE_UNIT, _read_any_street, before=80, after=8),
        Matcher("address_before_city", _STATE_AND_ZIP, _BEFORE_CITY, _read_any_street, before=120, after=2),
        Matcher("address_in_lower_case", _MINE, _LOWER_CASE, _read_any_street, before=20, after=72),
        Matcher("address_after_context_word", _CONTEXT, _WITH_CONTEXT, _read_any_street, before=24, after=64),
        Matcher("address_without_number", _LIVES_ON, _NO_NUMBER, value_of(STREET_ADDRESS), before=12),
        Matcher("address_route", _OTHER_KIND, _OTHER_FORMS, _with_postcode),
        Matcher("address_box", r"(?i:box) #?\d|[ADF]PO A[AEP] \d", _BOX, _with_postcode),
        shape("address_flat", _FLAT, value_of(STREET_ADDRESS), longest=20),
    ),
    is_loose=True,
    without_city=_without_city,
)
