"""Numbers in pairs, as France writes them, have a trunk zero and so need no rule here."""

from spansieve.detect.recognisers.local import Local
from spansieve.detect.recognisers.phones import national

PHONES = Local(
    unsure=(
        national("phone_french", r"0[1-9]\d{8}", "FR BE CH", "fr"),
        national("phone_belgian", r"0\d{1,3}/\d{2,3}[. ]\d\d[. ]\d\d", "BE CH"),
    )
)
