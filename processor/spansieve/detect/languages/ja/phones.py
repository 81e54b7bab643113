"""Numbers with hyphens have a trunk zero, and so need no rule here. Keyboards often give a long vowel mark for one."""

from spansieve.detect.recognisers.local import Local
from spansieve.detect.recognisers.phones import national

_FORMS = r"0[1-9]\d{8,9}|0\d{1,4}(?:ー\d{1,4}ー|\(\d{1,4}\))\d{4}"

PHONES = Local(unsure=(national("phone_japanese", _FORMS, "JP", "ja"),))
