"""Portuguese addresses, with the flat after the number: "Rua Sete, 120, apto 31", "Av. Roma 8, 2.º Dto"."""

from spansieve.detect.finding import STREET_ADDRESS
from spansieve.detect.recognisers import streets
from spansieve.detect.recognisers.local import Local
from spansieve.detect.recognisers.streets import ENDS, STARTS, lower_case_name, spellings, street_name
from spansieve.detect.rule import Matcher, any_of, value_of

_STRONG = spellings("rua avenida travessa")
_KINDS = "rua avenida av travessa trav alameda praça praceta largo estrada rodovia beco viela calçada ladeira"
_LINKS = "de da do das dos e"
_NO_NAMES = "está fica tem com sem por para que desde até entre durante há faz uns umas cerca mais número nos nas pelas"
_HOUSE = r"(?:(?:(?:[Nn]\.?[º°o]?|[Nn]úmero|[Kk]m)\.? ?)?(?:\d\.\d{3}|\d{1,5})[A-Z]?|(?i:s/n)[º°]?)"
_PART = any_of("apartamento apto apt ap bloco bl casa sala conjunto conj cj lote quadra torre andar")
_FLOOR = r"(?:\d\d?\.?[º°]|(?i:r/c))(?: ?(?:(?i:andar|esquerdo|esq|direito|dto|dir|frente)|[A-H]))?"
_UNITS = streets.units(rf"(?i:{_PART})\.? ?(?:\d{{1,4}}[A-Z]?|[A-Z])|{_FLOOR}", gaps=" ,/-")
_NAMED = rf"(?:{spellings(_KINDS)}\.?|R\.) {street_name(_LINKS)}|{_STRONG} {lower_case_name(_LINKS, _NO_NAMES)}"
_STREET = rf"{STARTS}(?:{_NAMED}),? {_HOUSE}{ENDS}{_UNITS}"
_KIND = rf"{streets.kind_prefilter(_KINDS)}|R\. "
_POSTCODE = r"\b(?i:cep)(?: é|:)? (?P<value>\d\d\.?\d{3}-?\d{3})\b"
_read = streets.with_postcode(r"(?:CEP:? ?)?(?P<value>\d\d\.?\d{3}-\d{3}|\d{4}-\d{3})")

ADDRESSES = Local(
    shapes=(
        Matcher("address_portuguese", _KIND, _STREET, _read, before=14, after=120),
        Matcher("postcode_after_context_word", "(?i:cep)[ :]", _POSTCODE, value_of(STREET_ADDRESS), before=5, after=16),
    )
)
