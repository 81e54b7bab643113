"""Numbers with a space or a hyphen after the area code have a trunk zero, and so need no rule here."""

from spansieve.detect.recognisers.local import Local
from spansieve.detect.recognisers.phones import national

_SLASHED = r"0[1-9]\d{1,4} ?/ ?\d{2,8}(?:[ -]\d{1,5}){0,3}"

PHONES = Local(
    unsure=(
        national("phone_slashed", rf"(?=(?:[ /-]*\d){{9}}){_SLASHED}", "DE AT CH"),
        national("phone_german", r"0[1-9]\d{8,10}", "DE AT CH", "de"),
    )
)
