"""French phone numbers. The general rule for a leading zero finds those that are written in pairs of digits."""

from spansieve.detect.recognisers.local import Local
from spansieve.detect.recognisers.phones import national

PHONES = Local(
    weak_shapes=(
        national("phone_french", r"0[1-9]\d{8}", "FR BE CH", "fr"),
        national("phone_belgian", r"0\d{1,3}/\d{2,3}[. ]\d\d[. ]\d\d", "BE CH"),
    )
)
