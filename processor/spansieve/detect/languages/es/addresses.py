"""Spanish addresses, with floor and door after the number: "C/ Mayor, 12, 3º B", "Carrera 7 # 45-10"."""

from spansieve.detect.recognisers import streets
from spansieve.detect.recognisers.local import Local
from spansieve.detect.recognisers.streets import ENDS, STARTS, lower_case_name, spellings, street_name
from spansieve.detect.rule import Matcher, any_of

_STRONG = "calle avenida avda"
_KINDS = rf"""{_STRONG} av avd paseo pso pº p\.º plaza pza plza camino carretera ctra ronda travesía glorieta rambla
    pasaje callejón urbanización urb bulevar blvd calzada privada prolongación carrera jirón carrer passeig avinguda
    plaça rúa"""
_LINKS = "de del la las los el y i"
_NO_NAMES = """es está esta son hay con sin por para que desde hasta entre durante tiene mide hace unos unas tras sobre
    cada más número"""
_MARK = r"(?:(?:[Nn]\.?[º°o]|[Nn]úm(?:ero)?|[Nn]ro|[Kk]m)\.? ?|# ?)"
_NO_NUMBER = "(?i:s/n)[º°]?"
_HOUSE = rf"(?:{_MARK}?\d{{1,5}}(?:-\d{{1,3}}|[.,]\d{{1,3}}(?![º°])|[A-Za-z]| bis)?[º°]?|{_NO_NUMBER})"
_SIDE = rf"(?:(?i:izquierda|izq(?:da)?|izda|derecha|dcha|der|centro)|[A-H]){ENDS}"
_PART = any_of(
    "piso planta puerta pta portal escalera esc bloque depto dpto departamento apto apartamento int interior"
)
_FLOOR = rf"(?:\d\d?(?:\.?[º°ªo]|mo|ro|do|to)|(?i:bajo|ático|entresuelo))(?:[ ,-]{{0,2}}(?:{_SIDE}|[I-X1-4])|[a-h])?"
_UNIT = rf"(?i:{_PART})\.? ?(?:\d{{1,4}}[º°ªA-Z]?|[A-Z])|{_FLOOR}|\d\d?[ ,-]{{0,2}}{_SIDE}"
_UNITS = streets.units(_UNIT)
_NAME = street_name(_LINKS)
_PLAIN = rf"(?:{spellings(_STRONG)}\.? |[Cc]/ ){lower_case_name(_LINKS, _NO_NAMES)}"
_NAMED = rf"(?:{spellings(_KINDS)}[.,]? |[Cc]/\.? ?){_NAME}|{_PLAIN}"
_ON_GRID = "calle carrera cra cll avenida diagonal transversal"
_GRID = rf"{spellings(_ON_GRID)}\.? \d{{1,3}}[A-Za-z]?(?: [Ss]ur)?"
_STREET = rf"{STARTS}(?:(?:{_NAMED})(?: ?, ?| {{1,2}}){_HOUSE}|{_GRID} {_MARK}\d{{1,3}}[A-Za-z]? ?- ?\d{{1,3}})"
_KIND = rf"{streets.kind_prefilter(f'{_KINDS} {_ON_GRID}')}|\b[Cc]/"
_read = streets.with_postcode(r"(?:C\.? ?P\.?:? ?|E-)?(?P<value>\d{5})")

ADDRESSES = Local(
    shapes=(
        Matcher("address_spanish", _KIND, f"{_STREET}{ENDS}{_UNITS}", _read, before=20, after=120),
        Matcher("address_unnumbered", " (?i:s/n)", rf"{STARTS}{_NAME}, s/n{ENDS}(?!:? ?[A-Z]*\d{{6}})", _read, 80, 4),
    )
)
