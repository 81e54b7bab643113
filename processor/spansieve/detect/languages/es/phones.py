from spansieve.detect.recognisers.local import Local
from spansieve.detect.recognisers.phones import national

_SPAIN = r"[6-9]\d\d(?: ?\d{3} ?\d{3}|(?:[ .-]\d\d){3})|9\d \d{3} \d\d \d\d"
_AMERICA = r"(?:\d\d|9)[ -]\d{4}[ -]\d{4}|3\d\d \d{7}"

PHONES = Local(weak_shapes=(national("phone_spanish", f"{_SPAIN}|{_AMERICA}", "ES MX AR CL CO PE", "es"),))
