"""Mobile numbers of the mainland and Taiwan. Landlines have a trunk zero, and so need no rule here."""

from spansieve.detect.recognisers.local import Local
from spansieve.detect.recognisers.phones import national

PHONES = Local(
    unsure=(
        national("phone_chinese_grouped", r"1[3-9]\d[ -]\d{4}[ -]\d{4}", "CN"),
        national("phone_chinese", r"1[3-9]\d{9}|09\d{8}", "CN TW", "zh"),
    )
)
