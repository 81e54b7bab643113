"""Brazil's CPF and Portugal's citizen card. A bare NIF needs a context word, as its one check digit proves little."""

from spansieve.detect.recognisers.local import Local
from spansieve.detect.recognisers.national_ids import checked, stdnum

IDS = Local(
    shapes=(
        checked("br_cpf", r"\d{3}\.\d{3}\.\d{3}[-.]\d\d|\d{9}-\d\d", stdnum("br.cpf")),
        checked("pt_citizen_card", r"\d{8} ?\d ?Z[A-Z]\d", stdnum("pt.cc")),
    ),
    weak_shapes=(checked("br_cpf_bare", r"\d{11}", stdnum("br.cpf"), prefilter=r"\b\d{11}\b"),),
)
