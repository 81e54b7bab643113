"""The resident ids of mainland China, Taiwan and Hong Kong. python-stdnum has only the first."""

from spansieve.detect.recognisers.local import Local
from spansieve.detect.recognisers.national_ids import checked

_RESIDENT = r"[1-8]\d{5}(?:19|20)\d\d(?:0[1-9]|1[0-2])[0-3]\d{4}[\dXx]"
_COUNTIES = "ABCDEFGHJKLMNPQRSTUVXYWZIO"  # their codes start at 10


def is_resident(value: str) -> bool:
    """Tests only the check digit, because python-stdnum's list of birthplaces is incomplete."""
    from stdnum.cn.ric import calc_check_digit

    return bool(calc_check_digit(value) == value[-1].upper())


def is_taiwanese(value: str) -> bool:
    digits = f"{_COUNTIES.index(value[0]) + 10}{value[1:]}"
    return sum(int(digit) * weight for digit, weight in zip(digits, (1, *range(9, 0, -1), 1), strict=True)) % 10 == 0


def _is_of_hong_kong(value: str) -> bool:
    digits = [36] * (len(value) == 10) + [int(each, 36) for each in value if each.isalnum()]
    return sum(digit * weight for digit, weight in zip(digits, range(9, 0, -1), strict=True)) % 11 == 0


IDS = Local(
    shapes=(
        checked("cn_resident", _RESIDENT, is_resident, prefilter=r"(?:^|\D)\d{17}[\dXx]\b"),
        checked("hk_identity_card", r"[A-Z]{1,2}\d{6}\([\dA]\)", _is_of_hong_kong),
    ),
    weak_shapes=(checked("tw_national_id", r"[A-Z][1289]\d{8}", is_taiwanese),),
)
