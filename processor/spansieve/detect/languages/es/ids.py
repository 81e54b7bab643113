"""The ids of Spain, Mexico, Chile and Argentina. Other countries' ids need a context word."""

from spansieve.detect.recognisers.local import Local
from spansieve.detect.recognisers.national_ids import checked, stdnum

_is_dni = stdnum("es.dni")


def _is_rfc(value: str) -> bool:
    from stdnum.mx import rfc

    return bool(rfc.is_valid(value, validate_check_digits=True))


IDS = Local(
    shapes=(
        checked("es_dni", r"(?:\d{8}|\d\d\.\d{3}\.\d{3})-?[A-Z]", lambda value: _is_dni(value.replace(".", ""))),
        checked("es_nie", r"[XYZ]-?\d{7}-?[A-Z]", stdnum("es.nie")),
        checked("mx_curp", r"[A-Z]{4}\d{6}[HMX][A-Z]{5}[A-Z\d]\d", stdnum("mx.curp"), prefilter=r"\d{6}[HMX][A-Z]{5}"),
        checked("mx_rfc", r"[A-Z]{4}\d{6}[A-Z\d]{3}", _is_rfc, prefilter=r"[A-Z]{4}\d{6}"),
    ),
    weak_shapes=(
        checked(
            "cl_rut", r"(?:\d\d?\.\d{3}\.\d{3}|(?!20[0-3]\d[01])\d{8})-[\dKk]", stdnum("cl.rut"), r"\d{3}-[\dKk]\b"
        ),
        checked("ar_cuil", r"2[0347]-\d{8}-\d", stdnum("ar.cuit")),
    ),
)
