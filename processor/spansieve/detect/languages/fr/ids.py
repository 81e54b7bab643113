"""The social security number of France, and Belgium's national number. Switzerland's is in the German folder."""

from spansieve.detect.recognisers.local import Local
from spansieve.detect.recognisers.national_ids import checked, stdnum

_NIR = r"[12] ?\d\d ?(?:0[1-9]|1[0-2]) ?(?:\d\d|2[AB]) ?\d{3} ?\d{3} ?\d\d"

IDS = Local(
    shapes=(checked("be_national_number", r"\d\d\.\d\d\.\d\d-\d{3}\.\d\d", stdnum("be.nn")),),
    weak_shapes=(
        checked("fr_nir", _NIR, stdnum("fr.nir"), prefilter=r"[\dAB] ?\d{3} ?\d{3} \d\d|\b[12]\d{5}[\dAB]\d{8}\b"),
    ),
)
