"""My Number, in the groups of its card. One check digit tells too little of twelve bare digits, which need a cue."""

from spansieve.detect.recognisers.local import Local
from spansieve.detect.recognisers.national_ids import checked, stdnum

_GROUPS = r"\d{4}[ -]\d{4}[ -]\d{4}"

IDS = Local(unsure=(checked("jp_my_number", rf"(?<!\d ){_GROUPS}(?! \d|-\w)", stdnum("jp.in_"), prefilter=_GROUPS),))
