"""The tax, pension and health numbers of Germany, and the social insurance numbers of Switzerland and Austria."""

from collections.abc import Callable

from spansieve.detect.presidio import recogniser
from spansieve.detect.recognisers.local import Local
from spansieve.detect.recognisers.national_ids import checked, stdnum

_BORN = r"(?:0[1-9]|[12]\d|3[01])(?:0[1-9]|1[0-2])\d\d"


def _presidio(name: str) -> Callable[[str], object]:
    return lambda value: recogniser(name).validate_result(value.replace(" ", ""))


IDS = Local(
    shapes=(
        checked("ch_ahv", r"756\.?\d{4}\.?\d{4}\.?\d\d", stdnum("ch.ssn")),
        checked("de_pension", rf"\d\d ?{_BORN} ?[A-Z] ?\d{{3}}", _presidio("DeSocialSecurity"), r"\d{6} ?[A-Z] ?\d{3}"),
    ),
    weak_shapes=(
        checked("de_tax_id", r"[1-9]\d(?: ?\d{3}){3}", stdnum("de.idnr"), prefilter=r"\b\d{11}\b|\d\d(?: \d{3}){3}"),
        checked("at_insurance", rf"(?<!\d )[1-9]\d{{3}} {_BORN}", stdnum("at.vnr"), prefilter=r"\d{4} \d{6}"),
    ),
)
