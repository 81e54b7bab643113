"""German phone numbers. The general rule for a leading zero finds those with a space or hyphen after the area code."""

from spansieve.detect.recognisers.local import Local
from spansieve.detect.recognisers.phones import national

_SLASHED = r"0[1-9]\d{1,4} ?/ ?\d{2,8}(?:[ -]\d{1,5}){0,3}"

PHONES = Local(
    weak_shapes=(
        national("phone_slashed", rf"(?=(?:[ /-]*\d){{9}}){_SLASHED}", "DE AT CH"),
        national("phone_german", r"0[1-9]\d{8,10}", "DE AT CH", "de"),
    )
)
