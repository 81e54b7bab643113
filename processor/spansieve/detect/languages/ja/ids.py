"""My Number, grouped as on its card. Twelve ungrouped digits need a context word, as one check digit proves little."""

from spansieve.detect.recognisers.local import Local
from spansieve.detect.recognisers.national_ids import checked, stdnum

_GROUPS = r"\d{4}[ -]\d{4}[ -]\d{4}"
_MY_NUMBER = rf"(?<!\d ){_GROUPS}(?! \d|-\w)"

IDS = Local(weak_shapes=(checked("jp_my_number", _MY_NUMBER, stdnum("jp.in_"), prefilter=_GROUPS),))
