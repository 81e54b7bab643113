"""Mobile numbers of mainland China and Taiwan. The general rule for a leading zero finds landlines."""

from spansieve.detect.recognisers.local import Local
from spansieve.detect.recognisers.phones import national

PHONES = Local(
    weak_shapes=(
        national("phone_chinese_grouped", r"1[3-9]\d[ -]\d{4}[ -]\d{4}", "CN"),
        national("phone_chinese", r"1[3-9]\d{9}|09\d{8}", "CN TW", "zh"),
    )
)
