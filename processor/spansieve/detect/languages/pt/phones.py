from spansieve.detect.recognisers.local import Local
from spansieve.detect.recognisers.phones import national

_BRAZIL = r"(?:\(\d\d\) ?|\d\d )9[ .]?\d{4}[ -]?\d{4}|\d\d [2-5]\d{3}-\d{4}|[1-9]\d9\d{8}"
_PORTUGAL = r"[29]\d\d ?\d{3} ?\d{3}"

PHONES = Local(
    weak_shapes=(
        national("phone_brazilian", r"\d\d 9\d{4}-\d{4}", "BR"),
        national("phone_portuguese", f"{_BRAZIL}|{_PORTUGAL}", "BR PT", "pt"),
    )
)
