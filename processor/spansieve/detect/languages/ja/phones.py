"""Japanese phone numbers, also with the long vowel mark typed for a hyphen. The general rule finds hyphenated ones."""

from spansieve.detect.recognisers.local import Local
from spansieve.detect.recognisers.phones import national

_FORMS = r"0[1-9]\d{8,9}|0\d{1,4}(?:ー\d{1,4}ー|\(\d{1,4}\))\d{4}"

PHONES = Local(weak_shapes=(national("phone_japanese", _FORMS, "JP", "ja"),))
